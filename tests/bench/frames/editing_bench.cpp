// Times what the window asks of the renderer on a large torus, in plain solid frames.
// Usage: editing_bench [QUADS [ROW]]   ROW keeps only the rows whose name contains it.

#include <malloc.h>

#include "support/shapes.hpp"
#include "timing.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/render/picking.hpp"

namespace ved::bench {
namespace {

double heap_megabytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// As the window draws: with polygons kept, back faces, edges and a grid.
RenderOptions window_options(DrawMode mode = DrawMode::solid, const Selection& selection = {}) {
  Overlay overlay{.selection = selection, .edges = true};
  for (int step = -20; step <= 20; ++step) {
    const double at = 50.0 * step;
    const Pixel color = to_pixel({255, 255, 255}, 32);
    overlay.guides.push_back({{at, -400, -1000}, {at, -400, 1000}, color});
    overlay.guides.push_back({{-1000, -400, at}, {1000, -400, at}, color});
  }
  return {.mode = mode, .keep_polygons = true, .overlay = overlay};
}

Selection everything(const Scene& scene, SelectMode mode) {
  Selection object;
  object.add_object(ObjectId(0));
  Selection all = object;
  if (mode == SelectMode::dots) all.set(ObjectId(0), selected_dots(scene, object, ObjectId(0)));
  if (mode == SelectMode::edges) all.set(ObjectId(0), selected_edges(scene, object, ObjectId(0)));
  if (mode == SelectMode::polygons) {
    all.set(ObjectId(0), selected_polygons(scene, object, ObjectId(0)));
  }
  return all;
}

class EditingBench {
 public:
  EditingBench(int side, std::string_view filter)
      : scene_(test::scene_of(test::torus(side, side))), filter_(filter) {}

  void run() {
    const double before = heap_megabytes();
    const double prepare_ms = time_ms([&] { prepared_.update(scene_); });
    fmt::print("A torus of {}: prepared in {:.0f} ms, into {:.0f} MB of caches\n\n",
               counted(scene_.counts().polygons, "quad"), prepare_ms, heap_megabytes() - before);
    fmt::print("| Work | ms | Solid frames |\n|---|---|---|\n");
    time_frames();
    time_picking();
    time_dragging();
  }

 private:
  static constexpr int frames = 24;

  double time_frame(const Camera& camera, const RenderOptions& options) {
    return time_ms([&] { draw(prepared_, camera, options, frame_); });
  }

  /// Each row measures the plain frame anew, so that both see the same machine.
  template <class Measure>
  void row(std::string_view name, const Measure& measure) {
    if (name.find(filter_) == std::string_view::npos) return;
    std::vector<double> plain;
    const double ms = median_over_turn(frames, [&](const Camera& camera) {
      plain.push_back(time_ms([&] { draw(prepared_, camera, {}, plain_frame_); }));
      return measure(camera);
    });
    fmt::print("| {:<32} | {:7.2f} | {:5.2f} |\n", name, ms, ms / median_of(plain));
  }
  void frame_row(std::string_view name, const RenderOptions& options) {
    row(name, [&](const Camera& camera) { return time_frame(camera, options); });
  }

  void time_frames() {
    for (const DrawMode mode :
         {DrawMode::solid, DrawMode::outline, DrawMode::wire, DrawMode::dots}) {
      frame_row(fmt::format("Plain, {}", name_of(draw_mode_names, mode)), {.mode = mode});
      frame_row(fmt::format("Window, {}", name_of(draw_mode_names, mode)), window_options(mode));
    }
    RenderOptions with_dots = window_options();
    with_dots.overlay->dots = true;
    frame_row("Window, with all dots", with_dots);
    for (const SelectMode mode :
         {SelectMode::dots, SelectMode::edges, SelectMode::polygons, SelectMode::objects}) {
      frame_row(fmt::format("Window, all {} selected", name_of(select_mode_names, mode)),
                window_options(DrawMode::solid, everything(scene_, mode)));
    }
    std::array<Frame, 4> views;
    const RenderOptions options = window_options();
    row("Window, four views", [&](const Camera& turning) {
      return time_ms([&] {
        Camera camera = classic_camera({full_hd.width / 2, full_hd.height / 2}, turning.rotation);
        std::vector<ViewToDraw> wanted{{camera, &options, views.data()}};
        camera.projection = Projection::orthographic;
        for (const Side side : {Side::front, Side::right, Side::top}) {
          camera.rotation = view_rotation(side);
          wanted.push_back({camera, &options, &views[wanted.size()]});
        }
        draw(prepared_, wanted);
      });
    });
  }

  void time_picking() {
    const Picker picker(prepared_, frame_);
    const auto pick_row = [&](std::string_view name, const auto& pick) {
      row(name, [&](const Camera& camera) {
        time_frame(camera, window_options());
        const Vec2 pointer = camera.project({0, 280, 0}).value_or(Vec2(0));
        bool found = false;
        const double ms = time_ms([&] { found = pick(pointer); });
        if (!found) fail("{} found nothing", name);
        return ms;
      });
    };
    pick_row("Hover a dot",
             [&](Vec2 at) { return picker.dot_near(at, 10, Reach::visible).has_value(); });
    pick_row("Hover an edge",
             [&](Vec2 at) { return picker.edge_near(at, 10, Reach::visible).has_value(); });
    pick_row("Hover a polygon", [&](Vec2 at) { return picker.polygon_near(at, 10).has_value(); });
    pick_row("Spread dot numbers",
             [&](Vec2) { return !picker.spread_dots(48, Reach::visible).empty(); });
  }

  void time_dragging() {
    row("Update after all dots moved", [&](const Camera&) {
      for (Vec3& dot : scene_.objects[0].mesh.dots.edit()) dot.z += 0.1;
      return time_ms([&] { prepared_.update(scene_); });
    });
  }

  Scene scene_;
  std::string_view filter_;
  PreparedScene prepared_;
  Frame frame_;
  Frame plain_frame_;
};

void time_many_objects() {
  Scene scene;
  for (int i = 0; i < 10'000; ++i) {
    const Vec3 corner = Vec3(glm::ivec3(i % 25, i / 25 % 20, i / 500)) * 30.0 - 320.0;
    scene.objects.push_back({"Cube", test::box(corner, corner + 16.0)});
  }
  PreparedScene prepared;
  const double prepare_ms = time_ms([&] { prepared.update(scene); });
  scene.objects[0].mesh.dots.edit()[0].z += 1;
  const double update_ms = time_ms([&] { prepared.update(scene); });
  Frame frame;
  const auto frame_ms = [&](const RenderOptions& options) {
    return median_over_turn(12, [&](const Camera& camera) {
      return time_ms([&] { draw(prepared, camera, options, frame); });
    });
  };
  fmt::print(
      "\n10,000 cubes: prepared in {:.1f} ms, updated in {:.1f} ms, a plain frame in {:.1f} ms, "
      "the window's in {:.1f} ms\n",
      prepare_ms, update_ms, frame_ms({}), frame_ms(window_options()));
}

}  // namespace
}  // namespace ved::bench

int main(int argc, char** argv) {
  try {
    const double quads = argc > 1 ? ved::parse_number(argv[1]).value_or(0) : 1e6;
    if (quads < 1e4 || quads > ved::max_polygons) ved::fail("QUADS must be from 1e4 to 2e7");
    ved::bench::EditingBench(static_cast<int>(std::sqrt(quads)), argc > 2 ? argv[2] : "").run();
    if (argc <= 2) ved::bench::time_many_objects();
  } catch (const std::exception& error) {
    fmt::print(stderr, "editing_bench: {}\n", error.what());
    return 1;
  }
}
