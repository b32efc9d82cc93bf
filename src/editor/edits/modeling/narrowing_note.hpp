#pragma once

#include "ved/base/text.hpp"
#include "ved/editor/command.hpp"
#include "ved/ops/narrowing.hpp"

namespace ved::edits {

/// Throws BeyondLimit if the parameter `amount` is too large for every part of the selection.
inline void require_room_for(std::string_view amount, const ops::Narrowing& narrowing) {
  if (narrowing.has_room || narrowing.dots == 0) return;
  throw BeyondLimit(
      fmt::format("the {} must be less than {:.6g} here, as no part has room for more", amount,
                  narrowing.limit),
      narrowing.limit);
}

/// Notes `what`, such as "the bevel was narrowed", if the full width did not fit everywhere.
inline void note_narrowing(Edit& edit, std::string_view what, const ops::Narrowing& narrowing) {
  if (narrowing.dots == 0) return;
  edit.notes.push_back(fmt::format("{} at {} where there is too little room, down to {:.3g}", what,
                                   counted(narrowing.dots, "dot"), narrowing.least_width));
}

}  // namespace ved::edits
