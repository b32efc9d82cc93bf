#pragma once

#include "ops/solid/exposure.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/decimate.hpp"

namespace ved::ops {

using TriangleId = Id<struct TriangleTag>;

/// The faces of several parts as one welded set of triangles. The parts' dots are numbered on from
/// one to the next, and a two-sided face is there once.
class Surface {
 public:
  struct Vertex {
    DotId dot;  ///< The one that it began as.
    std::uint32_t part = 0;
    bool fixed = false;  ///< A polygon that is to stay uses it.
    bool moved = false;  ///< Or gone.
  };

  /// What is left after `compact`, by the numbers that it had before.
  struct Survivors {
    Dots vertices;
    std::vector<TriangleId> triangles;
  };

  /// All that it does can be canceled.
  Surface(std::span<const Decimated> parts, Progress* progress);

  std::vector<Vec3> positions;
  std::vector<Vertex> vertices;
  std::vector<DotTriple> triangles;  ///< By TriangleId. Those that are gone stay until `compact`.
  std::vector<TriangleId> alive;     ///< In order.

  const std::optional<Mirror>& mirror_at(DotId vertex) const {
    return parts_[vertices[vertex].part].mirror;
  }

  /// How many polygons a triangle stands for, with its back and in all its places.
  std::size_t price(TriangleId id) const { return sources_[id].price; }

  /// The colors of its front and back, which are the same unless it is two-sided.
  std::array<ColorIndex, 2> colors(TriangleId id) const { return sources_[id].colors; }

  /// How much its looks count, beside those of an ordinary triangle that occurs once.
  double weight(TriangleId id) const {
    const Decimated& part = parts_[part_of(id)];
    return weight_of(part.mesh.styles[sources_[id].face].importance) *
           static_cast<double>(part.places.size());
  }

  Vec3 area_vector(TriangleId id) const {
    const auto [a, b, c] = triangles[id];
    return glm::cross(positions[b] - positions[a], positions[c] - positions[a]) / 2.0;
  }

  std::span<const Decimated> parts() const { return parts_; }
  bool has_shapes() const { return has_shapes_; }

  /// Notes that one vertex has gone into another.
  void merge(DotId gone, DotId kept) {
    vertices[gone].moved = true;
    if (!merged_into_.empty()) merged_into_[vertices[gone].dot] = vertices[kept].dot;
  }

  Bounds bounds() const;
  Buckets<TriangleId> triangles_by_vertex() const;

  /// Drops what is gone, and numbers the rest anew in the same order.
  Survivors compact();

  /// The `face_count` of `to_parts`.
  std::size_t face_count() const;

  /// The parts as they are now. A face whose dots have all stayed is kept whole.
  std::vector<Decimated> to_parts() const;

 private:
  struct Source {
    PolygonId face;
    std::array<ColorIndex, 2> colors{};
    std::uint32_t price = 1;
  };

  void add_part(const Decimated& part);
  Marks unmoved_dots() const;
  Dots survivors_of(std::size_t part, const Dots& numbers) const;
  bool is_whole(TriangleId id, const Marks& unmoved, Dots& outline) const;
  Decimated to_part(std::size_t number, std::span<const TriangleId> own,
                    const Marks& unmoved) const;
  std::uint32_t part_of(TriangleId id) const { return vertices[triangles[id][0]].part; }

  std::span<const Decimated> parts_;
  Progress* progress_;
  bool has_shapes_ = false;
  std::vector<Doubles> doubles_;         ///< By part.
  std::vector<std::size_t> first_dots_;  ///< By part.
  Dots welded_;                          ///< The dot that stands for each.
  Dots merged_into_;             ///< By dot, itself until it has gone. Only layers need this.
  std::vector<Source> sources_;  ///< By triangle.
};

/// Leaves only the items at these places, which are in order.
template <class Item, class Places>
void keep_only(std::vector<Item>& items, const Places& places) {
  std::size_t count = 0;
  for (const std::size_t place : places) items[count++] = items[place];
  items.resize(count);
}

}  // namespace ved::ops
