#include "io/animation/bound_mesh.hpp"

#include <algorithm>

#include "ved/model/posing.hpp"

namespace ved::io {
namespace {

std::vector<JointShare> shares_on(DotId dot, const Binding& binding,
                                  std::span<const ObjectId> joints) {
  std::vector<JointShare> shares;
  for (const auto& [joint, weight] : binding.influences_on(dot).pulls)
    shares.push_back({joints[joint], weight});
  return shares;
}

}  // namespace

void apply_stored_pose(Mesh& mesh, const Binding& binding, const NodeAnimation& animation,
                       const StoredPose& pose) {
  const std::vector<Mat4> maps = binding.maps_at(pose.places);
  const std::span<Vec3> dots = mesh.dots.edit();
  for (const DotId dot : mesh.dot_ids())
    dots[dot] = binding.place_of(dot, maps, animation.nodes[binding.node].weights);
  for (std::uint32_t target = 0; target < binding.target_count(); ++target) {
    std::vector<Vec3> offsets(dots.size());
    for (const DotId dot : mesh.dot_ids()) offsets[dot] = binding.offset_of(dot, maps, target);
    mesh.edit_shapes().push_back(std::move(offsets));
  }
  validate(mesh);
}

void add_weights(Mesh& mesh, const Binding& binding, std::span<const ObjectId> joints) {
  std::vector<SkinWeights> skin(mesh.dot_count());
  for (const DotId dot : mesh.dot_ids())
    skin[dot] = SkinWeights::of(shares_on(dot, binding, joints));
  if (std::ranges::any_of(skin, [](const SkinWeights& one) { return one != SkinWeights(); }))
    set_skin(mesh, std::move(skin));
}

double error_of_four_joints(const Scene& scene, ObjectId object, const Binding& binding,
                            std::span<const ObjectId> joints) {
  const Mesh& mesh = scene.objects[object].mesh;
  const std::vector<DotId> reduced = ids_where<DotId>(skin_of(mesh).size(), [&](DotId dot) {
    return binding.influences_on(dot).pulls.size() > max_influences;
  });
  if (reduced.empty()) return 0;
  constexpr std::size_t pose_count = 64;
  double farthest = 0;
  for (std::size_t i = 0; i < pose_count && !scene.clips.empty(); ++i) {
    const ClipId clip(i * scene.clips.size() / pose_count);
    const double share = glm::fract(0.618 * static_cast<double>(i + 1));
    const std::vector<Affine> placements =
        placements_at(scene, {clip, share * scene.clips[clip].seconds});
    for (const DotId dot : reduced) {
      const Vec3& rest = mesh.dots[dot];
      Vec3 miss = skin_placement(skin_of(mesh)[dot], placements, placements[object])(rest);
      for (const auto& [joint, weight] : shares_on(dot, binding, joints))
        miss -= placements[joint.valid() ? joint : object](rest) * weight;
      farthest = std::max(farthest, glm::length(miss));
    }
  }
  return farthest;
}

}  // namespace ved::io
