#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <vector>

#include "ved/base/progress.hpp"

namespace ved::render {

using Float3 = glm::vec3;

struct RayTriangle {
  std::array<Float3, 3> corners;
  std::uint32_t number = 0;  ///< The caller's.
};

/// A bounding volume hierarchy for rays. A node has four children and a leaf four triangles, which
/// are tested at once. Both sides of a triangle stop a ray.
class RayTree {
 public:
  RayTree() = default;
  RayTree(std::span<const RayTriangle> triangles, const Progress* progress);

  struct Hit {
    float distance = 0;
    std::uint32_t number = 0;
  };

  /// Within `reach` lengths of `direction`.
  std::optional<Hit> first_hit(const Float3& origin, const Float3& direction, float reach) const;
  bool is_blocked(const Float3& origin, const Float3& direction, float reach) const;

 private:
  using Four = float __attribute__((vector_size(16)));

  struct Node {
    std::array<Four, 6> bounds;  ///< The low ends on x, y and z, and then the high ends.
    std::array<std::int32_t, 4> children{};  ///< A node's place, or the complement of a leaf's.
  };
  struct Leaf {
    std::array<Four, 3> corner{}, first_edge{}, second_edge{};
    std::array<std::uint32_t, 4> numbers{};
  };
  class Builder;

  template <bool any_will_do>
  std::optional<Hit> trace(const Float3& origin, const Float3& direction, float reach) const;

  std::vector<Node> nodes_;
  std::vector<Leaf> leaves_;
};

}  // namespace ved::render
