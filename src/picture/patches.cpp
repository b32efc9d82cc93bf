#include "picture/patches.hpp"

#include "ved/geometry/convex_overlap.hpp"
#include "ved/ops/bsp_pieces.hpp"

namespace ved {
namespace {

PictureOutline corners_of(const Outline& outline) {
  PictureOutline corners;
  for (std::size_t i = 0; i < outline.size(); ++i) corners.push_back(outline[i]);
  return corners;
}

/// A rectangle around a line or a point, lifted off any face that it lies on.
PictureOutline ribbon(const Vec3& from, const Vec3& to) {
  constexpr Vec3 lift(0, 0, 2);
  const Vec3 heading = unit_or_zero({to.x - from.x, to.y - from.y, 0});
  const bool is_point = heading == Vec3(0);
  const Vec3 along = is_point ? Vec3(1.5, 0, 0) : heading / 2.0;
  const Vec3 across(-along.y, along.x, 0);
  const Vec3 end = is_point ? from : to;
  const Vec3 beyond = is_point ? along : Vec3(0);
  return {from - beyond - across + lift, end + beyond - across + lift, end + beyond + across + lift,
          from - beyond + across + lift};
}

}  // namespace

// In perspective, z is the reciprocal of the depth, which keeps planes flat.
Vec3 PatchMaker::project(const Vec3& point) const {
  const Vec3 view = camera_.to_view(point);
  const bool tapers = camera_.projection == Projection::perspective;
  return view * (camera_.focal / (camera_.distance - (tapers ? view.z : 0)));
}

PictureOutline PatchMaker::in_sight(PictureOutline corners) const {
  constexpr double margin = 8;
  if (camera_.projection == Projection::perspective) {
    const double nearest = camera_.distance - camera_.near_distance();
    corners = clipped_outline(
        corners, [&](const Vec3& point) { return nearest - camera_.to_view(point).z; });
  }
  for (Vec3& corner : corners) corner = project(corner);
  const Vec2 reach = Vec2(camera_.size.width, camera_.size.height) / 2.0 + margin;
  for (const int axis : {0, 1}) {
    for (const double sign : {-1, 1}) {
      corners = clipped_outline(
          corners, [&](const Vec3& point) { return reach[axis] + sign * point[axis]; });
    }
  }
  return corners;
}

bool PatchMaker::faces_eye(const Outline& outline) const {
  return glm::dot(unit_normal(outline), unit_or_zero(camera_.toward_eye(center(outline)))) > 1e-9;
}

void PatchMaker::add_flat_face(const Outline& outline, std::size_t ramp,
                               std::vector<Patch>& patches) const {
  if (!faces_eye(outline)) return;
  const Vec3 normal = unit_normal(outline);
  Patch whole{.color = rgb_of(paints_.shade(ramp, camera_.rotation * normal, true))};
  bool clipped = false;
  for (const std::vector<DotId>& piece : ops::convex_pieces(outline)) {
    if (glm::dot(area_vector({outline.dots, piece}), normal) <= 0) continue;
    PictureOutline corners = corners_of({outline.dots, piece});
    PictureOutline facet = in_sight(corners);
    for (Vec3& corner : corners) corner = project(corner);
    clipped = clipped || facet != corners;
    if (facet.size() >= 3) whole.facets.push_back(std::move(facet));
  }
  if (clipped) {
    for (const PictureOutline& facet : whole.facets)
      patches.push_back({facet, {facet}, whole.color});
  } else if (!whole.facets.empty()) {
    for (std::size_t i = 0; i < outline.size(); ++i) whole.outline.push_back(project(outline[i]));
    patches.push_back(std::move(whole));
  }
}

void PatchMaker::add_polygon(const Outline& outline, std::size_t ramp,
                             std::vector<Patch>& patches) const {
  if (outline.size() < 3) {
    const PictureOutline ends = in_sight(corners_of(outline));
    if (ends.empty()) return;
    const PictureOutline shape = ribbon(ends.front(), ends.back());
    patches.push_back({shape, {shape}, paints_.strokes[ramp], false});
  } else if (unit_normal(outline) == Vec3(0) || warp(outline) > fold_tolerance) {
    for (const std::vector<DotId>& triangle : ops::triangle_pieces(outline)) {
      add_flat_face({outline.dots, triangle}, ramp, patches);
    }
  } else {
    add_flat_face(outline, ramp, patches);
  }
}

}  // namespace ved
