#include "target/starter/starter_joints.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "ved/base/portable_math.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved {
namespace {

class StarterSolid {
 public:
  explicit StarterSolid(const Mesh& mesh) : low_(mesh.dots.span()[0]), high_(low_) {
    for (const Vec3& dot : mesh.dots) {
      low_ = glm::min(low_, dot);
      high_ = glm::max(high_, dot);
    }
    for (const PolygonId id : mesh.polygon_ids()) {
      const Outline face(mesh, id);
      for (std::size_t i = 2; i < face.size(); ++i) {
        const double span = glm::length(glm::cross(face[i - 1] - face[0], face[i] - face[0]));
        triangles_.push_back({face[0], face[i - 1], face[i], span});
        size_ += span;
      }
    }
  }

  /// Twice the area. Whole, so that rounding does not decide between twins.
  double size() const { return std::round(size_); }

  /// By how much of the view its faces fill from behind, which forgives a few missing ones.
  bool buries(const Vec3& dot) const {
    if (glm::clamp(dot, low_, high_) != dot) return false;
    double angle = 0;
    for (const Triangle& triangle : triangles_) {
      const Vec3 a = triangle.a - dot, b = triangle.b - dot, c = triangle.c - dot;
      const double volume = glm::dot(a, glm::cross(b, c));
      // What lies on a face, to within a step, is not under it.
      if (std::abs(volume) <= triangle.span) continue;
      const double la = glm::length(a), lb = glm::length(b), lc = glm::length(c);
      angle += 2 * portable::atan2(volume, la * lb * lc + glm::dot(a, b) * lc +
                                               glm::dot(b, c) * la + glm::dot(c, a) * lb);
    }
    return angle > 3 * std::numbers::pi;
  }

  Vec3 surface_between(Vec3 inside, Vec3 outside) const {
    while (glm::distance(inside, outside) > 2) {
      const Vec3 middle = (inside + outside) / 2.0;
      (buries(middle) ? inside : outside) = middle;
    }
    return outside;
  }

 private:
  struct Triangle {
    Vec3 a, b, c;
    double span;
  };

  Vec3 low_, high_;
  std::vector<Triangle> triangles_;
  double size_ = 0;
};

/// Dots in one place count as the first of them, or faces would come apart.
std::vector<std::size_t> first_dots_in_place(const std::vector<Vec3>& dots) {
  std::map<std::array<double, 3>, std::size_t> places;
  std::vector<std::size_t> firsts;
  firsts.reserve(dots.size());
  for (const Vec3& dot : dots)
    firsts.push_back(places.try_emplace({dot.x, dot.y, dot.z}, firsts.size()).first->second);
  return firsts;
}

void trim_limb_by_body(const Mesh& limb, std::vector<Vec3>& dots, const StarterSolid& body) {
  std::vector<bool> buried;
  buried.reserve(dots.size());
  for (const Vec3& dot : dots) buried.push_back(body.buries(dot));
  if (std::ranges::count(buried, true) == 0) return;
  if (std::ranges::count(buried, false) == 0) {
    dots.assign(dots.size(), Vec3(dots[0]));
    return;
  }
  const std::vector<std::size_t> firsts = first_dots_in_place(dots);
  // The first round finds the surface. Deeper dots then join their nearest neighbor on it.
  for (bool is_first = true;; is_first = false) {
    std::map<std::size_t, Vec3> moves;
    const auto offer = [&](std::size_t from, std::size_t to) {
      if (!buried[from] || buried[to]) return;
      const Vec3 place = is_first ? body.surface_between(dots[from], dots[to]) : dots[to];
      Vec3& best = moves.try_emplace(from, place).first->second;
      if (glm::distance(place, dots[from]) < glm::distance(best, dots[from])) best = place;
    };
    for (const PolygonId id : limb.polygon_ids()) {
      const auto corners = limb.polygon(id);
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t a = firsts[corners[i]], b = firsts[corners[(i + 1) % corners.size()]];
        offer(a, b);
        offer(b, a);
      }
    }
    if (moves.empty()) break;
    for (const auto& [dot, place] : moves) {
      dots[dot] = place;
      buried[dot] = false;
    }
  }
  for (std::size_t i = 0; i < dots.size(); ++i) dots[i] = dots[firsts[i]];
}

}  // namespace

std::vector<std::vector<Vec3>> dots_with_trimmed_joints(std::span<const Mesh> parts) {
  const std::vector<StarterSolid> solids(parts.begin(), parts.end());
  std::vector<std::vector<Vec3>> trimmed;
  for (std::size_t limb = 0; limb < parts.size(); ++limb) {
    trimmed.emplace_back(parts[limb].dots.begin(), parts[limb].dots.end());
    for (const StarterSolid& body : solids) {
      if (body.size() > solids[limb].size()) trim_limb_by_body(parts[limb], trimmed.back(), body);
    }
  }
  return trimmed;
}

}  // namespace ved
