#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ved::io {

/// Letters in a row that have one direction and one script, and so can be shaped together.
struct TextRun {
  unsigned first = 0;
  unsigned count = 0;
  bool is_right_to_left = false;
};

/// The runs of a line of code points, as Unicode's bidirectional algorithm lines them up.
std::vector<TextRun> runs_from_left(std::span<const std::uint32_t> letters);

}  // namespace ved::io
