#include "io/drawing/svg_paint.hpp"
#include "io/drawing/svg_scanner.hpp"
#include "io/drawing/svg_shapes.hpp"
#include "ved/io/drawings.hpp"
#include "ved/model/text.hpp"

namespace ved {
namespace io::svg {
namespace {

struct ViewBox {
  Vec2 corner;
  Vec2 size;

  static std::optional<ViewBox> of(pugi::xml_node element) {
    Scanner scanner(element.attribute("viewBox").value());
    std::array<double, 4> values{};
    for (double& value : values) value = scanner.number().value_or(0);
    if (values[2] <= 0 || values[3] <= 0) return std::nullopt;
    return ViewBox{{values[0], values[1]}, {values[2], values[3]}};
  }

  /// `rule` is that of preserveAspectRatio.
  Mat3 fitted_to(const Vec2& room, const std::string& rule) const {
    const auto says = [&](std::string_view word) { return rule.find(word) != std::string::npos; };
    Vec2 factors = room / size;
    if (!says("none"))
      factors =
          Vec2(says("slice") ? std::max(factors.x, factors.y) : std::min(factors.x, factors.y));
    const Vec2 share(says("xmin")   ? 0
                     : says("xmax") ? 1
                                    : 0.5,
                     says("ymin")   ? 0
                     : says("ymax") ? 1
                                    : 0.5);
    return translation((room - size * factors) * share) * stretching(factors) *
           translation(-corner);
  }
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : document_(bytes), sheet_(document_) {}

  SvgDrawing read(Rgb current_color) {
    SvgDrawing result;
    draw(document_.root(),
         {.figures = &result.drawing.figures, .paint = {.current_color = {current_color}}});
    result.notes = document_.notes();
    if (result.drawing.figures.empty()) {
      std::string message = "it has no filled shapes";
      for (const std::string& note : result.notes) (message += "; ") += note;
      throw Error(message);
    }
    result.palette.ramps = std::move(ramps_);
    return result;
  }

 private:
  /// What an element inherits.
  struct Context {
    std::vector<ops::Figure>* figures = nullptr;
    Paint paint;
    Mat3 matrix = stretching({1, -1});
    Vec2 viewport{100};
    std::vector<ops::Stencil> stencils;
    int depth = 0;
    bool in_clip_path = false;
  };

  /// Counts the element against the limits, and takes its paint and transform.
  Properties enter(pugi::xml_node element, Context& context) {
    if (++context.depth > max_svg_nesting)
      fail("its elements nest more than {} deep, or one uses itself", max_svg_nesting);
    if (++element_count_ > max_svg_elements)
      fail("it has more than {}, with the copies that 'use' makes",
           counted(max_svg_elements, "element"));
    Properties properties = sheet_.properties_of(element);
    context.paint.take_over(properties, document_, sheet_);
    const std::optional<Mat3> transform = parse_transform(properties["transform"]);
    if (!transform || properties.has("transform-origin")) document_.omit(Omission::value);
    context.matrix *= transform.value_or(Mat3(1));
    return properties;
  }

  /// `user` is the `use` element that asks for it, if one does.
  void draw(pugi::xml_node element, Context context, pugi::xml_node user = {}) {
    const std::string_view tag = document_.tag(element);
    document_.spend(8 + tag.size() + context.stencils.size());
    const bool is_viewport = tag == "svg" || (tag == "symbol" && !user.empty());
    const bool is_group = tag == "g" || tag == "a" || tag == "switch";
    const bool is_text = tag == "text" || tag == "flowRoot" || tag == "foreignObject";
    if (!is_viewport && !is_group && !is_text && !is_shape(tag) && tag != "use" && tag != "image")
      return;
    const Properties properties = enter(element, context);
    if (properties.is("display", "none")) return;
    for (const char* effect : {"mask", "filter", "marker-start", "marker-mid", "marker-end"}) {
      if (!properties.has(effect)) continue;
      document_.omit(Omission::effect);
      break;
    }
    if (properties.has("clip-path")) add_clip_path(properties["clip-path"], context);

    if (is_viewport) open_viewport(element, user, properties, context);
    if (is_viewport || is_group) {
      draw_children(element, context);
    } else if (tag == "use") {
      const pugi::xml_node used = document_.find(properties.link());
      if (used.empty()) return document_.omit(Omission::reference);
      context.matrix *= translation(Lengths{element, context.viewport}.point("x", "y"));
      draw(used, std::move(context), element);
    } else if (is_shape(tag)) {
      add_figure(element, context);
    } else {
      document_.omit(is_text ? Omission::text : Omission::image);
    }
  }

