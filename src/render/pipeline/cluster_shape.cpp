#include <algorithm>

#include "render/pipeline/cluster.hpp"
#include "render/simd/shape_kernels.hpp"

namespace ved::render {
namespace {

constexpr std::size_t max_cluster_blocks = blocks_for(max_cluster_polygons);
using Measures = std::array<MeasureBlock, max_cluster_blocks>;

/// Of the polygons that have four corners, in their order.
void measure_quads_of(const Cluster& cluster, Measures& measures) {
  std::array<CornerBlock, max_cluster_blocks> quads;
  std::size_t count = 0;
  const LocalDot* next = cluster.local.corners.data();
  for (const std::size_t size : cluster.local.sizes) {
    const LocalDot* const corners = std::exchange(next, next + size);
    if (size != 4) continue;
    const std::size_t lane = count % block_size;
    CornerBlock& block = quads[count++ / block_size];
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const DotBlock& dots = cluster.positions[corners[i] / block_size];
      block[i].x[lane] = dots.x[corners[i] % block_size];
      block[i].y[lane] = dots.y[corners[i] % block_size];
      block[i].z[lane] = dots.z[corners[i] % block_size];
    }
  }
  for (std::size_t lane = count % block_size; lane % block_size != 0; ++lane) {
    for (DotBlock& corner : quads[count / block_size])
      corner.x[lane] = corner.y[lane] = corner.z[lane] = 0;
  }
  measure_quads({quads.data(), blocks_for(count)}, measures.data());
}

/// The cone around the normals of a cluster's quads, of which there are `count`, and its n-gons.
Cone cone_of(const Cluster& cluster, std::size_t count) {
  if (!cluster.strays.empty() || cluster.has_long_polygon || count + cluster.ngons.size() == 0)
    return {};
  std::array<Block<float>, 3> sums{};
  for (const QuadBlock& quads : cluster.quads) {
    for (int i = 0; i < 3; ++i) {
      for (std::size_t lane = 0; lane < block_size; ++lane) sums[i][lane] += quads.normal[i][lane];
    }
  }
  Vec3 sum(0);
  for (std::size_t lane = 0; lane < block_size; ++lane)
    sum += Vec3(sums[0][lane], sums[1][lane], sums[2][lane]);
  for (const Ngon& ngon : cluster.ngons) sum += ngon.normal;
  const Vec3 axis = unit_or_zero(sum);
  const glm::vec3 way(axis);
  const auto along = [&](const QuadBlock& quads, std::size_t lane) {
    return quads.normal[0][lane] * way.x + quads.normal[1][lane] * way.y +
           quads.normal[2][lane] * way.z;
  };
  Block<float> least;
  least.fill(1);
  for (const QuadBlock& quads : std::span(cluster.quads).first(count / block_size)) {
    for (std::size_t lane = 0; lane < block_size; ++lane) {
      const float cosine = along(quads, lane);
      least[lane] = cosine < least[lane] ? cosine : least[lane];
    }
  }
  for (std::size_t lane = 0; lane < count % block_size; ++lane)
    least[lane] = std::min(least[lane], along(cluster.quads.back(), lane));
  double cosine = std::ranges::min(least);
  for (const Ngon& ngon : cluster.ngons) cosine = std::min(cosine, glm::dot(ngon.normal, axis));
  cosine -= 2e-6;  // This is reckoned in floats, and so is the filler's decision.
  return {axis, cosine, std::sqrt(std::max(0.0, 1 - cosine * cosine))};
}

/// Sorts a cluster's polygons into quads, n-gons and strays.
class Shaper {
 public:
  Shaper(Cluster& cluster, const Object& object) : cluster_(cluster), object_(object) {}

  void shape() {
    const bool is_new = cluster_.quads.empty();
    cluster_.quads.clear();
    cluster_.quads.reserve(blocks_for(cluster_.polygons.size()));
    cluster_.ngons.clear();
    cluster_.strays.clear();
    if (cluster_.polygons.empty()) return;
    if (cluster_.has_long_polygon) add_long_polygon({object_.mesh, cluster_.polygons[0]});
    Measures measures;
    measure_quads_of(cluster_, measures);
    std::size_t measured = 0;
    const LocalDot* next = cluster_.local.corners.data();
    for (std::size_t owner = 0; owner < cluster_.local.sizes.size(); ++owner) {
      const Face face{cluster_.polygons[owner],
                      cluster_.only_ramp ? *cluster_.only_ramp : cluster_.ramps[owner],
                      static_cast<LocalPolygon>(owner), is_backed(owner)};
      const std::size_t size = cluster_.local.sizes[owner];
      const LocalDot* const corners = std::exchange(next, next + size);
      const std::size_t place = size == 4 ? measured++ : 0;
      if (halves_of(object_) > 1 && is_left_out(object_, face.id)) continue;
      if (size != 4 ||
          !add_measured(face, corners, measures[place / block_size], place % block_size))
        add_polygon(face, corners);
    }
    // What has changed once may be playing, and will need its room again.
    if (is_new) cluster_.quads.shrink_to_fit();
    cluster_.cone = cone_of(cluster_, quad_count_);
  }

 private:
  struct Face {
    PolygonId id;
    std::uint16_t ramp;
    LocalPolygon owner;
    bool backed;
  };

