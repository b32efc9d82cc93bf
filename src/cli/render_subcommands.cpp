#include "cli/finish_options.hpp"
#include "cli/model_files.hpp"
#include "cli/shot_options.hpp"
#include "cli/target_options.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/staging.hpp"
#include "ved/picture/filming.hpp"
#include "ved/picture/picture.hpp"

namespace ved::cli {
namespace {

int usual_studio_antialias(Size size) {
  int side = 3;
  while (side > 1 && (size.area() * side * side > max_finished_samples ||
                      std::max(size.width, size.height) * side > max_frame_side))
    --side;
  return side;
}

/// The first of the given options that say where to look from, or nothing.
std::string_view given_framing(const Given& given) {
  for (const std::string_view option :
       {"--view", "--orbit", "--rotate", "--camera", "--look-at", "--distance", "--focal"}) {
    if (given.has(option)) return option;
  }
  return {};
}

/// A clip that moves a camera or cuts to one is seen that way, unless the options frame it.
bool takes_own_cameras(const Given& given, const Scene& scene, const PictureOptions& options) {
  return !options.through && options.clip && !options.directions && given_framing(given).empty() &&
         is_filmed(scene, find_clip(scene, *options.clip));
}

void note_older_frames(const Path& pattern, std::size_t count) {
  const Path next = frame_path(pattern, static_cast<int>(count) + 1);
  std::error_code missing;
  if (!std::filesystem::exists(next, missing)) return;
  print_notes(next.string(), {"this frame is from an earlier, longer run; remove such frames, or a "
                              "video tool will read them too"});
}

PictureOptions read_picture_options(const Given& given, PictureFormat format) {
  PictureOptions options{.target = given_target(given),
                         .clip = given.text("--clip"),
                         .time = given.get<double>("--time"),
                         .all_clips = given.has("--all-clips"),
                         .directions = given.get<int>("--directions"),
                         .in_place = given_in_place(given),
                         .finish = read_finish(given),
                         .through = given.text("--through"),
                         .overrides_background = given.has("--background"),
                         .fps = given.get<double>("--fps"),
                         .numbered = is_frame_pattern(given.text("--output").value_or(""))};
  if (options.through && !given_framing(given).empty()) {
    throw UsageError(fmt::format("--through takes the camera's own view, so leave out {}",
                                 given_framing(given)));
  }
  if (options.plays() && given.has("--seconds"))
    throw UsageError("--seconds is for a turntable; a clip plays at its own speed");
  if (options.finish.needs_room()) options.shot.background = paper_color;
  if (options.target) options.shot.size = options.target->size;
  options.shot = read_shot_options(given, options.shot);
  if (options.finish.is_studio() && !given.has("--antialias"))
    options.shot.antialias = usual_studio_antialias(options.shot.size);
  options.renderer = given.choice<Renderer>("--renderer", renderer_names).value_or(Renderer::fast);
  options.frames = given.get<int>("--frames");
  options.seconds = given.get<double>("--seconds").value_or(options.seconds);
  try {
    validate(options, format);
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  return options;
}

ExitStatus run_render(const Given& given) {
  const Destination destination(given);
  const auto format = picture_format_of(destination.format_name("png"));
  if (!format)
    given.refuse(given.has("--format") ? "--format" : "--output",
                 fmt::format("a {} file", list_of(picture_extensions)));
  PictureOptions options = read_picture_options(given, *format);
  const Loaded loaded = read_model(given);
  if (options.target) options.target = with_kept_settings(given, loaded.scene, options.target);
  // A target sorts as a painter does, unless it has a tree, which draws as a depth buffer does.
  if (options.target && given.has("--sort") && options.shot.sort == SortMode::depth)
    options.target->settings.add(TableKind::bsp);
  if (takes_own_cameras(given, loaded.scene, options)) options.through = "";
  destination.guard_other(loaded, palette_files(given));
  if (options.finish.normals && destination.is_standard_output())
    throw UsageError("--normal-map writes a second file, so the output needs a name");
  if (format == PictureFormat::gif && options.plays()) {
    const Storyboard board(loaded.scene, options, *format);
    if (board.cells.size() > 1 && board.cells[0].seconds * max_gif_frame_rate < 0.999) {
      print_notes(destination.name(),
                  {fmt::format("a GIF shows at most {} frames a second, so the clip plays slowly",
                               max_gif_frame_rate)});
    }
  }
  std::size_t written = 0;
  with_progress("Drawing", [&](Progress& progress) {
    if (destination.is_standard_output()) {
      destination.write(encode_picture(loaded.scene, *format, options, &progress));
    } else {
      written = save_picture(loaded.scene, destination.name(), options, &progress).size();
    }
  });
  if (options.numbered) note_older_frames(destination.name(), written);
  return ExitStatus::done;
}

}  // namespace

void add_render_subcommands(Subcommands& table) {
  table.push_back(
      {"render", "Draw a model to a picture",
       with_shot_options(with_finish_options(with_travel_options(
           {{"FILE", "", "The model", Occurs::required},
            {"-o,--output", "OUT",
             "The .png, .svg or .gif to write, numbered frames such as frame%04d.png, or - for "
             "standard output",
             Occurs::required},
            Destination::format_option("png"),
            Destination::force_option(),
            textures_option(),
            up_option(),
            Option("--frames", "N",
                   "A GIF's frames, or a PNG sprite sheet's, with a JSON index: poses of the clip, "
                   "or else a turntable (60)")
                .taking(ParameterType::integer, 1, max_numbered_frames),
            Option("--fps", "N", "Frames a second, for a GIF or numbered frames (25)")
                .taking(ParameterType::number, 0.01, 1000),
            {"--through", "NAME",
             "Draw what this camera sees. A clip that has camera keys uses its own cameras"},
            Option("--seconds", "S", "How long one turn takes (3)")
                .taking(ParameterType::number, 0.1, 600),
            {"--clip", "NAME", "Play this clip, in a GIF or on a sprite sheet"},
            Option("--time", "SECONDS", "Draw the clip's pose at this time, as a still model")
                .taking(ParameterType::number, 0, max_coordinate),
            {"--all-clips", "", "Put every clip on one sprite sheet"},
            Option("--directions", "N", "A sprite sheet with a row of frames for each direction")
                .taking(ParameterType::integer, 1, max_directions),
            Option("--renderer", "",
                   "plain is the short one for students, and draws only faces (fast)")
                .one_of(renderer_names),
            target_option("Draw as a machine would, at its size unless --size enlarges it")}))),
       run_render});
  table.push_back(bench_subcommand());
}

}  // namespace ved::cli
