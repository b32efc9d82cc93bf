#pragma once

#include "io/animation/binding.hpp"
#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

inline constexpr std::size_t max_baked_frames = 1'000;        ///< Of an object in a clip.
inline constexpr std::size_t max_baked_offsets = 10'000'000;  ///< Frames times dots, in a file.

/// Gives an object shape keys that take its dots wherever the clips do, with about `most_frames` at
/// most for each. Returns false if that was too few for all the file's own keys.
bool bake_shapes(Object& object, const Binding& binding, const NodeAnimation& animation,
                 std::size_t most_frames, Progress* progress);

}  // namespace ved::io
