#include "ops/edit/offset_limit.hpp"
#include "ops/geometry.hpp"
#include "ops/neighborhood.hpp"
#include "ops/rewrite.hpp"
#include "ops/topology.hpp"
#include "ved/base/error.hpp"

namespace ved::ops {
namespace {

/// Where a dot on the rim goes for an amount of 1.
Vec3 inset_step(const Topology& topology, const Fan& fan) {
  const Corner first = fan.corners.front();
  const Corner last = fan.corners.back();
  topology.require_area(first);
  topology.require_area(last);
  const Vec3 from_out = topology.inward(first);
  const Vec3 from_in = topology.inward(topology.previous(last));
  if (fan.corners.size() == 2 &&
      glm::dot(topology.normal(first), topology.normal(last)) < 1 - 1e-9) {
    // Only along the crease between them does the dot stay in both faces.
    const Vec3 crease = topology.direction(last);
    const double gain_out = glm::dot(crease, from_out);
    const double gain_in = glm::dot(crease, from_in);
    if (std::min(gain_out, gain_in) > 0.1) return crease * (1 / gain_out + 1 / gain_in) / 2.0;
  }
  return miter(from_out, from_in);
}

Renumbering inset_faces(Mesh& mesh, const Polygons& faces, double amount, Grouping grouping,
                        Progress* progress) {
  const Topology topology(mesh, faces, grouping, progress);
  std::size_t rim = 0;
  for (const Corner side : watched(topology.corners(), progress))
    rim += static_cast<std::size_t>(!topology.across(side).valid());
  if (rim == 0)
    fail("the faces form a closed surface, which has no rim; each=yes insets them one by one");
  require_room(mesh, {rim, rim, 4 * rim});

  Rewrite rewrite(mesh, progress);
  Dots inner = mesh.corners.to_vector();
  topology.for_each_fan([&](const Fan& fan) {
    if (fan.closed) return;
    const DotId dot =
        rewrite.add_dot(topology.position(fan.corners[0]) + inset_step(topology, fan) * amount,
                        topology.dot(fan.corners[0]));
    for (const Corner corner : fan.corners) inner[corner] = dot;
  });

  OffsetLimit limit(amount);
  for (const Corner side : watched(topology.corners(), progress)) {
    const Corner end = topology.next(side);
    limit.add_side(topology.position(end) - topology.position(side),
                   rewrite.dots()[inner[end]] - rewrite.dots()[inner[side]]);
  }

  for (const PolygonId face : watched(faces, progress, 0.3, 0.6)) {
    const auto outline = std::span(inner).subspan(mesh.starts[face], mesh.polygon(face).size());
    limit.add_face(face, {mesh, face}, {rewrite.dots(), outline});
    rewrite.put(face, outline);
  }
  limit.require_met();
  for (const Corner side : watched(topology.corners(), progress, 0.6, 0.9)) {
    if (topology.across(side).valid()) continue;
    const Corner end = topology.next(side);
    const std::array border{topology.dot(side), topology.dot(end), inner[end], inner[side]};
    if (!has_area({rewrite.dots(), border}))
      fail("the faces fold back on each other at edge {}-{}; each=yes insets them one by one",
           border[0].value, border[1].value);
    rewrite.put(topology.face(side), border);
  }
  return rewrite.apply();
}

}  // namespace

Polygons inset(Mesh& mesh, const Polygons& faces, double amount, Grouping grouping,
               Progress* progress) {
  return edit_locally(mesh, faces_among(mesh, faces), [&](Mesh& part, const Polygons& shrunk) {
    return inset_faces(part, shrunk, amount, grouping, progress);
  });
}

}  // namespace ved::ops
