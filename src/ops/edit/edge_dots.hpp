#pragma once

#include "ops/rewrite.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::ops {

/// Dots to be put into edges, and the outlines that polygons then have.
class EdgeDots {
 public:
  explicit EdgeDots(const Mesh& mesh, const Progress* progress = nullptr)
      : mesh_(mesh), table_(mesh, progress), runs_(table_.size()) {}

  const EdgeTable& table() const { return table_; }

  /// An edge's dots must be added one after another, from its end `a` to its end `b`.
  void add(EdgeId edge, DotId dot);

  std::span<const DotId> on(EdgeId edge) const;

  /// A side's own first dot, then those added to it.
  Dots side(std::size_t corner) const;

  bool touches(PolygonId id) const;
  Dots outline(PolygonId id) const;

  /// Stores a polygon with its added dots, if it has any. A line falls into shorter lines.
  /// Returns what the polygon has become.
  Polygons put_whole(Rewrite& rewrite, PolygonId id) const;

 private:
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  void append_side(Dots& dots, std::size_t corner) const;

  Mesh mesh_;
  EdgeTable table_;
  std::vector<Run> runs_;
  Dots dots_;
};

/// Two places in an outline.
using Chord = std::pair<std::size_t, std::size_t>;

/// The pieces that chords cut an outline into. A chord that crosses another is left out.
std::vector<Dots> split_by_chords(const Dots& outline, std::vector<Chord> chords);

}  // namespace ved::ops
