#include <algorithm>

#include "io/drawing/svg_paint.hpp"
#include "io/drawing/svg_scanner.hpp"
#include "io/drawing/svg_shapes.hpp"
#include "io/drawing/svg_transform.hpp"
#include "io/drawing/svg_viewport.hpp"
#include "ved/base/text.hpp"
#include "ved/io/drawings.hpp"

namespace ved {
namespace io::svg {
namespace {

bool is_group(std::string_view tag) { return tag == "g" || tag == "a" || tag == "switch"; }
bool is_text(std::string_view tag) {
  return tag == "text" || tag == "flowRoot" || tag == "foreignObject";
}

bool is_graphic(std::string_view tag) {
  return is_group(tag) || is_text(tag) || is_shape(tag) || tag == "svg" || tag == "use" ||
         tag == "image";
}

/// The language is always English, so that a file gives the same model to everyone.
bool meets_conditions(pugi::xml_node element) {
  if (!trim(element.attribute("requiredExtensions").value()).empty()) return false;
  const pugi::xml_attribute languages = element.attribute("systemLanguage");
  const std::string lower = lower_case(languages.value());
  return languages.empty() || std::ranges::any_of(list_items(lower), [](std::string_view tag) {
           return tag == "en" || tag.starts_with("en-");
         });
}

class Reader {
 public:
  Reader(std::string_view bytes, Rgb current_color)
      : document_(bytes), sheet_(document_), paints_(document_, sheet_, current_color) {}

  SvgDrawing read() {
    SvgDrawing result;
    const Properties none;
    draw(document_.root(), {.figures = &result.drawing.figures, .parent = &none});
    result.notes = document_.notes();
    if (result.drawing.figures.empty()) {
      std::string message = "it has no filled or stroked shapes";
      for (const std::string& note : result.notes) (message += "; ") += note;
      throw Error(message);
    }
    return result;
  }

 private:
  /// Only the bare geometry of shapes counts in a clip path, or for a bounding box.
  enum class Purpose { painting, clipping, measuring };

  /// What an element inherits.
  struct Context {
    std::vector<ops::Figure>* figures = nullptr;
    const Properties* parent = nullptr;
    Mat3 matrix = stretching({1, -1});
    Vec2 viewport{100};
    std::vector<ops::Stencil> stencils;
    int depth = 0;
    Purpose purpose = Purpose::painting;
  };

  struct Element {
    pugi::xml_node node;
    pugi::xml_node user;  ///< The `use` element that asks for it, if one does.
    const Properties& properties;
  };

  /// Counts an element against the limits.
  void enter(Context& context) {
    if (++context.depth > max_svg_nesting)
      fail("its elements nest more than {} deep, or one uses itself", max_svg_nesting);
    if (++element_count_ > max_svg_elements)
      fail("it has more than {}, with the copies that 'use', masks and clip paths make",
           counted(max_svg_elements, "element"));
  }

  /// False if the element is not one that a `switch` would choose.
  bool draw(pugi::xml_node node, Context context, pugi::xml_node user = {}) {
    const std::string_view tag = document_.tag(node);
    document_.spend(8 + tag.size() + context.stencils.size());
    if (!is_graphic(tag) && (tag != "symbol" || user.empty())) return false;
    const Properties properties = sheet_.properties_of(node, *context.parent);
    if (!meets_conditions(node)) return false;
    enter(context);
    if (properties.is("display", "none")) return true;

    const Element element{node, user, properties};
    context.matrix *= transform_of(element, context);
    if (tag == "use")
      context.matrix *= translation(Lengths{node, context.viewport}.point("x", "y"));
    if (properties.has("clip-path") && context.purpose != Purpose::measuring)
      add_clip_path(properties["clip-path"], element, context);
    if (context.purpose == Purpose::painting) {
      draw_with_effects(element, std::move(context));
    } else {
      draw_content(element, std::move(context));
    }
    return true;
  }

  void draw_with_effects(const Element& element, Context context) {
    const Properties& properties = element.properties;
    ops::Figure group{.opacity = properties.share("opacity")};
    if (group.opacity == 0) return;
    if (!properties.is("mix-blend-mode", "normal")) document_.omit(Omission::effect);
    if (group.opacity == 1 && !properties.has("mask") && !properties.has("filter"))
      return draw_content(element, context);

    std::vector<ops::Figure>& figures = *std::exchange(context.figures, &group.parts);
    draw_content(element, context);
    if (group.parts.empty()) return;
    if (properties.has("filter") && !paints_.recolor(group.parts, properties["filter"]))
      document_.omit(Omission::effect);
    if (properties.has("mask")) group.mask = mask_of(element, context);
    figures.push_back(std::move(group));
  }

