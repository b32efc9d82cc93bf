#include "io/drawing/svg_paint.hpp"

#include <glm/matrix.hpp>

#include "io/drawing/svg_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/io/drawings.hpp"

namespace ved::io::svg {
namespace {

/// The values of an feColorMatrix, if opacity neither changes nor plays a part.
std::optional<Affine> color_matrix_of(std::string_view values) {
  Scanner scanner(values);
  Affine map;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 5; ++column) {
      const std::optional<double> value = scanner.number();
      if (!value) return std::nullopt;
      if (row < 3 && column != 3) {
        (column < 3 ? map.linear[column] : map.offset)[row] = *value;
      } else if (*value != (row == column ? 1 : 0)) {
        return std::nullopt;
      }
    }
  }
  return map;
}

void map_colors(std::vector<ops::Figure>& figures, const Affine& map, bool in_linear_light) {
  for (ops::Figure& figure : figures) {
    const Vec3 channels = to_channels(figure.color);
    figure.color = to_rgb(in_linear_light ? from_linear(glm::max(map(to_linear(channels)), 0.0))
                                          : map(channels));
    map_colors(figure.parts, map, in_linear_light);
  }
}

}  // namespace

std::optional<Color> Paints::color_of(const Properties& properties, const std::string& name) {
  std::string_view value = properties[name];
  std::optional<Color> color;
  if (const std::string_view url = url_of(value); url.empty()) {
    color = plain_color(value, properties);
  } else if (const pugi::xml_node server = document_.find(url);
             document_.tag(server).ends_with("Gradient")) {
    if (!mean_colors_.contains(server)) mean_colors_[server] = mean_color(server);
    color = mean_colors_[server];
    document_.omit(Omission::gradient);
  } else if (document_.tag(server) == "pattern") {
    document_.omit(Omission::pattern);
  } else {
    document_.omit(Omission::reference);
    color = plain_color(trim(value.substr(value.find(')') + 1)), properties);
  }
  if (color) color->alpha *= properties.share(name + "-opacity");
  return color && color->alpha > 0 ? color : std::nullopt;
}

bool Paints::recolor(std::vector<ops::Figure>& figures, std::string_view value) {
  const pugi::xml_node filter = document_.find(url_of(value));
  const pugi::xml_node step = filter.first_child();
  if (step != filter.last_child() || document_.tag(step) != "feColorMatrix") return false;
  const Properties& properties = sheet_.properties_in_place(step);
  const std::optional<Affine> map = color_matrix_of(properties["values"]);
  if (map) map_colors(figures, *map, properties.is("color-interpolation-filters", "linearrgb"));
  return map.has_value();
}

std::optional<Color> Paints::plain_color(std::string_view value,
                                         const Properties& properties) const {
  if (lower_case(value) != "currentcolor") return parse_color(value);
  return parse_color(properties["color"]).value_or(current_color_);
}

/// Of the stops, which a gradient may borrow from another. Clear ones add no color.
Color Paints::mean_color(pugi::xml_node gradient) {
  Vec3 sum(0);
  double weight = 0;
  int stops = 0;
  for (int depth = 0; stops == 0 && !gradient.empty() && depth < max_svg_nesting; ++depth) {
    for (const pugi::xml_node stop : gradient.children()) {
      document_.spend(16);
      if (document_.tag(stop) != "stop") continue;
      const Properties properties =
          sheet_.properties_of(stop, sheet_.properties_in_place(gradient));
      const Color color = plain_color(properties["stop-color"], properties).value_or(Color());
      const double alpha = color.alpha * properties.share("stop-opacity");
      sum += to_channels(color.rgb) * alpha;
      weight += alpha;
      ++stops;
    }
    gradient = document_.find(sheet_.properties_in_place(gradient).link());
  }
  if (weight == 0) return {.alpha = 0};
  return {to_rgb(sum / weight), weight / stops};
}

std::optional<ops::LineStyle> line_style_of(const Properties& properties, const Mat3& matrix,
                                            const Vec2& viewport) {
  constexpr std::array<std::string_view, 3> cap_names{"butt", "round", "square"};
  constexpr std::array<std::string_view, 3> join_names{"miter", "round", "bevel"};
  const double whole = mean_side(viewport);
  ops::LineStyle style;
  style.width = parse_length(properties["stroke-width"], whole).value_or(style.width);
  style.cap = parse_name<ops::LineCap>(cap_names, properties["stroke-linecap"]).value_or(style.cap);
  style.join =
      parse_name<ops::LineJoin>(join_names, properties["stroke-linejoin"]).value_or(style.join);
  style.miter_limit = parse_number(properties["stroke-miterlimit"]).value_or(style.miter_limit);
  style.dashes = parse_dashes(properties["stroke-dasharray"], whole).value_or(style.dashes);
  style.dash_offset = parse_length(properties["stroke-dashoffset"], whole).value_or(0);
  if (const double length = parse_number(properties["pathLength"]).value_or(0); length > 0)
    style.path_length = length;
  // The drawing's space is that of the page's pixels.
  if (!properties.is("vector-effect", "non-scaling-stroke"))
    style.matrix = Mat3(matrix[0], matrix[1], Vec3(0, 0, 1));
  for (const Vec3& way : {style.matrix[0], style.matrix[1]}) {
    if (!within_limits(way * style.width)) fail("a stroke is more than {:g} wide", max_coordinate);
  }
  if (!std::isnormal(style.width * style.width * glm::determinant(style.matrix)))
    return std::nullopt;
  return style;
}

bool is_stroke_under_fill(const Properties& properties) {
  const std::string order = lower_case(properties["paint-order"]);
  return order.find("stroke") < order.find("fill");
}

}  // namespace ved::io::svg
