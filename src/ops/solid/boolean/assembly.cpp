#include "ops/solid/boolean/assembly.hpp"

#include <map>

#include "ops/solid/boolean/classification.hpp"

namespace ved::ops {
namespace {

class Assembler {
 public:
  Assembler(const Arrangement& arrangement, std::vector<Classification> classes, Remesher& remesher)
      : arrangement_(arrangement),
        operands_(arrangement.operands),
        classes_(std::move(classes)),
        remesher_(remesher) {}

  void run(Progress* progress) {
    add_dots();
    const Marks touched = touched_polygons();
    std::size_t triangle = 0;
    std::size_t fragment = 0;
    for (const PolygonId id : watched(operands_.mesh.polygon_ids(), progress, 0.72, 0.8)) {
      if (operands_.is_lid(id)) remesher_.erase(id);
      if (!operands_.mesh.is_face(id) || operands_.is_lid(id)) continue;
      const std::size_t first = triangle;
      while (triangle < operands_.triangles.size() && operands_.polygons[triangle] == id)
        ++triangle;
      if (!touched[id] && first < triangle &&
          std::equal(&classes_[first] + 1, &classes_[first] + (triangle - first),
                     &classes_[first])) {
        if (classes_[first] == Classification::dropped) remesher_.erase(id);
        if (classes_[first] == Classification::flipped) remesher_.flip(id);
        continue;
      }
      parts_.clear();
      for (std::size_t own = first; own < triangle; ++own) {
        if (!arrangement_.cut[own])
          parts_.push_back({{TriangleId(own), operands_.triangles[own]}, classes_[own]});
      }
      for (; fragment < fragments().size() && fragments()[fragment].triangle < triangle; ++fragment)
        parts_.push_back({fragments()[fragment], class_of(FragmentId(fragment))});
      replace(id, triangle - first);
    }
  }

 private:
  const std::vector<Fragment>& fragments() const { return arrangement_.fragments; }
  Classification class_of(FragmentId fragment) const {
    return fragment.valid() ? classes_[arrangement_.cell_of(fragment)] : Classification::dropped;
  }

  /// Each takes its shape keys from the first triangle that it lies in, unless that only rides
  /// along.
  void add_dots() {
    const auto rank = [&](TriangleId id) {
      return std::pair(!id.valid() || !operands_.has_shapes[operands_.shell_of(id).operand], id);
    };
    const std::vector<Vec3> positions = arrangement_.new_positions();
    std::vector<TriangleId> homes(positions.size());
    for (const Fragment& fragment : fragments()) {
      for (const DotId dot : fragment.corners) {
        if (dot < operands_.dots.size()) continue;
        TriangleId& home = homes[dot - operands_.dots.size()];
        home = std::ranges::min(home, fragment.triangle, {}, rank);
      }
    }
    for (std::size_t i = 0; i < positions.size(); ++i)
      remesher_.add_dot(positions[i],
                        homes[i].valid() ? operands_.triangles[homes[i]] : Triangle());
  }

  /// A triangle without area goes, so its neighbors must close the gap.
  Marks touched_polygons() const {
    Marks touched(operands_.mesh.polygon_count());
    for (const Fragment& fragment : fragments()) touched[operands_.polygons[fragment.triangle]] = 1;
    for (const TriangleId id : marked<TriangleId>(arrangement_.grazed))
      touched[operands_.polygons[id]] = 1;
    if (arrangement_.trees.flattened().empty()) return touched;
    Marks near(operands_.dots.size());
    for (const TriangleId id : arrangement_.trees.flattened()) {
      if (operands_.is_lid(operands_.polygons[id])) continue;
      for (const DotId dot : operands_.triangles[id]) near[dot] = 1;
    }
    for (std::size_t id = 0; id < operands_.triangles.size(); ++id) {
      if (std::ranges::any_of(operands_.triangles[id], [&](DotId dot) { return near[dot]; }))
        touched[operands_.polygons[id]] = 1;
    }
    return touched;
  }

  /// Facets merge only with their own kind.
  std::size_t kind_of(TriangleId id) const {
    const bool is_turned = std::ranges::binary_search(operands_.turned, operands_.polygons[id]);
    return (operands_.shell_of(id).open ? 1 : 0) + (is_turned ? 2 : 0);
  }

  void replace(PolygonId id, std::size_t triangle_count) {
    const Mesh& mesh = operands_.mesh;
    remesher_.erase(id);
    const bool whole = std::ranges::all_of(
        parts_, [&](const auto& part) { return part.second == parts_[0].second; });
    const bool folded = warp({mesh, id}) > flat_warp && !(whole && parts_.size() == triangle_count);
    std::map<std::pair<TriangleId, Classification>, FacetId> facets;
    for (const auto& [part, outcome] : parts_) {
      if (outcome == Classification::dropped) continue;
      const auto [known, is_new] =
          facets.try_emplace({folded ? part.triangle : TriangleId(), outcome});
      if (is_new) {
        const Vec3 normal =
            folded ? unit_normal({mesh.dots.span(), operands_.triangles[part.triangle]})
                   : unit_normal({mesh, id});
        Facet facet{id, outcome == Classification::flipped ? -normal : normal, mesh.styles[id],
                    kind_of(part.triangle)};
        if (whole && !folded) facet.whole_in = operands_.shell_ids[part.triangle];
        known->second = remesher_.add_facet(facet);
      }
      for (int side = 0; side < 3; ++side) {
        if (class_of(part.neighbors[side]) == outcome) continue;
        Arrow arrow{part.corners[side], part.corners[(side + 1) % 3]};
        if (outcome == Classification::flipped) std::swap(arrow.from, arrow.to);
        remesher_.add({arrow, known->second});
      }
    }
  }

  const Arrangement& arrangement_;
  const Operands& operands_;
  std::vector<Classification> classes_;
  Remesher& remesher_;
  std::vector<std::pair<Fragment, Classification>> parts_;  ///< Of the polygon in hand.
};

/// A cutter's lines and loose dots go with it.
void erase_cutters_leftovers(const Operands& operands, Remesher& remesher) {
  const Mesh& mesh = operands.mesh;
  const Marks used = used_dots(mesh);
  for (std::size_t dot = operands.starts[1].dots; dot < mesh.dot_count(); ++dot) {
    if (!used[dot]) remesher.erase(DotId(dot));
  }
  for (std::size_t id = operands.starts[1].polygons; id < mesh.polygon_count(); ++id) {
    if (!mesh.is_face(PolygonId(id))) remesher.erase(PolygonId(id));
  }
}

}  // namespace

void assemble(const Arrangement& arrangement, Boolean operation, Facing facing, Remesher& remesher,
              Progress* progress) {
  Assembler(arrangement, classify_cells(arrangement, operation, facing, progress), remesher)
      .run(progress);
  for (const DotId dot : arrangement.operands.welded_away) remesher.erase(dot);
  if (operation != Boolean::unite) erase_cutters_leftovers(arrangement.operands, remesher);
}

}  // namespace ved::ops
