// A stroke is only sketched over the view while it is drawn, and becomes polygons on release. So it
// keeps up with the pointer on a model of any size.
#include <glm/matrix.hpp>
#include <set>

#include "ved/geometry/polygon.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/instances.hpp"
#include "ved/ops/stamp.hpp"
#include "workbench/tools/aiming.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

/// Where the pointer meets a face.
struct BrushTouch {
  ObjectId object;
  ops::FaceSpot spot;  ///< In the stored mesh.
  Affine to_scene;
  Vec3 point;
  Vec3 normal;
  Affine to_source;  ///< An instance is painted where its source is.
};

std::optional<BrushTouch> touch_at(Workbench& bench, const Pointer& pointer) {
  const auto hit = bench.stage.picker(pointer.view).polygon_near(pointer.pixel, 0);
  if (!hit || hit->normal == Vec3(0)) return std::nullopt;
  const Affine map = evaluated_map(bench.stage.posed().scene.objects[hit->object], hit->occurrence);
  const Vec3 stored = glm::inverse(map.linear) * (hit->point - map.offset);
  return BrushTouch{hit->object, {hit->element, stored},
                    map,         hit->point,
                    hit->normal, source_map(bench, hit->object, hit->occurrence)};
}

Pixel lit_pixel(const Workbench& bench, const Camera& camera, const Ramp& ramp,
                const Vec3& normal) {
  const double brightness = bench.work().scene.light.brightness(camera.rotation * normal);
  return to_pixel(bench.options().shading ? ramp.shade(brightness) : ramp.color);
}

void sketch_patch(Sketch& marks, std::span<const Vec3> corners, const Affine& map, Pixel color) {
  Sketch::Stroke patch{{}, color, 0, Sketch::Shape::filled};
  for (const Vec3& corner : corners) {
    if (const auto pixel = marks.camera.project(map(corner))) patch.points.push_back(*pixel);
  }
  if (patch.points.size() == corners.size()) marks.strokes.push_back(std::move(patch));
}

/// Of some cells, level with the place that is touched.
std::array<Vec3, 4> corners_of(const ops::CellGrid& grid, const ops::CellRange& cells,
                               const BrushTouch& touch) {
  const Vec2 low = grid.origin + Vec2(cells.first) * grid.cell_size;
  const Vec2 high = grid.origin + Vec2(cells.last + 1) * grid.cell_size;
  const double depth = glm::dot(touch.spot.point, grid.axes[2]);
  return {grid.axes * Vec3(low, depth), grid.axes * Vec3(high.x, low.y, depth),
          grid.axes * Vec3(high, depth), grid.axes * Vec3(low.x, high.y, depth)};
}

void sketch_cells(Sketch& marks, const ops::CellGrid& grid, const ops::CellRange& cells,
                  const BrushTouch& touch) {
  std::array<Vec3, 4> corners = corners_of(grid, cells, touch);
  for (Vec3& corner : corners) corner = touch.to_scene(corner);
  marks.loop(corners, hover_pixel);
}

Invocation aimed(Workbench& bench, std::string_view id, const Pointer& pointer,
                 const BrushTouch& touch) {
  const Vec3 toward = glm::normalize(touch.to_source.linear *
                                     bench.views.camera(pointer.view).toward_eye(touch.point));
  return Invocation(id).with("toward", glm::round(toward * 100.0) / 100.0 + 0.0);
}

/// What the pixel tools share: the grids of the document, and the keys for their size.
class PixelTool : public Tool {
 public:
  bool key(Workbench& bench, const KeyPress& key) override {
    if (key.name != "Page Up" && key.name != "Page Down") return false;
    bench.tools.set_cell_size(bench.tools.cell_size() * (key.name == "Page Up" ? 2 : 0.5));
    return true;
  }

 protected:
  ops::Canvas& canvas(Workbench& bench, ObjectId id) {
    const std::pair key(bench.stage.scene_version(), bench.tools.cell_size());
    if (std::exchange(key_, key) != key) canvases_.clear();
    return canvases_.try_emplace(id, bench.work().scene.objects[id].mesh, key.second).first->second;
  }

 private:
  std::pair<std::uint64_t, double> key_;
  std::map<ObjectId, ops::Canvas> canvases_;
};

