#include "editor/edits/groups.hpp"
#include "editor/edits/modeling/mended.hpp"
#include "editor/edits/modeling/seam.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/ops/splitting.hpp"

namespace ved::edits {
namespace {

void cut_selection(Edit& edit) {
  Bounds box;
  for (const ObjectId id : objects_in_scope(edit.work)) box.add(bounds_in_scope(edit.work, id));
  const Plane plane{edit.args.has("point") ? edit.args.vector("point") : box.center(),
                    direction_of(edit.args, "normal")};
  bool met = false;
  const auto cut = [&](Part& part) {
    const std::size_t dots_before = part.mesh().dot_count();
    const bool picks_polygons = part.mode() == SelectMode::polygons;
    Edges edges =
        ops::cut(part.mesh(), picks_polygons ? part.polygons() : ops::all_polygons(part.mesh()),
                 plane, edit.progress);
    met = met || !edges.empty() || part.mesh().dot_count() > dots_before;
    return edges;
  };
  for_each_part(edit, mended(cut, edit));
  if (!met) fail("the plane does not pass through any of the polygons to be cut");
}

void connect_selection(Edit& edit) {
  const auto connect = [&](Part& part) {
    const bool from_middles = part.mode() == SelectMode::edges;
    return ops::connect(
        part.mesh(),
        from_middles ? ops::split_edges(part.mesh(), part.edges(), Phase(edit.progress, 0, 0.5))
                     : part.dots(),
        Phase(edit.progress, 0.5, 1));
  };
  for_each_part(edit, mended(connect, edit));
}

void loop_cut_selection(Edit& edit) {
  const ops::LoopCut how{edit.args.integer("cuts"), edit.args.number("slide")};
  const auto loop_cut = [&](Part& part) {
    return ops::loop_cut(part.mesh(), part.edges(), how, edit.progress);
  };
  for_each_part(edit, mended(loop_cut, edit));
}

void subdivide_selection(Edit& edit) {
  const ops::Subdivision how{edit.args.integer("levels"), edit.args.flag("smooth")};
  bool any_polygon = false;
  for (const ObjectId id : objects_in_scope(edit.work))
    any_polygon = any_polygon || !shown_part_of(edit.work, id).polygons().empty();
  const auto subdivide = [&](Part& part) -> Picks {
    if (any_polygon)
      return part.or_whole(ops::subdivide(part.mesh(), part.polygons(), how, edit.progress));
    const Edges edges = part.edges();
    if (edges.empty()) fail("there is no edge or polygon to subdivide");
    return ops::split_edges(part.mesh(), edges, edit.progress);
  };
  // Smoothing can pull a sliver's dots past each other, which is no reason to refuse it all.
  for_each_part(edit, mended(across_seam(subdivide, edit.progress), edit, ops::Untangling::all));
}

}  // namespace

void add_split_commands(CommandTable& table) {
  table.push_back(
      {.id = "loop-cut",
       .label = "Loop cut",
       .help = "Cuts across the ring of quads that each selected edge belongs to.",
       .menu = "Modify",
       .starts_group = true,
       .keys = {"Ctrl+R"},
       .parameters = {whole("cuts", "1", "How many, evenly spaced.", {1, 100'000}),
                      defaulted(ParameterType::number, "slide", "0",
                                "Moves them toward either end of the edge.", {-0.99, 0.99})},
       .traits = {.pull = Pull{"slide", Pull::Way::slide, "cuts"}},
       .obstacle = needs_selection,
       .edit = loop_cut_selection});
  table.push_back(
      {.id = "connect",
       .label = "Connect",
       .help =
           "Splits faces between the selected dots, or between the middles of the selected edges.",
       .menu = "Modify",
       .keys = {"J"},
       .obstacle = needs_selection,
       .edit = connect_selection});
  table.push_back(
      {.id = "cut",
       .label = "Cut by a plane",
       .help =
           "Splits the selected polygons, or else whole objects, along a plane. Both sides stay.",
       .menu = "Modify",
       .parameters = {optional(ParameterType::vector, "point",
                               "A point on the plane, if not the middle of the selection."),
                      defaulted(ParameterType::vector, "normal", "1,0,0",
                                "The way that the plane faces.")},
       .obstacle = needs_object,
       .edit = cut_selection});
  table.push_back({.id = "subdivide",
                   .label = "Subdivide",
                   .help = "Splits the selected polygons, or else all, into smaller ones. An edge "
                           "alone gets a dot in its middle.",
                   .menu = "Modify",
                   .parameters = {flag("smooth", "no", "Whether to round the shape off too."),
                                  whole("levels", "1", "How many times.", {1, 12})},
                   .obstacle = needs_object,
                   .edit = subdivide_selection});
}

}  // namespace ved::edits
