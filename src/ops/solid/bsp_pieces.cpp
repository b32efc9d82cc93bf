#include "ved/ops/bsp_pieces.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "ved/geometry/triangulator.hpp"

namespace ved::ops {
namespace {

/// Hertel and Mehlhorn's method: triangulate, then drop every diagonal that convexity can spare.
/// The sides of each piece are a ring of links, so that joining two moves no corners.
class DiagonalDropper {
 public:
  explicit DiagonalDropper(const Outline& outline) : outline_(outline) {
    Triangulator triangulator;
    for (const CornerTriple& triangle : triangulator.split(outline)) {
      const auto first = static_cast<std::uint32_t>(sides_.size());
      for (std::uint32_t i = 0; i < 3; ++i)
        sides_.push_back({triangle[i], first + (i + 1) % 3, first + (i + 2) % 3});
      pieces_.push_back({.owner = first / 3, .start = first});
    }
  }

  Pieces convex_pieces() {
    // An outline may pass through one dot twice, so sides go by their places in it.
    std::vector<std::array<std::uint32_t, 4>> order;
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
      const auto [low, high] = std::minmax(sides_[side].from, sides_[sides_[side].next].from);
      order.push_back({low, high, sides_[side].from, side});
    }
    std::sort(order.begin(), order.end());
    for (std::size_t i = 1; i < order.size(); ++i) {
      if (order[i - 1][0] == order[i][0] && order[i - 1][1] == order[i][1])
        try_to_drop(order[i - 1][3], order[i][3]);
    }

    Pieces result;
    for (std::uint32_t number = 0; number < pieces_.size(); ++number) {
      const Piece& piece = pieces_[number];
      if (piece.owner != number) continue;
      std::vector<DotId> dots;
      append_dots(dots, piece.start, piece.size);
      // On a warped outline, a long piece can be convex at every joint and yet not as a whole.
      if (piece.size <= longest_whole || is_convex({outline_.dots, dots})) {
        result.push_back(std::move(dots));
      } else {
        std::ranges::move(triangle_pieces({outline_.dots, dots}), std::back_inserter(result));
      }
    }
    return result;
  }

 private:
  /// Of a piece with more corners, only those near a diagonal are looked at.
  static constexpr std::uint32_t longest_whole = 32;

  struct Link {
    std::uint32_t from;  ///< A place in the outline.
    std::uint32_t next;
    std::uint32_t previous;
  };

  /// At first, triangle n with the sides 3n to 3n + 2.
  struct Piece {
    std::uint32_t owner;  ///< Itself, or a piece that took it in.
    std::uint32_t start;
    std::uint32_t size = 3;
  };

  Piece& piece_of(std::uint32_t side) {
    std::uint32_t at = side / 3;
    while (pieces_[at].owner != at) at = pieces_[at].owner = pieces_[pieces_[at].owner].owner;
    return pieces_[at];
  }

  DotId dot_of(std::uint32_t side) const { return outline_.corners[sides_[side].from]; }

  void append_dots(std::vector<DotId>& dots, std::uint32_t side, std::uint32_t count) const {
    for (; count > 0; --count, side = sides_[side].next) dots.push_back(dot_of(side));
  }

  /// Adds a piece's corners from the end of `diagonal` on, short of its start. Some corners of a
  /// convex piece make a convex piece too, so a long one gives just a few from each end.
  void append_to_trial(std::uint32_t diagonal) {
    std::uint32_t left = piece_of(diagonal).size - 1;
    if (left < longest_whole) return append_dots(trial_, sides_[diagonal].next, left);
    const auto take = [&](std::uint32_t Link::*step) {
      const std::size_t first = trial_.size();
      for (std::uint32_t side = sides_[diagonal].*step;
           left > 0 && trial_.size() < first + longest_whole / 4;
           side = sides_[side].*step, --left) {
        if (trial_.size() == first || outline_.dots[dot_of(side)] != outline_.dots[trial_.back()])
          trial_.push_back(dot_of(side));
      }
    };
    take(&Link::next);
    const auto middle = std::ssize(trial_);
    take(&Link::previous);
    std::reverse(trial_.begin() + middle, trial_.end());
  }

  void try_to_drop(std::uint32_t diagonal, std::uint32_t twin) {
    trial_.clear();
    append_to_trial(diagonal);
    append_to_trial(twin);
    if (!is_convex({outline_.dots, trial_})) return;
    for (const auto& [one, other] : {std::pair(diagonal, twin), std::pair(twin, diagonal)}) {
      sides_[sides_[one].previous].next = sides_[other].next;
      sides_[sides_[other].next].previous = sides_[one].previous;
    }
    Piece& kept = piece_of(diagonal);
    Piece& gone = piece_of(twin);
    kept.start = sides_[diagonal].next;
    kept.size += gone.size - 2;
    gone.owner = kept.owner;
  }

  const Outline& outline_;
  std::vector<Link> sides_;
  std::vector<Piece> pieces_;
  std::vector<DotId> trial_;
};

}  // namespace

Pieces triangle_pieces(const Outline& outline) {
  Pieces triangles;
  Triangulator triangulator;
  for (const auto& [a, b, c] : triangulator.split(outline)) {
    triangles.push_back({outline.corners[a], outline.corners[b], outline.corners[c]});
  }
  return triangles;
}

Pieces convex_pieces(const Outline& outline) {
  if (is_convex(outline)) return {{outline.corners.begin(), outline.corners.end()}};
  return DiagonalDropper(outline).convex_pieces();
}

Pieces flat_convex_pieces(const Outline& outline, double slack) {
  const bool flat =
      outline.size() < 4 || heights_above(plane_of(outline), outline).reach() <= slack;
  return flat ? convex_pieces(outline) : triangle_pieces(outline);
}

Plane plane_of(const Outline& outline) { return {center(outline), unit_normal(outline)}; }

}  // namespace ved::ops
