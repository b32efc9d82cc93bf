// Times the real window, from an SDL event to the finished picture. It needs a display.
// Usage: window_bench [MODEL [ACTION]]    Only the rows whose names hold these words.

#include "bench/window/hand.hpp"
#include "support/shapes.hpp"
#include "ved/editor/script.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved::bench {
namespace {

constexpr int steps = 41;

/// A clip in which every object that has dots turns.
Scene with_clip(Scene scene) {
  scene.clips = {{"Influences"}};
  for (Object& object : scene.objects) {
    if (object.mesh.dots.empty()) continue;
    object.rig.pivot = object.mesh.dots[0];
    object.rig.motions[ClipId(0)].turn = {{0, {0, -5, 0}}, {0.5, {0, 5, 0}}};
  }
  return scene;
}

Scene many_cubes() {
  Editor editor;
  for (int cube = 0; cube < 5000; ++cube) {
    editor.run(Invocation("cursor").with("at", Vec3(cube % 25, cube / 25 % 20, cube / 500) * 60.0));
    editor.run("add.cube size=40");
  }
  return editor.scene();
}

Scene instanced_forest() {
  Editor editor;
  run_script(
      editor,
      "add.cylinder radius=10 height=60 segments=18 at=0,30,0\nadd.icosphere radius=50 at=0,100,0\n"
      "select.all\ngroup name=Tree\nadd.plane size=20000 at=0,0,0\nselect.objects ids=2,3\n"
      "scatter count=10000");
  return editor.scene();
}

class StepTimer : Hand {
 public:
  /// Times are given in plain frames of `unit`, or else of the model itself.
  StepTimer(std::string name, const Scene& scene, const std::optional<Scene>& unit,
            std::string only)
      : name_(std::move(name)), only_(std::move(only)), scene_(scene) {
    start_over(scene_);
    unit_ = unit ? PreparedScene(*unit) : bench.stage.prepared();
    unit_camera_ = unit ? classic_camera(camera().size) : camera();
  }

  void measure_all() {
    measure("orbit", [&] { drag(SDL_BUTTON_RIGHT, {3, 1}); });
    measure("hover", [&] { sweep({2, 1}); });
    measure("drag a dot", [&] {
      const PolygonRef face = face_near_middle();
      const Mesh& mesh = bench.work().scene.objects[face.object].mesh;
      move_to(camera().project(mesh.dots[mesh.polygon(face.element)[0]]).value());
      drag(SDL_BUTTON_LEFT, {4, -3});
    });
    measure("extrude a face", [&] { extrude(60); });
    measure("push a face in", [&] { extrude(-14); });
    measure("paint a stroke", [&] { paint_stroke(); });
    measure("playback", [&] {
      start_over(with_clip(scene_));
      bench.playback.play();
      for (int step = 0; step < steps; ++step) time_answer();
    });
  }

 private:
  void start_over(const Scene& scene) {
    bench.replace_document({Editor(scene)});
    bench.settings.options.snap_grid = false;
    settle();
    move_to(middle());
  }

  void settle() {
    do {
      loop.answer();
    } while (is_waiting());
  }

  void move_to(const Vec2& pixel) {
    push_motion(pixel);
    settle();
  }

  void set_button(Uint8 button, bool down) {
    push_button(button, down);
    settle();
  }

  void sweep(const Vec2& step) {
    for (int i = 0; i < steps; ++i) {
      push_motion(pointer() + step);
      time_answer();
    }
  }

  void drag(Uint8 button, const Vec2& step) {
    set_button(button, true);
    sweep(step);
    set_button(button, false);
  }

  PolygonRef face_near_middle() {
    const Frame& frame = bench.stage.frame(ViewId::main);
    for (int x = camera().size.width / 2; x < camera().size.width; ++x) {
      if (const auto face = frame.polygon_at(x + 9, camera().size.height / 2);
          face && frame.polygon_at(x, camera().size.height / 2))
        return *face;
    }
    fail("no face is in the middle row");
  }

  void extrude(double reach) {
    const PolygonRef face = face_near_middle();
    const Outline outline(bench.work().scene.objects[face.object].mesh, face.element);
    const Vec2 foot = camera().project(outline[0]).value();
    const Vec2 way =
        glm::normalize(camera().project(outline[0] + unit_normal(outline)).value() - foot);
    bench.run(Invocation("select.polygons")
                  .with("ids", Numbers{face.element})
                  .with("object", static_cast<int>(face.object)));
    move_to(foot);
    const double start_ms = time_ms([&] {
      bench.start(find_command("extrude"));
      settle();
    });
    for (int step = 0; step < steps; ++step) {
      push_motion(foot + way * reach * (step % 2 == 0 ? 1.0 : 0.5));
      time_answer();
    }
    slowest_ms_ = std::max(slowest_ms_, start_ms);
    set_button(SDL_BUTTON_LEFT, true);
    set_button(SDL_BUTTON_LEFT, false);
    if (bench.editor().history().size() != 1)
      fail("nothing was extruded: {}", bench.prompts.message.text);
  }

