#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/target/target.hpp"

namespace ved {

/// Whether it has the screen of a machine that there is a starter for.
bool has_starter(const Target& target);

struct StarterInput {
  Scene scene;
  Path file;  ///< It gives the model its name.
};

struct StarterOptions {
  std::vector<std::string> clips;  ///< The first is the one that plays.
  bool film = false;
};

struct Starter {
  std::vector<std::string> written;  ///< Names of files in the folder.
  std::vector<std::string> kept;     ///< Those that were there already.
  std::string next_step;             ///< How to play it, as a sentence.
  Notes notes;
};

/// Writes a small project that plays the documents on the target's machine. Of the files that the
/// folder has, only the data is replaced. A refusal is an Error, and comes before anything is
/// written.
Starter write_starter(std::span<const StarterInput> inputs, const Target& target,
                      const StarterOptions& options, const Path& folder,
                      Progress* progress = nullptr);

/// How fast a starter will run, by a count of its work.
struct StarterRate {
  double frames_per_second = 0;
  std::optional<double> on_386;  ///< For DOS, whose other figure is that of a fast 486.
  double best = 0;               ///< What the display allows.
  std::size_t polygons = 0;      ///< That the starter has, after its own cuts.
  double frame_seconds = 0;      ///< Of the work alone, without any wait for the display.
};

/// With the clip that the target's settings name, if any. Nothing if the
/// target has no starter, or the document is empty or too large for one.
std::optional<StarterRate> starter_rate(const Scene& scene, const Target& target,
                                        Progress* progress = nullptr);

/// "about 25 frames a second, with 88 polygons".
std::string describe_rate(const StarterRate& rate);

}  // namespace ved
