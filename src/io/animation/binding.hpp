#pragma once

#include <array>
#include <optional>
#include <span>
#include <tuple>

#include "io/animation/node_animation.hpp"

namespace ved::io {

/// A node that carries vertices, and the map from where they are stored into that node.
struct Joint {
  NodeId node;
  Mat4 into_node{1};
};

/// Joints, and their weights.
using JointWeights = std::vector<std::pair<std::size_t, double>>;

/// What moves a vertex. Vertices at one place become one dot only if they agree in this.
struct Influences {
  JointWeights pulls;
  std::vector<std::pair<std::uint32_t, std::array<double, 3>>> morphs;  ///< By target, in order.
  std::array<double, 3> tiebreak{};  ///< Its stored place, if a joint flattens it at rest.

  void add_morph(std::size_t target, const Vec3& offset);
  bool operator<(const Influences& other) const {
    return std::tie(pulls, morphs, tiebreak) < std::tie(other.pulls, other.morphs, other.tiebreak);
  }
};

/// How the dots of one imported object follow the nodes.
class Binding {
 public:
  Binding(NodeId own_node, bool skinned) : node(own_node), carrier(own_node), is_skinned(skinned) {}
  Binding(Binding&&) = default;

  /// Returns its number, which is that of an equal one if there is any.
  std::size_t add_joint(const Joint& joint, const Mat4& rest_place);

  /// The same. The weights are made to add up to 1.
  std::uint32_t add_influences(Influences influences, const Vec3& stored_place);

  /// For each corner. Dots are counted from the object's first, and the first call for each counts.
  void bind_dot(std::size_t dot, const Vec3& stored_place, std::uint32_t influences) {
    if (dot == dots_.size()) dots_.emplace_back(stored_place, influences);
  }

  /// Has another node carry what a joint did, through the same map.
  void replace_joint_node(std::size_t joint, NodeId other) { joints_[joint].node = other; }

  std::size_t dot_count() const { return dots_.size(); }
  std::size_t target_count() const { return target_count_; }
  const std::vector<Joint>& joints() const { return joints_; }
  const Influences& influences_on(DotId dot) const { return *influence_sets_[dots_[dot].second]; }
  const Vec3& stored_place(DotId dot) const { return dots_[dot].first; }

  /// For each joint, the sum of its weights.
  std::vector<double> joint_totals() const;

  /// For each joint, the map from stored places into the scene, if the nodes are at `places`.
  std::vector<Mat4> maps_at(std::span<const Mat4> places) const;

  Vec3 place_of(DotId dot, std::span<const Mat4> maps, std::span<const double> weights) const;
  Vec3 offset_of(DotId dot, std::span<const Mat4> maps, std::uint32_t target) const;

  NodeId node;     ///< The one that shows the mesh, and has its morph weights.
  NodeId carrier;  ///< The one whose parent and keys the object takes. Usually the same.
  bool is_skinned;
  std::optional<Mat4> bind_place;  ///< Where the file says that a skin stood when it was bound.

 private:
  Vec3 carried(DotId dot, std::span<const Mat4> maps, const glm::dvec4& vector) const;

  std::vector<Joint> joints_;
  std::map<NodeId, std::size_t> newest_joints_;
  std::vector<const Influences*> influence_sets_;  ///< The keys of `influence_numbers_`.
  std::map<Influences, std::uint32_t> influence_numbers_;
  std::vector<std::pair<Vec3, std::uint32_t>> dots_;
  std::size_t target_count_ = 0;
  bool is_flattened_ = false;
};

}  // namespace ved::io
