#pragma once

#include <optional>
#include <set>

#include "ops/edit/wall/backs.hpp"
#include "ved/ops/narrowing.hpp"

namespace ved::ops {

/// Whether a back may pass through other parts of its shell.
enum class Piercing { allowed, avoided };

/// Finds the back of a wall that has a thickness wherever there is room for it.
class WallFitting {
 public:
  WallFitting(const WallPlan& plan, double thickness, Piercing piercing, Progress* progress);

  const WallBack& back() const { return *back_; }
  Narrowing narrowing() const;

 private:
  bool narrow_at_jams();
  bool narrow_at_folds();
  bool narrow_at_piercings();
  bool narrow_at_piercing(PolygonId face, PolygonId through, bool is_back, const Outline& other);
  Dots culprits(PolygonId face) const;
  bool may_narrow(DotId dot) const;
  void narrow_toward(DotId dot, const Vec3& toward, double share);
  void narrow_dot(DotId dot, double share);
  void smooth_depths();
  void narrow_face(PolygonId face, double share);
  Mesh both_sides(const WallBack& back, Polygons& sources) const;
  void find_hopeless_pairs();
  DotId shell_of(PolygonId face) { return shells_.root(plan_.backs.polygon(face)[0]); }

  const WallPlan& plan_;
  double thickness_;
  Progress* progress_;
  Depths depths_;
  Depths next_;  ///< For the next round.
  int round_ = 0;
  std::optional<WallBack> back_;
  double limit_ = 0;  ///< The thickness at which the last part closed, in the first round.

  DisjointSets<DotId> shells_;
  Marks is_tangled_;  ///< By shell: whether its front passes through itself.
  std::set<std::pair<PolygonId, PolygonId>> hopeless_;
};

}  // namespace ved::ops
