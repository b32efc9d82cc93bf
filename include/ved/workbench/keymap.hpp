#pragma once

#include <map>
#include <string>
#include <vector>

#include "ved/workbench/commands.hpp"

namespace ved {

struct KeyPress {
  std::string name;  ///< "E", "7", "<", "Keypad 8", "Page Up", "F1".
  bool ctrl = false;
  bool alt = false;
  bool shift = false;
  char typed = 0;  ///< The ASCII character that it types, if any.

  /// As in `Command::keys`: "Ctrl+Shift+Z".
  std::string chord() const;
};

/// The chord for a letter pressed while a menu is open: "File: N".
std::string menu_chord(std::string_view menu, std::string_view letter);
bool is_menu_chord(std::string_view chord);

/// Which keys run which commands: the table's defaults, and the user's changes.
class Keymap {
 public:
  /// By command id, for the commands whose keys the user has changed.
  std::map<std::string, std::vector<std::string>> changes;

  const CommandList* commands = &all_commands();  ///< Those that can have keys.

  const std::vector<std::string>& keys_of(const Command& command) const;

  /// The first key that works outside menus, or empty.
  std::string main_key(const Command& command) const;

  /// Null if the chord does nothing.
  const Command* command_for(std::string_view chord) const;

  /// Gives the chord to the command, and takes it from any other.
  void bind(const Command& command, const std::string& chord);
  void unbind(const Command& command, const std::string& chord);

  bool operator==(const Keymap& other) const { return changes == other.changes; }
};

}  // namespace ved
