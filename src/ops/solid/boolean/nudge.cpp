#include "ops/solid/boolean/nudge.hpp"

#include <glm/matrix.hpp>
#include <map>

namespace ved::ops {
namespace {

/// Well above rounding, and well below the lattice's tolerance, within which dots merge again.
constexpr double nudge_steps = 64;

/// The unit normals along which a dot is to move, and those along which it is not.
struct Urges {
  std::vector<Vec3> along;
  std::vector<Vec3> held;

  /// By least squares.
  Vec3 step() const {
    constexpr double longest = 6;
    Mat3 spread(1e-4);
    Vec3 sum(0);
    for (const Vec3& way : along) {
      spread += glm::outerProduct(way, way);
      sum += way;
    }
    for (const Vec3& way : held) {
      if (std::ranges::none_of(along, [&](const Vec3& other) { return parallel(way, other); }))
        spread += glm::outerProduct(way, way);
    }
    const Vec3 best = glm::inverse(spread) * sum;
    return best * (nudge_steps * longest / std::max(longest, glm::length(best)));
  }

  static bool parallel(const Vec3& a, const Vec3& b) { return std::abs(glm::dot(a, b)) > 1 - 1e-10; }
  static void add(std::vector<Vec3>& ways, const Vec3& way) {
    constexpr std::size_t most_ways = 64;
    const auto same = [&](const Vec3& other) { return parallel(way, other); };
    if (ways.size() < most_ways && std::ranges::none_of(ways, same)) ways.push_back(way);
  }
};

/// The triangles that lie corner on corner with another, as in a copy.
Marks with_copies(const Operands& operands, std::span<const FlushPair> pairs) {
  Marks copied(operands.triangles.size());
  const auto same = [&](DotId a, DotId b) { return operands.dots[a] == operands.dots[b]; };
  for (const auto& [earlier, later, exact] : pairs) {
    if (exact && std::ranges::is_permutation(operands.triangles[earlier], operands.triangles[later], same))
      copied[earlier] = copied[later] = 1;
  }
  return copied;
}

}  // namespace

bool nudge_apart(Operands& operands, std::span<const FlushPair> pairs, Boolean operation,
                 ExactPairs exact_pairs) {
  if (std::ranges::all_of(pairs, &FlushPair::exact)) return false;
  const Marks copied = with_copies(operands, pairs);
  const auto is_settled = [&](const FlushPair& pair) {
    return pair.exact || (copied[pair.earlier] && copied[pair.later]);
  };
  if (std::ranges::all_of(pairs, is_settled)) return false;

  const ExactPoints points(operands.dots);
  const auto outward = [&](TriangleId id) {
    const Vec3 normal = points.plane(operands.triangles[id]).unit_normal();
    return operands.shell_of(id).facing < 0 ? -normal : normal;
  };
  std::map<DotId, Urges> urges;
  for (const FlushPair& pair : pairs) {
    const OperandShell& earlier = operands.shell_of(pair.earlier);
    // Solids that unite sink into each other. One that cuts stands out, and one that trims swells.
    const bool cuts = earlier.operand != operands.shell_of(pair.later).operand &&
                      (operation == Boolean::intersect ||
                       (operation == Boolean::subtract && earlier.operand == 0));
    const Vec3 way = earlier.facing == 0 ? outward(pair.later) : outward(pair.earlier) * (cuts ? 1.0 : -1.0);
    const bool stays = exact_pairs == ExactPairs::stay && is_settled(pair);
    for (const DotId dot : operands.triangles[pair.later])
      Urges::add(stays ? urges[dot].held : urges[dot].along, way);
  }
  for (const auto& [dot, own] : urges) operands.dots[dot] += LatticePoint(glm::round(own.step()));
  return true;
}

}  // namespace ved::ops
