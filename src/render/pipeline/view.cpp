#include "render/pipeline/view.hpp"

#include <glm/matrix.hpp>

#include "render/pipeline/clipping.hpp"
#include "render/simd/kernels.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/render/parallel.hpp"

namespace ved::render {
namespace {

/// Puts a clip's placement before the camera's turn.
void carry(Placement& placement, const Mat3& linear) {
  const auto longest = [](const Mat3& matrix) {
    return std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
  };
  Mat3 normals = normal_map(linear);
  if (const double size = longest(normals); size > 0) normals /= size;
  const Mat3 error = glm::transpose(normals) * normals - Mat3(1);
  placement.distorts = longest(error) > 1e-9;
  placement.stretch = longest(linear);
  placement.rise = glm::dot(normals[0], linear[0]);
  placement.turn *= linear;
  placement.normal_turn *= normals;
}

Placement placement_of(const Object& object, const Camera& camera, OccurrenceId occurrence) {
  Placement placement{.occurrence = occurrence,
                      .object = &object,
                      .pivot = shared_point_near(object, camera.target),
                      .turn = camera.rotation,
                      .normal_turn = camera.rotation};
  const Affine* carrier = placement_at(object, occurrence);
  if (carrier != nullptr) carry(placement, carrier->linear);
  if (is_image(object, occurrence)) {
    const Mat3 linear = occurrence_map(object, occurrence).linear;
    placement.turn *= linear;
    placement.normal_turn *= linear;
  }
  placement.shift =
      camera.to_view(carrier != nullptr ? (*carrier)(placement.pivot) : placement.pivot);
  return placement;
}

Bounds view_bounds(const Placement& placement, const Bounds& bounds) {
  const Vec3 half = (bounds.max - bounds.min) / 2.0;
  const Vec3 middle = placement.to_view(bounds.min) + placement.turn * half;
  const Mat3& turn = placement.turn;
  const Vec3 reach =
      glm::abs(turn[0]) * half.x + glm::abs(turn[1]) * half.y + glm::abs(turn[2]) * half.z;
  return {middle - reach, middle + reach};
}

/// The pixels that a box in view space can touch, as far as the guard band.
PixelBox pixels_of(const Projector& projector, const Bounds& box) {
  if (projector.w_at(box.min.z) < projector.near) return {};
  const double least = projector.focal / projector.w_at(box.min.z);
  const double most = projector.focal / std::max(projector.w_at(box.max.z), projector.near);
  const auto lowest = [&](double at) { return std::min(at * least, at * most); };
  const auto pixel = [&](double at, int size) {
    // Truncating rounds down only above zero.
    return static_cast<int>(
               std::clamp(at + Projector::guard_band, 0.0, size + 2 * Projector::guard_band)) -
           static_cast<int>(Projector::guard_band);
  };
  return {pixel(projector.center.x + lowest(box.min.x), projector.size.width),
          pixel(projector.center.y + lowest(-box.max.y), projector.size.height),
          pixel(projector.center.x - lowest(-box.max.x), projector.size.width) + 1,
          pixel(projector.center.y - lowest(box.min.y), projector.size.height) + 1};
}

Facing facing_of(const Projector& projector, const Placement& placement, const Cluster& cluster,
                 const Vec3& middle) {
  const Cone& cone = cluster.cone;
  if (cone.cosine <= 0) return Facing::mixed;
  const Vec3 to_eye = projector.toward_eye(middle);
  const double along = glm::dot(to_eye, placement.normal_turn * cone.axis);
  // A distorted cone is no cone, so there the eye is taken into the object's axes.
  const Vec3 sight_line = placement.distorts ? to_eye * placement.normal_turn : to_eye;
  const double across = std::sqrt(std::max(0.0, glm::dot(sight_line, sight_line) - along * along));
  const double radius = projector.taper * placement.rise * glm::length(cluster.bounds.size()) / 2;
  if (std::abs(along) * cone.cosine <= across * cone.sine + radius) return Facing::mixed;
  return along > 0 ? Facing::front : Facing::back;
}

/// Completes a visible cluster. It keeps an empty box if it is outside `wanted`.
void sight(const Projector& projector, const PixelBox& wanted, VisibleCluster& visible) {
  const Cluster& cluster = *visible.cluster;
  const Bounds box = view_bounds(*visible.placement, cluster.bounds);
  const PixelBox pixels = pixels_of(projector, box);
  if (!pixels.meets(wanted)) return;
  visible.box = pixels;
  visible.has_strays = !cluster.strays.empty();
  visible.is_loose = cluster.polygons.empty();
  visible.has_few_dots = cluster.dots.size() <= 32;
  const double nearest_w = projector.w_at(box.max.z);
  const PixelBox guard =
      PixelBox::of(projector.size).grown(static_cast<int>(Projector::guard_band) - 1);
  // Steep perspective takes the clipping path too, which works in doubles.
  visible.needs_clipping =
      nearest_w < std::max(projector.near * 2, projector.w_at(box.min.z) / 8) ||
      pixels.left < guard.left || pixels.top < guard.top || pixels.right > guard.right ||
      pixels.bottom > guard.bottom;
  visible.nearest = nearest_w < projector.near ? std::numeric_limits<float>::max()
                                               : static_cast<float>(projector.project(box.max).z);
  visible.spacing = static_cast<float>(cluster.spacing * visible.placement->stretch *
                                       projector.focal / std::max(nearest_w, projector.near));
  visible.facing = facing_of(projector, *visible.placement, cluster, box.center());
}

/// Floats are finest near zero. Perspective squeezes what is far away, so zero is behind the model.
/// A flat view squeezes nothing, so zero is at its target, or as near as the model comes to that.
double zero_plane(const Projector& projector, const Bounds& seen) {
  if (projector.taper == 0) return std::clamp(0.0, seen.min.z, seen.max.z);
  return seen.min.z - seen.size().z / 4;
}

}  // namespace

Numbering::Numbering(const PreparedScene& prepared) {
  const std::vector<std::shared_ptr<PreparedObject>>& objects = prepared.caches().objects;
  firsts_.reserve(objects.size() + 1);
  counts_.reserve(objects.size());
  for (const ObjectId id : prepared.scene().object_ids()) {
    counts_.push_back(objects[id]->polygon_count);
    firsts_.push_back(end() + occurrences_of(prepared.scene().objects[id]).size() * counts_.back());
  }
}

ObjectId Numbering::object_at(std::uint32_t number) const {
  return ObjectId(std::ranges::upper_bound(firsts_, number) - firsts_.begin() - 1);
}

PolygonRef Numbering::polygon(std::uint32_t number) const {
  const ObjectId object = object_at(number);
  return {object, PolygonId((number - firsts_[object]) % counts_[object])};
}

OccurrenceId Numbering::occurrence(std::uint32_t number) const {
  const ObjectId object = object_at(number);
  return OccurrenceId((number - firsts_[object]) / counts_[object]);
}

View::View(const PreparedScene& prepared, const Camera& camera, const PixelBox& box)
    : scene(prepared.scene()), numbering(prepared), projector(camera) {
  const std::vector<std::shared_ptr<PreparedObject>>& objects = prepared.caches().objects;
  const PixelBox around_screen = PixelBox::of(camera.size).grown(256);
  Bounds seen;
  std::size_t cluster_count = 0;
  placements.reserve(objects.size());
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    if (objects[id]->bounds.empty()) continue;
    for (const OccurrenceId occurrence : occurrences_of(object)) {
      if (is_hidden(object, occurrence)) continue;
      Placement placement = placement_of(object, camera, occurrence);
      const Bounds bounds = view_bounds(placement, objects[id]->bounds);
      const PixelBox pixels = pixels_of(projector, bounds);
      if (!pixels.meets(around_screen)) continue;
      seen.add(bounds);
      if (!pixels.grown(1).meets(box)) continue;
      placement.polygon_count = objects[id]->polygon_count;
      placement.id = id;
      placement.first_number = numbering.first(id, occurrence);
      placements.push_back(placement);
      cluster_count += objects[id]->clusters.size();
    }
  }
  if (seen.empty()) return;
  projector = Projector(camera, zero_plane(projector, seen));

  visible_clusters.reserve(cluster_count);
  for (const Placement& placement : placements) {
    const Clusters& clusters = objects[placement.id]->clusters;
    for (std::uint32_t i = 0; i < clusters.size(); ++i) {
      visible_clusters.push_back({&placement, clusters[i].get(), i});
    }
  }
  for_ranges(visible_clusters.size(), 1000, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) sight(projector, box, visible_clusters[i]);
  });
  std::erase_if(visible_clusters,
                [](const VisibleCluster& visible) { return visible.box.empty(); });
}

void ScreenDots::project(const Projector& projector, const VisibleCluster& visible) {
  const Cluster& cluster = *visible.cluster;
  count = cluster.positions.size() * block_size;
  if (x.size() < count) {
    for (std::vector<float>* values : {&x, &y, &nearness}) values->resize(count);
  }
  if (!visible.needs_clipping) return project_dots(projector, *visible.placement, cluster, *this);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 point = project_point(projector, visible.placement->to_view(cluster.position(i)))
                           .value_or(Vec3(-4 * Projector::guard_band));
    x[i] = static_cast<float>(point.x);
    y[i] = static_cast<float>(point.y);
    nearness[i] = static_cast<float>(point.z);
  }
}

}  // namespace ved::render
