#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "ved/model/mesh_builder.hpp"

/// Figures of boxes, whose joints are known because the boxes meet there.
namespace ved::test {

using Blocks = std::vector<Bounds>;

/// Adds the images of the blocks that lie left of x = 0.
inline Blocks with_right_side(Blocks blocks) {
  for (const Bounds& block : Blocks(blocks)) {
    if (block.min.x >= 0)
      blocks.push_back(
          {{-block.max.x, block.min.y, block.min.z}, {-block.min.x, block.max.y, block.max.z}});
  }
  return blocks;
}

/// 180 high. The hips are at y = 90, the knees at 50, the ankles at 10 and the neck at 145.
inline Blocks person_with(const Blocks& arm) {
  Blocks blocks{{{-20, 85, -10}, {20, 145, 10}},
                {{-5, 145, -5}, {5, 155, 5}},
                {{-15, 155, -15}, {15, 180, 15}},
                {{5, 0, -10}, {20, 85, 5}},
                {{5, 0, 5}, {20, 10, 20}}};
  blocks.insert(blocks.end(), arm.begin(), arm.end());
  return with_right_side(blocks);
}

inline Blocks person_with_arms_out() { return person_with({{{20, 130, -5}, {90, 140, 5}}}); }

/// Its legs are 60 long, at z = 40 and z = -40, under a body that is 30 thick.
inline Blocks animal_blocks(bool has_tail) {
  Blocks blocks{{{-20, 60, -50}, {20, 90, 50}},
                {{-10, 75, 50}, {10, 95, 70}},
                {{-15, 75, 70}, {15, 105, 105}},
                {{10, 0, 35}, {20, 60, 45}},
                {{10, 0, -45}, {20, 60, -35}}};
  if (has_tail) blocks.push_back({{-5, 75, -110}, {5, 85, -50}});
  return with_right_side(blocks);
}

/// The surface of all blocks together, as one closed mesh of squares of this side.
inline Mesh fused(const Blocks& blocks, double side = 5) {
  const auto is_inside = [&](const Vec3& cell) {
    const Vec3 middle = (cell + 0.5) * side;
    return std::ranges::any_of(blocks, [&](const Bounds& block) {
      return overlap(block, {middle, middle});
    });
  };
  MeshBuilder mesh;
  std::map<std::array<double, 3>, DotId> dots;
  const auto add_square = [&](const Vec3& corner, const Vec3& first, const Vec3& second) {
    for (const Vec3& at : {corner, corner + first, corner + first + second, corner + second}) {
      DotId& dot = dots[{at.x, at.y, at.z}];
      if (!dot.valid()) dot = mesh.add_dot(at * side);
      mesh.corners.push_back(dot);
    }
    mesh.close_polygon({});
  };
  Bounds box;
  for (const Bounds& block : blocks) box.add(block);
  const Vec3 low = glm::floor(box.min / side);
  const Vec3 counts = glm::ceil(box.max / side) - low;
  const Mat3 axes(1);
  for (int x = 0; x < counts.x; ++x) {
    for (int y = 0; y < counts.y; ++y) {
      for (int z = 0; z < counts.z; ++z) {
        const Vec3 cell = low + Vec3(x, y, z);
        if (!is_inside(cell)) continue;
        for (int i = 0; i < 3; ++i) {
          const Vec3& first = axes[(i + 1) % 3];
          const Vec3& second = axes[(i + 2) % 3];
          if (!is_inside(cell + axes[i])) add_square(cell + axes[i], first, second);
          if (!is_inside(cell - axes[i])) add_square(cell, second, first);
        }
      }
    }
  }
  return mesh.finish();
}

/// One block, with eight dots.
inline Mesh block_mesh(const Bounds& block) {
  Mesh mesh = fused({{Vec3(0), Vec3(1)}}, 1);
  for (Vec3& dot : mesh.dots.edit()) dot = block.min + dot * block.size();
  return mesh;
}

}  // namespace ved::test
