#include "editor/edits/animation/twins.hpp"

#include <glm/matrix.hpp>

#include "editor/edits/animation/keys.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/shape_keys.hpp"

namespace ved::edits {
namespace {

constexpr Mirror left_to_right{Axis::x};

/// The object with the least `misfit` within `tolerance`. Of equals, `preferred` or the first.
template <class Misfit>
ObjectId best_fit(const Scene& scene, ObjectId preferred, double tolerance, const Misfit& misfit) {
  if (misfit(scene.objects[preferred]) <= tolerance) return preferred;
  ObjectId best;
  for (const ObjectId id : scene.object_ids()) {
    const double amount = misfit(scene.objects[id]);
    if (amount >= tolerance) continue;
    tolerance = amount;
    best = id;
  }
  return best;
}

}  // namespace

std::string name_on_other_side(std::string name) {
  using Words = std::array<std::string_view, 2>;
  for (const Words& sides :
       {Words{"left", "right"}, Words{"Left", "Right"}, Words{"LEFT", "RIGHT"}}) {
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (const std::size_t at = name.find(sides[i]); at != std::string::npos)
        return name.replace(at, sides[i].size(), sides[1 - i]);
    }
  }
  constexpr std::string_view letters = "lrLR";
  if (name.size() < 2 || std::string_view("._- ").find(name[name.size() - 2]) == std::string::npos)
    return "";
  const std::size_t side = letters.find(name.back());
  if (side == std::string::npos) return "";
  name.back() = letters[side ^ 1];
  return name;
}

ObjectId twin_of(const Scene& scene, ObjectId id) {
  const Object& object = scene.objects[id];
  if (const std::string name = name_on_other_side(lower_case(object.name)); !name.empty()) {
    for (const ObjectId other : scene.object_ids()) {
      if (lower_case(scene.objects[other].name) == name) return other;
    }
  }
  constexpr double never = std::numeric_limits<double>::infinity();
  const Bounds box = own_bounds(object);
  const double tolerance = 0.05 * glm::length(box.size()) + 1e-6;
  ObjectId twin = best_fit(scene, id, tolerance, [&](const Object& other) {
    const Bounds others = own_bounds(other);
    if (box.empty() || others.empty()) return never;
    return glm::distance(left_to_right.reflect(box.center()), others.center()) +
           glm::distance(box.size(), others.size());
  });
  if (twin.valid()) return twin;
  twin = best_fit(scene, id, tolerance, [&](const Object& other) {
    if (!object.rig.pivot || !other.rig.pivot) return never;
    return glm::distance(left_to_right.reflect(*object.rig.pivot), *other.rig.pivot);
  });
  return twin.valid() ? twin : id;
}

Motion mirrored_keys(Motion keys, const Object& from, Object& to, bool keep_own,
                     Progress* progress) {
  Mat3 change = rotation_xyz(from.rig.axes);
  for (int i = 0; i < 3; ++i) change[i] = left_to_right.reflect(change[i]);
  change = glm::transpose(rotation_xyz(to.rig.axes)) * change;
  for (Key<Vec3>& key : keys.move.edit()) key.value = left_to_right.reflect(key.value);
  for (Key<Vec3>& key : keys.turn.edit()) key.value = angles_in(change, key.value);
  for (Key<Vec3>& key : keys.scale.edit())
    key.value = without_noise(glm::matrixCompMult(change, change) * key.value);
  if (keys.shape.empty()) return keys;

  const Mesh source = baked_mesh(from);
  const Dots images = ops::mirror_images(to.mesh, source, left_to_right, progress);
  for (Key<Blend>& key : keys.shape.edit()) {
    if (key.value.empty()) continue;
    const SharedArray<Vec3> given = blended_offsets(source, key.value);
    std::vector<Vec3> offsets(images.size(), Vec3(0));
    for (const DotId dot : to.mesh.dot_ids()) {
      if (images[dot].valid()) offsets[dot] = left_to_right.reflect(given[images[dot]]);
      if (keep_own && (offsets[dot] == Vec3(0) || images[dot] == dot)) offsets[dot] = given[dot];
    }
    key.value = add_shape(to.mesh, std::move(offsets));
  }
  return keys;
}

}  // namespace ved::edits
