#include "ved/target/starter.hpp"

#include <algorithm>

#include "target/profile/assets.hpp"
#include "target/starter/starter_assets.hpp"
#include "target/starter/starter_model.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

struct StarterMachine {
  std::string_view name;  ///< Of its built-in target.
  std::span<const Asset> (*assets)();
  std::string_view own_file;  ///< One that no other machine's starter has.
  std::string_view program;
  std::size_t room;  ///< Bytes that the model may take.

  bool is_cart() const { return own_file == program; }
  std::string_view data_file() const { return is_cart() ? "model.lua" : "model.h"; }
};

// DOS has one segment, and the Amiga 512K with its screens. A cart holds 65,535 characters, and
// takes up to five of them for two bytes.
constexpr std::array<StarterMachine, 4> starter_machines{{
    {"gba", gba_starter_assets, "gba.c", "starter.gba", 4'000'000},
    {"vga", vga_starter_assets, "vga.c", "starter.com", 48'000},
    {"amiga", amiga_starter_assets, "amiga.c", "starter.adf", 200'000},
    {"pico8", pico8_starter_assets, "starter.p8", "starter.p8", 22'000},
}};

Asset asset_called(std::span<const Asset> assets, const std::string& name) {
  return *std::ranges::find(assets, name, &Asset::name);
}

/// By the screen, so that a target which only changes budgets or shades has a starter too.
const StarterMachine* machine_with_screen_of(const Target& target) {
  for (const StarterMachine& machine : starter_machines) {
    const Asset asset = asset_called(target_assets(), fmt::format("{}.target", machine.name));
    Target built_in = parse_target(asset.bytes, asset.name);
    built_in.settings.screen.shades = target.settings.screen.shades;
    if (built_in.size == target.size && built_in.settings.screen == target.settings.screen)
      return &machine;
  }
  return nullptr;
}

/// A link that leads nowhere is someone's file too.
bool name_is_taken(const Path& path) {
  std::error_code unreachable;
  return std::filesystem::exists(std::filesystem::symlink_status(path, unreachable));
}

void guard_starter_folder(const Path& folder, const StarterMachine& machine) {
  std::error_code unreachable;
  if (name_is_taken(folder) && !std::filesystem::is_directory(folder, unreachable))
    fail("{} is not a folder", folder.string());
  for (const StarterMachine& other : starter_machines) {
    if (&other != &machine && name_is_taken(folder / other.own_file))
      fail("{} holds a starter for {}; choose another folder", folder.string(), other.name);
  }
  constexpr std::size_t most_bytes = 64 << 20;
  const Path data = folder / machine.data_file();
  if (name_is_taken(data) &&
      read_file(data, most_bytes).find("Model data by ved starter") == std::string::npos) {
    fail("{} is not a starter's data; move it, or choose another folder", data.string());
  }
}

/// The starter's code fixes the layout, so little of the target's own export applies.
ExportSettings settings_for_starter(const Target& target, const StarterMachine& machine) {
  ExportSettings settings;
  settings.object = target.settings.object;
  settings.screen = target.settings.screen;
  settings.shapes = Shapes::convex;
  settings.normal_bits = machine.is_cart() ? 9 : 14;
  settings.add(TableKind::normals);
  settings.add(TableKind::ramps);
  return settings;
}

}  // namespace

bool has_starter(const Target& target) { return machine_with_screen_of(target) != nullptr; }

Starter write_starter(const Scene& scene, const Target& target, const std::string& clip,
                      const Path& file, const Path& folder, Progress* progress) {
  const StarterMachine* machine = machine_with_screen_of(target);
  if (machine == nullptr) {
    fail(
        "there is no starter for '{}'; use gba, vga, amiga or pico8, or a target with the same "
        "screen",
        target.name);
  }
  if (folder.empty()) fail("the starter's folder needs a name");
  guard_starter_folder(folder, *machine);

  ExportSettings settings = settings_for_starter(target, *machine);
  settings.clip = clip;
  const Path data_file = machine->data_file();
  const Asset layout = asset_called(starter_template_assets(), data_file.string() + ".mustache");
  const Exported data = starter_model(
      scene, settings, file, {"starter", extension_of(data_file), std::string(layout.bytes)},
      machine->room, progress);

  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("cannot make the folder {}: {}", folder.string(), error.message());
  write_file(folder / data_file, data.bytes);
  Starter starter{.written = {data_file.string()}, .notes = data.notes};
  for (const auto assets :
       {machine->assets(), machine->is_cart() ? std::span<const Asset>() : c_starter_assets()}) {
    for (const Asset& asset : assets) {
      const bool taken = name_is_taken(folder / asset.name);
      if (!taken) write_file(folder / asset.name, asset.bytes);
      (taken ? starter.kept : starter.written).emplace_back(asset.name);
    }
  }
  starter.next_step = machine->is_cart()
                          ? fmt::format("Load {} in PICO-8.", (folder / machine->program).string())
                          : fmt::format("In {}, 'make' builds {}, and 'make run' plays it.",
                                        folder.string(), machine->program);
  return starter;
}

}  // namespace ved
