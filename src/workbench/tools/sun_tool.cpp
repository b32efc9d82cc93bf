#include <cmath>

#include "workbench/tools/drag_gesture.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

/// The radius of the dome on which the sun is shown, around the point that the view looks at.
double sun_dome_radius(const Camera& camera) {
  return 0.36 * std::min(camera.size.width, camera.size.height) * camera.distance / camera.focal;
}

void sketch_sun(const StudioLook& look, Sketch& marks) {
  constexpr Rgb gold = Rgb::from_hex(0xffc030);
  const auto on_dome = [&](double azimuth, double elevation) {
    return marks.camera.target +
           StudioLook{azimuth, elevation}.toward_sun() * sun_dome_radius(marks.camera);
  };
  std::vector<Vec3> ring;
  for (int azimuth = 0; azimuth < 360; azimuth += 5)
    ring.push_back(on_dome(azimuth, look.elevation));
  marks.loop(ring, to_pixel(gold, 170), 1);
  const Vec3 sun = on_dome(look.azimuth, look.elevation);
  marks.line(marks.camera.target, sun, to_pixel(gold));
  marks.dot(sun, 12, to_pixel(Rgb::from_hex(0x603800)));
  marks.dot(sun, 10.5, to_pixel(gold));
}

/// Sideways the sun goes around, and up and down it rises and sets.
class SunDrag : public DragGesture {
 public:
  SunDrag(const Pointer& start, const StudioLook& look, const Camera& camera)
      : DragGesture([=](Workbench& bench, const Pointer& pointer) {
          const Vec2 degrees = (pointer.pixel - start.pixel) * (0.35 / bench.views.pixel_scale);
          // From behind the model, it must go around the other way to follow the pointer.
          const Vec3 level = StudioLook{look.azimuth, 0}.toward_sun();
          const double way = glm::dot(level, camera.backward()) < 0 ? -1 : 1;
          return Invocation("look")
              .with("azimuth", std::round(std::remainder(look.azimuth + way * degrees.x, 360)) + 0)
              .with("elevation", std::round(std::clamp(look.elevation - degrees.y / 2, 3.0, 90.0)));
        }) {}

  void sketch(Workbench& bench, ViewId /*view*/, Sketch& marks) override {
    sketch_sun(bench.shown().scene.look, marks);
  }
};

class SunTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    bench.tools.begin_gesture(std::make_unique<SunDrag>(pointer, bench.work().scene.look,
                                                        bench.views.camera(pointer.view)));
  }

  void sketch(Workbench& bench, ViewId /*view*/, Sketch& marks) override {
    sketch_sun(bench.shown().scene.look, marks);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Drag sideways: move the sun around|Drag up or down: raise or lower it|Esc: done";
  }
};

}  // namespace

std::unique_ptr<Tool> make_sun_tool() { return std::make_unique<SunTool>(); }

}  // namespace ved
