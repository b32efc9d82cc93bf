#pragma once

#include "ved/editor/command.hpp"
#include "ved/model/text.hpp"
#include "ved/ops/narrowing.hpp"

namespace ved::edits {

/// Says so if `what`, such as "the bevel", did not get its full width everywhere.
inline void note_narrowing(Edit& edit, std::string_view what, const ops::Narrowing& narrowing) {
  if (narrowing.dots == 0) return;
  edit.notes.push_back(fmt::format("{} was narrowed at {} where the shape is too thin, down to {:.3g}",
                                   what, counted(narrowing.dots, "dot"), narrowing.least_width));
}

}  // namespace ved::edits
