#include "render/finish/drawn_face.hpp"

#include <algorithm>

namespace ved::render {

void DrawnFace::become(const Outline& outline) {
  folds_.clear();
  plane_ = {center(outline), unit_normal(outline)};
  roughness_ = 0;
  if (warp(outline) > fold_tolerance) {
    for (const auto& [a, b, c] : triangulator_.split(outline))
      folds_.push_back({outline[a], outline[b], outline[c]});
    return;
  }
  for (std::size_t i = 0; i < outline.size(); ++i)
    roughness_ = std::max(roughness_, std::abs(plane_.distance_to(outline[i])));
}

std::optional<DrawnFace::Passage> DrawnFace::passage_of(const Ray& ray) const {
  std::optional<Passage> surest;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    const auto& [a, b, c] = folds_[fold];
    const double whole = glm::dot(glm::cross(b - a, c - a), ray.direction);
    if (whole >= 0) continue;
    const auto weight = [&](const Vec3& from, const Vec3& to) {
      return glm::dot(glm::cross(to - from, ray.origin - from), ray.direction) / whole;
    };
    const double inside = std::min({weight(a, b), weight(b, c), weight(c, a)});
    if (!surest || inside > surest->inside) surest = {fold, inside};
  }
  return surest;
}

Plane DrawnFace::plane_under(const Ray& ray) const {
  const std::optional<Passage> passage = passage_of(ray);
  return passage ? plane_of(folds_[passage->fold]) : plane_;
}

Plane DrawnFace::plane_of(const Fold& fold) {
  const auto& [a, b, c] = fold;
  return {a, unit_or_zero(glm::cross(b - a, c - a))};
}

}  // namespace ved::render
