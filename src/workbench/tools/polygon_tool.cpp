#include <algorithm>

#include "ved/model/polygon.hpp"
#include "workbench/tools/aiming.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

class PolygonTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    forget_stale_picks(bench);
    if (const auto dot = dot_at(bench, pointer)) return pick(bench, *dot);
    if (!pointer.shift) fail("there is no dot here; Shift+click adds one");
    const auto place = place_under(bench, pointer);
    if (!place) return;
    bench.editor().run(Invocation("dot.add").with("at", *place));
    const ObjectId active = bench.work().active;
    pick(bench, {active, DotId(bench.work().scene.objects[active].mesh.dot_count() - 1)});
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    forget_stale_picks(bench);
    if (key.ctrl || key.alt) return false;
    bench.prompts.message = {};

    if (key.typed >= '0' && key.typed <= '9') {
      if (typed_.size() < 9) typed_ += key.typed;
      return true;
    }
    if (picks_.empty() && typed_.empty()) return false;
    if (key.typed == ' ' || key.typed == ',') {
      typing_a_list_ = true;
      pick_typed(bench);
    } else if (key.name == "Enter") {
      // "0 1 2, Enter" and "0, Enter, 1, Enter, 2, Enter, Enter" both make a triangle.
      const bool closes = typed_.empty() || typing_a_list_;
      pick_typed(bench);
      if (closes && !picks_.empty()) close(bench);
    } else if (key.name == "Backspace") {
      typed_.empty() ? picks_.pop_back() : typed_.pop_back();
    } else if (key.name == "W" || key.name == "F") {
      flipped_ = !flipped_;
    } else if (key.name == "Escape") {
      *this = {};
    } else {
      return false;
    }
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    forget_stale_picks(bench);
    const Scene& scene = bench.editor().shown().scene;
    const auto pointer = pointer_in(bench, view);
    const auto hovered = pointer ? dot_at(bench, *pointer) : std::nullopt;
    if (!picks_.empty() && &scene == &bench.work().scene) {
      const Mesh& mesh = scene.objects[object_].mesh;
      std::vector<DotId> corners = picks_;
      if (hovered && hovered->object == object_ && !is_picked(hovered->element))
        corners.push_back(hovered->element);
      sketch_outline(mesh, in_winding(corners), bench.views.pixel_scale, marks);
      for (const DotId dot : picks_) marks.dot(mesh.dots[dot], 5, highlight_pixel);
      marks.dot(mesh.dots[picks_.front()], 9, highlight_pixel, Sketch::Shape::closed);
      const auto last = marks.camera.project(mesh.dots[picks_.back()]);
      if (pointer && last && !hovered)
        marks.strokes.push_back({{*last, pointer->pixel}, hover_pixel, 1});
    }
    if (hovered)
      marks.dot(scene.objects[hovered->object].mesh.dots[hovered->element], 6, hover_pixel);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    if (picks_.empty() && typed_.empty())
      return "Click: the dots, counter-clockwise|Type: their numbers|Shift+click: a new dot|Esc: "
             "done";
    std::string picked = picks_.size() > 8 ? "… " : "";
    for (std::size_t i = picks_.size() - std::min<std::size_t>(picks_.size(), 8); i < picks_.size();
         ++i)
      picked += std::to_string(picks_[i]) + ' ';
    return fmt::format(
        "Dots {}{}_|Enter or first dot: close|Backspace: take back|W: flip|Esc: start over", picked,
        typed_);
  }

 private:
  static std::optional<DotRef> dot_at(Workbench& bench, const Pointer& pointer) {
    return bench.stage.picker(pointer.view)
        .dot_near(pointer.pixel, aiming_radius(bench), Reach::through);
  }

  static void sketch_outline(const Mesh& mesh, const std::vector<DotId>& corners, double scale,
                             Sketch& marks) {
    const Outline outline(mesh.dots.span(), corners);
    const Vec3 middle = center(outline);
    const Vec3 normal = unit_normal(outline);
    const bool faces_viewer = glm::dot(normal, marks.camera.toward_eye(middle)) > 0;
    marks.polygon(mesh, corners, highlight_pixel,
                  faces_viewer ? to_pixel(highlight_color, 120) : to_pixel({}, 110));
    if (normal == Vec3(0)) return;
    const Vec3 tip = middle + normal * (44 * scale / marks.camera.pixels_per_unit(middle));
    marks.line(middle, tip, hover_pixel, 2);
    marks.dot(tip, 3, hover_pixel);
    marks.label(tip, faces_viewer ? "faces you" : "faces away", hover_pixel);
  }

  bool is_picked(DotId dot) const {
    return std::find(picks_.begin(), picks_.end(), dot) != picks_.end();
  }

  std::vector<DotId> in_winding(std::vector<DotId> corners) const {
    if (flipped_) std::reverse(corners.begin() + 1, corners.end());
    return corners;
  }

  /// Erasing or undoing a dot renumbers those after it.
  void forget_stale_picks(const Workbench& bench) {
    if (picks_.empty()) return;
    const std::vector<Object>& objects = bench.work().scene.objects;
    if (objects.size() != object_count_ || objects[object_].mesh.dot_count() < dot_count_)
      *this = {};
  }

  void pick_typed(Workbench& bench) {
    if (typed_.empty()) return;
    const DotId dot(*parse_integer(std::exchange(typed_, "")));
    const ObjectId object = picks_.empty() ? bench.work().active : object_;
    const std::size_t count =
        object.valid() ? bench.work().scene.objects[object].mesh.dot_count() : 0;
    if (dot >= count)
      fail("there is no dot {}: the object has {}", dot.value, counted(count, "dot"));
    pick(bench, {object, dot});
  }

  void pick(Workbench& bench, const DotRef& dot) {
    if (!picks_.empty() && dot.object != object_)
      fail("that dot belongs to another object; join the objects first");
    if (picks_.size() >= 3 && dot.element == picks_.front()) return close(bench);
    if (is_picked(dot.element)) fail("dot {} is picked already", dot.element.value);
    object_ = dot.object;
    object_count_ = bench.work().scene.objects.size();
    dot_count_ = bench.work().scene.objects[object_].mesh.dot_count();
    picks_.push_back(dot.element);
  }

  void close(Workbench& bench) {
    const std::vector<DotId> corners = in_winding(picks_);
    // Unselected, so that the keypad goes on moving the cursor.
    Invocation add = Invocation("polygon.add")
                         .with("dots", Numbers(corners.begin(), corners.end()))
                         .with("select", false);
    if (object_ != bench.work().active) add.args.values["object"] = static_cast<int>(object_);
    *this = {};
    bench.prompts.tell(bench.editor().run(std::move(add)));
    if (bench.options().ask_color) bench.prompts.dialog_request = Dialog::color_chart;
  }

  ObjectId object_;
  std::size_t object_count_ = 0;
  std::size_t dot_count_ = 0;
  std::vector<DotId> picks_;
  std::string typed_;
  bool typing_a_list_ = false;
  bool flipped_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_polygon_tool() { return std::make_unique<PolygonTool>(); }

}  // namespace ved
