#include "ved/ops/painted_faces.hpp"

#include <map>
#include <set>

#include "ops/disjoint_sets.hpp"
#include "ops/paint/folds.hpp"
#include "ops/paint/paint_tags.hpp"
#include "ops/paint/rim.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/painted_faces.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops {
namespace {

Polygons pieces_in(const Mesh& mesh) {
  return ids_where<PolygonId>(mesh.polygon_count(),
                              [&](PolygonId id) { return mesh.styles[id].paint_tag != unpainted; });
}

/// The pieces in groups that hang together by the seams that pass `holds`.
template <class Test>
std::vector<Polygons> joined_pieces(const Mesh& mesh, const Polygons& pieces, const Test& holds) {
  const auto place = [&](PolygonId id) {
    return PolygonId(std::ranges::lower_bound(pieces, id) - pieces.begin());
  };
  DisjointSets<PolygonId> sets(pieces.size());
  for (const PaintSeam& seam : PieceSides(mesh, pieces).seams) {
    if (holds(seam)) sets.join(place(seam.one), place(seam.other));
  }
  std::vector<Polygons> groups =
      sets.groups(ids_where<PolygonId>(pieces.size(), [](PolygonId) { return true; }));
  for (Polygons& group : groups) {
    for (PolygonId& id : group) id = pieces[id];
  }
  return groups;
}

/// Works out how the dots that a tool left behind move with the rest of a painted face.
class PaintFollower {
 public:
  PaintFollower(const Mesh& before, const Mesh& after, const Polygons& pieces)
      : before_(before),
        after_(after),
        sides_(before, pieces),
        along_rim_(neighbors_along_rim(sides_)) {
    for (const RimSide& side : sides_.rim) {
      facing_ += glm::cross(before.dots[side.from] - before.dots[sides_.rim[0].from],
                            before.dots[side.to] - before.dots[side.from]);
    }
    facing_ = unit_or_zero(facing_);
    for (const DotId dot : paint_dots(before, sides_)) {
      if (before.dots[dot] == after.dots[dot]) steps_[dot] = Vec3(0);
    }
  }

  const std::map<DotId, Vec3>& steps() {
    for (auto& [dot, step] : steps_) {
      if (along_rim_.contains(dot)) step = step_on_rim(dot);
    }
    for (auto& [dot, step] : steps_) {
      if (!along_rim_.contains(dot)) step = step_within(dot);
    }
    return steps_;
  }

 private:
  Vec3 step_of(DotId dot) const {
    const auto found = steps_.find(dot);
    return found != steps_.end() ? found->second : after_.dots[dot] - before_.dots[dot];
  }

  Vec3 step_on_rim(DotId dot) const {
    std::array<DotId, 2> ends{dot, dot};
    for (const int way : {0, 1}) {
      for (std::size_t left = along_rim_.size(); left > 0 && steps_.contains(ends[way]); --left) {
        const DotId next = along_rim_.at(ends[way])[way];
        if (next.valid()) ends[way] = next;
      }
    }
    const double near = glm::distance(before_.dots[ends[0]], before_.dots[dot]);
    const double far = glm::distance(before_.dots[ends[1]], before_.dots[dot]);
    if (near + far == 0) return Vec3(0);
    return step_of(ends[0]) + (step_of(ends[1]) - step_of(ends[0])) * near / (near + far);
  }

  /// By Floater's mean value coordinates. They are smooth within any outline, and exact for a move,
  /// a turn, a scale or a shear.
  Vec3 step_within(DotId dot) const {
    const Vec3 base = step_of(sides_.rim[0].from);
    Vec3 sum(0);
    double total = 0;
    for (const RimSide& side : sides_.rim) {
      const Vec3 from = before_.dots[side.from] - before_.dots[dot];
      const Vec3 to = before_.dots[side.to] - before_.dots[dot];
      const double across = glm::length(from) * glm::length(to) + glm::dot(from, to);
      if (across <= 0) return step_of(side.from);
      const double half_tangent = glm::dot(glm::cross(from, to), facing_) / across;
      for (const auto& [end, way] : {std::pair(side.from, from), std::pair(side.to, to)}) {
        sum += (step_of(end) - base) * (half_tangent / glm::length(way));
        total += half_tangent / glm::length(way);
      }
    }
    return total == 0 ? base : base + sum / total;
  }

