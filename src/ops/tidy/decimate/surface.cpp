#include "ops/tidy/decimate/surface.hpp"

#include <algorithm>

#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/coincident.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/triangulator.hpp"
#include "ved/ops/shape_keys.hpp"

namespace ved::ops {

Surface::Surface(std::span<const Decimated> parts) : parts_(parts) {
  for (const Decimated& part : parts) add_part(part);
}

void Surface::add_part(const Decimated& part) {
  constexpr double float_noise = 1e-6;
  const Mesh& mesh = part.mesh;
  const std::size_t first = positions.size();
  positions.insert(positions.end(), mesh.dots.begin(), mesh.dots.end());
  vertices.resize(positions.size(), {.part = static_cast<std::uint32_t>(first_dots_.size())});
  first_dots_.push_back(first);
  const Doubles& doubles = doubles_.emplace_back(mesh);

  const Dots twins = merge_targets(mesh, marked<DotId>(used_dots(mesh)),
                                   float_noise * glm::length(ved::bounds(mesh).size()));
  for (const DotId dot : twins) welded_.emplace_back(first + dot);
  const Marks chosen = marks_of(mesh.polygon_count(), part.faces);
  for (const PolygonId id : mesh.polygon_ids()) {
    if (chosen[id]) continue;
    for (const DotId dot : mesh.polygon(id)) {
      vertices[first + twins[dot]].fixed = vertices[first + dot].fixed = true;
      welded_[first + dot] = DotId(first + dot);
    }
  }

  Triangulator triangulator;
  for (const PolygonId face : part.faces) {
    if (doubles.is_back(face)) continue;
    const auto vertex = [&](std::uint32_t corner) {
      return welded_[first + mesh.polygon(face)[corner]];
    };
    for (const auto& [a, b, c] : triangulator.split({mesh, face})) {
      const DotTriple triangle{vertex(a), vertex(b), vertex(c)};
      if (uses_a_dot_twice(triangle)) continue;
      alive.emplace_back(triangles.size());
      triangles.push_back(triangle);
      sources_.push_back(face);
    }
  }
}

std::size_t Surface::price(TriangleId id) const {
  const std::size_t sides = doubles_[part_of(id)].is_two_sided(sources_[id]) ? 2 : 1;
  return parts_[part_of(id)].mirror ? 2 * sides : sides;
}

std::array<ColorIndex, 2> Surface::colors(TriangleId id) const {
  const SharedArray<Style>& styles = parts_[part_of(id)].mesh.styles;
  const PolygonId back = doubles_[part_of(id)].twin(sources_[id]);
  return {styles[sources_[id]].color, styles[back.valid() ? back : sources_[id]].color};
}

Bounds Surface::bounds() const {
  Bounds box;
  for (const TriangleId id : alive) {
    for (const DotId vertex : triangles[id]) box.add(positions[vertex]);
  }
  return box;
}

Buckets<TriangleId> Surface::triangles_by_vertex() const {
  return {positions.size(), [&](const auto& put) {
            for (const TriangleId id : alive) {
              for (const DotId vertex : triangles[id]) put(vertex, id);
            }
          }};
}

std::vector<Decimated> Surface::to_parts() const {
  std::vector<Decimated> parts;
  auto begin = alive.begin();
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const auto end = std::partition_point(begin, alive.end(),
                                          [&](TriangleId id) { return part_of(id) == number; });
    parts.push_back(to_part(number, {begin, end}));
    begin = end;
  }
  return parts;
}

Decimated Surface::to_part(std::size_t number, std::span<const TriangleId> own) const {
  Decimated part = parts_[number];
  const Mesh& old = parts_[number].mesh;
  const Doubles& doubles = doubles_[number];
  const std::size_t first = first_dots_[number];
  Rewrite rewrite(part.mesh);
  for (const PolygonId face : part.faces) rewrite.erase(face);
  Polygons made;
  Dots moved;
  const auto put = [&](PolygonId source, Dots& outline) {
    for (DotId& dot : outline) {
      if (vertices[dot].moved) rewrite.move_dot(moved.emplace_back(dot - first), positions[dot]);
      dot = DotId(dot - first);
    }
    made.push_back(rewrite.put(source, outline));
    if (doubles.is_two_sided(source))
      made.push_back(rewrite.put(doubles.twin(source), reversed(outline)));
  };
  Dots outline;
  PolygonId whole;
  for (const TriangleId id : own) {
    const PolygonId source = sources_[id];
    if (source == whole) continue;
    outline.clear();
    for (const DotId dot : old.polygon(source)) {
      if (vertices[welded_[first + dot]].moved) break;
      outline.push_back(welded_[first + dot]);
    }
    if (outline.size() == old.polygon(source).size() && !uses_a_dot_twice(outline)) {
      whole = source;
    } else {
      outline.assign(triangles[id].begin(), triangles[id].end());
    }
    put(source, outline);
  }
  const Renumbering numbers = rewrite.apply();
  part.faces = numbers(made);
  if (!old.shapes.empty()) take_offsets(part.mesh, numbers(sorted(std::move(moved))), old);
  return part;
}

}  // namespace ved::ops
