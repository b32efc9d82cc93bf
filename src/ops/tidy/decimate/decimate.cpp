#include "ved/ops/decimate.hpp"

#include <algorithm>
#include <map>

#include "ops/disjoint_sets.hpp"
#include "ops/tidy/decimate/collapser.hpp"
#include "ops/tidy/decimate/lone_faces.hpp"
#include "ops/tidy/decimate/welding.hpp"
#include "ops/tidy/reduce/reducer.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/skin.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/tidy.hpp"

// Three stages, of which each is slower and wiser than the one before. Merging flat neighbors loses
// nothing. Collapsing edges by quadrics brings a million triangles down to a few thousand. The last
// stage, in `../reduce`, works on polygons and looks at pictures.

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
    left += count_lone_faces(part.mesh, part.faces, progress) * part.places.size();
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

/// Edges collapse in a mesh of triangles, but the budget counts polygons, and a flat side of any
/// shape may be just one. So the collapsing stops now and then, to see what merging would leave.
std::vector<Decimated> collapsed(std::span<const Decimated> parts, const Palette& palette,
                                 std::size_t budget, Progress* progress) {
  constexpr std::size_t most_triangles_to_a_polygon = 4;
  Phase aside(progress);
  Surface surface(parts, aside);
  Salience salience = salience_of(surface, palette, budget, Phase(progress, 0.1, 0.4));
  Phase collapsing(progress, 0.4, 0.95);
  Collapser collapser(surface, std::move(salience), budget, collapsing);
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
    if (count <= budget) return result;
    if (!reached) {
      fail("the selection needs at least {} to stay joined to the rest of the surface",
           counted(count, "polygon"));
    }
    goal = collapser.price() * budget / count;
  }
}

/// The collapser knows only of shapes, so it gets a few of the skins' poses as such.
std::vector<Decimated> collapsed_in_poses(std::vector<Decimated> parts, const Scene& scene,
                                          std::size_t budget, Progress* progress) {
  if (face_count(parts) <= budget) return parts;
  for (Decimated& part : parts) add_sample_poses(part.mesh, scene, part.object);
  parts = collapsed(parts, scene.palette, budget, progress);
  for (Decimated& part : parts)
    part.mesh.edit_shapes().resize(scene.objects[part.object].mesh.shapes().size());
  return parts;
}

/// Into the kind of polygon that the budget counts.
void split_for(const PolygonBudget& budget, std::vector<Decimated>& parts, Progress* progress) {
  for (Decimated& part : parts) {
    if (budget.most_corners == 3) {
      part.faces = triangulate(part.mesh, part.faces, Phase(progress));
    } else if (budget.convex) {
      part.faces = split_concave(part.mesh, part.faces, Phase(progress));
    }
  }
}

/// As they are stored. That, and not their price, is what the work depends on.
std::size_t stored_face_count(std::span<const Decimated> parts) {
  std::size_t count = 0;
  for (const Decimated& part : parts) count += part.faces.size();
  return count;
}

bool are_within(const PolygonBudget& budget, std::span<const Decimated> parts) {
  if (face_count(parts) > budget.polygons) return false;
  if (!budget.dots) return true;
  std::size_t dots = 0;
  for (const Decimated& part : parts)
    dots += dots_of(part.mesh, part.faces).size() * part.places.size();
  return dots <= *budget.dots;
}

bool is_blocky(std::span<const Decimated> parts) {
  std::vector<Vec3> areas;
  for (const Decimated& part : parts) {
    for (const PolygonId id : part.faces) areas.push_back(area_vector({part.mesh, id}));
  }
  return reduction::are_blocky(areas);
}

/// For a result that is too large for the pictures. Collapsing treats the two halves of a model
/// differently, so one of them is mirrored afterward, at the cost of some faces along the seam.
std::vector<Decimated> collapsed_alike(const std::vector<Decimated>& original, const Scene& scene,
                                       std::size_t budget, Progress* progress) {
  constexpr int most_tries = 4;
  std::vector<Decimated> parts = collapsed_in_poses(original, scene, budget, progress);
  if (stored_face_count(parts) > many_polygons) return parts;
  const std::vector<Decimated> model =
      stored_face_count(original) > many_polygons ? parts : original;
  std::vector<Decimated> smaller = parts;
  for (int tries = 0; tries < most_tries; ++tries) {
    std::vector<Decimated> alike = smaller;
    if (!reduction::restore_symmetry(alike, model, scene.palette, Phase(progress))) break;
    for (Decimated& part : alike) remove_leftovers(part, Phase(progress));
    const std::size_t count = face_count(alike);
    if (count <= budget) return alike;
    const std::size_t goal = face_count(smaller) * (budget - (budget << tries) / 500) / count;
    smaller = collapsed_in_poses(std::move(smaller), scene, goal, Phase(progress));
  }
  return parts;
}

