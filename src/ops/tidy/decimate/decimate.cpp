#include "ved/ops/decimate.hpp"

#include <algorithm>

#include "ops/tidy/decimate/collapser.hpp"
#include "ops/tidy/decimate/lone_faces.hpp"
#include "ops/tidy/decimate/outline_fit.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/tidy.hpp"

// Edges collapse in a mesh of triangles, but the budget counts polygons, and a flat side of any
// shape may be just one. So the collapsing stops now and then, to see what merging would leave.

namespace ved::ops {
namespace {

/// Among more polygons than this, what merging would save after the collapsing does not show.
constexpr std::size_t many_polygons = 50'000;

std::vector<Decimated> with_flats_merged(std::vector<Decimated> parts, Progress* progress) {
  for (Decimated& part : parts) {
    const std::size_t before = part.faces.size();
    part.faces = merge_coplanar(part.mesh, part.faces, progress);
    if (part.faces.size() < before) choose_first_corners(part.mesh, part.faces, Phase(progress));
  }
  return parts;
}

bool merging_may_be_enough(std::span<const Decimated> parts, std::size_t budget,
                           const Progress* progress) {
  if (face_count(parts) <= many_polygons) return true;
  std::size_t left = 0;
  for (const Decimated& part : parts)
    left += count_lone_faces(part.mesh, part.faces, progress) * (part.mirror ? 2 : 1);
  return left <= budget;
}

/// Pinching the surface can leave faces that repeat another, or have no area.
void remove_leftovers(Decimated& part, Progress* progress) {
  const Marks own = marks_of(part.mesh.polygon_count(), part.faces);
  Polygons repeats = Doubles(part.mesh, progress).duplicates();
  std::erase_if(repeats, [&](PolygonId id) { return !own[id]; });
  if (!repeats.empty())
    part.faces = erase_polygons(part.mesh, repeats, Orphans::erase, progress)(part.faces);
  Polygons slivers = part.faces;
  const auto is_sound = [&](PolygonId id) { return has_area({part.mesh, id}); };
  std::erase_if(slivers, checking(is_sound, progress));
  if (!slivers.empty()) part.faces = remove_slivers(part.mesh, slivers, progress)(part.faces);
}

void require_room_for_a_solid(std::span<const Decimated> parts, std::size_t budget) {
  constexpr std::size_t faces_of_a_tetrahedron = 4;
  const auto is_solid = [](const Decimated& part) {
    return !part.faces.empty() && is_closed(part.mesh) &&
           std::abs(volume(part.mesh)) > 1e-9 * portable::pow(area(part.mesh), 1.5);
  };
  if (budget < faces_of_a_tetrahedron && std::any_of(parts.begin(), parts.end(), is_solid)) {
    fail("a solid needs at least {} polygons, so it cannot have {}", faces_of_a_tetrahedron,
         budget);
  }
}

std::vector<Decimated> finished(const Surface& surface, std::size_t budget, Progress* progress) {
  std::vector<Decimated> parts = surface.to_parts();
  for (Decimated& part : parts) remove_leftovers(part, progress);
  return face_count(parts) > budget ? with_flats_merged(std::move(parts), progress) : parts;
}

std::vector<Decimated> collapsed(std::span<const Decimated> parts, const Palette& palette,
                                 std::size_t budget, Progress* progress) {
  constexpr std::size_t most_triangles_to_a_polygon = 4;
  // With more, the outline is already as near as it can be measured.
  constexpr std::size_t most_polygons_to_fit = 3000;
  constexpr std::size_t triangles_of_a_true_outline = 50'000;
  Phase aside(progress);
  Surface surface(parts, aside);
  Importance importance = importance_of(surface, palette, budget, Phase(progress, 0.1, 0.4));
  Phase collapsing(progress, 0.4, 0.95);
  Collapser collapser(surface, std::move(importance), budget, collapsing);
  std::optional<OutlineFit> outlines;
  if (budget <= most_polygons_to_fit) {
    collapser.reduce_to(triangles_of_a_true_outline);
    outlines.emplace(surface, progress);
  }
  for (std::size_t goal = most_triangles_to_a_polygon * budget;;) {
    const bool reached = collapser.reduce_to(goal);
    if (const std::size_t unmerged = budget > many_polygons && reached ? surface.face_count() : 0;
        unmerged > budget) {
      // A face that loses a dot falls into triangles, so aim a little low.
      goal = collapser.price() * (budget - budget / 1000) / unmerged;
      continue;
    }
    std::vector<Decimated> result = finished(surface, budget, aside);
    const std::size_t count = face_count(result);
    if (count == 0) fail("nothing would be left at {}", counted(budget, "polygon"));
    if (count <= budget) {
      if (!outlines) return result;
      outlines->apply(surface, progress);
      std::vector<Decimated> fitted = finished(surface, budget, aside);
      return face_count(fitted) <= budget ? fitted : result;
    }
    if (!reached) {
      fail("the selection needs at least {} to stay joined to the rest of the surface",
           counted(count, "polygon"));
    }
    goal = collapser.price() * budget / count;
  }
}

}  // namespace

std::size_t face_count(std::span<const Decimated> parts) {
  std::size_t count = 0;
  for (const Decimated& part : parts) count += part.faces.size() * (part.mirror ? 2 : 1);
  return count;
}

void decimate(std::vector<Decimated>& parts, const Palette& palette, std::size_t budget,
              Progress* progress) {
  std::vector<Decimated> whole = parts;
  for (Decimated& part : whole)
    part.faces = Doubles(part.mesh, progress).with_twins(faces_among(part.mesh, part.faces));
  if (face_count(whole) <= budget) return;
  // Merging loses nothing, and may be enough.
  if (merging_may_be_enough(whole, budget, progress)) {
    std::vector<Decimated> merged = with_flats_merged(whole, Phase(progress, 0, 0.1));
    if (face_count(merged) <= budget) {
      parts = std::move(merged);
      return;
    }
  }
  require_room_for_a_solid(whole, budget);
  parts = collapsed(whole, palette, budget, progress);
}

}  // namespace ved::ops
