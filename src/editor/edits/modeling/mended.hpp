#pragma once

#include "editor/edits/selection/part.hpp"
#include "ved/ops/mending.hpp"

namespace ved::edits {

/// Makes a tool mend the faces that it leaves with a new error, or else refuse.
Tool mended(Tool tool, Edit& edit, ops::Untangling untangling = ops::Untangling::twisted_faces);

/// The same for a tool whose faces must also agree in winding, and repeat no other.
Tool mended_in_winding(Tool tool, Edit& edit,
                       ops::Untangling untangling = ops::Untangling::twisted_faces);

/// For a tool that leaves no errors itself, and must not cost a pass over a large mesh:
/// `across_seam`, and then mending of what the mirror's plane has cut.
Tool mended_at_seam(Tool tool, Edit& edit);

}  // namespace ved::edits
