#include "io/drawing/svg_viewport.hpp"

#include "io/drawing/svg_scanner.hpp"
#include "io/drawing/svg_transform.hpp"

namespace ved::io::svg {

Mat3 Box::matrix() const { return translation(corner) * stretching(size); }

Mat3 Box::fitted_to(const Vec2& room, const std::string& rule) const {
  const auto says = [&](std::string_view word) { return rule.find(word) != std::string::npos; };
  Vec2 factors = room / size;
  if (!says("none"))
    factors = Vec2(says("slice") ? std::max(factors.x, factors.y) : std::min(factors.x, factors.y));
  const Vec2 share(says("xmin")   ? 0
                   : says("xmax") ? 1
                                  : 0.5,
                   says("ymin")   ? 0
                   : says("ymax") ? 1
                                  : 0.5);
  return translation((room - size * factors) * share) * stretching(factors) * translation(-corner);
}

std::optional<Box> view_box_of(pugi::xml_node element) {
  Scanner scanner(element.attribute("viewBox").value());
  std::array<double, 4> values{};
  for (double& value : values) value = scanner.number().value_or(0);
  if (values[2] <= 0 || values[3] <= 0) return std::nullopt;
  return Box{{values[0], values[1]}, {values[2], values[3]}};
}

}  // namespace ved::io::svg
