#include "cli/lua_options.hpp"

#include <cstdio>

#include "cli/destination.hpp"

namespace ved::cli {

Option set_option(std::string_view whose) {
  return {"--set", "NAME=VALUE", fmt::format("A value for a parameter of the Lua {}", whose),
          Occurs::repeated};
}

TypedValues given_values(const Given& given, bool has_lua) {
  if (given.has("--set") && !has_lua) throw UsageError("--set needs a .lua file to give values to");
  TypedValues values;
  for (const std::string& text : given.all("--set")) {
    const std::size_t sign = text.find('=');
    if (sign == 0 || sign == std::string::npos)
      throw UsageError(fmt::format("--set must be NAME=VALUE, not '{:.60}'", text));
    values[lower_case(text.substr(0, sign))] = text.substr(sign + 1);
  }
  return values;
}

lua::Printer terminal_printer(const Given& given) {
  std::FILE* const stream = Destination(given).is_standard_output() ? stderr : stdout;
  return [stream](std::string_view line) {
    fmt::print(stream, "{}\n", line);
    std::fflush(stream);
  };
}

}  // namespace ved::cli
