#include "target/export/stored_scene.hpp"

#include <algorithm>

#include "target/draw_order/find_order.hpp"
#include "target/export/exported_part.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/posing.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/transform.hpp"
#include "ved/target/auto_scale.hpp"

namespace ved {
namespace {

void put_in_draw_order(StoredModel& model, const ExportSettings& settings, Progress* progress) {
  if (settings.has(TableKind::bsp) || !can_judge_order(model)) return;
  DrawOrder found = find_order(frame_meshes(model), stored_cover_rules(model, progress), progress);
  // Lines and points are not judged, so those that were drawn over all faces stay on top.
  std::size_t faces_end = model.mesh.polygon_count();
  while (faces_end > 0 && !model.mesh.is_face(PolygonId(faces_end - 1))) --faces_end;
  std::stable_partition(found.order.begin(), found.order.end(),
                        [&](PolygonId id) { return id < faces_end; });
  if (std::ranges::is_sorted(found.order)) {
    model.verdict = found.verdict;
  } else if (settings.order == PolygonOrder::automatic) {
    model.verdict = found.verdict;
    model.mesh = ops::reordered(model.mesh, found.order);
    const std::vector<PolygonId> sources = model.sources;
    std::ranges::transform(found.order, model.sources.begin(),
                           [&](PolygonId id) { return sources[id]; });
  }
}

void append_dots(SharedArray<Vec3>& all, const SharedArray<Vec3>& more) {
  std::vector<Vec3>& dots = all.edit();
  dots.insert(dots.end(), more.begin(), more.end());
}

/// All but the piece's mesh, for which `part` has made room.
void append_piece(StoredModel& model, const StoredModel& piece, const StoredPart& part,
                  std::size_t first_source) {
  append_dots(model.exact_dots, piece.exact_dots);
  model.frames.resize(piece.frames.size());
  for (std::size_t i = 0; i < piece.frames.size(); ++i) {
    append_dots(model.frames[i].dots, piece.frames[i].dots);
    append_dots(model.frames[i].exact_dots, piece.frames[i].exact_dots);
  }
  for (const PolygonId source : piece.sources) model.sources.emplace_back(first_source + source);
  for (ops::BspNode node : piece.nodes) {
    node.dot = DotId(node.dot + part.first_dot);
    node.first_polygon = PolygonId(node.first_polygon + part.first_polygon);
    if (node.front.valid()) node.front = ops::BspNodeId(node.front + part.root);
    if (node.back.valid()) node.back = ops::BspNodeId(node.back + part.root);
    model.nodes.push_back(node);
  }
  model.splits += piece.splits;
}

/// A part's parent is its nearest ancestor that is exported too.
void link_parts(std::vector<StoredPart>& parts, const Scene& scene) {
  std::vector<ObjectId> part_of(scene.objects.size());
  for (std::size_t i = 0; i < parts.size(); ++i) part_of[parts[i].source] = ObjectId(i);
  for (StoredPart& part : parts) {
    ObjectId above = scene.objects[part.source].rig.parent;
    while (above.valid() && !part_of[above].valid()) above = scene.objects[above].rig.parent;
    if (above.valid()) part.parent = part_of[above];
  }
}

StoredFrame frame_of_parts(const StoredModel& model, const std::vector<Affine>& placements) {
  StoredFrame frame{.exact_dots = model.exact_dots};
  std::vector<Vec3>& dots = frame.exact_dots.edit();
  for (const StoredPart& part : model.parts) {
    frame.matrices.push_back(placements[part.source]);
    for (Vec3& dot : std::span(dots).subspan(part.first_dot, part.dot_count))
      dot = placements[part.source](dot);
  }
  frame.dots = in_whole_steps(frame.exact_dots, model.steps_per_unit);
  return frame;
}

StoredModel store_apart(const Scene& scene, const std::vector<bool>& chosen,
                        std::span<const Poses> poses, const ExportSettings& settings, double scale,
                        Ordering ordering, Progress* progress) {
  ExportSettings scaled = settings;
  scaled.scale = scale;
  StoredModel model{.scale = scale, .steps_per_unit = std::ldexp(scale, settings.fraction_bits)};
  MeshBuilder merged;
  std::size_t first_source = 0;
  for (const ObjectId id : scene.object_ids()) {
    if (!chosen[id]) continue;
    const Object& object = scene.objects[id];
    const Mesh mesh = baked_mesh(object);
    StoredModel piece =
        store_poses(mesh, settings.moves_parts() ? Poses{mesh.dots} : poses[id], scaled, progress);
    if (ordering == Ordering::judge) put_in_draw_order(piece, settings, progress);
    model.parts.push_back(
        {.name = object.name,
         .source = id,
         .pivot = glm::round(object.rig.pivot.value_or(Vec3(0)) * model.steps_per_unit),
         .first_dot = DotId(model.exact_dots.size()),
         .dot_count = piece.mesh.dot_count(),
         .first_polygon = PolygonId(model.sources.size()),
         .polygon_count = piece.mesh.polygon_count(),
         .root = piece.nodes.empty() ? ops::BspNodeId() : ops::BspNodeId(model.nodes.size()),
         .verdict = piece.verdict});
    append_piece(model, piece, model.parts.back(), first_source);
    merged.append(piece.mesh);
    first_source += mesh.polygon_count();
  }
  model.mesh = merged.finish();
  link_parts(model.parts, scene);
  if (model.parts.size() == 1) model.verdict = model.parts[0].verdict;
  return model;
}

/// A place where an object's mesh is seen: its own, or one of the copies that instances show.
struct PlacedMesh {
  ObjectId object;
  OccurrenceId occurrence;
};

/// Those that are exported, in the order of the expanded scene. The meshes must be baked.
std::vector<PlacedMesh> exported_meshes(const Scene& stored, const ExportSettings& settings) {
  // The evaluation orders its copies as the expansion does those that have dots.
  std::vector<PlacedMesh> copies;
  for (const Scene evaluated = evaluated_scene(stored, {});
       const ObjectId id : evaluated.object_ids()) {
    for (const OccurrenceId occurrence : occurrences_of(evaluated.objects[id])) {
      const InstancedCopy* copy = copy_at(evaluated.objects[id], occurrence);
      if (copy == nullptr) continue;
      copies.resize(std::max<std::size_t>(copies.size(), copy->order + 1));
      copies[copy->order] = {id, occurrence};
    }
  }
  const Scene plain = without_instances(stored);
  const std::vector<bool> is_exported = exported_objects(plain, settings);
  std::vector<PlacedMesh> placed_meshes;
  for (auto copy = copies.begin(); const ObjectId id : plain.object_ids()) {
    if (plain.objects[id].mesh.dots.empty()) continue;
    const PlacedMesh placed =
        id < stored.objects.size() ? PlacedMesh{id, first_occurrence} : *copy++;
    if (is_exported[id]) placed_meshes.push_back(placed);
  }
  return placed_meshes;
}

/// Each mesh once, about its own center, and where it is seen at each moment.
StoredModel store_with_placements(const Scene& stored, std::span<const Moment> moments,
                                  const ExportSettings& settings, double scale, Ordering ordering,
                                  Progress* progress) {
  const double steps = std::ldexp(scale, settings.fraction_bits);
  const Scene baked = with_baked_meshes(stored);
  const std::vector<PlacedMesh> placed_meshes = exported_meshes(baked, settings);
  std::vector<bool> is_seen(stored.objects.size());
  for (const PlacedMesh& placed : placed_meshes) is_seen[placed.object] = true;
  std::vector<Scene> frames;
  for (const Moment& moment : watched(moments, progress))
    frames.push_back(evaluated_scene(baked, moment));

  Scene centered = baked;
  std::vector<Vec3> centers(stored.objects.size());
  std::vector<Poses> poses(stored.objects.size());
  for (const ObjectId id : stored.object_ids()) {
    if (!is_seen[id]) continue;
    Object& object = centered.objects[id];
    centers[id] = glm::round(bounds(object.mesh).center() * steps) / steps;
    ops::transform(object.mesh, ops::all_dots(object.mesh), {.offset = -centers[id]});
    if (object.rig.pivot) *object.rig.pivot -= centers[id];
    for (const Scene& frame : frames) {
      poses[id].push_back(frame.objects[id].mesh.dots);
      for (Vec3& dot : poses[id].back().edit()) dot -= centers[id];
    }
  }
  StoredModel model = store_apart(centered, is_seen, poses, settings, scale, ordering, progress);
  const auto placements_in = [&](const Scene& frame) {
    std::vector<StoredPlacement> placements;
    for (const auto& [object, occurrence] : placed_meshes) {
      const auto part = std::ranges::lower_bound(model.parts, object, {}, &StoredPart::source);
      const Affine map = evaluated_map(frame.objects[object], occurrence);
      placements.push_back({ObjectId(part - model.parts.begin()), map.linear,
                            glm::round(map(centers[object]) * steps)});
    }
    return placements;
  };
  model.frames.resize(frames.size(), {model.mesh.dots, model.exact_dots});
  for (std::size_t i = 0; i < frames.size(); ++i)
    model.frames[i].placements = placements_in(frames[i]);
  model.placements = settings.moves_parts() ? placements_in(evaluated_scene(baked, {}))
                                            : model.frames[0].placements;
  if (model.placements.size() > 1) model.verdict.reset();
  return model;
}

}  // namespace

StoredModel store_scene(const Scene& scene, const ExportSettings& settings, Ordering ordering,
                        Progress* progress) {
  const Scene part = exported_part(scene, settings);
  const Mesh source = merged_mesh(part);
  const std::vector<Moment> moments = exported_moments(part, settings);
  const std::vector<Poses> poses = poses_by_object(part, moments);
  Poses merged = merged_poses(poses);
  if (!settings.lists_objects() || part.objects.empty()) {
    StoredModel model = store_poses(source, merged, settings, progress);
    if (ordering == Ordering::judge) put_in_draw_order(model, settings, progress);
    return model;
  }
  if (settings.moves_parts()) merged.push_back(source.dots);
  const double scale = chosen_scale(source, merged, settings, progress);
  if (settings.has(TableKind::placements))
    return store_with_placements(scene, moments, settings, scale, ordering, progress);
  StoredModel model = store_apart(part, exported_objects(part, settings), poses, settings, scale,
                                  ordering, progress);
  if (settings.moves_parts()) {
    model.frames.clear();
    for (const Moment& moment : moments)
      model.frames.push_back(frame_of_parts(model, placements_at(part, moment)));
  }
  return model;
}

}  // namespace ved
