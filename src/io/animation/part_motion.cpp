#include "io/animation/part_motion.hpp"

#include <algorithm>
#include <cmath>

#include "io/streams/encoding.hpp"
#include "ved/base/error.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::io {
namespace {

// Shares of the model's size.
constexpr double finest_move = 1e-5;
constexpr double coarsest_move = 1e-4;

/// To a decimal place that is far below the tolerance. That takes out the noise of 32-bit floats,
/// so that a quarter turn reads 90, and keeps documents small.
Vec3 rounded_for(const Vec3& value, double tolerance) {
  double steps = 1;
  while (steps * tolerance < 100) steps *= 10;
  return glm::round(value * steps) / steps + 0.0;
}

/// About `gap_between_turns`, whose sines would be most of an import's time. Small
/// changes of the angles add up as vectors along their axes, and only x and z are not at right
/// angles.
double rough_gap_between_turns(const Vec3& one, const Vec3& other) {
  const Vec3 change = other - one;
  const double slant = portable::sin(glm::radians(one.y));
  const double gap =
      std::sqrt(std::abs(glm::dot(change, change) - 2 * change.x * change.z * slant));
  const double sum = std::abs(change.x) + std::abs(change.y) + std::abs(change.z);
  return sum * glm::radians(sum) / 2 <= gap / 10 ? gap : gap_between_turns(one, other);
}

/// A track that does nothing has no keys.
template <class Value>
Track<Value> keys_for(const std::vector<double>& times, double seconds,
                      const TrackFitter<Value>& fitter, const Value& at_rest) {
  const std::vector<Key<Value>> keys = fitter.fitted(with_clip_ends(times, seconds));
  if (keys.size() == 1 && fitter.gap(keys[0].value, at_rest) <= fitter.tolerance / 10) return {};
  return keys;
}

template <class Value>
Value value_at_or(const NodeCurve<Value>& curve, double time, const Value& otherwise) {
  return curve.empty() ? otherwise : curve.at(time);
}

template <class VectorAt>
Bounds range_over(const std::vector<double>& times, const VectorAt& vector_at) {
  Bounds range;
  range.add(vector_at(0));
  for (std::size_t i = 0; i < times.size(); ++i) {
    range.add(vector_at(times[i]));
    if (i > 0) range.add(vector_at(std::lerp(times[i - 1], times[i], 0.25)));
  }
  return range;
}

}  // namespace

NodeAsPart::NodeAsPart(const SourceNode& node, NodeId id, const StoredPose& pose, bool turns)
    : node_(node),
      is_displaced_(pose.is_displaced[id] != 0),
      pivot_(pose.places[id][3]),
      stored_(node.rest) {
  const Mat4 parent = node.parent.valid() ? pose.places[node.parent] : Mat4(1);
  parent_linear_ = Mat3(parent);
  if (!turns && !is_displaced_) return;
  Mat3 linear(pose.places[id]);
  if (!std::isnormal(glm::determinant(parent_linear_) * glm::determinant(linear)))
    fail("the node {} is flat, and so cannot be turned", excerpt(node.name));
  if (!rotation_in(parent_linear_)) {
    outer_stretch_ = stretch_in(parent_linear_);
    parent_linear_ = outer_stretch_->inverse().matrix() * parent_linear_;
  }
  if (!is_without_shear(linear)) {
    inner_stretch_ = stretch_in(linear).inverse();
    linear = inner_stretch_->matrix() * linear;
  }
  if (!is_displaced_ && !outer_stretch_ && !inner_stretch_) return;
  stored_ = pose_in(Mat4(glm::inverse(parent_linear_) * linear), node.rest.scale);
  stored_.move = Vec3(glm::inverse(parent) * glm::dvec4(pivot_, 1));
}

Vec3 NodeAsPart::axes() const {
  const std::optional<Mat3> parent_axes = rotation_in(parent_linear_);
  if (!parent_axes) return Vec3(0);
  return rounded_for(angles_of(*parent_axes * glm::mat3_cast(stored_.turn)), turn_tolerance);
}

Motion NodeAsPart::motion(const NodeCurves& curves, double seconds, double model_size) const {
  const NodePose& rest = node_.rest;
  const bool is_always_keyed = is_displaced_ || outer_stretch_ || inner_stretch_;
  Motion motion;
  if (is_always_keyed || !curves.move.empty()) {
    const auto move_at = [&](double time) {
      return parent_linear_ * (value_at_or(curves.move, time, rest.move) - stored_.move);
    };
    const double range = glm::length(range_over(curves.move.times, move_at).size());
    const double tolerance =
        std::clamp(share_tolerance * range, finest_move * model_size, coarsest_move * model_size);
    const auto key_at = [&](double time, const Vec3&) {
      return rounded_for(move_at(time), tolerance);
    };
    motion.move = keys_for<Vec3>(curves.move.times, seconds, {key_at, tolerance}, Vec3(0));
  }
  if (is_always_keyed || !curves.turn.empty()) {
    const auto key_at = [&](double time, const Vec3& near) {
      const Quat turn = glm::conjugate(stored_.turn) * value_at_or(curves.turn, time, rest.turn);
      return rounded_for(angles_of(glm::mat3_cast(turn), near), turn_tolerance);
    };
    motion.turn = keys_for<Vec3>(curves.turn.times, seconds,
                                 {key_at, turn_tolerance, rough_gap_between_turns}, Vec3(0));
  }
  if (is_always_keyed || !curves.scale.empty()) {
    const auto scale_at = [&](double time) {
      return value_at_or(curves.scale, time, rest.scale) / stored_.scale;
    };
    const Vec3 most =
        range_over(curves.scale.times, [&](double time) { return glm::abs(scale_at(time)); }).max;
    // What grows from a speck has large factors on all axes, and needs them no more exactly.
    const double tolerance = share_tolerance * std::max(1.0, std::min({most.x, most.y, most.z}));
    const auto key_at = [&](double time, const Vec3&) {
      return rounded_for(scale_at(time), tolerance);
    };
    motion.scale = keys_for<Vec3>(curves.scale.times, seconds, {key_at, tolerance}, Vec3(1));
  }
  return motion;
}

Track<Blend> morph_track(const MorphCurve& weights, const SourceNode& node, std::size_t shape_count,
                         double seconds) {
  if (weights.empty()) return {};
  const auto blend_at = [&](double time, const Blend&) {
    const std::vector<double> row = weights.at(time);
    Blend blend;
    for (std::uint32_t i = 0; i < std::min(row.size(), shape_count); ++i) {
      const double added = row[i] - (i < node.weights.size() ? node.weights[i] : 0);
      if (added != 0) blend[i] = added;
    }
    return blend;
  };
  return keys_for<Blend>(weights.times, seconds, {blend_at, share_tolerance}, {});
}

}  // namespace ved::io
