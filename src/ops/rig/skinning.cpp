#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <cmath>

#include "ops/rig/binding.hpp"

namespace ved::ops {
namespace {

/// How much weight would have to change joints, from 0 to 1.
double weight_difference(const SkinWeights& one, const SkinWeights& other) {
  if (one == other) return 0;
  double in_common = 0;
  for (const auto& [joint, share] : one.shares())
    in_common += std::min(share, other.share_of(joint));
  return 1 - in_common;
}

/// What becomes of a dot's `own` weights when the computed ones go from `before` to `after`.
SkinWeights following(const SkinWeights& own, const SkinWeights& before, const SkinWeights& after) {
  if (before == after) return own;
  if (weight_difference(own, before) < 0.02) return after;
  // A hard border between kept and new weights would crease the surface.
  const double part = std::clamp((weight_difference(before, after) - 0.03) / 0.2, 0.0, 1.0);
  if (part == 0) return own;
  std::vector<JointShare> shares;
  for (const auto& [joint, share] : own.shares()) shares.push_back({joint, share * (1 - part)});
  for (const auto& [joint, share] : after.shares()) shares.push_back({joint, share * part});
  return SkinWeights::of(shares);
}

std::vector<SkinWeights> weights_at(std::span<const rigging::PointId> points,
                                    std::span<const SkinWeights> of_points) {
  std::vector<SkinWeights> weights;
  weights.reserve(points.size());
  for (const rigging::PointId point : points) weights.push_back(of_points[point]);
  return weights;
}

/// Marks the pieces that a new or moved bone runs through.
std::vector<char> pieces_with_new_bones(const rigging::Figure& figure,
                                        std::span<const rigging::Bone> before,
                                        std::span<const rigging::Bone> after) {
  std::vector<char> marks(figure.pieces.size());
  for (const rigging::Bone& bone : after) {
    const auto is_same = [&](const rigging::Bone& old) {
      return old.from == bone.from && old.to == bone.to;
    };
    if (std::ranges::any_of(before, is_same)) continue;
    for (const auto& [piece, share] : bone.holders) marks[piece] = 1;
  }
  return marks;
}

}  // namespace

double symmetry_plane(std::span<const Mesh> parts, const Progress* progress) {
  return rigging::symmetry_plane(rigging::Figure(parts, progress));
}

PartWeights bind_skin(std::span<const Mesh> parts, const Skeleton& skeleton, Progress* progress) {
  const rigging::Figure figure(parts, progress);
  const std::vector<SkinWeights> weights =
      point_weights(figure, skeleton, bones_of(figure, skeleton, progress), progress);
  PartWeights all;
  for (const auto& points : figure.points_of_parts) all.push_back(weights_at(points, weights));
  return all;
}

// The model is bound to both skeletons. Where the two results agree, the change does not matter,
// and so an author's weights stay.
PartWeights rebind_skin(std::span<const Mesh> parts, const Skeleton& before, const Skeleton& after,
                        Progress* progress) {
  const rigging::Figure figure(parts, progress);
  std::vector<rigging::Bone> old_bones;
  std::vector<rigging::Bone> new_bones;
  std::vector<SkinWeights> old_weights;
  std::vector<SkinWeights> new_weights;
  tbb::parallel_invoke(
      [&] {
        old_bones = bones_of(figure, before, progress);
        old_weights = point_weights(figure, before, old_bones, Phase(progress));
      },
      [&] {
        new_bones = bones_of(figure, after, progress);
        new_weights = point_weights(figure, after, new_bones, progress);
      });
  const std::vector<char> has_new_bone = pieces_with_new_bones(figure, old_bones, new_bones);
  PartWeights all;
  for (const Mesh& part : parts) {
    const std::vector<rigging::PointId>& points = figure.points_of_parts[all.size()];
    std::vector<SkinWeights> weights = skin_of(part).to_vector();
    for (const DotId dot : watched(IdRange<DotId>(weights.size()), progress))
      weights[dot] = following(weights[dot], old_weights[points[dot]], new_weights[points[dot]]);
    const auto is_reached = [&](rigging::PointId point) {
      return has_new_bone[figure.piece_of[point]] != 0;
    };
    if (weights.empty() && std::ranges::any_of(points, is_reached))
      weights = weights_at(points, new_weights);
    all.push_back(std::move(weights));
  }
  return all;
}

}  // namespace ved::ops
