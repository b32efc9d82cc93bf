#pragma once

#include "ved/base/progress.hpp"
#include "ved/ops/sight_lines.hpp"

namespace ved::ops {

/// Of the lines of sight through a surface: how many there were, and how many of them meet it
/// before anything else, from its front and from its back. A ball has `front` equal to `lines`.
struct Exposure {
  double lines = 0;
  double front = 0;
  double back = 0;

  void operator+=(const Exposure& other) {
    lines += other.lines;
    front += other.front;
    back += other.back;
  }
};

/// Looks at the triangles from all round. A very small one may be met by no line.
std::vector<Exposure> exposure_of(std::span<const Vec3> dots, std::span<const DotTriple> triangles,
                                  Progress* progress = nullptr);

}  // namespace ved::ops
