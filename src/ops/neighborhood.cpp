#include "ops/neighborhood.hpp"

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>

#include "ops/rewrite.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops {
namespace {

template <class IdType>
IdType place_in(const std::vector<IdType>& ids, IdType id) {
  return IdType(std::lower_bound(ids.begin(), ids.end(), id) - ids.begin());
}

/// The other way. An element that is new in the copy comes after the `count` of the whole.
template <class IdType>
IdType number_in(const std::vector<IdType>& ids, std::size_t count, IdType place) {
  return place < ids.size() ? ids[place] : IdType(count + place - ids.size());
}

/// Puts the first items at `places`, and the rest at the end.
template <class T, class Places>
void write_back(SharedArray<T>& array, const Places& places, std::span<const T> items) {
  Runs runs;
  for (const std::size_t place : places) add_run(runs, {place, place + 1});
  const std::size_t end = array.size();
  const std::span<T> all = array.edit_runs(runs, end + items.size() - places.size());
  for (std::size_t i = 0; i < items.size(); ++i)
    all[i < places.size() ? std::size_t{places[i]} : end + i - places.size()] = items[i];
}

template <class T>
void replace_end(SharedArray<T>& array, std::size_t first, std::span<const T> items) {
  const std::size_t size = first + items.size();
  const std::array runs{Run{first, std::min(array.size(), size)}};
  std::ranges::copy(items, array.edit_runs(runs, size).begin() + first);
}

/// Its elements keep their order, so that an algorithm meets them as it would in the whole.
class Neighborhood {
 public:
  Neighborhood(const Mesh& whole, const Polygons& faces)
      : polygons_(polygons_at(whole, dots_of(whole, faces))),
        dots_(dots_of(whole, polygons_)),
        mesh_(extract(whole, {}, polygons_)) {
    for (const PolygonId id : faces) faces_.push_back(place_in(polygons_, id));
  }

  /// False if the edit did more than to replace elements and add some.
  bool edit(const LocalEdit& change) {
    const SharedArray<std::uint32_t> starts = mesh_.starts;
    const Renumbering numbers = change(mesh_, faces_);
    return numbers.dots[dots_.size() - 1] == dots_.size() - 1 &&
           numbers.polygons[polygons_.size() - 1] == polygons_.size() - 1 &&
           std::equal(starts.begin(), starts.end(), mesh_.starts.begin());
  }

  /// Nothing if the tool took old elements away, or moved them.
  std::optional<Polygons> split(Mesh& whole, const LocalSplit& tool) {
    const Mesh before = mesh_;
    Polygons made = tool(mesh_, faces_);
    if (mesh_ == before) return made.empty() ? std::optional(made) : std::nullopt;
    if (mesh_.polygon_count() < polygons_.size() || mesh_.dot_count() < dots_.size() ||
        !std::equal(before.dots.begin(), before.dots.end(), mesh_.dots.begin()))
      return std::nullopt;

    std::vector<Dots> outlines;
    for (const PolygonId id : mesh_.polygon_ids()) {
      Dots& outline = outlines.emplace_back();
      for (const DotId dot : mesh_.polygon(id))
        outline.push_back(number_in(dots_, whole.dot_count(), dot));
    }
    for (PolygonId& id : made) id = number_in(polygons_, whole.polygon_count(), id);
    require_room(whole,
                 {mesh_.dot_count() - dots_.size(), mesh_.polygon_count() - polygons_.size(),
                  std::max(mesh_.corners.size(), before.corners.size()) - before.corners.size()});
    replace_outlines(whole, polygons_, outlines);
    write_all_but_outlines(whole);
    return made;
  }

  void write_into(Mesh& whole) const {
    std::vector<std::size_t> places;
    for (const PolygonId id : polygons_) {
      for (std::size_t i = whole.starts[id]; i < whole.starts[id + 1]; ++i) places.push_back(i);
    }
    Dots corners;
    for (const DotId dot : mesh_.corners)
      corners.push_back(number_in(dots_, whole.dot_count(), dot));
    std::vector<std::uint32_t> ends;
    for (const std::uint32_t end : mesh_.starts.span().subspan(polygons_.size() + 1))
      ends.push_back(whole.corners.size() + end - places.size());
    require_room(whole,
                 {mesh_.dot_count() - dots_.size(), ends.size(), corners.size() - places.size()});

    write_back<DotId>(whole.corners, places, corners);
    whole.starts.append(ends);
    write_all_but_outlines(whole);
  }

