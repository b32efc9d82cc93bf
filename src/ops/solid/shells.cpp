#include "ops/solid/shells.hpp"

#include <algorithm>

#include "ops/solid/nesting.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// Union-find that also knows whether each face disagrees with its set's root.
class ShellSets {
 public:
  struct Link {
    PolygonId root;
    bool flipped = false;
  };

  explicit ShellSets(std::size_t count) {
    links_.reserve(count);
    for (const PolygonId id : IdRange<PolygonId>(count)) links_.push_back({id});
  }

  Link find(PolygonId id) {
    bool flipped = false;
    while (links_[id].root != id) {
      Link& link = links_[id];
      link = {links_[link.root].root, link.flipped != links_[link.root].flipped};
      flipped = flipped != link.flipped;
      id = link.root;
    }
    return {id, flipped};
  }

  void join(PolygonId first, PolygonId second, bool disagree) {
    const Link a = find(first);
    const Link b = find(second);
    if (a.root == b.root) return;
    links_[std::max(a.root, b.root)] = {std::min(a.root, b.root),
                                        (a.flipped != b.flipped) != disagree};
  }

 private:
  std::vector<Link> links_;
};

/// Joins the faces that share an edge alone, and marks those that have an edge to themselves.
/// An EdgeTable would take twice as long.
Marks join_neighbors(const Mesh& mesh, const Polygons& faces, ShellSets& sets, Progress* progress) {
  struct HalfEdge {
    DotId high_end;
    std::uint32_t face : 31;
    std::uint32_t rises : 1;
  };
  Buckets<HalfEdge> by_low_end(mesh.dot_count(), [&](const auto& put) {
    for (const PolygonId id : watched(faces, progress)) {
      DotId from = mesh.polygon(id).back();
      for (const DotId to : mesh.polygon(id)) {
        if (from != to) put(std::min(from, to), HalfEdge{std::max(from, to), id, from < to});
        from = to;
      }
    }
  });
  Marks on_border(mesh.polygon_count());
  for (const DotId dot : watched(mesh.dot_ids(), progress, 0.3, 0.6)) {
    const std::span<HalfEdge> sides = by_low_end[dot];
    std::sort(sides.begin(), sides.end(),
              [](const HalfEdge& a, const HalfEdge& b) { return a.high_end < b.high_end; });
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
      while (end < sides.size() && sides[end].high_end == sides[first].high_end) ++end;
      const HalfEdge one = sides[first];
      const HalfEdge other = sides[end - 1];
      if (end - first == 1) on_border[one.face] = 1;
      if (end - first == 2)
        sets.join(PolygonId(one.face), PolygonId(other.face), one.rises == other.rises);
    }
  }
  return on_border;
}

/// Sums over a shell, with every face turned as its root is.
struct Shell {
  Vec3 origin{0};
  double volume = 0;
  double agreeing_area = 0;  ///< Less the area that disagrees.
  double area = 0;
  bool open = false;
  bool mixed = false;
  bool is_cavity = false;

  /// 1 or -1 if most of it plainly faces outward or inward, and otherwise 0.
  int facing() const {
    if (std::abs(agreeing_area) < area / 2) return 0;
    return agreeing_area * volume < 0 ? -1 : 1;
  }
};

/// A closed shell in a solid is a cavity, unless the two face the same way: then it is a part that
/// was modeled in there, as an eyeball is.
void find_cavities(const Mesh& mesh, const std::vector<Polygons>& faces, std::vector<Shell>& shells,
                   Progress* progress) {
  const std::vector<ShellId> enclosing = enclosing_shells(mesh, faces, progress);
  Marks decided(shells.size());
  std::vector<ShellId> waiting;
  for (ShellId id : IdRange<ShellId>(shells.size())) {
    for (; enclosing[id].valid() && !std::exchange(decided[id], 1); id = enclosing[id])
      waiting.push_back(id);
    for (; !waiting.empty(); waiting.pop_back()) {
      Shell& inner = shells[waiting.back()];
      const Shell& outer = shells[enclosing[waiting.back()]];
      inner.is_cavity = !outer.is_cavity && inner.facing() != (outer.facing() < 0 ? -1 : 1);
    }
  }
}

}  // namespace

Orientation orientation_of(const Mesh& mesh, const Doubles& doubles, const Polygons& polygons,
                           Progress* progress) {
  Polygons faces = faces_among(mesh, polygons);
  std::erase_if(faces, [&](PolygonId id) { return doubles.is_two_sided(id); });
  ShellSets sets(mesh.polygon_count());
  const Marks on_border = join_neighbors(mesh, faces, sets, progress);

  // A root is its shell's lowest face, so it comes first.
  std::vector<Shell> shells;
  std::vector<std::uint32_t> shell_of_root(mesh.polygon_count());
  for (const PolygonId id : watched(faces, progress, 0.6, 0.8)) {
    const Outline outline(mesh, id);
    const auto [root, flipped] = sets.find(id);
    if (root == id) {
      shell_of_root[id] = shells.size();
      shells.push_back({.origin = center(outline)});
    }
    Shell& shell = shells[shell_of_root[root]];
    const Vec3 area = area_vector(outline);
    const double sign = flipped ? -1 : 1;
    shell.volume += sign * glm::dot(center(outline) - shell.origin, area);
    shell.agreeing_area += sign * glm::length(area);
    shell.area += glm::length(area);
    shell.open = shell.open || on_border[id];
    shell.mixed = shell.mixed || flipped;
  }

  const auto is_in_doubt = [](const Shell& shell) { return !shell.open && shell.facing() <= 0; };
  if (shells.size() > 1 && std::any_of(shells.begin(), shells.end(), is_in_doubt)) {
    std::vector<Polygons> closed(shells.size());
    for (const PolygonId id : watched(faces, progress)) {
      const std::uint32_t shell = shell_of_root[sets.find(id).root];
      if (!shells[shell].open) closed[shell].push_back(id);
    }
    find_cavities(mesh, closed, shells, progress);
  }

  Orientation wrong;
  for (const PolygonId id : watched(faces, progress)) {
    const auto [root, flipped] = sets.find(id);
    const Shell& shell = shells[shell_of_root[root]];
    const bool root_is_wrong =
        ((shell.open ? shell.agreeing_area : shell.volume) < 0) != shell.is_cavity;
    if (flipped != root_is_wrong)
      (shell.mixed ? wrong.against_shell : wrong.inside_out).push_back(id);
  }
  return wrong;
}

Polygons misoriented(const Mesh& mesh, const Polygons& polygons, Progress* progress) {
  const Orientation wrong = orientation_of(mesh, Doubles(mesh, progress), polygons, progress);
  Polygons both;
  std::merge(wrong.against_shell.begin(), wrong.against_shell.end(), wrong.inside_out.begin(),
             wrong.inside_out.end(), std::back_inserter(both));
  return both;
}

}  // namespace ved::ops
