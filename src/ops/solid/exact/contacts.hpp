#pragma once

#include <unordered_map>

#include "ops/solid/exact/crossings.hpp"

namespace ved::ops {

/// A point of a triangle.
struct Spot {
  DotId point;
  unsigned sides = 0;  ///< Bit i is set if it lies on side i.
};

/// A segment, or a single point, that a triangle has in common with another.
struct Contact {
  static constexpr int no_side = -1;

  TriangleId triangle;
  TriangleId other;
  int side = no_side;  ///< If the two lie in one plane, the other's side that it runs along.
  std::array<Spot, 2> ends;
};

/// Coordinates cannot put two sloping faces exactly in one plane, and an exact cut would leave a
/// film between them. Such faces can count as flush.
enum class Flush { exactly, but_for_rounding };

/// Whether two triangles lie in one plane, but for rounding.
bool are_flush(const ExactPoints& points, const Triangle& one, const Triangle& other);

/// Finds exactly where triangles touch. The same crossing always gives the same point.
class ContactFinder {
 public:
  ContactFinder(ExactPoints& points, std::span<const Triangle> triangles)
      : points_(points), triangles_(triangles) {}

  /// Notes each one's contacts with the other, unless they are just neighbors. Both need an area.
  /// True if they touch, and were taken as flush though they are not exactly.
  bool meet(TriangleId first, TriangleId second, Flush flush);

  /// Notes the part of one triangle's side that lies within another, as seen along that one's
  /// axis. `flush` tells how they share their plane.
  void clip(TriangleId other, int side, TriangleId triangle, Flush flush);

  const std::vector<Contact>& contacts() const { return contacts_; }
  const std::vector<Crossing>& crossings() const { return crossings_; }

 private:
  using Signs = std::array<int, 3>;
  using Key = std::pair<std::uint64_t, std::uint64_t>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const { return key.first * 0x9e3779b1 + key.second; }
  };

  /// A point of two triangles.
  struct Hit {
    DotId point;
    std::array<unsigned, 2> sides;
  };

  void pierce(TriangleId id, const Signs& signs, TriangleId target, const LatticePlane& plane);
  DotId add_crossing(Edge edge, const Triangle& other, const LatticePlane& plane);
  DotId crossing_of(Edge edge, TriangleId target, unsigned sides, const LatticePlane& plane);

  ExactPoints& points_;
  std::span<const Triangle> triangles_;
  std::vector<Contact> contacts_;
  std::vector<Crossing> crossings_;
  std::unordered_map<Key, DotId, KeyHash> known_;
  std::vector<Hit> hits_;
};

}  // namespace ved::ops
