#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "ved/model/ids.hpp"

namespace ved::ops {

/// Finds the edges of a mesh in a sorted list, with no search through all of it.
class EdgeIndex {
 public:
  EdgeIndex(std::size_t dot_count, std::span<const Edge> edges)
      : edges_(edges), first_of_dot_(dot_count + 1) {
    for (const Edge edge : edges) {
      if (edge.a < dot_count) ++first_of_dot_[edge.a + 1];
    }
    std::partial_sum(first_of_dot_.begin(), first_of_dot_.end(), first_of_dot_.begin());
  }

  /// Its place in the list. Not valid if it is not there.
  EdgeId find(Edge edge) const {
    const auto end = edges_.begin() + first_of_dot_[edge.a + 1];
    const auto found = std::lower_bound(edges_.begin() + first_of_dot_[edge.a], end, edge);
    return found != end && *found == edge ? EdgeId(found - edges_.begin()) : EdgeId();
  }

 private:
  std::span<const Edge> edges_;
  std::vector<std::uint32_t> first_of_dot_;
};

}  // namespace ved::ops