  const Mesh& before_;
  const Mesh& after_;
  PieceSides sides_;
  RimNeighbors along_rim_;
  Vec3 facing_{0};
  std::map<DotId, Vec3> steps_;
};

void follow_corners(Mesh& mesh, const Mesh& before) {
  Dots moved;
  for (const Run& run : mesh.dots.changes_since(before.dots)) {
    for (DotId dot(run.first); dot < run.end; dot = DotId(dot + 1)) {
      if (mesh.dots[dot] != before.dots[dot]) moved.push_back(dot);
    }
  }
  if (moved.empty() || moved.size() == mesh.dot_count()) return;
  Polygons touched = polygons_at(mesh, moved);
  std::erase_if(touched, [&](PolygonId id) { return mesh.styles[id].paint_tag == unpainted; });
  std::map<DotId, Vec3> places;
  for (const Polygons& pieces : whole_faces(mesh, touched)) {
    if (PieceSides(mesh, pieces).rim.empty()) continue;
    PaintFollower follower(before, mesh, pieces);
    for (const auto& [dot, step] : follower.steps()) {
      if (step != Vec3(0) && within_limits(before.dots[dot] + step))
        places[dot] = before.dots[dot] + step;
    }
  }
  Dots dots;
  for (const auto& [dot, place] : places) dots.push_back(dot);
  if (dots.empty()) return;
  const std::span<Vec3> all = mesh.dots.edit_only(dots);
  for (const auto& [dot, place] : places) all[dot] = place;
}

/// New polygons inherit their tags, so walls and cuts would pass for more paint. A seam that the
/// tool made is a real edge, unless it is a flat border between colors.
void part_painted_faces(Mesh& mesh, const Mesh& before) {
  using Ends = std::array<std::array<double, 3>, 2>;
  const auto ends_of = [](const Mesh& owner, Edge edge) {
    const Vec3 &a = owner.dots[edge.a], &b = owner.dots[edge.b];
    const Ends ends{{{a.x, a.y, a.z}, {b.x, b.y, b.z}}};
    return Ends{std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
  };
  std::set<Ends> old_seams;
  for (const PaintSeam& seam : PieceSides(before, pieces_in(before)).seams)
    old_seams.insert(ends_of(before, seam.edge));
  const auto holds = [&](const PaintSeam& seam) {
    return old_seams.contains(ends_of(mesh, seam.edge)) ||
           (mesh.styles[seam.one].color != mesh.styles[seam.other].color &&
            is_gentle_fold(unit_normal({mesh, seam.one}), unit_normal({mesh, seam.other})));
  };
  FreshTags fresh(mesh);
  std::set<PaintTag> taken;
  for (const Polygons& face : joined_pieces(mesh, pieces_in(mesh), holds)) {
    if (face.size() == 1) {
      set_paint_tag(mesh, face, unpainted);
    } else if (!taken.insert(mesh.styles[face[0]].paint_tag).second) {
      set_paint_tag(mesh, face, fresh.next());
    }
  }
}

}  // namespace

std::vector<Polygons> whole_faces(const Mesh& mesh, const Polygons& polygons) {
  std::vector<Polygons> faces;
  std::vector<PaintTag> tags;
  for (const PolygonId id : polygons) {
    const PaintTag tag = mesh.styles[id].paint_tag;
    tag == unpainted ? faces.push_back({id}) : tags.push_back(tag);
  }
  if (tags.empty()) return faces;
  const Marks wanted = marks_of(0x10000, tags);
  const Polygons pieces = ids_where<PolygonId>(
      mesh.polygon_count(), [&](PolygonId id) { return wanted[mesh.styles[id].paint_tag] != 0; });
  const auto is_named = [&](PolygonId id) { return std::ranges::binary_search(polygons, id); };
  for (Polygons& face : joined_pieces(mesh, pieces, [](const PaintSeam&) { return true; })) {
    if (std::ranges::any_of(face, is_named)) faces.push_back(std::move(face));
  }
  return faces;
}

Polygons with_all_pieces(const Mesh& mesh, const Polygons& polygons) {
  Polygons pieces = polygons;
  std::erase_if(pieces, [&](PolygonId id) { return mesh.styles[id].paint_tag == unpainted; });
  Polygons all = polygons;
  for (const Polygons& face : whole_faces(mesh, pieces))
    all.insert(all.end(), face.begin(), face.end());
  return sorted_unique(std::move(all));
}

Edges with_all_segments(const Mesh& mesh, const Edges& edges) {
  Dots ends;
  for (const Edge edge : edges) ends.push_back(edge.a);
  Polygons pieces = polygons_at(mesh, sorted_unique(std::move(ends)));
  std::erase_if(pieces, [&](PolygonId id) { return mesh.styles[id].paint_tag == unpainted; });
  Edges all = edges;
  for (const Polygons& face : whole_faces(mesh, pieces)) {
    const PieceSides sides(mesh, face);
    const RimNeighbors along_rim = neighbors_along_rim(sides);
    const Dots for_paint = paint_dots(mesh, sides);
    for (const RimSide& side : sides.rim) {
      if (!std::binary_search(edges.begin(), edges.end(), Edge::between(side.from, side.to)))
        continue;
      for (const int way : {0, 1}) {
        DotId at = way == 0 ? side.from : side.to;
        for (std::size_t left = along_rim.size();
             left > 0 && std::ranges::binary_search(for_paint, at) && along_rim.at(at)[way].valid();
             --left) {
          const DotId next = along_rim.at(at)[way];
          all.push_back(Edge::between(std::exchange(at, next), next));
        }
      }
    }
  }
  return sorted_unique(std::move(all));
}

void keep_paint(Mesh& mesh, const Mesh& before) {
  if (mesh.dot_count() == before.dot_count() && mesh.starts == before.starts &&
      mesh.corners == before.corners) {
    follow_corners(mesh, before);
  } else {
    part_painted_faces(mesh, before);
  }
}

}  // namespace ved::ops
