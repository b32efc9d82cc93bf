#include "ved/model/track_fitting.hpp"

#include <algorithm>

#include "ved/base/portable_math.hpp"
#include "ved/base/sorted_unique.hpp"

namespace ved {

Quat blended(const Quat& from, const Quat& to, double share) {
  const Quat nearer = glm::dot(from, to) < 0 ? -to : to;
  const double angle = portable::acos(std::min(glm::dot(from, nearer), 1.0));
  if (angle < 1e-7) return glm::normalize(from * (1 - share) + nearer * share);
  return glm::normalize(from * portable::sin((1 - share) * angle) +
                        nearer * portable::sin(share * angle));
}

DotPlaces blended(DotPlaces from, const DotPlaces& to, double share) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] = blended(from[i], to[i], share);
  return from;
}

double gap_between(const Vec3& one, const Vec3& other) { return glm::distance(one, other); }

double gap_between(const Quat& one, const Quat& other) { return degrees_between(one, other); }

double gap_between(Blend one, const Blend& other) {
  for (const auto& [shape, weight] : other) one[shape] -= weight;
  double widest = 0;
  for (const auto& [shape, weight] : one) widest = std::max(widest, std::abs(weight));
  return widest;
}

double gap_between(const DotPlaces& one, const DotPlaces& other) {
  double widest = 0;
  for (std::size_t i = 0; i < one.size(); ++i)
    widest = std::max(widest, glm::distance(one[i], other[i]));
  return widest;
}

double gap_between_turns(const Vec3& one, const Vec3& other) {
  // Keys that are a full turn apart look alike, but are not the same.
  const Vec3 change = glm::abs(one - other);
  if (const double widest = std::max({change.x, change.y, change.z}); widest > 270) return widest;
  return degrees_between(quat_of(one), quat_of(other));
}

std::vector<double> with_clip_ends(std::vector<double> times, double seconds) {
  std::erase_if(times, [&](double time) { return time <= 0 || time >= seconds; });
  times.insert(times.end(), {0, seconds});
  return sorted_unique(std::move(times));
}

}  // namespace ved
