#include <set>

#include "ved/ops/parts.hpp"
#include "workbench/tools/aiming.hpp"
#include "workbench/tools/drag_gesture.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

/// The marked faces of the scene on show, in orange and blue.
class ImportanceMarks {
 public:
  void sketch(Workbench& bench, Sketch& marks) {
    constexpr std::array tints{Rgb::from_hex(0xff8a20), Rgb::from_hex(0x40a0ff)};
    const Scene& scene = bench.shown().scene;
    if (std::exchange(version_, bench.stage.version()) != bench.stage.version()) gather(scene);
    for (const Marked& marked : marked_) {
      const Rgb tint = tints[marked.importance == Importance::high ? 0 : 1];
      marks.on_both_sides(scene.objects[marked.object],
                          [&] { marks.wires(marked.wires, to_pixel(tint), to_pixel(tint, 70)); });
    }
  }

 private:
  struct Marked {
    ObjectId object;
    Importance importance;
    Wires wires;
  };

  void gather(const Scene& scene) {
    marked_.clear();
    for (const ObjectId id : scene.object_ids()) {
      const Mesh& mesh = scene.objects[id].mesh;
      for (const Importance importance : {Importance::high, Importance::low}) {
        const auto faces = ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId face) {
          return mesh.styles[face].importance == importance && !mesh.styles[face].hidden();
        });
        if (!faces.empty() && !scene.objects[id].hidden)
          marked_.push_back({id, importance, ops::extract(mesh, {}, faces)});
      }
    }
  }

  std::optional<std::uint64_t> version_;
  std::vector<Marked> marked_;
};

/// One stroke marks one object, and is one undo step.
struct ImportanceStroke {
  std::optional<Invocation> operator()(Workbench& bench, const Pointer& pointer) {
    constexpr int probes = 5;
    for (const Pointer& on_the_way : pointers_between(std::exchange(last, pointer), pointer)) {
      gather(bench, on_the_way.view, on_the_way.pixel);
      for (int y = -probes; y <= probes; ++y) {
        for (int x = -probes; x <= probes; ++x) {
          if (x * x + y * y <= probes * probes)
            gather(bench, on_the_way.view, on_the_way.pixel + Vec2(x, y) * (radius / probes));
        }
      }
    }
    if (polygons.empty()) return std::nullopt;
    return Invocation("importance.paint")
        .with("ids", Numbers(polygons.begin(), polygons.end()))
        .with("level", std::string(name_of(importance_names, importance)))
        .with("object", static_cast<int>(object));
  }

  void gather(Workbench& bench, ViewId view, const Vec2& pixel) {
    const std::optional<PolygonRef> hit = bench.stage.picker(view).polygon_near(pixel, 0);
    if (hit && !object.valid()) object = hit->object;
    if (hit && hit->object == object) polygons.insert(hit->element);
  }

  Importance importance = Importance::high;
  double radius = 1;  ///< In pixels.
  Pointer last;
  ObjectId object;
  std::set<PolygonId> polygons;
};

class ImportanceGesture : public DragGesture {
 public:
  using DragGesture::DragGesture;

  void sketch(Workbench& bench, ViewId /*view*/, Sketch& marks) override {
    marks_.sketch(bench, marks);
  }

 private:
  ImportanceMarks marks_;
};

class ImportanceTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    const Importance importance = pointer.ctrl    ? Importance::normal
                                  : pointer.shift ? Importance::low
                                                  : Importance::high;
    auto gesture = std::make_unique<ImportanceGesture>(
        ImportanceStroke{importance, radius_ * bench.views.pixel_scale, pointer});
    gesture->move(bench, pointer);
    bench.tools.begin_gesture(std::move(gesture));
  }

  bool key(Workbench& /*bench*/, const KeyPress& key) override {
    if (key.name != "Page Up" && key.name != "Page Down") return false;
    radius_ = std::clamp(radius_ * (key.name == "Page Up" ? 1.25 : 0.8), 2.0, 100.0);
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    marks_.sketch(bench, marks);
    if (const auto pointer = pointer_in(bench, view))
      marks.discs.push_back({pointer->pixel, radius_, hover_pixel, Sketch::Shape::closed});
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Drag: more important|Shift+drag: less|Ctrl+drag: normal|Page Up, Page Down: size|Esc: "
           "done";
  }

 private:
  ImportanceMarks marks_;
  double radius_ = 14;  ///< In the interface's units.
};

}  // namespace

std::unique_ptr<Tool> make_importance_tool() { return std::make_unique<ImportanceTool>(); }

}  // namespace ved
