// A hub, such as the hips or the chest, is a part from which two long branches or more start. From
// it, each branch is followed to its farthest tip. The limb is the pair of bones on that line of
// which the shorter is longest, so collarbones, wrists and fingers do not count.

#include "ved/editor/limbs.hpp"

#include <algorithm>

#include "ved/base/sorted_unique.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/skin.hpp"

namespace ved {

namespace {

std::vector<char> dot_carriers(const Scene& scene) {
  std::vector<char> carries(scene.objects.size());
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    for (const ObjectId joint : joints_of(object.mesh)) carries[joint] = 1;
    for (const auto& [joint, image] : object.rig.mirror_joints) carries[image] |= carries[joint];
    if (object.mesh.dots.empty() || is_skinned(object.mesh)) continue;
    // What merely hangs from a joint, such as a sword, is no part of its own.
    const ObjectId parent = object.rig.parent;
    carries[parent.valid() && scene.objects[parent].rig.is_joint ? parent : id] = 1;
  }
  return carries;
}

}  // namespace

std::vector<char> control_joints(const Scene& scene) {
  std::vector<char> is_control(scene.objects.size());
  const std::vector<ObjectId> order = parents_first(scene);
  std::vector<char> matters = dot_carriers(scene);
  for (const ObjectId id : order) {
    if (const ObjectId parent = scene.objects[id].rig.parent; parent.valid())
      matters[id] |= matters[parent];
  }
  for (std::size_t i = order.size(); i-- > 0;) {
    if (const ObjectId parent = scene.objects[order[i]].rig.parent; parent.valid())
      matters[parent] |= matters[order[i]];
  }
  // One without keys may just have been drawn.
  for (const ObjectId id : order) {
    const Rig& rig = scene.objects[id].rig;
    if (!rig.is_joint || matters[id] || !rig.parent.valid()) continue;
    is_control[id] =
        static_cast<char>(is_control[rig.parent] || (matters[rig.parent] && !rig.motions.empty()));
  }
  return is_control;
}

ObjectId selected_joint(const Workspace& work) {
  ObjectId joint;
  for (const auto& [id, picked] : work.selection.parts) {
    if (work.scene.objects[id].rig.is_joint && (!joint.valid() || id == work.active)) joint = id;
  }
  return joint;
}

Limbs::Limbs(const Scene& scene)
    : scene_(scene),
      box_(bounds(scene)),
      children_(scene.objects.size()),
      reaches_(scene.objects.size()),
      carries_dots_(dot_carriers(scene)) {
  const std::vector<char> is_control = control_joints(scene);
  std::vector<ObjectId> order = parents_first(scene);
  std::ranges::reverse(order);
  for (const ObjectId id : order) {
    const Object& object = scene.objects[id];
    const ObjectId parent = object.rig.parent;
    if (!parent.valid() || is_control[id] ||
        !(object.rig.is_joint || carries_dots_[id] || !children_[id].empty()))
      continue;
    if (children_[id].empty() && !object.mesh.dots.empty())
      reaches_[id] = 2 * glm::distance(place(id), bounds(object.mesh).center());
    children_[parent].push_back(id);
    reaches_[parent] = std::max(reaches_[parent], bone_length(id) + reaches_[id]);
  }
}

Vec3 Limbs::place(ObjectId part) const {
  const Object& object = scene_.objects[part];
  return object.rig.pivot.value_or(object.mesh.dots.empty() ? Vec3(0)
                                                            : bounds(object.mesh).center());
}

double Limbs::bone_length(ObjectId child) const {
  return glm::distance(place(child), place(scene_.objects[child].rig.parent));
}

bool Limbs::is_hub(ObjectId part) const {
  const double long_branch = 0.15 * box_.size().y;
  return std::ranges::count_if(children_[part], [&](ObjectId child) {
           return bone_length(child) + reaches_[child] > long_branch;
         }) > 1;
}

bool Limbs::is_root(ObjectId part) const {
  ObjectId above = scene_.objects[part].rig.parent;
  if (above.valid() && !is_hub(part) && (is_hub(above) || !carries_dots_[part])) return false;
  // Many skeletons start with a joint on the ground, above which the hips may move.
  const auto is_body = [&](ObjectId id) {
    return carries_dots_[id] || (scene_.objects[id].rig.is_joint && is_hub(id) &&
                                 place(id).y > box_.min.y + 0.12 * box_.size().y);
  };
  while (above.valid() && !is_body(above)) above = scene_.objects[above].rig.parent;
  return !above.valid();
}

