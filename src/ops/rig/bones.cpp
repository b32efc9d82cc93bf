// Whether a point is inside an open surface is a matter of degree. So each bone is probed at a few
// places with a fan of rays, and a piece holds it there if the piece stops nearly all of them.
#include "ops/rig/bones.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>

#include "ved/geometry/nearest.hpp"

namespace ved::ops::rigging {
namespace {

constexpr int probes_per_bone = 6;
constexpr std::size_t rays_per_probe = 12;
constexpr double no_hit = std::numeric_limits<double>::infinity();

double cross_of(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// What a piece is like around one place on a bone.
struct Probe {
  std::array<double, rays_per_probe> hits{};
  double nearest = no_hit;

  Probe() { hits.fill(no_hit); }

  /// For one line of the cross-section, in which the bone is at the origin.
  void add(const Vec2& from, const Vec2& to) {
    static const std::array<Vec2, rays_per_probe> rays = [] {
      std::array<Vec2, rays_per_probe> all{};
      for (std::size_t i = 0; i < all.size(); ++i) all[i] = cos_sin(15 + 360.0 * i / all.size());
      return all;
    }();
    nearest = std::min(nearest, glm::length(nearest_on_segment({from, 0}, {to, 0}, Vec3(0))));
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const double before = cross_of(rays[i], from);
      const double after = cross_of(rays[i], to);
      if ((before > 0) == (after > 0)) continue;
      const double distance = glm::dot(rays[i], glm::mix(from, to, before / (before - after)));
      if (distance >= 0) hits[i] = std::min(hits[i], distance);
    }
  }

  /// Of the limb. It is zero for a sheet that is within `reach`.
  std::optional<double> radius(double reach) {
    std::ranges::sort(hits);
    if (hits[hits.size() - 3] < no_hit) return hits[hits.size() / 2];
    return nearest <= reach && hits[hits.size() / 2] > reach * 4 ? std::optional(0.0)
                                                                 : std::nullopt;
  }
};

std::array<Probe, probes_per_bone> probes_along(const Figure& figure, const Piece& piece,
                                                const Bone& bone) {
  const double length = bone.length();
  const Mat3 axes = axes_facing((bone.to - bone.from) / length);
  const Vec3 step = axes[2] * (probes_per_bone / length);
  std::array<Probe, probes_per_bone> probes;
  for (const PointTriple& triangle : piece.triangles) {
    const TriangleCorners corners = figure.corners(triangle);
    Vec3 levels(0);  // In which the probes are at 0, 1, 2 and so on.
    for (int i = 0; i < 3; ++i) levels[i] = glm::dot(corners[i] - bone.from, step) - 0.5;
    const auto [low, high] = std::minmax({levels.x, levels.y, levels.z});
    if (high < 0 || low >= probes_per_bone) continue;
    for (int level = static_cast<int>(std::max(low, 0.0)); level < probes_per_bone && level < high;
         ++level) {
      std::array<Vec2, 2> ends{};
      std::size_t count = 0;
      for (int i = 0; i < 3; ++i) {
        const int next = (i + 1) % 3;
        if ((levels[i] > level) == (levels[next] > level)) continue;
        const double share = (level - levels[i]) / (levels[next] - levels[i]);
        ends[count++] = Vec2((glm::mix(corners[i], corners[next], share) - bone.from) * axes);
      }
      if (count == 2) probes[level].add(ends[0], ends[1]);
    }
  }
  return probes;
}

struct Holder {
  PieceId piece;
  std::vector<double> radii;  ///< In order, for the probes that it holds.

