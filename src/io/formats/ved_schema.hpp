#pragma once

#include <array>
#include <string_view>

// The shape of a .ved file, as docs/ved-format.md describes it.

namespace ved::io {

inline constexpr int ved_version = 1;
inline constexpr std::size_t max_json_depth = 32;

enum class JsonKind { object, array, string, number, boolean, null };

/// Each place where a value can stand. The busiest come first, as they are searched in order.
enum class Field {
  polygon_dots,
  polygon_color,
  polygon_hidden,
  corner,
  coordinate,
  dot,
  polygon,
  document,
  format,
  version,
  target,
  light,
  light_direction,
  light_coordinate,
  light_ambient,
  light_maximum,
  palette,
  ramp,
  ramp_color,
  ramp_shadow,
  objects,
  object,
  object_name,
  object_hidden,
  mirror,
  mirror_axis,
  mirror_at,
  dots,
  polygons,
  references,
  reference,
  reference_side,
  reference_name,
  reference_center,
  center_coordinate,
  reference_height,
  reference_opacity,
  reference_file,
  unknown,
};

struct FieldRule {
  Field field;
  Field parent;
  std::string_view name;  ///< Its key or, in an array, what messages call it.
  JsonKind kind;
  bool required = false;
  unsigned length = 0;  ///< Of an array, if fixed.
};

inline constexpr auto field_rules = [] {
  using Kind = JsonKind;
  return std::to_array<FieldRule>({
      {Field::polygon_dots, Field::polygon, "dots", Kind::array, true},
      {Field::polygon_color, Field::polygon, "color", Kind::number},
      {Field::polygon_hidden, Field::polygon, "hidden", Kind::boolean},
      {Field::corner, Field::polygon_dots, "a dot number", Kind::number},
      {Field::coordinate, Field::dot, "a coordinate", Kind::number},
      {Field::dot, Field::dots, "a dot", Kind::array, false, 3},
      {Field::polygon, Field::polygons, "a polygon", Kind::object},
      {Field::document, Field::unknown, "a ved document", Kind::object},
      {Field::format, Field::document, "format", Kind::string, true},
      {Field::version, Field::document, "version", Kind::number, true},
      {Field::target, Field::document, "target", Kind::string},
      {Field::light, Field::document, "light", Kind::object},
      {Field::light_direction, Field::light, "direction", Kind::array, false, 3},
      {Field::light_coordinate, Field::light_direction, "a coordinate", Kind::number},
      {Field::light_ambient, Field::light, "ambient", Kind::number},
      {Field::light_maximum, Field::light, "maximum", Kind::number},
      {Field::palette, Field::document, "palette", Kind::array},
      {Field::ramp, Field::palette, "a palette entry", Kind::object},
      {Field::ramp_color, Field::ramp, "color", Kind::string, true},
      {Field::ramp_shadow, Field::ramp, "shadow", Kind::string},
      {Field::objects, Field::document, "objects", Kind::array, true},
      {Field::object, Field::objects, "an object", Kind::object},
      {Field::object_name, Field::object, "name", Kind::string},
      {Field::object_hidden, Field::object, "hidden", Kind::boolean},
      {Field::mirror, Field::object, "mirror", Kind::object},
      {Field::mirror_axis, Field::mirror, "axis", Kind::string, true},
      {Field::mirror_at, Field::mirror, "at", Kind::number},
      {Field::dots, Field::object, "dots", Kind::array, true},
      {Field::polygons, Field::object, "polygons", Kind::array, true},
      {Field::references, Field::document, "references", Kind::array},
      {Field::reference, Field::references, "a reference image", Kind::object},
      {Field::reference_side, Field::reference, "side", Kind::string, true},
      {Field::reference_name, Field::reference, "name", Kind::string},
      {Field::reference_center, Field::reference, "center", Kind::array, false, 2},
      {Field::center_coordinate, Field::reference_center, "a coordinate", Kind::number},
      {Field::reference_height, Field::reference, "height", Kind::number},
      {Field::reference_opacity, Field::reference, "opacity", Kind::number},
      {Field::reference_file, Field::reference, "file", Kind::string, true},
  });
}();

constexpr const FieldRule& rule_of(Field field) { return field_rules[static_cast<int>(field)]; }

static_assert(
    [] {
      for (const FieldRule& rule : field_rules) {
        if (&rule_of(rule.field) != &rule) return false;
      }
      return true;
    }(),
    "field_rules must be in the order of Field");

}  // namespace ved::io
