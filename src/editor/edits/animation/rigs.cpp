#include "editor/edits/animation/rigs.hpp"

#include "editor/edits/animation/keys.hpp"
#include "ved/model/skin.hpp"
#include "ved/ops/shape_keys.hpp"

namespace ved::edits {
namespace {

void close_seam_in_shapes(Object& object, std::span<const std::size_t> shapes) {
  if (shapes.empty()) return;
  Mesh& mesh = object.mesh;
  const int axis = index_of(object.mirror->axis);
  const Dots seam = ids_where<DotId>(
      mesh.dot_count(), [&](DotId dot) { return object.mirror->holds(mesh.dots[dot]); });
  for (const std::size_t number : shapes) {
    const SharedArray<Vec3>& shape = mesh.shapes()[number];
    if (shape.size() != mesh.dot_count()) continue;
    if (std::ranges::all_of(seam, [&](DotId dot) { return shape[dot][axis] == 0; })) continue;
    const std::span<Vec3> offsets = mesh.edit_shapes()[number].edit_only(seam);
    for (const DotId dot : seam) offsets[dot][axis] = 0;
  }
}

}  // namespace

std::vector<Object> copies_of(const Scene& scene, const std::vector<ObjectId>& ids,
                              std::size_t first) {
  std::vector<Object> copies;
  for (const ObjectId id : ids) {
    renumber_references(copies.emplace_back(scene.objects[id]), [&](ObjectId other) {
      const auto found = std::ranges::lower_bound(ids, other);
      return found != ids.end() && *found == other ? ObjectId(first + (found - ids.begin()))
                                                   : other;
    });
  }
  return copies;
}

std::vector<Object> adopted_objects(Scene& scene, const Scene& source) {
  std::vector<Object> objects(source.objects.begin(), source.objects.end());
  for (Object& object : objects) {
    Rig& rig = object.rig;
    renumber_references(object, [&](ObjectId id) { return ObjectId(scene.objects.size() + id); });
    for (auto& [old, motion] : std::exchange(rig.motions, {})) {
      const Clip& clip = source.clips[old];
      const ClipId id(std::ranges::find(scene.clips, clip.name, &Clip::name) - scene.clips.begin());
      if (id == scene.clips.size()) scene.clips.push_back({clip.name, clip.seconds, clip.loops});
      if (clip.loops != scene.clips[id].loops) motion = with_end_keys(std::move(motion), clip);
      stretch_keys(motion, clip.seconds, scene.clips[id].seconds);
      rig.motions[id] = std::move(motion);
    }
  }
  return objects;
}

Rig shape_tracks_of(const Rig& rig) {
  Rig tracks;
  for (const auto& [clip, motion] : rig.motions) {
    if (!motion.shape.empty()) tracks.motions[clip].shape = motion.shape;
  }
  return tracks;
}

void mend_shapes(const Scene& before, Scene& after, Progress* progress) {
  const Object none;
  for (const auto [id, source] : changed_objects(before.objects, after.objects)) {
    Object& object = after.objects[id];
    const Object& old = source.valid() ? before.objects[source] : none;
    const bool same_dots = object.mesh.dots.same_as(old.mesh.dots);
    const bool lost = object.mesh.shapes().empty() && !old.mesh.shapes().empty() &&
                      object.rig.motions == old.rig.motions;
    if (lost && !shape_tracks_of(object.rig).motions.empty())
      ops::take_layers(object.mesh, ops::all_dots(object.mesh), old.mesh, Phase(progress));
    if (object.mirror) {
      const bool same_seam = same_dots && object.mirror == old.mirror;
      close_seam_in_shapes(object, changed_shapes(object.mesh, (same_seam ? old : none).mesh));
    }
    object.mesh.layers.seal();
  }
}

}  // namespace ved::edits
