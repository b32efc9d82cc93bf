#pragma once

#include <optional>

#include "ved/base/asset.hpp"
#include "ved/target/target.hpp"

namespace ved {

enum class MachineKind { gba, vga, amiga, pico8 };

struct StarterMachine {
  MachineKind kind;
  std::string_view name;  ///< Of its built-in target.
  std::span<const Asset> (*assets)();
  std::string_view own_file;  ///< One that no other machine's starter has.
  std::string_view program;
  std::size_t room;       ///< Bytes that the models may take. For a cart, with its code.
  std::size_t film_room;  ///< Zero if it plays no films.
  int display_rate;       ///< Pictures a second.

  bool is_cart() const { return kind == MachineKind::pico8; }
  bool has_blitter() const { return kind == MachineKind::amiga; }
};

std::span<const StarterMachine> starter_machines();

/// By the screen, so that a target with other budgets, other shades or fewer colors has one too.
const StarterMachine* machine_with_screen_of(const Target& target);

/// The same, but it throws an Error if there is none.
const StarterMachine& starter_machine_for(const Target& target);

/// How many bit planes hold that many colors, on the Amiga.
int planes_for(std::size_t colors);

}  // namespace ved
