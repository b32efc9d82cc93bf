#include "editor/edits/modeling/mended.hpp"

#include "editor/edits/modeling/seam.hpp"

namespace ved::edits {

Tool mended(Tool tool, Edit& edit, ops::Untangling untangling) {
  return [tool = std::move(tool), &edit, untangling](Part& part) {
    const Mesh before = part.mesh();
    Picks picks = tool(part);
    if (part.mesh() == before) return picks;
    Polygons none;
    auto* polygons = std::get_if<Polygons>(&picks);
    const std::optional<ops::Renumbering> numbers =
        ops::mend_new_errors(part.mesh(), before, polygons != nullptr ? *polygons : none,
                             untangling, Phase(edit.progress));
    return numbers && polygons == nullptr ? renumbered(picks, *numbers) : picks;
  };
}

Tool mended_in_winding(Tool tool, Edit& edit, ops::Untangling untangling) {
  return [tool = mended(std::move(tool), edit, untangling), &edit](Part& part) {
    const Mesh before = part.mesh();
    Picks picks = tool(part);
    ops::mend_new_windings(part.mesh(), before, Phase(edit.progress));
    return picks;
  };
}

Tool mended_at_seam(Tool tool, Edit& edit) {
  return [tool = across_seam(std::move(tool), edit.progress), &edit](Part& part) {
    return touches_seam(part) ? mended(tool, edit)(part) : tool(part);
  };
}

}  // namespace ved::edits
