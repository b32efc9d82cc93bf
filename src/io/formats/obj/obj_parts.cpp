#include "io/formats/obj/obj_parts.hpp"

#include <algorithm>

#include "io/scene_checks.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

void add_mark(ObjectMarks& parts, std::size_t object, const ImportedMesh& mesh) {
  ObjectMarks::Mark& last = parts.marks.back();
  const bool no_polygons = last.first_polygon == mesh.polygon_count();
  // Dots that come before any name go with the first name.
  if (no_polygons && (last.object == 0 || last.first_dot == mesh.dot_count())) {
    last.object = object;
  } else {
    parts.marks.push_back({object, mesh.dot_count(), mesh.polygon_count()});
  }
}

bool keeps_dot_numbers(const Scene& scene, const Mesh& mesh) {
  const Vec3* next = mesh.dots.begin();
  return std::ranges::all_of(scene.objects, [&](const Object& object) {
    const SharedArray<Vec3>& dots = object.mesh.dots;
    return dots.same_as(mesh.dots) ||
           std::equal(dots.begin(), dots.end(), std::exchange(next, next + dots.size()));
  });
}

}  // namespace

void ObjParts::start_object(std::string_view name, const ImportedMesh& mesh) {
  require_object_count(objects_.names.size());
  objects_.names.push_back(name.empty() ? "object" : as_utf8(name));
  add_mark(objects_, objects_.names.size() - 1, mesh);
}

void ObjParts::start_group(std::string_view name, const ImportedMesh& mesh) {
  if (groups_.names.size() > max_objects) return;
  const auto [entry, is_new] = group_numbers_.emplace(name, groups_.names.size());
  if (is_new) groups_.names.push_back(name.empty() ? "group" : as_utf8(name));
  add_mark(groups_, entry->second, mesh);
}

PolygonSources ObjParts::add_to(Loaded& loaded, const Mesh& mesh) const {
  Scene& scene = loaded.scene;
  PolygonSources sources;
  if (groups_.names.size() > 1) loaded.drop("groups");
  if (objects_.names.size() == 1 && groups_.names.size() > 1 &&
      groups_.names.size() <= max_objects) {
    scene.objects = split_objects(mesh, groups_, sources);
    if (scene.counts().dots == mesh.dot_count()) return sources;
  }
  scene.objects = split_objects(mesh, objects_, sources);
  require_object_count(scene.objects.size());
  require_within_limits(scene.counts());
  if (const std::size_t copies = scene.counts().dots - mesh.dot_count()) {
    loaded.notes.push_back(fmt::format("objects cannot share dots, so {} made",
                                       counted(copies, "copy was", "copies were")));
    loaded.drop("the sharing of dots between objects");
  } else if (!keeps_dot_numbers(scene, mesh)) {
    loaded.drop("the original numbers of the dots");
  }
  return sources;
}

}  // namespace ved::io
