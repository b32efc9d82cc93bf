#include "io/formats/fbx/fbx_model.hpp"

#include <algorithm>
#include <cmath>

#include "ved/base/sorted_unique.hpp"
#include "ved/model/track_fitting.hpp"

// Within its parent, a model's point is taken through these, from the right:
//
//     move * rotation offset * rotation pivot * pre-rotation * turn / post-rotation
//       / rotation pivot * scaling offset * scaling pivot * scale / scaling pivot

namespace ved::io {
namespace {

/// By the numbers of "RotationOrder", the axes from the first that is turned about.
constexpr std::array<std::array<int, 3>, 6> axis_orders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

bool is_stretch(const Vec3& scale) {
  return glm::distance(scale, Vec3(scale.x)) > 1e-4 * glm::length(scale);
}

/// A scale of zero cannot be undone.
Vec3 inverse_scale(Vec3 scale) {
  constexpr double least = 1e-3;
  for (int axis = 0; axis < 3; ++axis)
    scale[axis] = 1 / (std::abs(scale[axis]) < 1e-6 ? least : scale[axis]);
  return scale;
}

std::vector<double> united_times(std::vector<double> times, const std::vector<double>& more) {
  times.insert(times.end(), more.begin(), more.end());
  return sorted_unique(std::move(times));
}

}  // namespace

std::optional<Mat4> fbx_matrix_in(const FbxElement& element) {
  const std::vector<double> numbers = element.numbers();
  if (numbers.size() < 16) return std::nullopt;
  Mat4 matrix(1);
  for (int i = 0; i < 16; ++i) {
    if (i % 4 < 3) matrix[i / 4][i % 4] = numbers[i];
  }
  return matrix;
}

FbxModel::FbxModel(const FbxObject& object, const FbxModel* parent,
                   const std::vector<FbxTake>& takes)
    : object_(object),
      parent_(parent),
      move_(object.vector(fbx_move, Vec3(0))),
      turn_(object.vector(fbx_turn, Vec3(0))),
      scale_(object.vector(fbx_scale, Vec3(1))),
      rotation_offset_(object.vector("RotationOffset", Vec3(0))),
      rotation_pivot_(object.vector("RotationPivot", Vec3(0))),
      scaling_offset_(object.vector("ScalingOffset", Vec3(0))),
      scaling_pivot_(object.vector("ScalingPivot", Vec3(0))),
      is_ever_scaled_(scale_ != Vec3(1)),
      is_ever_stretched_(is_stretch(scale_)) {
  if (object.number("RotationActive", 0) != 0) {
    pre_rotation_ = rotation_xyz(object.vector("PreRotation", Vec3(0)));
    post_rotation_ = rotation_xyz(object.vector("PostRotation", Vec3(0)));
    const double order = object.number("RotationOrder", 0);
    if (order > 0 && order < axis_orders.size())
      axis_order_ = axis_orders[static_cast<std::size_t>(order)];
  }
  for (const FbxTake& take : takes) {
    for (const double time : times_in(take, fbx_scale)) {
      const Vec3 scale = value_at({&take, time}, fbx_scale, scale_);
      is_ever_scaled_ |= scale != Vec3(1);
      is_ever_stretched_ |= is_stretch(scale);
    }
  }
  const double inheritance = object.number("InheritType", 0);
  if (parent == nullptr || (inheritance != 0 && inheritance != 2)) return;
  inheritance_ = static_cast<Inheritance>(static_cast<int>(inheritance));
  const bool takes_parents = inheritance_ == Inheritance::along_own_axes && parent->is_ever_scaled_;
  scale_source_ = takes_parents ? parent : parent->scale_source_;
  is_ever_stretched_ |= scale_source_ != nullptr && scale_source_->is_ever_stretched_;
}

bool FbxModel::is_in_unscaled_parent() const {
  return inheritance_ != Inheritance::whole && parent_->is_ever_stretched_;
}

Vec3 FbxModel::value_at(const FbxMoment& moment, std::string_view property,
                        const Vec3& at_rest) const {
  const FbxTrack* track = moment.take != nullptr ? moment.take->track(object_, property) : nullptr;
  return track != nullptr ? track->at(moment.time) : at_rest;
}

std::vector<double> FbxModel::times_in(const FbxTake& take, std::string_view property) const {
  const FbxTrack* track = take.track(object_, property);
  return track != nullptr ? track->times : std::vector<double>();
}

Mat3 FbxModel::rotation_at(const FbxMoment& moment) const {
  const FbxTrack* track = moment.take != nullptr ? moment.take->track(object_, fbx_turn) : nullptr;
  if (track == nullptr) return rotation_by(turn_);
  // An exporter that samples each frame may state like turns by very unlike angles. Blending those
  // would make a limb flail between two frames, so it takes the shortest way, as in game engines.
  const auto frames = track->frames_around(moment.time);
  if (!frames) return rotation_by(track->at(moment.time));
  const auto [start, end] = *frames;
  return glm::mat3_cast(blended(glm::quat_cast(rotation_by(track->at(start))),
                                glm::quat_cast(rotation_by(track->at(end))),
                                (moment.time - start) / (end - start)));
}

Mat3 FbxModel::rotation_by(const Vec3& degrees) const {
  Mat3 rotation = glm::transpose(post_rotation_);
  for (const int axis : axis_order_)
    rotation = rotation_about(Mat3(1)[axis], degrees[axis]) * rotation;
  return pre_rotation_ * rotation;
}

Vec3 FbxModel::total_scale_at(const FbxMoment& moment) const {
  Vec3 total(1);
  for (const FbxModel* model = this; model != nullptr; model = model->scale_source_)
    total *= model->value_at(moment, fbx_scale, model->scale_);
  return total;
}

std::vector<double> FbxModel::total_scale_times(const FbxTake& take) const {
  std::vector<double> times;
  for (const FbxModel* model = this; model != nullptr; model = model->scale_source_)
    times = united_times(std::move(times), model->times_in(take, fbx_scale));
  return times;
}

Vec3 FbxModel::node_scale_at(const FbxMoment& moment) const {
  if (is_in_unscaled_parent()) return total_scale_at(moment);
  const Vec3 own = value_at(moment, fbx_scale, scale_);
  if (inheritance_ != Inheritance::without_parents_scale) return own;
  return own * inverse_scale(parent_->value_at(moment, fbx_scale, parent_->scale_));
}

Vec3 FbxModel::node_move_at(const FbxMoment& moment) const {
  const Vec3 arm = scaling_offset_ + scaling_pivot_ - rotation_pivot_ -
                   value_at(moment, fbx_scale, scale_) * scaling_pivot_;
  const Mat3 rotation =
      arm == Vec3(0) && rotation_pivot_ == Vec3(0) ? Mat3(1) : rotation_at(moment);
  Vec3 origin =
      value_at(moment, fbx_move, move_) + rotation_offset_ + rotation_pivot_ + rotation * arm;
  if (parent_ != nullptr) origin -= parent_->rotation_pivot_;
  if (is_in_unscaled_parent()) origin *= parent_->total_scale_at(moment);
  return origin + rotation * (node_scale_at(moment) * rotation_pivot_);
}

SourceNode FbxModel::node() const {
  const Mat3 rotation = rotation_at({});
  const NodePose rest{node_move_at({}), glm::quat_cast(rotation), node_scale_at({})};
  // The quaternion would make a quarter turn inexact.
  Mat4 local = Mat4(rotation) * NodePose{.scale = rest.scale}.matrix();
  local[3] = glm::dvec4(rest.move, 1);
  const std::string_view type = object_.type();
  return {.name = object_.name(),
          .local = local,
          .rest = rest,
          .is_joint = type == "LimbNode" || type == "Limb" || type == "Root"};
}

NodeCurves FbxModel::curves_in(const FbxTake& take) const {
  NodeCurves curves{{times_in(take, fbx_move),
                     [this, &take](double time) {
                       return node_move_at({&take, time});
                     }},
                    {times_in(take, fbx_turn),
                     [this, &take](double time) {
                       return glm::quat_cast(rotation_at({&take, time}));
                     }},
                    {times_in(take, fbx_scale), [this, &take](double time) {
                       return node_scale_at({&take, time});
                     }}};
  std::vector<double>& moves = curves.move.times;
  if (is_in_unscaled_parent()) {
    curves.scale.times = total_scale_times(take);
    moves = united_times(std::move(moves), parent_->total_scale_times(take));
  } else if (inheritance_ == Inheritance::without_parents_scale) {
    curves.scale.times = united_times(curves.scale.times, parent_->times_in(take, fbx_scale));
  }
  if (rotation_pivot_ != Vec3(0) || scaling_pivot_ != Vec3(0) || scaling_offset_ != Vec3(0))
    moves = united_times(united_times(std::move(moves), curves.turn.times), curves.scale.times);
  return curves;
}

SourceNode FbxModel::unscaling_node() const {
  const NodePose rest{.scale = inverse_scale(total_scale_at({}))};
  return {.name = object_.name() + " unscaled", .local = rest.matrix(), .rest = rest};
}

NodeCurves FbxModel::unscaling_in(const FbxTake& take) const {
  return {.scale = {total_scale_times(take), [this, &take](double time) {
                      return inverse_scale(total_scale_at({&take, time}));
                    }}};
}

Mat4 FbxModel::into_node() const { return NodePose{.move = -rotation_pivot_}.matrix(); }

Mat4 FbxModel::geometric_transform() const {
  Mat4 turned(rotation_xyz(object_.vector("GeometricRotation", Vec3(0))));
  turned[3] = glm::dvec4(object_.vector("GeometricTranslation", Vec3(0)), 1);
  return turned * NodePose{.scale = object_.vector("GeometricScaling", Vec3(1))}.matrix();
}

}  // namespace ved::io
