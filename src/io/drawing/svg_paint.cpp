#include "io/drawing/svg_paint.hpp"

#include "io/drawing/svg_scanner.hpp"
#include "ved/io/drawings.hpp"
#include "ved/model/color_space.hpp"
#include "ved/model/text.hpp"

namespace ved::io::svg {
namespace {

double opacity_of(std::string_view value, double otherwise) {
  return std::clamp(parse_length(value, 1).value_or(otherwise), 0.0, 1.0);
}

/// The mean of the stops, which a gradient may borrow from another. Clear ones do not count.
Fill gradient_fill(pugi::xml_node gradient, Document& document, const StyleSheet& sheet) {
  Vec3 sum(0);
  double weight = 0;
  int stops = 0;
  for (int depth = 0; stops == 0 && !gradient.empty() && depth < max_svg_nesting; ++depth) {
    for (const pugi::xml_node stop : gradient.children()) {
      document.spend(1);
      if (document.tag(stop) != "stop") continue;
      const Properties properties = sheet.properties_of(stop);
      const Color color = parse_color(properties["stop-color"]).value_or(Color());
      const double alpha = color.alpha * opacity_of(properties["stop-opacity"], 1);
      sum += to_channels(color.rgb) * alpha;
      weight += alpha;
      ++stops;
    }
    gradient = document.find(sheet.properties_of(gradient).link());
  }
  if (weight == 0) return {Fill::Kind::none};
  return {Fill::Kind::gradient, {to_rgb(sum / weight), weight / stops}};
}

std::optional<Fill> parse_fill(std::string_view value, Document& document,
                               const StyleSheet& sheet) {
  if (const std::string_view url = url_of(value); !url.empty()) {
    const pugi::xml_node server = document.find(url);
    if (document.tag(server).ends_with("Gradient")) return gradient_fill(server, document, sheet);
    if (document.tag(server) == "pattern") return Fill{Fill::Kind::pattern};
    document.omit(Omission::reference);
    value = trim(value.substr(value.find(')') + 1));
    if (value.empty()) return Fill{Fill::Kind::none};
  }
  if (lower_case(value) == "none") return Fill{Fill::Kind::none};
  if (lower_case(value) == "currentcolor") return Fill{Fill::Kind::current_color};
  if (const std::optional<Color> color = parse_color(value)) return Fill{.color = *color};
  document.omit(Omission::value);
  return std::nullopt;
}

}  // namespace

void Paint::take_over(const Properties& properties, Document& document, const StyleSheet& sheet) {
  const auto take_rule = [&](std::string_view name, ops::FillRule& rule) {
    if (properties.is(name, "evenodd")) rule = ops::FillRule::even_odd;
    if (properties.is(name, "nonzero")) rule = ops::FillRule::nonzero;
  };
  if (!properties["fill"].empty())
    fill = parse_fill(properties["fill"], document, sheet).value_or(fill);
  current_color = parse_color(properties["color"]).value_or(current_color);
  fill_opacity = opacity_of(properties["fill-opacity"], fill_opacity);
  opacity *= opacity_of(properties["opacity"], 1);
  take_rule("fill-rule", fill_rule);
  take_rule("clip-rule", clip_rule);
  if (!properties["stroke"].empty()) is_stroked = properties.has("stroke");
  if (!properties["visibility"].empty()) is_visible = properties.is("visibility", "visible");
}

std::optional<Rgb> Paint::flat_color(Document& document) const {
  const Color& color = fill.kind == Fill::Kind::current_color ? current_color : fill.color;
  const double alpha = color.alpha * fill_opacity * opacity;
  if (is_stroked && opacity > 0) document.omit(Omission::stroke);
  if (fill.kind == Fill::Kind::none || alpha == 0) return std::nullopt;
  if (fill.kind == Fill::Kind::pattern) {
    document.omit(Omission::pattern);
    return std::nullopt;
  }
  if (fill.kind == Fill::Kind::gradient) document.omit(Omission::gradient);
  if (alpha < 1) document.omit(Omission::transparency);
  return color.rgb;
}

std::string_view url_of(std::string_view value) {
  const std::size_t end = value.find(')');
  if (lower_case(value.substr(0, 4)) != "url(" || end == std::string_view::npos) return {};
  std::string_view url = trim(value.substr(4, end - 4));
  if (url.size() >= 2 && (url[0] == '"' || url[0] == '\'')) url = url.substr(1, url.size() - 2);
  return url;
}

}  // namespace ved::io::svg
