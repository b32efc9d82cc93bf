#include "ops/solid/exact/carver.hpp"

namespace ved::ops {

void Carver::carve(TriangleId id, std::span<const Contact> contacts,
                   std::vector<Fragment>& fragments) {
  const Triangle& corners = triangles_[id];
  const LatticePlane plane = points_.plane(corners);
  id_ = id;
  axis_ = plane.axis();
  facing_ = sign_of(plane.normal[axis_]);
  contacts_.assign(contacts.begin(), contacts.end());
  std::ranges::sort(contacts_, {},
                    [](const Contact& one) { return std::pair(one.other, one.side); });

  vertices_.resize(points_.size());
  spots_.clear();
  for (const Spot spot : {Spot{corners[0], 0b101}, {corners[1], 0b011}, {corners[2], 0b110}})
    vertex_of(spot);
  for (const Contact& contact : contacts_) {
    for (const Spot& end : contact.ends) vertex_of(end);
  }
  mesh_.start(spots_.size());
  for (const Label label : IdRange<Label>(contacts_.size()))
    mesh_.constrain(vertex_of(contacts_[label].ends[0]), vertex_of(contacts_[label].ends[1]),
                    label);

  numbers_.assign(mesh_.triangle_count(), {});
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    if (mesh_.is_beyond(HalfEdge(3 * i))) continue;
    numbers_[i] = FragmentId(fragments.size());
    fragments.push_back({id});
  }
  for (const HalfEdge half : mesh_.half_edges()) {
    if (!numbers_[half / 3].valid()) continue;
    Fragment& fragment = fragments[numbers_[half / 3]];
    fragment.corners[half % 3] = spots_[mesh_.from(half)].point;
    fragment.neighbors[half % 3] = numbers_[mesh_.twin(half) / 3];
    if (mesh_.label(half).valid()) fragment.cutters[half % 3] = contacts_[mesh_.label(half)].other;
  }
}

std::vector<FragmentSide> Carver::along(int side) {
  mesh_.constrain(Vertex(side), Vertex((side + 1) % 3), {});
  std::vector<FragmentSide> sides;
  sides.reserve(mesh_.path().size());
  for (const HalfEdge half : mesh_.path())
    sides.push_back({numbers_[half / 3], static_cast<int>(half % 3)});
  return sides;
}

Carver::Vertex Carver::vertex_of(const Spot& spot) {
  // What earlier triangles left in the table is told by the spot that it leads to.
  Vertex& vertex = vertices_[spot.point];
  if (vertex >= spots_.size() || spots_[vertex].point != spot.point) {
    vertex = Vertex(spots_.size());
    spots_.push_back(spot);
  }
  return vertex;
}

int Carver::turn(Vertex a, Vertex b, Vertex c) {
  if (a == b || b == c || a == c || (spots_[a].sides & spots_[b].sides & spots_[c].sides) != 0)
    return 0;
  return facing_ * points_.turn(axis_, spots_[a].point, spots_[b].point, spots_[c].point);
}

Vec2 Carver::place(Vertex vertex) {
  const Vec3 rough = points_.rough(spots_[vertex].point);
  return {facing_ * rough[(axis_ + 1) % 3], rough[(axis_ + 2) % 3]};
}

Carver::Vertex Carver::crossing(Label first, Label second) {
  const auto plane_of = [&](const Contact& contact) {
    const Triangle& other = triangles_[contact.other];
    if (contact.side == Contact::no_side) return points_.plane(other);
    return wall_along(axis_, points_.dot(other[contact.side]),
                      points_.dot(other[(contact.side + 1) % 3]));
  };
  spots_.push_back({points_.add_meeting(
      {points_.plane(triangles_[id_]), plane_of(contacts_[first]), plane_of(contacts_[second])})});
  return Vertex(spots_.size() - 1);
}

double rough_size(const ExactPoints& points, const Triangle& corners) {
  const Vec3 first = points.rough(corners[0]);
  const Vec3 area =
      glm::abs(glm::cross(points.rough(corners[1]) - first, points.rough(corners[2]) - first));
  return area.x + area.y + area.z;
}

}  // namespace ved::ops
