#include "editor/edits/groups.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/shades.hpp"

namespace ved::edits {
namespace {

void set_studio_look(Edit& edit) {
  StudioLook& look = edit.work.scene.look;
  if (edit.args.has("mood")) look = in_mood(look, edit.args.choice<Mood>("mood", mood_names));
  const auto take = [&]<class Type>(std::string_view name, Type& value) {
    if (edit.args.has(name)) value = edit.args.get<Type>(name);
  };
  take("azimuth", look.azimuth);
  take("elevation", look.elevation);
  take("softness", look.softness);
  take("sun", look.sun);
  take("sky", look.sky);
  take("top", look.top);
  take("bottom", look.bottom);
  take("haze", look.haze);
  take("floor", look.floor);
}

void set_palette_shades(Edit& edit) {
  Palette& palette = edit.work.scene.palette;
  palette = with_shades(palette, edit.args.choice<Shades>("to", shades_names));
}

}  // namespace

void add_look_commands(CommandTable& table) {
  Parameter mood = choice("mood", "Sets all but the azimuth and the floor.", mood_names);
  mood.optional = true;
  table.push_back(
      {.id = "look",
       .label = "Studio look",
       .help = "Sets the light and the background of studio pictures.",
       .parameters =
           {mood,
            optional(ParameterType::number, "azimuth",
                     "The sun's degrees from the front toward the right.", {-360, 360}),
            optional(ParameterType::number, "elevation", "Its degrees above the horizon.", {0, 90}),
            optional(ParameterType::number, "softness",
                     "Its radius in degrees. A larger sun blurs shadows more.",
                     {0, max_sun_softness}),
            optional(ParameterType::rgb, "sun", "The color of sunlight."),
            optional(ParameterType::rgb, "sky", "The color of the light from all around."),
            optional(ParameterType::rgb, "top", "The background's color at the top."),
            optional(ParameterType::rgb, "bottom", "The background's color at the bottom."),
            optional(ParameterType::number, "haze", "How far the back of the scene fades.", {0, 1}),
            optional(ParameterType::flag, "floor", "Whether an unseen floor catches the shadow.")},
       .edit = set_studio_look});
  table.push_back({.id = "palette.shades",
                   .label = "Tint the shades",
                   .help = "Lets every color shade toward a tint of its own, or toward black. New "
                           "colors then do the same. Shadow colors that you chose stay.",
                   .menu = "Color",
                   .parameters = {choice("to", "tinted", "Where the shades lead.", shades_names)},
                   .edit = set_palette_shades});
}

}  // namespace ved::edits
