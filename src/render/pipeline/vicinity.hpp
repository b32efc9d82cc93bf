#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "render/pipeline/cluster.hpp"

namespace ved::render {

/// A few boxes around some dots. It rules out most clusters that hold none of them, at a glance.
class Vicinity {
 public:
  static Vicinity everywhere() {
    Vicinity all;
    all.is_everywhere_ = true;
    return all;
  }

  Vicinity() = default;
  Vicinity(const Mesh& mesh, std::span<const DotId> dots)
      : boxes_(std::min(dots.size(), most_boxes)) {
    for (std::size_t i = 0; i < dots.size(); ++i)
      boxes_[i * boxes_.size() / dots.size()].add(mesh.dots[dots[i]]);
  }

  /// The cluster must have been shaped on the same dots. A long polygon's is never ruled out, as
  /// its box need not hold all that it draws with.
  bool meets(const Cluster& cluster) const {
    if (is_everywhere_ || boxes_.empty()) return is_everywhere_;
    return cluster.has_long_polygon || std::ranges::any_of(boxes_, [&](const Bounds& box) {
             return overlap(box, cluster.bounds);
           });
  }

 private:
  static constexpr std::size_t most_boxes = 16;

  std::vector<Bounds> boxes_;
  bool is_everywhere_ = false;
};

}  // namespace ved::render
