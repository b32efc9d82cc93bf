#include "workbench/views/pose_marks.hpp"

#include <algorithm>
#include <set>

#include "ved/editor/limbs.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/skin.hpp"

namespace ved {

Vec3 placed_pivot(const Object& object) {
  return object.placement.value_or(Affine())(object.rig.pivot.value_or(Vec3(0)));
}

std::array<Wires, 2> neighboring_poses(const Workspace& work, const Moment& moment,
                                       const Progress& progress) {
  const Scene& scene = work.scene;
  std::set<double> times;
  for (const Object& object : scene.objects) {
    const auto motion = object.rig.motions.find(moment.clip);
    if (motion == object.rig.motions.end()) continue;
    for (const double time : motion->second.times()) times.insert(time);
  }
  times.erase(moment.time);
  if (times.empty()) return {};
  const Scene now = posed_scene(scene, moment);
  const auto moved_at = [&](double time) {
    progress.check();
    const Scene then = posed_scene(scene, {moment.clip, time});
    MeshBuilder moved;
    for (const ObjectId id : watched(scene.object_ids(), &progress)) {
      const Object& object = then.objects[id];
      if (!object.hidden && object.mesh.dots != now.objects[id].mesh.dots)
        moved.append(object.mesh);
    }
    return moved.finish();
  };
  const auto next = times.upper_bound(moment.time);
  const bool loops = scene.clips[moment.clip].loops;
  return {next != times.begin() ? moved_at(*std::prev(next))
          : loops               ? moved_at(*times.rbegin())
                                : Mesh(),
          next != times.end() ? moved_at(*next)
          : loops             ? moved_at(*times.begin())
                              : Mesh()};
}

std::vector<ObjectId> marked_joints(const Scene& scene) {
  std::vector<ObjectId> joints = joints_in(scene);
  if (joints.empty()) return joints;
  const std::vector<char> is_control = control_joints(scene);
  std::erase_if(joints, [&](ObjectId id) { return scene.objects[id].hidden || is_control[id]; });
  return joints;
}

Scene with_weights_as_colors(Scene scene, ObjectId joint) {
  constexpr std::array<std::uint32_t, 9> heat{0x70747e, 0x3858d8, 0x2890e0, 0x20b8b0, 0x48c850,
                                              0xb8d030, 0xf0b020, 0xf07820, 0xe83028};
  std::vector<Ramp> ramps;
  ramps.reserve(heat.size());
  for (const std::uint32_t color : heat) ramps.push_back({Rgb::from_hex(color)});
  scene.palette.ramps = std::move(ramps);
  for (Object& object : scene.objects) {
    if (is_skinned(object.mesh) && object.mirror) {
      object.mesh = baked_mesh(object);
      object.mirror.reset();
    }
    Mesh& mesh = object.mesh;
    const std::span<Style> styles = mesh.styles.edit();
    for (const PolygonId id : mesh.polygon_ids()) {
      double sum = 0;
      for (const DotId dot : mesh.polygon(id)) {
        const SkinWeights weights = is_skinned(mesh) ? skin_of(mesh)[dot] : SkinWeights();
        sum += weights.share_of(joint) + (object.rig.parent == joint ? weights.share_of({}) : 0);
      }
      const double share = sum / static_cast<double>(mesh.polygon(id).size());
      styles[id].color = static_cast<ColorIndex>(std::ceil(share * (heat.size() - 1) - 0.05));
    }
  }
  return scene;
}

void sketch_pivots(const Workspace& posed, Sketch& marks) {
  constexpr std::size_t most_marked = 300;
  constexpr Rgb teal = Rgb::from_hex(0x3cdcc8);
  const Objects& objects = posed.scene.objects;
  const std::vector<ObjectId> joints = marked_joints(posed.scene);
  for (const ObjectId id : posed.scene.object_ids()) {
    const Object& object = objects[id];
    const bool selected = posed.selection.parts.contains(id);
    if (object.hidden || !object.rig.pivot || object.rig.lens ||
        (!selected && objects.size() > most_marked))
      continue;
    const Vec3 pivot = placed_pivot(object);
    const bool is_joint = object.rig.is_joint;
    if (is_joint && !selected && !std::ranges::binary_search(joints, id)) continue;
    if (is_skinned(object.mesh) || (!is_joint && !selected && object.rig.parent.valid() &&
                                    objects[object.rig.parent].rig.is_joint))
      continue;
    if (is_joint) marks.dot(pivot, selected ? 6.5 : 4.5, to_pixel({}, 170));
    marks.dot(pivot,
              selected   ? 5
              : is_joint ? 3
                         : 2.5,
              selected && is_joint ? highlight_pixel : to_pixel(teal));
    const ObjectId parent = object.rig.parent;
    if (parent.valid() && objects[parent].rig.pivot)
      marks.line(pivot, placed_pivot(objects[parent]),
                 to_pixel(teal, selected || is_joint ? 220 : 90), is_joint ? 2 : 1);
  }
}

}  // namespace ved