 private:
  void write_all_but_outlines(Mesh& whole) const {
    write_back(whole.styles, polygons_, mesh_.styles.span());
    write_back(whole.dots, dots_, mesh_.dots.span());
    LayerRecipe recipe;
    const std::size_t count = whole.dot_count() + dots_.size() - mesh_.dot_count();
    for (const DotId dot : mesh_.dot_ids()) recipe.copy(number_in(dots_, count, dot), 0, dot);
    whole.layers.follow(recipe, {&mesh_.layers, 1}, whole.dot_count());
  }

  Polygons polygons_;
  Dots dots_;
  Mesh mesh_;
  Polygons faces_;
};

}  // namespace

Polygons faces_near(const Mesh& mesh, const Bounds& box) {
  // Each dot gets a bit for each side of the box that it is beyond. A face is clear of the box if
  // all its dots share one.
  using Range = tbb::blocked_range<std::size_t>;
  constexpr std::size_t grain = 50'000;
  std::vector<std::uint8_t> sides(mesh.dot_count());
  tbb::parallel_for(Range(0, sides.size(), grain),
                    [dots = mesh.dots.data(), bits = sides.data(), box](const Range& range) {
                      for (std::size_t i = range.begin(), end = range.end(); i < end; ++i) {
                        const Vec3 dot = dots[i];
                        bits[i] = int{dot.x < box.min.x} | int{dot.x > box.max.x} << 1 |
                                  int{dot.y < box.min.y} << 2 | int{dot.y > box.max.y} << 3 |
                                  int{dot.z < box.min.z} << 4 | int{dot.z > box.max.z} << 5;
                      }
                    });
  tbb::concurrent_vector<PolygonId> near;
  tbb::parallel_for(Range(0, mesh.polygon_count(), grain),
                    [&, starts = mesh.starts.data(), corners = mesh.corners.data(),
                     bits = sides.data()](const Range& range) {
                      for (std::size_t id = range.begin(), end = range.end(); id < end; ++id) {
                        if (starts[id + 1] - starts[id] < 3) continue;
                        const DotId* corner = corners + starts[id];
                        unsigned shared = bits[corner[0]] & bits[corner[1]] & bits[corner[2]];
                        for (corner += 3; corner < corners + starts[id + 1]; ++corner)
                          shared &= bits[*corner];
                        if (shared == 0) near.emplace_back(id);
                      }
                    });
  return sorted(Polygons(near.begin(), near.end()));
}

Polygons edit_locally(Mesh& mesh, const Polygons& faces, const LocalEdit& edit) {
  if (!faces.empty() && faces.size() < mesh.polygon_count() / 64) {
    Neighborhood around(mesh, faces);
    bool fits = false;
    try {
      fits = around.edit(edit);
    } catch (const Canceled&) {
      throw;
    } catch (const Error&) {
      // It would name elements by the copy's numbers, so the whole mesh must tell it.
    }
    if (fits) {
      around.write_into(mesh);
      return faces;
    }
  }
  return edit(mesh, faces)(faces);
}

Polygons split_locally(Mesh& mesh, const Polygons& faces, const LocalSplit& split) {
  if (!faces.empty() && faces.size() < mesh.polygon_count() / 16) {
    if (std::optional<Polygons> made = Neighborhood(mesh, faces).split(mesh, split))
      return std::move(*made);
  }
  return split(mesh, faces);
}

void replace_outlines(Mesh& mesh, const Polygons& polygons, std::span<const Dots> outlines) {
  // Only what follows the first of them moves.
  const std::size_t first = mesh.starts[polygons.front()];
  Dots corners;
  std::vector<std::uint32_t> ends;
  const auto add = [&](std::span<const DotId> outline) {
    corners.insert(corners.end(), outline.begin(), outline.end());
    ends.push_back(first + corners.size());
  };
  std::size_t used = 0;
  for (PolygonId id = polygons.front(); id < mesh.polygon_count(); id = PolygonId(id + 1))
    add(used < polygons.size() && polygons[used] == id ? outlines[used++] : mesh.polygon(id));
  for (const Dots& outline : outlines.subspan(used)) add(outline);
  replace_end<DotId>(mesh.corners, first, corners);
  replace_end<std::uint32_t>(mesh.starts, polygons.front() + 1, ends);
}

}  // namespace ved::ops
