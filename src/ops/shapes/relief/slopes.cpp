#include "ops/shapes/relief/slopes.hpp"

#include <numbers>
#include <set>
#include <unordered_map>

#include "ops/geometry.hpp"
#include "ops/shapes/relief/clearance.hpp"
#include "ops/solid/holed_region.hpp"
#include "ops/tidy/coincident.hpp"
#include "ops/topology.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/tidy.hpp"

// All sides move inward and upward at one speed, and each sweeps out a face. A side that shrinks to
// nothing drops out, and its neighbors meet. That is the start of a straight skeleton (Aichholzer
// and others, 1995), up to where a loop would split in two. A tile in which that happens is inset
// instead, which narrows the border there, and its inner faces are raised.

namespace ved::ops::flat {
namespace {

struct Roof {
  std::vector<Vec3> dots;
  std::vector<Dots> faces;
  std::vector<Dots> crests;  ///< What the loops have become at the top.
};

class RisingLoop {
 public:
  RisingLoop(Roof& roof, const Dots& foot) : roof_(roof) {
    const Outline outline(roof.dots, foot);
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
    Dots& crest = roof_.crests.emplace_back();
    for (std::size_t i = survivor; crest.empty() || i != survivor; i = sides_[i].next) {
      crest.push_back(add_dot(start_at(sides_[i], height)));
      pin_start(i, crest.back());
    }
    for (const Side& side : sides_) {
      Dots& face = roof_.faces.emplace_back(side.ends);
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
    roof_.dots.push_back(position);
    return DotId(roof_.dots.size() - 1);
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
    const Vec3& last = roof_.dots[side.starts.back()];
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

  Roof& roof_;
  std::vector<Side> sides_;
  std::set<std::pair<double, std::size_t>> queue_;  ///< Sides, by when they vanish.
};

/// The sides of a rounded corner all vanish in one point, each with a dot of its own.
void weld_roof(Roof& roof, std::size_t foot_count, double noise) {
  const Mesh cloud{.dots = std::vector(roof.dots)};
  const Dots risen =
      ids_where<DotId>(cloud.dot_count(), [&](DotId dot) { return dot >= foot_count; });
  const Dots welded = merge_targets(cloud, risen, noise);
  for (std::vector<Dots>* outlines : {&roof.faces, &roof.crests}) {
    for (Dots& outline : *outlines) {
      for (DotId& dot : outline) dot = welded[dot];
      drop_doubled_corners(outline);
    }
  }
}

bool crests_stay_apart(const Roof& roof, double noise) {
  const std::vector<Vec3>& dots = roof.dots;
  const Vec3 up(0, 0, 1);
  for (const Dots& crest : roof.crests) {
    const bool is_hole = &crest != &roof.crests.front();
    if (crest.size() < 3 || uses_a_dot_twice(crest) ||
        (area_vector({dots, crest}).z < 0) != is_hole)
      return false;
    if (is_hole && !encloses({dots, roof.crests.front()}, up, dots[crest[0]])) return false;
  }
  return loops_keep_clear(dots, roof.crests, noise);
}

/// Nothing if a part of the tile is too narrow.
std::optional<Slopes> even_slopes(std::span<const Vec3> dots, const Tile& tile, double height) {
  Roof roof;
  std::vector<Dots> feet;
  for (const Dots& loop : tile.loops) {
    Dots& foot = feet.emplace_back();
    for (const DotId dot : loop) {
      foot.emplace_back(roof.dots.size());
      roof.dots.push_back(dots[dot]);
    }
  }
  const std::size_t foot_count = roof.dots.size();
  for (const Dots& foot : feet) {
    if (!RisingLoop(roof, foot).rise_to(height)) return std::nullopt;
  }
  weld_roof(roof, foot_count, 1e-6 * height);
  if (!crests_stay_apart(roof, 1e-7 * height)) return std::nullopt;

  Slopes slopes{.faces = lid_of(roof.dots, roof.crests)};
  slopes.faces.insert(slopes.faces.end(), roof.faces.begin(), roof.faces.end());
  slopes.dots = std::move(roof.dots);
  for (const Dots& foot : feet) {
    DotId from = foot.back();
    for (const DotId to : foot) slopes.foot.push_back({std::exchange(from, to), to});
  }
  return slopes;
}

/// The tile as flat faces. Where it touches itself, each side has a dot of its own.
Mesh sheet_of(std::span<const Vec3> dots, const Tile& tile, Progress* progress) {
  MeshBuilder touching;
  std::unordered_map<std::uint32_t, DotId> numbers;
  for (const Dots& polygon : lid_of(dots, tile.loops)) {
    for (const DotId dot : polygon) {
      const auto [number, is_new] = numbers.try_emplace(dot, touching.dots.size());
      if (is_new) touching.add_dot(dots[dot]);
      touching.corners.push_back(number->second);
    }
    touching.close_polygon({});
  }
  Mesh sheet = touching.finish();
  const Topology topology(sheet, all_polygons(sheet), Grouping::together, progress);
  std::vector<Vec3> places;
  Dots corners(sheet.corners.size());
  topology.for_each_fan([&](const Fan& fan) {
    for (const Corner corner : fan.corners) corners[corner] = DotId(places.size());
    places.push_back(topology.position(fan.corners[0]));
  });
  sheet.dots = std::move(places);
  sheet.corners = std::move(corners);
  return sheet;
}

Slopes narrowed_slopes(Mesh sheet, double height, Progress* progress, Narrowing* narrowing) {
  const Polygons top =
      inset(sheet, all_polygons(sheet), height, Grouping::together, progress, narrowing);
  for (const DotId dot : dots_of(sheet, top)) sheet.dots.edit()[dot].z = height;
  const auto is_warped = [&](PolygonId id) { return warp({sheet, id}) > fold_tolerance; };
  triangulate(sheet, ids_where<PolygonId>(sheet.polygon_count(), is_warped), progress);

  Slopes slopes{.dots = sheet.dots.to_vector()};
  for (const PolygonId id : sheet.polygon_ids()) {
    const auto face = sheet.polygon(id);
    slopes.faces.emplace_back(face.begin(), face.end());
    DotId from = face.back();
    for (const DotId to : face) {
      if (sheet.dots[from].z == 0 && sheet.dots[to].z == 0) slopes.foot.push_back({from, to});
      from = to;
    }
  }
  return slopes;
}

}  // namespace

std::vector<Dots> lid_of(std::span<const Vec3> dots, const std::vector<Dots>& loops) {
  std::vector<Dots> rims;
  for (const Dots& loop : loops) {
    for (Dots& rim : simple_loops(loop)) rims.push_back(std::move(rim));
  }
  if (rims.size() < 2) return rims;
  const auto outer = std::ranges::max_element(rims, {}, [&](const Dots& rim) {
    return area_vector({dots, rim}).z;
  });
  Dots outline = std::move(*outer);
  rims.erase(outer);
  return polygons_between(dots, std::move(outline), std::move(rims));
}

Slopes slopes_of(std::span<const Vec3> dots, const Tile& tile, double height, Progress* progress,
                 Narrowing* narrowing) {
  if (std::optional<Slopes> even = even_slopes(dots, tile, height)) return std::move(*even);
  return narrowed_slopes(sheet_of(dots, tile, progress), height, progress, narrowing);
}

}  // namespace ved::ops::flat
