#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ved/editor/command.hpp"

namespace ved {

class Editor;

inline constexpr std::size_t max_script_bytes = std::size_t{256} << 20;

/// Reads `id name=value ...`. Nothing for a blank line or a comment. Throws an Error.
std::optional<Invocation> parse_command(std::string_view line,
                                        const CommandList& known = script_commands());

/// Values as they are typed, by their names in lower case.
using TypedValues = std::map<std::string, std::string>;

/// Reads `name=value ...`, for parameters that are not known yet. Throws an Error.
TypedValues parse_typed_values(std::string_view line);

/// The line that `parse_command` reads back as the same invocation.
std::string command_line(const Invocation& invocation);

std::string script_of(const std::vector<Invocation>& invocations);

/// A partly typed line, with its command's id or its next parameter's name carried on as far as all
/// that fit agree.
std::string completion_of(std::string_view line);

struct ScriptLine {
  std::size_t number = 0;  ///< From 1.
  Invocation invocation;
};

/// Errors begin with "line N: ".
std::vector<ScriptLine> parse_script(std::string_view text,
                                     const CommandList& known = script_commands());

/// Reads the whole script, then runs it up to its first failure. Errors and notes begin with
/// "line N: ". A window's command that is `known` is refused as one, and not as misspelled.
Notes run_script(Editor& editor, std::string_view text, Progress* progress = nullptr,
                 const CommandList& known = script_commands());

}  // namespace ved
