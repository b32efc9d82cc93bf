#include "target/fit/reducing.hpp"

#include "target/fit/unseen.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/skin.hpp"
#include "ved/ops/color_reduction.hpp"
#include "ved/ops/decimate.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/tidy.hpp"
#include "ved/target/export.hpp"

namespace ved::fit {
namespace {

std::vector<ops::Decimated> exported_faces(const Draft& draft) {
  std::vector<ops::Decimated> parts;
  for (const ObjectId id : draft.exported()) {
    const Mesh& mesh = draft.scene.objects[id].mesh;
    parts.push_back(
        {mesh, ops::faces_among(mesh, ops::all_polygons(mesh)), draft.scene.objects[id].mirror});
  }
  return parts;
}

}  // namespace

Draft welded(Draft draft) {
  constexpr double float_noise = 1e-6;
  const std::size_t before = baked_counts(draft.scene).dots;
  for (const ObjectId id : draft.exported()) {
    Mesh& mesh = draft.scene.objects[id].mesh;
    const double distance = float_noise * glm::length(bounds(mesh).size());
    ops::weld(mesh, ops::all_dots(mesh), distance, draft.progress);
    // An object of dots alone is meant so: a star field, or places to attach things.
    if (mesh.polygon_count() == 0) continue;
    const ops::Marks used = ops::used_dots(mesh);
    const auto loose = ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return !used[dot]; });
    if (!loose.empty()) ops::erase_dots(mesh, loose, draft.progress);
  }
  if (const std::size_t after = baked_counts(draft.scene).dots; after < before)
    draft.done.push_back(
        fmt::format("welded {} into {}", counted(before, "dot"), with_commas(after)));
  return draft;
}

Draft without_unseen_faces(Draft draft) {
  const std::size_t before = baked_counts(draft.scene).polygons;
  const std::vector<ops::Polygons> unseen =
      unseen_faces(exported_part(draft.scene, draft.target.settings), draft.progress);
  const Scene evaluated = evaluated_scene(draft.scene, {});
  for (const ObjectId id : draft.scene.object_ids()) {
    // What is buried in a source may be in plain sight in an instance.
    if (!unseen[id].empty() && evaluated.objects[id].copies.empty())
      ops::erase_polygons(draft.scene.objects[id].mesh, unseen[id], ops::Orphans::erase,
                          draft.progress);
  }
  if (const std::size_t dropped = before - baked_counts(draft.scene).polygons; dropped > 0)
    draft.done.push_back(fmt::format("dropped {} that cannot be seen", counted(dropped, "face")));
  return draft;
}

Draft with_faces_merged(Draft draft) {
  const std::size_t before = baked_counts(draft.scene).polygons;
  for (const ObjectId id : draft.exported()) {
    stop_if_canceled(draft.progress);
    Mesh& mesh = draft.scene.objects[id].mesh;
    const std::size_t own = mesh.polygon_count();
    const ops::Polygons merged = ops::merge_coplanar(mesh, ops::all_polygons(mesh), draft.progress);
    if (mesh.polygon_count() < own)
      ops::choose_first_corners(mesh, ops::faces_among(mesh, merged), draft.progress);
  }
  if (const std::size_t after = baked_counts(draft.scene).polygons; after < before) {
    draft.done.push_back(
        fmt::format("merged {} into {}", counted(before, "polygon"), with_commas(after)));
  }
  return draft;
}

Draft with_colors(Draft draft, std::size_t count) {
  Scene& scene = draft.scene;
  const Palette old = scene.palette;
  const std::vector<ColorIndex> stand_ins = ops::reduced_colors(scene, count, draft.progress);
  std::map<ColorIndex, ColorIndex> places;
  for (const ColorIndex index : stand_ins) places[index];
  if (places.size() == old.size()) return draft;
  std::vector<Ramp> ramps;
  for (auto& [index, place] : places) {
    place = static_cast<ColorIndex>(ramps.size());
    ramps.push_back(old[index]);
  }
  scene.palette.ramps = std::move(ramps);
  for (Object& object : scene.objects) {
    for (Style& style : object.mesh.styles.edit())
      style.color = places[stand_ins[old.wrap(style.color)]];
  }
  draft.done.push_back(fmt::format("reduced {} to {}", counted(old.size(), "color"),
                                   with_commas(scene.palette.size())));
  return with_faces_merged(std::move(draft));
}

std::size_t face_count(const Draft& draft) { return ops::face_count(exported_faces(draft)); }

Draft decimated(Draft draft, std::size_t faces, Progress* progress) {
  std::vector<ops::Decimated> parts = exported_faces(draft);
  for (auto part = parts.begin(); const ObjectId id : draft.exported())
    add_sample_poses(part++->mesh, draft.scene, id);
  ops::decimate(parts, draft.scene.palette, faces, progress);
  for (auto part = parts.begin(); const ObjectId id : draft.exported()) {
    Mesh& mesh = draft.scene.objects[id].mesh;
    part->mesh.edit_shapes().resize(mesh.shapes().size());
    mesh = std::move(part++->mesh);
  }
  return draft;
}

}  // namespace ved::fit
