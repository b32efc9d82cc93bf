#pragma once

#include <optional>

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// Which of the faces that cross themselves are split into triangles.
enum class Untangling {
  none,
  twisted_faces,  ///< Those that are warped, and so need not overlap themselves in space.
  all,
};

/// Mends the faces of `mesh` in which the check would find an error that they did not have in
/// `before`. A face without area is removed, and one that uses a dot twice is split. If one is left
/// that is folded over itself, and `before` had no such errors, this throws an Error.
/// `followed` is renumbered, and gains the pieces of its faces. Returns nothing if all was well.
std::optional<Renumbering> mend_new_errors(Mesh& mesh, const Mesh& before, Polygons& followed,
                                           Untangling untangling, Progress* progress = nullptr);

/// For a tool that grows faces from edges: flips those that disagree with their neighbors, unless
/// some did in `before`. Throws an Error if that is not enough, or if a face now repeats another.
void mend_new_windings(Mesh& mesh, const Mesh& before, Progress* progress = nullptr);

/// For a tool whose faces all point the right way, even where two then disagree across an edge:
/// gives such faces dots of their own, and erases those that repeat another. The look stays the
/// same. It does nothing if `before` had such faces.
void detach_new_misfits(Mesh& mesh, const Mesh& before, Progress* progress = nullptr);

}  // namespace ved::ops
