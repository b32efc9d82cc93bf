#include <numbers>

#include "ops/chains.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/building.hpp"

// The section slides along each line until it meets the plane that halves the next corner. There it
// is turned about the corner's own axis alone, so that it never twists. Around a closed path that
// does not lie in one plane it comes back turned, and that turn is undone evenly along the way.

namespace ved::ops {
namespace {

/// The axes of a section, as one sees it who looks `ahead`.
struct SectionAxes {
  Vec3 ahead;
  Vec3 up;

  static SectionAxes upright(const Vec3& ahead) {
    const Vec3 sky = std::abs(ahead.y) > 1 - 1e-9 ? Vec3(0, 0, ahead.y) : Vec3(0, 1, 0);
    return {ahead, glm::normalize(sky - ahead * glm::dot(sky, ahead))};
  }
  Vec3 right() const { return glm::cross(ahead, up); }
  SectionAxes heading(const Vec3& next) const {
    return {next, up - miter(ahead, next) * glm::dot(up, next)};
  }
};

class TubeMaker {
 public:
  TubeMaker(Mesh& mesh, const Section& section, Progress* progress)
      : mesh_(mesh),
        section_(section),
        progress_(progress),
        table_(mesh, progress),
        styles_(styles_by_edge(mesh, table_)),
        rewrite_(mesh, progress) {}

  Polygons run(const Edges& path) {
    const auto straightness = [&](DotId before, DotId dot, DotId after) {
      return glm::dot(way(before, dot), way(dot, after));
    };
    for (const Chain& chain :
         watched(chains_of(mesh_.dot_count(), path, straightness, progress_), progress_, 0.1, 0.7))
      add_tube(chain);
    if (made_.empty()) fail("the lines have no length");
    if (fitting_share_ <= 1 + 1e-9) {
      double reach = 0;
      for (const Vec2& corner : section_.corners) reach = std::max(reach, glm::length(corner));
      fail("the radius must be less than {:.6g} here, where line {}-{} is too short for its bends",
           reach * fitting_share_, tightest_.a.value, tightest_.b.value);
    }
    report(progress_, 0.7);
    for (const PolygonId line : lines_along(mesh_, path)) rewrite_.erase(line);
    report(progress_, 0.75);
    return rewrite_.apply()(made_, progress_);
  }

 private:
  /// One line of a path.
  struct Leg {
    DotId from;
    DotId to;
    SectionAxes axes;
    double start = 0;  ///< How far along the path.
  };

  Vec3 way(DotId from, DotId to) const { return unit_or_zero(mesh_.dots[to] - mesh_.dots[from]); }
  double length_of(const Leg& leg) const {
    return glm::distance(mesh_.dots[leg.from], mesh_.dots[leg.to]);
  }

  static SectionAxes around_corner(const Leg& leg, const Vec3& next) {
    if (glm::dot(leg.axes.ahead, next) < -1 + 1e-6)
      fail("the path turns right back at dot {}", leg.to.value);
    return leg.axes.heading(next);
  }

  std::vector<Leg> legs_of(const Chain& chain) const {
    std::vector<Leg> legs;
    for (std::size_t i = 0; i < chain.edge_count(); ++i) {
      const Vec3 ahead = way(chain.dots[i], chain.after(i));
      if (ahead == Vec3(0)) continue;
      legs.push_back(
          {chain.dots[i], chain.after(i),
           legs.empty() ? SectionAxes::upright(ahead) : around_corner(legs.back(), ahead),
           legs.empty() ? 0 : legs.back().start + length_of(legs.back())});
    }
    return legs;
  }

  /// The section at `dot`, slid along the axes' way into the plane between that and `other_way`.
  Dots add_ring(DotId dot, const SectionAxes& axes, const Vec3& other_way, double degrees) {
    const Vec3 normal = miter(axes.ahead, other_way);
    Dots ring;
    for (const Vec2& corner : section_.turned(degrees).corners) {
      const Vec3 arm = axes.right() * corner.x + axes.up * corner.y;
      ring.push_back(
          rewrite_.add_dot(mesh_.dots[dot] + arm - axes.ahead * glm::dot(arm, normal), dot));
    }
    return ring;
  }

