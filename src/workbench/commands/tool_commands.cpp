#include "ved/io/image_file.hpp"
#include "ved/ops/stamp.hpp"
#include "ved/workbench/file_flow.hpp"
#include "ved/workbench/grid.hpp"
#include "workbench/commands/groups.hpp"
#include "workbench/tools/aiming.hpp"
#include "workbench/tools/transform_gesture.hpp"

namespace ved {
namespace {

void choose_stamp(Workbench& bench) {
  choose_file(bench, {.title = "Choose a picture to stamp",
                      .types = picture_file_types(),
                      .suggestion = bench.tools.stamp.file,
                      .then = [&bench](const Path& file) {
                        start_file_job(
                            bench, "Reading the picture", "The picture cannot be read",
                            [file](const Snapshot& /*snapshot*/, Progress& /*progress*/) {
                              return [stamp = Toolbox::Stamp{
                                          file, ops::stamp_of(read_photo(file))}](Workbench& own) {
                                own.tools.stamp = stamp;
                                own.tools.use(ToolKind::stamp);
                              };
                            });
                      }});
}

/// With nothing selected, a tool that pulls turns to the elements that it is usually used on.
void take_up(Workbench& bench, ToolKind kind) {
  if (kind == ToolKind::sun) bench.settings.options.studio = true;
  bench.prompts.greeting = false;
  if (needs_rest(kind)) bench.playback.go_to_rest();
  if (kind == ToolKind::pose && bench.work().moment.at_rest()) {
    const std::vector<Clip>& clips = bench.work().scene.clips;
    return bench.run(
        clips.empty() ? Invocation("clip.add") : Invocation("clip.use").with("name", clips[0].name),
        [&bench] { bench.tools.use(ToolKind::pose); });
  }
  if (kind == ToolKind::stamp) return choose_stamp(bench);
  bench.tools.use(kind);
  const Selection& selection = bench.work().selection;
  if (kind == ToolKind::scatter && selection.mode != SelectMode::objects)
    bench.run(Invocation("select.mode").with("to", std::string("objects")));
  if (kind < ToolKind::extrude || !selects(kind)) return;
  if (!selection.empty() && selection.mode != SelectMode::objects) return;
  const bool takes_edges = kind == ToolKind::bevel || kind == ToolKind::loop_cut;
  select(bench, {}, Combine::replace);
  bench.run(Invocation("select.mode").with("to", std::string(takes_edges ? "edges" : "polygons")));
}

void add_tools(CommandTable& table) {
  const auto add = [&](ToolKind kind, const std::string& name, std::string label, std::string help,
                       std::vector<std::string> keys) {
    table.push_back(
        {.id = "tool." + name,
         .label = std::move(label),
         .help = std::move(help),
         .menu = "Edit/Tool",
         .starts_group = kind == ToolKind::select,
         .keys = std::move(keys),
         .in_window = [kind](Workbench& bench) { take_up(bench, kind); },
         .checked = [kind](const Workbench& bench) { return bench.tools.kind() == kind; }});
  };
  add(ToolKind::select, "select", "Select",
      "Click or drag a box to select. Drag a dot, or the selection, to move it.", {"Q"});
  add(ToolKind::move, "move", "Move gizmo", "Selects, and shows arrows that move the selection.",
      {"Alt+G"});
  add(ToolKind::rotate, "rotate", "Rotate gizmo",
      "Selects, and shows rings that rotate the selection.", {"Alt+R"});
  add(ToolKind::scale, "scale", "Scale gizmo",
      "Selects, and shows handles that scale the selection.", {"Alt+S"});
  add(ToolKind::extrude, "extrude", "Extrude by dragging",
      "Drag a face, or the arrow on the selection, to pull it out or push it in.", {"Alt+T"});
  add(ToolKind::inset, "inset", "Inset by dragging",
      "Drag a face, or the arrow on the selection, to give it a border.", {"Alt+I"});
  add(ToolKind::bevel, "bevel", "Bevel by dragging",
      "Drag an edge, or the arrow on the selection, to take the edge off.", {"Alt+B"});
  add(ToolKind::loop_cut, "loop-cut", "Loop cut by dragging",
      "Drag along an edge, or click its arrow, to cut across its ring of quads.", {"Alt+J"});
  add(ToolKind::dot, "dot", "Place dots",
      "Click to place dots on the model, or on the grid at the cursor's depth.", {"D"});
  add(ToolKind::polygon, "polygon", "Create polygons",
      "Click a polygon's dots or type their numbers, then choose its color.", {"Shift+C"});
  add(ToolKind::pen, "pen", "Draw polygons",
      "Click a polygon's corners, on the model or the grid. It takes the color in use.", {"A"});
  add(ToolKind::rectangle, "rectangle", "Draw rectangles",
      "Drag from corner to corner, on a face or the grid.", {"U"});
  add(ToolKind::circle, "circle", "Draw circles",
      "Drag from the center out, on a face or the grid.", {"Shift+Q"});
  add(ToolKind::cursor, "cursor", "Place the cursor",
      "Click to put the 3D cursor on the model or on the grid.", {"Alt+C"});
  add(ToolKind::pivot, "pivot", "Place the pivot",
      "Click the point that the selected object turns about in clips.", {"Alt+P"});
  add(ToolKind::joints, "joints", "Edit joints",
      "Drag a joint to correct it, or click on the model to draw a chain of new ones.",
      {"Shift+J"});
  add(ToolKind::pose, "pose", "Pose",
      "Drag a limb to swing it, a hand or foot to bend its limb, or the hips to move the figure.",
      {"Alt+A"});
  add(ToolKind::weights, "weights", "Paint weights",
      "Shows how much each dot follows a joint, and changes that with a brush.", {"Alt+W"});
  add(ToolKind::scatter, "scatter", "Scatter brush",
      "Drag over a surface to stand instances of the selected objects on it.", {});
  add(ToolKind::cut, "cut", "Cut along a line", "Drag a line to split the polygons under it.",
      {"K"});
  add(ToolKind::knife, "knife", "Knife",
      "Click from point to point, across faces, to cut along that path.", {"Alt+K"});
  add(ToolKind::paint, "paint", "Paint",
      "Click or drag over polygons to give them the current color.", {"Shift+B"});
  add(ToolKind::pixels, "pixels", "Pixel brush",
      "Paints square cells on any face, with the current color.", {"Alt+X"});
  add(ToolKind::pixel_line, "pixel-line", "Pixel line", "Drag to paint a straight line of cells.",
      {});
  add(ToolKind::fill, "fill", "Fill", "Click an area of one color to give it the current one.",
      {"Shift+F"});
  add(ToolKind::stamp, "stamp", "Picture stamp",
      "Asks for a picture, and paints it on the faces that you click.", {});
  add(ToolKind::importance, "importance", "Importance brush",
      "Shows which faces are marked as more or less important, and marks those under a brush.", {});
  add(ToolKind::eyedropper, "eyedropper", "Eyedropper",
      "Click a polygon to make its color the current one.", {"Shift+I"});
  add(ToolKind::sun, "sun", "Drag the sun", "Shows the studio look, and moves its sun as you drag.",
      {});
}

void add_modal_transforms(CommandTable& table) {
  const auto add = [&](TransformKind kind, const std::string& name, const std::string& verb,
                       const std::string& key) {
    table.push_back({.id = "grab." + name,
                     .label = verb + " with the mouse",
                     .help = verb + "s the selection with the mouse. Then press an axis key, type "
                                    "an amount, and Enter or Esc.",
                     .menu = "Modify/Transform",
                     .keys = {key},
                     .traits = {.grabs = true},
                     .obstacle =
                         [](const Workspace& work) {
                           return work.selection.empty() ? "nothing is selected" : "";
                         },
                     .in_window = [kind](Workbench& bench) { begin_transform(bench, {kind}); }});
  };
  add(TransformKind::move, "move", "Move", "G");
  add(TransformKind::rotate, "rotate", "Rotate", "R");
  add(TransformKind::scale, "scale", "Scale", "S");
}

void add_pivots(CommandTable& table) {
  const auto add = [&](Pivot pivot, const std::string& label) {
    table.push_back(
        {.id = fmt::format("pivot.{}", name_of(pivot_names, pivot)),
         .label = "Pivot: " + label,
         .help = "The mouse rotates and scales about " + label + ".",
         .menu = "Options/Pivot",
         .in_window = [pivot](Workbench& bench) { bench.tools.pivot = pivot; },
         .checked = [pivot](const Workbench& bench) { return bench.tools.pivot == pivot; }});
  };
  add(Pivot::center, "the selection's center");
  add(Pivot::cursor, "the cursor");
  add(Pivot::origin, "the origin");
  add(Pivot::each, "each part's own center");
}

void nudge(Workbench& bench, const Vec3& direction) {
  const double fine = bench.views.grid_step / 10;
  const Vec3 by = direction * (bench.options().coarse ? bench.views.grid_step : fine);
  if (!bench.work().selection.empty()) {
    bench.run(softened(bench, Invocation("move").with("by", stored_motion(bench, by))));
    return;
  }
  Vec3 at = bench.work().cursor + by;
  for (int i = 0; i < 3; ++i) {
    if (std::abs(snapped(at[i], fine) - at[i]) < fine * 1e-9) at[i] = snapped(at[i], fine);
  }
  bench.run(Invocation("cursor").with("at", at));
}

void add_nudges(CommandTable& table) {
  const auto add = [&](const std::string& name, const std::string& way, Vec3 ScreenAxes::*axis,
                       double sign, std::vector<std::string> keys) {
    table.push_back({.id = "step." + name,
                     .label = "Step " + way,
                     .help = "Moves the selection, or else the cursor, one step " + way + ".",
                     .menu = "Edit/Step",
                     .keys = std::move(keys),
                     .in_window = [axis, sign](Workbench& bench) {
                       nudge(bench,
                             nearest_axes(bench.views.camera(bench.views.active)).*axis * sign);
                     }});
  };
  add("up", "up", &ScreenAxes::up, 1, {"Keypad 8", "Up"});
  add("down", "down", &ScreenAxes::up, -1, {"Keypad 2", "Down"});
  add("left", "left", &ScreenAxes::right, -1, {"Keypad 4", "Left"});
  add("right", "right", &ScreenAxes::right, 1, {"Keypad 6", "Right"});
  add("in", "into the screen", &ScreenAxes::backward, -1, {"Keypad -", "Page Up"});
  add("out", "toward the viewer", &ScreenAxes::backward, 1, {"Keypad +", "Page Down"});
}

void add_select_modes(CommandTable& table) {
  for (std::size_t i = 0; i < select_mode_names.size(); ++i) {
    const std::string name(select_mode_names[i]);
    table.push_back({.id = "pick." + name,
                     .label = "Select " + name,
                     .help = "Makes clicks select " + name + ", and turns the selection into them.",
                     .menu = "Select",
                     .keys = {std::to_string(i + 1)},
                     .in_window =
                         [name](Workbench& bench) {
                           if (!selects(bench.tools.kind())) bench.tools.use(ToolKind::select);
                           bench.run(Invocation("select.mode").with("to", name));
                         },
                     .checked =
                         [i](const Workbench& bench) {
                           return bench.work().selection.mode == static_cast<SelectMode>(i);
                         }});
  }
}

void escape(Workbench& bench) {
  bench.prompts.greeting = false;
  if (std::exchange(bench.views.spin.direction, Vec3(0)) != Vec3(0)) return;
  if (bench.tools.kind() > ToolKind::scale) bench.tools.use(ToolKind::select);
  if (!bench.work().selection.empty()) bench.run(Invocation("select.none"));
}

}  // namespace

void add_tool_commands(CommandTable& table) {
  add_tools(table);
  add_nudges(table);
  add_modal_transforms(table);
  add_pivots(table);
  add_select_modes(table);
  table.push_back(
      {.id = "escape",
       .label = "Let go",
       .help = "Stops a spin. Without one, it clears the selection, and puts down a drawing tool.",
       .keys = {"Escape"},
       .in_window = escape});
}

}  // namespace ved