  void draw_children(pugi::xml_node element, const Context& context) {
    const bool takes_one = document_.tag(element) == "switch";
    for (const pugi::xml_node child : element.children()) {
      const std::size_t before = element_count_;
      if (takes_one && !sheet_.properties_of(child)["requiredExtensions"].empty()) continue;
      draw(child, context);
      if (takes_one && element_count_ > before) break;
    }
  }

  void open_viewport(pugi::xml_node element, pugi::xml_node user, const Properties& properties,
                     Context& context) {
    const std::optional<ViewBox> box = ViewBox::of(element);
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
    if (clips) {
      ops::Pen pen;
      draw_rectangle(Vec2(0), size, Vec2(0), pen);
      context.stencils.push_back(
          std::make_shared<std::vector<ops::Figure>>(1, ops::Figure{contours_of(pen, context)}));
    }
    if (box) context.matrix *= box->fitted_to(size, lower_case(properties["preserveAspectRatio"]));
    context.viewport = box ? box->size : size;
  }

  void add_clip_path(std::string_view value, Context& context) {
    const pugi::xml_node element = document_.find(url_of(value));
    if (document_.tag(element) != "clipPath") return document_.omit(Omission::reference);
    const auto figures = std::make_shared<std::vector<ops::Figure>>();
    Context inner{.figures = figures.get(),
                  .matrix = context.matrix,
                  .viewport = context.viewport,
                  .depth = context.depth,
                  .in_clip_path = true};
    const Properties properties = enter(element, inner);
    if (properties.is("clipPathUnits", "objectboundingbox"))
      return document_.omit(Omission::effect);
    if (properties.has("clip-path")) add_clip_path(properties["clip-path"], inner);
    draw_children(element, inner);
    context.stencils.push_back(figures);
  }

  void add_figure(pugi::xml_node element, const Context& context) {
    const Paint& paint = context.paint;
    if (!paint.is_visible) return;
    const std::optional<Rgb> color = context.in_clip_path ? Rgb() : paint.flat_color(document_);
    if (!color) return;
    ops::Pen pen;
    if (!draw_shape(document_.tag(element), {element, context.viewport}, pen))
      document_.omit(Omission::path_data);
    if (pen.curve_count() == 0) return;
    context.figures->push_back({contours_of(pen, context),
                                context.in_clip_path ? paint.clip_rule : paint.fill_rule,
                                index_of_color(*color), context.stencils});
  }

  std::vector<ops::Contour> contours_of(const ops::Pen& pen, const Context& context) {
    ops::require_drawing_curves(curve_count_ += pen.curve_count());
    return pen.contours(context.matrix);
  }

  ColorIndex index_of_color(Rgb color) {
    const auto [known, is_new] = color_indices_.try_emplace(color.hex(), ramps_.size());
    if (is_new) ramps_.push_back({color});
    if (ramps_.size() > max_colors) fail("it has more than {}", counted(max_colors, "color"));
    return static_cast<ColorIndex>(known->second);
  }

  Document document_;
  StyleSheet sheet_;
  std::vector<Ramp> ramps_;
  std::map<std::uint32_t, std::size_t> color_indices_;
  std::size_t element_count_ = 0;
  std::size_t curve_count_ = 0;
};

}  // namespace
}  // namespace io::svg

SvgDrawing parse_svg(std::string_view bytes, Rgb current_color) {
  return io::svg::Reader(bytes).read(current_color);
}

}  // namespace ved
