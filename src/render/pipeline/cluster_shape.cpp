#include <algorithm>

#include "render/pipeline/cluster.hpp"

namespace ved::render {
namespace {

/// The most common polygon, measured without the general case's loops.
class Quad {
 public:
  enum class Kind {
    flat,    ///< And convex.
    folded,  ///< Plainly warped and convex, so that it is a fan of two triangles.
    other,
  };

  explicit Quad(const Outline& outline) {
    const Vec3 b = outline[1] - outline[0];
    const Vec3 c = outline[2] - outline[0];
    const Vec3 d = outline[3] - outline[0];
    normal_ = glm::cross(c, d - b);
    length_squared_ = glm::dot(normal_, normal_);
    if (!std::isnormal(length_squared_)) return;
    // Both diagonals lie across the normal, so the whole warp is the height of one over the other.
    const double height = glm::dot(b, normal_);
    const double extent_squared = std::max({glm::dot(b, b), glm::dot(c, c), glm::dot(d, d)});
    const double most = fold_tolerance * fold_tolerance * extent_squared * length_squared_;
    // It is convex if each diagonal cuts it into two triangles that face its way.
    folds = {glm::cross(b, c), glm::cross(c, d)};
    const double one = glm::dot(folds[0], normal_);
    const double other = glm::dot(glm::cross(b, d), normal_);
    const double least_share =
        std::min(std::min(one, other), length_squared_ - std::max(one, other));
    if (height * height <= most) {
      if (least_share >= 0) kind = Kind::flat;
    } else if (height * height > 1.001 * most &&
               least_share * least_share >
                   1e-12 * extent_squared * extent_squared * length_squared_ &&
               least_share > 0) {
      // The margins leave all that rounding could decide to the triangulator.
      kind = Kind::folded;
    }
  }

  Vec3 unit_normal() const { return normal_ * (1 / std::sqrt(length_squared_)); }

  Kind kind = Kind::other;
  std::array<Vec3, 2> folds{};  ///< The normals of the fan's triangles, at any length.

 private:
  Vec3 normal_{0};
  double length_squared_ = 0;
};

/// Sorts a cluster's polygons into quads, n-gons and strays.
class Shaper {
 public:
  Shaper(Cluster& cluster, const Object& object, const Palette& palette)
      : cluster_(cluster), object_(object), palette_(palette) {}

  void shape() {
    const bool is_new = cluster_.quads.empty();
    cluster_.quads.clear();
    cluster_.quads.reserve(blocks_for(cluster_.polygons.size()));
    cluster_.ngons.clear();
    cluster_.strays.clear();
    if (cluster_.polygons.empty()) return;
    normals_.reserve(2 * cluster_.polygons.size());
    cluster_.only_ramp = ramp_of(0);
    std::size_t first_corner = 0;
    for (std::size_t owner = 0; owner < cluster_.polygons.size(); ++owner) {
      ramp_ = ramp_of(owner);
      if (cluster_.only_ramp != ramp_) cluster_.only_ramp.reset();
      const Outline outline(object_.mesh, cluster_.polygons[owner]);
      if (cluster_.has_long_polygon()) {
        add_long_polygon(outline);
      } else {
        add_polygon(owner, outline, &cluster_.corners[first_corner]);
      }
      first_corner += outline.size();
    }
    // What has changed once may be playing, and will need its room again.
    if (is_new) cluster_.quads.shrink_to_fit();
    cluster_.cone = cone();
  }

 private:
  std::uint16_t ramp_of(LocalPolygon owner) const {
    return palette_.wrap(object_.mesh.styles[cluster_.polygons[owner]].color);
  }
  bool is_backed(LocalPolygon owner) const {
    return std::find(cluster_.backed.begin(), cluster_.backed.end(), owner) !=
           cluster_.backed.end();
  }

  void add_polygon(LocalPolygon owner, const Outline& outline, const LocalDot* corners) {
    if (outline.size() < 3) return cluster_.strays.push_back(owner);
    if (is_face_in_mirror(object_, cluster_.polygons[owner])) return;
    if (outline.size() == 4) {
      const Quad quad(outline);
      if (quad.kind == Quad::Kind::flat)
        return add_quad(owner, {corners[0], corners[1], corners[2], corners[3]},
                        quad.unit_normal());
      if (quad.kind == Quad::Kind::folded) {
        add_quad(owner, {corners[0], corners[1], corners[2], corners[2]},
                 unit_or_zero(quad.folds[0]));
        add_quad(owner, {corners[0], corners[2], corners[3], corners[3]},
                 unit_or_zero(quad.folds[1]));
        return;
      }
    }
    const Vec3 normal = unit_normal(outline);
    if (outline.size() == 3) {
      add_quad(owner, {corners[0], corners[1], corners[2], corners[2]}, normal);
    } else if (normal == Vec3(0) || warp(outline) > fold_tolerance) {
      for (const auto& [a, b, c] : triangulator_.split(outline)) {
        add_quad(owner, {corners[a], corners[b], corners[c], corners[c]},
                 unit_or_zero(glm::cross(outline[b] - outline[a], outline[c] - outline[a])));
      }
    } else {
      cluster_.ngons.push_back({owner, is_backed(owner), normal});
      normals_.push_back(normal);
    }
  }

