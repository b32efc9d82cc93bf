#include "ved/ops/mending.hpp"

#include <set>

#include "ops/flaws.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/solid/shells.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/tidy.hpp"
#include "ved/ops/transform.hpp"

namespace ved::ops {
namespace {

Polygons flawed_faces(const Mesh& mesh, const Progress* progress) {
  Polygons faces;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    if (mesh.is_face(id) && is_flawed({mesh, id})) faces.push_back(id);
  }
  return faces;
}

/// Knows a face again under another number.
std::vector<double> coordinates_of(const Outline& outline) {
  std::vector<double> numbers;
  for (std::size_t i = 0; i < outline.size(); ++i)
    numbers.insert(numbers.end(), {outline[i].x, outline[i].y, outline[i].z});
  return numbers;
}

/// The triangles of least area that span an outline in space (Barequet and Sharir, 1995). It avoids
/// those without area, and diagonals that are edges of the mesh already.
std::vector<CornerTriple> least_triangles(const Outline& outline, const EdgeTable& edges) {
  const std::size_t count = outline.size();
  const Bounds box = bounds_of(outline);
  const double penalty = glm::dot(box.size(), box.size()) * static_cast<double>(count);
  // For the part of the outline from one corner to a later one: its cost, and its triangle's apex.
  std::vector<std::vector<std::pair<double, std::uint32_t>>> best(count);
  for (auto& row : best) row.resize(count);
  for (std::size_t span = 2; span < count; ++span) {
    for (std::size_t from = 0, to = span; to < count; ++from, ++to) {
      const bool is_taken =
          span + 1 < count &&
          edges.find(Edge::between(outline.corners[from], outline.corners[to])).valid();
      best[from][to].first = std::numeric_limits<double>::infinity();
      for (std::uint32_t apex = from + 1; apex < to; ++apex) {
        const std::array dots{outline.corners[from], outline.corners[apex], outline.corners[to]};
        const Outline triangle(outline.dots, dots);
        const double cost = best[from][apex].first + best[apex][to].first +
                            glm::length(area_vector(triangle)) +
                            (is_taken || !has_area(triangle) ? penalty : 0);
        best[from][to] = std::min(best[from][to], {cost, apex});
      }
    }
  }
  std::vector<CornerTriple> triangles;
  const auto add = [&](std::uint32_t from, std::uint32_t to) {
    if (to - from >= 2) triangles.push_back({from, best[from][to].second, to});
  };
  add(0, count - 1);
  for (std::size_t i = 0; i < count - 2; ++i) {
    const auto [from, apex, to] = triangles[i];
    add(from, apex);
    add(apex, to);
  }
  return triangles;
}

std::vector<Dots> untwisted(const Outline& outline, const EdgeTable& edges) {
  constexpr std::size_t most_to_search = 120;
  Triangulator triangulator;
  const std::vector<CornerTriple> least = outline.size() <= most_to_search
                                              ? least_triangles(outline, edges)
                                              : std::vector<CornerTriple>();
  std::vector<Dots> pieces;
  for (const auto& [a, b, c] : least.empty() ? triangulator.split(outline) : std::span(least))
    pieces.push_back({outline.corners[a], outline.corners[b], outline.corners[c]});
  return pieces;
}

/// The loops of an outline that uses a dot twice. If one runs the other way, it is a hole, which
/// triangles then go around.
std::vector<Dots> unpinched(const Outline& outline) {
  std::vector<Dots> pieces = simple_loops({outline.corners.begin(), outline.corners.end()});
  const auto is_hole = [&](const Dots& loop) {
    return glm::dot(area_vector({outline.dots, loop}), area_vector(outline)) < 0;
  };
  if (std::ranges::none_of(pieces, is_hole)) return pieces;
  pieces.clear();
  for (Triangulator triangulator; const auto& [a, b, c] : triangulator.split(outline))
    pieces.push_back({outline.corners[a], outline.corners[b], outline.corners[c]});
  std::erase_if(pieces, [](const Dots& piece) { return uses_a_dot_twice(piece); });
  return pieces;
}

/// Splits those of the faces that use a dot twice or cross themselves.
Renumbering split_tangled(Mesh& mesh, const Polygons& faces, Polygons& followed,
                          Untangling untangling, Progress* progress) {
  const EdgeTable edges(mesh, progress);
  const Doubles doubles(mesh, progress);
  const Marks is_followed = marks_of(mesh.polygon_count(), followed);
  Rewrite rewrite(mesh, progress);
  for (const PolygonId id : faces) {
    stop_if_canceled(progress);
    const Outline outline(mesh, doubles.is_back(id) ? doubles.twin(id) : id);
    std::vector<Dots> pieces;
    if (uses_a_dot_twice(outline.corners)) {
      pieces = unpinched(outline);
    } else if (untangling == Untangling::all
                   ? crosses_itself(outline)
                   : untangling == Untangling::twisted_faces && is_twisted(outline)) {
      pieces = untwisted(outline, edges);
    } else {
      continue;
    }
    rewrite.erase(id);
    for (const Dots& piece : pieces) {
      const PolygonId made = rewrite.put(id, doubles.is_back(id) ? reversed(piece) : piece);
      if (is_followed[id]) followed.push_back(made);
    }
  }
  return rewrite.apply();
}

struct Misfits {
  Misfits(const Mesh& mesh, Progress* progress) {
    const Doubles doubles(mesh, progress);
    duplicates = doubles.duplicates();
    if (duplicates.empty())
      flipped = orientation_of(mesh, doubles, all_polygons(mesh), Phase(progress)).against_shell;
  }

