#pragma once

#include <cstdint>
#include <string_view>

#include "ved/base/error.hpp"

/// Each fuzzer defines this. It may throw a ved::Error, which is how bad input is refused; any
/// other exception, and any crash, is a finding.
void parse_fuzz_input(std::string_view bytes);

/// For what must hold of input that was accepted. An Error in `check` is a finding too.
template <class Check>
void must_hold(const Check& check) noexcept {
  check();
}
