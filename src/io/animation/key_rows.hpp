#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "io/animation/node_animation.hpp"

namespace ved::io {

/// Keys as glTF and Assimp give them: a row of numbers for each time. The first and the last row
/// hold before and after.
struct KeyRows {
  enum class Kind { step, linear, cubic };

  Kind kind = Kind::linear;
  std::size_t width = 0;
  std::vector<double> times;
  std::vector<double> numbers;  ///< If cubic, each row lies between its two tangents.
};

// These refuse numbers that are not finite and times out of order, and then name the clip.

NodeCurve<Vec3> vector_curve(KeyRows rows, std::string_view clip);
NodeCurve<Quat> turn_curve(KeyRows rows, std::string_view clip);  ///< From x, y, z and w.
MorphCurve morph_curve(KeyRows rows, std::string_view clip);

void require_sound_keys(std::span<const double> times, std::span<const double> numbers,
                        std::string_view clip);

}  // namespace ved::io
