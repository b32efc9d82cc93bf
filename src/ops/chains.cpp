#include "ops/chains.hpp"

#include <algorithm>

#include "ved/ops/parts.hpp"

namespace ved::ops {
namespace {

class ChainTracer {
 public:
  ChainTracer(std::size_t dot_count, const Edges& edges, const Preference& preference,
              const Progress* progress)
      : edges_(edges),
        preference_(preference),
        progress_(progress),
        spokes_(dot_count,
                [&](const auto& put) {
                  for (const EdgeId id : IdRange<EdgeId>(edges.size())) {
                    put(edges[id].a, id);
                    put(edges[id].b, id);
                  }
                }),
        left_(dot_count),
        taken_(edges.size()),
        on_path_(dot_count) {
    for (const Edge edge : edges) {
      ++left_[edge.a];
      ++left_[edge.b];
    }
  }

  std::vector<Chain> trace() {
    // An open chain ends where an odd number of edges meet. Starting there keeps it whole.
    for (const DotId dot : IdRange<DotId>(left_.size())) {
      if (left_[dot] % 2 == 1) walk_from(dot);
    }
    for (const DotId dot : IdRange<DotId>(left_.size())) {
      if (left_[dot] > 0) walk_from(dot);
    }
    return std::move(chains_);
  }

 private:
  void walk_from(DotId start) {
    Dots path{start};
    on_path_[start] = 1;
    for (DotId before; left_[path.back()] > 0;) {
      stop_if_canceled(progress_);
      const DotId dot = take_edge(before, path.back());
      before = path.back();
      if (!std::exchange(on_path_[dot], 1)) {
        path.push_back(dot);
        continue;
      }
      const auto loop = std::find(path.rbegin(), path.rend(), dot).base() - 1;
      chains_.push_back({Dots(loop, path.end()), true});
      for (; path.back() != dot; path.pop_back()) on_path_[path.back()] = 0;
    }
    for (const DotId dot : path) on_path_[dot] = 0;
    if (path.size() > 1) chains_.push_back({std::move(path), false});
  }

  /// Uses up an edge at `dot`, and returns its far end.
  DotId take_edge(DotId before, DotId dot) {
    constexpr std::size_t most_to_weigh = 16;
    const std::span<EdgeId> spokes = spokes_[dot];
    const bool weigh =
        preference_ && before.valid() && left_[dot] > 1 && spokes.size() <= most_to_weigh;
    EdgeId best;
    double best_score = 0;
    for (const EdgeId id : spokes) {
      if (taken_[id]) continue;
      const double score = weigh ? preference_(before, dot, edges_[id].other(dot)) : 0;
      if (!best.valid() || score > best_score) {
        best = id;
        best_score = score;
      }
      if (!weigh) break;
    }
    taken_[best] = 1;
    --left_[edges_[best].a];
    --left_[edges_[best].b];
    return edges_[best].other(dot);
  }

  const Edges& edges_;
  const Preference& preference_;
  const Progress* progress_;
  Buckets<EdgeId> spokes_;
  std::vector<std::uint32_t> left_;
  Marks taken_;
  Marks on_path_;
  std::vector<Chain> chains_;
};

}  // namespace

void Chain::reverse() { std::reverse(dots.begin(), dots.end()); }

std::vector<Chain> chains_of(std::size_t dot_count, const Edges& edges,
                             const Preference& preference, const Progress* progress) {
  return ChainTracer(dot_count, edges, preference, progress).trace();
}

bool turn_to_continue_faces(Chain& chain, const Mesh& mesh, const EdgeTable& table) {
  std::size_t with = 0;
  std::size_t against = 0;
  for (std::size_t i = 0; i < chain.edge_count(); ++i) {
    const EdgeId edge = table.find(chain.edge(i));
    if (!edge.valid() || table.uses(edge).size() != 1) continue;
    ++(mesh.corners[table.uses(edge)[0].corner] == chain.dots[i] ? with : against);
  }
  if (with > against) chain.reverse();
  return with + against > 0;
}

std::vector<Style> styles_by_edge(const Mesh& mesh, const EdgeTable& table) {
  std::vector<Style> styles(table.size());
  for (const PolygonId id : mesh.polygon_ids()) {
    for (std::size_t corner = mesh.starts[id]; corner < mesh.starts[id + 1]; ++corner) {
      if (const EdgeId edge = table.after_corner(corner); edge.valid())
        styles[edge] = {mesh.styles[id].color};
    }
  }
  return styles;
}

Polygons lines_along(const Mesh& mesh, const Edges& edges) {
  Polygons lines = polygons_along(mesh, edges);
  std::erase_if(lines, [&](PolygonId id) { return mesh.is_face(id); });
  return lines;
}

}  // namespace ved::ops
