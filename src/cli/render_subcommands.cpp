#include "cli/model_files.hpp"
#include "cli/shot_options.hpp"
#include "cli/target_options.hpp"
#include "ved/picture/picture.hpp"

namespace ved::cli {
namespace {

PictureOptions read_picture_options(const Given& given, PictureFormat format) {
  PictureOptions options{.target = given_target(given)};
  if (options.target) options.shot.size = options.target->size;
  options.shot = read_shot_options(given, options.shot);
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
  const PictureOptions options = read_picture_options(given, *format);
  const Loaded loaded = read_model(given);
  destination.guard_other(loaded);
  with_progress("Drawing", [&](Progress& progress) {
    if (destination.is_standard_output()) {
      destination.write(encode_picture(loaded.scene, *format, options, &progress));
    } else {
      save_picture(loaded.scene, destination.name(), options, &progress);
    }
  });
  return ExitStatus::done;
}

}  // namespace

void add_render_subcommands(Subcommands& table) {
  table.push_back(
      {"render", "Draw a model to a picture",
       with_shot_options(
           {{"FILE", "", "The model", Occurs::required},
            {"-o,--output", "OUT", "The .png, .svg or .gif to write, or - for standard output",
             Occurs::required},
            Destination::format_option("png"),
            Destination::force_option(),
            up_option(),
            Option("--frames", "N",
                   "A turntable: a GIF's frames (60), or a PNG sprite sheet's, with a JSON index")
                .taking(ParameterType::integer, 1, max_turntable_frames),
            Option("--seconds", "S", "How long one turn takes (3)")
                .taking(ParameterType::number, 0.1, 600),
            Option("--renderer", "",
                   "plain is the short one for students, and draws only faces (fast)")
                .one_of(renderer_names),
            target_option("Draw as a machine would, at its size unless --size enlarges it")}),
       run_render});
  table.push_back(bench_subcommand());
}

}  // namespace ved::cli
