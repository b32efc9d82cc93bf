#include "render/view.hpp"

#include "render/clipping.hpp"
#include "render/parallel.hpp"
#include "render/simd/kernels.hpp"

namespace ved::render {
namespace {

Placement placement_of(const Object& object, const Camera& camera, bool mirrored) {
  Placement placement{
      .mirrored = mirrored, .object = &object, .pivot = camera.target, .turn = camera.rotation};
  if (object.mirror) {
    const int axis = index_of(object.mirror->axis);
    placement.pivot[axis] = object.mirror->at;
    if (mirrored) placement.turn[axis] = -placement.turn[axis];
  }
  placement.shift = camera.to_view(placement.pivot);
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
PixelBox pixels_of(const Lens& lens, const Bounds& box) {
  if (lens.w_at(box.min.z) < lens.near) return {};
  const double least = lens.focal / lens.w_at(box.min.z);
  const double most = lens.focal / std::max(lens.w_at(box.max.z), lens.near);
  const auto lowest = [&](double at) { return std::min(at * least, at * most); };
  const auto pixel = [&](double at, int size) {
    // Truncating rounds down only above zero.
    return static_cast<int>(std::clamp(at + Lens::guard_band, 0.0, size + 2 * Lens::guard_band)) -
           static_cast<int>(Lens::guard_band);
  };
  return {pixel(lens.center.x + lowest(box.min.x), lens.size.width),
          pixel(lens.center.y + lowest(-box.max.y), lens.size.height),
          pixel(lens.center.x - lowest(-box.max.x), lens.size.width) + 1,
          pixel(lens.center.y - lowest(box.min.y), lens.size.height) + 1};
}

Facing facing_of(const Lens& lens, const Placement& placement, const Cluster& cluster,
                 const Vec3& middle) {
  const Cone& cone = cluster.cone;
  if (cone.cosine <= 0) return Facing::mixed;
  const Vec3 to_eye = lens.toward_eye(middle);
  const double along = glm::dot(to_eye, placement.turn * cone.axis);
  const double across = std::sqrt(std::max(0.0, glm::dot(to_eye, to_eye) - along * along));
  const double radius = lens.taper * glm::length(cluster.bounds.size()) / 2;
  if (std::abs(along) * cone.cosine <= across * cone.sine + radius) return Facing::mixed;
  return along > 0 ? Facing::front : Facing::back;
}

/// Completes a sighting. It keeps an empty box if it is outside `wanted`.
void sight(const Lens& lens, const PixelBox& wanted, Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  const Bounds box = view_bounds(*sighting.placement, cluster.bounds);
  const PixelBox pixels = pixels_of(lens, box);
  if (!pixels.meets(wanted)) return;
  sighting.box = pixels;
  sighting.has_strays = !cluster.strays.empty();
  sighting.is_loose = cluster.polygons.empty();
  sighting.has_few_dots = cluster.dots.size() <= 32;
  const double nearest_w = lens.w_at(box.max.z);
  const PixelBox guard = PixelBox::of(lens.size).grown(static_cast<int>(Lens::guard_band) - 1);
  // Steep perspective takes the clipping path too, which works in doubles.
  sighting.needs_clipping = nearest_w < std::max(lens.near * 2, lens.w_at(box.min.z) / 8) ||
                            pixels.left < guard.left || pixels.top < guard.top ||
                            pixels.right > guard.right || pixels.bottom > guard.bottom;
  sighting.nearest = nearest_w < lens.near ? std::numeric_limits<float>::max()
                                           : static_cast<float>(lens.project(box.max).z);
  sighting.spacing =
      static_cast<float>(cluster.spacing * lens.focal / std::max(nearest_w, lens.near));
  sighting.facing = facing_of(lens, *sighting.placement, cluster, box.center());
}

/// Floats are finest near zero. Perspective squeezes what is far away, so zero is behind the model.
/// A flat view squeezes nothing, so zero is at its target, or as near as the model comes to that.
double zero_plane(const Lens& lens, const Bounds& seen) {
  if (lens.taper == 0) return std::clamp(0.0, seen.min.z, seen.max.z);
  return seen.min.z - seen.size().z / 4;
}

}  // namespace

Numbering::Numbering(const Scene& scene) {
  for (const Object& object : scene.objects) {
    firsts_.push_back(end() + object.mesh.polygon_count());
    firsts_.push_back(end() + (object.mirror ? object.mesh.polygon_count() : 0));
  }
}

PolygonRef Numbering::polygon(std::uint32_t number) const {
  const auto half = std::upper_bound(firsts_.begin(), firsts_.end(), number) - 1;
  return {ObjectId((half - firsts_.begin()) / 2), PolygonId(number - *half)};
}

View::View(const PreparedScene& prepared, const Camera& camera, const PixelBox& box)
    : scene(prepared.scene()), numbering(scene), lens(camera) {
  const std::vector<PreparedObject>& objects = prepared.caches().objects;
  const PixelBox around_screen = PixelBox::of(camera.size).grown(256);
  Bounds seen;
  std::size_t cluster_count = 0;
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    if (object.hidden || objects[id].bounds.empty()) continue;
    for (const bool mirrored : {false, true}) {
      if (mirrored && !object.mirror) continue;
      Placement placement = placement_of(object, camera, mirrored);
      const Bounds bounds = view_bounds(placement, objects[id].bounds);
      if (!pixels_of(lens, bounds).meets(around_screen)) continue;
      seen.add(bounds);
      placement.id = id;
      placement.first_number = numbering.first(id, mirrored);
      placements.push_back(placement);
      cluster_count += objects[id].clusters.size();
    }
  }
  if (seen.empty()) return;
  lens = Lens(camera, zero_plane(lens, seen));

  sightings.reserve(cluster_count);
  for (const Placement& placement : placements) {
    const std::vector<Cluster>& clusters = objects[placement.id].clusters;
    for (std::uint32_t i = 0; i < clusters.size(); ++i) {
      sightings.push_back({&placement, &clusters[i], i});
    }
  }
  for_ranges(sightings.size(), 1000, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) sight(lens, box, sightings[i]);
  });
  std::erase_if(sightings, [](const Sighting& sighting) { return sighting.box.empty(); });
}

void ScreenDots::project(const Lens& lens, const Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  count = cluster.positions.size() * block_size;
  if (x.size() < count) {
    for (std::vector<float>* values : {&x, &y, &nearness}) values->resize(count);
  }
  if (!sighting.needs_clipping) return project_dots(lens, *sighting.placement, cluster, *this);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 point = project_point(lens, sighting.placement->to_view(cluster.position(i)))
                           .value_or(Vec3(-4 * Lens::guard_band));
    x[i] = static_cast<float>(point.x);
    y[i] = static_cast<float>(point.y);
    nearness[i] = static_cast<float>(point.z);
  }
}

}  // namespace ved::render
