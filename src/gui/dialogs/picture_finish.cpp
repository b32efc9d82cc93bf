#include "gui/dialogs/picture_finish.hpp"

#include <algorithm>

#include "gui/widgets/widgets.hpp"
#include "ved/io/palette_file.hpp"

namespace ved::gui {
namespace {

constexpr std::string_view documents_palette = "the document's";

bool is_in_studio(const PictureChoices::Drawing& drawing) {
  return drawing.finish.is_studio() && drawing.shot.shading;
}

void draw_look_rows(const Ui& ui, PictureChoices::Drawing& drawing) {
  Finish& finish = drawing.finish;
  const bool studio = is_in_studio(drawing);
  row(ui, "Look", "The Scene tab sets the studio look's sun and colors");
  if (studio) ImGui::SetNextItemWidth(share(2));
  LookKind look = studio ? LookKind::studio : LookKind::flat;
  if (enum_field("##look", look, look_names)) {
    finish.look = look;
    drawing.shot.shading = true;
  }
  if (studio) {
    std::vector<std::string_view> moods{"as it is set"};
    moods.insert(moods.end(), mood_names.begin(), mood_names.end());
    std::size_t mood = finish.mood ? static_cast<std::size_t>(*finish.mood) + 1 : 0;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(share(1));
    if (choice_field("##mood", mood, moods))
      finish.mood = mood == 0 ? std::nullopt : std::optional(static_cast<Mood>(mood - 1));
  }
}

void draw_background_row(const Ui& ui, PictureChoices::Drawing& drawing, bool studio) {
  enum class Backdrop { transparent, color, gradient };
  constexpr std::array<std::string_view, 3> names{"transparent", "color", "gradient"};
  Backdrop backdrop = drawing.transparent                 ? Backdrop::transparent
                      : studio && drawing.finish.gradient ? Backdrop::gradient
                                                          : Backdrop::color;
  const bool has_color = backdrop == Backdrop::color;
  row(ui, "Background");
  if (has_color) ImGui::SetNextItemWidth(share(2));
  if (enum_field("##backdrop", backdrop, std::span(names).first(studio ? 3 : 2))) {
    drawing.transparent = backdrop == Backdrop::transparent;
    if (studio) drawing.finish.gradient = backdrop != Backdrop::color;
  }
  if (!has_color) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(share(1));
  color_field("##background", drawing.background);
}

void draw_outline_rows(const Ui& ui, Finish& finish, Rgb& color) {
  row(ui, "");
  if (bool outlined = finish.outline.has_value(); ImGui::Checkbox("Outline", &outlined))
    finish.outline = outlined ? std::optional(color) : std::nullopt;
  if (!finish.outline) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(share(1));
  color_field("##outline", color);
  row(ui, "Its width", "In pixels. One is crisp, for sprites");
  ImGui::SetNextItemWidth(share(3));
  integer_field("##outline width", finish.outline_width, 1, max_outline_width);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(share(1));
  enum_field("##outlined", finish.outlined, outlined_names);
  tooltip("Around the model, also between objects, or also along creases");
}

void draw_color_limit_rows(const Ui& ui, PictureChoices::Drawing& drawing, bool is_png) {
  ColorLimit& limit = drawing.finish.colors;
  row(ui, "Shades", "Of each color. With a limit, the picture is pixel art");
  int shades = limit.shades.value_or(0);
  if (ImGui::SliderInt("##shades", &shades, 0, 8, shades == 0 ? "any" : "%d",
                       ImGuiSliderFlags_AlwaysClamp))
    limit.shades = shades > 0 ? std::optional(shades) : std::nullopt;

  std::vector<std::string_view> names = built_in_palette_names();
  names.insert(names.begin(), {"any colors", documents_palette});
  std::size_t chosen = (std::ranges::find(names, drawing.palette) - names.begin()) % names.size();
  row(ui, "Palette", "The picture keeps to these colors");
  if (choice_field("##palette", chosen, names)) drawing.palette = chosen == 0 ? "" : names[chosen];

  row(ui, "");
  ImGui::BeginDisabled(!limit.shades && chosen == 0);
  ImGui::Checkbox("Dither", &limit.dither);
  ImGui::EndDisabled();
  if (!is_png) return;
  ImGui::SameLine();
  ImGui::Checkbox("Normal map", &drawing.finish.normals);
  tooltip("A second picture, for engines that light sprites");
}

}  // namespace

void draw_finish_settings(const Ui& ui, PictureChoices& choices, PictureChoices::Drawing& drawing,
                          bool takes_finish) {
  Finish& finish = drawing.finish;
  const bool had_shadow_or_outline = finish.shadows || finish.outline;
  row(ui, "Mode");
  enum_field("##mode", drawing.shot.mode, draw_mode_names);
  if (takes_finish) draw_look_rows(ui, drawing);
  const bool studio = takes_finish && is_in_studio(drawing);
  const bool is_pixel_art = takes_finish && (finish.colors.shades || !drawing.palette.empty());
  if (choices.kind != PictureKind::svg) {
    row(ui, "Antialiasing");
    ImGui::BeginDisabled(is_pixel_art);
    ImGui::SliderInt("##antialias", &drawing.shot.antialias, 1, 4,
                     drawing.shot.antialias == 1 || is_pixel_art ? "off" : "%d per side",
                     ImGuiSliderFlags_AlwaysClamp);
    ImGui::EndDisabled();
  }
  draw_background_row(ui, drawing, studio);
  if (!studio) {
    row(ui, "Light");
    ImGui::Checkbox("Shading", &drawing.shot.shading);
  }
  if (!takes_finish) {
    return wrapped(
        "The studio look, shadows, outlines and pixel art need solid mode, and no SVG or target.",
        ui.colors().faint);
  }
  if (!studio) {
    ImGui::SameLine();
    ImGui::Checkbox("Shadows", &finish.shadows);
  } else if (drawing.transparent) {
    row(ui, "");
    ImGui::Checkbox("Shadow on the ground", &finish.shadows);
  }
  draw_outline_rows(ui, finish, choices.outline_color);
  draw_color_limit_rows(ui, drawing, choices.kind != PictureKind::gif);
  if ((finish.shadows || finish.outline) && !had_shadow_or_outline && drawing.background == Rgb())
    drawing.background = paper_color;
}

Finish chosen_finish(const PictureChoices& choices, const PictureChoices::Drawing& drawing,
                     const Palette& own) {
  Finish finish = drawing.finish;
  if (!is_in_studio(drawing)) finish.look = LookKind::flat;
  if (finish.is_studio() && !drawing.transparent) finish.shadows = false;
  if (finish.outline) finish.outline = choices.outline_color;
  if (choices.kind == PictureKind::gif) finish.normals = false;
  const std::vector<std::string_view> built_in = built_in_palette_names();
  const bool is_built_in = std::ranges::find(built_in, drawing.palette) != built_in.end();
  if (!is_built_in && drawing.palette != documents_palette) return finish;
  const Palette palette = is_built_in ? built_in_palette(drawing.palette) : own;
  for (const Ramp& ramp : palette.ramps) finish.colors.palette.push_back(ramp.color);
  return finish;
}

}  // namespace ved::gui
