#pragma once

#include <cerrno>
#include <system_error>

#include "ved/base/text.hpp"

namespace ved {

/// Why the last system call failed.
inline std::string system_cause() { return lower_case(std::generic_category().message(errno)); }

}  // namespace ved
