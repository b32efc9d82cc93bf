#include "ops/tidy/doubles.hpp"

#include <algorithm>

#include "ved/model/adjacency.hpp"

namespace ved::ops {
namespace {

/// The same for every order of the dots.
std::uint64_t hash_of_dots(std::span<const DotId> outline) {
  std::uint64_t sum = 0;
  for (const DotId dot : outline) {
    const std::uint64_t spread = (dot + std::uint64_t{1}) * 0x9e3779b97f4a7c15;
    sum += (spread ^ spread >> 29) * 0xbf58476d1ce4e5b9;
  }
  return sum;
}

enum class Way { forward, backward };

bool same_cycle(std::span<const DotId> first, std::span<const DotId> second, Way way) {
  const std::size_t count = first.size();
  if (second.size() != count) return false;
  const std::size_t step = way == Way::forward ? 1 : count - 1;
  for (std::size_t start = 0; start < count; ++start) {
    std::size_t same = 0;
    while (same < count && first[same] == second[(start + same * step) % count]) ++same;
    if (same == count) return true;
  }
  return false;
}

}  // namespace

Doubles::Doubles(const Mesh& mesh, const Progress* progress) : twins_(mesh.polygon_count()) {
  Buckets<PolygonId> by_lowest_dot(mesh.dot_count(), [&](const auto& put) {
    for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
      const auto outline = mesh.polygon(id);
      if (outline.size() >= 3) put(*std::min_element(outline.begin(), outline.end()), id);
    }
  });
  std::vector<std::pair<std::uint64_t, PolygonId>> faces;
  for (const DotId dot : watched(mesh.dot_ids(), progress)) {
    if (by_lowest_dot[dot].size() < 2) continue;
    faces.clear();
    for (const PolygonId id : by_lowest_dot[dot]) {
      faces.emplace_back(hash_of_dots(mesh.polygon(id)), id);
    }
    std::sort(faces.begin(), faces.end());
    for (std::size_t first = 0, i = 1; i < faces.size(); ++i) {
      if (faces[i].first != faces[first].first) {
        first = i;
        continue;
      }
      const PolygonId original = faces[first].second;
      const PolygonId id = faces[i].second;
      const bool opposite = same_cycle(mesh.polygon(original), mesh.polygon(id), Way::backward);
      if (opposite && !twins_[original].valid()) {
        twins_[original] = id;
        twins_[id] = original;
      } else if (opposite || same_cycle(mesh.polygon(original), mesh.polygon(id), Way::forward)) {
        duplicates_.push_back(id);
      }
    }
  }
  duplicates_ = sorted(std::move(duplicates_));
}

Polygons Doubles::with_twins(const Polygons& polygons) const {
  Marks both = marks_of(twins_.size(), polygons);
  for (const PolygonId id : polygons) {
    if (is_two_sided(id)) both[twin(id)] = 1;
  }
  return marked<PolygonId>(both);
}

bool Doubles::look_alike(const Mesh& mesh, PolygonId first, PolygonId second) const {
  return mesh.styles[first] == mesh.styles[second] && is_two_sided(first) == is_two_sided(second) &&
         (!is_two_sided(first) || mesh.styles[twin(first)] == mesh.styles[twin(second)]);
}

}  // namespace ved::ops