  bool empty() const { return duplicates.empty() && flipped.empty(); }

  Polygons duplicates;
  Polygons flipped;
};

}  // namespace

std::optional<Renumbering> mend_new_errors(Mesh& mesh, const Mesh& before, Polygons& followed,
                                           Untangling untangling, Progress* progress) {
  Polygons faces = flawed_faces(mesh, progress);
  if (faces.empty()) return {};
  const Polygons old = flawed_faces(before, progress);
  std::set<std::vector<double>> old_shapes;
  for (const PolygonId id : watched(old, progress)) old_shapes.insert(coordinates_of({before, id}));
  const auto is_old = [&](PolygonId id) {
    return std::ranges::binary_search(old, id) || old_shapes.contains(coordinates_of({mesh, id}));
  };
  std::erase_if(faces, checking(is_old, progress));

  // Removing a sliver puts dots into its neighbors, which may need mending in turn.
  constexpr int most_rounds = 6;
  std::optional<Renumbering> all;
  for (int round = 0; round < most_rounds && !faces.empty(); ++round) {
    Renumbering numbers = split_tangled(mesh, faces, followed, untangling, Phase(progress));
    Polygons slivers = numbers(faces);
    std::erase_if(slivers, [&](PolygonId id) {
      return has_area({mesh, id}) || crosses_itself({mesh, id});
    });
    if (!slivers.empty()) numbers = numbers.then(remove_slivers(mesh, slivers, Phase(progress)));
    followed = numbers(followed);
    all = all ? all->then(numbers) : numbers;
    faces = flawed_faces(mesh, progress);
    std::erase_if(faces, checking(is_old, progress));
  }
  if (!faces.empty() && old.empty()) {
    fail("that would fold a face over itself, near {}", brief_text(center({mesh, faces[0]})));
  }
  return all;
}

void detach_new_misfits(Mesh& mesh, const Mesh& before, Progress* progress) {
  Misfits misfits(mesh, progress);
  if (misfits.empty() || !Misfits(before, progress).empty()) return;
  // Each round takes faces out of a shell, and a face that is alone has no neighbor to disagree
  // with.
  for (; !misfits.empty(); misfits = Misfits(mesh, progress)) {
    Rewrite rewrite(mesh, progress);
    for (const PolygonId id : misfits.duplicates) rewrite.erase(id);
    for (const PolygonId id : misfits.flipped) {
      Dots outline;
      for (const DotId dot : mesh.polygon(id))
        outline.push_back(rewrite.add_dot(mesh.dots[dot], dot));
      rewrite.put(id, outline);
    }
    rewrite.apply();
  }
}

void mend_new_windings(Mesh& mesh, const Mesh& before, Progress* progress) {
  const Misfits misfits(mesh, progress);
  if (misfits.empty() || !Misfits(before, progress).empty()) return;
  if (!misfits.duplicates.empty()) {
    fail("that would make a face where there is one already, near {}",
         brief_text(center({mesh, misfits.duplicates[0]})));
  }
  const auto is_old = [&](PolygonId id) {
    return std::ranges::max(mesh.polygon(id)) < before.dot_count();
  };
  Polygons grown = misfits.flipped;
  std::erase_if(grown, is_old);
  flip(mesh, grown);
  if (!Misfits(mesh, progress).empty()) {
    fail("the new faces cannot all agree in winding with their neighbors, near {}",
         brief_text(center({mesh, misfits.flipped[0]})));
  }
}

}  // namespace ved::ops
