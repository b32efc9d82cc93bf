// Finds how long a cancel can go unnoticed: the longest stretch of processor time between two
// checks, and the time from a check to the end of the work. It runs every edit in the command table
// on a million quads with everything selected, then harder cases, and then opening and saving.
// Usage: cancel_bench [WORD]   With a word, only the cases whose name has it.
// Exits 1 if a cancel can take over 200 ms.

#include <tbb/global_control.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <functional>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/editor/editor.hpp"
#include "ved/editor/script.hpp"
#include "ved/io/formats.hpp"

namespace ved {
namespace {

constexpr double allowed_ms = 200;

double processor_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

using Work = std::function<void(Progress*)>;

struct Delays {
  double total = 0;
  double unchecked = 0;  ///< The longest stretch without a check.
  double unmoved = 0;    ///< The longest in which the fraction did not rise.
  std::size_t checks = 0;
  std::size_t checks_in_first_half = 0;
  bool refused = false;
};

Delays delays_of(const Work& work) {
  using Clock = std::chrono::steady_clock;
  Delays delays;
  std::vector<std::pair<double, std::size_t>> checks_by_time;
  const double start = processor_ms();
  double checked = 0;
  double moved = 0;
  double fraction = 0;
  const auto note = [&](double now_at) {
    delays.total = processor_ms() - start;
    delays.unchecked = std::max(delays.unchecked, delays.total - checked);
    delays.unmoved = std::max(delays.unmoved, delays.total - moved);
    checked = delays.total;
    if (std::exchange(fraction, now_at) < now_at) moved = delays.total;
    checks_by_time.emplace_back(delays.total, delays.checks);
  };
  Clock::time_point next;
  Progress progress([&] {
    ++delays.checks;
    // Reading the processor's clock takes far longer than a check.
    if (Clock::now() < next) return;
    note(progress.fraction());
    next = Clock::now() + std::chrono::milliseconds(1);
  });
  try {
    work(&progress);
  } catch (const Error&) {
    delays.refused = true;
  }
  note(1);
  delays.checks_in_first_half =
      std::ranges::lower_bound(checks_by_time, std::pair(delays.total / 2, std::size_t{0}))->second;
  return delays;
}

/// From a cancel at one of the checks until the work has let go of its memory.
double stopping_ms(const Work& work, std::size_t check) {
  double canceled_at = 0;
  Progress progress([&] {
    if (--check != 0) return;
    progress.cancel();
    canceled_at = processor_ms();
  });
  try {
    work(&progress);
  } catch (const Canceled&) {
    return processor_ms() - canceled_at;
  }
  fail("the work went on to its end after a cancel");
}

class Survey {
 public:
  explicit Survey(std::string_view word) : word_(word) {
    fmt::print("{:<64}{:>8}{:>11}{:>10}{:>9}\n", "ms", "all", "unchecked", "stopping", "unmoved");
  }

  bool wants(const std::string& name) const { return name.find(word_) != std::string::npos; }

  void measure(const std::string& name, const Work& work) {
    if (!wants(name)) return;
    Delays delays = delays_of(work);
    // The system's own work, such as finding memory, lands in a stretch now and then.
    if (delays.unchecked > allowed_ms / 2)
      delays = std::min(delays, delays_of(work),
                        [](const Delays& a, const Delays& b) { return a.unchecked < b.unchecked; });
    const bool is_long = delays.total > allowed_ms / 2;
    const double stopping =
        is_long && delays.checks > 0 ? stopping_ms(work, delays.checks_in_first_half) : 0;
    ++count_;
    worst_ = std::max(worst_, {delays.unchecked + stopping, name});
    if (!is_long) return;
    fmt::print("{:<64}{:>8.0f}{:>11.0f}{:>10.0f}{:>9.0f}\n",
               delays.refused ? name + " (refused)" : name, delays.total, delays.unchecked,
               stopping, delays.unmoved);
    std::fflush(stdout);
  }

  void measure(const std::string& place, const Workspace& work, const std::string& line) {
    // Dropping the result is no part of the work.
    std::vector<Outcome> outcomes;
    measure(fmt::format("{}: {}", place, line), [&](Progress* progress) {
      outcomes.push_back(evaluate(work, *parse_command(line), progress));
    });
  }

  int conclude() const {
    fmt::print(
        "\nOf {} cases, those not listed end within {:.0f} ms. The worst delay is {:.0f} ms, in "
        "{}\n",
        count_, allowed_ms / 2, worst_.first, worst_.second);
    return worst_.first <= allowed_ms ? 0 : 1;
  }

