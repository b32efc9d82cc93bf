#include "ops/edit/offset/collisions.hpp"

#include "ved/geometry/box_tree.hpp"

// Every dot is taken to move in a straight line from where it starts to where it ends up. The sides
// then sweep out just the strips that the tool will make, which must not overlap.

namespace ved::ops {
namespace {

/// A point that is at `start` at time 0, and has gone `way` at time 1.
struct Moving {
  Vec3 start;
  Vec3 way;

  Vec3 at(double time) const { return start + way * time; }
  Moving operator-(const Moving& other) const { return {start - other.start, way - other.way}; }
};

/// When a corner first lies on a side, both measured from the side's first end. The area that they
/// span is a quadratic in time, and is zero then.
double time_of_meeting(const Moving& corner, const Moving& side, const Vec3& normal) {
  constexpr double noise = 1e-9;
  const auto spanned = [&](const Vec3& u, const Vec3& v) {
    return glm::dot(glm::cross(u, v), normal);
  };
  const double a = spanned(side.way, corner.way);
  const double b = spanned(side.start, corner.way) + spanned(side.way, corner.start);
  const double c = spanned(side.start, corner.start);
  double first = std::numeric_limits<double>::infinity();
  const double scale =
      glm::length(side.at(0.5)) * (glm::length(corner.start) + glm::length(corner.way));
  if (b * b < 4 * a * c || std::abs(a) + std::abs(b) <= noise * noise * scale) return first;
  const double q = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
  for (const double time : {q / a, c / q}) {
    if (!(time > noise && time < first)) continue;
    const Vec3 line = side.at(time);
    const double share = glm::dot(corner.at(time), line) / glm::dot(line, line);
    // Two that run along one line span no area at any time, and never cross.
    const bool passes = std::abs(2 * a * time + b) * time > noise * glm::dot(line, line);
    if (passes && share >= -noise && share <= 1 + noise) first = time;
  }
  return first;
}

class FlatBorder {
 public:
  FlatBorder(const OffsetPlan& plan, const Wavefront& wavefront, std::span<const PolygonId> flat)
      : plan_(plan),
        topology_(plan.topology),
        wavefront_(wavefront),
        normal_(topology_.normal(Corner(topology_.mesh().starts[flat[0]]))) {
    const Mesh& mesh = topology_.mesh();
    sides_.reserve(2 * mesh.polygon(flat[0]).size());
    for (const PolygonId face : flat) {
      for (Corner at(mesh.starts[face]); at < mesh.starts[face + 1]; ++at.value) {
        if (plan.in[at] != plan.out[at]) sides_.push_back({plan.in[at], plan.out[at], {}});
        if (plan.roles[at] != SideRole::seam) sides_.push_back({plan.out[at], plan.end_of(at), at});
      }
    }
  }

  void find_reversals(Conflicts& conflicts) const {
    for (const BorderSide& side : watched(sides_, topology_.progress())) {
      if (!side.corner.valid() || is_stopped(side)) continue;
      const Moving span = path(side.to) - path(side.from);
      const double length = glm::dot(span.start, span.start);
      const double shrinking = -glm::dot(span.way, span.start);
      if (length == 0) continue;
      if (wavefront_.survivor(side.from) == wavefront_.survivor(side.to)) {
        check_apex(side, conflicts);
      } else if (shrinking >= length * (1 - 1e-9)) {
        Conflict conflict{length / shrinking};
        wavefront_.add_causes(side.from, glm::normalize(span.start), conflict.causes);
        wavefront_.add_causes(side.to, -glm::normalize(span.start), conflict.causes);
        conflicts.add(conflict);
      }
    }
  }

  /// For a flat of one face: nothing can have collided if it is convex before and after.
  bool stays_convex(PolygonId face) const {
    Dots outline;
    outline.reserve(sides_.size());
    for (const BorderSide& side : sides_) outline.push_back(side.from);
    const Outline after(wavefront_.places(), outline);
    return is_convex({topology_.mesh(), face}) && is_convex(after) &&
           glm::dot(normal_, area_vector(after)) > 0;
  }

