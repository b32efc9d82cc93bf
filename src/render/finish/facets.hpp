#pragma once

#include <cstdint>
#include <vector>

#include "ved/render/renderer.hpp"

namespace ved::render {

/// A flat piece of what is drawn: a face, one fold of a warped face, or else a line or a point.
struct Facet {
  Vec3 normal{0};     ///< Zero for a line or a point.
  double height = 0;  ///< Of its plane over the origin.
  float roughness = 0;
  ObjectId object;
  ColorIndex color = 0;

  bool is_face() const { return normal != Vec3(0); }
};

/// The place of a facet in `Facets`, where the first stands for nothing.
using FacetId = std::uint32_t;
inline constexpr FacetId no_facet = 0;

/// What each pixel of a frame shows.
struct FacetMap {
  Size size;
  std::vector<FacetId> ids;

  FacetId& at(int x, int y) { return ids[static_cast<std::size_t>(y) * size.width + x]; }
  FacetId at(int x, int y) const { return ids[static_cast<std::size_t>(y) * size.width + x]; }
};

/// The facets of a baked scene.
class Facets {
 public:
  Facets(const Scene& scene, const Progress* progress);

  const Facet& operator[](FacetId id) const { return facets_[id]; }
  FacetId first_of(ObjectId object, PolygonId polygon) const {
    return first_facets_[first_polygons_[object] + polygon];
  }

  /// For a frame of that scene which has kept its polygons.
  void map(const Scene& scene, const Frame& frame, FacetMap& map) const;

 private:
  std::vector<Facet> facets_{1};
  std::vector<std::uint32_t> first_polygons_;  ///< By object.
  std::vector<FacetId> first_facets_;          ///< By polygon, and then the end.
};

/// A camera's rays, in a form that is quick to step through. Their length is 1 along its axis.
class SightLines {
 public:
  explicit SightLines(const Camera& camera);

  Vec3 origin(const Vec2& pixel) const { return tapers_ ? eye_ : eye_ + aside(pixel) * distance_; }
  Vec3 direction(const Vec2& pixel) const { return tapers_ ? forward_ + aside(pixel) : forward_; }
  double pixel_width(double depth) const { return (tapers_ ? depth : distance_) * pixel_angle_; }

  /// How far ahead the facet's plane is at this pixel. Past its horizon, that is very far.
  double depth_of(const Facet& facet, const Vec2& pixel) const {
    const double approach = std::min(glm::dot(facet.normal, direction(pixel)), -1e-9);
    return (facet.height - glm::dot(facet.normal, origin(pixel))) / approach;
  }

 private:
  Vec3 aside(const Vec2& pixel) const { return corner_ + across_ * pixel.x + down_ * pixel.y; }

  bool tapers_;
  double distance_;
  double pixel_angle_;
  Vec3 eye_, forward_, across_, down_, corner_;
};

}  // namespace ved::render
