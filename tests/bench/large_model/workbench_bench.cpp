// Times work on a large model through the code that the window runs. Prints "name<TAB>figure"
// lines for compare.py: in the units of its labels.
// Usage: workbench_bench TORUS.obj

#include <malloc.h>

#include "bench/frames/timing.hpp"
#include "support/desk.hpp"
#include "ved/io/formats.hpp"

namespace ved::bench {
namespace {

template <class Work>
void print_median(std::string_view name, int runs, const Work& work) {
  std::vector<double> times(runs);
  for (double& time : times) time = time_ms(work);
  fmt::print("{}\t{:.2f}\n", name, median_of(times));
}

double heap_megabytes() {
  return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
}

void time_files(const Scene& scene) {
  const test::Sandbox folder;
  for (const std::string extension : {".obj", ".ved"}) {
    // Each to a new file, as the peer does.
    int saves = 0;
    const auto last_file = [&] { return folder / (std::to_string(saves) + extension); };
    print_median("save " + extension, 3, [&] {
      ++saves;
      save_scene(scene, last_file());
    });
    print_median("open " + extension, 3, [&] { load_scene(last_file()); });
  }
}

void time_tools(const Scene& scene) {
  Editor editor(scene);
  editor.run("select.all");
  for (const std::string_view line : {"move by=1,2,3", "weld", "orient", "triangulate"}) {
    print_median(line.substr(0, line.find(' ')), 3, [&] { Editor(editor).run(line); });
  }
}

/// Blender's side leaves as many triangles as these leave polygons.
void time_decimating(const Scene& scene) {
  for (const auto& [name, share] :
       {std::pair("decimate to half", 2), {"decimate to a hundredth", 100}}) {
    const std::string line = fmt::format("decimate polygons={}", scene.counts().polygons / share);
    print_median(name, 3, [&] { Editor(scene).run(line); });
  }
}

void time_gestures(const Scene& scene) {
  test::Desk desk;
  Workbench& bench = desk.bench;
  bench.replace_document({Editor(scene)});
  bench.views.resize(ViewId::main, full_hd);
  Viewpoint& viewpoint = bench.views.viewpoint(ViewId::main);
  viewpoint = {};
  const auto show = [&] {
    bench.job.poll();
    bench.stage.frame(ViewId::main);
    bench.stage.sketch(ViewId::main);
  };
  print_median("first frame", 1, show);
  // Each step is timed beside a plain frame, so that both see the same machine.
  Frame plain;
  const auto print_in_frames = [&](std::string_view name, int runs, const auto& step) {
    std::vector<double> ratios(runs);
    for (double& ratio : ratios) {
      const double plain_ms = time_ms(
          [&] { draw(bench.views.prepared(), bench.views.camera(ViewId::main), {}, plain); });
      ratio = time_ms(step) / plain_ms;
    }
    fmt::print("{}\t{:.2f}\n", name, median_of(ratios));
  };
  print_median("frame", 21, [&] {
    viewpoint.orbit({0.01, 0.01, 0});
    show();
  });

  Pointer pointer = desk.at({280, 0, 120});
  const auto move_and_show = [&] {
    pointer.pixel.x += 9;
    bench.tools.move(pointer);
    show();
  };
  print_in_frames("hover", 9, move_and_show);
  bench.tools.press(pointer);
  print_in_frames("drag", 21, move_and_show);
  bench.tools.release(pointer);
  if (bench.editor().history().size() != 1) fail("the drag moved no dot");
  bool undone = false;
  print_in_frames("undo", 20, [&] {
    bench.run(Invocation((undone = !undone) ? "undo" : "redo"));
    show();
  });
  bench.prompts.quitting = true;
  bench.update(0);
}

void measure_history(const Scene& scene) {
  Editor editor(scene);
  const double before = heap_megabytes();
  for (int edit = 0; edit < 1000; ++edit)
    editor.run(Invocation("dot.set").with("id", edit * 997).with("at", Vec3(edit)));
  fmt::print("history MB\t{:.1f}\n", heap_megabytes() - before);
}

}  // namespace
}  // namespace ved::bench

int main(int argc, char** argv) try {
  if (argc != 2) ved::fail("usage: workbench_bench TORUS.obj");
  const ved::Scene scene = ved::load_scene(argv[1]).scene;
  ved::bench::time_files(scene);
  ved::bench::time_tools(scene);
  ved::bench::time_gestures(scene);
  if (scene.counts().dots > 1'000'000) return 0;
  ved::bench::measure_history(scene);
  ved::bench::time_decimating(scene);
} catch (const std::exception& error) {
  std::fprintf(stderr, "workbench_bench: %s\n", error.what());
  return 1;
}
