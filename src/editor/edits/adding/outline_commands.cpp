#include "editor/edits/adding/placement.hpp"
#include "editor/edits/document/colors.hpp"
#include "editor/edits/modeling/building.hpp"
#include "editor/edits/modeling/narrowing_note.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/io/drawings.hpp"
#include "ved/ops/parts.hpp"
#include "ved/platform/files.hpp"

namespace ved::edits {
namespace {

Mesh relief_of(const ops::Drawing& drawing, Edit& edit, Palette* palette = nullptr) {
  const Arguments& args = edit.args;
  const ops::Relief how{args.number("height"), args.number("depth"), args.number("bevel"),
                        args.integer("detail")};
  ops::Narrowing narrowing;
  Mesh mesh = ops::make_relief(drawing, how, edit.progress, palette, &narrowing);
  note_narrowing(edit, "the bevel was narrowed", narrowing);
  return mesh;
}

ops::Drawing lettering_of(const Arguments& args) {
  const auto set_in = [&](std::string_view font) {
    return typeset(args.text("text"), font,
                   {args.choice<Alignment>("align", alignment_names),
                    args.number("spacing") / args.number("height")});
  };
  if (!args.has("font") || args.text("font").empty()) return set_in(embedded_font());
  const Path path = args.text("font");
  const std::string font = read_file(path, max_font_file_bytes);
  return naming_file(path, [&] { return set_in(font); });
}

/// Its walls and bevels are the sides.
void add_relief(Edit& edit, std::string name, Mesh mesh) {
  if (edit.args.has("side-color")) {
    const auto is_side = [&](PolygonId id) { return std::abs(unit_normal({mesh, id}).z) < 0.999; };
    ops::set_color(mesh, ids_where<PolygonId>(mesh.polygon_count(), is_side),
                   static_cast<ColorIndex>(edit.args.integer("side-color")));
  }
  add_placed(edit, std::move(name), std::move(mesh), Axis::z);
}

void add_text(Edit& edit) {
  Mesh mesh = relief_of(lettering_of(edit.args), edit);
  ops::set_color(mesh, ops::all_polygons(mesh), chosen_color(edit));
  add_relief(edit, "Text", std::move(mesh));
}

void add_svg(Edit& edit) {
  Palette& palette = edit.work.scene.palette;
  const Path path = edit.args.text("file");
  const std::string bytes = read_file(path, max_svg_file_bytes);
  naming_file(path, [&] {
    const SvgDrawing svg = parse_svg(bytes, palette[edit.work.color].color);
    Palette colors;
    Mesh mesh = relief_of(svg.drawing, edit, &colors);
    recolor(mesh, colors, [&](const Ramp& ramp) {
      return edit.args.has("color") ? chosen_color(edit) : find_or_append_color(palette, ramp);
    });
    add_relief(edit, path.stem().string(), std::move(mesh));
    edit.notes.insert(edit.notes.begin(), svg.notes.begin(), svg.notes.end());
  });
}

}  // namespace

void add_outline_commands(CommandTable& table) {
  constexpr Range not_negative{0, max_coordinate};
  const Parameter depth = length("depth", "100", "From front to back. 0 is flat.", not_negative);
  const Parameter bevel =
      length("bevel", "0", "How much to cut from the front and back rims.", not_negative);
  Parameter font =
      optional(ParameterType::path, "font", "A TrueType or OpenType file, if not Inter Bold.");
  font.choices = {".ttf", ".otf", ".ttc"};
  Parameter file = required(ParameterType::path, "file", "The SVG file.");
  file.choices = {".svg"};
  const auto detail = [](const char* fallback) {
    return whole("detail", fallback, "Sides for a quarter of a circle of that height.", {1, 64});
  };
  const Parameter side_color =
      optional(ParameterType::color, "side-color",
               "A place in the palette, for the walls and the bevels.", {0, max_colors});
  add_placed_command(
      table,
      {.id = "add.text",
       .label = "Add text",
       .help = "Adds solid letters as a new object that faces +z.",
       .starts_group = true,
       .parameters = {defaulted(ParameterType::text, "text", "Text",
                                "The letters. In quotes, \\n starts a new line."),
                      length("height", "400", "The height of a capital letter."), depth, bevel,
                      detail("3"), length("spacing", "0", "Added between letters.", {}),
                      choice("align", "center", "How several lines line up.", alignment_names),
                      font, side_color},
       .edit = add_text});
  add_placed_command(
      table, {.id = "add.svg",
              .label = "Add SVG drawing",
              .help = "Adds the fills and strokes of a drawing, in their colors, as a new object "
                      "that faces +z.",
              .parameters = {file, length("height", "400", "The height of what is drawn."), depth,
                             bevel, detail("6"), side_color},
              .edit = add_svg});
}

}  // namespace ved::edits
