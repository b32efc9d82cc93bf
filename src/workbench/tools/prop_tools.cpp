#include <algorithm>
#include <numbers>

#include "ved/geometry/turning.hpp"
#include "workbench/tools/snapping.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

void sketch_level_ring(Sketch& marks, const Vec3& center, double radius, Pixel color) {
  Points ring;
  for (int degrees = 0; degrees < 360; degrees += 10) {
    const Vec2 aside = cos_sin(degrees) * radius;
    ring.push_back(center + Vec3(aside.x, 0, aside.y));
  }
  marks.loop(ring, color, 1.5);
}

class ScatterBrush : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    const auto touch = touch_at(bench, pointer);
    if (!is_loaded(bench) || pointer.ctrl) return load(bench, pointer);
    if (!touch) return;
    stroke_ =
        Stroke{touch->first, radius_at(bench, pointer, touch->second), pointer, {touch->second}};
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    if (!stroke_) return;
    for (const Pointer& on_the_way :
         pointers_between(std::exchange(stroke_->last, pointer), pointer)) {
      const auto touch = touch_at(bench, on_the_way);
      if (touch && touch->first == stroke_->ground &&
          glm::distance(stroke_->points.back(), touch->second) > stroke_->radius / 2)
        stroke_->points.push_back(touch->second);
    }
  }

  void release(Workbench& bench, const Pointer& /*pointer*/) override {
    const std::optional<Stroke> stroke = std::exchange(stroke_, std::nullopt);
    if (!stroke || !is_loaded(bench)) return;
    bench.run(Invocation("scatter")
                  .with("count", count_for(bench, *stroke))
                  .with("seed", static_cast<int>(bench.work().scene.objects.size()))
                  .with("on", static_cast<int>(stroke->ground))
                  .with("along", stroke->points)
                  .with("radius", stroke->radius));
  }

  bool key(Workbench& /*bench*/, const KeyPress& key) override {
    if (key.name == "Escape") return std::exchange(stroke_, std::nullopt).has_value();
    if (key.name != "Page Up" && key.name != "Page Down") return false;
    size_ = std::clamp(size_ * (key.name == "Page Up" ? 1.25 : 0.8), 4.0, 600.0);
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    if (stroke_) {
      for (const Vec3& point : stroke_->points)
        sketch_level_ring(marks, point, stroke_->radius, to_pixel(highlight_color, 150));
      return;
    }
    const auto pointer = pointer_in(bench, view);
    const auto touch = pointer && is_loaded(bench) ? touch_at(bench, *pointer) : std::nullopt;
    if (touch)
      sketch_level_ring(marks, touch->second, radius_at(bench, *pointer, touch->second),
                        hover_pixel);
  }

  std::string hint(const Workbench& bench) const override {
    if (stroke_) return "Release: done|Esc: cancel";
    return is_loaded(bench)
               ? "Drag: scatter the selection|Ctrl+click: another object|Page Up, Page "
                 "Down: size|Esc: done"
               : "Click: the object to scatter|Esc: done";
  }

 private:
  struct Stroke {
    ObjectId ground;
    double radius = 0;
    Pointer last;
    Points points;
  };

  static bool is_loaded(const Workbench& bench) {
    return bench.work().selection.mode == SelectMode::objects && !bench.work().selection.empty();
  }

  static void load(Workbench& bench, const Pointer& pointer) {
    select(bench, element_under(bench, pointer).element,
           pointer.shift ? Combine::toggle : Combine::replace);
  }

  static std::optional<std::pair<ObjectId, Vec3>> touch_at(Workbench& bench,
                                                           const Pointer& pointer) {
    const auto hit = bench.stage.picker(pointer.view).polygon_near(pointer.pixel, 0);
    if (!hit) return std::nullopt;
    return std::pair(owner_of(bench.stage.posed().scene, hit->object, hit->occurrence),
                     without_noise(hit->point));
  }

  double radius_at(const Workbench& bench, const Pointer& pointer, const Vec3& point) const {
    return size_ * bench.views.pixel_scale /
           bench.views.camera(pointer.view).pixels_per_unit(point);
  }

  /// So many as cover about a quarter of the stroke.
  static int count_for(Workbench& bench, const Stroke& stroke) {
    Selection one;
    one.add_object(bench.work().selection.parts.begin()->first);
    const Scene& scene = bench.stage.posed().scene;
    const Vec3 size = selected_bounds(scene, with_descendants(scene, one)).size();
    const double width = std::max({size.x, size.z, 1e-9});
    const double area = stroke.radius * stroke.radius *
                        (std::numbers::pi + static_cast<double>(stroke.points.size() - 1));
    return static_cast<int>(std::clamp(area / 4 / (width * width), 1.0, 500.0));
  }

  double size_ = 50;  ///< In the interface's units.
  std::optional<Stroke> stroke_;
};

class KitTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    if (const auto spot = aim(bench, pointer)) {
      const bool is_first = bench.work().scene.objects.empty();
      bench.run(Invocation("kit.place")
                    .with("file", bench.tools.kit_item.string())
                    .with("at", without_noise(spot->point)),
                [&bench, is_first] {
                  if (is_first) bench.views.fit(bench.stage.scene_bounds());
                });
    }
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    const auto spot = pointer ? aim(bench, *pointer) : std::nullopt;
    if (!spot) return;
    const double size = 18 * bench.views.pixel_scale / marks.camera.pixels_per_unit(spot->point);
    sketch_level_ring(marks, spot->point, size, highlight_pixel);
    marks.line(spot->point, spot->point + Vec3(0, 2 * size, 0), highlight_pixel, 1.5);
  }

  std::string hint(const Workbench& bench) const override {
    return fmt::format("Click: stand {} there|Ctrl: no snapping|Esc: done",
                       bench.tools.kit_item.stem().string());
  }

 private:
  /// On a face, or else on the floor, or in a level view where the grid is.
  static std::optional<Spot> aim(Workbench& bench, const Pointer& pointer) {
    constexpr SnapModes faces{.dots = false, .edges = false};
    const Bounds box = bench.stage.scene_bounds();
    const Plane floor{Vec3(0, box.empty() ? 0 : box.min.y, 0), Vec3(0, 1, 0)};
    const auto spot = spot_under(bench, pointer, faces, floor);
    return spot ? spot : spot_under(bench, pointer, faces);
  }
};

}  // namespace

std::unique_ptr<Tool> make_scatter_tool() { return std::make_unique<ScatterBrush>(); }
std::unique_ptr<Tool> make_kit_tool() { return std::make_unique<KitTool>(); }

}  // namespace ved
