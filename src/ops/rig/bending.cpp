// As in Baran and Popović's "Automatic Rigging and Animation of 3D Characters" (2007), a point
// takes its weights from the near bones that it can see from inside, and they then diffuse over the
// surface. Neither step crosses a gap, so a hand that hangs beside a thigh does not drag it along.
#include "ops/rig/bending.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ved/geometry/nearest.hpp"

namespace ved::ops::rigging {
namespace {

std::vector<Bounds> boxes_of(const Figure& figure, std::span<const PointTriple> triangles) {
  std::vector<Bounds> boxes;
  boxes.reserve(triangles.size());
  for (const PointTriple& triangle : triangles)
    boxes.push_back(box_around(figure.corners(triangle)));
  return boxes;
}

class Bender {
 public:
  Bender(const Figure& figure, PieceId piece, std::span<const Bone> bones, const Progress* progress)
      : figure_(figure),
        points_(figure.pieces[piece].points),
        walls_(figure, figure.pieces[piece].triangles, progress),
        progress_(progress) {
    // A bone that runs through other pieces alone is theirs.
    for (const Bone& bone : bones) {
      if (!bone.holders.empty() && bone.held_by(piece) < 0.3) continue;
      if (joints_.empty() || joints_.back() != bone.joint) joints_.push_back(bone.joint);
      bones_.push_back({&bone, joints_.size() - 1});
    }
    shares_.resize(points_.size() * joints_.size());
    depths_.resize(points_.size());
    sees_.resize(points_.size());
    links_ = Buckets<std::uint32_t>(points_.size(), [&](const auto& put) {
      for (std::size_t row = 0; row < points_.size(); ++row) {
        for (const PointId other : figure.neighbors[points_[row]])
          put(row, figure.place_in_piece[other]);
      }
    });
  }

