#include "io/animation/binding.hpp"

#include <algorithm>

#include "io/scene_checks.hpp"
#include "ved/base/error.hpp"
#include "ved/model/limits.hpp"

namespace ved::io {

void Influences::add_morph(std::size_t target, const Vec3& offset) {
  if (!within_limits(offset)) fail("a morph target has an offset that is not finite");
  if (offset != Vec3(0)) morphs.emplace_back(target, std::array{offset.x, offset.y, offset.z});
}

std::size_t Binding::add_joint(const Joint& joint, const Mat4& rest_place) {
  // Only the newest is compared, as a node may have any number of instances.
  const auto newest = newest_joints_.find(joint.node);
  if (newest != newest_joints_.end() && joints_[newest->second].into_node == joint.into_node)
    return newest->second;
  is_flattened_ |= !std::isnormal(glm::determinant(rest_place * joint.into_node));
  joints_.push_back(joint);
  return newest_joints_[joint.node] = joints_.size() - 1;
}

std::uint32_t Binding::add_influences(Influences influences, const Vec3& stored_place) {
  double total = 0;
  for (const auto& [joint, weight] : influences.pulls) total += weight;
  if (!std::isnormal(total)) fail("the weights of a vertex add up to {}", total);
  for (auto& [joint, weight] : influences.pulls) weight /= total;
  std::ranges::sort(influences.pulls);
  if (is_flattened_) influences.tiebreak = {stored_place.x, stored_place.y, stored_place.z};
  if (!influences.morphs.empty())
    target_count_ = std::max<std::size_t>(target_count_, influences.morphs.back().first + 1);
  const auto [entry, is_new] =
      influence_numbers_.try_emplace(std::move(influences), influence_sets_.size());
  if (is_new) influence_sets_.push_back(&entry->first);
  require_offset_count(target_count_ * influence_sets_.size());
  return entry->second;
}

std::vector<double> Binding::joint_totals() const {
  std::vector<double> totals(joints_.size());
  for (const DotId dot : IdRange<DotId>(dot_count())) {
    for (const auto& [joint, weight] : influences_on(dot).pulls) totals[joint] += weight;
  }
  return totals;
}

std::vector<Mat4> Binding::maps_at(std::span<const Mat4> places) const {
  std::vector<Mat4> maps;
  maps.reserve(joints_.size());
  for (const Joint& joint : joints_)
    maps.push_back(joint.node.valid() ? places[joint.node] * joint.into_node : joint.into_node);
  return maps;
}

Vec3 Binding::carried(DotId dot, std::span<const Mat4> maps, const glm::dvec4& vector) const {
  Vec3 sum(0);
  for (const auto& [joint, weight] : influences_on(dot).pulls)
    sum += Vec3(maps[joint] * vector) * weight;
  return sum;
}

Vec3 Binding::place_of(DotId dot, std::span<const Mat4> maps,
                       std::span<const double> weights) const {
  Vec3 place = dots_[dot].first;
  for (const auto& [target, by] : influences_on(dot).morphs) {
    if (target < weights.size()) place += Vec3(by[0], by[1], by[2]) * weights[target];
  }
  return carried(dot, maps, {place, 1});
}

Vec3 Binding::offset_of(DotId dot, std::span<const Mat4> maps, std::uint32_t target) const {
  const auto& morphs = influences_on(dot).morphs;
  const auto morph =
      std::ranges::partition_point(morphs, [&](const auto& one) { return one.first < target; });
  if (morph == morphs.end() || morph->first != target) return Vec3(0);
  return carried(dot, maps, {morph->second[0], morph->second[1], morph->second[2], 0});
}

}  // namespace ved::io
