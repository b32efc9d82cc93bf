#pragma once

#include <memory>

#include "ved/editor/editor.hpp"
#include "ved/editor/script.hpp"
#include "ved/lua/source.hpp"

namespace ved::lua {

class Parameters;

/// What becomes of a given value that the script has no parameter for, or that does not suit it.
enum class Unsuited { refused, dropped };

/// A script as a command. A run is one edit, so it is previewed, adjusted and undone as any other.
class Script {
 public:
  /// Without a printer, what it prints becomes the notes of the edit.
  explicit Script(Source source, Printer print = {});
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;
  ~Script();

  /// A script declares its parameters as it runs, so the command has them only after this, even if
  /// it fails. Call it once. Errors begin with "FILE:LINE: ".
  Outcome first_run(const Workspace& work, const TypedValues& given, Unsuited unsuited,
                    Progress* progress = nullptr);

  const Command& command() const { return command_; }
  const Source& source() const { return source_; }

  /// The command, with the values that the first run had.
  Invocation first_invocation() const;

  /// Those of the command's arguments that are not its defaults.
  TypedValues changed_values(const Arguments& args) const;

 private:
  Invocation as_lua_command(const Arguments& args) const;

  Source source_;
  Printer print_;
  std::unique_ptr<Parameters> declared_;
  Command command_;
};

/// `lua`, with which a plain script or the console runs a file, an example or a line of Lua.
const Command& lua_command();

/// That command, if a line that was typed into the console is Lua and no plain command.
std::optional<Invocation> as_lua_line(std::string_view line, const CommandList& known);

}  // namespace ved::lua
