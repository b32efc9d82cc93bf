#pragma once

#include "io/drawing/svg_color.hpp"
#include "io/drawing/svg_style.hpp"
#include "ved/ops/relief.hpp"

namespace ved::io::svg {

/// What `fill` says.
struct Fill {
  enum class Kind { none, plain, current_color, gradient, pattern };

  Kind kind = Kind::plain;
  Color color;
};

/// How shapes are painted, which an element hands down to its children.
struct Paint {
  Fill fill;
  Color current_color;
  double fill_opacity = 1;
  double opacity = 1;  ///< Of the element and all around it.
  ops::FillRule fill_rule = ops::FillRule::nonzero;
  ops::FillRule clip_rule = ops::FillRule::nonzero;
  bool is_stroked = false;
  bool is_visible = true;

  void take_over(const Properties& properties, Document& document, const StyleSheet& sheet);

  /// The one color of a shape. Nothing if it is not filled.
  std::optional<Rgb> flat_color(Document& document) const;
};

/// The "#id" of "url(#id)". Empty if the value is no URL.
std::string_view url_of(std::string_view value);

}  // namespace ved::io::svg
