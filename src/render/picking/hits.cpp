#include "render/picking/hits.hpp"

#include <algorithm>

#include "ved/model/evaluation.hpp"

namespace ved::render {
namespace {

Vec3 nearest_on_segment(const Vec3& from, const Vec3& to, const Ray& ray) {
  const Vec3 across = glm::cross(ray.direction, glm::cross(to - from, ray.direction));
  const double length = glm::dot(to - from, across);
  return length > 0 ? glm::mix(from, to,
                               std::clamp(glm::dot(ray.origin - from, across) / length, 0.0, 1.0))
                    : from;
}

/// Of the cluster's faces that have both dots, which may be one.
Vec3 normal_around(const Object& object, const Whereabouts& where, DotId a, DotId b) {
  const Mesh& mesh = object.mesh;
  Vec3 sum(0);
  for (const PolygonId id : where.cluster.polygons) {
    const auto corners = mesh.polygon(id);
    if (std::ranges::count(corners, a) > 0 && std::ranges::count(corners, b) > 0)
      sum += evaluated_normal(object, unit_normal({mesh, id}), where.occurrence);
  }
  return unit_or_zero(sum);
}

/// A dot is an edge from itself to itself.
template <class Element>
Hit<Element> hit_between(const Scene& scene, const Ref<Element>& found, Edge ends,
                         const Whereabouts& where, const Ray& ray) {
  const Object& object = scene.objects[found.object];
  const Vec3 from = evaluated_point(object, object.mesh.dots[ends.a], where.occurrence);
  const Vec3 to = evaluated_point(object, object.mesh.dots[ends.b], where.occurrence);
  return {found, nearest_on_segment(from, to, ray), normal_around(object, where, ends.a, ends.b),
          where.occurrence};
}

}  // namespace

Hit<DotId> hit_on(const Scene& scene, const DotRef& dot, const Whereabouts& where) {
  return hit_between(scene, dot, {dot.element, dot.element}, where, {});
}

Hit<Edge> hit_on(const Scene& scene, const EdgeRef& edge, const Whereabouts& where,
                 const Ray& ray) {
  return hit_between(scene, edge, edge.element, where, ray);
}

Hit<PolygonId> hit_on(const Scene& scene, const PolygonRef& polygon, OccurrenceId seen,
                      const Ray& ray) {
  const Object& object = scene.objects[polygon.object];
  const Outline outline(object.mesh, polygon.element);
  Triangulator triangulator;
  const std::array<CornerTriple, 1> line{{{0, 0, static_cast<std::uint32_t>(outline.size() - 1)}}};
  Hit<PolygonId> best{polygon};
  std::pair least(std::numeric_limits<double>::infinity(), 0.0);
  for (const CornerTriple& triangle : outline.size() < 3 ? line : triangulator.split(outline)) {
    for (std::size_t half = 0; half < halves_of(object); ++half) {
      const OccurrenceId occurrence(seen - seen % halves_of(object) + half);
      const bool reversed = is_reversed(object, occurrence);
      std::array at{outline[triangle[0]], outline[triangle[reversed ? 2 : 1]],
                    outline[triangle[reversed ? 1 : 2]]};
      for (Vec3& corner : at) corner = evaluated_point(object, corner, occurrence);
      const Vec3 normal = unit_or_zero(glm::cross(at[1] - at[0], at[2] - at[0]));
      const auto offer = [&](const Vec3& point, double miss) {
        const std::pair rank(miss, glm::dot(point - ray.origin, ray.direction));
        if (rank < least) best = {polygon, point, normal, occurrence};
        least = std::min(least, rank);
      };
      const Vec3 through = ray.origin + ray.direction * (glm::dot(at[0] - ray.origin, normal) /
                                                         glm::dot(ray.direction, normal));
      bool inside = true;
      // A pixel's center may be in the polygon while the pointer is just outside it.
      for (int side = 0; side < 3; ++side) {
        const Vec3 nearest = nearest_on_segment(at[side], at[(side + 1) % 3], ray);
        offer(nearest, glm::length(glm::cross(nearest - ray.origin, ray.direction)));
        inside &=
            glm::dot(glm::cross(at[(side + 1) % 3] - at[side], through - at[side]), normal) > 0;
      }
      if (inside) offer(through, 0);
    }
  }
  return best;
}

}  // namespace ved::render
