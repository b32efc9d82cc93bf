#include "io/animation/node_animation.hpp"

#include <algorithm>
#include <set>

#include "io/streams/encoding.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/model/limits.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::io {
namespace {

/// Exporters write curves for all nodes, of which most only repeat the rest pose, nearly.
template <class Value, class IsAtRest>
void drop_if_idle(NodeCurve<Value>& curve, const IsAtRest& is_at_rest) {
  for (std::size_t i = 0; i < curve.times.size(); ++i) {
    const double next = curve.times[std::min(i + 1, curve.times.size() - 1)];
    // Uneven, so that no number of full turns passes for standing still.
    for (const double share : {0.0, 0.2113, 0.5}) {
      if (!is_at_rest(curve.at(std::lerp(curve.times[i], next, share)))) return;
    }
  }
  curve = {};
}

void drop_idle_curves(NodeCurves& curves, const NodePose& rest) {
  const auto stays = [](const Vec3& value, const Vec3& at_rest) {
    return glm::distance(value, at_rest) <= 1e-6 * glm::length(at_rest);
  };
  drop_if_idle(curves.move, [&](const Vec3& move) { return stays(move, rest.move); });
  drop_if_idle(curves.scale, [&](const Vec3& scale) { return stays(scale, rest.scale); });
  drop_if_idle(curves.turn, [&](const Quat& turn) {
    return degrees_between(turn, rest.turn) < turn_tolerance / 10;
  });
}

double last_key_time(const SourceClip& clip) {
  double last = 0;
  for (const auto& [node, curves] : clip.curves) {
    for (const std::vector<double>* times :
         {&curves.move.times, &curves.turn.times, &curves.scale.times, &curves.weights.times}) {
      if (!times->empty()) last = std::max(last, times->back());
    }
  }
  return last;
}

}  // namespace

Mat4 NodePose::matrix() const {
  Mat4 all = glm::mat4_cast(turn);
  for (int axis = 0; axis < 3; ++axis) all[axis] *= scale[axis];
  all[3] = glm::dvec4(move, 1);
  return all;
}

NodePose pose_in(const Mat4& matrix, const Vec3& like) {
  NodePose pose{.move = Vec3(matrix[3])};
  Mat3 axes(matrix);
  Vec3 signs(1);
  for (int axis = 0; axis < 3; ++axis) signs[axis] = like[axis] < 0 ? -1 : 1;
  if (glm::determinant(axes) * signs.x * signs.y * signs.z < 0) signs = -signs;
  for (int axis = 0; axis < 3; ++axis) {
    pose.scale[axis] = signs[axis] * glm::length(axes[axis]);
    axes[axis] = signs[axis] * unit_or_zero(axes[axis]);
  }
  pose.turn = glm::normalize(glm::quat_cast(axes));
  return pose;
}

NodeId NodeAnimation::add_node(SourceNode node) {
  nodes.push_back(std::move(node));
  return order.emplace_back(nodes.size() - 1);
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
    if (clip.seconds == 0) clip.seconds = last_key_time(clip);
    for (auto& [node, curves] : clip.curves) drop_idle_curves(curves, nodes[node].rest);
    if (clip.seconds > max_clip_seconds)
      fail("the clip {} is longer than {} seconds", excerpt(clip.name), max_clip_seconds);
    if (clip.seconds == 0) clip.seconds = Clip().seconds;
  }
}

bool NodeAnimation::has_joints() const { return std::ranges::any_of(nodes, &SourceNode::is_joint); }

std::vector<Mat4> NodeAnimation::rest_places() const {
  std::vector<Mat4> places(nodes.size(), Mat4(1));
  for (const NodeId id : order) {
    const SourceNode& node = nodes[id];
    places[id] = node.parent.valid() ? places[node.parent] * node.local : node.local;
  }
  return places;
}

double as_short_decimal(double number) {
  if (!within_limits(Vec3(number))) return number;
  return parse_number(fmt::format("{}", static_cast<float>(number))).value_or(number);
}

}  // namespace ved::io