  /// Its dots are not all in the cluster, so even a warped one cannot become quads.
  void add_long_polygon(const Outline& outline) {
    if (cluster_.edges_only || is_face_in_mirror(object_, cluster_.polygons[0])) return;
    cluster_.ngons.push_back({.normal = unit_normal(outline)});
    if (warp(outline) > fold_tolerance) {
      const std::span<const CornerTriple> folds = triangulator_.split(outline);
      cluster_.ngons.back().folds.assign(folds.begin(), folds.end());
    }
    for (std::size_t i = 0; i < outline.size(); ++i) cluster_.bounds.add(outline[i]);
  }

  void add_quad(LocalPolygon owner, const std::array<LocalDot, 4>& corners, const Vec3& normal) {
    if (normal == Vec3(0)) return;
    const std::size_t lane = quad_count_++ % block_size;
    if (lane == 0) cluster_.quads.emplace_back();
    QuadBlock& block = cluster_.quads.back();
    for (int i = 0; i < 4; ++i) block.corners[i][lane] = corners[i];
    for (int i = 0; i < 3; ++i) block.normal[i][lane] = static_cast<float>(normal[i]);
    block.ramp[lane] = ramp_;
    block.owner[lane] = owner;
    block.backed[lane] = static_cast<std::uint8_t>(is_backed(owner));
    block.polygon[lane] = static_cast<std::int32_t>(cluster_.polygons[owner].value);
    normals_.push_back(normal);
  }

  Cone cone() const {
    if (!cluster_.strays.empty()) return {};
    Vec3 sum(0);
    for (const Vec3& normal : normals_) sum += normal;
    const Vec3 axis = unit_or_zero(sum);
    double cosine = normals_.empty() ? 0 : 1;
    for (const Vec3& normal : normals_) cosine = std::min(cosine, glm::dot(normal, axis));
    cosine -= 1e-6;  // The filler decides in floats.
    return {axis, cosine, std::sqrt(std::max(0.0, 1 - cosine * cosine))};
  }

  Cluster& cluster_;
  const Object& object_;
  const Palette& palette_;
  Triangulator triangulator_;
  std::vector<Vec3> normals_;
  std::size_t quad_count_ = 0;
  std::uint16_t ramp_ = 0;  ///< Of the polygon in hand.
};

void copy_positions(Cluster& cluster, const Mesh& mesh) {
  cluster.positions.resize(blocks_for(cluster.dots.size()));
  cluster.bounds = {};
  for (std::size_t i = 0; i < cluster.positions.size() * block_size; ++i) {
    const Vec3& position = mesh.dots[cluster.dots[std::min(i, cluster.dots.size() - 1)]];
    DotBlock& block = cluster.positions[i / block_size];
    block.x[i % block_size] = position.x;
    block.y[i % block_size] = position.y;
    block.z[i % block_size] = position.z;
    cluster.bounds.add(position);
  }
}

double spacing_of(const Cluster& cluster) {
  if (cluster.edges.empty()) {
    return glm::length(cluster.bounds.size()) / std::sqrt(2.0 * cluster.dots.size());
  }
  // A sample will do. It takes runs, as a grid's edges take turns in direction.
  constexpr std::size_t run = 12;
  const std::size_t gap = cluster.edges.size() / 128 * run;
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < cluster.edges.size();
       i += i % run == run - 1 ? gap + 1 : 1, ++count) {
    const Vec3 along = cluster.position(cluster.edges[i].a) - cluster.position(cluster.edges[i].b);
    sum += glm::dot(along, along);
  }
  return std::sqrt(sum / count);
}

}  // namespace

void shape_cluster(Cluster& cluster, const Object& object, const Palette& palette) {
  copy_positions(cluster, object.mesh);
  cluster.spacing = spacing_of(cluster);
  Shaper(cluster, object, palette).shape();
}

bool is_face_in_mirror(const Object& object, PolygonId polygon) {
  if (!object.mirror || !object.mesh.is_face(polygon)) return false;
  const auto corners = object.mesh.polygon(polygon);
  return std::all_of(corners.begin(), corners.end(),
                     [&](DotId dot) { return object.mirror->holds(object.mesh.dots[dot]); });
}

}  // namespace ved::render