/// The cells of a stroke, as they will look.
class WetPaint {
 public:
  void add(Workbench& bench, ViewId view, ops::Canvas& canvas, const BrushTouch& touch,
           const ops::Dab& dab) {
    if (!cells_.insert({dab.grid, dab.cell.x, dab.cell.y}).second) return;
    const Object& object = bench.work().scene.objects[touch.object];
    const Camera camera = bench.views.camera(view);
    std::vector<std::vector<Vec3>> parts = canvas.shape_of(dab);
    if (parts.empty()) return;
    const std::vector<Vec3>& largest = *std::ranges::max_element(
        parts, {}, [](const auto& part) { return glm::length(area_vector(part)); });
    Vec3 middle(0);
    for (const Vec3& corner : largest) middle += corner / static_cast<double>(largest.size());
    if (points.empty()) first_touch = touch;
    points.push_back(without_noise(touch.to_source(touch.to_scene(middle))));
    const Affine to_instance = inverse_of(touch.to_source).value_or(Affine());
    for (const OccurrenceId occurrence : occurrences_of(object)) {
      const Affine map = to_instance * occurrence_map(object, occurrence);
      if (mirrors(map) != mirrors(touch.to_scene)) {
        const auto pixel = camera.project(map(middle));
        const auto seen = pixel ? touch_at(bench, {view, *pixel}) : std::nullopt;
        if (!seen || glm::distance(seen->point, map(middle)) > dab.grid->cell_size) continue;
      }
      for (const std::vector<Vec3>& part : parts)
        patches_.push_back({part, map, unit_or_zero(normal_map(map.linear) * area_vector(part))});
    }
  }

  void sketch(const Workbench& bench, Sketch& marks) const {
    const Ramp& ramp = bench.work().scene.palette[bench.work().color];
    for (const auto& [corners, map, normal] : patches_) {
      if (glm::dot(normal, marks.camera.toward_eye(map(corners[0]))) > 0)
        sketch_patch(marks, corners, map, lit_pixel(bench, marks.camera, ramp, normal));
    }
  }

  Points points;  ///< One in each cell.
  BrushTouch first_touch;

 private:
  struct Patch {
    std::vector<Vec3> corners;
    Affine map;
    Vec3 normal;
  };

  std::set<std::tuple<const ops::CellGrid*, int, int>> cells_;
  std::vector<Patch> patches_;
};

class PixelBrush : public PixelTool {
 public:
  explicit PixelBrush(bool draws_lines) : draws_lines_(draws_lines) {}

  void press(Workbench& bench, const Pointer& pointer) override {
    if (pointer.ctrl) return take_color(bench, pointer);
    stroke_ = Stroke{.from = pointer,
                     .is_line = draws_lines_ || pointer.shift,
                     .version = bench.stage.scene_version()};
    move(bench, pointer);
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    if (!is_drawing(bench)) return;
    if (stroke_->is_line) stroke_->paint = {};
    std::vector<Pointer> pointers = pointers_between(stroke_->from, pointer);
    pointers.insert(pointers.begin(), stroke_->from);
    if (!stroke_->is_line) stroke_->from = pointer;
    std::vector<ops::FaceSpot> run;
    std::optional<BrushTouch> last;
    const auto end_run = [&] {
      if (!last) return;
      ops::Canvas& on = canvas(bench, last->object);
      for (const ops::Dab& dab : on.line_through(std::exchange(run, {})))
        stroke_->paint.add(bench, pointer.view, on, *last, dab);
    };
    for (const Pointer& on_the_way : pointers) {
      const std::optional<BrushTouch> touch = touch_at(bench, on_the_way);
      if (last && (!touch || touch->object != last->object || touch->to_scene != last->to_scene))
        end_run();
      last = touch;
      if (touch) run.push_back(touch->spot);
    }
    end_run();
  }

