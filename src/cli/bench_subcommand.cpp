#include <algorithm>
#include <chrono>

#include "cli/model_files.hpp"
#include "cli/shot_options.hpp"
#include "ved/io/image_file.hpp"
#include "ved/platform/files.hpp"

namespace ved::cli {
namespace {

template <class Work>
double milliseconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

ExitStatus run_bench(const Given& given) {
  const ShotOptions options = read_shot_options(given);
  const int frames = given.get<int>("--frames").value_or(120);
  const std::optional<Path> output = given.text("--output");
  if (output && extension_of(*output) != ".png") {
    given.refuse("--output", "a .png file");
  }
  const Loaded loaded = read_model(given);
  const Destination destination(given);
  if (output) destination.guard_other(loaded);
  const Scene scene = shot_scene(loaded.scene, options);
  const Camera camera = turntable_camera(scene, options);
  PreparedScene prepared;
  const double prepare_ms = milliseconds_of([&] { prepared.update(scene); });

  Frame frame;
  std::vector<double> times;
  with_progress("Drawing", [&](Progress& progress) {
    for (int i = 0; i < frames; ++i) {
      const Camera turning = turned(camera, 360.0 * i / frames);
      times.push_back(milliseconds_of([&] { take_shot(prepared, turning, options, frame); }));
      progress.report(static_cast<double>(i) / frames);
    }
  });
  if (output) destination.write(encode_png(frame.image));

  std::sort(times.begin(), times.end());
  const double median = (times[(frames - 1) / 2] + times[frames / 2]) / 2;
  const std::vector<std::pair<std::string_view, std::string>> figures{
      {"polygons", std::to_string(scene.counts().polygons)},
      {"width", std::to_string(options.size.width)},
      {"height", std::to_string(options.size.height)},
      {"frames", std::to_string(frames)},
      {"prepare_ms", fmt::format("{:.4f}", prepare_ms)},
      {"min_ms", fmt::format("{:.4f}", times.front())},
      {"median_ms", fmt::format("{:.4f}", median)},
      {"max_ms", fmt::format("{:.4f}", times.back())}};
  const bool json = given.has("--json");
  std::string_view separator = "{";
  for (const auto& [name, value] : figures) {
    if (json) {
      fmt::print("{}\n  \"{}\": {}", std::exchange(separator, ","), name, value);
    } else {
      fmt::print("{:<11} {}\n", name, value);
    }
  }
  if (json) fmt::print("\n}}\n");
  return ExitStatus::done;
}

}  // namespace

Subcommand bench_subcommand() {
  return {"bench", "Time whole frames over one turn about y",
          with_shot_options({{"FILE", "", "The model", Occurs::required},
                             {"--json", "", "Print the figures as JSON"},
                             Option("--frames", "N", "How many frames to draw (120)")
                                 .taking(ParameterType::integer, 1, 1'000'000),
                             {"-o,--output", "OUT", "Save the last frame as a .png"},
                             Destination::force_option(),
                             textures_option(),
                             up_option()}),
          run_bench};
}

}  // namespace ved::cli
