#pragma once

#include "ved/editor/command.hpp"

namespace ved {

/// An Error whose cause is best shown. Its command changes nothing, like any that fails, and then
/// `Editor::run` runs `pointer`, which selects the cause. So does whoever calls `evaluate` in its
/// place. A preview does not.
class Refusal : public Error {
 public:
  Refusal(const std::string& message, Invocation selects)
      : Error(message), pointer(std::move(selects)) {}

  Invocation pointer;
};

}  // namespace ved
