#pragma once

#include "ops/solid/boolean/shell_trees.hpp"
#include "ops/solid/exact/carver.hpp"

namespace ved::ops {

/// The operands' triangles, cut wherever they touch. A cell is an uncut triangle or a fragment.
class Arrangement {
 public:
  using Cell = Id<struct CellTag>;

  Arrangement(const Operands& all, const ShellTrees& all_trees, Flush how_flush,
              Progress* progress);

  std::size_t cell_count() const { return triangle_count_ + fragments.size(); }
  Cell cell_of(FragmentId fragment) const { return Cell(triangle_count_ + fragment); }

  /// Where each point lies in the scene, worked out from the dots as they are stored.
  std::vector<Vec3> new_positions() const;

  const Operands& operands;
  Flush flush;
  const ShellTrees& trees;
  ExactPoints points;
  std::vector<Fragment> fragments;  ///< In the order of their triangles.
  Marks cut;                        ///< By triangle: it has fragments instead, or no area.
  Marks grazed;  ///< By triangle: it all but touches another, and must be rebuilt with it.
  /// For each cell, the first of those that it is joined to without passing a contact.
  std::vector<Cell> patches;

 private:
  std::vector<Contact> find_contacts(Progress* progress);
  void carve(const std::vector<Contact>& contacts, Progress* progress);

  std::size_t triangle_count_;
  std::vector<Crossing> crossings_;
  std::vector<TriangleSide> across_;  ///< Where a patch may go on.
};

}  // namespace ved::ops
