#include "ved/ops/bsp.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "ved/base/text.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/bsp_pieces.hpp"

// The idea (Fuchs, Kedem and Naylor, 1980): nothing behind a plane can cover what is on the eye's
// side of it. So pick a plane, cut the polygons that cross it, and do the same on both sides. To
// draw, take the far side first, then what lies in the plane, then the near side.
//
// Each cut costs the user a polygon, so each node tries many planes and takes the one that cuts
// least.

namespace ved::ops {
namespace {

constexpr std::size_t max_bsp_splits = 200'000;

struct BspPiece {
  std::vector<DotId> corners;
  PolygonId source;
  Plane plane;   ///< Inherited through cuts, as a sliver's own would be imprecise.
  DotId anchor;  ///< One of the source's dots on that plane.

  bool has_plane() const { return plane.normal != Vec3(0); }
};

struct Splitter {
  Plane plane;
  DotId dot;
  const BspPiece* piece = nullptr;  ///< Whose plane it is, if any.
  double cost = std::numeric_limits<double>::infinity();
  bool cuts = false;
};

/// For each dot, the corners that follow it in polygons.
Buckets<DotId> next_dots_of(const Mesh& mesh) {
  return {mesh.dot_count(), [&](const auto& put) {
            for (const PolygonId id : mesh.polygon_ids()) {
              const Outline outline(mesh, id);
              for (std::size_t i = 0; i < outline.size(); ++i)
                put(outline.corners[i], outline.corners[outline.next(i)]);
            }
          }};
}

enum class PlaneSide { on, front, back, both };

/// The pieces of a subtree that is still to be built.
struct BspBranch {
  std::vector<BspPiece> pieces;
  BspNodeId parent;
  BspNodeId BspNode::*link = nullptr;
};

class BspBuilder {
 public:
  BspBuilder(const Mesh& mesh, const BspOptions& options, Progress* progress)
      : source_(mesh),
        progress_(progress),
        next_dots_(next_dots_of(mesh)),
        built_(MeshBuilder::with_dots_of(mesh)),
        noise_(1e-9 * glm::length(bounds(mesh).size())),
        slack_(std::max(options.slack, noise_)) {}

  BspTree build() {
    // A tree can be a chain as long as there are faces, too deep for recursion.
    std::vector<BspBranch> waiting(1);
    waiting[0].pieces = first_pieces();
    const std::size_t first_count = waiting[0].pieces.size();
    while (!waiting.empty()) {
      BspBranch branch = std::move(waiting.back());
      waiting.pop_back();
      if (branch.pieces.empty()) continue;
      report(progress_, 1.0 * tree_.sources.size() / (first_count + tree_.splits));
      add_node(std::move(branch), waiting);
    }
    tree_.mesh = built_.finish();
    return std::move(tree_);
  }

 private:
  Outline outline(const BspPiece& piece) const { return {built_.dots, piece.corners}; }

  std::vector<BspPiece> first_pieces() const {
    std::vector<BspPiece> pieces;
    for (const PolygonId id : source_.polygon_ids()) {
      for (const std::vector<DotId>& corners : flat_convex_pieces({source_, id}, slack_)) {
        pieces.push_back({corners, id, plane_of({built_.dots, corners}), corners[0]});
      }
    }
    return pieces;
  }

  PlaneSide side_of(const BspPiece& piece, const Plane& plane) const {
    const Heights heights = heights_above(plane, outline(piece));
    if (heights.reach() <= noise_) return PlaneSide::on;
    if (heights.low < -slack_ && heights.high > slack_) return PlaneSide::both;
    return heights.high > -heights.low ? PlaneSide::front : PlaneSide::back;
  }

