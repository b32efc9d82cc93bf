#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>

#include "ved/geometry/math.hpp"

namespace ved::io::svg {

/// An upright rectangle.
struct Box {
  Vec2 corner{0};
  Vec2 size{0};

  /// From the unit square to this.
  Mat3 matrix() const;

  /// From this to a room at the origin. `rule` is that of preserveAspectRatio, in lower case.
  Mat3 fitted_to(const Vec2& room, const std::string& rule) const;
};

std::optional<Box> view_box_of(pugi::xml_node element);

}  // namespace ved::io::svg