std::vector<Decimated> reduced(std::vector<Decimated> parts, const Scene& scene,
                               const PolygonBudget& budget, Progress* progress) {
  // In stored faces: how many the pictures can start from, and be drawn of, in a few seconds.
  constexpr double usual_start = 2000;
  constexpr double most_to_start_from = 8000;
  constexpr double most_to_draw = 20'000;
  const double places = 1.0 * face_count(parts) / stored_face_count(parts);
  const double goal = budget.polygons / places;
  const auto stored = static_cast<double>(stored_face_count(parts));
  // Collapsing would melt a blocky model, and change more than a small step asks for.
  const bool is_gentle = stored <= most_to_draw && (stored <= 1.25 * goal || is_blocky(parts));
  const double start = is_gentle ? stored : std::max(usual_start, 1.5 * goal);
  if (!is_gentle && std::min(start, stored) > most_to_start_from)
    return collapsed_alike(parts, scene, budget.polygons, progress);

  const auto priced = [&](double faces) { return static_cast<std::size_t>(faces * places); };
  const double first_share = stored_face_count(parts) > most_to_draw ? 0.4 : 0;
  const std::vector<Decimated> original = collapsed_in_poses(
      std::move(parts), scene, priced(most_to_draw), Phase(progress, 0, first_share));
  parts = original;
  if (stored_face_count(parts) > 1.3 * start) {
    try {
      parts = collapsed_in_poses(original, scene, priced(start), Phase(progress));
    } catch (const Canceled&) {
      throw;
    } catch (const Error&) {
      // It cannot get as far as the budget either, and says so for that.
      return collapsed_in_poses(original, scene, budget.polygons, Phase(progress));
    }
  }
  split_for(budget, parts, progress);
  reduction::reduce_by_pictures(parts, original, scene, budget, Phase(progress, first_share, 1));
  for (Decimated& part : parts) remove_leftovers(part, Phase(progress));
  return collapsed_in_poses(std::move(parts), scene, budget.polygons, Phase(progress));
}

std::size_t piece_count(const Decimated& part, const Progress* progress) {
  const Welding welding = welding_of(part, progress);
  DisjointSets<DotId> pieces(part.mesh.dot_count());
  Marks is_root(part.mesh.dot_count());
  const auto first_of = [&](PolygonId id) { return welding.targets[part.mesh.polygon(id)[0]]; };
  for (const PolygonId id : watched(part.faces, progress)) {
    for (const DotId dot : part.mesh.polygon(id)) pieces.join(first_of(id), welding.targets[dot]);
  }
  for (const PolygonId id : part.faces) is_root[pieces.root(first_of(id))] = 1;
  return std::ranges::count(is_root, 1);
}

/// Paint tags must not keep pieces of one color apart, and only a face that stays as it was is
/// still a piece of its painted face. So the tags are taken off, and such faces get them back.
class PaintTags {
 public:
  explicit PaintTags(Decimated& part) {
    for (const PolygonId id : part.faces) {
      if (part.mesh.styles[id].paint_tag == unpainted) continue;
      tags_[corners_of(part.mesh, id)] =
          std::exchange(part.mesh.styles.edit()[id].paint_tag, unpainted);
    }
  }

  void put_back(Decimated& part) const {
    if (tags_.empty()) return;
    for (const PolygonId id : part.faces) {
      if (const auto found = tags_.find(corners_of(part.mesh, id)); found != tags_.end())
        part.mesh.styles.edit()[id].paint_tag = found->second;
    }
  }

 private:
  using Corners = std::vector<std::array<double, 3>>;

  static Corners corners_of(const Mesh& mesh, PolygonId id) {
    Corners corners;
    for (const DotId dot : mesh.polygon(id))
      corners.push_back({mesh.dots[dot].x, mesh.dots[dot].y, mesh.dots[dot].z});
    std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
    return corners;
  }

  std::map<Corners, PaintTag> tags_;
};

std::vector<Decimated> decimated(std::vector<Decimated> parts, const Scene& scene,
                                 const PolygonBudget& budget, Effort effort, Progress* progress) {
  if (merging_may_be_enough(parts, budget.polygons, progress)) {
    std::vector<Decimated> merged = with_flats_merged(parts, Phase(progress, 0, 0.05));
    split_for(budget, merged, progress);
    if (are_within(budget, merged)) return merged;
    parts = std::move(merged);
  }
  require_room_for_a_solid(parts, budget.polygons);
  Phase rest(progress, 0.05, 1);
  return effort == Effort::draft
             ? collapsed_in_poses(std::move(parts), scene, budget.polygons, rest)
             : reduced(std::move(parts), scene, budget, rest);
}

}  // namespace

Decimated part_to_decimate(const Scene& at_rest, ObjectId object, Polygons polygons) {
  const Object& own = at_rest.objects[object];
  Decimated part{object, own.mesh, faces_among(own.mesh, std::move(polygons)), own.mirror};
  for (const OccurrenceId occurrence : occurrences_of(own))
    part.places.push_back(evaluated_map(own, occurrence));
  return part;
}

std::size_t face_count(std::span<const Decimated> parts) {
  std::size_t count = 0;
  for (const Decimated& part : parts) count += part.faces.size() * part.places.size();
  return count;
}

std::vector<std::size_t> decimate(std::vector<Decimated>& parts, const Scene& scene,
                                  const PolygonBudget& budget, Effort effort, Progress* progress) {
  // Counting the pieces of more would be felt.
  constexpr std::size_t most_faces_to_count_pieces = 200'000;
  std::vector<std::size_t> lost(parts.size());
  std::vector<Decimated> whole = parts;
  for (Decimated& part : whole) {
    if (part.faces.size() < part.mesh.polygon_count())
      part.faces = Doubles(part.mesh, progress).with_twins(part.faces);
  }
  if (are_within(budget, whole)) {
    if (!budget.convex) return lost;
    parts = whole;
    split_for(budget, parts, progress);
    if (face_count(parts) <= budget.polygons) return lost;
  }
  std::vector<PaintTags> tags(whole.begin(), whole.end());
  parts = decimated(whole, scene, budget, effort, progress);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    tags[i].put_back(parts[i]);
    if (whole[i].faces.size() > most_faces_to_count_pieces) continue;
    const std::size_t before = piece_count(whole[i], progress);
    lost[i] = before - std::min(before, piece_count(parts[i], progress));
  }
  return lost;
}

}  // namespace ved::ops
