#include "cli/shot_options.hpp"
#include "ved/io/files.hpp"
#include "ved/io/image_file.hpp"

namespace ved::cli {
namespace {

ExitStatus run_render(const Given& given) {
  const ShotOptions options = read_shot_options(given);
  const Path output = *given.text("--output");
  if (lower_case(output.extension().string()) != ".png") given.refuse("--output", "a .png file");
  write_file(output, encode_png(take_shot(load_subject(given), options)));
  return ExitStatus::done;
}

}  // namespace

void add_render_subcommands(Subcommands& table) {
  table.push_back({"render", "Draw a model to a picture",
                   with_shot_options({{"FILE", "", "The model", Occurs::required},
                                      {"-o,--output", "OUT", "The .png to write", Occurs::required}}),
                   run_render});
  table.push_back(bench_subcommand());
}

}  // namespace ved::cli
