#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace ved {

/// Bad input or an impossible operation. The message is for the user and names the cause, in
/// lower case with no final period, so that callers can put a file or command name before it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An amount is too large. Any that is less than `limit` would do.
class BeyondLimit : public Error {
 public:
  BeyondLimit(const std::string& message, double most) : Error(message), limit(most) {}

  double limit;
};

/// Data contradicts itself, as a polygon does that names a dot that is not there. That is bad input
/// in a file. In what a command has made, it is a `BrokenInvariant`.
class Inconsistent : public Error {
 public:
  template <class... Args>
  explicit Inconsistent(fmt::format_string<Args...> format, Args&&... args)
      : Error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A fault in ved itself. It is no `Error`, so that no code takes it for a refusal and carries on.
class BrokenInvariant : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Things that the user should hear of, though the work succeeded. Worded like errors.
using Notes = std::vector<std::string>;

}  // namespace ved
