#include "target/starter/starter_machine.hpp"

#include <algorithm>
#include <bit>

#include "target/profile/assets.hpp"
#include "target/starter/starter_assets.hpp"
#include "ved/base/error.hpp"

namespace ved {

std::span<const StarterMachine> starter_machines() {
  // DOS has one segment, and the Amiga 512K with its screens.
  static constexpr std::array<StarterMachine, 4> machines{{
      {MachineKind::gba, "gba", gba_starter_assets, "gba.c", "starter.gba", 4'000'000, 16'000'000,
       60},
      {MachineKind::vga, "vga", vga_starter_assets, "vga.c", "starter.com", 40'000, 16'000'000, 60},
      {MachineKind::amiga, "amiga", amiga_starter_assets, "amiga.c", "starter.adf", 200'000,
       320'000, 50},
      {MachineKind::pico8, "pico8", pico8_starter_assets, "starter.p8", "starter.p8", 15'616, 0,
       30},
  }};
  return machines;
}

const StarterMachine* machine_with_screen_of(const Target& target) {
  const ScreenColors& wanted = target.settings.screen;
  for (const StarterMachine& machine : starter_machines()) {
    const Asset asset = asset_called(target_assets(), fmt::format("{}.target", machine.name));
    const Target built_in = parse_target(asset.bytes, asset.name);
    ScreenColors screen = built_in.settings.screen;
    screen.shades = wanted.shades;
    screen.count = std::min(wanted.count, machine.has_blitter() ? 32 : screen.count);
    if (built_in.size == target.size && screen == wanted) return &machine;
  }
  return nullptr;
}

const StarterMachine& starter_machine_for(const Target& target) {
  const StarterMachine* machine = machine_with_screen_of(target);
  if (machine == nullptr) {
    fail(
        "there is no starter for '{}'; use gba, vga, amiga or pico8, or a target with the same "
        "screen",
        target.name);
  }
  return *machine;
}

int planes_for(std::size_t colors) {
  return std::max(2, static_cast<int>(std::bit_width(colors - 1)));
}

}  // namespace ved
