#include <algorithm>
#include <array>

#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// The two pieces, between opposite corners, of which the lesser has the most area.
std::array<Dots, 2> most_even_halves(const Mesh& mesh, PolygonId id) {
  Dots corners(mesh.polygon(id).begin(), mesh.polygon(id).end());
  const auto middle = static_cast<std::ptrdiff_t>(corners.size() / 2);
  std::array<Dots, 2> best;
  double most = -1;
  for (std::size_t turn = 0; turn < corners.size(); ++turn) {
    std::array halves{Dots(corners.begin(), corners.begin() + middle + 1),
                      Dots(corners.begin() + middle, corners.end())};
    halves[1].push_back(corners[0]);
    const double lesser = std::min(glm::length(area_vector({mesh.dots.span(), halves[0]})),
                                   glm::length(area_vector({mesh.dots.span(), halves[1]})));
    if (lesser > most) {
      most = lesser;
      best = std::move(halves);
    }
    std::rotate(corners.begin(), corners.begin() + 1, corners.end());
  }
  return best;
}

}  // namespace

void halve_faces(Mesh& mesh, const Polygons& faces, Progress* progress) {
  const Doubles doubles(mesh, progress);
  Rewrite rewrite(mesh, progress);
  for (const PolygonId id : doubles.with_twins(faces)) {
    if (mesh.polygon(id).size() < 4 || doubles.is_back(id)) continue;
    for (const Dots& half : most_even_halves(mesh, id)) {
      rewrite.put(id, half);
      if (doubles.is_two_sided(id)) rewrite.put(doubles.twin(id), reversed(half));
    }
  }
  rewrite.apply();
}

}  // namespace ved::ops
