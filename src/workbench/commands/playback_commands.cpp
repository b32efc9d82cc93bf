#include <algorithm>

#include "ved/io/formats.hpp"
#include "ved/workbench/file_flow.hpp"
#include "ved/workbench/grid.hpp"
#include "ved/workbench/workbench.hpp"
#include "workbench/commands/groups.hpp"

namespace ved {
namespace {

std::string needs_any_clip(const Workspace& work) {
  return work.scene.clips.empty() ? "there is no clip" : "";
}
std::string needs_clip_in_use(const Workspace& work) {
  return work.moment.at_rest() ? "no clip is in use" : "";
}

void step_frames(Workbench& bench, int frames) {
  bench.playback.stop();
  const Moment now = bench.work().moment;
  if (now.at_rest()) return;
  const Clip& clip = bench.work().scene.clips[now.clip];
  const double step = bench.playback.frame_step();
  const double time = snapped(now.time + frames * step, step);
  bench.run(Invocation("clip.time").with("at", std::clamp(time, 0.0, clip.seconds)));
}

/// It starts with a walk, if the file has one. The form then lists all of the file's clips.
void borrow_from(Workbench& bench, const Path& path) {
  start_file_job(
      bench, "Reading " + path.filename().string(), "Could not read the file",
      [path](const Snapshot&, Progress& progress) {
        std::vector<std::string> names;
        const Scene source = load_scene(path, &progress, {}, TextureReading::mean).scene;
        names.reserve(source.clips.size());
        for (const Clip& clip : source.clips) names.push_back(clip.name);
        if (names.empty()) fail("{} has no clips", path.filename().string());
        const std::string first = std::ranges::min(names, {}, [](const std::string& name) {
          return std::pair(lower_case(name).find("walk") == std::string::npos, name.size());
        });
        return [=](Workbench& window) {
          window.clips_by_file[path.string()] = names;
          window.run(Invocation("clip.borrow").with("name", first).with("file", path.string()));
        };
      });
}

void choose_file_to_borrow_from(Workbench& bench) {
  choose_file(bench, {.title = "Borrow a clip from",
                      .types = model_file_types(FileRequest::Purpose::read),
                      .then = [&bench](const Path& path) { borrow_from(bench, path); }});
}

void toggle_timeline(Workbench& bench) {
  bench.timeline_shown = !bench.timeline_shown;
  // Without it, nothing would lead back to the rest shape.
  if (!bench.timeline_shown && !bench.work().moment.at_rest()) bench.run(Invocation("clip.use"));
}

}  // namespace

void add_playback_commands(CommandTable& table) {
  table.push_back({.id = "view.timeline",
                   .label = "Timeline",
                   .help = "Shows the clips and their keys, under the views.",
                   .menu = "Animate",
                   .keys = {"F8"},
                   .in_window = toggle_timeline,
                   .checked = [](const Workbench& bench) { return bench.timeline_shown; }});
  table.push_back({.id = "play",
                   .label = "Play",
                   .help = "Plays the clip in use, or stops it.",
                   .menu = "Animate",
                   .keys = {"F9"},
                   .obstacle = needs_any_clip,
                   .in_window =
                       [](Workbench& bench) {
                         if (bench.playback.playing()) return bench.playback.stop();
                         if (bench.work().scene.clips.empty()) fail("there is no clip");
                         bench.timeline_shown = true;
                         bench.playback.play();
                       },
                   .checked = [](const Workbench& bench) { return bench.playback.playing(); }});
  table.push_back({.id = "frame.next",
                   .label = "Next frame",
                   .help = "Goes one frame forward.",
                   .menu = "Animate",
                   .keys = {"Alt+Right"},
                   .obstacle = needs_clip_in_use,
                   .in_window = [](Workbench& bench) { step_frames(bench, 1); }});
  table.push_back({.id = "frame.previous",
                   .label = "Previous frame",
                   .help = "Goes one frame back.",
                   .menu = "Animate",
                   .keys = {"Alt+Left"},
                   .obstacle = needs_clip_in_use,
                   .in_window = [](Workbench& bench) { step_frames(bench, -1); }});
  table.push_back({.id = "file.borrow-clip",
                   .label = "Borrow a clip from a file…",
                   .help = "Moves a clip of another character onto this skeleton.",
                   .menu = "Animate",
                   .starts_group = true,
                   .in_window = choose_file_to_borrow_from});
}

}  // namespace ved
