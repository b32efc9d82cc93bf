#include "editor/edits/groups.hpp"
#include "editor/edits/modeling/mended.hpp"
#include "editor/edits/modeling/narrowing_note.hpp"
#include "editor/edits/modeling/seam.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/transform.hpp"

namespace ved::edits {
namespace {

ops::Grouping grouping_of(const Arguments& args) {
  return args.flag("each") ? ops::Grouping::each : ops::Grouping::together;
}

/// The largest kind of element that the selected dots or objects make up in any object. One kind
/// must serve all objects, as a selection has one mode.
SelectMode fullest_mode(const Workspace& work) {
  const SelectMode mode = work.selection.mode;
  if (mode == SelectMode::edges) return mode;
  SelectMode fullest = SelectMode::dots;
  for (const ObjectId id : objects_in_scope(work)) {
    const Part part = part_of(work, id);
    if (!ops::faces_among(part.mesh(), part.polygons()).empty()) return SelectMode::polygons;
    if (!part.edges().empty()) fullest = SelectMode::edges;
  }
  return fullest;
}

void extrude_selection(Edit& edit) {
  const SelectMode mode = fullest_mode(edit.work);
  ops::Narrowing narrowing;
  for_each_part(edit, [&](Part& part) {
    ops::Extrusion how{.distance = edit.args.number("distance"),
                       .grouping = grouping_of(edit.args)};
    if (edit.args.has("direction")) how.direction = direction_of(edit.args, "direction");
    if (how.direction && touches_seam(part)) {
      (*how.direction)[index_of(part.object().mirror->axis)] = 0;
      if (*how.direction == Vec3(0))
        fail(
            "the selection touches the plane of the live mirror, so it can be extruded only along "
            "that plane");
    }
    const auto extrude = [&](Part& both) -> Picks {
      if (mode == SelectMode::polygons)
        return ops::extrude(both.mesh(), both.faces(), how, edit.progress, &narrowing);
      if (mode == SelectMode::edges)
        return ops::extrude(both.mesh(), both.edges(), how, edit.progress);
      return ops::extrude(both.mesh(), both.dots(), how, {edit.work.color}, edit.progress);
    };
    if (how.distance == 0) return across_seam(extrude, edit.progress)(part);
    if (mode == SelectMode::polygons) return mended_at_seam(extrude, edit)(part);
    return mended_in_winding(across_seam(extrude, edit.progress), edit)(part);
  });
  note_narrowing(edit, "the extrusion was shortened", narrowing);
}

void inset_selection(Edit& edit) {
  ops::Narrowing narrowing;
  const auto inset = [&](Part& part) {
    const Polygons faces = part.faces();
    if (faces.empty()) fail("{} has no faces", part.object().name);
    return ops::inset(part.mesh(), faces, edit.args.number("amount"), grouping_of(edit.args),
                      edit.progress, &narrowing);
  };
  for_each_part(edit, mended_at_seam(inset, edit));
  require_room_for("amount", narrowing);
  note_narrowing(edit, "the border was narrowed", narrowing);
}

void bridge_selection(Edit& edit) {
  if (edit.work.selection.parts.size() > 1)
    fail("a bridge stays within one object; join the objects first");
  const SelectMode mode = fullest_mode(edit.work);
  const auto bridge = [&](Part& part) {
    return mode == SelectMode::polygons ? ops::bridge(part.mesh(), part.faces(), edit.progress)
                                        : ops::bridge(part.mesh(), part.edges(), edit.progress);
  };
  for_each_part(edit, mended_in_winding(bridge, edit));
}

void fill_selection(Edit& edit) {
  const auto fill = [&](Part& part) {
    return part.or_whole(ops::fill_holes(part.mesh(), part.dots(), edit.progress));
  };
  for_each_part_or_note(
      edit, mended_in_winding(across_seam(fill, edit.progress), edit),
      edit.work.selection.empty() ? "there are no holes" : "no hole touches the selection");
}

/// The part's edges or, if it has none, a path through its dots in the order of their numbers.
Edges outline_of(const Part& part) {
  Edges edges = part.edges();
  if (!edges.empty()) return edges;
  // A dot on top of the one before it adds nothing, and a last one on the first closes the path.
  const SharedArray<Vec3>& places = part.mesh().dots;
  Dots dots = part.dots();
  dots.erase(std::unique(dots.begin(), dots.end(),
                         [&](DotId a, DotId b) { return places[a] == places[b]; }),
             dots.end());
  if (dots.size() > 3 && places[dots.back()] == places[dots.front()]) dots.back() = dots.front();
  for (std::size_t i = 1; i < dots.size(); ++i)
    edges.push_back(Edge::between(dots[i - 1], dots[i]));
  std::sort(edges.begin(), edges.end());
  if (edges.empty()) fail("a lathe needs an outline of two dots or more");
  return edges;
}

void lathe_selection(Edit& edit) {
  const Arguments& args = edit.args;
  const ops::Lathe how{.axis = args.choice<Axis>("axis", axis_names),
                       .center = args.vector("center"),
                       .segments = args.integer("segments"),
                       .degrees = args.number("angle"),
                       .caps = args.flag("caps"),
                       .style = {edit.work.color}};
  const auto lathe = [&](Part& part) {
    return part.or_whole(ops::lathe(part.mesh(), outline_of(part), how, edit.progress));
  };
  for_each_part_or_active(edit.work, mended_in_winding(lathe, edit));
}

void flip_selection(Edit& edit) {
  for_each_part(edit, [](Part& part) {
    ops::flip(part.mesh(), part.faces());
    return part.picks();
  });
}

}  // namespace

void add_modify_commands(CommandTable& table) {
  const Parameter each = flag("each", "no", "Whether to treat each face on its own.");
  table.push_back(
      {.id = "extrude",
       .label = "Extrude",
       .help = "Pulls the selected faces out, and walls in the gap. Edges grow quads, and dots "
               "grow lines.",
       .menu = "Modify",
       .keys = {"T"},
       .parameters = {length("distance", "100", "How far. Less than 0 pushes in.", {}), each,
                      optional(ParameterType::vector, "direction",
                               "A way to go, other than outward.")},
       .traits = {.pull = Pull{"distance"}},
       .obstacle = needs_selection,
       .edit = extrude_selection});
  table.push_back({.id = "inset",
                   .label = "Inset",
                   .help = "Shrinks the selected faces within a border of even width.",
                   .menu = "Modify",
                   .keys = {"I"},
                   .parameters = {length("amount", "20", "The border's width."), each},
                   .traits = {.pull = Pull{"amount", Pull::Way::width}},
                   .obstacle = needs_selection,
                   .edit = inset_selection});
  table.push_back(
      {.id = "bridge",
       .label = "Bridge",
       .help = "Joins two faces or patches with a tube, or two rims of open edges with a band.",
       .menu = "Modify",
       .obstacle = needs_selection,
       .edit = bridge_selection});
  table.push_back(
      {.id = "fill-holes",
       .label = "Fill holes",
       .help = "Closes the holes and loops of lines that touch the selection, or else all.",
       .menu = "Modify",
       .obstacle = needs_object,
       .edit = fill_selection});
  table.push_back(
      {.id = "lathe",
       .label = "Lathe",
       .help =
           "Turns an outline about an axis into a solid. The outline is the selection or else the "
           "active object: lines, edges, a polygon, or loose dots in the order of their numbers.",
       .menu = "Modify",
       .parameters = {choice("axis", "y", "The axis to turn about.", axis_names),
                      whole("segments", "12", "Steps in the turn.", {1, 1'000'000}),
                      defaulted(ParameterType::number, "angle", "360",
                                "How far to turn, in degrees. Less than 0 turns the other way.",
                                {-360, 360}),
                      defaulted(ParameterType::vector, "center", "0,0,0",
                                "A point that the axis passes through."),
                      flag("caps", "yes", "Whether to close the ends.")},
       .obstacle = needs_object,
       .edit = lathe_selection});
  table.push_back({.id = "flip",
                   .label = "Flip",
                   .help = "Turns the selected polygons to face the other way.",
                   .menu = "Modify",
                   .keys = {"W"},
                   .obstacle = needs_selection,
                   .edit = flip_selection});
}

}  // namespace ved::edits
