#include "io/formats/ved_builder.hpp"

#include <charconv>

#include "io/codecs.hpp"
#include "io/encoding.hpp"
#include "io/formats/ved_plain_rows.hpp"
#include "io/scene_checks.hpp"
#include "io/text_scanner.hpp"

namespace ved::io {
namespace {

double json_real(std::string_view text) {
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) {
    fail("the number {} is out of range", excerpt(text));
  }
  return value;
}

template <class Integer>
Integer json_integer(std::string_view text, std::string_view what) {
  using Limits = std::numeric_limits<Integer>;
  Integer value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && stop == text.data() + text.size()) return value;
  const double real = json_real(text);
  if (real != std::floor(real) || real < Limits::min() || real > Limits::max()) {
    fail("{} must be a whole number from {} to {}, not {}", what, Limits::min(), Limits::max(),
         excerpt(text));
  }
  return static_cast<Integer>(real);
}

Rgb json_color(std::string_view text) {
  const auto color = parse_rgb(text);
  if (!color) fail("a color must be six hexadecimal digits, not {}", excerpt(text));
  return *color;
}

template <class Enum>
Enum json_choice(std::span<const std::string_view> names, std::string_view text) {
  const auto choice = parse_name<Enum>(names, text);
  if (!choice) fail("expected {}, but found {}", list_of(names), excerpt(text));
  return *choice;
}

}  // namespace

void require_known_version(std::string_view text) {
  const auto version = json_integer<std::uint32_t>(text, "the version");
  if (version == 0) fail("there is no version 0");
  if (version > ved_version) {
    fail(
        "a newer ved wrote this file in version {} of the format, and this one reads version {}; "
        "update ved to open it",
        version, ved_version);
  }
}

void VedBuilder::require_room() const {
  require_within_limits({finished_.dots + mesh_.dots.size(),
                         finished_.polygons + mesh_.styles.size(),
                         finished_.corners + mesh_.corners.size()});
}

void VedBuilder::open(Field field) {
  if (field == Field::palette) scene_.palette.ramps = {};
}

std::size_t VedBuilder::take_plain_rows(Field list, std::string_view text) {
  if (list != Field::dots && list != Field::polygons) return 0;
  const std::size_t taken = list == Field::dots ? read_plain_dots(text, report_step, mesh_)
                                                : read_plain_polygons(text, report_step, mesh_);
  require_room();
  return taken;
}

void VedBuilder::close(Field field) {
  switch (field) {
    case Field::dot:
      require_position(position_);
      mesh_.add_dot(position_);
      return require_room();
    case Field::polygon:
      if (mesh_.corners.size() == mesh_.starts.back()) fail("the polygon has no dots");
      mesh_.close_polygon(std::exchange(style_, {}));
      return require_room();
    case Field::mirror:
      object_.mirror = std::exchange(mirror_, {});
      return;
    case Field::object:
      finished_.dots += mesh_.dots.size();
      finished_.polygons += mesh_.styles.size();
      finished_.corners += mesh_.corners.size();
      object_.mesh = mesh_.finish();
      require_valid(object_);
      scene_.objects.push_back(std::exchange(object_, {}));
      return require_object_count(scene_.objects.size());
    case Field::ramp:
      scene_.palette.ramps.edit().push_back(std::exchange(ramp_, {}));
      [[fallthrough]];
    case Field::palette:
      return require_color_count(scene_.palette.size());
    case Field::light:
      return require_valid(scene_.light);
    case Field::reference:
      scene_.references.push_back(std::exchange(reference_, {}));
      return require_valid(scene_.references);
    default:
      return;
  }
}

void VedBuilder::number(Field field, std::string_view text, std::size_t place) {
  const auto axis = static_cast<int>(place);
  switch (field) {
    case Field::corner:
      mesh_.corners.emplace_back(json_integer<std::uint32_t>(text, "a dot number"));
      // The dots may follow the polygons, in which case the object is checked at its end.
      if (!mesh_.dots.empty() && mesh_.corners.back() >= mesh_.dots.size()) {
        fail("polygon {} uses dot {}, but the object has {}", mesh_.styles.size(),
             mesh_.corners.back().value, counted(mesh_.dots.size(), "dot"));
      }
      if (mesh_.corners.size() > max_corners) require_room();
      break;
    case Field::coordinate:
      position_[axis] = json_real(text);
      break;
    case Field::polygon_color:
      style_.color = json_integer<ColorIndex>(text, "a color");
      break;
    case Field::version:
      require_known_version(text);
      break;
    case Field::light_coordinate:
      scene_.light.direction[axis] = json_real(text);
      break;
    case Field::light_ambient:
      scene_.light.ambient = json_real(text);
      break;
    case Field::light_maximum:
      scene_.light.maximum = json_real(text);
      break;
    case Field::mirror_at:
      mirror_.at = json_real(text);
      break;
    case Field::center_coordinate:
      reference_.center[axis] = json_real(text);
      break;
    case Field::reference_height:
      reference_.height = json_real(text);
      break;
    case Field::reference_opacity:
      reference_.opacity = json_real(text);
      break;
    default:
      break;
  }
}

void VedBuilder::string(Field field, std::string_view text) {
  switch (field) {
    case Field::format:
      if (text != "ved") fail("the format is {}, not 'ved'", excerpt(text));
      break;
    case Field::target:
      scene_.target = as_utf8(text);
      break;
    case Field::ramp_color:
      ramp_.color = json_color(text);
      break;
    case Field::ramp_shadow:
      ramp_.shadow = json_color(text);
      break;
    case Field::object_name:
      object_.name = as_utf8(text);
      break;
    case Field::mirror_axis:
      mirror_.axis = json_choice<Axis>(axis_names, text);
      break;
    case Field::reference_side:
      reference_.side = json_choice<Side>(side_names, text);
      break;
    case Field::reference_name:
      reference_.name = as_utf8(text);
      break;
    case Field::reference_file:
      reference_.file = decode_base64(text);
      break;
    default:
      break;
  }
}

void VedBuilder::boolean(Field field, bool value) {
  if (field == Field::object_hidden) object_.hidden = value;
  if (field == Field::polygon_hidden && value) style_.visibility = Visibility::hidden;
}

}  // namespace ved::io
