#include "ops/rewrite.hpp"

#include "ops/geometry.hpp"

namespace ved::ops {

namespace {

/// Grows a long list as a vector would, but in steps between which the work can stop.
template <class Item>
void make_room(std::vector<Item>& items, std::size_t more, const Progress* progress) {
  constexpr std::size_t step = 1 << 18;
  if (items.size() + more <= items.capacity() || items.size() < step) return;
  std::vector<Item> larger;
  larger.reserve(2 * items.size() + more);
  for (auto from = items.begin(); from != items.end();) {
    stop_if_canceled(progress);
    const auto to = from + std::min<std::ptrdiff_t>(step, items.end() - from);
    larger.insert(larger.end(), std::exchange(from, to), to);
  }
  items = std::move(larger);
}

}  // namespace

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
  const Vec3 place = settled(position);
  make_room(made_.dots, 1, progress_);
  return made_.add_dot(place, origin);
}

void Rewrite::move_dot(DotId dot, const Vec3& position) { made_.dots[dot] = settled(position); }

PolygonId Rewrite::add_outline(std::span<const DotId> outline, Style style) {
  stop_if_canceled(progress_);
  make_room(made_.corners, outline.size(), progress_);
  make_room(made_.starts, 1, progress_);
  make_room(made_.styles, 1, progress_);
  return made_.add_polygon(outline, style);
}

PolygonId Rewrite::add(std::span<const DotId> outline, Style style) {
  make_room(outline_of_, 1, progress_);
  outline_of_.push_back(add_outline(outline, style));
  return PolygonId(outline_of_.size() - 1);
}

PolygonId Rewrite::put(PolygonId source, std::span<const DotId> outline) {
  if (outline_of_[source] < erased) return add_from(source, outline);
  outline_of_[source] = add_outline(outline, mesh_.styles[source]);
  return source;
}

Dots Rewrite::compact_dots(MeshBuilder& result, Orphans orphans) const {
  const std::size_t count = result.dots.size();
  Marks gone = marks_of(count, erased_dots_);
  if (orphans == Orphans::erase) {
    for (const DotId dot : mesh_.corners) gone[dot] = 1;
    for (const DotId dot : watched(result.corners, progress_)) gone[dot] = 0;
  }
  Dots numbers;
  numbers.reserve(count);
  std::size_t kept = 0;
  for (const DotId dot : watched(IdRange<DotId>(count), progress_)) {
    numbers.push_back(gone[dot] ? DotId() : DotId(kept));
    if (gone[dot]) continue;
    result.dots[kept] = result.dots[dot];
    if (!result.sources.empty()) result.recipe.copy(DotId(kept), 0, dot);
    ++kept;
  }
  result.dots.resize(kept);
  if (kept < count) {
    for (DotId& dot : watched(result.corners, progress_)) dot = numbers[dot];
  }
  return numbers;
}

Renumbering Rewrite::apply(Orphans orphans) {
  const Mesh& old = mesh_;
  MeshBuilder result{.dots = std::move(made_.dots)};
  if (!made_.sources.empty())
    result.sources.emplace_back().follow(std::exchange(made_.recipe, {}),
                                         std::exchange(made_.sources, {}), result.dots.size());
  const Mesh made = made_.finish();
  const auto source = [&](PolygonId id) {
    return outline_of_[id] == unchanged ? std::pair(&old, id)
                                        : std::pair(&made, PolygonId(outline_of_[id]));
  };
  Polygons kept;
  kept.reserve(outline_of_.size());
  for (const PolygonId id : watched(IdRange<PolygonId>(outline_of_.size()), progress_)) {
    if (outline_of_[id] != erased) kept.push_back(id);
  }
  Counts counts{.polygons = kept.size()};
  for (const PolygonId id : watched(kept, progress_)) {
    const auto [from, place] = source(id);
    counts.corners += from->polygon(place).size();
  }
  require_within_limits(counts);
  result.reserve(counts);

  Renumbering numbers;
  numbers.polygons.reserve(outline_of_.size());
  for (const PolygonId id : watched(kept, progress_)) {
    stop_if_canceled(progress_);
    const auto [from, place] = source(id);
    numbers.polygons.resize(id);
    numbers.polygons.push_back(result.add_polygon(from->polygon(place), from->styles[place]));
  }
  numbers.polygons.resize(outline_of_.size());
  numbers.dots = compact_dots(result, orphans);
  require_within_limits({.dots = result.dots.size()});

  // Arrays that came out the same stay shared with the history.
  stop_if_canceled(progress_);
  Mesh next = result.finish();
  if (next.dots == old.dots) next.dots = old.dots;
  if (next.starts == old.starts) next.starts = old.starts;
  if (next.styles == old.styles) next.styles = old.styles;
  mesh_ = std::move(next);
  return numbers;
}

}  // namespace ved::ops
