#include <map>

#include "editor/edits/animation/scene_keys.hpp"
#include "editor/edits/document/colors.hpp"
#include "editor/edits/document/paint.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/selection/part.hpp"
#include "ved/io/palette_file.hpp"
#include "ved/model/shades.hpp"
#include "ved/model/staging.hpp"
#include "ved/ops/color_reduction.hpp"
#include "ved/ops/painted_faces.hpp"
#include "ved/ops/parts.hpp"

namespace ved::edits {
namespace {

constexpr std::array<std::string_view, 2> keep_names{"colors", "indices"};

ColorIndex given_index(Edit& edit) {
  const auto index = static_cast<ColorIndex>(edit.args.integer("index"));
  const Palette& palette = edit.work.scene.palette;
  if (static_cast<std::size_t>(index) >= palette.size()) {
    edit.notes.push_back(fmt::format("the palette has {}, so color {} looks like color {}",
                                     counted(palette.size(), "color"), index, palette.wrap(index)));
  }
  return index;
}

void color_selection(Edit& edit) {
  Workspace& work = edit.work;
  if (edit.args.has("index") && edit.args.has("rgb")) fail("give index= or rgb=, not both");
  if (edit.args.has("index")) work.color = given_index(edit);
  if (edit.args.has("rgb"))
    work.color = find_or_append_color(work.scene.palette, {edit.args.get<Rgb>("rgb")});
  std::size_t colored = 0;
  const Selection selection = work.selection;
  for (const auto& [id, picked] : selection.parts) {
    const Polygons polygons = selected_polygons(work.scene, selection, id);
    Mesh& mesh = work.scene.objects[id].mesh;
    ops::set_color(mesh, polygons, work.color);
    colored += polygons.size();
    const auto is_piece = [&](PolygonId one) { return mesh.styles[one].paint_tag != unpainted; };
    if (std::ranges::none_of(polygons, is_piece)) continue;
    change_pieces(work, id,
                  [&](Mesh& own) { return ops::merge_pieces(own, polygons, edit.progress); });
  }
  if (colored == 0)
    edit.notes.emplace_back("no polygon is selected, so the color will be used for new polygons");
}

void paint_polygons(Edit& edit) {
  Mesh& mesh = edit.work.scene.objects[named_object(edit)].mesh;
  ops::set_color(mesh, polygons_numbered(mesh, edit.args.get<Numbers>("ids")), given_index(edit));
}

void set_palette_entry(Edit& edit) {
  const Palette palette = unfaded_staging_at(edit.work.scene, edit.work.moment).palette;
  const std::size_t index = edit.args.integer("index");
  if (index >= palette.size()) {
    fail("there is no color {}: the palette has {}", index, counted(palette.size(), "color"));
  }
  if (!edit.args.has("rgb") && !edit.args.has("shadow") && !edit.args.has("glow"))
    fail("give rgb=, shadow= or glow=");
  const Shades shades = shades_of(palette);
  Ramp ramp = palette.ramps[index];
  if (edit.args.has("rgb")) {
    const bool follows = ramp.shadow == tinted_shadow(ramp.color) && shades == Shades::tinted;
    ramp.color = edit.args.get<Rgb>("rgb");
    if (follows) ramp.shadow = tinted_shadow(ramp.color);
  }
  if (edit.args.has("glow")) ramp.glows = edit.args.get<bool>("glow");
  if (edit.args.has("shadow")) ramp.shadow = edit.args.get<Rgb>("shadow");
  change_color(edit.work, static_cast<std::uint32_t>(index), ramp);
}

void replace_palette(Edit& edit, const Palette& colors) {
  Workspace& work = edit.work;
  const Palette next = with_shades(colors, shades_of(work.scene.palette));
  const Palette old = std::exchange(work.scene.palette, next);
  if (edit.args.text("keep") == "indices" || old == next) return;
  const auto nearest = [&](const Ramp& ramp) { return next.nearest(ramp.color); };
  for (Object& object : work.scene.objects) recolor(object.mesh, old, nearest);
  work.color = nearest(old[work.color]);
}

void reduce_palette(Edit& edit) {
  Workspace& work = edit.work;
  const std::size_t limit = edit.args.integer("colors");
  const Palette old = work.scene.palette;
  const std::vector<ColorIndex> stand_ins = ops::reduced_colors(work.scene, limit, edit.progress);
  std::map<ColorIndex, ColorIndex> places;
  for (const ColorIndex index : stand_ins) places[index];
  if (places.size() == old.size()) {
    edit.notes.push_back(
        fmt::format("there is nothing to reduce, because no more than {} already in use",
                    counted(limit, "color is", "colors are")));
    return;
  }
  std::vector<Ramp> kept;
  for (auto& [index, place] : places) {
    place = static_cast<ColorIndex>(kept.size());
    kept.push_back(old[index]);
  }
  work.scene.palette = {std::move(kept)};
  const auto renumber = [&](ColorIndex& color) { color = places[stand_ins[old.wrap(color)]]; };
  for (Object& object : work.scene.objects) {
    for (Style& style : object.mesh.styles.edit()) renumber(style.color);
  }
  renumber(work.color);
}

void add_palette_commands(CommandTable& table, const Parameter& index) {
  const Parameter keep =
      choice("keep", "colors",
             "Whether polygons move to the nearest new color, or keep their indices.", keep_names);

  table.push_back(
      {.id = "palette.set",
       .label = "Edit color",
       .help =
           "Changes a palette entry, and so every polygon that uses it. In a clip, it sets a key.",
       .parameters = {index, optional(ParameterType::rgb, "rgb", "Its color in full light."),
                      optional(ParameterType::rgb, "shadow", "The dark end of its shades."),
                      optional(ParameterType::flag, "glow",
                               "Whether it is fully lit whatever the light.")},
       .edit = set_palette_entry});
  table.push_back({.id = "palette.add",
                   .label = "Add color",
                   .help = "Appends a color to the palette, and puts it in use.",
                   .menu = "Color",
                   .parameters = {required(ParameterType::rgb, "rgb", "The color.")},
                   .edit = [](Edit& edit) {
                     edit.work.color =
                         append_color(edit.work.scene.palette, {edit.args.get<Rgb>("rgb")});
                   }});
  table.push_back(
      {.id = "palette.reduce",
       .label = "Reduce colors",
       .help = "Keeps the colors that matter most, by looks and by area, and gives every polygon "
               "the nearest of them. The others leave the palette.",
       .menu = "Color",
       .parameters = {whole("colors", "16", "The most to leave in use.", {1, max_colors})},
       .obstacle = needs_object,
       .edit = reduce_palette});
  table.push_back({.id = "palette.use",
                   .label = "Use built-in palette",
                   .help = "Replaces the palette with a built-in one.",
                   .menu = "Color",
                   .parameters = {choice("name", "The palette.", built_in_palette_names()), keep},
                   .edit = [](Edit& edit) {
                     replace_palette(edit, built_in_palette(edit.args.text("name")));
                   }});
  table.push_back(
      {.id = "palette.load",
       .label = "Load palette",
       .help = "Replaces the palette with one from a file.",
       .parameters = {required(ParameterType::path, "file",
                               "A .gpl, .pal, .act, .hex, .txt or .png file."),
                      keep},
       .edit = [](Edit& edit) { replace_palette(edit, load_palette(edit.args.text("file"))); }});
  table.push_back({.id = "palette.save",
                   .label = "Save palette",
                   .help = "Writes the palette to a file.",
                   .parameters = {required(ParameterType::path, "file",
                                           "A GIMP .gpl, JASC .pal or .hex file.")},
                   .traits = {.writes_file = true},
                   .edit = [](Edit& edit) {
                     edit.notes = save_palette(edit.work.scene.palette, edit.args.text("file"));
                   }});
}

}  // namespace

ColorIndex append_color(Palette& palette, const Ramp& ramp) {
  if (palette.size() >= max_colors)
    fail("a palette holds at most {}", counted(max_colors, "color"));
  const bool tints = ramp.shadow == Rgb() && shades_of(palette) == Shades::tinted;
  palette.ramps.edit().push_back(tints ? with_shades(ramp, Shades::tinted) : ramp);
  return static_cast<ColorIndex>(palette.size() - 1);
}

ColorIndex find_or_append_color(Palette& palette, const Ramp& ramp) {
  const auto found = palette.find(ramp.color);
  return found ? *found : append_color(palette, ramp);
}

void add_color_commands(CommandTable& table) {
  const Parameter index =
      required(ParameterType::integer, "index", "A place in the palette, from 0.", {0, max_colors});
  table.push_back(
      {.id = "color",
       .label = "Color selection",
       .help = "Colors the selected polygons, and makes that the color in use for new ones.",
       .menu = "Color",
       .parameters = {optional(ParameterType::integer, "index",
                               "A place in the palette, if not the color in use.", {0, max_colors}),
                      optional(ParameterType::rgb, "rgb",
                               "A color instead. The palette gains it if need be.")},
       .traits = {.has_own_control = true, .scope = Scope::meshes},
       .edit = color_selection});
  table.push_back({.id = "color.use",
                   .label = "Use color",
                   .help = "Sets the color for new polygons.",
                   .parameters = {index},
                   .edit = [](Edit& edit) { edit.work.color = given_index(edit); }});
  table.push_back({.id = "paint",
                   .label = "Paint",
                   .help = "Colors polygons by number, and leaves the selection alone.",
                   .parameters = {required(ParameterType::ids, "ids", "Their numbers."), index,
                                  object_parameter()},
                   .edit = paint_polygons});
  add_palette_commands(table, index);
}

}  // namespace ved::edits
