#include "editor/edits/modeling/seam.hpp"

#include <algorithm>

#include "ved/model/evaluation.hpp"
#include "ved/ops/mirror.hpp"

namespace ved::edits {
namespace {

Picks on_both_sides(const Part& part) {
  const ops::MirrorNumbers numbers = ops::numbers_in_whole(part.mesh(), *part.object().mirror);
  return std::visit(
      [&]<class Kind>(const Kind& elements) -> Picks {
        if constexpr (std::is_same_v<Kind, WholeObject>) {
          return elements;
        } else {
          Kind both = numbers.own(elements);
          for (const auto image : numbers.images(elements)) both.push_back(image);
          return both;
        }
      },
      part.picks());
}

}  // namespace

bool touches_seam(const Part& part) {
  const std::optional<Mirror>& mirror = part.object().mirror;
  if (!mirror) return false;
  const Dots dots = part.dots();
  return std::any_of(dots.begin(), dots.end(),
                     [&](DotId dot) { return mirror->holds(part.mesh().dots[dot]); });
}

Part with_mirror_applied(const Part& part) {
  Object whole = part.object();
  whole.mesh = baked_mesh(whole);
  whole.mirror.reset();
  return {std::move(whole), on_both_sides(part)};
}

Tool across_seam(Tool tool, Progress* progress) {
  return [tool = std::move(tool), progress](Part& part) {
    // Keeping one half of a mesh that reaches across its mirror would lose the rest.
    if (!touches_seam(part) || ops::straddles(part.mesh(), *part.object().mirror))
      return tool(part);
    const Mirror mirror = *part.object().mirror;
    Part whole = with_mirror_applied(part);
    stop_if_canceled(progress);
    const Mesh before = whole.mesh();
    const Picks picks = tool(whole);
    if (whole.mesh() == before) return part.picks();
    const ops::Renumbering numbers = ops::keep_half(
        whole.mesh(), mirror, ops::larger_half(part.mesh(), mirror), Phase(progress));
    part.mesh() = whole.mesh();
    return renumbered(picks, numbers);
  };
}

}  // namespace ved::edits
