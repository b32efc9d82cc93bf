#pragma once

#include <string>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/target/target.hpp"

namespace ved {

/// Whether it has the screen of a machine that there is a starter for.
bool has_starter(const Target& target);

struct Starter {
  std::vector<std::string> written;  ///< Names of files in the folder.
  std::vector<std::string> kept;     ///< Those that were there already.
  std::string next_step;             ///< How to play it, as a sentence.
  Notes notes;
};

/// Writes a small project that plays the scene on the target's machine, in the clip of that name
/// unless it is empty. Of the files that the folder has, only the model's data is replaced. The
/// document's `file` gives the title. A refusal is an Error, and comes before anything is written.
Starter write_starter(const Scene& scene, const Target& target, const std::string& clip,
                      const Path& file, const Path& folder, Progress* progress = nullptr);

}  // namespace ved
