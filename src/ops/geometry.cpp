#include "ops/geometry.hpp"

#include <algorithm>
#include <unordered_map>

#include "ved/base/error.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/measure.hpp"

namespace ved::ops {

Vec3 settled(Vec3 position) {
  if (!within_limits(position)) {
    fail("a dot would end up more than {:g} from the origin", max_coordinate);
  }
  const double noise = std::min(1e-13 * largest_of(position), 1e-6);
  for (int axis = 0; axis < 3; ++axis) {
    // Adding zero turns a negative zero into a plain one.
    const double whole = std::rint(position[axis]) + 0.0;
    if (std::abs(position[axis] - whole) <= noise) position[axis] = whole;
  }
  return position;
}

double tolerance_of(const Mesh& mesh) {
  const Bounds box = bounds(mesh);
  return 1e-9 * largest_of(box.size()) + 1e-14 * largest_of(box.center());
}

Dots reversed(std::span<const DotId> outline) {
  Dots dots(outline.begin(), outline.end());
  std::reverse(dots.begin() + 1, dots.end());
  return dots;
}

void drop_doubled_corners(Dots& outline) {
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  if (outline.size() > 1 && outline.front() == outline.back()) outline.pop_back();
}

std::vector<Dots> simple_loops(const Dots& outline) {
  if (outline.size() >= 3 && !uses_a_dot_twice(outline)) return {outline};
  std::vector<Dots> loops;
  Dots path;
  std::unordered_map<std::uint32_t, std::size_t> place;
  for (const DotId dot : outline) {
    const auto [known, is_new] = place.try_emplace(dot, path.size());
    if (is_new) {
      path.push_back(dot);
      continue;
    }
    loops.emplace_back(path.begin() + known->second, path.end());
    for (; path.back() != dot; path.pop_back()) place.erase(path.back());
  }
  loops.push_back(std::move(path));
  std::erase_if(loops, [](const Dots& loop) { return loop.size() < 3; });
  return loops;
}

bool stays_between(const Mesh& mesh, DotId before, DotId at, DotId after) {
  const double length = glm::distance(mesh.dots[before], mesh.dots[after]);
  const double share = length == 0 ? 0 : glm::distance(mesh.dots[before], mesh.dots[at]) / length;
  return mesh.layers.stay_within({before, after, share}, at, Vec3(0), fold_tolerance / 8 * length);
}

}  // namespace ved::ops
