#pragma once

#include <limits>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// One object's share of the work. The dots that its other polygons use stay where they are.
struct Decimated {
  ObjectId object;
  Mesh mesh;
  Polygons faces;
  std::optional<Mirror> mirror;
  std::vector<Affine> places;  ///< Where it occurs at rest. Its faces count once for each place.
};

/// Those of the polygons that are faces. `at_rest` is the scene evaluated at rest.
Decimated part_to_decimate(const Scene& at_rest, ObjectId object, Polygons polygons);

/// As they count toward a budget.
std::size_t face_count(std::span<const Decimated> parts);

/// How much an error counts on a face with this mark.
constexpr float weight_of(Importance importance) {
  constexpr float factor = 10;
  return importance == Importance::high ? factor : importance == Importance::low ? 1 / factor : 1;
}

/// What a reduced model may use.
struct PolygonBudget {
  std::size_t polygons = 0;
  bool convex = false;  ///< Concave polygons are not allowed.
  std::size_t most_corners = std::numeric_limits<std::size_t>::max();
  double dot_price = 0.05;  ///< How many polygons it is worth to save a dot.

  /// The most dots to leave. Only `Effort::best` heeds it, and may leave a few more.
  std::optional<std::size_t> dots;
};

/// A draft takes a moment. Only the best result is matched to the original's pictures.
enum class Effort { best, draft };
inline constexpr std::array<std::string_view, 2> effort_names{"best", "draft"};

/// Brings the faces of all parts together down to the budget, or throws an Error. The result looks
/// as much like the original as it can, at rest and in the scene's clips. Returns how many separate
/// pieces of each part it removed.
std::vector<std::size_t> decimate(std::vector<Decimated>& parts, const Scene& scene,
                                  const PolygonBudget& budget, Effort effort = Effort::best,
                                  Progress* progress = nullptr);

}  // namespace ved::ops
