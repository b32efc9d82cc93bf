#include "ops/tidy/decimate/surface.hpp"

#include <algorithm>

#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/decimate/welding.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/ops/shape_keys.hpp"

namespace ved::ops {

Surface::Surface(std::span<const Decimated> parts, Progress* progress)
    : parts_(parts), progress_(progress) {
  std::size_t count = 0;
  for (const Decimated& part : parts) {
    for (const PolygonId face : part.faces) count += part.mesh.polygon(face).size() - 2;
  }
  triangles.reserve(count);
  alive.reserve(count);
  sources_.reserve(count);
  for (const Decimated& part : parts) add_part(part);
  has_shapes_ =
      std::ranges::any_of(parts, [](const Decimated& part) { return !part.mesh.shapes().empty(); });
  if (std::ranges::any_of(parts, [](const Decimated& part) { return !part.mesh.layers.empty(); }))
    merged_into_ = welded_;
}

void Surface::add_part(const Decimated& part) {
  const Mesh& mesh = part.mesh;
  const std::size_t first = positions.size();
  positions.insert(positions.end(), mesh.dots.begin(), mesh.dots.end());
  vertices.resize(positions.size(), {.part = static_cast<std::uint32_t>(first_dots_.size())});
  for (const DotId dot : mesh.dot_ids()) vertices[first + dot].dot = DotId(first + dot);
  first_dots_.push_back(first);
  const Doubles& doubles = doubles_.emplace_back(mesh, progress_);

  const Welding welding = welding_of(part, progress_);
  for (const DotId dot : mesh.dot_ids()) {
    welded_.emplace_back(first + welding.targets[dot]);
    vertices[first + dot].fixed = welding.fixed[dot] != 0;
  }

  Triangulator triangulator;
  for (const PolygonId face : watched(part.faces, progress_)) {
    if (doubles.is_back(face)) continue;
    const PolygonId back = doubles.is_two_sided(face) ? doubles.twin(face) : face;
    const Source source{face,
                        {mesh.styles[face].color, mesh.styles[back].color},
                        static_cast<std::uint32_t>((back != face ? 2 : 1) * part.places.size())};
    const auto vertex = [&](std::uint32_t corner) {
      return welded_[first + mesh.polygon(face)[corner]];
    };
    for (const auto& [a, b, c] : triangulator.split({mesh, face})) {
      const DotTriple triangle{vertex(a), vertex(b), vertex(c)};
      if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0])
        continue;
      alive.emplace_back(triangles.size());
      triangles.push_back(triangle);
      sources_.push_back(source);
    }
  }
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
            for (const TriangleId id : watched(alive, progress_)) {
              for (const DotId vertex : triangles[id]) put(vertex, id);
            }
          }};
}

Surface::Survivors Surface::compact() {
  Marks used(positions.size());
  keep_only(triangles, alive);
  keep_only(sources_, alive);
  for (const DotTriple& triangle : triangles)
    used[triangle[0]] = used[triangle[1]] = used[triangle[2]] = 1;
  Survivors survivors{marked<DotId>(used), alive};

  Dots numbers(positions.size());
  for (const DotId vertex : IdRange<DotId>(survivors.vertices.size()))
    numbers[survivors.vertices[vertex]] = vertex;
  for (const TriangleId id : IdRange<TriangleId>(alive.size())) {
    alive[id] = id;
    for (DotId& vertex : triangles[id]) vertex = numbers[vertex];
  }
  keep_only(positions, survivors.vertices);
  keep_only(vertices, survivors.vertices);
  return survivors;
}

Marks Surface::unmoved_dots() const {
  Marks unmoved(welded_.size());
  for (const Vertex& vertex : vertices) unmoved[vertex.dot] = static_cast<char>(!vertex.moved);
  return unmoved;
}

/// Whether the triangle's face is as it was. If so, `outline` is its dots, as the part numbers
/// them.
bool Surface::is_whole(TriangleId id, const Marks& unmoved, Dots& outline) const {
  const std::size_t first = first_dots_[part_of(id)];
  outline.clear();
  for (const DotId dot : parts_[part_of(id)].mesh.polygon(sources_[id].face)) {
    if (!unmoved[welded_[first + dot]]) return false;
    outline.emplace_back(welded_[first + dot] - first);
  }
  return !uses_a_dot_twice(outline);
}

std::size_t Surface::face_count() const {
  const Marks unmoved = unmoved_dots();
  std::size_t count = 0;
  Dots outline;
  std::pair<std::uint32_t, PolygonId> whole;
  for (const TriangleId id : watched(alive, progress_)) {
    const std::pair source(part_of(id), sources_[id].face);
    if (source == whole) continue;
    if (is_whole(id, unmoved, outline)) whole = source;
    count += price(id);
  }
  return count;
}

std::vector<Decimated> Surface::to_parts() const {
  const Marks unmoved = unmoved_dots();
  std::vector<Decimated> parts;
  auto begin = alive.begin();
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const auto end = std::partition_point(begin, alive.end(),
                                          [&](TriangleId id) { return part_of(id) == number; });
    parts.push_back(to_part(number, {begin, end}, unmoved));
    begin = end;
  }
  return parts;
}

/// For each dot of a part, the one that it has gone into, by its place in `numbers`.
Dots Surface::survivors_of(std::size_t part, const Dots& numbers) const {
  const std::size_t first = first_dots_[part];
  Dots survivors;
  survivors.reserve(numbers.size());
  for (DotId dot : IdRange<DotId>(numbers.size())) {
    for (dot = DotId(first + dot); merged_into_[dot] != dot;) dot = merged_into_[dot];
    survivors.push_back(numbers[dot - first]);
  }
  return survivors;
}

Decimated Surface::to_part(std::size_t number, std::span<const TriangleId> own,
                           const Marks& unmoved) const {
  Decimated part = parts_[number];
  const Mesh& old = parts_[number].mesh;
  const Doubles& doubles = doubles_[number];
  const std::size_t first = first_dots_[number];
  Rewrite rewrite(part.mesh, progress_);
  for (const PolygonId face : part.faces) rewrite.erase(face);
  Polygons made;
  Dots moved;
  Dots outline;
  PolygonId whole;
  for (const TriangleId id : watched(own, progress_)) {
    const PolygonId source = sources_[id].face;
    if (source == whole) continue;
    if (is_whole(id, unmoved, outline)) {
      whole = source;
    } else {
      outline.clear();
      for (const DotId vertex : triangles[id]) {
        const DotId dot = outline.emplace_back(vertices[vertex].dot - first);
        if (vertices[vertex].moved) rewrite.move_dot(moved.emplace_back(dot), positions[vertex]);
      }
    }
    made.push_back(rewrite.put(source, outline));
    if (doubles.is_two_sided(source))
      made.push_back(rewrite.put(doubles.twin(source), reversed(outline)));
  }
  const Renumbering numbers = rewrite.apply();
  part.faces = numbers(made);
  if (!old.layers.empty())
    take_merged_layers(part.mesh, numbers(sorted(std::move(moved))), old,
                       survivors_of(number, numbers.dots), progress_);
  return part;
}

}  // namespace ved::ops