  /// Makes `best` the candidate if that is cheaper. Cuts cost most. Among equals, a plane that
  /// parts the pieces evenly spares later cuts.
  void consider(Splitter candidate, const std::vector<BspPiece>& pieces, Splitter& best) const {
    // For each piece that one side has more. A large set is worth a few cuts, to end sooner.
    const double cost_of_imbalance = std::clamp(3.0 / pieces.size(), 0.005, 0.1);
    const double cost_of_node = candidate.piece != nullptr ? 0 : 0.5;
    stop_if_canceled(progress_);
    std::array<double, 4> counts{};
    auto& [on, front, back, cuts] = counts;
    for (const BspPiece& piece : pieces) {
      ++counts[static_cast<std::size_t>(side_of(piece, candidate.plane))];
      if (cuts + cost_of_node >= best.cost) return;
    }
    if (candidate.piece == nullptr && std::min(front, back) == 0) return;
    candidate.cuts = cuts > 0;
    candidate.cost = cuts + cost_of_node + cost_of_imbalance * std::abs(front - back);
    if (candidate.cost < best.cost) best = candidate;
  }

  /// Planes through two edges at a piece's first corner. One that follows a whole loop of edges, as
  /// around anything lathed or extruded, cuts nothing, though it holds no face.
  void consider_edge_planes(const BspPiece& piece, const std::vector<BspPiece>& pieces,
                            Splitter& best) const {
    constexpr std::size_t most_edges = 6;
    const Vec3& corner = built_.dots[piece.anchor];
    const auto others = next_dots_[piece.anchor];
    const std::size_t count = std::min(others.size(), most_edges);
    for (std::size_t second = 0; second < count; ++second) {
      for (const DotId first : others.first(second)) {
        const Vec3 normal = glm::cross(unit_or_zero(built_.dots[first] - corner),
                                       unit_or_zero(built_.dots[others[second]] - corner));
        if (glm::length(normal) < 1e-3) continue;
        consider({{corner, glm::normalize(normal)}, piece.anchor}, pieces, best);
      }
    }
  }

  /// Its normal is zero only if no piece has a plane.
  Splitter choose_splitter(const std::vector<BspPiece>& pieces) const {
    // Trying every face is affordable for the small objects where each cut matters.
    const double total = source_.polygon_count();
    const auto tries = static_cast<std::size_t>(std::clamp(3e7 / (total * total), 8.0, 400.0));
    // Face by face, a large convex part would make a long chain, slow to build and deep to walk.
    constexpr std::size_t longest_chain = 256;
    const std::size_t step = (pieces.size() / tries) | 1;
    const bool is_large = pieces.size() > longest_chain;
    Splitter best{pieces[0].plane, pieces[0].anchor, pieces.data()};
    for (std::size_t start = 0; start < step && std::isinf(best.cost); ++start) {
      for (std::size_t i = start; i < pieces.size(); i += step) {
        const BspPiece& piece = pieces[i];
        if (!piece.has_plane()) continue;
        consider({piece.plane, piece.anchor, &piece}, pieces, best);
        if (is_large && !best.cuts) break;
      }
    }
    // Where edges have not helped, they are unlikely to after one more face is peeled off.
    const bool is_time_to_halve = is_large && tree_.nodes.size() % 16 == 0;
    if (!best.cuts && !is_time_to_halve) return best;
    for (std::size_t i = 0; i < pieces.size(); i += step)
      consider_edge_planes(pieces[i], pieces, best);
    return best;
  }

  /// Neighbors that are cut along their shared side get the same dot.
  DotId crossing(Edge side, const Plane& plane) {
    const auto [place, is_new] = crossings_.try_emplace(side);
    if (is_new) {
      const Vec3 a = built_.dots[side.a];
      const Vec3 b = built_.dots[side.b];
      const double share = plane.distance_to(a) / (plane.distance_to(a) - plane.distance_to(b));
      place->second = built_.add_dot(a + (b - a) * share);
    }
    return place->second;
  }

