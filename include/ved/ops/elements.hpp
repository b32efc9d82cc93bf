#pragma once

#include <algorithm>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

/// Editing algorithms. Each takes a mesh and lists of its elements, which are sorted and without
/// repeats. It changes the mesh and returns what one would work on next, or it throws an Error that
/// says why not, and leaves the mesh as it was.
namespace ved::ops {

using Dots = std::vector<DotId>;
using Edges = std::vector<Edge>;
using Polygons = std::vector<PolygonId>;

/// One flag per element.
using Marks = std::vector<char>;

template <class Ids>
Marks marks_of(std::size_t count, const Ids& ids) {
  Marks marks(count);
  for (const auto id : ids) marks[id] = 1;
  return marks;
}

template <class IdType>
std::vector<IdType> marked(const Marks& marks) {
  std::vector<IdType> ids;
  ids.reserve(marks.size() - std::count(marks.begin(), marks.end(), 0));
  for (const IdType id : IdRange<IdType>(marks.size())) {
    if (marks[id]) ids.push_back(id);
  }
  return ids;
}

Dots all_dots(const Mesh& mesh);
Polygons all_polygons(const Mesh& mesh);

/// Without the points and lines.
Polygons faces_among(const Mesh& mesh, Polygons polygons);

Dots dots_of(const Mesh& mesh, const Polygons& polygons);
Dots dots_of(const Mesh& mesh, const Edges& edges);

/// The dots that some polygon uses.
Marks used_dots(const Mesh& mesh);

/// Puts a list in order, and drops its repeats.
Dots sorted(Dots dots);
Edges sorted(Edges edges);
Polygons sorted(Polygons polygons);

/// Each element's new number under its old one. Not valid for those that are gone.
struct Renumbering {
  Dots dots;
  Polygons polygons;

  /// What is left of a list, sorted.
  Dots operator()(const Dots& old, const Progress* progress = nullptr) const;
  Edges operator()(const Edges& old, const Progress* progress = nullptr) const;
  Polygons operator()(const Polygons& old, const Progress* progress = nullptr) const;

  /// This renumbering, and then a later one.
  Renumbering then(const Renumbering& later) const;
};

}  // namespace ved::ops
