#include "ved/model/skin.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "ved/model/posing.hpp"

namespace ved {

std::vector<ObjectId> joints_of(const Mesh& mesh) {
  std::vector<char> is_used;
  for (const SkinWeights& weights : skin_of(mesh)) {
    for (const auto& [joint, weight] : weights.influences) {
      if (weight == 0) break;
      if (joint >= is_used.size()) is_used.resize(joint + 1);
      is_used[joint] = 1;
    }
  }
  return ids_where<ObjectId>(is_used.size(), [&](ObjectId id) { return is_used[id] != 0; });
}

std::vector<ObjectId> joints_in(const Scene& scene) {
  return ids_where<ObjectId>(scene.objects.size(),
                             [&](ObjectId id) { return scene.objects[id].rig.is_joint; });
}

void reassign_weights(Mesh& mesh, const ObjectMap& map, DotId first) {
  const auto changes = [&](ObjectId joint) { return map(joint) != joint; };
  if (!changes(ObjectId()) && std::ranges::none_of(joints_of(mesh), changes)) return;
  std::vector<SkinWeights> all = skin_of(mesh).to_vector();
  all.resize(mesh.dot_count());
  for (SkinWeights& weights : std::span(all).subspan(first)) {
    std::vector<JointShare> shares = weights.shares();
    for (JointShare& share : shares) share.joint = map(share.joint);
    weights = SkinWeights::of(shares);
  }
  set_skin(mesh, std::move(all));
}

void renumber_references(Object& object, const ObjectMap& map) {
  const auto renumbered = [&](ObjectId id) { return id.valid() ? map(id) : id; };
  Rig& rig = object.rig;
  rig.parent = renumbered(rig.parent);
  if (object.instance) object.instance->source = renumbered(object.instance->source);
  if (rig.lens) rig.lens->aim = renumbered(rig.lens->aim);
  for (const auto& [joint, image] : std::exchange(rig.mirror_joints, {})) {
    if (map(joint).valid() && map(image).valid()) rig.mirror_joints[map(joint)] = map(image);
  }
  if (is_skinned(object.mesh)) reassign_weights(object.mesh, renumbered);
}

Affine skin_placement(const SkinWeights& weights, std::span<const Affine> placements,
                      const Affine& own) {
  Affine mean{Mat3(0), Vec3(0)};
  for (const auto& [joint, share] : weights.shares()) {
    const Affine& placement = joint.valid() ? placements[joint] : own;
    mean.linear += placement.linear * share;
    mean.offset += placement.offset * share;
  }
  return mean;
}

SharedArray<Vec3> skinned_dots(const SharedArray<Vec3>& dots, const Mesh& mesh,
                               std::span<const Affine> placements, const Affine& own) {
  const std::span<const SkinWeights> skin = skin_of(mesh).span();
  SharedArray<Vec3> carried = dots;
  const std::span<Vec3> places = carried.edit();
  const auto carry = [&](const tbb::blocked_range<std::size_t>& some) {
    for (std::size_t i = some.begin(); i < some.end(); ++i) {
      // Summing displacements leaves a dot exactly where it is, if nothing moves it.
      const Vec3 rest = places[i];
      Vec3 shift(0);
      std::uint32_t left = full_weight;
      for (const auto& [joint, weight] : skin[i].influences) {
        if (weight == 0) break;
        shift += (placements[joint](rest) - rest) * static_cast<double>(weight);
        left -= weight;
      }
      if (left > 0) shift += (own(rest) - rest) * static_cast<double>(left);
      places[i] = rest + shift * (1.0 / full_weight);
    }
  };
  const tbb::blocked_range<std::size_t> all(0, places.size(), 20'000);
  all.is_divisible() ? tbb::parallel_for(all, carry) : carry(all);
  return carried;
}

void add_sample_poses(Mesh& mesh, const Scene& scene, ObjectId object) {
  constexpr std::size_t count = 8;
  if (!is_skinned(mesh) || scene.clips.empty()) return;
  for (std::size_t i = 0; i < count; ++i) {
    const ClipId clip(i * scene.clips.size() / count);
    const double share = glm::fract(0.618 * static_cast<double>(i + 1));
    const std::vector<Affine> placements =
        placements_at(scene, {clip, share * scene.clips[clip].seconds});
    SharedArray<Vec3> offsets = skinned_dots(mesh.dots, mesh, placements, placements[object]);
    for (auto rest = mesh.dots.begin(); Vec3 & offset : offsets.edit()) offset -= *rest++;
    mesh.edit_shapes().push_back(std::move(offsets));
  }
}

}  // namespace ved