  void draw_content(const Element& element, Context context) {
    const auto& [node, user, properties] = element;
    const std::string_view tag = document_.tag(node);
    context.parent = &properties;
    if (is_shape(tag)) return add_shape(element, context);
    if (is_text(tag)) return document_.omit(Omission::text);
    if (tag == "image") return document_.omit(Omission::image);
    if (tag == "use") {
      const pugi::xml_node used = document_.find(properties.link());
      if (used.empty()) return document_.omit(Omission::reference);
      draw(used, std::move(context), node);
      return;
    }
    if (tag == "svg" || tag == "symbol") open_viewport(node, user, properties, context);
    for (const pugi::xml_node child : node.children()) {
      if (draw(child, context) && tag == "switch") break;
    }
  }

  /// Of the element's geometry, in its own space.
  Box bounding_box(const Element& element, const Context& context) {
    std::vector<ops::Figure> figures;
    const std::pair counts(element_count_, curve_count_);
    document_.quietly([&] {
      draw_content(element, {.figures = &figures,
                             .matrix = Mat3(1),
                             .viewport = context.viewport,
                             .depth = context.depth,
                             .purpose = Purpose::measuring});
    });
    // It makes no copies, but it takes time.
    document_.spend(100 * (element_count_ - counts.first) + 10 * (curve_count_ - counts.second));
    std::tie(element_count_, curve_count_) = counts;
    Bounds box;
    for (const ops::Figure& figure : figures) box.add(ops::contour_bounds(figure.contours));
    return box.empty() ? Box() : Box{Vec2(box.min), Vec2(box.size())};
  }

  Mat3 transform_of(const Element& element, const Context& context) {
    const Properties& properties = element.properties;
    if (!properties.has("transform")) return Mat3(1);
    Box box{Vec2(0), context.viewport};
    if (!properties.is("transform-box", "view-box")) {
      box = bounding_box(element, context);
      if (document_.tag(element.node) == "use")
        box.corner += Lengths{element.node, context.viewport}.point("x", "y");
    }
    if (properties.has("stroke") && (properties.is("transform-box", "stroke-box") ||
                                     properties.is("transform-box", "border-box"))) {
      const double width =
          parse_length(properties["stroke-width"], mean_side(context.viewport)).value_or(0);
      box = {box.corner - width / 2, box.size + width};
    }
    const Vec2 origin =
        box.corner + parse_origin(properties["transform-origin"], box.size).value_or(Vec2(0));
    return translation(origin) *
           parse_transform(properties["transform"], box.size).value_or(Mat3(1)) *
           translation(-origin);
  }

  void open_viewport(pugi::xml_node element, pugi::xml_node user, const Properties& properties,
                     Context& context) {
    const std::optional<Box> box = view_box_of(element);
    const bool is_root = element == document_.root();
    if (is_root && box) context.viewport = box->size;
    const Lengths own{element, context.viewport};
    const Lengths asked{user, context.viewport};
    const Vec2 size(asked.across("width").value_or(own.across("width").value_or(own.viewport.x)),
                    asked.down("height").value_or(own.down("height").value_or(own.viewport.y)));
    if (!is_root) context.matrix *= translation(own.point("x", "y"));

    // A page whose size is only a share of some window has no edge.
    const Lengths fixed{element, Vec2(0)};
    const Vec2 page = fixed.point("width", "height");
    const bool clips =
        is_root ? box || (page.x > 0 && page.y > 0)
                : !properties.is("overflow", "visible") && !properties.is("overflow", "auto");
    if (clips) clip_to({Vec2(0), size}, context);
    if (box) context.matrix *= box->fitted_to(size, lower_case(properties["preserveAspectRatio"]));
    context.viewport = box ? box->size : size;
  }

  void clip_to(const Box& box, Context& context) {
    if (context.purpose == Purpose::measuring) return;
    ops::Pen pen;
    draw_rectangle(box.corner, box.size, Vec2(0), pen);
    context.stencils.push_back(
        std::make_shared<std::vector<ops::Figure>>(1, ops::Figure{contours_of(pen, context)}));
  }

  /// For the content of a clip path or a mask, which lies in the space of the element that it is
  /// applied to, but takes nothing else from it.
  Context context_within(const Context& outer, std::vector<ops::Figure>& figures, Purpose purpose) {
    Context inner{.figures = &figures,
                  .matrix = outer.matrix,
                  .viewport = outer.viewport,
                  .depth = outer.depth,
                  .purpose = purpose};
    enter(inner);
    return inner;
  }

