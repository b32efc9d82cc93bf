#include "io/animation/node_animation.hpp"

#include <algorithm>
#include <set>

#include "io/streams/encoding.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::io {
namespace {

/// The key at or before a time, and how far it is to the next, from 0 to 1.
std::pair<std::size_t, double> place_on(const NodeCurve& curve, double time) {
  const std::vector<double>& times = curve.times;
  const std::size_t next = std::ranges::upper_bound(times, time) - times.begin();
  if (next == 0) return {0, 0};
  if (next == times.size() || curve.kind == NodeCurve::Kind::step) return {next - 1, 0};
  return {next - 1, (time - times[next - 1]) / (times[next] - times[next - 1])};
}

Quat quat_in(std::span<const double> row) {
  return glm::normalize(Quat(row[3], row[0], row[1], row[2]));
}

void require_sound(const NodeCurve& curve, const SourceClip& clip) {
  const auto is_finite = [](double number) { return std::abs(number) <= max_coordinate; };
  if (!std::ranges::all_of(curve.times, is_finite) ||
      !std::ranges::all_of(curve.numbers, is_finite))
    fail("the clip {} has a key that is not finite", excerpt(clip.name));
  if (!std::ranges::is_sorted(curve.times))
    fail("the keys of the clip {} are out of order", excerpt(clip.name));
}

/// Exporters write curves for all nodes, of which most only repeat the rest pose, nearly.
template <class IsAtRest>
void drop_if_idle(NodeCurve& curve, const IsAtRest& is_at_rest) {
  for (std::size_t i = 0; i < curve.times.size(); ++i) {
    const double next = curve.times[std::min(i + 1, curve.times.size() - 1)];
    for (const double share : {0.0, 0.25, 0.5}) {
      if (!is_at_rest(std::lerp(curve.times[i], next, share))) return;
    }
  }
  curve = {};
}

void drop_idle_curves(NodeCurves& curves, const NodePose& rest) {
  const auto stays = [](const Vec3& value, const Vec3& at_rest) {
    return glm::distance(value, at_rest) <= 1e-6 * glm::length(at_rest);
  };
  drop_if_idle(curves.move,
               [&](double time) { return stays(curves.move.vector_at(time), rest.move); });
  drop_if_idle(curves.scale,
               [&](double time) { return stays(curves.scale.vector_at(time), rest.scale); });
  drop_if_idle(curves.turn, [&](double time) {
    return degrees_between(curves.turn.turn_at(time), rest.turn) < turn_tolerance / 10;
  });
}

}  // namespace

Mat4 NodePose::matrix() const {
  Mat4 all = glm::mat4_cast(turn);
  for (int axis = 0; axis < 3; ++axis) all[axis] *= scale[axis];
  all[3] = glm::dvec4(move, 1);
  return all;
}

NodePose pose_in(const Mat4& matrix) {
  NodePose pose{.move = Vec3(matrix[3])};
  Mat3 axes(matrix);
  const double sign = glm::determinant(axes) < 0 ? -1 : 1;
  for (int axis = 0; axis < 3; ++axis) {
    pose.scale[axis] = sign * glm::length(axes[axis]);
    axes[axis] = sign * unit_or_zero(axes[axis]);
  }
  pose.turn = glm::normalize(glm::quat_cast(axes));
  return pose;
}

std::vector<double> NodeCurve::at(double time) const {
  const auto [key, share] = place_on(*this, time);
  const std::size_t next = std::min(key + 1, times.size() - 1);
  std::vector<double> row(width);
  for (std::size_t i = 0; i < width; ++i) {
    const auto number = [&](std::size_t place) { return numbers[place * width + i]; };
    if (kind != Kind::cubic) {
      row[i] = std::lerp(number(key), number(next), share);
      continue;
    }
    // Hermite's curve, as in appendix C of the glTF specification.
    const double slopes = number(3 * key + 2) * (1 - share) - number(3 * next) * share;
    row[i] =
        std::lerp(number(3 * key + 1), number(3 * next + 1), glm::smoothstep(0.0, 1.0, share)) +
        (times[next] - times[key]) * share * (1 - share) * slopes;
  }
  return row;
}

Vec3 NodeCurve::vector_at(double time) const {
  const std::vector<double> row = at(time);
  return {row[0], row[1], row[2]};
}

Quat NodeCurve::turn_at(double time) const {
  const auto [key, share] = place_on(*this, time);
  if (kind == Kind::cubic || share == 0) return quat_in(at(time));
  const std::span<const double> rows = std::span(numbers).subspan(key * width);
  return blended(quat_in(rows), quat_in(rows.subspan(width)), share);
}

NodePose NodeCurves::pose_at(double time, NodePose rest) const {
  if (!move.empty()) rest.move = move.vector_at(time);
  if (!turn.empty()) rest.turn = turn.turn_at(time);
  if (!scale.empty()) rest.scale = scale.vector_at(time);
  return rest;
}

void NodeAnimation::tidy() {
  if (clips.size() > max_clips)
    fail("the clips would pass the limit of {}", with_commas(max_clips));
  std::set<std::string> names;
  for (SourceClip& clip : clips) {
    const std::string stem = clip.name.empty() ? "clip" : clip.name;
    clip.name = stem;
    for (int number = 2; !names.insert(clip.name).second; ++number)
      clip.name = fmt::format("{}-{}", stem, number);
    for (auto& [node, curves] : clip.curves) {
      for (NodeCurve* curve : {&curves.move, &curves.turn, &curves.scale, &curves.weights}) {
        require_sound(*curve, clip);
        for (double& time : curve->times) time = as_short_decimal(time);
        if (!curve->empty()) clip.seconds = std::max(clip.seconds, curve->times.back());
      }
      drop_idle_curves(curves, nodes[node].rest);
    }
    if (clip.seconds > max_clip_seconds)
      fail("the clip {} is longer than {} seconds", excerpt(clip.name), max_clip_seconds);
    if (clip.seconds == 0) clip.seconds = Clip().seconds;
  }
}

std::vector<Mat4> NodeAnimation::rest_places() const {
  std::vector<Mat4> places(nodes.size(), Mat4(1));
  for (const NodeId id : order) {
    const SourceNode& node = nodes[id];
    places[id] = node.parent.valid() ? places[node.parent] * node.local : node.local;
  }
  return places;
}

double as_short_decimal(double number) {
  if (std::abs(number) > max_coordinate) return number;
  return parse_number(fmt::format("{}", static_cast<float>(number))).value_or(number);
}

}  // namespace ved::io
