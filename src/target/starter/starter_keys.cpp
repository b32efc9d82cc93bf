#include "target/starter/starter_keys.hpp"

#include <algorithm>

namespace ved {
namespace {

/// Each key is as far from the one before as the frames between allow. `values` has the same number
/// of vectors for each frame.
std::vector<std::size_t> frames_to_key(const std::vector<std::vector<Vec3>>& values,
                                       double tolerance) {
  const auto blend_serves = [&](std::size_t first, std::size_t last) {
    for (std::size_t frame = first + 1; frame < last; ++frame) {
      const double share = 1.0 * (frame - first) / (last - first);
      for (std::size_t i = 0; i < values[frame].size(); ++i) {
        if (glm::distance(glm::mix(values[first][i], values[last][i], share), values[frame][i]) >
            tolerance)
          return false;
      }
    }
    return true;
  };
  std::vector<std::size_t> keys{0};
  while (keys.back() + 1 < values.size()) {
    std::size_t next = keys.back() + 1;
    // Doubling the stride keeps a long rest from taking quadratic time.
    for (std::size_t stride = 1; stride > 0;) {
      const bool serves = next + stride < values.size() && blend_serves(keys.back(), next + stride);
      next += serves ? stride : 0;
      stride = serves ? 2 * stride : stride / 2;
    }
    keys.push_back(next);
  }
  return keys;
}

/// Points that stray at least as far as the bone's dots, and far enough out to show a wrong shade.
std::vector<Vec3> bone_probes(const StarterModel& model, std::size_t bone, double radius) {
  Bounds box;
  for (const StarterDot& dot : model.dots) {
    if (std::ranges::count(dot.weights, bone, &BoneShare::bone) > 0) box.add(dot.rest);
  }
  const Vec3 half = glm::max(box.size() / 2.0, Vec3(radius / 4));
  std::vector<Vec3> probes;
  for (const Vec3& way : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)})
    probes.push_back(box.center() + way * half);
  return probes;
}

}  // namespace

SparseClip sparse_clip(const StarterModel& model, const StarterClip& clip, double looseness) {
  const double tolerance = looseness * std::max(1.0, clip.radius / 480);
  const auto keys_of = [&](const auto& add_values) {
    std::vector<std::vector<Vec3>> values(clip.frames);
    for (std::size_t i = 0; i < clip.frames; ++i) add_values(clip.first_frame + i, values[i]);
    return frames_to_key(values, tolerance);
  };
  const auto stays = [&](const std::vector<Affine>& bone) {
    return std::ranges::all_of(std::span(bone).subspan(clip.first_frame, clip.frames),
                               [](const Affine& pose) { return pose == Affine(); });
  };

  SparseClip sparse;
  for (std::size_t bone = 0; bone < model.bones.size(); ++bone) {
    const std::vector<Vec3> probes = bone_probes(model, bone, clip.radius);
    sparse.bones.push_back(keys_of([&](std::size_t frame, std::vector<Vec3>& values) {
      for (const Vec3& probe : probes) values.push_back(model.bones[bone][frame](probe));
    }));
  }
  if (std::ranges::all_of(model.bones, stays)) sparse.bones.clear();
  if (!model.dots.back().shaped.empty()) {
    sparse.shape = keys_of([&](std::size_t frame, std::vector<Vec3>& values) {
      for (const StarterDot& dot : model.dots) {
        if (!dot.shaped.empty()) values.push_back(dot.shaped[frame]);
      }
    });
  }
  for (const PartOrder& order : clip.orders) {
    if (sparse.orders.empty() || order.first_frame >= sparse.orders.back().first_frame + looseness)
      sparse.orders.push_back(order);
  }
  return sparse;
}

}  // namespace ved
