#include "ops/retarget/skeleton.hpp"

#include <algorithm>

namespace ved::ops::retarget {
namespace {

void add_extent(Bounds& box, const Bone& bone) {
  box.add(bone.at);
  box.add(bone.marked_end.value_or(bone.at));
  box.add(bone.flesh_bounds());
}

}  // namespace

Vec3 FleshPoint::placed(std::span<const Affine> placements) const {
  Vec3 place = at;
  for (const auto& [bone, share] : shares) place += (placements[bone](at) - at) * share;
  return place;
}

const FleshPoint& lowest_point(std::span<const FleshPoint> points,
                               std::span<const Affine> placements) {
  return *std::ranges::min_element(
      points, {}, [&](const FleshPoint& point) { return point.placed(placements).y; });
}

double lowest_height(std::span<const FleshPoint> points, std::span<const Affine> placements) {
  return lowest_point(points, placements).placed(placements).y;
}

Bounds Bone::flesh_bounds() const {
  Bounds box;
  for (const FleshPoint& point : flesh) box.add(point.at);
  return box;
}

Vec3 Bone::tip() const {
  if (marked_end) return *marked_end;
  const Vec3 way = unit_or_zero(flesh_bounds().center() - at);
  double reach = 0;
  for (const FleshPoint& point : flesh) reach = std::max(reach, glm::dot(point.at - at, way));
  return at + way * reach;
}

std::vector<BoneId> Skeleton::subtree(BoneId top) const {
  std::vector<BoneId> found{top};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::vector<BoneId>& children = bones[found[i]].children;
    found.insert(found.end(), children.begin(), children.end());
  }
  return found;
}

std::vector<BoneId> Skeleton::path_to(BoneId bone) const {
  std::vector<BoneId> path;
  for (; bone.valid(); bone = bones[bone].parent) path.push_back(bone);
  std::ranges::reverse(path);
  return path;
}

BoneId Skeleton::common_ancestor(BoneId one, BoneId other) const {
  const std::vector<BoneId> path = path_to(one);
  while (other.valid() && std::ranges::find(path, other) == path.end()) other = bones[other].parent;
  return other;
}

Bounds Skeleton::extent(BoneId top) const {
  Bounds box;
  for (const BoneId id : subtree(top)) add_extent(box, bones[id]);
  return box;
}

Bounds Skeleton::extent() const {
  Bounds box;
  for (const Bone& bone : bones) add_extent(box, bone);
  return box;
}

void Skeleton::hang(BoneId bone, BoneId parent) {
  if (bones[bone].parent.valid()) std::erase(bones[bones[bone].parent].children, bone);
  bones[bone].parent = parent;
  bones[parent].children.push_back(bone);
}

Skeleton Skeleton::with_left(const Vec3& left) const {
  constexpr Vec3 up(0, 1, 0);
  const Mat3 axes(left, up, glm::cross(left, up));
  Skeleton turned{bones, facing * axes};
  for (Bone& bone : turned.bones) {
    bone.at = bone.at * axes;
    if (bone.marked_end) bone.marked_end = *bone.marked_end * axes;
    for (FleshPoint& point : bone.flesh) point.at = point.at * axes;
  }
  return turned;
}

}  // namespace ved::ops::retarget
