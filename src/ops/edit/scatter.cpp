// Dart throwing: a random place is tried, and kept if the prop's box there meets neither an
// obstacle nor an earlier prop. A grid finds the earlier ones. A long run of misses means that the
// ground is full.
#include "ved/ops/scatter.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "ops/random_share.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/measure.hpp"

namespace ved::ops {
namespace {

Vec2 seen_from_above(const Vec3& point) { return {point.x, point.z}; }

/// The shown faces of a mesh, as triangles that are found by place.
class Terrain {
 public:
  struct Level {
    double height = 0;
    double upness = 0;  ///< The y of the unit normal.
  };

  Terrain(const Mesh& mesh, double least_upness, const Progress* progress)
      : triangles_(triangles_of(mesh)), tree_(boxes(), progress) {
    double sum = 0;
    for (const auto& [a, b, c] : triangles_) {
      const Vec3 normal = glm::cross(b - a, c - a);
      areas_.push_back(sum += unit_or_zero(normal).y >= least_upness ? normal.y : 0);
    }
  }

  bool is_too_steep() const { return areas_.empty() || !(areas_.back() > 0); }

  /// Evenly spread, seen from above, over what is not too steep. The shares are from 0 to 1.
  Vec3 point_at(const Vec3& shares) const {
    const auto found = std::ranges::upper_bound(areas_, shares.z * areas_.back());
    const auto& [a, b, c] = triangles_[std::min(found, areas_.end() - 1) - areas_.begin()];
    const Vec2 along = shares.x + shares.y > 1 ? 1.0 - Vec2(shares) : Vec2(shares);
    return a + (b - a) * along.x + (c - a) * along.y;
  }

  /// Of the faces straight above and below a point, the one that `cost` likes best.
  template <class Cost>
  std::optional<Level> best_level(const Vec3& point, const Cost& cost) const {
    std::optional<Level> best;
    double least = std::numeric_limits<double>::infinity();
    tree_.near({{point.x, -max_coordinate, point.z}, {point.x, max_coordinate, point.z}},
               [&](std::uint32_t number) {
                 const std::optional<Level> level = level_of(triangles_[number], point);
                 if (!level || !(cost(*level) < least)) return;
                 least = cost(*level);
                 best = level;
               });
    return best;
  }

 private:
  using Triangle = std::array<Vec3, 3>;

  static std::vector<Triangle> triangles_of(const Mesh& mesh) {
    std::vector<Triangle> triangles;
    Triangulator triangulator;
    for (const PolygonId id : mesh.polygon_ids()) {
      if (!mesh.is_face(id) || mesh.styles[id].hidden()) continue;
      const Outline outline(mesh, id);
      for (const auto& [a, b, c] : triangulator.split(outline))
        triangles.push_back({outline[a], outline[b], outline[c]});
    }
    return triangles;
  }

  std::vector<Bounds> boxes() const {
    std::vector<Bounds> all(triangles_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Vec3& corner : triangles_[i]) all[i].add(corner);
    }
    return all;
  }

  static std::optional<Level> level_of(const Triangle& triangle, const Vec3& point) {
    const auto& [a, b, c] = triangle;
    const Vec3 normal = glm::cross(b - a, c - a);
    if (normal.y == 0) return std::nullopt;
    const double of_b = glm::cross(point - a, c - a).y / normal.y;
    const double of_c = glm::cross(b - a, point - a).y / normal.y;
    if (std::min({of_b, of_c, 1 - of_b - of_c}) < -1e-9) return std::nullopt;
    return Level{a.y + (b.y - a.y) * of_b + (c.y - a.y) * of_c, unit_or_zero(normal).y};
  }

  std::vector<Triangle> triangles_;
  BoxTree tree_;
  std::vector<double> areas_;  ///< Up to and with each triangle.
};

/// Boxes that are at most one cell wide.
class Occupancy {
 public:
  explicit Occupancy(double cell) : cell_(cell) {}

