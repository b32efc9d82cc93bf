#include "ops/rig/legs.hpp"

#include <algorithm>
#include <cmath>

#include "ops/disjoint_sets.hpp"

namespace ved::ops::rigging {
namespace {

/// Where the foot has narrowed to the leg.
double ankle_height(std::span<const LegSlice> slices, double hip_height) {
  const double length = hip_height - Body::ground;
  const auto layer_at = [&](double share) {
    return std::min<std::size_t>(Body::ground + std::lround(share * length), slices.size() - 1);
  };
  const auto extent = [&](std::size_t y) { return slices[y].box.size().z + 1; };
  double narrowest = extent(layer_at(0.45));
  double longest = 0;
  for (std::size_t y = layer_at(0.1); y < layer_at(0.45); ++y)
    narrowest = std::min(narrowest, extent(y));
  for (std::size_t y = Body::ground; y <= layer_at(0.2); ++y)
    longest = std::max(longest, extent(y));
  if (longest < 1.25 * narrowest) return Body::ground + 0.14 * length;
  std::size_t y = layer_at(0.09);
  while (y < layer_at(0.3) && extent(y) > narrowest + 0.25 * (longest - narrowest)) ++y;
  return y - 0.5;
}

/// Where a hind leg lies farthest behind the line from its knee to its foot, if it clearly does.
std::optional<double> hock_of(const LimbAxis& axis) {
  constexpr int knee = 40;
  std::optional<double> hock;
  double most = 0.03 * axis.length();
  for (int percent = 55; percent <= 85; ++percent) {
    const double line =
        glm::mix(axis.at(knee / 100.0).z, axis.at(1).z, (percent - knee) / (100.0 - knee));
    const double behind = line - axis.at(percent / 100.0).z;
    if (behind <= most) continue;
    most = behind;
    hock = percent / 100.0;
  }
  return hock;
}

}  // namespace

std::vector<Bounds> feet_of(const Body& body) {
  using Number = Id<struct FootprintTag>;
  Voxels prints({body.depths.size().x, 1, body.depths.size().z});
  prints.for_cells([&](const Cell& cell) {
    for (int y = Body::ground; y <= Body::ground + 0.08 * body.height; ++y)
      prints[cell] += body.depths({cell.x, y, cell.z}) > 0 ? 1 : 0;
  });
  DisjointSets<Number> sets(prints.count());
  std::vector<Number> filled;
  prints.for_cells([&](const Cell& cell) {
    if (prints(cell) == 0) return;
    filled.emplace_back(prints.number_of(cell));
    for (const Cell& other : {cell - Cell(1, 0, 0), cell - Cell(0, 0, 1)}) {
      if (prints.has(other) && prints(other) > 0)
        sets.join(filled.back(), Number(prints.number_of(other)));
    }
  });
  std::vector<std::pair<double, Bounds>> ranked;
  for (const std::vector<Number>& group : sets.groups(filled)) {
    auto& [volume, box] = ranked.emplace_back();
    for (const Number number : group) {
      volume += prints(prints.cell_of(number));
      box.add(Vec3(prints.cell_of(number)));
    }
    if (box.min.x == 0) volume /= 3;
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& foot) { return -foot.first; });
  std::vector<Bounds> feet;
  for (const auto& [volume, box] : ranked) {
    if (volume >= 0.05 * ranked[0].first) feet.push_back(box);
  }
  return feet;
}

std::vector<LegSlice> leg_slices(const Body& body, const Bounds& foot) {
  std::vector<LegSlice> slices;
  LegSlice last{foot.center(), foot};
  // A leg widens only slowly toward the outside, so a hand that touches it is left out.
  double outer = foot.max.x;
  for (int y = 0; y < body.depths.size().y; ++y) {
    const bool is_foot = y <= Body::ground + 0.04 * body.height;
    const Bounds window = is_foot ? foot : last.box;
    outer = is_foot ? foot.max.x : std::min(outer, last.box.max.x + 1) + 0.3;
    LegSlice slice;
    double mass = 0;
    for (int z = static_cast<int>(window.min.z) - 2; z <= window.max.z + 2; ++z) {
      for (int x = std::max(static_cast<int>(window.min.x) - 1, 0); x <= outer; ++x) {
        const double depth = body.depths({x, y, z});
        if (depth == 0) continue;
        // Legs that touch are deepest between them, so depth only tells thin from thick.
        const double weight = std::min(depth, 2.0);
        slice.box.add(Vec3(x, y, z));
        slice.middle += Vec3(x, y, z) * weight;
        mass += weight;
      }
    }
    if (mass > 0) last = {slice.middle / mass, slice.box};
    last.middle.y = y;
    last.is_gap = mass == 0;
    slices.push_back(last);
  }
  return slices;
}

