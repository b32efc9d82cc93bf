#pragma once

#include <string>

#include "ved/base/progress.hpp"
#include "ved/target/target.hpp"

namespace ved {

/// Pictures that are worked out beforehand, as a stream of edges. docs/films.md has the format.
struct Film {
  std::string bytes;
  std::size_t frames = 0;
  int rate = 0;  ///< Frames a second.
  std::size_t colors = 0;
  std::size_t most_words = 0;    ///< Of one frame.
  std::size_t most_strokes = 0;  ///< Across one row.
  Notes notes;
};

/// Of the clip that the target's settings name, or else of the first that moves a camera, or else
/// of a turntable. If the target has a starter, detail is left out until that can hold and play it.
Film make_film(const Scene& scene, const Target& target, Progress* progress = nullptr);

}  // namespace ved
