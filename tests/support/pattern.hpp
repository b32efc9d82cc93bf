#pragma once

#include <string>

namespace ved::test {

/// What first matches a regular expression, or "". GoogleTest's own lack | and [] on Windows.
std::string first_match(const std::string& text, const char* pattern);

}  // namespace ved::test