std::optional<int> layer_of_trunk(const Body& body, std::span<const LegSlice> slices) {
  const auto lies_beside = [&](const Voxels& voxels, int y, const LegSlice& slice) {
    const int reach = static_cast<int>(slice.radius() / 2) + 1;
    for (int z = -reach; z <= reach; ++z) {
      if (voxels({0, y, cell_at(slice.middle).z + z}) > 0) return true;
    }
    return false;
  };
  const int lowest = Body::ground + static_cast<int>(0.07 * body.height) + 1;
  const int highest = Body::ground + static_cast<int>(0.72 * body.height);
  const auto is_trunk = [&](int y) {
    const int layers = static_cast<int>(0.1 * body.height);
    int solid = 0;
    for (int i = 0; i <= layers; ++i)
      solid += lies_beside(body.depths, y + i, slices[y - 1]) ? 1 : 0;
    return lies_beside(body.depths, y, slices[y - 1]) && solid >= 0.75 * layers;
  };
  int solid = lowest;
  while (solid <= highest && !is_trunk(solid)) ++solid;
  if (solid > highest) return {};
  // Ankles or knees may touch, with a gap above them.
  for (int y = solid + 1; y < 0.6 * body.height; ++y) {
    const LegSlice& below = slices[y - 1];
    if (!below.is_gap && below.box.min.x > 0 && !lies_beside(body.depths, y - 1, below) &&
        is_trunk(y))
      solid = y;
  }
  const auto is_crossed = [&](int y) { return lies_beside(body.crossings, y, slices[y - 1]); };
  if (solid == lowest && is_crossed(Body::ground)) return {};
  // The cells close a narrow gap between the thighs, but the surface still shows where it ends.
  const double limit = solid == lowest ? 0.62 * body.height : solid + 0.25 * body.height;
  for (int y = solid; y <= std::min<double>(limit, highest); ++y) {
    if (is_crossed(y)) return y;
  }
  return solid == lowest ? std::nullopt : std::optional(solid);
}

std::optional<double> top_of_leg(const Body& body, const LegSlice& thigh, double usual) {
  std::optional<double> top;
  for (const BodyPiece& piece : body.pieces) {
    const double y = piece.box.max.y;
    if (!piece.is_central && contains(widened(piece.box, 1), thigh.middle) &&
        y < usual + 0.15 * body.height && y > thigh.middle.y - 1)
      top = std::max(top.value_or(y), y);
  }
  if (!top) return {};
  // A leg that reaches into the trunk turns about a place within its end.
  return *top - std::clamp(*top - thigh.middle.y - 2, 0.0, 0.5 * thigh.radius());
}

LimbJoints leg_joints(const Body& body, std::span<const LegSlice> slices, double hip_height,
                      bool has_hock) {
  const double ankle_y = ankle_height(slices, hip_height);
  // The last slices flare into the trunk.
  const std::size_t top = slices.size() - 1 - (slices.size() - 1) / 12;
  const std::size_t ankle_layer = std::min<std::size_t>(std::lround(ankle_y) + 1, top);
  std::vector<Vec3> points{{slices[top].middle.x, hip_height, slices[top].middle.z}};
  for (std::size_t y = top; y >= ankle_layer; --y) {
    if (y < hip_height) points.push_back(slices[y].middle);
  }
  points.emplace_back(slices[ankle_layer].middle.x, Body::ground, slices[ankle_layer].middle.z);
  const LimbAxis axis(points);

  double ankle = axis.share_of({points.back().x, ankle_y, points.back().z});
  if (has_hock) ankle = hock_of(axis).value_or(ankle);
  ankle = axis.seam(body, {0.72, 0.95}, ankle).value_or(ankle);
  const double knee = axis.joint_near(body, {0.33 * ankle, 0.7 * ankle}, ankle / 2);

  const LegSlice& sole = slices[std::min<std::size_t>(Body::ground + 1, top)];
  const Vec3 toe(sole.middle.x, Body::ground + std::min(0.3 * (ankle_y - Body::ground), 2.0),
                 sole.box.max.z - 0.5);
  return {axis.at(0), axis.at(knee), axis.at(ankle), toe};
}

}  // namespace ved::ops::rigging
