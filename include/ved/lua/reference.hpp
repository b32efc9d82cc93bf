#pragma once

#include <string>

namespace ved::lua {

/// The page that lists every command as a function, in Markdown.
std::string reference_page();

/// All that scripts can call, as annotations for the Lua language server.
std::string definitions();

}  // namespace ved::lua
