#include "gui/dialogs/picture_choices.hpp"

namespace ved::gui {
namespace {

constexpr std::array<std::string_view, 5> picture_kind_names{"still", "svg", "gif", "sheet",
                                                             "frames"};

/// Copies each choice from the settings, or to them.
class ChoiceCopier {
 public:
  enum class Way { from_settings, to_settings };
  ChoiceCopier(Settings& settings, Way way) : settings_(settings), way_(way) {}

  void copy_all(PictureChoices& choices) {
    copy("kind", choices.kind, picture_kind_names);
    copy("outline-color", choices.outline_color, {.type = ParameterType::rgb});
    copy("as-target", choices.as_target);
    copy("turn-frames", choices.turn_frames, max_turntable_frames);
    copy("sheet-frames", choices.sheet_frames, max_turntable_frames);
    copy("directions", choices.directions, max_directions);
    copy("seconds", choices.seconds, {.min = 1, .max = 12});
    copy_drawing("", choices.picture, choices.outline_color);
    copy_drawing("sheet-", choices.sheet, choices.outline_color);
    // A sheet's camera is its own, where a picture's follows the view.
    ShotOptions& sheet = choices.sheet.shot;
    copy("sheet-yaw", sheet.orbit.x, Parameter());
    copy("sheet-pitch", sheet.orbit.y, Parameter());
    copy("sheet-roll", sheet.rotate.z, Parameter());
    copy("sheet-camera", sheet.camera, framing_names);
    copy("sheet-mode", sheet.mode, draw_mode_names);
    copy("sheet-shading", sheet.shading);
  }

 private:
  void copy_drawing(const std::string& prefix, PictureChoices::Drawing& drawing, Rgb outline) {
    copy(prefix + "width", drawing.shot.size.width, max_shot_side);
    copy(prefix + "height", drawing.shot.size.height, max_shot_side);
    copy(prefix + "antialias", drawing.shot.antialias, 4);
    copy(prefix + "background", drawing.background, {.type = ParameterType::rgb});
    copy(prefix + "transparent", drawing.transparent);
    copy(prefix + "uses-view", drawing.uses_view);
    copy(prefix + "in-place", drawing.in_place);
    copy(prefix + "shadows", drawing.finish.shadows);
    copy(prefix + "outline-width", drawing.finish.outline_width, max_outline_width);
    Finish& finish = drawing.finish;
    copy(prefix + "look", finish.look, look_names);
    copy(prefix + "gradient", finish.gradient);
    copy(prefix + "outline-along", finish.outlined, outlined_names);
    copy(prefix + "dither", finish.colors.dither);
    copy(prefix + "normal-map", finish.normals);
    copy(prefix + "palette", drawing.palette, {.type = ParameterType::text});
    int shades = finish.colors.shades.value_or(0);
    copy(prefix + "shades", shades,
         {.type = ParameterType::integer, .min = 0, .max = max_sprite_shades});
    finish.colors.shades = shades > 0 ? std::optional(shades) : std::nullopt;
    bool outlined = drawing.finish.outline.has_value();
    copy(prefix + "outline", outlined);
    drawing.finish.outline = outlined ? std::optional(outline) : std::nullopt;
  }

  template <class Choice>
  void copy(const std::string& name, Choice& choice, const Parameter& parameter) {
    const std::string key = "picture " + name;
    if (way_ == Way::to_settings) {
      settings_.dialogs[key] = value_text(choice);
    } else if (const auto kept = settings_.dialog_value(key, parameter)) {
      choice = std::get<Choice>(*kept);
    }
  }

  void copy(const std::string& name, bool& on) { copy(name, on, {.type = ParameterType::flag}); }

  void copy(const std::string& name, int& count, int most) {
    copy(name, count, {.type = ParameterType::integer, .min = 1, .max = 1.0 * most});
  }

  template <class Enum, std::size_t count>
  void copy(const std::string& name, Enum& choice,
            const std::array<std::string_view, count>& names) {
    std::string word(name_of(names, choice));
    copy(name, word, {.type = ParameterType::choice, .choices = {names.begin(), names.end()}});
    choice = parse_name<Enum>(names, word).value();
  }

  Settings& settings_;
  Way way_;
};

}  // namespace

PictureChoices PictureChoices::kept_in(const Settings& settings) {
  PictureChoices choices;
  Settings kept = settings;
  ChoiceCopier(kept, ChoiceCopier::Way::from_settings).copy_all(choices);
  return choices;
}

void PictureChoices::keep_in(Settings& settings) const {
  PictureChoices choices = *this;
  ChoiceCopier(settings, ChoiceCopier::Way::to_settings).copy_all(choices);
}

}  // namespace ved::gui
