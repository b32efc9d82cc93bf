#include <algorithm>
#include <glm/matrix.hpp>

#include "ved/geometry/turning.hpp"
#include "ved/model/instances.hpp"

namespace ved {
namespace {

/// The square axes nearest to what `matrix` makes of `axes`. None if it presses them flat.
std::optional<Mat3> carried_axes(const Mat3& matrix, const Mat3& axes) {
  const Mat3 images = matrix * axes;
  const Vec3 x = unit_or_zero(images[0]);
  const Vec3 z = unit_or_zero(glm::cross(x, unit_or_zero(images[1])));
  if (z == Vec3(0) || glm::determinant(matrix) == 0) return std::nullopt;
  return Mat3(x, glm::cross(z, x), glm::determinant(matrix) < 0 ? -z : z);
}

}  // namespace

void transform_rig(Rig& rig, const Affine& change) {
  if (!rig.pivot && rig.motions.empty()) return;
  rig.pivot = without_noise(change(rig.pivot.value_or(Vec3(0))));
  if (change.linear == Mat3(1)) return;
  for (auto& [clip, motion] : rig.motions) {
    for (Key<Vec3>& key : motion.move.edit()) key.value = without_noise(change.linear * key.value);
  }
  const Mat3 old_axes = rotation_xyz(rig.axes);
  std::optional<Mat3> axes = carried_axes(change.linear, old_axes);
  if (!axes) return;
  if (rig.lens) rig.lens->distance *= glm::length(change.linear * old_axes[2]);
  if (glm::determinant(*axes) < 0) {
    // Axes cannot be left-handed. The one that was turned around most turns back, and then the
    // turns about the other two go the other way.
    const auto kept = [&](int i) { return glm::dot((*axes)[i], old_axes[i]); };
    const int flipped = rig.lens ? 0 : std::ranges::min(std::array{0, 1, 2}, {}, kept);
    (*axes)[flipped] *= -1;
    for (auto& [clip, motion] : rig.motions) {
      for (Key<Vec3>& key : motion.turn.edit()) {
        key.value = Vec3(0) - key.value;
        key.value[flipped] = 0 - key.value[flipped];
      }
    }
  }
  rig.axes = nearest_angles(*axes);
}

}  // namespace ved
