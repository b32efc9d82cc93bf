#pragma once

#include <optional>

#include "ved/render/shot.hpp"

namespace ved {

inline constexpr int max_outline_width = 64;

/// A finished shot is drawn whole, at about 16 bytes a sample.
inline constexpr std::size_t max_finished_samples = std::size_t{1} << 26;

/// A background on which shadows and dark outlines show, as they do not on black.
inline constexpr Rgb paper_color = Rgb::from_hex(0xe9e6df);

/// What a picture adds to the flat-shaded model.
struct Finish {
  bool shadows = false;  ///< On the model, and on the ground.
  std::optional<Rgb> outline;
  int outline_width = 1;  ///< In pixels. One is crisp, and more are as smooth as the shot.

  bool any() const { return shadows || outline; }
  bool operator==(const Finish&) const = default;
};

/// Throws an Error that says why the shot cannot take this finish.
void validate(const Finish& finish, const ShotOptions& options);

/// The options with a light that casts visible shadows, if they name none and the scene's does not.
ShotOptions lit_for_shadows(ShotOptions options, const Light& light);

/// The level plane that catches the model's shadow, and is otherwise unseen.
struct Ground {
  double y = 0;
  /// For formats without partial transparency: over nothing, the shadow is every other pixel.
  bool stippled = false;
};

/// Like `take_shot`, for a scene without live mirrors.
Image take_finished_shot(const PreparedScene& scene, const Camera& camera,
                         const ShotOptions& options, const Finish& finish, const Ground& ground);

}  // namespace ved
