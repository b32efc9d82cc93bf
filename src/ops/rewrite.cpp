#include "ops/rewrite.hpp"

#include "ops/geometry.hpp"

namespace ved::ops {

void require_room(const Mesh& mesh, const Counts& more) {
  const Counts now = mesh.counts();
  require_within_limits(
      {now.dots + more.dots, now.polygons + more.polygons, now.corners + more.corners});
}

Rewrite::Rewrite(Mesh& mesh, Progress* progress)
    : mesh_(mesh),
      progress_(progress),
      made_(MeshBuilder::with_dots_of(mesh)),
      outline_of_(mesh.polygon_count(), unchanged) {}

DotId Rewrite::add_dot(const Vec3& position, const DotOrigin& origin) {
  stop_if_canceled(progress_);
  return made_.add_dot(settled(position), origin);
}

void Rewrite::move_dot(DotId dot, const Vec3& position) { made_.dots[dot] = settled(position); }

PolygonId Rewrite::add(std::span<const DotId> outline, Style style) {
  stop_if_canceled(progress_);
  outline_of_.push_back(made_.add_polygon(outline, style));
  return PolygonId(outline_of_.size() - 1);
}

PolygonId Rewrite::put(PolygonId source, std::span<const DotId> outline) {
  if (outline_of_[source] < erased) return add_from(source, outline);
  stop_if_canceled(progress_);
  outline_of_[source] = made_.add_polygon(outline, mesh_.styles[source]);
  return source;
}

Dots Rewrite::compact_dots(MeshBuilder& result, Orphans orphans) const {
  const std::size_t count = result.dots.size();
  Marks gone = marks_of(count, erased_dots_);
  if (orphans == Orphans::erase) {
    for (const DotId dot : mesh_.corners) gone[dot] = 1;
    for (const DotId dot : result.corners) gone[dot] = 0;
  }
  Dots numbers(count);
  std::size_t kept = 0;
  for (const DotId dot : IdRange<DotId>(count)) {
    if (gone[dot]) continue;
    result.dots[kept] = result.dots[dot];
    for (std::vector<Vec3>& shape : result.shapes) shape[kept] = shape[dot];
    numbers[dot] = DotId(kept++);
  }
  result.dots.resize(kept);
  if (kept < count) {
    for (DotId& dot : result.corners) dot = numbers[dot];
  }
  return numbers;
}

Renumbering Rewrite::apply(Orphans orphans) {
  const Mesh& old = mesh_;
  MeshBuilder result{.dots = std::move(made_.dots), .shapes = std::exchange(made_.shapes, {})};
  const Mesh made = made_.finish();
  const auto source = [&](PolygonId id) {
    return outline_of_[id] == unchanged ? std::pair(&old, id)
                                        : std::pair(&made, PolygonId(outline_of_[id]));
  };
  const Polygons kept = ids_where<PolygonId>(
      outline_of_.size(), [&](PolygonId id) { return outline_of_[id] != erased; });
  Counts counts{.polygons = kept.size()};
  for (const PolygonId id : kept) {
    const auto [from, place] = source(id);
    counts.corners += from->polygon(place).size();
  }
  require_within_limits(counts);
  result.reserve(counts);

  Renumbering numbers{.polygons = Polygons(outline_of_.size())};
  for (const PolygonId id : kept) {
    stop_if_canceled(progress_);
    const auto [from, place] = source(id);
    numbers.polygons[id] = result.add_polygon(from->polygon(place), from->styles[place]);
  }
  numbers.dots = compact_dots(result, orphans);
  require_within_limits({.dots = result.dots.size()});

  // Arrays that came out the same stay shared with the history.
  Mesh next = result.finish();
  if (next.dots == old.dots) next.dots = old.dots;
  if (next.starts == old.starts) next.starts = old.starts;
  if (next.styles == old.styles) next.styles = old.styles;
  mesh_ = std::move(next);
  return numbers;
}

}  // namespace ved::ops
