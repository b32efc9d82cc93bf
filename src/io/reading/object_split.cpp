#include "io/reading/object_split.hpp"

#include <algorithm>

#include "ved/model/adjacency.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/elements.hpp"

namespace ved::io {
namespace {

/// Calls `visit(from, to)` for each mark, where `to` is the next mark or the mesh's end.
template <class Visit>
void each_stretch(const Mesh& mesh, const ObjectMarks& marks, const Visit& visit) {
  const ObjectMarks::Mark end{0, mesh.dot_count(), mesh.polygon_count()};
  for (std::size_t i = 0; i < marks.marks.size(); ++i) {
    visit(marks.marks[i], i + 1 < marks.marks.size() ? marks.marks[i + 1] : end);
  }
}

/// `renumbered` is scratch space for each dot, all invalid before and after.
Mesh extract_part(const Mesh& mesh, std::span<const PolygonId> polygons,
                  std::span<const DotId> loose, std::vector<DotId>& renumbered) {
  std::vector<DotId> dots(loose.begin(), loose.end());
  std::size_t corner_count = 0;
  for (const PolygonId id : polygons) {
    corner_count += mesh.polygon(id).size();
    for (const DotId dot : mesh.polygon(id)) {
      if (!std::exchange(renumbered[dot], DotId(0)).valid()) dots.push_back(dot);
    }
  }
  std::sort(dots.begin(), dots.end());

  MeshBuilder part;
  part.reserve({dots.size(), polygons.size(), corner_count});
  for (const DotId dot : dots) renumbered[dot] = part.add_dot(mesh.dots[dot]);
  for (const PolygonId id : polygons) {
    for (const DotId dot : mesh.polygon(id)) part.corners.push_back(renumbered[dot]);
    part.close_polygon(mesh.styles[id]);
  }
  for (const DotId dot : dots) renumbered[dot] = DotId();
  return part.finish();
}

}  // namespace

std::vector<Object> split_objects(const Mesh& mesh, const ObjectMarks& marks,
                                  PolygonSources& sources) {
  using Mark = ObjectMarks::Mark;
  const ops::Marks used = ops::used_dots(mesh);

  const Buckets<PolygonId> polygons(marks.names.size(), [&](const auto& put) {
    each_stretch(mesh, marks, [&](const Mark& from, const Mark& to) {
      for (auto i = from.first_polygon; i < to.first_polygon; ++i) put(from.object, PolygonId(i));
    });
  });
  const Buckets<DotId> loose(marks.names.size(), [&](const auto& put) {
    each_stretch(mesh, marks, [&](const Mark& from, const Mark& to) {
      for (auto i = from.first_dot; i < to.first_dot; ++i) {
        if (used[i] == 0) put(from.object, DotId(i));
      }
    });
  });

  std::vector<std::size_t> filled;
  for (std::size_t i = 0; i < marks.names.size(); ++i) {
    if (!polygons[i].empty() || !loose[i].empty()) filled.push_back(i);
  }
  sources.clear();
  if (filled.size() <= 1) {
    sources.push_back(ops::all_polygons(mesh));
    return {{filled.empty() ? marks.names.back() : marks.names[filled[0]], mesh}};
  }

  std::vector<DotId> renumbered(mesh.dot_count());
  std::vector<Object> objects;
  objects.reserve(filled.size());
  for (const std::size_t i : filled) {
    objects.push_back({marks.names[i], extract_part(mesh, polygons[i], loose[i], renumbered)});
    sources.emplace_back(polygons[i].begin(), polygons[i].end());
  }
  return objects;
}

}  // namespace ved::io
