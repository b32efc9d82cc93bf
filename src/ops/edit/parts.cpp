#include "ved/ops/parts.hpp"

#include <algorithm>

#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/model/adjacency.hpp"

namespace ved::ops {

DotId add_dot(Mesh& mesh, const Vec3& position) {
  require_room(mesh, {.dots = 1});
  const Vec3 checked = settled(position);
  mesh.dots.push_back(checked);
  mesh.layers.follow({}, {}, mesh.dot_count());
  return DotId(mesh.dot_count() - 1);
}

PolygonId add_polygon(Mesh& mesh, const Dots& outline, Style style) {
  if (outline.empty()) fail("a polygon needs at least one dot");

  for (const DotId dot : outline) {
    if (dot >= mesh.dot_count()) {
      fail("there is no dot {}: the object has {}", dot.value, counted(mesh.dot_count(), "dot"));
    }
  }
  Dots in_order = outline;
  std::ranges::sort(in_order);
  if (const auto twice = std::ranges::adjacent_find(in_order); twice != in_order.end())
    fail("dot {} is listed twice", twice->value);
  require_room(mesh, {.polygons = 1, .corners = outline.size()});
  mesh.corners.append(outline);
  mesh.starts.push_back(mesh.corners.size());
  mesh.styles.push_back(style);
  return PolygonId(mesh.polygon_count() - 1);
}

Renumbering erase_dots(Mesh& mesh, const Dots& dots, Progress* progress) {
  const Marks gone = marks_of(mesh.dot_count(), dots);
  Rewrite rewrite(mesh, progress);
  for (const DotId dot : dots) rewrite.erase(dot);
  Dots outline;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    outline.assign(mesh.polygon(id).begin(), mesh.polygon(id).end());
    if (std::erase_if(outline, [&](DotId dot) { return gone[dot]; }) == 0) continue;
    drop_doubled_corners(outline);
    if (outline.size() < 3) {
      rewrite.erase(id);
    } else {
      rewrite.put(id, outline);
    }
  }
  return rewrite.apply(Orphans::keep);
}

Renumbering erase_polygons(Mesh& mesh, const Polygons& polygons, Orphans orphans,
                           Progress* progress) {
  Rewrite rewrite(mesh, progress);
  for (const PolygonId id : watched(polygons, progress)) rewrite.erase(id);
  return rewrite.apply(orphans);
}

/// Blocks of corners are ruled out by their range of dots, which the compiler tests in vectors.
Polygons polygons_at(const Mesh& mesh, const Dots& dots) {
  constexpr std::size_t block = 256;
  if (dots.empty()) return {};
  const std::uint32_t lowest = *std::min_element(dots.begin(), dots.end());
  const std::uint32_t range = *std::max_element(dots.begin(), dots.end()) - lowest;
  const Marks wanted = marks_of(mesh.dot_count(), dots);
  const std::span<const DotId> corners = mesh.corners.span();
  Polygons found;
  for (std::size_t first = 0; first < corners.size(); first += block) {
    if (first + block <= corners.size()) {
      std::uint32_t within = 0;
      for (std::size_t i = 0; i < block; ++i)
        within |= static_cast<std::uint32_t>(corners[first + i].value - lowest <= range);
      if (within == 0) continue;
    }
    PolygonId id = mesh.polygon_at(first);
    for (std::size_t i = first; i < std::min(first + block, corners.size()); ++i) {
      if (i == mesh.starts[id + 1]) id = PolygonId(id + 1);
      if (wanted[corners[i]] != 0 && (found.empty() || found.back() != id)) found.push_back(id);
    }
  }
  return found;
}

Polygons polygons_along(const Mesh& mesh, const Edges& edges) {
  const EdgeIndex wanted(mesh.dot_count(), edges);
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    DotId from = mesh.polygon(id).back();
    for (const DotId to : mesh.polygon(id)) {
      if (wanted.find(Edge::between(from, to)).valid()) return true;
      from = to;
    }
    return false;
  });
}

