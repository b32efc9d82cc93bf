#include "ved/ops/elements.hpp"

#include <algorithm>

#include "ved/base/sorted_unique.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::ops {
namespace {

std::size_t leading_number(std::uint32_t id) { return id; }
std::size_t leading_number(Edge edge) { return edge.a; }

/// Sorts a long list by dealing it out by number, which is several times quicker than comparing.
template <class Element>
void sort_if_long(std::vector<Element>& list, const Progress* progress) {
  constexpr std::size_t numbers_in_a_bucket = 8;
  const auto bucket = [](Element element) { return leading_number(element) / numbers_in_a_bucket; };
  const std::size_t count = bucket(*std::max_element(list.begin(), list.end())) + 1;
  if (list.size() < std::max<std::size_t>(count, 4096)) return;
  Buckets<Element> buckets(count, [&](const auto& put) {
    for (const Element element : watched(list, progress)) put(bucket(element), element);
  });
  auto out = list.begin();
  for (std::size_t i = 0; i < count; ++i) {
    stop_if_canceled(progress);
    std::sort(buckets[i].begin(), buckets[i].end());
    out = std::copy(buckets[i].begin(), buckets[i].end(), out);
  }
}

template <class Element>
std::vector<Element> in_order(std::vector<Element> list, const Progress* progress = nullptr) {
  if (!std::is_sorted(list.begin(), list.end())) sort_if_long(list, progress);
  return sorted_unique(std::move(list));
}

template <class IdType>
std::vector<IdType> survivors(const std::vector<IdType>& old, const std::vector<IdType>& numbers,
                              const Progress* progress) {
  std::vector<IdType> list;
  list.reserve(old.size());
  for (const IdType id : watched(old, progress)) {
    if (numbers[id].valid()) list.push_back(numbers[id]);
  }
  return in_order(std::move(list), progress);
}

template <class IdType>
std::vector<IdType> first_ids(std::size_t count) {
  std::vector<IdType> ids(count);
  for (const IdType id : IdRange<IdType>(count)) ids[id] = id;
  return ids;
}

}  // namespace

Dots all_dots(const Mesh& mesh) { return first_ids<DotId>(mesh.dot_count()); }

Polygons all_polygons(const Mesh& mesh) { return first_ids<PolygonId>(mesh.polygon_count()); }

Polygons faces_among(const Mesh& mesh, Polygons polygons) {
  std::erase_if(polygons, [&](PolygonId id) { return !mesh.is_face(id); });
  return polygons;
}

Dots dots_of(const Mesh& mesh, const Polygons& polygons) {
  // A few polygons of a large mesh must not cost a pass over all its dots.
  if (polygons.size() < mesh.polygon_count() / 64) {
    Dots dots;
    for (const PolygonId id : polygons)
      dots.insert(dots.end(), mesh.polygon(id).begin(), mesh.polygon(id).end());
    return sorted(std::move(dots));
  }
  Marks marks(mesh.dot_count());
  for (const PolygonId id : polygons) {
    for (const DotId dot : mesh.polygon(id)) marks[dot] = 1;
  }
  return marked<DotId>(marks);
}

Dots dots_of(const Mesh& mesh, const Edges& edges) {
  Marks marks(mesh.dot_count());
  for (const Edge edge : edges) marks[edge.a] = marks[edge.b] = 1;
  return marked<DotId>(marks);
}

Marks used_dots(const Mesh& mesh) { return marks_of(mesh.dot_count(), mesh.corners); }

Dots sorted(Dots dots) { return in_order(std::move(dots)); }
Edges sorted(Edges edges) { return in_order(std::move(edges)); }
Polygons sorted(Polygons polygons) { return in_order(std::move(polygons)); }

Dots Renumbering::operator()(const Dots& old, const Progress* progress) const {
  return survivors(old, dots, progress);
}
Polygons Renumbering::operator()(const Polygons& old, const Progress* progress) const {
  return survivors(old, polygons, progress);
}

Renumbering Renumbering::then(const Renumbering& later) const {
  Renumbering both = *this;
  for (DotId& dot : both.dots) {
    if (dot.valid()) dot = later.dots[dot];
  }
  for (PolygonId& id : both.polygons) {
    if (id.valid()) id = later.polygons[id];
  }
  return both;
}

Edges Renumbering::operator()(const Edges& old, const Progress* progress) const {
  Edges list;
  list.reserve(old.size());
  for (const auto [a, b] : watched(old, progress)) {
    if (dots[a].valid() && dots[b].valid() && dots[a] != dots[b]) {
      list.push_back(Edge::between(dots[a], dots[b]));
    }
  }
  return in_order(std::move(list), progress);
}

}  // namespace ved::ops
