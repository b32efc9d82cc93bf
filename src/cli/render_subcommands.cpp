#include "cli/model_files.hpp"
#include "cli/shot_options.hpp"
#include "cli/target_options.hpp"
#include "ved/engine/picture.hpp"

namespace ved::cli {
namespace {

PictureOptions read_picture_options(const Given& given, PictureFormat format) {
  PictureOptions options{.target = given_target(given)};
  if (options.target) options.shot.size = options.target->size;
  options.shot = read_shot_options(given, options.shot);
  options.frames = given.integer("--frames", 1, max_turntable_frames);
  options.seconds = given.number("--seconds", 0.1, 600).value_or(options.seconds);
  try {
    validate(options, format);
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  return options;
}

ExitStatus run_render(const Given& given) {
  const Path output = given.text("--output").value_or("");
  const auto format = picture_format_of(output);
  if (!format) given.refuse("--output", fmt::format("a {} file", list_of(picture_extensions)));
  const PictureOptions options = read_picture_options(given, *format);
  const Scene scene = read_model(*given.text("FILE")).scene;
  with_progress("Drawing",
                [&](Progress& progress) { save_picture(scene, output, options, &progress); });
  return ExitStatus::done;
}

}  // namespace

void add_render_subcommands(Subcommands& table) {
  table.push_back(
      {"render", "Draw a model to a picture",
       with_shot_options(
           {{"FILE", "", "The model", Occurs::required},
            {"-o,--output", "OUT", "The .png, .svg or .gif to write", Occurs::required},
            {"--frames", "N",
             "A turntable: a GIF's frames (60), or a PNG sprite sheet's, with a JSON index"},
            {"--seconds", "S", "How long one turn takes (3)"},
            target_option("Draw as a machine would, at its size unless --size enlarges it")}),
       run_render});
  table.push_back(bench_subcommand());
}

}  // namespace ved::cli
