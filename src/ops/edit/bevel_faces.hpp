#pragma once

#include <map>
#include <unordered_set>

#include "ops/edit/offset/offset.hpp"
#include "ops/tidy/doubles.hpp"

namespace ved::ops {

/// The second half of a bevel: the faces as they have shrunk, and the strips and caps between them.
class BevelFaces {
 public:
  BevelFaces(Mesh& mesh, const Offset& offset, const Doubles& doubles, int segments,
             Progress* progress);

  /// Call it for each fan that was taken apart, with the end of the plan's dots for it.
  void add_corner(const Fan& fan, std::size_t movers_end);
  void add_strips_and_faces();

  /// The dots of the mesh at which a polygon came out with an error.
  const Dots& flawed_dots() const { return flawed_; }

  /// Changes the mesh, and returns the new faces.
  Polygons apply();

 private:
  /// Where a side starts now, on the face across it.
  DotId start_across(Corner side) { return dots_.in(topology_.next(topology_.across(side))); }
  double turn_at(Corner side) const;
  double setback_at(Corner side) const;

  void add_arc(Corner side, const std::vector<Corner>& spokes);
  void add_cap(const Fan& fan);
  void add_detour(Dots cap);
  Dots with_detours(const Dots& outline) const;
  Dots strip_end(Corner side);
  void add_strip(Corner side);
  DotId middle_of_strip_end(Corner side);
  Dots fin_roots();

  void inspect(const Dots& outline);
  void add_face(const Dots& outline, Corner source);
  void put_face(PolygonId face, const Dots& outline);
  void erase_face(PolygonId face);
  void note_origins(DotId origin);

  const OffsetPlan& plan_;
  const Topology& topology_;
  const Wavefront& wavefront_;
  const Doubles& doubles_;
  int segments_;
  Progress* progress_;
  Rewrite rewrite_;
  OffsetDots dots_;
  std::size_t next_mover_;
  std::map<std::pair<DotId, DotId>, Dots> detours_;  ///< By side: dots to pass on the way.
  std::map<DotId, Vec3> normals_;                    ///< Of the new dots of one fan.
  Polygons made_;

  Dots origins_;  ///< By dot of the rewrite: a dot of the mesh that it came from.
  Marks merged_;  ///< By dot of the rewrite.
  std::unordered_set<std::uint64_t> merged_sides_;
  Dots flawed_;
};

}  // namespace ved::ops