  bool is_backed(LocalPolygon owner) const {
    return !cluster_.backed.empty() && std::find(cluster_.backed.begin(), cluster_.backed.end(),
                                                 owner) != cluster_.backed.end();
  }

  /// False if the quad is neither plainly flat nor plainly folded.
  bool add_measured(Face face, const LocalDot* corners, const MeasureBlock& block,
                    std::size_t lane) {
    const auto normal = [&](int fold) {
      return glm::vec3(block.normals[fold][0][lane], block.normals[fold][1][lane],
                       block.normals[fold][2][lane]);
    };
    const auto kind = static_cast<QuadKind>(block.kind[lane]);
    if (kind == QuadKind::other) return false;
    const bool folded = kind == QuadKind::folded;
    add_quad(face, {corners[0], corners[1], corners[2], corners[folded ? 2 : 3]}, normal(0));
    if (folded) add_quad(face, {corners[0], corners[2], corners[3], corners[3]}, normal(1));
    return true;
  }

  void add_polygon(Face face, const LocalDot* corners) {
    const Outline outline(object_.mesh, face.id);
    if (outline.size() < 3) return cluster_.strays.push_back(face.owner);
    const auto add_triangle = [&](const CornerTriple& at, const Vec3& normal) {
      if (normal == Vec3(0)) return;
      add_quad(face, {corners[at[0]], corners[at[1]], corners[at[2]], corners[at[2]]}, normal);
    };
    const Vec3 normal = unit_normal(outline);
    if (outline.size() == 3) {
      add_triangle({0, 1, 2}, normal);
    } else if (normal == Vec3(0) || warp(outline) > fold_tolerance) {
      for (const auto& [a, b, c] : triangulator_.split(outline))
        add_triangle({a, b, c},
                     unit_or_zero(glm::cross(outline[b] - outline[a], outline[c] - outline[a])));
    } else {
      cluster_.ngons.push_back({face.owner, face.backed, normal});
    }
  }

  /// Its dots are not all in the cluster, so even a warped one cannot become quads.
  void add_long_polygon(const Outline& outline) {
    if (cluster_.edges_only || is_left_out(object_, cluster_.polygons[0])) return;
    cluster_.ngons.push_back({.normal = unit_normal(outline)});
    if (warp(outline) > fold_tolerance) {
      const std::span<const CornerTriple> folds = triangulator_.split(outline);
      cluster_.ngons.back().folds.assign(folds.begin(), folds.end());
    }
    for (std::size_t i = 0; i < outline.size(); ++i) cluster_.bounds.add(outline[i]);
  }

  [[gnu::always_inline]] void add_quad(Face face, std::array<LocalDot, 4> corners,
                                       glm::vec3 normal) {
    const std::size_t lane = quad_count_++ % block_size;
    if (lane == 0) cluster_.quads.emplace_back();
    QuadBlock& block = cluster_.quads.back();
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) block.corners[i][lane] = corners[i];
    block.normal[0][lane] = normal.x;
    block.normal[1][lane] = normal.y;
    block.normal[2][lane] = normal.z;
    block.ramp[lane] = face.ramp;
    block.owner[lane] = face.owner;
    block.backed[lane] = static_cast<std::uint8_t>(face.backed);
    block.polygon[lane] = static_cast<std::int32_t>(face.id.value);
  }

  Cluster& cluster_;
  const Object& object_;
  Triangulator triangulator_;
  std::size_t quad_count_ = 0;
};

void copy_positions(Cluster& cluster, const Mesh& mesh) {
  cluster.positions.resize(blocks_for(cluster.dots.size()));
  Bounds box;
  const Vec3* const dots = mesh.dots.data();
  for (std::size_t i = 0; i < cluster.positions.size() * block_size; ++i) {
    const Vec3& position = dots[cluster.dots[std::min(i, cluster.dots.size() - 1)]];
    DotBlock& block = cluster.positions[i / block_size];
    block.x[i % block_size] = position.x;
    block.y[i % block_size] = position.y;
    block.z[i % block_size] = position.z;
    box.add(position);
  }
  cluster.bounds = box;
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

void color_cluster(Cluster& cluster, const Mesh& mesh, const Palette& palette) {
  std::vector<std::uint16_t> ramps(cluster.polygons.size());
  for (std::size_t i = 0; i < ramps.size(); ++i)
    ramps[i] = palette.wrap(mesh.styles[cluster.polygons[i]].color);
  cluster.has_paint = std::ranges::any_of(
      cluster.polygons, [&](PolygonId id) { return mesh.styles[id].paint_tag != unpainted; });
  const bool all_alike = !ramps.empty() && std::ranges::count(ramps, ramps[0]) == std::ssize(ramps);
  cluster.only_ramp = all_alike ? std::optional(ramps[0]) : std::nullopt;
  cluster.ramps = all_alike ? std::vector<std::uint16_t>() : std::move(ramps);
}

void shape_cluster(Cluster& cluster, const Object& object) {
  const bool is_new = cluster.positions.empty();
  copy_positions(cluster, object.mesh);
  cluster.spacing = spacing_of(cluster);
  if (cluster.local.sizes.empty()) cluster.local = local_polygons(cluster, object.mesh);
  Shaper(cluster, object).shape();
  if (is_new && cluster.only_ramp) cluster.local = {};
}

}  // namespace ved::render
