#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::render {

/// Data for the vector kernels comes in blocks of this many elements.
inline constexpr std::size_t block_size = 8;

template <class T>
using Block = std::array<T, block_size>;

constexpr std::size_t blocks_for(std::size_t count) {
  return (count + block_size - 1) / block_size;
}

/// Places in a cluster's own lists of dots and polygons.
using LocalDot = std::uint16_t;
using LocalPolygon = std::uint8_t;

inline constexpr std::size_t max_cluster_polygons = 255;
inline constexpr std::size_t max_cluster_corners = 4096;

struct DotBlock {
  Block<double> x, y, z;
};

/// Flat convex quads: whole polygons, or the triangles of warped ones. A triangle repeats its last
/// corner. Unused places have no normal, and so face nowhere.
struct QuadBlock {
  std::array<Block<LocalDot>, 4> corners;
  std::array<Block<float>, 3> normal;
  Block<std::uint16_t> ramp;
  Block<LocalPolygon> owner;
  Block<std::uint8_t> backed;  ///< 1 if another polygon covers its back.
  Block<std::int32_t> polygon;
};

/// A flat face that is not a convex quad or a triangle.
struct Ngon {
  LocalPolygon owner = 0;
  bool backed = false;
  Vec3 normal;
  std::vector<CornerTriple> folds;  ///< Only of a warped polygon too long for a cluster.
};

/// Kernels read it as one word.
struct alignas(4) EdgeEnds {
  LocalDot a = 0;
  LocalDot b = 0;
};

/// The polygons on both sides of an edge, or the same one twice.
using EdgeOwners = std::array<LocalPolygon, 2>;

/// All of a cluster's normals lie within an angle of `axis`.
struct Cone {
  Vec3 axis{0};
  double cosine = 0;  ///< Not positive if the normals spread too far to tell anything.
  double sine = 1;
};

/// A cluster's polygons in its own numbers. It has none for a polygon that is too long to fit.
struct LocalPolygons {
  std::vector<LocalDot> corners;     ///< Of all of them.
  std::vector<std::uint16_t> sizes;  ///< How many of those each has.
};

/// A few hundred polygons that lie close together, or as many loose dots. It is the unit of
/// culling, of drawing and of updating.
struct Cluster {
  // What stays while dots move.
  std::vector<PolygonId> polygons;
  std::vector<DotId> dots;
  /// For shaping, and for the dots' colors. To save memory, a cluster of one color has them only
  /// once it has been shaped a second time, and so may be playing.
  LocalPolygons local;
  std::vector<EdgeEnds> edges;
  std::vector<EdgeOwners> edge_owners;
  std::vector<LocalPolygon> backed;  ///< Polygons that have a twin on the same dots.
  /// A polygon too long for one cluster is filled by the first, and the rest only carry its edges.
  bool has_long_polygon = false;
  bool edges_only = false;

  // What follows the colors.
  std::optional<std::uint16_t> only_ramp;
  std::vector<std::uint16_t> ramps;  ///< Of each polygon, if they differ.

  bool has_paint = false;
  /// By edge and by dot: whether it is there only for paint. Empty without any.
  std::vector<bool> paint_seams, paint_dots;

  // What follows the dots too.
  std::vector<DotBlock> positions;
  std::vector<QuadBlock> quads;
  std::vector<Ngon> ngons;
  std::vector<LocalPolygon> strays;  ///< Lines and points.
  Bounds bounds;
  Cone cone;
  double spacing = 0;  ///< The typical distance between neighboring dots.

  bool is_paint_seam(std::size_t edge) const { return has_paint && paint_seams[edge]; }
  bool is_paint_dot(std::size_t dot) const { return has_paint && paint_dots[dot]; }

  Vec3 position(std::size_t dot) const {
    const DotBlock& block = positions[dot / block_size];
    return {block.x[dot % block_size], block.y[dot % block_size], block.z[dot % block_size]};
  }
};

/// Copies of a prepared scene share their clusters until they change one.
using Clusters = std::vector<std::shared_ptr<Cluster>>;

/// Groups the shown polygons and the loose dots. Each cluster still needs the two steps below.
Clusters lay_out_clusters(const Mesh& mesh, const Progress* progress);

/// The same for only these, none of them hidden or longer than a cluster.
Clusters lay_out_clusters(const Mesh& mesh, std::span<const PolygonId> polygons,
                          std::span<const DotId> loose_dots);

LocalPolygons local_polygons(const Cluster& cluster, const Mesh& mesh);

/// Fills in what follows the colors. The cluster must then be shaped again.
void color_cluster(Cluster& cluster, const Mesh& mesh, const Palette& palette);

/// Then fills in `paint_seams` and `paint_dots`, since a painted face may lie in several clusters.
void mark_paint(Clusters& clusters, const Mesh& mesh);

/// Fills in what follows the dots.
void shape_cluster(Cluster& cluster, const Object& object);

}  // namespace ved::render
