#include "io/animation/part_motion.hpp"

#include "ved/model/track_fitting.hpp"

namespace ved::io {
namespace {

/// Rids degrees of the noise from a quaternion of floats, so that a quarter turn reads 90.
Vec3 neat_angles(const Vec3& degrees) { return glm::round(degrees * 1e4) / 1e4 + 0.0; }

template <class Value>
Track<Value> keys_for(const NodeCurve& curve, double seconds, const TrackFitter<Value>& fitter) {
  if (curve.empty()) return {};
  return fitter.fitted(with_clip_ends(curve.times, seconds));
}

}  // namespace

NodeAsPart::NodeAsPart(const SourceNode& node, const Mat4& parent_place)
    : node_(node), parent_place_(parent_place), parent_axes_(rotation_in(Mat3(parent_place))) {}

Vec3 NodeAsPart::axes() const {
  return parent_axes_ ? neat_angles(angles_of(*parent_axes_ * glm::mat3_cast(node_.rest.turn)))
                      : Vec3(0);
}

bool NodeAsPart::can_follow(const NodeCurves& curves) const {
  if (curves.turn.empty() && curves.scale.empty()) return true;
  const Mat3 shear = glm::inverse(Mat3(node_.rest.matrix())) * Mat3(node_.local);
  return parent_axes_ && rotation_in(shear);
}

Motion NodeAsPart::motion(const NodeCurves& curves, double seconds) const {
  const NodePose& rest = node_.rest;
  const auto move_at = [&](double time, const Vec3&) {
    return Mat3(parent_place_) * (curves.move.vector_at(time) - rest.move) + 0.0;
  };
  const auto turn_at = [&](double time, const Vec3& near) {
    const Quat turn = glm::conjugate(rest.turn) * curves.turn.turn_at(time);
    return neat_angles(angles_of(glm::mat3_cast(turn), near));
  };
  const auto scale_at = [&](double time, const Vec3&) {
    return curves.scale.vector_at(time) / rest.scale;
  };
  Bounds range;
  for (std::size_t i = 0; i < curves.move.times.size(); ++i) {
    const std::vector<double>& times = curves.move.times;
    range.add(move_at(times[i], {}));
    if (i > 0) range.add(move_at(std::lerp(times[i - 1], times[i], 0.25), {}));
  }
  const double move_tolerance = share_tolerance * glm::length(range.size());
  return {keys_for<Vec3>(curves.move, seconds, {move_at, std::max(move_tolerance, 1e-9)}),
          keys_for<Vec3>(curves.turn, seconds, {turn_at, turn_tolerance, gap_between_turns}),
          keys_for<Vec3>(curves.scale, seconds, {scale_at, share_tolerance})};
}

Track<Blend> morph_track(const NodeCurve& weights, const SourceNode& node, std::size_t shape_count,
                         double seconds) {
  const auto blend_at = [&](double time, const Blend&) {
    const std::vector<double> row = weights.at(time);
    Blend blend;
    for (std::uint32_t i = 0; i < std::min(row.size(), shape_count); ++i) {
      const double added = row[i] - (i < node.weights.size() ? node.weights[i] : 0);
      if (added != 0) blend[i] = added;
    }
    return blend;
  };
  Track<Blend> track = keys_for<Blend>(weights, seconds, {blend_at, share_tolerance});
  if (track.size() == 1 && track[0].value.empty()) return {};
  return track;
}

}  // namespace ved::io
