#include "model/stretched_turns.hpp"

#include <cmath>
#include <utility>

#include "ved/geometry/stretch.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved {
namespace {

bool turns_or_scales(const Motion& motion) { return !motion.turn.empty() || !motion.scale.empty(); }

double largest_column_of(const Mat3& matrix) {
  return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
}

}  // namespace

bool loses_stretch(const Rig& rig, const Affine& transform, std::span<const Clip> clips) {
  // Uneven, so that no number of half turns passes for standing still.
  constexpr std::array probes{0.0, 0.2113, 1.0};
  if (rig.motions.empty() || rig.lens || rotation_in(transform.linear)) return false;
  Rig carried = rig;
  transform_rig(carried, transform);
  for (const auto& [clip, motion] : rig.motions) {
    if (!turns_or_scales(motion)) continue;
    const std::vector<double> times = with_clip_ends(motion.times(), clips[clip].seconds);
    for (std::size_t i = 1; i < times.size(); ++i) {
      for (const double share : probes) {
        const auto map_of = [&, id = clip](const Rig& one) {
          const double time = std::lerp(times[i - 1], times[i], share);
          return own_placement(one, pose_at(one.motion_in(id), clips[id], time)).linear;
        };
        const Mat3 miss = map_of(carried) * transform.linear - transform.linear * map_of(rig);
        if (largest_column_of(miss) > 1e-7 * largest_column_of(transform.linear)) return true;
      }
    }
  }
  return false;
}

std::array<Object, 2> stretching_groups(Object& copy, const Rig& original, const Affine& transform,
                                        ObjectId first) {
  const Stretch stretch = stretch_in(transform.linear);
  Rig unstretched = original;
  transform_rig(unstretched, {stretch.inverse().matrix() * transform.linear});

  Rig& own = copy.rig;
  own.axes = nearest_angles(stretch.axes);
  Rig inner{ObjectId(first + 1), own.pivot, unstretched.axes, {}, own.is_joint};
  Rig outer{std::exchange(own.parent, first), own.pivot, own.axes, {}, own.is_joint};
  for (auto& [clip, motion] : own.motions) {
    if (!turns_or_scales(motion)) continue;
    const Motion& turning = unstretched.motion_in(clip);
    inner.motions[clip] = {.turn = turning.turn, .scale = turning.scale};
    outer.motions[clip] = {.move = std::exchange(motion.move, {}),
                           .scale = {Key<Vec3>{0, stretch.factors}}};
    motion.turn = {};
    motion.scale = {Key<Vec3>{0, stretch.inverse().factors}};
  }
  return {Object{.name = copy.name + " turn", .rig = std::move(inner)},
          Object{.name = copy.name + " stretch", .rig = std::move(outer)}};
}

}  // namespace ved
