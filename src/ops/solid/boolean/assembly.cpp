#include "ops/solid/boolean/assembly.hpp"

#include <map>

#include "ops/solid/boolean/fates.hpp"

namespace ved::ops {
namespace {

class Assembler {
 public:
  Assembler(const Arrangement& arrangement, std::vector<Fate> fates, Patchwork& patchwork)
      : arrangement_(arrangement),
        operands_(arrangement.operands),
        fates_(std::move(fates)),
        patchwork_(patchwork) {}

  void run(Progress* progress) {
    add_dots();
    const Marks touched = touched_polygons();
    std::size_t triangle = 0;
    std::size_t shard = 0;
    for (const PolygonId id : watched(operands_.mesh.polygon_ids(), progress, 0.72, 0.8)) {
      if (operands_.is_lid(id)) patchwork_.erase(id);
      if (!operands_.mesh.is_face(id) || operands_.is_lid(id)) continue;
      const std::size_t first = triangle;
      while (triangle < operands_.triangles.size() && operands_.polygons[triangle] == id)
        ++triangle;
      if (!touched[id] && first < triangle &&
          std::equal(&fates_[first] + 1, &fates_[first] + (triangle - first), &fates_[first])) {
        if (fates_[first] == Fate::dropped) patchwork_.erase(id);
        if (fates_[first] == Fate::flipped) patchwork_.flip(id);
        continue;
      }
      parts_.clear();
      for (std::size_t own = first; own < triangle; ++own) {
        if (!arrangement_.cut[own])
          parts_.push_back({{TriangleId(own), operands_.triangles[own]}, fates_[own]});
      }
      for (; shard < shards().size() && shards()[shard].triangle < triangle; ++shard)
        parts_.push_back({shards()[shard], fate_of(ShardId(shard))});
      replace(id, triangle - first);
    }
  }

 private:
  const std::vector<Shard>& shards() const { return arrangement_.shards; }
  Fate fate_of(ShardId shard) const {
    return shard.valid() ? fates_[arrangement_.cell_of(shard)] : Fate::dropped;
  }

  /// Each takes its shape keys from the first triangle that it lies in, unless that only rides
  /// along.
  void add_dots() {
    const auto rank = [&](TriangleId id) {
      return std::pair(!id.valid() || !operands_.has_shapes[operands_.shell_of(id).operand], id);
    };
    const std::vector<Vec3> positions = arrangement_.new_positions();
    std::vector<TriangleId> homes(positions.size());
    for (const Shard& shard : shards()) {
      for (const DotId dot : shard.corners) {
        if (dot < operands_.dots.size()) continue;
        TriangleId& home = homes[dot - operands_.dots.size()];
        home = std::ranges::min(home, shard.triangle, {}, rank);
      }
    }
    for (std::size_t i = 0; i < positions.size(); ++i)
      patchwork_.add_dot(positions[i],
                         homes[i].valid() ? operands_.triangles[homes[i]] : Triangle());
  }

  /// A triangle without area goes, so its neighbors must close the gap.
  Marks touched_polygons() const {
    Marks touched(operands_.mesh.polygon_count());
    for (const Shard& shard : shards()) touched[operands_.polygons[shard.triangle]] = 1;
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
    patchwork_.erase(id);
    const bool whole = std::ranges::all_of(
        parts_, [&](const auto& part) { return part.second == parts_[0].second; });
    const bool folded = warp({mesh, id}) > flat_warp && !(whole && parts_.size() == triangle_count);
    std::map<std::pair<TriangleId, Fate>, FacetId> facets;
    for (const auto& [part, fate] : parts_) {
      if (fate == Fate::dropped) continue;
      const auto [known, is_new] =
          facets.try_emplace({folded ? part.triangle : TriangleId(), fate});
      if (is_new) {
        const Vec3 normal =
            folded ? unit_normal({mesh.dots.span(), operands_.triangles[part.triangle]})
                   : unit_normal({mesh, id});
        Facet facet{id, fate == Fate::flipped ? -normal : normal, mesh.styles[id],
                    kind_of(part.triangle)};
        if (whole && !folded) facet.whole_in = operands_.shell_ids[part.triangle];
        known->second = patchwork_.add_facet(facet);
      }
      for (int side = 0; side < 3; ++side) {
        if (fate_of(part.neighbors[side]) == fate) continue;
        Arrow arrow{part.corners[side], part.corners[(side + 1) % 3]};
        if (fate == Fate::flipped) std::swap(arrow.from, arrow.to);
        patchwork_.add({arrow, known->second});
      }
    }
  }

  const Arrangement& arrangement_;
  const Operands& operands_;
  std::vector<Fate> fates_;
  Patchwork& patchwork_;
  std::vector<std::pair<Shard, Fate>> parts_;  ///< Of the polygon in hand.
};

/// A cutter's lines and loose dots go with it.
void erase_cutters_leftovers(const Operands& operands, Patchwork& patchwork) {
  const Mesh& mesh = operands.mesh;
  const Marks used = used_dots(mesh);
  for (std::size_t dot = operands.starts[1].dots; dot < mesh.dot_count(); ++dot) {
    if (!used[dot]) patchwork.erase(DotId(dot));
  }
  for (std::size_t id = operands.starts[1].polygons; id < mesh.polygon_count(); ++id) {
    if (!mesh.is_face(PolygonId(id))) patchwork.erase(PolygonId(id));
  }
}

}  // namespace

void assemble(const Arrangement& arrangement, Boolean operation, Facing facing,
              Patchwork& patchwork, Progress* progress) {
  Assembler(arrangement, fates_of(arrangement, operation, facing, progress), patchwork)
      .run(progress);
  for (const DotId dot : arrangement.operands.welded_away) patchwork.erase(dot);
  if (operation != Boolean::unite) erase_cutters_leftovers(arrangement.operands, patchwork);
}

}  // namespace ved::ops
