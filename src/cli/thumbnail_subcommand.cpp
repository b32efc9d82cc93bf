#include "cli/model_files.hpp"
#include "ved/cli/subcommand.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"
#include "ved/picture/portrait.hpp"

namespace ved::cli {
namespace {

// File managers choose the output's name, so unlike `render` this does not go by its extension.
ExitStatus run_thumbnail(const Given& given) {
  const int side = given.get<int>("--size").value_or(256);
  const Destination destination(given);
  const Loaded loaded = read_model(given);
  destination.guard_other(loaded);
  destination.write(encode_png(portrait(loaded.scene, {side, side})));
  return ExitStatus::done;
}

}  // namespace

void add_thumbnail_subcommand(Subcommands& table) {
  table.push_back({"thumbnail",
                   "Draw a square PNG on a transparent background, for file managers",
                   {{"FILE", "", "The model", Occurs::required},
                    {"-o,--output", "OUT", "The PNG file, under any name, or - for standard output",
                     Occurs::required},
                    Option("--size", "N", "Its side in pixels (default 256)")
                        .taking(ParameterType::integer, 1, 4096),
                    Destination::force_option(),
                    textures_option(),
                    up_option()},
                   run_thumbnail});
}

}  // namespace ved::cli