  /// The parts in front of the plane and behind it.
  std::pair<BspPiece, BspPiece> cut(const BspPiece& piece, const Plane& plane) {
    if (++tree_.splits > max_bsp_splits) {
      fail("a BSP tree of this model needs over {} splits", with_commas(max_bsp_splits));
    }
    BspPiece front{{}, piece.source, piece.plane, piece.anchor};
    BspPiece back = front;
    // Cutting through a nearby corner spares a dot, but two in a row would make the parts overlap.
    double snap = slack_;
    const auto sign = [&](DotId dot) {
      const double height = plane.distance_to(built_.dots[dot]);
      return height > snap ? 1 : height < -snap ? -1 : 0;
    };
    const std::size_t count = piece.corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (sign(piece.corners[i]) == 0 && sign(piece.corners[(i + 1) % count]) == 0) snap = noise_;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const DotId from = piece.corners[i];
      const DotId to = piece.corners[(i + 1) % count];
      if (sign(from) >= 0) front.corners.push_back(from);
      if (sign(from) <= 0) back.corners.push_back(from);
      const bool is_way_back_of_line = count == 2 && i == 1;
      if (sign(from) * sign(to) < 0 && !is_way_back_of_line) {
        front.corners.push_back(crossing(Edge::between(from, to), plane));
        back.corners.push_back(front.corners.back());
      }
    }
    return {std::move(front), std::move(back)};
  }

  void add_node(BspBranch branch, std::vector<BspBranch>& waiting) {
    const BspNodeId id(tree_.nodes.size());
    if (branch.parent.valid()) tree_.nodes[branch.parent].*branch.link = id;
    const Splitter splitter = choose_splitter(branch.pieces);
    // With no plane, only lines and points are left. All of them then lie "on" it.
    BspNode node{.plane = splitter.plane,
                 .dot = splitter.dot,
                 .first_polygon = PolygonId(tree_.sources.size())};
    BspBranch front{{}, id, &BspNode::front};
    BspBranch back{{}, id, &BspNode::back};
    crossings_.clear();
    for (BspPiece& piece : branch.pieces) {
      const PlaneSide side = &piece == splitter.piece ? PlaneSide::on : side_of(piece, node.plane);
      if (side == PlaneSide::on) {
        built_.add_polygon(piece.corners, source_.styles[piece.source]);
        tree_.sources.push_back(piece.source);
        ++node.polygon_count;
      } else if (side == PlaneSide::both) {
        auto [before, behind] = cut(piece, node.plane);
        front.pieces.push_back(std::move(before));
        back.pieces.push_back(std::move(behind));
      } else {
        (side == PlaneSide::front ? front : back).pieces.push_back(std::move(piece));
      }
    }
    tree_.nodes.push_back(node);
    waiting.push_back(std::move(back));
    waiting.push_back(std::move(front));
  }

  const Mesh& source_;
  Progress* progress_;
  Buckets<DotId> next_dots_;
  MeshBuilder built_;
  double noise_;  ///< Heights below this are rounding error.
  double slack_;
  std::map<Edge, DotId> crossings_;  ///< With the current node's plane.
  BspTree tree_;
};

}  // namespace

double invisible_slack(const Mesh& mesh) { return 7e-4 * glm::length(bounds(mesh).size()); }

BspTree build_bsp(const Mesh& mesh, const BspOptions& options, Progress* progress) {
  if (mesh.polygon_count() > max_bsp_polygons) {
    fail("a BSP tree is limited to {} polygons, and there are {}; reduce them with 'decimate'",
         with_commas(max_bsp_polygons), with_commas(mesh.polygon_count()));
  }
  return BspBuilder(mesh, options, progress).build();
}

std::vector<PolygonId> far_to_near(const BspTree& tree, const Vec3& eye) {
  std::vector<PolygonId> order;
  std::vector<BspNodeId> ancestors;
  const auto child = [&](BspNodeId id, bool near) {
    const BspNode& node = tree.nodes[id];
    return (node.plane.distance_to(eye) > 0) == near ? node.front : node.back;
  };
  BspNodeId id = tree.nodes.empty() ? BspNodeId() : BspNodeId(0);
  while (id.valid() || !ancestors.empty()) {
    for (; id.valid(); id = child(id, false)) ancestors.push_back(id);
    const BspNode& node = tree.nodes[ancestors.back()];
    for (std::size_t i = 0; i < node.polygon_count; ++i) order.emplace_back(node.first_polygon + i);
    id = child(ancestors.back(), true);
    ancestors.pop_back();
  }
  return order;
}

}  // namespace ved::ops
