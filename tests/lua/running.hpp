#pragma once

#include <fmt/ranges.h>

#include "support/sandbox.hpp"
#include "ved/lua/script.hpp"

namespace ved::test {

inline Outcome run_lua(const std::string& text, const TypedValues& given = {},
                       const Workspace& work = {}, Progress* progress = nullptr) {
  lua::Script script({"test.lua", text});
  Outcome outcome = script.first_run(work, given, lua::Unsuited::refused, progress);
  outcome.invocation = {};
  return outcome;
}

inline std::string lua_error_of(const std::string& text, const TypedValues& given = {}) {
  return error_of([&] { run_lua(text, given); });
}

/// Its lines, with a slash between them.
inline std::string printed_by(const std::string& text, const TypedValues& given = {},
                              const Workspace& work = {}) {
  return fmt::format("{}", fmt::join(run_lua(text, given, work).notes, "/"));
}

}  // namespace ved::test