  /// False, and without a change, if it meets an earlier one.
  bool claim(const Bounds& box) {
    const Vec2 home = glm::floor(seen_from_above(box.center()) / cell_);
    const auto meets = [&](const Bounds& other) { return overlap(box, other); };
    for (const double x : {home.x - 1, home.x, home.x + 1}) {
      for (const double z : {home.y - 1, home.y, home.y + 1}) {
        const auto found = cells_.find({x, z});
        if (found != cells_.end() && std::ranges::any_of(found->second, meets)) return false;
      }
    }
    cells_[{home.x, home.y}].push_back(box);
    return true;
  }

 private:
  double cell_;
  std::map<std::pair<double, double>, std::vector<Bounds>> cells_;
};

double widest_reach(std::span<const Prop> props, const Scattering& how) {
  return std::ranges::max(props, {}, &Prop::radius).radius * (1 + how.variation);
}

/// Short numbers keep a file of thousands of instances small.
Vec3 to_places(const Vec3& values, double steps) {
  return glm::round(values * steps) / steps + 0.0;
}

class Scatterer {
 public:
  Scatterer(const Mesh& ground, std::span<const Bounds> obstacles, std::span<const Prop> props,
            const Scattering& how, const Progress* progress)
      : props_(props),
        how_(how),
        least_upness_(cos_sin(how.slope).x - 1e-9),
        terrain_(ground, least_upness_, progress),
        obstacles_(obstacles, progress),
        taken_(std::max(2 * widest_reach(props, how), 1e-9)),
        random_(how.seed) {}

  bool has_ground() const { return !terrain_.is_too_steep(); }

  /// The prop is not drawn anew after a miss, or the small ones would win.
  std::optional<Affine> throw_dart(std::size_t number) {
    const Prop& prop = props_[number];
    const double size = std::round((1 + how_.variation * signed_share(random_)) * 1000) / 1000;
    const double degrees = std::round(how_.turn * signed_share(random_));
    const std::optional<Vec3> place = how_.stroke.empty() ? anywhere() : near_stroke();
    if (!place || is_covered(*place, prop.height * size)) return std::nullopt;
    const std::optional<double> lowest = lowest_under_foot(*place, prop.foot_radius * size);
    if (!lowest) return std::nullopt;
    const double radius = prop.radius * size;
    const Bounds box{{place->x - radius, *lowest, place->z - radius},
                     {place->x + radius, *lowest + prop.height * size, place->z + radius}};
    // What lies in or under the ground is not in the way.
    Bounds above_ground = box;
    above_ground.min.y = place->y + 1e-3 * std::max(radius, prop.height * size);
    if (obstacles_.any_near(above_ground, [](std::uint32_t) { return true; }) || !taken_.claim(box))
      return std::nullopt;
    Mat3 linear = rotation_xyz({0, degrees, 0}) * size;
    for (int i = 0; i < 3; ++i) linear[i] = to_places(linear[i], 1e7);
    return Affine{linear, to_places(Vec3(place->x, *lowest, place->z) - linear * prop.foot, 1e6)};
  }

  std::size_t choose_prop() { return random_() % props_.size(); }

 private:
  double share() { return (signed_share(random_) + 1) / 2; }

  std::optional<Vec3> anywhere() { return terrain_.point_at(Vec3{share(), share(), share()}); }

  std::optional<Vec3> near_stroke() {
    const std::vector<Vec3>& stroke = how_.stroke;
    const std::size_t from = random_() % stroke.size();
    Vec3 point = glm::mix(stroke[from], stroke[std::min(from + 1, stroke.size() - 1)], share());
    const Vec2 aside{signed_share(random_), signed_share(random_)};
    if (glm::dot(aside, aside) > 1) return std::nullopt;
    point += Vec3(aside.x, 0, aside.y) * how_.radius;
    const auto level = floor_near(point);
    if (!level || level->upness < least_upness_) return std::nullopt;
    return Vec3(point.x, level->height, point.z);
  }

  std::optional<Terrain::Level> floor_near(const Vec3& point) const {
    return terrain_.best_level(point, [&](const Terrain::Level& level) {
      return level.upness > 0 ? std::abs(level.height - point.y)
                              : std::numeric_limits<double>::infinity();
    });
  }

