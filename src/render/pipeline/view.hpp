#pragma once

#include <vector>

#include "render/pipeline/caches.hpp"
#include "render/pipeline/projector.hpp"

namespace ved::render {

/// Numbers all polygons of a scene from 1, in its order. An object's occurrences follow each other.
class Numbering {
 public:
  Numbering() = default;
  explicit Numbering(const PreparedScene& prepared);

  std::uint32_t first(ObjectId object, OccurrenceId occurrence) const {
    return firsts_[object] + occurrence * counts_[object];
  }
  std::uint32_t end() const { return firsts_.back(); }
  PolygonRef polygon(std::uint32_t number) const;
  OccurrenceId occurrence(std::uint32_t number) const;
  bool operator==(const Numbering&) const = default;

 private:
  ObjectId object_at(std::uint32_t number) const;

  std::vector<std::uint32_t> firsts_{1};
  std::vector<std::uint32_t> counts_;  ///< Of each object's polygons, in one occurrence.
};

/// One occurrence of an object, as a camera sees it.
struct Placement {
  ObjectId id;
  OccurrenceId occurrence = first_occurrence;
  const Object* object = nullptr;
  std::uint32_t first_number = 0;
  std::uint32_t polygon_count = 0;
  /// All occurrences turn about a point that they share, so that their seam matches to the bit.
  Vec3 pivot;
  Mat3 turn;
  Vec3 shift;
  /// What `turn` does to normals. Unless a clip scales the object, the two are the same.
  Mat3 normal_turn;
  bool distorts = false;  ///< Normals that come out of it need their length back.
  double stretch = 1;     ///< About the most that a length grows.
  double rise = 1;        ///< How a height along a normal grows, by the normal that comes out.

  Vec3 normal_to_view(const Vec3& normal) const {
    return distorts ? unit_or_zero(normal_turn * normal) : normal_turn * normal;
  }

  /// The vector kernel repeats these steps exactly.
  Vec3 to_view(const Vec3& point) const {
    const Vec3 offset = point - pivot;
    return turn[0] * offset.x + turn[1] * offset.y + turn[2] * offset.z + shift;
  }
};

enum class Facing : std::uint8_t { front, mixed, back };

/// Dots that are fewer pixels apart than this cannot be told apart.
inline constexpr float crowded_spacing = 6;

/// A cluster that may be on the screen.
struct VisibleCluster {
  const Placement* placement = nullptr;
  const Cluster* cluster = nullptr;
  std::uint32_t index = 0;  ///< Among its object's clusters.
  PixelBox box;
  float nearest = 0;  ///< No part of it has a greater nearness.
  float spacing = 0;  ///< Between neighboring dots, in pixels.
  Facing facing = Facing::mixed;
  bool needs_clipping = false;
  // Copied from the cluster, so that passing it by does not fetch it from memory.
  bool has_strays = false;
  bool is_loose = false;      ///< It has only dots.
  bool has_few_dots = false;  ///< Drawing them large costs nothing and hides nothing.
};

/// What a camera may see of a scene within a box of pixels.
struct View {
  View(const PreparedScene& prepared, const Camera& camera, const PixelBox& box);
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  const Scene& scene;
  Numbering numbering;
  Projector projector;
  std::vector<Placement> placements;
  std::vector<VisibleCluster> visible_clusters;
};

/// A cluster's dots on the screen, padded to whole blocks.
struct ScreenDots {
  std::vector<float> x, y, nearness;
  std::size_t count = 0;

  /// Dots that are clipped away get a place far outside the screen.
  void project(const Projector& projector, const VisibleCluster& visible);
  Vec3 operator[](std::size_t dot) const { return {x[dot], y[dot], nearness[dot]}; }
};

}  // namespace ved::render
