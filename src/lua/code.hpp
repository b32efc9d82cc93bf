#pragma once

#include <string>
#include <string_view>

/// What is done with Lua as text.
namespace ved::lua {

/// Whether the words stand anywhere outside of strings and comments.
bool code_mentions(std::string_view text, std::string_view words);

/// Lua's `^` calls the system's `pow`, whose last bit differs between systems. This writes `a ^ b`
/// as `a ^ false ^ b`, which groups in the same way, and so reaches a metamethod of the booleans.
/// Code that gives `^` a meaning of its own stays as it is.
std::string with_portable_powers(std::string_view text);

/// A command's id or a parameter's name, as Lua can spell it: `fill_holes`, `repeat_`.
std::string lua_name(std::string_view name);

}  // namespace ved::lua