 private:
  std::string word_;
  std::size_t count_ = 0;
  std::pair<double, std::string> worst_;
};

/// With defaults, and some value for each required parameter. Nothing if one is a file.
std::optional<std::string> plain_line(const Command& command) {
  std::string line = command.id;
  for (const Parameter& parameter : command.parameters) {
    if (!parameter.required()) continue;
    std::string value = "1";
    if (parameter.type == ParameterType::path) return std::nullopt;
    if (parameter.type == ParameterType::vector) value = "1,2,3";
    if (parameter.type == ParameterType::factors) value = "-1,2,3";
    if (parameter.type == ParameterType::rgb) value = "123456";
    if (parameter.type == ParameterType::edges) value = "0-1";
    if (parameter.type == ParameterType::points) value = "280,0,120/0,280,120/-280,0,120";
    if (parameter.type == ParameterType::choice) value = parameter.choices.front();
    line += fmt::format(" {}={}", parameter.name, value);
  }
  return line;
}

Workspace after(const std::string& script) {
  Editor editor{Scene()};
  run_script(editor, script);
  return editor.work();
}

const std::string million = "add.torus segments=1000 rings=1000\n";

void survey_table(Survey& survey) {
  for (const std::string_view mode : select_mode_names) {
    const Workspace work = after(fmt::format("{}select.mode to={}\nselect.all", million, mode));
    for (const Command& command : script_commands()) {
      if (const auto line = plain_line(command); line && command.edit)
        survey.measure(std::string(mode), work, *line);
    }
  }
}

struct Setting {
  std::string name;
  std::string script;
  std::vector<std::string> lines;
};

/// What the defaults refuse or make light of.
std::vector<Setting> settings() {
  const std::string plane = "add.plane segments=1000\n";
  return {{"torus",
           million,
           {"bevel amount=0.01", "inset amount=0.01 each=yes", "extrude each=yes",
            "solidify thickness=1", "subdivide smooth=yes", "decimate polygons=200",
            "fit-target name=gba", "fit-target name=pico8",
            "knife points=-400,0,200/400,9,200 look=0,0,-1", "add.icosphere subdivisions=8",
            "add.sphere segments=2000 rings=2000", "array count=8"}},
          {"half",
           million + "select.facing direction=0,0,1 angle=80",
           {"move by=1,2,3 soft=3", "drop", "separate", "erase", "rotate by=1,2,3 pivot=each",
            "select.shrink"}},
          {"mirrored",
           "add.torus segments=1000 rings=1000\nmirror live=yes",
           {"subdivide", "bend", "orient", "mirror.apply", "rotate by=1,2,3"}},
          {"plane",
           plane,
           {"merge-polygons", "decimate", "dissolve", "draw.circle radius=150 normal=0,1,0",
            "fill-holes"}},
          {"spotted plane", plane + "paint ids=500500 index=2", {"merge-polygons"}},
          {"soup",
           million + "extrude each=yes distance=1\nselect.invert\nerase\nselect.none",
           {"weld distance=0.1", "fill-holes", "orient", "fix kind=duplicate-dot"}},
          {"two",
           million + "add.sphere radius=300 segments=500 rings=500\nselect.all",
           {"union", "subtract", "intersect", "join", "drop each=yes"}},
          {"decal",
           million + "cursor at=280,0,200\nadd.plane size=200 axis=z\nselect.objects ids=1,0",
           {"decal"}},
          {"10,000",
           "add.torus segments=100 rings=100",
           {"draw-order.apply", "sweep radius=0.1 segments=50", "fit-target name=amiga"}},
          {"crossed",
           "add.torus segments=70 rings=70\nadd.torus segments=70 rings=70 axis=x",
           {"draw-order.apply"}},
          {"keyed",
           million + "clip.add\nselect.dots ids=0..99999\nmove by=1,2,3",
           {"twist", "decimate polygons=10000", "key.set"}}};
}

void survey_settings(Survey& survey) {
  for (const auto& [name, script, lines] : settings()) {
    std::optional<Workspace> work;
    for (const std::string& line : lines) {
      if (!survey.wants(fmt::format("{}: {}", name, line))) continue;
      if (!work) work = after(script);
      survey.measure(name, *work, line);
    }
  }
}

void survey_files(Survey& survey) {
  const test::Sandbox folder;
  const Scene scene = after(million).scene;
  for (const std::string extension : {".ved", ".obj", ".stl", ".ply", ".off", ".glb"}) {
    const Path path = folder / ("torus" + extension);
    if (!survey.wants("file: save " + extension) && !survey.wants("file: open " + extension))
      continue;
    survey.measure("file: save " + extension,
                   [&](Progress* progress) { save_scene(scene, path, {}, progress); });
    if (!std::filesystem::exists(path)) save_scene(scene, path);
    survey.measure("file: open " + extension,
                   [&](Progress* progress) { load_scene(path, progress); });
  }
}

}  // namespace
}  // namespace ved

int main(int argc, char** argv) try {
  // On one thread, processor time is the time that would pass on an idle machine.
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  ved::Survey survey(argc > 1 ? argv[1] : "");
  ved::survey_table(survey);
  ved::survey_settings(survey);
  ved::survey_files(survey);
  return survey.conclude();
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
