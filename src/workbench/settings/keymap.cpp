#include "ved/workbench/keymap.hpp"

#include <algorithm>

namespace ved {

std::string KeyPress::chord() const {
  return std::string(ctrl ? "Ctrl+" : "") + (alt ? "Alt+" : "") + (shift ? "Shift+" : "") + name;
}

std::string menu_chord(std::string_view menu, std::string_view letter) {
  return fmt::format("{}: {}", menu, letter);
}

bool is_menu_chord(std::string_view chord) { return chord.find(": ") != std::string_view::npos; }

const std::vector<std::string>& Keymap::keys_of(const Command& command) const {
  const auto changed = changes.find(command.id);
  return changed == changes.end() ? command.keys : changed->second;
}

std::string Keymap::main_key(const Command& command) const {
  const std::vector<std::string>& keys = keys_of(command);
  const auto found = std::find_if_not(keys.begin(), keys.end(), is_menu_chord);
  return found == keys.end() ? "" : *found;
}

const Command* Keymap::command_for(std::string_view chord) const {
  const Command* by_default = nullptr;
  for (const Command& command : *commands) {
    const std::vector<std::string>& keys = keys_of(command);
    if (std::find(keys.begin(), keys.end(), chord) == keys.end()) continue;
    // The user's choice also wins over a default that a later version brings.
    if (changes.contains(command.id)) return &command;
    by_default = &command;
  }
  return by_default;
}

void Keymap::bind(const Command& command, const std::string& chord) {
  while (const Command* owner = command_for(chord)) unbind(*owner, chord);
  std::vector<std::string> keys = keys_of(command);
  keys.push_back(chord);
  changes[command.id] = std::move(keys);
}

void Keymap::unbind(const Command& command, const std::string& chord) {
  std::vector<std::string> keys = keys_of(command);
  std::erase(keys, chord);
  changes[command.id] = std::move(keys);
}

}  // namespace ved
