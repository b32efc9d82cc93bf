#pragma once

#include <string>
#include <vector>

#include "ved/target/target_check.hpp"

namespace ved::fit {

/// A document on its way to fitting. A step works on a copy, which is cheap to drop.
struct Draft {
  Scene scene;
  Target target;  ///< With the document's settings, and the scale chosen so far.
  Notes done;
  Progress* progress = nullptr;  ///< For the steps to check. Only `Fitter` knows how far it is.
  std::vector<std::size_t> lost_pieces;  ///< By object: how many decimating has removed.

  /// The objects that the export holds. Only they count toward a budget.
  std::vector<ObjectId> exported() const;

  /// How many times the model fills the room that its tightest budget leaves for dots and polygons.
  double load() const;

  std::vector<TargetFinding> target_errors() const;

  /// The message of the first error that the check finds, or empty if it passes.
  std::string first_error() const;
};

/// The first error in an object's own geometry, whatever the target.
std::optional<ops::Finding> geometry_error(const Object& object, Progress* progress);

}  // namespace ved::fit