  void bend(const Skeleton& skeleton, std::span<SkinWeights> weights) {
    const IdRange<DotId> rows(points_.size());
    for (const std::size_t row : watched(rows, progress_)) look_for_bones(row, true);
    if (std::ranges::count(sees_, 1) == 0) {
      for (const std::size_t row : watched(rows, progress_)) look_for_bones(row, false);
    }
    fill_blind_spots();
    diffuse();
    std::vector<JointShare> shares;
    for (const std::size_t row : watched(rows, progress_)) {
      const std::span<float> all = shares_of(row);
      const double least = 0.04 * std::ranges::max(all);
      shares.clear();
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i] > least) shares.push_back({skeleton[joints_[i]].object, all[i] - least});
      }
      weights[points_[row]] = SkinWeights::of(shares);
    }
  }

 private:
  struct Candidate {
    const Bone* bone = nullptr;
    std::size_t column = 0;
    double remoteness = 0;
  };

  std::span<float> shares_of(std::size_t row) {
    return std::span(shares_).subspan(row * joints_.size(), joints_.size());
  }

  bool is_in_sight(const Vec3& from, const Vec3& to) const {
    // Short stretches have boxes that keep clear of the surface.
    constexpr std::array stops{0.02, 0.12, 0.45, 0.98};
    const Vec3 way = to - from;
    for (std::size_t i = 1; i < stops.size(); ++i) {
      Bounds box;
      for (const double stop : {stops[i - 1], stops[i]}) box.add(from + way * stop);
      const auto blocks = [&](std::uint32_t number) {
        const double distance = ray_distance(from, way, figure_.corners(walls_.triangles[number]));
        return distance >= stops.front() && distance <= stops.back();
      };
      if (walls_.tree.any_near(box, blocks)) return false;
    }
    return true;
  }

  void look_for_bones(std::size_t row, bool heeds_walls) {
    const Vec3& point = figure_.points[points_[row]];
    for (Candidate& candidate : bones_) candidate.remoteness = candidate.bone->remoteness(point);
    constexpr double first_choice = 1.6;  // How much more remote than the nearest a bone may be.
    constexpr double further_choice = 2.3;
    double least = std::ranges::min(bones_, {}, &Candidate::remoteness).remoteness;
    const auto rest = std::partition(bones_.begin(), bones_.end(), [&](const Candidate& candidate) {
      return candidate.remoteness <= first_choice * further_choice * least;
    });
    const std::span<Candidate> near(bones_.begin(), rest);
    std::ranges::sort(near, {}, [](const Candidate& candidate) {
      return std::pair(candidate.remoteness, candidate.bone);
    });
    const std::span<float> shares = shares_of(row);
    for (const auto& [bone, column, remoteness] : near) {
      if (remoteness > (sees_[row] ? further_choice : first_choice) * least) break;
      const Vec3 target = nearest_on_segment(bone->from, bone->to, point);
      if (shares[column] > 0 || (heeds_walls && !is_in_sight(point, target))) continue;
      if (!std::exchange(sees_[row], 1)) {
        least = remoteness;
        depths_[row] = glm::distance(point, target);
      }
      // The eighth power of the distance blends two bones over about the limb's thickness.
      const double nearness = least / remoteness;
      shares[column] = static_cast<float>(nearness * nearness * nearness * nearness);
    }
    float sum = 0;
    for (const float share : shares) sum += share;
    for (float& share : shares) share = sum > 0 ? share / sum : 0;
  }

  /// An ear or a finger, which sees no bone, starts with the weights of where it grows from.
  void fill_blind_spots() {
    std::vector<char> is_filled = sees_;
    std::vector<DotId> queue =
        ids_where<DotId>(sees_.size(), [&](DotId row) { return sees_[row]; });
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const DotId row = queue[next];
      for (const std::uint32_t other : links_[row]) {
        if (std::exchange(is_filled[other], 1)) continue;
        std::ranges::copy(shares_of(row), shares_of(other).begin());
        queue.emplace_back(other);
      }
    }
  }

  /// A neighbor pulls hard if it is near, compared with the bone.
  void diffuse() {
    const Buckets<float> pulls(points_.size(), [&](const auto& put) {
      for (std::size_t row = 0; row < points_.size(); ++row) {
        for (const std::uint32_t other : links_[row]) {
          const double length =
              glm::distance(figure_.points[points_[row]], figure_.points[points_[other]]);
          const double reach = sees_[row] ? 0.6 * depths_[row] : figure_.size;
          const double ratio = reach / std::max(length, 1e-4 * figure_.size);
          put(row, static_cast<float>(ratio * ratio / links_[row].size()));
        }
      }
    });
    for (std::size_t column = 0; column < joints_.size(); ++column) diffuse(column, pulls);
  }

  /// Jacobi's iteration, which only visits the rows whose neighbors are still changing.
  void diffuse(std::size_t column, const Buckets<float>& pulls) {
    constexpr int rounds = 10;
    stop_if_canceled(progress_);
    std::vector<float> seen(points_.size());
    std::vector<std::uint32_t> changed;
    for (std::size_t row = 0; row < points_.size(); ++row) {
      seen[row] = shares_of(row)[column];
      if (seen[row] > 0) changed.push_back(row);
    }
    std::vector<float> values = seen;
    std::vector<int> visits(points_.size());
    std::vector<std::pair<std::uint32_t, float>> results;
    for (int round = 1; round <= rounds; ++round) {
      const auto visit = [&](std::uint32_t row) {
        if (std::exchange(visits[row], round) == round) return;
        float sum = seen[row];
        float total = 1;
        for (std::size_t i = 0; i < links_[row].size(); ++i) {
          sum += pulls[row][i] * values[links_[row][i]];
          total += pulls[row][i];
        }
        results.emplace_back(row, sum / total);
      };
      for (const std::uint32_t row : changed) {
        visit(row);
        for (const std::uint32_t other : links_[row]) visit(other);
      }
      changed.clear();
      for (const auto& [row, value] : results) {
        if (std::abs(std::exchange(values[row], value) - value) > 0.002) changed.push_back(row);
      }
      results.clear();
    }
    for (std::size_t row = 0; row < points_.size(); ++row) shares_of(row)[column] = values[row];
  }

  const Figure& figure_;
  const std::vector<PointId>& points_;  ///< One for each row of the tables below.
  TriangleTree walls_;
  const Progress* progress_;
  std::vector<Candidate> bones_;
  std::vector<JointId> joints_;  ///< One for each column of `shares_`.
  std::vector<float> shares_;
  std::vector<double> depths_;  ///< The distance to the best bone.
  std::vector<char> sees_;      ///< Whether any bone is in sight.
  Buckets<std::uint32_t> links_;
};

}  // namespace

TriangleTree::TriangleTree(const Figure& figure, std::vector<PointTriple> listed,
                           const Progress* progress)
    : triangles(std::move(listed)), tree(boxes_of(figure, triangles), progress) {}

void bend_piece(const Figure& figure, PieceId piece, const Skeleton& skeleton,
                std::span<const Bone> bones, std::span<SkinWeights> weights,
                const Progress* progress) {
  Bender(figure, piece, bones, progress).bend(skeleton, weights);
}

}  // namespace ved::ops::rigging
