#include "ved/model/measure.hpp"

#include <algorithm>

#include "ved/base/text.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"

namespace ved {
namespace {

struct Extent {
  double area = 0;
  double volume = 0;
};

Extent extent_of(const Mesh& mesh) {
  Extent total;
  const auto add_flat = [&](const Vec3& point, const Vec3& oriented_area) {
    total.area += glm::length(oriented_area);
    total.volume += glm::dot(point, oriented_area);
  };
  Triangulator triangulator;
  for (const PolygonId id : mesh.polygon_ids()) {
    const Outline outline(mesh, id);
    if (warp(outline) <= fold_tolerance) {
      add_flat(outline[0], area_vector(outline));
      continue;
    }
    for (const auto& [a, b, c] : triangulator.split(outline)) {
      add_flat(outline[a], glm::cross(outline[b] - outline[a], outline[c] - outline[a]) / 2.0);
    }
  }
  total.volume /= 3;
  return total;
}

/// Leaner than an EdgeTable, since `ved info` asks this of very large meshes.
bool has_open_edge(const Mesh& mesh) {
  Buckets<DotId> far_ends(mesh.dot_count(), [&](const auto& put) {
    for (const PolygonId id : mesh.polygon_ids()) {
      if (!mesh.is_face(id)) continue;
      DotId from = mesh.polygon(id).back();
      for (const DotId to : mesh.polygon(id)) {
        if (from != to) put(std::min(from, to), std::max(from, to));
        from = to;
      }
    }
  });
  for (const DotId dot : mesh.dot_ids()) {
    const std::span<DotId> ends = far_ends[dot];
    std::sort(ends.begin(), ends.end());
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const bool shared =
          (i > 0 && ends[i - 1] == ends[i]) || (i + 1 < ends.size() && ends[i + 1] == ends[i]);
      if (!shared) return true;
    }
  }
  return false;
}

}  // namespace

Bounds bounds(const Mesh& mesh) {
  Bounds box;
  for (const Vec3& position : mesh.dots) box.add(position);
  return box;
}

Bounds own_bounds(const Object& object) {
  return evaluated_bounds(object, object.mesh.dots.span(), true);
}

Bounds bounds(const Scene& scene) {
  Bounds box;
  for (const Object& object : scene.objects) box.add(own_bounds(object));
  for (const Bounds& shown : instance_bounds(scene)) box.add(shown);
  return box;
}

double area(const Mesh& mesh) { return extent_of(mesh).area; }

double volume(const Mesh& mesh) { return extent_of(mesh).volume; }

bool is_closed(const Mesh& mesh) {
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.is_face(id)) return !has_open_edge(mesh);
  }
  return false;
}

std::string hidden_parts(const Scene& scene) {
  std::size_t objects = 0;
  std::size_t polygons = 0;
  for (const Object& object : scene.objects) {
    if (!object.hidden) {
      polygons += std::ranges::count_if(object.mesh.styles, &Style::hidden);
    } else if (!object.mesh.dots.empty() || object.instance) {
      ++objects;
    }
  }
  return (objects > 0 ? counted(objects, "hidden object") : "") +
         (objects > 0 && polygons > 0 ? " and " : "") +
         (polygons > 0 ? counted(polygons, "hidden polygon") : "");
}

Summary summarize(const Scene& scene) {
  Summary summary{.objects = scene.objects.size(), .bounds = bounds(scene)};
  std::vector<char> color_in_use(scene.palette.size());
  bool open = false;
  for (const Scene plain = without_instances(evaluated_scene(scene, {}));
       const Object& object : plain.objects) {
    const Mesh mesh = baked_mesh(object);
    summary.dots += mesh.dot_count();
    for (const PolygonId id : mesh.polygon_ids()) {
      const std::size_t corners = mesh.polygon(id).size();
      ++(corners == 1 ? summary.points : corners == 2 ? summary.lines : summary.faces);
      color_in_use[scene.palette.wrap(mesh.styles[id].color)] = 1;
    }
    const Extent extent = extent_of(mesh);
    summary.area += extent.area;
    summary.volume += extent.volume;
    open = open || has_open_edge(mesh);
  }
  summary.colors = std::count(color_in_use.begin(), color_in_use.end(), 1);
  summary.closed = summary.faces > 0 && !open;
  return summary;
}

}  // namespace ved
