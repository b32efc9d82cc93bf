#include <algorithm>

#include "ved/workbench/grid.hpp"
#include "workbench/tools/gesture.hpp"
#include "workbench/tools/snapping.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

/// From a rectangle's first corner, or a circle's center: by a drag, or from click to click.
class FigureGesture : public Gesture {
 public:
  FigureGesture(Workbench& bench, Figure figure, const Pointer& pointer, const Spot& start)
      : Gesture(bench, pointer),
        figure_(figure),
        start_(start),
        plane_{start.point, start.normal == Vec3(0) ? bench.stage.drawing_plane(pointer.view).normal
                                                    : start.normal},
        opening_(completed(bench.opening(
            find_command(figure == Figure::circle ? "draw.circle" : "draw.rectangle")))) {}

  void release(Workbench& bench, const Pointer& pointer) override {
    dragging_ = dragging_ && moved_;
    Gesture::release(bench, pointer);
  }

  void sketch(Workbench& /*bench*/, ViewId view, Sketch& marks) override {
    const Mat3 axes = axes_facing(plane_.normal);
    Points outline;
    const auto add = [&](const Vec2& corner) {
      outline.push_back(plane_.point + axes * Vec3(corner, 0));
    };
    if (figure_ == Figure::circle) {
      const int segments = opening_.args.integer("segments");
      for (int i = 0; i < segments; ++i) add(cos_sin(360.0 * i / segments) * size_.x);
    } else {
      for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)})
        add(corner * size_);
    }
    marks.loop(outline, to_pixel({}, 130), 4);
    marks.loop(outline, highlight_pixel, 2);
    marks.dot(plane_.point, 4, hover_pixel);
    if (end_ && end_->on > Spot::On::face)
      marks.dot(end_->point, 9, hover_pixel, Sketch::Shape::closed);
    if (view == view_ && to_)
      marks.labels.push_back({to_->pixel + Vec2(8, 0), size_text(), hover_pixel});
  }

  std::string hint(const Workbench& /*bench*/) const override {
    if (figure_ == Figure::rectangle)
      return fmt::format("Rectangle of {}|Type: a size, as 100x50|{}", size_text(), endings());
    return fmt::format("Circle of radius {}|Type: radius|Wheel: {} sides|{}", size_text(),
                       opening_.args.integer("segments"), endings());
  }

 private:
  std::string size_text() const {
    if (!typed_.empty()) return typed_ + "_";
    if (figure_ == Figure::circle) return brief_text(size_.x);
    return brief_text(std::abs(size_.x)) + " × " + brief_text(std::abs(size_.y));
  }

  void take_key(Workbench& /*bench*/, const KeyPress& key) override {
    const bool is_times = key.name == "X" || key.typed == '*';
    if (is_times && figure_ == Figure::rectangle && parse_number(typed_)) typed_ += 'x';
  }

  bool count(Workbench& /*bench*/, int notches) override {
    if (figure_ != Figure::circle) return false;
    opening_.args.values["segments"] =
        std::clamp(opening_.args.integer("segments") + notches, 3, 360);
    return true;
  }

  /// From the start to the pointer, along the plane's axes.
  Vec2 pointer_way(Workbench& bench) {
    const double step = mouse_step(bench, *to_);
    const auto lies_in = [&](const Plane& plane, const Vec3& point) {
      return plane.normal != Vec3(0) && std::abs(plane.distance_to(point)) < step * 1e-6;
    };
    end_ = spot_under(bench, *to_, {}, plane_);
    // A start on an edge or a dot belongs to several faces, and the pointer chooses among them.
    if (end_ && start_.on > Spot::On::face && end_->on == Spot::On::face &&
        lies_in({end_->point, end_->normal}, start_.point))
      plane_.normal = end_->normal;
    if (!end_ || !lies_in(plane_, end_->point)) end_ = spot_on_plane(bench, *to_, plane_);
    return end_ ? Vec2((end_->point - plane_.point) * axes_facing(plane_.normal)) : Vec2(0);
  }

  std::optional<Invocation> invocation(Workbench& bench) override {
    const Vec2 way = moved_ ? pointer_way(bench) : Vec2(0);
    const auto typed = split(typed_, 'x');
    const double first = typed.empty() ? 0 : parse_number(typed.front()).value_or(0);
    Invocation draw =
        Invocation(opening_).with("at", plane_.point).with("normal", plane_.normal + 0.0);
    if (figure_ == Figure::circle) {
      const bool is_held = end_ && end_->on >= Spot::On::middle;
      size_ = Vec2(first != 0 ? first
                   : is_held  ? glm::length(way)
                              : snapped(glm::length(way), mouse_step(bench, *to_)));
      draw.args.values["radius"] = size_.x;
    } else {
      size_ = first == 0 ? way
                         : Vec2(first * (way.x < 0 ? -1 : 1),
                                parse_number(typed.back()).value_or(first) * (way.y < 0 ? -1 : 1));
      draw = std::move(draw).with("width", size_.x).with("height", size_.y);
    }
    const double least = mouse_step(bench, *to_) * 1e-6;
    return std::abs(size_.x) > least && std::abs(size_.y) > least ? std::optional(draw)
                                                                  : std::nullopt;
  }

  /// The outline stands for it, since the pointer must go on meeting the model as it was.
  void preview(Workbench& /*bench*/, const Invocation& /*invocation*/) override {}

  void commit(Workbench& bench, Invocation invocation) override {
    if (figure_ == Figure::circle)
      bench.remember(
          Invocation(*invocation.command).with("segments", invocation.args.at("segments")));
    bench.run(std::move(invocation));
  }

  Figure figure_;
  Spot start_;
  Plane plane_;
  Invocation opening_;
  std::optional<Spot> end_;
  Vec2 size_{0};
};

class FigureTool : public Tool {
 public:
  explicit FigureTool(Figure figure) : figure_(figure) {}

  void press(Workbench& bench, const Pointer& pointer) override {
    if (const auto spot = spot_under(bench, pointer))
      Gesture::begin(bench, std::make_unique<FigureGesture>(bench, figure_, pointer, *spot));
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    if (const auto spot = pointer ? spot_under(bench, *pointer) : std::nullopt)
      sketch_spot(*spot, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return fmt::format("Drag: from {}, on a face or the grid|Ctrl: no snapping|Esc: done",
                       figure_ == Figure::circle ? "the center out" : "corner to corner");
  }

 private:
  Figure figure_;
};

}  // namespace

std::unique_ptr<Tool> make_figure_tool(Figure figure) {
  return std::make_unique<FigureTool>(figure);
}

}  // namespace ved
