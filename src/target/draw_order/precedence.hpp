#pragma once

#include <optional>
#include <set>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

namespace ved {

/// Rules of the form "draw this polygon before that one".
class Precedence {
 public:
  explicit Precedence(std::size_t count) : rules_(count * count), earlier_counts_(count) {}

  void add(PolygonId earlier, PolygonId later) {
    if (has(earlier, later)) return;
    rules_[earlier * size() + later] = true;
    ++earlier_counts_[later];
  }
  void remove(PolygonId earlier, PolygonId later) {
    if (!has(earlier, later)) return;
    rules_[earlier * size() + later] = false;
    --earlier_counts_[later];
  }
  bool has(PolygonId earlier, PolygonId later) const { return rules_[earlier * size() + later]; }
  std::size_t size() const { return earlier_counts_.size(); }
  const std::vector<std::uint32_t>& earlier_counts() const { return earlier_counts_; }

 private:
  std::vector<bool> rules_;
  std::vector<std::uint32_t> earlier_counts_;
};

struct CoverRules {
  Precedence rules;
  bool any_cover = false;  ///< False if the rules only keep faces of one plane in their order.
  /// Each face, with a later one of another color that lies on it.
  std::set<std::pair<std::uint32_t, std::uint32_t>> decals;
};

/// A rule for every two faces where some ray meets the front of one, and then of the other.
/// An order that keeps them all is right from everywhere.
CoverRules cover_rules(const Mesh& mesh, Progress* progress);

/// Adds those of another pose of the same polygons.
void add_cover_rules(const Mesh& mesh, CoverRules& found, Progress* progress);

/// An order that keeps all `required` rules, if there is one, and many of the `wanted`. As far as
/// they allow, polygons stay as they are listed.
std::optional<std::vector<PolygonId>> order_by(const Precedence& required, const Precedence& wanted,
                                               const Progress* progress);

}  // namespace ved