  /// Whether the place is inside the ground, or under a ceiling that is too low.
  bool is_covered(const Vec3& place, double height) const {
    const double slack = 1e-6 * (height + std::abs(place.y)) + 1e-9;
    const auto above = terrain_.best_level(place, [&](const Terrain::Level& level) {
      return level.height > place.y + slack ? level.height
                                            : std::numeric_limits<double>::infinity();
    });
    return above && (above->upness > 0 || above->height < place.y + height);
  }

  /// Nothing if the foot would reach over an edge.
  std::optional<double> lowest_under_foot(const Vec3& place, double radius) const {
    const double most_fall = 2 * radius / std::max(least_upness_, 0.05);
    double lowest = place.y;
    for (int degrees = 0; degrees < 360 && radius > 0; degrees += 45) {
      const Vec2 aside = cos_sin(degrees) * radius;
      const auto level = floor_near(place + Vec3(aside.x, 0, aside.y));
      if (!level || place.y - level->height > most_fall) return std::nullopt;
      lowest = std::min(lowest, level->height);
    }
    return lowest;
  }

  std::span<const Prop> props_;
  const Scattering& how_;
  double least_upness_;
  Terrain terrain_;
  BoxTree obstacles_;
  Occupancy taken_;
  std::mt19937_64 random_;
};

}  // namespace

Prop measure_prop(const Mesh& mesh) {
  const Bounds box = bounds(mesh);
  const auto is_low = [&](const Vec3& dot) { return dot.y <= box.min.y + box.size().y / 50; };
  Bounds low;
  for (const Vec3& dot : mesh.dots) {
    if (is_low(dot)) low.add(dot);
  }
  Prop prop{.foot = {low.center().x, box.min.y, low.center().z}, .height = box.size().y};
  for (const Vec3& dot : mesh.dots) {
    const double distance = glm::length(seen_from_above(dot - prop.foot));
    prop.radius = std::max(prop.radius, distance);
    if (is_low(dot)) prop.foot_radius = std::max(prop.foot_radius, distance);
  }
  return prop;
}

Bounds scatter_region(const Mesh& ground, std::span<const Prop> props, const Scattering& how) {
  Bounds box = how.stroke.empty() ? bounds(ground) : Bounds();
  for (const Vec3& point : how.stroke) box.add(point);
  const double margin = widest_reach(props, how) + (how.stroke.empty() ? 0 : how.radius);
  return {{box.min.x - margin, -max_coordinate, box.min.z - margin},
          {box.max.x + margin, max_coordinate, box.max.z + margin}};
}

void add_obstacles(const Mesh& mesh, std::vector<Bounds>& boxes) {
  const double bottom = bounds(mesh).min.y;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.styles[id].hidden()) continue;
    const Outline outline(mesh, id);
    boxes.push_back(bounds_of(outline));
    if (area_vector(outline).y > 0) boxes.back().min.y = bottom;
  }
}

std::vector<ScatteredProp> scatter(const Mesh& ground, std::span<const Bounds> obstacles,
                                   std::span<const Prop> props, const Scattering& how,
                                   Progress* progress) {
  constexpr int most_misses = 2000;
  Scatterer scatterer(ground, obstacles, props, how, progress);
  std::vector<ScatteredProp> placed;
  std::vector<bool> is_full(props.size());
  std::size_t with_room = scatterer.has_ground() ? props.size() : 0;
  while (placed.size() < how.count && with_room > 0) {
    report(progress, 1.0 * placed.size() / how.count);
    const std::size_t prop = scatterer.choose_prop();
    if (is_full[prop]) continue;
    std::optional<Affine> transform;
    for (int misses = 0; misses < most_misses && !transform; ++misses)
      transform = scatterer.throw_dart(prop);
    if (transform) {
      placed.push_back({prop, *transform});
    } else {
      is_full[prop] = true;
      --with_room;
    }
  }
  return placed;
}

}  // namespace ved::ops
