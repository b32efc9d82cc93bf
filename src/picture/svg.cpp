#include <algorithm>
#include <map>

#include "picture/patches.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/picture/picture.hpp"
#include "ved/render/painter_order.hpp"

namespace ved {
namespace {

/// A face is outlined in its own color, or the background would shine through the antialiased seams
/// between neighbors. A sliver's outline is thinner, so that a face seen edge-on stays faint.
double seam_width(const PictureOutline& outline) {
  constexpr double most_per_thickness = 6;
  double twice_area = 0;
  double perimeter = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3& next = outline[(i + 1) % outline.size()];
    twice_area += glm::cross(outline[i], next).z;
    perimeter += glm::length(Vec2(next - outline[i]));
  }
  return perimeter > 0 ? std::clamp(most_per_thickness * twice_area / perimeter, 0.0, 1.0) : 0;
}

/// Writes a mesh as SVG elements.
class SvgDrawing {
 public:
  SvgDrawing(Scene scene, const Camera& camera, const RenderOptions& options)
      : scene_(std::move(scene)),
        mesh_(scene_.objects[0].mesh),
        camera_(camera),
        maker_(scene_, camera, options) {}

  std::string faces(SortMode sort, Progress* progress) const {
    std::vector<Patch> patches;
    for (const PolygonId id : shown_polygons(sort))
      maker_.add_polygon({mesh_, id}, ramp_of(id), patches);
    if (sort == SortMode::depth) patches = stacked(std::move(patches), progress);
    std::string text = "<g stroke-linejoin=\"round\" fill-rule=\"evenodd\">\n";
    for (const Patch& patch : patches) {
      text += fmt::format(R"(<polygon points="{}" fill="#{}")", points(patch.outline),
                          to_text(patch.color));
      if (patch.is_face) {
        text += fmt::format(" stroke=\"#{}\"", to_text(patch.color));
        const double width = seam_width(patch.outline);
        if (width < 1) text += fmt::format(" stroke-width=\"{:.2f}\"", width);
      }
      text += "/>\n";
    }
    return text + "</g>\n";
  }

  /// Each edge once, in the color of a face that shows if it has one. Those lie on top.
  std::string edges(bool with_back_faces) const {
    std::array<std::map<Edge, Rgb>, 2> layers;
    auto& [back, front] = layers;
    for (const PolygonId id : shown_polygons(SortMode::listed)) {
      const Outline outline(mesh_, id);
      const bool in_front = outline.size() < 3 || maker_.faces_eye(outline);
      for (std::size_t i = 0; i < outline.size() && (in_front || with_back_faces); ++i) {
        const Edge edge = Edge::between(outline.corners[i], outline.corners[outline.next(i)]);
        (in_front ? front : back)[edge] = maker_.paints().strokes[ramp_of(id)];
      }
    }
    std::erase_if(back, [&](const auto& entry) { return layers[1].contains(entry.first); });
    std::string text;
    for (const auto& layer : layers) {
      for (const auto& [edge, color] : layer) text += stroke(edge, color);
    }
    return "<g fill=\"none\" stroke-linecap=\"round\">\n" + text + "</g>\n";
  }

  std::string dots() const {
    std::vector<std::optional<Rgb>> colors(mesh_.dot_count(), maker_.paints().loose_dot);
    for (const DotId dot : mesh_.corners) colors[dot].reset();
    for (const PolygonId id : shown_polygons(SortMode::listed)) {
      for (const DotId dot : mesh_.polygon(id)) colors[dot] = maker_.paints().strokes[ramp_of(id)];
    }
    std::string text;
    for (const DotId dot : mesh_.dot_ids()) {
      if (const auto& color = colors[dot]) text += stroke({dot, dot}, *color);
    }
    return text;
  }

 private:
  std::size_t ramp_of(PolygonId id) const { return scene_.palette.wrap(mesh_.styles[id].color); }

  std::vector<PolygonId> shown_polygons(SortMode sort) const {
    std::vector<PolygonId> order;
    for (const PaintedPolygon& painted : painter_order(scene_, camera_))
      order.push_back(painted.polygon.element);
    if (sort != SortMode::painter) std::sort(order.begin(), order.end());
    return order;
  }

  /// In SVG's axes, to a hundredth of a pixel.
  std::array<std::string, 2> place(const Vec3& point) const {
    const auto rounded = [](double value) { return to_text(std::round(value * 100) / 100); };
    return {rounded(camera_.size.width / 2.0 + point.x),
            rounded(camera_.size.height / 2.0 - point.y)};
  }

  std::string points(const PictureOutline& outline) const {
    std::string text;
    for (const Vec3& corner : outline) {
      const auto [x, y] = place(corner);
      text += fmt::format("{}{},{}", text.empty() ? "" : " ", x, y);
    }
    return text;
  }

  /// An edge from a dot to itself is drawn as a point.
  std::string stroke(Edge edge, Rgb color) const {
    const PictureOutline ends = maker_.in_sight({mesh_.dots[edge.a], mesh_.dots[edge.b]});
    if (ends.empty()) return {};
    if (edge.a != edge.b)
      return fmt::format("<polyline points=\"{}\" stroke=\"#{}\"/>\n", points(ends),
                         to_text(color));
    const auto [x, y] = place(ends[0]);
    return fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"1.2\" fill=\"#{}\"/>\n", x, y,
                       to_text(color));
  }

  Scene scene_;
  const Mesh& mesh_;
  Camera camera_;
  PatchMaker maker_;
};

}  // namespace

std::string encode_svg(const Scene& scene, const ShotOptions& options, Progress* progress) {
  validate(options);
  Scene shown = baked_scene(shot_scene(scene, options));
  shown.objects.erase_if([](const Object& object) { return object.hidden; });
  shown.objects = {{"", merged_mesh(shown)}};
  if (const std::size_t count = shown.counts().polygons; count > max_svg_polygons) {
    fail("an SVG is limited to {} polygons, and there are {}; use PNG, or 'decimate'",
         with_commas(max_svg_polygons), with_commas(count));
  }
  const SvgDrawing drawing(std::move(shown), shot_camera(scene, options), render_options(options));

  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\">\n",
      options.size.width, options.size.height);
  if (options.background) {
    svg += fmt::format("<rect width=\"100%\" height=\"100%\" fill=\"#{}\"/>\n",
                       to_text(*options.background));
  }
  if (options.mode == DrawMode::solid) {
    svg += drawing.faces(options.sort, progress);
  } else {
    svg += options.mode == DrawMode::dots ? drawing.dots()
                                          : drawing.edges(options.mode == DrawMode::wire);
  }
  return svg + "</svg>\n";
}

}  // namespace ved
