#include "ops/shapes/relief/slopes.hpp"

#include <numbers>
#include <set>

#include "ops/geometry.hpp"
#include "ops/shapes/relief/clearance.hpp"
#include "ops/solid/holed_region.hpp"
#include "ops/tidy/coincident.hpp"

// All sides move inward and upward at one speed, and each sweeps out a face. A side that shrinks to
// nothing drops out, and its neighbors meet. That is the start of a straight skeleton (Aichholzer
// and others, 1995), up to where a loop would split in two.

namespace ved::ops::flat {
namespace {

class Wavefront {
 public:
  Wavefront(Slopes& slopes, const Dots& foot) : slopes_(slopes) {
    const Outline outline(slopes.dots, foot);
    for (std::size_t i = 0; i < foot.size(); ++i) {
      const Vec3 before = unit_or_zero(outline[i] - outline[outline.previous(i)]);
      const Vec3 way = unit_or_zero(outline[outline.next(i)] - outline[i]);
      double turn = turn_between(before, way);
      // The miter of a sharp notch would cut far in. A side of no length blunts it.
      if (turn < -2) {
        turn /= 2;
        const Vec3 across = unit_or_zero(glm::cross(Vec3(0, 0, 1), way - before));
        sides_.push_back({across, turn, {foot[i]}, {foot[i]}});
      }
      sides_.push_back({way, turn, {foot[i]}, {foot[outline.next(i)]}});
    }
    for (std::size_t i = 0; i < sides_.size(); ++i) link(i, (i + 1) % sides_.size());
    for (std::size_t i = 0; i < sides_.size(); ++i) schedule(i);
  }

  /// Adds the faces and the crest. False if the loop closes up on the way.
  bool rise_to(double height) {
    std::size_t survivor = 0;
    while (!queue_.empty() && queue_.begin()->first <= height * (1 + 1e-7)) {
      const auto [time, gone] = *queue_.begin();
      queue_.erase(queue_.begin());
      const Side& side = sides_[gone];
      sides_[side.next].turn += side.turn;
      if (std::abs(sides_[side.next].turn) > std::numbers::pi - 1e-4) return false;
      const DotId dot = add_dot(start_at(side, std::min(time, height)));
      pin_start(gone, dot);
      pin_start(side.next, dot);
      link(side.previous, side.next);
      schedule(side.previous);
      schedule(side.next);
      survivor = side.next;
    }
    Dots& crest = slopes_.crests.emplace_back();
    for (std::size_t i = survivor; crest.empty() || i != survivor; i = sides_[i].next) {
      crest.push_back(add_dot(start_at(sides_[i], height)));
      pin_start(i, crest.back());
    }
    for (const Side& side : sides_) {
      Dots& face = slopes_.faces.emplace_back(side.ends);
      face.insert(face.end(), side.starts.rbegin(), side.starts.rend());
    }
    return true;
  }

 private:
  struct Side {
    Vec3 way;
    double turn = 0;  ///< From the side before it.
    Dots starts;      ///< Where its ends have been, from the foot up.
    Dots ends;
    std::size_t previous = 0;
    std::size_t next = 0;
    double vanishes_at = 0;
  };

  DotId add_dot(const Vec3& position) {
    slopes_.dots.push_back(position);
    return DotId(slopes_.dots.size() - 1);
  }

  void link(std::size_t side, std::size_t next) {
    sides_[side].next = next;
    sides_[next].previous = side;
  }

  void pin_start(std::size_t side, DotId dot) {
    sides_[side].starts.push_back(dot);
    sides_[sides_[side].previous].ends.push_back(dot);
  }

  Vec3 start_velocity(const Side& side) const {
    const Vec3 up(0, 0, 1);
    // Unlike `miter`, this keeps its digits at the tip of a needle.
    const Vec3 sum = sides_[side.previous].way + side.way;
    return glm::cross(up, sum * (2 / std::max(glm::dot(sum, sum), 1e-24))) + up;
  }

  Vec3 start_at(const Side& side, double time) const {
    const Vec3& last = slopes_.dots[side.starts.back()];
    return {Vec2(last + start_velocity(side) * (time - last.z)), time};
  }

  void schedule(std::size_t i) {
    Side& side = sides_[i];
    const Side& next = sides_[side.next];
    queue_.erase({side.vanishes_at, i});
    const double shrinking = glm::dot(start_velocity(side) - start_velocity(next), side.way);
    if (shrinking < 1e-9) return;
    side.vanishes_at = glm::dot(start_at(next, 0) - start_at(side, 0), side.way) / shrinking;
    queue_.emplace(side.vanishes_at, i);
  }

  Slopes& slopes_;
  std::vector<Side> sides_;
  std::set<std::pair<double, std::size_t>> queue_;  ///< Sides, by when they vanish.
};

/// The sides of a rounded corner all vanish in one point, each with a dot of its own.
void weld_slopes(Slopes& slopes, std::size_t foot_count, double noise) {
  const Mesh cloud{.dots = std::vector(slopes.dots)};
  const Dots risen =
      ids_where<DotId>(cloud.dot_count(), [&](DotId dot) { return dot >= foot_count; });
  const Dots welded = merge_targets(cloud, risen, noise);
  for (std::vector<Dots>* outlines : {&slopes.faces, &slopes.crests}) {
    for (Dots& outline : *outlines) {
      for (DotId& dot : outline) dot = welded[dot];
      drop_doubled_corners(outline);
    }
  }
}

bool crests_stay_apart(const Slopes& slopes, double noise) {
  const std::vector<Vec3>& dots = slopes.dots;
  const Vec3 up(0, 0, 1);
  for (const Dots& crest : slopes.crests) {
    const bool is_hole = &crest != &slopes.crests.front();
    if (crest.size() < 3 || uses_a_dot_twice(crest) ||
        (area_vector({dots, crest}).z < 0) != is_hole)
      return false;
    if (is_hole && !encloses({dots, slopes.crests.front()}, up, dots[crest[0]])) return false;
  }
  return loops_keep_clear(dots, slopes.crests, noise);
}

}  // namespace

std::optional<Slopes> slopes_of(std::span<const Vec3> dots, const Tile& tile, double height) {
  Slopes slopes;
  for (const Dots& loop : tile.loops) {
    Dots& foot = slopes.feet.emplace_back();
    for (const DotId dot : loop) {
      foot.emplace_back(slopes.dots.size());
      slopes.dots.push_back(dots[dot]);
    }
  }
  const std::size_t foot_count = slopes.dots.size();
  for (const Dots& foot : slopes.feet) {
    if (!Wavefront(slopes, foot).rise_to(height)) return std::nullopt;
  }
  weld_slopes(slopes, foot_count, 1e-6 * height);
  if (!crests_stay_apart(slopes, 1e-7 * height)) return std::nullopt;
  return slopes;
}

}  // namespace ved::ops::flat
