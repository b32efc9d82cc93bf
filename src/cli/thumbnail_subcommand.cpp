#include "cli/subcommand.hpp"
#include "ved/editor/portrait.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"

namespace ved::cli {
namespace {

// File managers choose the output's name, so unlike `render` this does not go by its extension.
ExitStatus run_thumbnail(const Given& given) {
  const int side = given.integer("--size", 1, 4096).value_or(256);
  write_file(*given.text("--output"),
             encode_png(portrait(load_scene(*given.text("FILE")).scene, {side, side})));
  return ExitStatus::done;
}

}  // namespace

void add_thumbnail_subcommand(Subcommands& table) {
  table.push_back({"thumbnail",
                   "Draw a square PNG on a transparent background, for file managers",
                   {{"FILE", "", "The model", Occurs::required},
                    {"-o,--output", "OUT", "The PNG file, under any name", Occurs::required},
                    {"--size", "N", "Its side in pixels (default 256)"}},
                   run_thumbnail});
}

}  // namespace ved::cli
