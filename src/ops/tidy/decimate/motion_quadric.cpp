#include "ops/tidy/decimate/motion_quadric.hpp"

#include <random>

namespace ved::ops {

MotionQuadric::MotionQuadric(const std::array<Vec3, 3>& corners,
                             const std::array<Offsets, 3>& offsets, double weight) {
  // A sliver's gradient is mostly noise.
  constexpr double least_plumpness = 1e-3;
  const Vec3 first = corners[1] - corners[0];
  const Vec3 second = corners[2] - corners[0];
  const Vec3 normal = glm::cross(first, second);
  if (glm::length(normal) <= least_plumpness * (glm::dot(first, first) + glm::dot(second, second)))
    return;
  const Vec3 toward_first = glm::cross(second, normal) / glm::dot(normal, normal);
  const Vec3 toward_second = glm::cross(normal, first) / glm::dot(normal, normal);
  weight_ = weight;
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    const auto value = [&](int corner) { return offsets[corner][i / 3][static_cast<int>(i % 3)]; };
    const Vec3 gradient =
        toward_first * (value(1) - value(0)) + toward_second * (value(2) - value(0));
    const double constant = value(0) - glm::dot(gradient, corners[0]);
    squares_ += Quadric(gradient, constant, weight);
    sums_[i] = {gradient * weight, constant * weight};
  }
}

MotionQuadric& MotionQuadric::operator+=(const MotionQuadric& other) {
  squares_ += other.squares_;
  weight_ += other.weight_;
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    sums_[i].gradient += other.sums_[i].gradient;
    sums_[i].constant += other.sums_[i].constant;
  }
  return *this;
}

Quadric MotionQuadric::by_place() const {
  // The best offset is the triangles' mean, and what is left is their variance.
  Quadric variance = squares_;
  if (weight_ == 0) return variance;
  for (const Linear& sum : sums_) variance += Quadric(sum.gradient, sum.constant, -1 / weight_);
  return variance;
}

std::vector<MotionQuadric::Offsets> mixed_offsets(const Mesh& mesh, const Progress* progress) {
  constexpr std::size_t poses = MotionQuadric::pose_count;
  std::vector<MotionQuadric::Offsets> mixes(mesh.dot_count());
  // All shapes together count as much as `poses` of them.
  const double share = std::sqrt(static_cast<double>(poses) /
                                 static_cast<double>(std::max(mesh.shapes().size(), poses)));
  std::mt19937 random;
  for (std::size_t number = 0; number < mesh.shapes().size(); ++number) {
    const std::span<const Vec3> shape = mesh.shapes()[number].span();
    const double weight = random() % 2 == 0 ? share : -share;
    for (const DotId dot : watched(mesh.dot_ids(), progress))
      mixes[dot][number % poses] += shape[dot] * weight;
  }
  return mixes;
}

}  // namespace ved::ops
