// Weights spread in rounds, from the pieces that have them to those in reach: from a hand to a
// hilt, and from there to the blade. The reach only grows when a round finds nothing.
#include "ops/rig/attaching.hpp"

#include <algorithm>
#include <optional>

#include "ops/rig/bending.hpp"
#include "ved/geometry/nearest.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops::rigging {
namespace {

/// Spread over its points and edges. A sword of eight dots touches the hand with none of them.
std::vector<Vec3> feelers_of(const Figure& figure, const Piece& piece) {
  constexpr std::size_t most = 200;
  std::vector<Vec3> all;
  for (const PointId point : piece.points) {
    const Vec3& from = figure.points[point];
    all.push_back(from);
    for (const PointId other : figure.neighbors[point]) {
      if (other < point) continue;
      const Vec3& to = figure.points[other];
      const int steps = static_cast<int>(glm::distance(from, to) / (0.015 * figure.size));
      for (int i = 1; i < steps; ++i) all.push_back(glm::mix(from, to, 1.0 * i / steps));
    }
  }
  if (all.size() <= most) return all;
  std::vector<Vec3> some(most);
  for (std::size_t i = 0; i < most; ++i) some[i] = all[i * all.size() / most];
  return some;
}

std::vector<PointTriple> all_triangles(const Figure& figure) {
  std::vector<PointTriple> all;
  for (const Piece& piece : figure.pieces)
    all.insert(all.end(), piece.triangles.begin(), piece.triangles.end());
  return all;
}

class Attacher {
 public:
  Attacher(const Figure& figure, std::span<SkinWeights> weights, std::vector<char> is_bound,
           const Progress* progress)
      : figure_(figure),
        weights_(weights),
        is_bound_(std::move(is_bound)),
        surface_(figure, all_triangles(figure), progress),
        progress_(progress) {}

  void attach_all() {
    std::vector<PieceId> loose =
        ids_where<PieceId>(is_bound_.size(), [&](PieceId id) { return !is_bound_[id]; });
    for (double reach = touching(); !loose.empty();) {
      std::vector<PieceId> reached;
      for (const PieceId id : loose) {
        stop_if_canceled(progress_);
        if (lay_on(figure_.pieces[id]) || attach(figure_.pieces[id], reach)) reached.push_back(id);
      }
      for (const PieceId id : reached) is_bound_[id] = 1;
      std::erase_if(loose, [&](PieceId id) { return is_bound_[id] != 0; });
      reach = reached.empty() ? 2 * reach : std::max(reach / 2, touching());
    }
  }

 private:
  struct Contact {
    double distance = 0;
    SkinWeights weights;
  };

  double touching() const { return 0.006 * figure_.size; }

  std::optional<Contact> contact(const Vec3& point, double reach) const {
    const PointTriple* nearest = nullptr;
    Vec3 spot(0);
    surface_.tree.near(widened({point, point}, reach), [&](std::uint32_t number) {
      const PointTriple& triangle = surface_.triangles[number];
      if (!is_bound_[figure_.piece_of[triangle[0]]]) return;
      const Vec3 on = nearest_on_triangle(figure_.corners(triangle), point);
      if (glm::distance(on, point) > reach) return;
      reach = glm::distance(on, point);
      nearest = &triangle;
      spot = on;
    });
    if (nearest == nullptr) return {};
    const Vec3 parts = barycentric(figure_.corners(*nearest), spot);
    std::vector<JointShare> shares;
    for (int i = 0; i < 3; ++i) {
      for (const auto& [joint, share] : weights_[(*nearest)[i]].shares())
        shares.push_back({joint, share * (parts[i] > 1e-9 ? parts[i] : 1e-9)});
    }
    return Contact{reach, SkinWeights::of(shares)};
  }

  /// An open patch that lies on the surface all over, such as a decal, is part of it.
  bool lay_on(const Piece& piece) {
    if (piece.is_closed) return false;
    std::vector<SkinWeights> beneath;
    for (const PointId point : piece.points) {
      const std::optional<Contact> found = contact(figure_.points[point], touching() / 2);
      if (!found) return false;
      beneath.push_back(found->weights);
    }
    for (std::size_t i = 0; i < beneath.size(); ++i) weights_[piece.points[i]] = beneath[i];
    return true;
  }

  bool attach(const Piece& piece, double reach) {
    const auto is_bound = [&](std::uint32_t number) {
      return is_bound_[figure_.piece_of[surface_.triangles[number][0]]] != 0;
    };
    if (!surface_.tree.any_near(widened(piece.box, reach), is_bound)) return false;
    std::vector<JointShare> votes;
    for (const Vec3& feeler : feelers_of(figure_, piece)) {
      const std::optional<Contact> found = contact(feeler, reach);
      if (!found) continue;
      for (const auto& [joint, share] : found->weights.shares())
        votes.push_back({joint, share / (found->distance / touching() + 1)});
    }
    if (votes.empty()) return false;
    const SkinWeights rigid = SkinWeights::rigid(SkinWeights::of(votes).influences[0].joint);
    for (const PointId point : piece.points) weights_[point] = rigid;
    return true;
  }

  const Figure& figure_;
  std::span<SkinWeights> weights_;
  std::vector<char> is_bound_;  ///< For each piece.
  TriangleTree surface_;
  const Progress* progress_;
};

}  // namespace

void attach_loose_pieces(const Figure& figure, std::span<SkinWeights> weights,
                         const Progress* progress) {
  std::vector<char> is_bound;
  is_bound.reserve(figure.pieces.size());
  for (const Piece& piece : figure.pieces)
    is_bound.push_back(weights[piece.points[0]] == SkinWeights() ? 0 : 1);
  if (std::ranges::count(is_bound, 0) > 0)
    Attacher(figure, weights, std::move(is_bound), progress).attach_all();
}

}  // namespace ved::ops::rigging
