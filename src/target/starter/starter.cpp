#include "ved/target/starter.hpp"

#include <algorithm>

#include "target/export/names.hpp"
#include "target/starter/starter_assets.hpp"
#include "target/starter/starter_program.hpp"
#include "ved/target/film.hpp"

namespace ved {
namespace {

/// A link that leads nowhere is someone's file too.
bool name_is_taken(const Path& path) {
  std::error_code unreachable;
  return std::filesystem::exists(std::filesystem::symlink_status(path, unreachable));
}

bool file_says(const Path& path, std::string_view words) {
  constexpr std::size_t most_bytes = 64 << 20;
  return read_file(path, most_bytes).find(words) != std::string::npos;
}

/// The code that is in the folder stays, so it must be able to play the new data.
void guard_starter_folder(const Path& folder, const StarterMachine& machine, bool film) {
  std::error_code unreachable;
  if (name_is_taken(folder) && !std::filesystem::is_directory(folder, unreachable))
    fail("{} is not a folder", folder.string());
  for (const StarterMachine& other : starter_machines()) {
    if (&other != &machine && name_is_taken(folder / other.own_file))
      fail("{} holds a starter for {}; choose another folder", folder.string(), other.name);
  }
  const auto refuse_other_file = [&](const Path& path) {
    fail("{} is not a starter's data; move it, or choose another folder", path.string());
  };
  const Path data = folder / (machine.is_cart() ? "model.lua" : "model.h");
  for (const Path& path : {data, folder / "model.c"}) {
    if (name_is_taken(path) && !file_says(path, starter_data_mark)) refuse_other_file(path);
  }
  if (!name_is_taken(data)) {
    if (film && name_is_taken(folder / "film.bin")) refuse_other_file(folder / "film.bin");
    return;
  }
  if (!file_says(data, machine.is_cart() ? "\n parts=" : "#define SCREEN_COLORS")) {
    fail(
        "{} holds a starter from ved 0.6.0, whose code cannot play today's data; choose another "
        "folder",
        folder.string());
  }
  if (file_says(data, "#define FILM_FRAMES") != film) {
    fail("{} holds a starter that {}; choose another folder", folder.string(),
         film ? "plays no film" : "plays a film");
  }
}

struct StarterContents {
  std::vector<DataFile> data;
  std::vector<std::span<const Asset>> code;
  Notes notes;
};

StarterContents live_contents(std::span<const StarterInput> inputs, const Target& target,
                              const StarterOptions& options, Progress* progress) {
  const StarterProgram program = starter_program(inputs, target, options.clips, progress);
  return {starter_data(program).files,
          {runtime_starter_assets(),
           program.layout.is_scene ? scene_starter_assets() : turntable_starter_assets()},
          program.notes};
}

StarterContents film_contents(std::span<const StarterInput> inputs, Target target,
                              const StarterOptions& options, Progress* progress) {
  const StarterMachine& machine = starter_machine_for(target);
  if (machine.film_room == 0) fail("films play on gba, vga and amiga, but not on {}", machine.name);
  if (inputs.size() > 1 || options.clips.size() > 1) fail("a film is of one model and one clip");
  target.settings.clip = options.clips.empty() ? "" : options.clips[0];
  target.settings.frames.reset();
  target.settings.byte_order = machine.has_blitter() ? ByteOrder::big : ByteOrder::little;
  const Film film = make_film(inputs[0].scene, target, progress);
  const std::string header =
      fmt::format(R"(/* {}, which replaces this file. The film is {}. */
#ifndef MODEL_H
#define MODEL_H

#include "machine.h"

#define SCREEN_COLORS {}
#define FILM_FRAMES {}
#define FILM_RATE {} /* Frames a second. */
#define FILM_MOST_WORDS {} /* Of one frame. */
#define FILM_MOST_STROKES {} /* Across one row. */

#endif
)",
                  starter_data_mark, to_harmless_text(inputs[0].file.stem().string()), film.colors,
                  film.frames, film.rate, film.most_words, film.most_strokes);
  return {{{"model.h", header}, {"film.bin", film.bytes}}, {film_starter_assets()}, film.notes};
}

}  // namespace

bool has_starter(const Target& target) { return machine_with_screen_of(target) != nullptr; }

Starter write_starter(std::span<const StarterInput> inputs, const Target& target,
                      const StarterOptions& options, const Path& folder, Progress* progress) {
  const StarterMachine& machine = starter_machine_for(target);
  if (folder.empty()) fail("the starter's folder needs a name");
  guard_starter_folder(folder, machine, options.film);
  StarterContents contents = options.film ? film_contents(inputs, target, options, progress)
                                          : live_contents(inputs, target, options, progress);
  if (machine.is_cart()) {
    contents.code.clear();
  } else {
    contents.code.push_back(c_starter_assets());
  }
  contents.code.push_back(machine.assets());

  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("cannot make the folder {}: {}", folder.string(), error.message());
  Starter starter{.notes = contents.notes};
  for (const auto& [name, bytes] : contents.data) {
    write_file(folder / name, bytes);
    starter.written.push_back(name);
  }
  for (const std::span<const Asset> assets : contents.code) {
    for (const Asset& asset : assets) {
      const bool taken = name_is_taken(folder / asset.name);
      if (!taken) write_file(folder / asset.name, asset.bytes);
      (taken ? starter.kept : starter.written).emplace_back(asset.name);
    }
  }
  starter.next_step = machine.is_cart()
                          ? fmt::format("Load {} in PICO-8.", (folder / machine.program).string())
                          : fmt::format("In {}, 'make' builds {}, and 'make run' plays it.",
                                        folder.string(), machine.program);
  return starter;
}

}  // namespace ved