  void add_tube(const Chain& chain) {
    const std::vector<Leg> legs = legs_of(chain);
    if (legs.empty()) return;
    const Leg& first = legs.front();
    const Leg& last = legs.back();
    const bool closed = mesh_.dots[first.from] == mesh_.dots[last.to];

    // A section with symmetry need only be turned until the nearest corners match.
    double degrees = 0;
    int steps = 0;
    if (closed) {
      const Vec3 up = around_corner(last, first.axes.ahead).up;
      const double turn =
          portable::atan2(glm::dot(up, first.axes.right()), glm::dot(up, first.axes.up)) * 180 /
          std::numbers::pi;
      steps = static_cast<int>(std::lround(turn * section_.symmetry / 360));
      degrees = turn - 360.0 * steps / section_.symmetry;
    }

    std::vector<Dots> rings;
    const Vec3* before = closed ? &last.axes.ahead : &first.axes.ahead;
    for (const Leg& leg : legs) {
      const double share = leg.start / (last.start + length_of(last));
      rings.push_back(add_ring(leg.from, leg.axes, *before, degrees * share));
      before = &leg.axes.ahead;
    }
    if (closed) {
      Dots ring = rings.front();
      const auto count = std::ssize(ring);
      std::rotate(ring.begin(), ring.begin() + (count - steps * count / section_.symmetry) % count,
                  ring.end());
      rings.push_back(std::move(ring));
    } else {
      rings.push_back(add_ring(last.to, last.axes, last.axes.ahead, 0));
      add_face(rings.front(), first);
      add_face(reversed(rings.back()), last);
    }
    for (std::size_t i = 0; i < legs.size(); ++i) add_sleeve(legs[i], rings[i], rings[i + 1]);
  }

  void add_sleeve(const Leg& leg, const Dots& near, const Dots& far) {
    const double length = length_of(leg);
    for (std::size_t i = 0; i < near.size(); ++i) {
      const std::size_t next = (i + 1) % near.size();
      add_face({near[next], near[i], far[i], far[next]}, leg);
      const Vec3 side = rewrite_.dots()[far[i]] - rewrite_.dots()[near[i]];
      const double loss = length - glm::dot(side, leg.axes.ahead);
      if (loss > 0 && length / loss < fitting_share_) {
        fitting_share_ = length / loss;
        tightest_ = Edge::between(leg.from, leg.to);
      }
    }
  }

  void add_face(const Dots& outline, const Leg& leg) {
    made_.push_back(rewrite_.add(outline, styles_[table_.find(Edge::between(leg.from, leg.to))]));
  }

  const Mesh& mesh_;
  const Section& section_;
  Progress* progress_;
  EdgeTable table_;
  std::vector<Style> styles_;
  Rewrite rewrite_;
  Polygons made_;
  /// At this many times the section's size, the miters at the ends of `tightest_` meet.
  double fitting_share_ = std::numeric_limits<double>::infinity();
  Edge tightest_;
};

/// The lines, and the edges that only one face has.
Edges rim_edges_of(const Mesh& mesh, Progress* progress) {
  const EdgeTable table(mesh, progress);
  const Doubles doubles(mesh, progress);
  const auto is_front = [&](const EdgeUse& use) { return !doubles.is_back(use.polygon); };
  Edges rim;
  for (const EdgeId id : table.ids()) {
    if (std::ranges::count_if(table.uses(id), is_front) < 2) rim.push_back(table[id]);
  }
  return rim;
}

}  // namespace

Section Section::turned(double degrees) const {
  const Vec2 turn = cos_sin(degrees);
  Section section = *this;
  for (Vec2& corner : section.corners) corner = turn * corner.x + Vec2(-turn.y, turn.x) * corner.y;
  return section;
}

Section round_section(double radius, int segments) {
  Section section{.symmetry = segments};
  for (int i = 0; i < segments; ++i)
    section.corners.push_back(cos_sin(360.0 * i / segments) * radius);
  return section;
}

Section drawn_section(const Mesh& mesh, Progress* progress) {
  const std::vector<Chain> chains =
      chains_of(mesh.dot_count(), rim_edges_of(mesh, progress), {}, progress);
  if (chains.size() != 1 || !chains[0].closed)
    fail("a profile must be one flat face without holes, or one loop of lines");
  const Outline outline(mesh.dots.span(), chains[0].dots);
  if (crosses_itself(outline) || !has_area(outline))
    fail("the profile crosses itself, or is a line");
  if (warp(outline) > fold_tolerance) fail("the profile is not flat");

  // It is seen from the front, the right or the top, whichever way its face points.
  const Vec3 normal = unit_normal(outline);
  const bool runs_backward = normal[index_of(dominant_axis(normal))] < 0;
  const SectionAxes axes = SectionAxes::upright(runs_backward ? normal : -normal);
  Section section;
  Bounds box;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    section.corners.emplace_back(glm::dot(outline[i], axes.right()), glm::dot(outline[i], axes.up));
    box.add(Vec3(section.corners.back(), 0));
  }
  for (Vec2& corner : section.corners) corner -= Vec2(box.center());
  if (runs_backward) std::ranges::reverse(section.corners);
  return section;
}

Polygons sweep(Mesh& mesh, const Edges& path, const Section& section, Progress* progress) {
  if (path.empty()) fail("a sweep needs lines or edges to follow");
  const std::size_t quads = path.size() * section.corners.size();
  require_room(mesh, {quads, quads, 4 * quads});
  return TubeMaker(mesh, section, progress).run(path);
}

}  // namespace ved::ops