Mesh extract(const Mesh& mesh, const Dots& dots, const Polygons& polygons, Progress* progress) {
  Dots taken = dots_of(mesh, polygons);
  taken.insert(taken.end(), dots.begin(), dots.end());
  taken = sorted(std::move(taken));
  // A table of new numbers is as long as the mesh, so a small part searches its own dots instead.
  const bool is_small = taken.size() < mesh.dot_count() / 64;
  Dots numbers(is_small ? 0 : mesh.dot_count());
  for (const DotId number : watched(IdRange<DotId>(is_small ? 0 : taken.size()), progress))
    numbers[taken[number]] = number;
  MeshBuilder part;
  part.add_dots(mesh, taken);
  for (const PolygonId id : watched(polygons, progress)) {
    for (const DotId dot : mesh.polygon(id)) {
      part.corners.push_back(
          is_small ? DotId(std::lower_bound(taken.begin(), taken.end(), dot) - taken.begin())
                   : numbers[dot]);
    }
    part.close_polygon(mesh.styles[id]);
  }
  return part.finish();
}

std::vector<Mesh> loose_pieces(const Mesh& mesh, Progress* progress) {
  DisjointSets<DotId> sets = linked_dots(mesh);
  const Marks used = used_dots(mesh);
  for (const DotId dot : mesh.dot_ids()) {
    if (!used[dot]) sets.join(dot, mesh.corners.empty() ? DotId(0) : mesh.corners[0]);
  }
  const std::vector<Dots> groups = sets.groups(all_dots(mesh));
  std::vector<MeshBuilder> builders(groups.size());
  std::vector<std::pair<MeshBuilder*, DotId>> places(mesh.dot_count());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const DotId number : watched(IdRange<DotId>(groups[i].size()), progress))
      places[groups[i][number]] = {&builders[i], number};
    builders[i].add_dots(mesh, groups[i]);
  }
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    MeshBuilder& piece = *places[mesh.polygon(id)[0]].first;
    for (const DotId dot : mesh.polygon(id)) piece.corners.push_back(places[dot].second);
    piece.close_polygon(mesh.styles[id]);
  }
  std::vector<Mesh> pieces;
  pieces.reserve(builders.size());
  for (MeshBuilder& builder : watched(builders, progress)) pieces.push_back(builder.finish());
  return pieces;
}

Renumbering append(Mesh& mesh, const Mesh& other, Progress* progress) {
  require_room(mesh, other.counts());
  Renumbering numbers;
  for (const DotId dot : other.dot_ids()) numbers.dots.emplace_back(mesh.dot_count() + dot);
  for (const PolygonId id : other.polygon_ids()) {
    numbers.polygons.emplace_back(mesh.polygon_count() + id);
  }
  MeshBuilder both;
  const Counts own = mesh.counts();
  const Counts more = other.counts();
  both.reserve({own.dots + more.dots, own.polygons + more.polygons, own.corners + more.corners});
  both.append(mesh);
  stop_if_canceled(progress);
  both.append(other);
  mesh = both.finish();
  return numbers;
}

void set_color(Mesh& mesh, const Polygons& polygons, ColorIndex color) {
  const std::span<Style> styles = mesh.styles.edit_only(polygons);
  for (const PolygonId id : polygons) styles[id].color = color;
}

void set_visibility(Mesh& mesh, const Polygons& polygons, Visibility visibility) {
  const std::span<Style> styles = mesh.styles.edit_only(polygons);
  for (const PolygonId id : polygons) styles[id].visibility = visibility;
}

Polygons make_two_sided(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  const Doubles doubles(mesh, progress);
  Polygons fronts = faces_among(mesh, polygons);
  std::erase_if(fronts, [&](PolygonId id) { return doubles.is_two_sided(id); });
  require_room(mesh, {.polygons = fronts.size(), .corners = 3 * fronts.size()});
  Rewrite rewrite(mesh, progress);
  Polygons backs;
  for (const PolygonId id : watched(fronts, progress, 0.3, 0.7)) {
    backs.push_back(rewrite.add_from(id, reversed(mesh.polygon(id))));
  }
  rewrite.apply();
  return backs;
}

Mesh reordered(const Mesh& mesh, std::span<const PolygonId> order) {
  MeshBuilder builder;
  for (const PolygonId id : order) builder.add_polygon(mesh.polygon(id), mesh.styles[id]);
  Mesh result = builder.finish();
  result.dots = mesh.dots;
  result.layers = mesh.layers;
  return result;
}

}  // namespace ved::ops
