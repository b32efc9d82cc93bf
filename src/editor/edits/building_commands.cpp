#include "editor/edits/groups.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/seam.hpp"
#include "ved/ops/modeling.hpp"

namespace ved::edits {
namespace {

void bevel_selection(Edit& edit) {
  const double amount = edit.args.number("amount");
  for_each_part(edit.work, across_seam([&](Part& part) {
                  const Edges edges = edit.args.flag("corners") ? Edges() : part.edges();
                  return part.or_whole(
                      edges.empty() ? ops::bevel(part.mesh(), part.dots(), amount, edit.progress)
                                    : ops::bevel(part.mesh(), edges, amount, edit.progress));
                }));
}

}  // namespace

void add_building_commands(CommandTable& table) {
  table.push_back(
      {.id = "bevel",
       .label = "Bevel",
       .help = "Replaces the selected edges with strips. Dots without an edge between them are cut "
               "off.",
       .menu = "Modify",
       .keys = {"B"},
       .parameters = {length("amount", "20", "From the edge, along each face."),
                      flag("corners", "no", "Whether to cut off the selection's dots instead.")},
       .manner = {.pull = Pull{"amount", Pull::Way::width}},
       .obstacle = needs_selection,
       .edit = bevel_selection});
}

}  // namespace ved::edits
