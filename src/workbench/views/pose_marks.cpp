#include "workbench/views/pose_marks.hpp"

#include <set>

#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"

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

void sketch_pivots(const Workspace& posed, Sketch& marks) {
  constexpr std::size_t most_marked = 300;
  constexpr Rgb teal = Rgb::from_hex(0x3cdcc8);
  const Objects& objects = posed.scene.objects;
  for (const ObjectId id : posed.scene.object_ids()) {
    const Object& object = objects[id];
    const bool selected = posed.selection.parts.contains(id);
    if (object.hidden || !object.rig.pivot || (!selected && objects.size() > most_marked)) continue;
    const Vec3 pivot = placed_pivot(object);
    marks.dot(pivot, selected ? 5 : 2.5, to_pixel(teal));
    const ObjectId parent = object.rig.parent;
    if (parent.valid() && objects[parent].rig.pivot)
      marks.line(pivot, placed_pivot(objects[parent]), to_pixel(teal, selected ? 220 : 90), 1);
  }
}

}  // namespace ved
