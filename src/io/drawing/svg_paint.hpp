#pragma once

#include "io/drawing/svg_color.hpp"
#include "io/drawing/svg_style.hpp"
#include "ved/ops/relief.hpp"

namespace ved::io::svg {

/// Finds the one color that a fill or a stroke gets.
class Paints {
 public:
  /// `current_color` stands in where the file leaves that open.
  Paints(Document& document, StyleSheet& sheet, Rgb current_color)
      : document_(document), sheet_(sheet), current_color_{current_color} {}

  /// `name` is "fill" or "stroke". Nothing if it does not show.
  std::optional<Color> color_of(const Properties& properties, const std::string& name);

  /// Applies the filter that `value` names, if all that it does is to change colors by a matrix.
  /// Cairo and Illustrator put such filters into masks. False for any other filter.
  bool recolor(std::vector<ops::Figure>& figures, std::string_view value);

 private:
  std::optional<Color> plain_color(std::string_view value, const Properties& properties) const;
  Color mean_color(pugi::xml_node gradient);

  Document& document_;
  StyleSheet& sheet_;
  Color current_color_;
  std::map<pugi::xml_node, Color> mean_colors_;
};

/// `matrix` leads from the shape's space to the drawing's. Nothing if the stroke has no width.
std::optional<ops::LineStyle> line_style_of(const Properties& properties, const Mat3& matrix,
                                            const Vec2& viewport);

bool is_stroke_under_fill(const Properties& properties);

}  // namespace ved::io::svg