  void add_clip_path(std::string_view value, const Element& clipped, Context& context) {
    const pugi::xml_node node = document_.find(url_of(value));
    if (document_.tag(node) != "clipPath") return document_.omit(Omission::reference);
    const auto figures = std::make_shared<std::vector<ops::Figure>>();
    const Element clip_path{node, {}, sheet_.properties_in_place(node)};
    Context inner = context_within(context, *figures, Purpose::clipping);
    inner.matrix *= transform_of(clip_path, inner);
    if (clip_path.properties.has("clip-path"))
      add_clip_path(clip_path.properties["clip-path"], clipped, inner);
    if (clip_path.properties.is("clipPathUnits", "objectboundingbox"))
      inner.matrix *= bounding_box(clipped, context).matrix();
    draw_content(clip_path, inner);
    context.stencils.push_back(figures);
  }

  std::optional<ops::Mask> mask_of(const Element& masked, const Context& context) {
    const pugi::xml_node node = document_.find(url_of(masked.properties["mask"]));
    if (document_.tag(node) != "mask") {
      document_.omit(Omission::reference);
      return std::nullopt;
    }
    const Properties& properties = sheet_.properties_in_place(node);
    ops::Mask mask{.kind = properties.is("mask-type", "alpha") ? ops::Mask::Kind::alpha
                                                               : ops::Mask::Kind::luminance};
    Context inner = context_within(context, mask.figures, Purpose::painting);

    const bool is_region_relative = !properties.is("maskUnits", "userspaceonuse");
    const bool is_content_relative = properties.is("maskContentUnits", "objectboundingbox");
    const Box box =
        is_region_relative || is_content_relative ? bounding_box(masked, context) : Box();
    const Lengths lengths{node, is_region_relative ? Vec2(1) : context.viewport};
    const Box region{lengths.point("x", "y", -0.1 * lengths.viewport),
                     lengths.point("width", "height", 1.2 * lengths.viewport)};
    clip_to(is_region_relative ? Box{box.corner + region.corner * box.size, region.size * box.size}
                               : region,
            inner);
    if (is_content_relative) inner.matrix *= box.matrix();

    // Without its picture, a mask would hide everything.
    const auto pictures = [&] {
      return document_.count_of(Omission::image) + document_.count_of(Omission::pattern);
    };
    const std::size_t before = pictures();
    draw_content({node, {}, properties}, inner);
    if (pictures() == before) return mask;
    document_.omit(Omission::picture_mask);
    return std::nullopt;
  }

  void add_shape(const Element& element, const Context& context) {
    const Properties& properties = element.properties;
    if (!properties.is("visibility", "visible") && context.purpose != Purpose::measuring) return;
    const std::string_view tag = document_.tag(element.node);
    std::vector<ops::Figure> figures = context.purpose == Purpose::painting
                                           ? paint_of(tag, properties, context)
                                           : std::vector<ops::Figure>(1);
    if (figures.empty()) return;
    ops::Pen pen;
    if (!draw_shape(tag, {element.node, context.viewport}, pen))
      document_.omit(Omission::path_data);
    if (pen.curve_count() == 0) return;
    const std::vector<ops::Contour> contours = contours_of(pen, context);
    const char* rule = context.purpose == Purpose::clipping ? "clip-rule" : "fill-rule";
    for (ops::Figure& figure : figures) {
      figure.contours = contours;
      figure.stencils = context.stencils;
      if (!figure.stroke && properties.is(rule, "evenodd")) figure.rule = ops::FillRule::even_odd;
      context.figures->push_back(std::move(figure));
    }
  }

  /// A shape's fill and stroke, from the bottom up, and still without contours.
  std::vector<ops::Figure> paint_of(std::string_view tag, const Properties& properties,
                                    const Context& context) {
    std::vector<ops::Figure> figures;
    if (const std::optional<Color> fill = paints_.color_of(properties, "fill");
        fill && tag != "line")
      figures.push_back({.color = fill->rgb, .opacity = fill->alpha});
    if (const std::optional<Color> stroke = paints_.color_of(properties, "stroke")) {
      if (auto style = line_style_of(properties, context.matrix, context.viewport)) {
        document_.spend(16 * style->dashes.size());
        figures.push_back(
            {.stroke = std::move(style), .color = stroke->rgb, .opacity = stroke->alpha});
      }
    }
    if (is_stroke_under_fill(properties)) std::ranges::reverse(figures);
    const auto has = [&](const char* name) { return properties.has(name); };
    if (std::ranges::any_of(std::array{"marker", "marker-start", "marker-mid", "marker-end"}, has))
      document_.omit(Omission::marker);
    return figures;
  }

  std::vector<ops::Contour> contours_of(const ops::Pen& pen, const Context& context) {
    ops::require_drawing_curves(curve_count_ += pen.curve_count());
    return pen.contours(context.matrix);
  }

  Document document_;
  StyleSheet sheet_;
  Paints paints_;
  std::size_t element_count_ = 0;
  std::size_t curve_count_ = 0;
};

}  // namespace
}  // namespace io::svg

SvgDrawing parse_svg(std::string_view bytes, Rgb current_color) {
  return io::svg::Reader(bytes, current_color).read();
}

}  // namespace ved