std::vector<ObjectId> Limbs::line_through(ObjectId part) const {
  std::vector<ObjectId> line;
  for (ObjectId id = part; id.valid() && !is_hub(id) && !is_root(id);
       id = scene_.objects[id].rig.parent)
    line.push_back(id);
  std::ranges::reverse(line);
  while (!line.empty() && !children_[line.back()].empty() && !is_hub(line.back())) {
    line.push_back(std::ranges::max(children_[line.back()], {}, [&](ObjectId child) {
      return bone_length(child) + reaches_[child];
    }));
  }
  return line;
}

std::optional<Limb> Limbs::ending_in(ObjectId part) const {
  const std::vector<ObjectId> line = line_through(part);
  if (line.size() < 2 || !children_[line.back()].empty()) return std::nullopt;
  const auto length = [&](std::size_t i) {
    return i + 1 < line.size() ? bone_length(line[i + 1]) : reaches_[line[i]];
  };
  // A line of rigid parts ends in a hand or a foot if it has three, however large that is.
  const std::size_t pairs = std::max<std::size_t>(line.size() - 2, 1);
  std::size_t best = 0;
  for (std::size_t i = 1; i < pairs; ++i) {
    if (std::min(length(i), length(i + 1)) > 1.1 * std::min(length(best), length(best + 1)))
      best = i;
  }
  const std::size_t first_pulled = std::min(best + 2, line.size() - 1);
  const std::size_t place_in_line = std::ranges::find(line, part) - line.begin();
  if (place_in_line < first_pulled || std::min(length(best), length(best + 1)) == 0)
    return std::nullopt;
  Limb limb{line[best], line[best + 1], best + 2 < line.size() ? line[best + 2] : ObjectId()};
  // A neck and a head are no limb.
  const bool rises = place(line.back()).y - place(limb.upper).y > 0.8 * reaches_[limb.upper];
  if (rises && scene_.objects[limb.lower].rig.is_joint && !carries_dots_[line[first_pulled]])
    return std::nullopt;
  find_way_of_bending(limb, line.back());
  return limb;
}

void Limbs::find_way_of_bending(Limb& limb, ObjectId tip) const {
  const Vec3 root = place(limb.upper);
  const Vec3 knee = place(limb.lower);
  const Mesh& last = scene_.objects[tip].mesh;
  const double lowest = last.dots.empty() ? place(tip).y : bounds(last).min.y;
  limb.is_leg = lowest < box_.min.y + 0.12 * box_.size().y && lowest < root.y;
  // An animal's front legs bend as arms do.
  const bool is_in_front = box_.size().z > box_.size().y * 0.8 && root.z > box_.center().z;
  limb.knee_way = {0, 0, limb.is_leg && !is_in_front ? 1 : -1};
  if (!limb.end.valid()) return;
  const Vec3 bend = unit_or_zero(knee - root) - unit_or_zero(place(limb.end) - knee);
  constexpr double plainly_bent = 0.35;
  if (glm::length(bend) > plainly_bent) limb.knee_way = glm::normalize(bend);
}

std::map<ObjectId, Limb> Limbs::loose_feet() const {
  std::map<ObjectId, Limb> found;
  for (const ObjectId end : feet()) {
    if (carries_dots_[end] || !children_[end].empty()) continue;
    const Limb leg = ending_in(end).value_or(Limb());
    for (const ObjectId id : joints_in(scene_)) {
      const ObjectId parent = scene_.objects[id].rig.parent;
      if (carries_dots_[id] && !(parent.valid() && carries_dots_[parent]) &&
          glm::distance(place(id), place(end)) < 0.25 * bone_length(end))
        found.emplace(id, leg);
    }
  }
  return found;
}

std::vector<ObjectId> Limbs::feet() const {
  std::vector<ObjectId> found;
  for (const ObjectId id : scene_.object_ids()) {
    if (!children_[id].empty() || !scene_.objects[id].rig.parent.valid()) continue;
    const std::optional<Limb> limb = ending_in(id);
    if (limb && limb->is_leg && limb->end.valid() && carries_dots_[limb->lower])
      found.push_back(limb->end);
  }
  return sorted_unique(std::move(found));
}

}  // namespace ved