  void release(Workbench& bench, const Pointer& pointer) override {
    if (!is_drawing(bench)) return;
    const WetPaint paint = std::move(std::exchange(stroke_, std::nullopt)->paint);
    if (paint.points.empty()) return;
    bench.run(aimed(bench, "paint.pixels", pointer, paint.first_touch)
                  .with("points", paint.points)
                  .with("cell", bench.tools.cell_size())
                  .with("index", static_cast<int>(bench.work().color)));
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    if (!stroke_) return PixelTool::key(bench, key);
    if (key.name == "Escape") stroke_.reset();
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    if (is_drawing(bench)) return stroke_->paint.sketch(bench, marks);
    const auto pointer = pointer_in(bench, view);
    const auto touch = pointer ? touch_at(bench, *pointer) : std::nullopt;
    if (!touch) return;
    ops::Canvas& on = canvas(bench, touch->object);
    const ops::Dab dab = on.dab_at(touch->spot);
    WetPaint hover;
    hover.add(bench, view, on, *touch, dab);
    hover.sketch(bench, marks);
    sketch_cells(marks, *dab.grid, {dab.cell, dab.cell}, *touch);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    if (stroke_) return "Release: done|Esc: cancel";
    return fmt::format("{}|Ctrl+click: take a color|Page Up, Page Down: cell size|Esc: done",
                       draws_lines_ ? "Drag: paint a line" : "Drag: paint cells|Shift+drag: line");
  }

 private:
  struct Stroke {
    Pointer from;
    bool is_line = false;
    std::uint64_t version = 0;
    WetPaint paint;
  };

  bool is_drawing(const Workbench& bench) {
    if (stroke_ && stroke_->version != bench.stage.scene_version()) stroke_.reset();
    return stroke_.has_value();
  }

  bool draws_lines_;
  std::optional<Stroke> stroke_;
};

class FillTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    if (pointer.ctrl) return take_color(bench, pointer);
    if (const auto touch = touch_at(bench, pointer)) {
      bench.run(aimed(bench, "paint.fill", pointer, *touch)
                    .with("at", without_noise(touch->to_source(touch->point)))
                    .with("index", static_cast<int>(bench.work().color)));
    }
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click: fill an area of one color|Ctrl+click: take a color|Esc: done";
  }
};

class StampTool : public PixelTool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    const auto touch = touch_at(bench, pointer);
    if (!touch) return;
    bench.run(aimed(bench, "paint.stamp", pointer, *touch)
                  .with("file", bench.tools.stamp.file.string())
                  .with("at", without_noise(touch->to_source(touch->point)))
                  .with("cell", bench.tools.cell_size())
                  .with("rows", bench.tools.stamp.picture.size.height)
                  .with("up", touch->to_source.linear *
                                  top_of_stamp(bench.views.camera(pointer.view), *touch)));
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    const auto touch = pointer ? touch_at(bench, *pointer) : std::nullopt;
    const Image& picture = bench.tools.stamp.picture;
    if (!touch || picture.pixels.empty()) return;
    const ops::CellGrid& grid = canvas(bench, touch->object).grid_of(touch->spot.face);
    const Mat3 to_stored = glm::inverse(touch->to_scene.linear);
    const Vec3 up = top_of_stamp(marks.camera, *touch);
    const ops::StampPlace place(grid, picture.size, touch->spot.point,
                                to_stored * glm::cross(up, touch->normal), to_stored * up);
    for (int y = 0; y < picture.size.height; ++y) {
      for (int x = 0; x < picture.size.width; ++x) {
        if (picture.at(x, y) == 0) continue;
        const ops::Cell cell = place.cell_of(x, y);
        sketch_patch(marks, corners_of(grid, {cell, cell}, *touch), touch->to_scene,
                     lit_pixel(bench, marks.camera, {rgb_of(picture.at(x, y))}, touch->normal));
      }
    }
    sketch_cells(marks, grid, place.cells(), *touch);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Click: stamp the picture|Page Up, Page Down: cell size|Esc: done";
  }

 private:
  /// Upright on a wall. On a floor or a ceiling, as it looks upright in the view.
  static Vec3 top_of_stamp(const Camera& camera, const BrushTouch& touch) {
    if (std::abs(touch.normal.y) < 0.99) return {0, 1, 0};
    const Vec3 ahead = camera.up() - touch.normal * glm::dot(camera.up(), touch.normal);
    return ahead == Vec3(0) ? Vec3(0, 0, -1) : glm::round(glm::normalize(ahead) * 100.0) / 100.0;
  }
};

}  // namespace

std::unique_ptr<Tool> make_pixel_tool(ToolKind kind) {
  if (kind == ToolKind::fill) return std::make_unique<FillTool>();
  if (kind == ToolKind::stamp) return std::make_unique<StampTool>();
  return std::make_unique<PixelBrush>(kind == ToolKind::pixel_line);
}

}  // namespace ved