  double radius() const { return radii[(radii.size() - 1) / 2]; }
};

/// A bone that passes by a solid is not in it, but a sheet or a wire has no inside to be in. A bone
/// that is `astray` makes do with what it passes by.
std::vector<Holder> holders_of(const Figure& figure, const Bone& bone, double reach, bool astray) {
  Bounds box;
  for (const Vec3& end : {bone.from, bone.to}) box.add(end);
  box = widened(box, reach);
  std::vector<Holder> holders;
  for (const PieceId id : IdRange<PieceId>(figure.pieces.size())) {
    const Piece& piece = figure.pieces[id];
    if (!overlap(box, piece.box)) continue;
    const bool is_thin = piece.volume <= 0.012 * glm::length(piece.box.size()) * piece.area;
    Holder holder{id};
    for (Probe& probe : probes_along(figure, piece, bone)) {
      if (const auto radius = probe.radius(is_thin || astray ? reach : -1))
        holder.radii.push_back(*radius);
    }
    std::ranges::sort(holder.radii);
    if (!holder.radii.empty()) holders.push_back(std::move(holder));
  }
  return holders;
}

void probe_bone(const Figure& figure, Bone& bone, bool may_stray) {
  const double reach = 0.01 * figure.size;
  std::vector<Holder> holders = holders_of(figure, bone, reach, false);
  std::size_t held = 0;
  for (const Holder& holder : holders) held += holder.radii.size();
  if (2 * held <= probes_per_bone && may_stray) holders = holders_of(figure, bone, 2 * reach, true);
  bone.radius = reach;
  if (holders.empty()) return;
  const Holder& limb = *std::ranges::max_element(holders, {}, [](const Holder& holder) {
    return std::pair(holder.radii.size(), holder.radius());
  });
  bone.radius = std::max(limb.radius(), reach);
  // A sleeve holds the arm's bone too, but the trunk that the arm is stuck into does not.
  for (const Holder& holder : holders) {
    if (holder.radius() <= 2.2 * bone.radius)
      bone.holders[holder.piece] = 1.0 * holder.radii.size() / probes_per_bone;
  }
}

/// Nor does that arm hold the trunk's bone, which leads to it from a joint that has others.
void leave_hubs_to_trunks(std::span<Bone> bones) {
  for (Bone& bone : bones) {
    const auto is_sibling = [&](const Bone& other) {
      return &other != &bone && other.joint == bone.joint;
    };
    if (bone.holders.size() < 2 || std::ranges::none_of(bones, is_sibling)) continue;
    std::map<PieceId, double> trunks = bone.holders;
    std::erase_if(trunks, [&](const auto& holder) {
      return std::ranges::none_of(bones, [&](const Bone& other) {
        return is_sibling(other) && other.held_by(holder.first) > 0;
      });
    });
    if (!trunks.empty()) bone.holders = std::move(trunks);
  }
}

/// A last joint moves what lies beyond it, unless it is so near the surface that it marks the end.
std::optional<Bone> bone_beyond(const Figure& figure, const Bone& last) {
  const Vec3 direction = (last.to - last.from) / last.length();
  // The joint may lie in its piece or just before it, so the first two hits may be the end.
  std::vector<double> lengths;
  for (const Piece& piece : figure.pieces) {
    if (!contains(widened(piece.box, 0.02 * figure.size), last.to)) continue;
    std::vector<double> hits;
    for (const PointTriple& triangle : piece.triangles) {
      const double distance = ray_distance(last.to, direction, figure.corners(triangle));
      if (distance < no_hit) hits.push_back(distance);
    }
    std::ranges::sort(hits);
    const auto are_one = [&](double a, double b) { return b - a < 1e-6 * figure.size; };
    hits.erase(std::unique(hits.begin(), hits.end(), are_one), hits.end());
    hits.resize(std::min<std::size_t>(hits.size(), 2));
    lengths.insert(lengths.end(), hits.begin(), hits.end());
  }
  std::ranges::sort(lengths, std::greater());
  lengths.resize(std::min<std::size_t>(lengths.size(), 8));
  lengths.push_back(last.length());  // A ray along a sheet hits nothing.
  for (const double length : lengths) {
    if (length < 0.2 * last.length() || length < 0.02 * figure.size) continue;
    Bone bone{.joint = last.child, .from = last.to, .to = last.to + direction * length};
    probe_bone(figure, bone, false);
    const auto is_held = [](const auto& holder) { return holder.second > 0.6; };
    if (std::ranges::any_of(bone.holders, is_held)) return bone;
  }
  return {};
}

/// Many skeletons begin with a joint or two on the floor, which are no part of the body.
bool is_floor_root(const Figure& figure, const Skeleton& skeleton, JointId id) {
  while (id.valid() && skeleton[id].at.y < figure.box.min.y + 0.02 * figure.size)
    id = skeleton[id].parent;
  return !id.valid();
}

}  // namespace

double Bone::remoteness(const Vec3& point) const {
  const Vec3 gap = point - nearest_on_segment(from, to, point);
  const Vec3 way = to - from;
  const double along = glm::dot(gap, way);
  const double beyond = along == 0 ? 0 : along * along / glm::dot(way, way);
  const double width = along > 0 ? end_radius : radius;
  return (glm::dot(gap, gap) - beyond) / radius + 2.5 * beyond / width + 0.01 * radius;
}

std::vector<Bone> bones_of(const Figure& figure, const Skeleton& skeleton,
                           const Progress* progress) {
  std::vector<char> has_child(skeleton.size());
  for (const SkeletonJoint& joint : skeleton) {
    if (joint.parent.valid()) has_child[joint.parent] = 1;
  }
  const auto stub = [&](JointId id) {
    const Vec3& at = skeleton[id].at;
    return Bone{.joint = id, .from = at, .to = at, .radius = std::max(0.03 * figure.size, 1e-30)};
  };
  std::vector<Bone> bones;
  for (const JointId id : IdRange<JointId>(figure.size > 0 ? skeleton.size() : 0)) {
    stop_if_canceled(progress);
    const JointId parent = skeleton[id].parent;
    if (!parent.valid()) {
      if (!has_child[id]) bones.push_back(stub(id));
      continue;
    }
    Bone bone{parent, id, skeleton[parent].at, skeleton[id].at};
    if (bone.length() <= 1e-6 * figure.size) continue;
    const bool is_on_floor = is_floor_root(figure, skeleton, parent);
    probe_bone(figure, bone, !is_on_floor);
    if (const auto beyond = has_child[id] ? std::nullopt : bone_beyond(figure, bone))
      bones.push_back(*beyond);

    double held = 0;
    for (const auto& [piece, share] : bone.holders) held += share;
    if (held >= 0.5 || !is_on_floor) bones.push_back(std::move(bone));
  }
  if (bones.empty()) bones.push_back(stub(JointId(0)));
  leave_hubs_to_trunks(bones);
  for (Bone& bone : bones) {
    const auto next = std::ranges::find(bones, bone.child, &Bone::joint);
    bone.end_radius = next == bones.end() ? bone.radius : std::min(bone.radius, next->radius);
  }
  std::ranges::stable_sort(bones, {}, &Bone::joint);
  return bones;
}

}  // namespace ved::ops::rigging
