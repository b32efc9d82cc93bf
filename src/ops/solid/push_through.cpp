#include "ops/solid/push_through.hpp"

#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/neighborhood.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/boolean.hpp"
#include "ved/ops/mending.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops {
namespace {

/// All faces that are linked to these.
Polygons body_around(const Mesh& mesh, const Polygons& faces) {
  DisjointSets<DotId> pieces = linked_dots(mesh);
  Marks involved(mesh.dot_count());
  for (const PolygonId id : faces) involved[pieces.root(mesh.polygon(id)[0])] = 1;
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    return mesh.is_face(id) && involved[pieces.root(mesh.polygon(id)[0])];
  });
}

Mesh separate_faces(const Mesh& mesh, const Polygons& faces) {
  MeshBuilder apart;
  Dots corners;
  for (const PolygonId id : faces) {
    for (const DotId dot : mesh.polygon(id)) {
      apart.corners.emplace_back(corners.size());
      corners.push_back(dot);
    }
    apart.close_polygon(mesh.styles[id]);
  }
  apart.add_dots(mesh, corners);
  return apart.finish();
}

Bounds with_margin(const Bounds& box, double margin) {
  return {box.min - margin, box.max + margin};
}

/// Whether some of the polygons lie in the cutter, or in its faces.
bool is_in_the_way(const Mesh& mesh, const Polygons& candidates, const Mesh& cutter,
                   Progress* progress) {
  const double noise = tolerance_of(cutter);
  std::vector<Bounds> boxes;
  for (const PolygonId id : candidates) boxes.push_back(bounds_of({mesh, id}));
  const BoxTree tree(boxes);
  // One by one, as it does not matter here how the pieces cut each other.
  return std::ranges::any_of(loose_pieces(cutter), [&](const Mesh& piece) {
    Polygons near;
    tree.near(with_margin(bounds(piece), noise),
              [&](std::size_t number) { near.push_back(candidates[number]); });
    if (near.empty()) return false;
    return reaches_into(separate_faces(mesh, near), piece, progress);
  });
}

}  // namespace

std::optional<Polygons> push_through(Mesh& mesh, const Polygons& faces, const Extrusion& how,
                                     const PatchSweep& sweep, Progress* progress) {
  const auto goes_inward = [&](PolygonId id) {
    return has_area({mesh, id}) &&
           (!how.direction || glm::dot(*how.direction, unit_normal({mesh, id})) > 0);
  };
  if (faces.empty() || !std::ranges::all_of(faces, goes_inward)) return {};
  Mesh cutter =
      how.grouping == Grouping::each ? separate_faces(mesh, faces) : extract(mesh, {}, faces);
  const Marks moved = marks_of(faces.size(), sweep(cutter));
  Polygons near;
  std::ranges::set_difference(faces_near(mesh, with_margin(bounds(cutter), tolerance_of(cutter))),
                              faces, std::back_inserter(near));
  Polygons body;
  bool is_alone = false;
  Combination result;
  try {
    // Mostly nothing is, which is quicker to see than what belongs to the body.
    if (!is_in_the_way(mesh, near, cutter, progress)) return {};
    body = body_around(mesh, faces);
    is_alone = body.size() == mesh.polygon_count();
    const auto is_foreign = [&](PolygonId id) {
      return !std::binary_search(body.begin(), body.end(), id);
    };
    if (std::erase_if(near, is_foreign) > 0 && !is_in_the_way(mesh, near, cutter, progress))
      return {};
    const std::array operands{is_alone ? mesh : extract(mesh, {}, body), cutter};
    if (is_closed(operands[0]) && volume(operands[0]) <= 0) return {};
    result = combine(operands, Boolean::subtract, progress);
    mend_new_windings(result.mesh, operands[0], Phase(progress));
  } catch (const Canceled&) {
    throw;
  } catch (const Error&) {
    return {};  // What cannot be cut can still be extruded.
  }
  if (result.trimmed_surface || result.faces_inward) return {};
  if (is_alone && result.mesh.polygon_count() == 0) fail("nothing would be left of the solid");

  Polygons ends;
  Polygons walls;
  for (const PolygonId id : result.mesh.polygon_ids()) {
    if (result.sources[id] < body.size()) continue;
    const std::size_t source = result.sources[id] - body.size();
    (source < moved.size() && moved[source] ? ends : walls).push_back(id);
  }
  if (ends.empty()) ends = std::move(walls);
  if (is_alone) {
    mesh = std::move(result.mesh);
    return ends;
  }
  erase_polygons(mesh, body, Orphans::erase);
  return append(mesh, result.mesh)(ends);
}

}  // namespace ved::ops
