#pragma once

#include <map>

#include "editor/edits/scripted.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/io/drawings.hpp"

namespace ved::test {

inline std::string svg_of(const std::string& body) {
  return "<svg xmlns='http://www.w3.org/2000/svg'>" + body + "</svg>";
}

/// 100 high and 10 deep.
inline Mesh relief_of(const std::string& body, double bevel = 0, int detail = 6) {
  return ops::make_relief(parse_svg(svg_of(body)).drawing, {100, 10, bevel, detail});
}

inline std::string refusal_of(const std::string& body) {
  return error_of([&] { relief_of(body); });
}

inline std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

/// The flat model of a page of 100 by 100, which is white where the body leaves it bare.
class FlatPage {
 public:
  explicit FlatPage(const std::string& body, const std::string& doctype = "") {
    const SvgDrawing svg =
        parse_svg(doctype + "<svg viewBox='0 0 100 100'><path d='M0 0h100v100H0z' fill='#fff'/>" +
                  body + "</svg>");
    notes = svg.notes;
    mesh_ = ops::make_relief(svg.drawing, {.height = 100, .depth = 0, .detail = 32}, nullptr,
                             &palette_);
  }

  /// As "rrggbb". y runs down.
  std::string color_at(double x, double y) const {
    for (const PolygonId id : mesh_.polygon_ids()) {
      if (encloses({mesh_, id}, {0, 0, 1}, {x - 50, 50 - y, 0})) return color_of(id);
    }
    return "a hole";
  }

  double area_of(const std::string& color) const {
    double sum = 0;
    for (const PolygonId id : mesh_.polygon_ids())
      sum += color_of(id) == color ? area_vector({mesh_, id}).z : 0;
    return sum;
  }

  Notes notes;

 private:
  std::string color_of(PolygonId id) const {
    return to_text(palette_[mesh_.styles[id].color].color);
  }

  Mesh mesh_;
  Palette palette_;
};

}  // namespace ved::test
