#pragma once

#include <pugixml.hpp>

#include "ved/ops/relief.hpp"

namespace ved::io::svg {

/// An element's lengths. Percentages are of the viewport.
struct Lengths {
  pugi::xml_node element;
  Vec2 viewport;

  std::optional<double> across(const char* name) const;
  std::optional<double> down(const char* name) const;

  Vec2 point(const char* x, const char* y, const Vec2& otherwise = Vec2(0)) const;
};

bool is_shape(std::string_view tag);

/// Draws a path or a basic shape. False if its data has a fault, up to which it is drawn.
bool draw_shape(std::string_view tag, const Lengths& lengths, ops::Pen& pen);

void draw_rectangle(const Vec2& corner, const Vec2& size, const Vec2& radii, ops::Pen& pen);

}  // namespace ved::io::svg
