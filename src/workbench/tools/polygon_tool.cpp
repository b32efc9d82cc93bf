#include <algorithm>

#include "ved/geometry/polygon.hpp"
#include "ved/ops/elements.hpp"
#include "workbench/tools/snapping.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

Mesh mesh_through(const std::vector<Spot>& corners) {
  Points points;
  for (const Spot& corner : corners) points.push_back(corner.point);
  return {.dots = std::move(points)};
}

class PolygonTool : public Tool {
 public:
  explicit PolygonTool(PolygonWay way) : classic_(way == PolygonWay::classic) {}

  void press(Workbench& bench, const Pointer& pointer) override {
    forget_stale_picks(bench);
    if (const auto spot = aim(bench, pointer)) pick(bench, *spot);
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    forget_stale_picks(bench);
    if (key.ctrl || key.alt) return false;
    bench.prompts.message = {};

    if (classic_ && key.typed >= '0' && key.typed <= '9') {
      if (draft_.typed.size() < 9) draft_.typed += key.typed;
      return true;
    }
    if (draft_.picks.empty() && draft_.typed.empty()) return false;
    if (classic_ && (key.typed == ' ' || key.typed == ',')) {
      draft_.typing_a_list = true;
      pick_typed(bench);
    } else if (key.name == "Enter") {
      // "0 1 2, Enter" and "0, Enter, 1, Enter, 2, Enter, Enter" both make a triangle.
      const bool closes = draft_.typed.empty() || draft_.typing_a_list;
      pick_typed(bench);
      if (closes && !draft_.picks.empty()) close(bench);
    } else if (key.name == "L") {
      finish(bench,
             Invocation("draw.lines").with("points", mesh_through(draft_.picks).dots.to_vector()));
    } else if (key.name == "Backspace") {
      draft_.typed.empty() ? draft_.picks.pop_back() : draft_.typed.pop_back();
    } else if (key.name == "W" || key.name == "F") {
      draft_.flipped = !draft_.flipped;
    } else if (key.name == "Escape") {
      draft_ = {};
    } else {
      return false;
    }
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    forget_stale_picks(bench);
    const auto pointer = pointer_in(bench, view);
    const auto hovered = pointer ? aim(bench, *pointer) : std::nullopt;
    if (!draft_.picks.empty()) {
      std::vector<Spot> corners = draft_.picks;
      if (hovered && !is_picked(*hovered)) corners.push_back(*hovered);
      sketch_outline(mesh_through(in_winding(bench, corners)), bench.views.pixel_scale, marks);
      for (const Spot& pick : draft_.picks) marks.dot(pick.point, 5, highlight_pixel);
      marks.dot(draft_.picks.front().point, 9, highlight_pixel, Sketch::Shape::closed);
    }
    if (hovered) sketch_spot(*hovered, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    if (draft_.picks.empty() && draft_.typed.empty()) {
      return classic_ ? "Click: the dots, counter-clockwise|Type: their numbers|Click elsewhere: a "
                        "new dot|Esc: done"
                      : "Click: the corners, on the model or the grid|Ctrl: no snapping|Esc: done";
    }
    std::string picked = draft_.picks.size() > 8 ? "Dots … " : "Dots ";
    for (const Spot& pick :
         std::span(draft_.picks).last(std::min<std::size_t>(draft_.picks.size(), 8)))
      picked += pick.dot.valid() ? std::to_string(pick.dot) + ' ' : "new ";
    return fmt::format(
        "{}|Enter or first dot: close|L: leave as lines|Backspace: take back|W: flip|Esc: start "
        "over",
        classic_ ? picked + draft_.typed + '_' : counted(draft_.picks.size(), "corner"));
  }

 private:
  /// The polygon under way.
  struct Draft {
    std::vector<Spot> picks;
    std::string typed;
    bool typing_a_list = false;
    bool flipped = false;
    ObjectId object;  ///< The first that a pick was on.
    std::size_t object_count = 0;
    std::size_t dot_count = 0;
  };

  /// Beside the model, a corner stays in the plane of the first.
  std::optional<Spot> aim(Workbench& bench, const Pointer& pointer) const {
    std::optional<Plane> plane;
    if (!draft_.picks.empty()) {
      const Spot& first = draft_.picks.front();
      const auto pixel = bench.views.camera(pointer.view).project(first.point);
      if (draft_.picks.size() > 2 && pixel &&
          glm::distance(*pixel, pointer.pixel) < aiming_radius(bench))
        return first;
      const bool has_plane = first.on == Spot::On::face;
      plane = {first.point,
               has_plane ? first.normal : bench.stage.drawing_plane(pointer.view).normal};
    }
    return spot_under(bench, pointer, {.reach = classic_ ? Reach::through : selection_reach(bench)},
                      plane);
  }

  static void sketch_outline(const Mesh& mesh, double scale, Sketch& marks) {
    const ops::Dots corners = ops::all_dots(mesh);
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

  static bool is_same(const Spot& one, const Spot& other) {
    return one.point == other.point && one.dot == other.dot;
  }

  bool is_picked(const Spot& spot) const {
    return std::ranges::any_of(draft_.picks, [&](const Spot& pick) { return is_same(pick, spot); });
  }

  std::vector<Spot> in_winding(const Workbench& bench, std::vector<Spot> corners) const {
    const Mesh mesh = mesh_through(corners);
    const Vec3 to_eye = bench.views.camera(bench.views.active).toward_eye(corners[0].point);
    const bool turns_away =
        glm::dot(area_vector({mesh.dots.span(), ops::all_dots(mesh)}), to_eye) < 0;
    if (draft_.flipped != (turns_away && !classic_))
      std::reverse(corners.begin() + 1, corners.end());
    return corners;
  }

  /// Erasing or undoing a dot renumbers those after it.
  void forget_stale_picks(const Workbench& bench) {
    if (!draft_.object.valid()) return;
    const Objects& objects = bench.work().scene.objects;
    if (objects.size() != draft_.object_count ||
        objects[draft_.object].mesh.dot_count() < draft_.dot_count)
      draft_ = {};
  }

  void pick_typed(Workbench& bench) {
    if (draft_.typed.empty()) return;
    const DotId dot(*parse_integer(std::exchange(draft_.typed, "")));
    const ObjectId object = draft_.object.valid() ? draft_.object : bench.work().active;
    const Mesh mesh = object.valid() ? bench.work().scene.objects[object].mesh : Mesh();
    if (dot >= mesh.dot_count())
      fail("there is no dot {}: the object has {}", dot.value, counted(mesh.dot_count(), "dot"));
    pick(bench, {mesh.dots[dot], Vec3(0), Spot::On::dot, object, dot});
  }

  void pick(Workbench& bench, const Spot& spot) {
    if (draft_.picks.size() >= 3 && is_same(spot, draft_.picks.front())) return close(bench);
    if (is_picked(spot))
      fail("{} is picked already",
           spot.dot.valid() ? fmt::format("dot {}", spot.dot.value) : "that point");
    if (!draft_.object.valid()) draft_.object = spot.object;
    if (draft_.object.valid()) {
      draft_.object_count = bench.work().scene.objects.size();
      draft_.dot_count = bench.work().scene.objects[draft_.object].mesh.dot_count();
    }
    draft_.picks.push_back(spot);
  }

  void close(Workbench& bench) {
    const std::vector<Spot> corners = in_winding(bench, draft_.picks);
    Numbers dots;
    for (const Spot& corner : corners) {
      if (corner.dot.valid() && corner.object == draft_.object &&
          corner.occurrence == first_occurrence)
        dots.push_back(corner.dot);
    }
    Invocation add =
        classic_ && dots.size() == corners.size()
            ? Invocation("polygon.add").with("dots", dots)
            : Invocation("draw.polygon").with("points", mesh_through(corners).dots.to_vector());
    // Unselected, so that the keypad goes on moving the cursor.
    if (classic_) add.args.values["select"] = false;
    finish(bench, std::move(add), classic_ && bench.options().ask_color);
  }

  /// After a failure the draft stays, to be mended.
  void finish(Workbench& bench, Invocation add, bool asks_color = false) {
    if (draft_.object.valid() && draft_.object != bench.work().active)
      add.args.values["object"] = static_cast<int>(draft_.object);
    bench.run(std::move(add), [this, alive = shared_from_this(), &bench, asks_color] {
      draft_ = {};
      if (asks_color) bench.prompts.dialog_request = Dialog::color_chart;
    });
  }

  bool classic_;
  Draft draft_;
};

}  // namespace

std::unique_ptr<Tool> make_polygon_tool(PolygonWay way) {
  return std::make_unique<PolygonTool>(way);
}

}  // namespace ved