  /// The slowest step is the release, which turns the stroke into polygons.
  void paint_stroke() {
    needs_picture_ = false;
    const PolygonRef face = face_near_middle();
    const Vec3 start = center({bench.work().scene.objects[face.object].mesh, face.element});
    bench.tools.use(ToolKind::pixels);
    bench.tools.set_cell_size(8 / camera().pixels_per_unit(start));
    bench.run(Invocation("palette.add").with("rgb", Rgb::from_hex(0x123456)));
    move_to(camera().project(start).value());
    set_button(SDL_BUTTON_LEFT, true);
    sweep({4, 2});
    slowest_ms_ = std::max(slowest_ms_, time_ms([&] { set_button(SDL_BUTTON_LEFT, false); }));
    if (bench.editor().history().size() != 2)
      fail("nothing was painted: {}", bench.prompts.message.text);
    bench.tools.use(ToolKind::select);
  }

  /// Steps and plain frames take turns, so that both see the same machine.
  void time_answer() {
    const std::uint64_t pictures = bench.views.pictures_drawn(ViewId::main);
    const gui::Uploads before = interface.uploads();
    const double all_ms = time_ms([&] { settle(); });
    const gui::Uploads after = interface.uploads();
    const double upload_ms = (after.seconds - before.seconds) * 1000;
    const double present_ms = time_ms([&] { display.present(); });
    const double plain_ms = time_ms([&] { draw(unit_, unit_camera_, {}, plain_); });

    slowest_ms_ = std::max(slowest_ms_, all_ms);
    if (needs_picture_ && pictures == bench.views.pictures_drawn(ViewId::main)) return;
    samples_.push_back(
        {plain_ms, all_ms, (all_ms - upload_ms) / plain_ms,
         100.0 * static_cast<double>(after.pixels - before.pixels) / camera().size.area(),
         all_ms + present_ms});
  }

  template <class Action>
  void measure(std::string_view action_name, const Action& action) {
    if (action_name.find(only_) == std::string_view::npos) return;
    start_over(scene_);
    samples_.clear();
    slowest_ms_ = 0;
    needs_picture_ = action_name != "hover";
    action();
    if (samples_.size() < steps / 4) fail("{}: too few steps changed the picture", action_name);
    const auto median = [&](std::size_t column) {
      std::vector<double> figures;
      figures.reserve(samples_.size());
      for (const auto& sample : samples_) figures.push_back(sample[column]);
      return median_of(figures);
    };
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.1f} | {:.0f}% | {:.0f} | {:.1f} |\n", name_,
               action_name, median(0), median(1), median(2), median(3), slowest_ms_, median(4));
  }

  std::string name_;
  std::string only_;
  Scene scene_;
  PreparedScene unit_;
  Camera unit_camera_;
  Frame plain_;

  bool needs_picture_ = true;
  std::vector<std::array<double, 5>> samples_;
  double slowest_ms_ = 0;
};

}  // namespace
}  // namespace ved::bench

int main(int argc, char** argv) try {
  using namespace ved;
  const auto measure = [&](const std::string& name, const auto& make,
                           const std::optional<Scene>& unit) {
    if (argc < 2 || name.find(argv[1]) != std::string::npos)
      bench::StepTimer(name, make(), unit, argc > 2 ? argv[2] : "").measure_all();
  };
  fmt::print(
      "| Model | Action | Plain frame, ms | Event to picture, ms | In plain frames, without the "
      "upload | Pixels uploaded | Slowest step, ms | Event to screen, ms "
      "|\n|---|---|---|---|---|---|---|---|\n");
  measure(
      "The spaceship", [] { return load_scene(SAMPLES "/spaceship.ved").scene; },
      test::scene_of(test::torus(400, 250)));
  measure("5,000 cubes", bench::many_cubes, std::nullopt);
  measure("10,000 instances", bench::instanced_forest, std::nullopt);
  measure(
      "A million quads", [] { return test::scene_of(test::torus(1000, 1000)); }, std::nullopt);
} catch (const std::exception& error) {
  std::fprintf(stderr, "window_bench: %s\n", error.what());
  return 1;
}