  void find_crossings(Conflicts& conflicts) const {
    std::vector<Bounds> swept;
    for (const BorderSide& side : sides_)
      swept.emplace_back(box_of(side.from)).add(box_of(side.to));
    const BoxTree tree(swept, topology_.progress());
    for (const BorderSide& own : watched(sides_, topology_.progress())) {
      const DotId corner = own.from;
      const DotId merged = wavefront_.survivor(corner);
      if (wavefront_.is_stopped(merged)) continue;
      double first = 1 + 1e-9;
      const BorderSide* hit = nullptr;
      tree.near(box_of(corner), [&](std::size_t i) {
        const BorderSide& side = sides_[i];
        if (wavefront_.survivor(side.from) == merged || wavefront_.survivor(side.to) == merged)
          return;
        const Moving from = path(side.from);
        const double time = time_of_meeting(path(corner) - from, path(side.to) - from, normal_);
        if (time >= first || is_stopped(side)) return;
        first = time;
        hit = &side;
      });
      if (hit != nullptr) conflicts.add(collision(corner, *hit, first));
    }
  }

 private:
  struct BorderSide {
    DotId from;
    DotId to;
    Corner corner;  ///< Not valid for a side that opens within a corner.
  };

  Moving path(DotId dot) const {
    return {plan_.start(dot), wavefront_.places()[dot] - plan_.start(dot)};
  }

  bool is_stopped(const BorderSide& side) const {
    return wavefront_.is_stopped(wavefront_.survivor(side.from)) ||
           wavefront_.is_stopped(wavefront_.survivor(side.to));
  }

  /// As seen along the normal, since a warped face folds over itself as a flat one does.
  Bounds box_of(DotId dot) const {
    Bounds box;
    const Vec3& anchor = plan_.start(sides_[0].from);
    for (Vec3 point : {path(dot).start, path(dot).at(1 + 1e-6)}) {
      point -= normal_ * glm::dot(point - anchor, normal_);
      point[index_of(dominant_axis(normal_))] = 0;
      box.add(point);
    }
    return box;
  }

  /// The dot that a front has collapsed into must not go on to pass behind its edge.
  void check_apex(const BorderSide& side, Conflicts& conflicts) const {
    if (!plan_.is_front(side.corner)) return;
    const Vec3 inward = topology_.inward(side.corner);
    const Vec3 way = path(side.from).way;
    if (glm::dot(way, inward) > 1e-3 * glm::length(way)) return;
    Conflict conflict{0.9};
    wavefront_.add_causes(side.from, -inward, conflict.causes);
    for (Cause& cause : conflict.causes) cause.approach = 1;
    conflicts.add(conflict);
  }

  Conflict collision(DotId corner, const BorderSide& side, double time) const {
    Conflict conflict{.time = time, .corner = corner};
    const Vec3 line = (path(side.to) - path(side.from)).at(time);
    const Vec3 inward = unit_or_zero(glm::cross(normal_, line));
    wavefront_.add_causes(corner, -inward, conflict.causes);
    const std::size_t own = conflict.causes.size();
    wavefront_.add_causes(side.from, inward, conflict.causes);
    wavefront_.add_causes(side.to, inward, conflict.causes);
    if (!side.corner.valid() || !plan_.is_front(side.corner) ||
        wavefront_.survivor(side.from) == wavefront_.survivor(side.to))
      return conflict;
    // A front stays parallel to its edge if it gives way as a whole, rather than at its ends.
    for (Cause& cause : std::span(conflict.causes).subspan(own)) cause.approach = 0;
    const double width = std::max(wavefront_.widths_at(wavefront_.survivor(side.from)).second,
                                  wavefront_.widths_at(wavefront_.survivor(side.to)).second);
    const double advance = std::max(glm::dot(path(side.from).way, topology_.inward(side.corner)),
                                    glm::dot(path(side.to).way, topology_.inward(side.corner)));
    if (advance > 0)
      conflict.causes.push_back({Widths::key(side.corner), std::min(width, advance), advance});
    return conflict;
  }

  const OffsetPlan& plan_;
  const Topology& topology_;
  const Wavefront& wavefront_;
  Vec3 normal_;
  std::vector<BorderSide> sides_;
};

}  // namespace

void find_collisions(const OffsetPlan& plan, const Wavefront& wavefront,
                     std::span<const PolygonId> flat, Conflicts& conflicts) {
  const FlatBorder border(plan, wavefront, flat);
  border.find_reversals(conflicts);
  if (flat.size() > 1 || !border.stays_convex(flat[0])) border.find_crossings(conflicts);
}

}  // namespace ved::ops
