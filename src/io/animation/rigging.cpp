#include "io/animation/rigging.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "io/animation/bound_mesh.hpp"
#include "io/animation/part_motion.hpp"
#include "io/scene_checks.hpp"
#include "ved/model/animation_checks.hpp"

// Each mesh, each joint, and each node that moves one of those becomes an object. The other nodes
// are left out, since all that they do is already in the coordinates at rest.

namespace ved::io {
namespace {

class Rigger {
 public:
  Rigger(Loaded& loaded, const NodeAnimation& animation, StoredPose pose, Progress* progress)
      : loaded_(loaded),
        objects_(loaded.scene.objects),
        animation_(animation),
        pose_(std::move(pose)),
        progress_(progress),
        nodes_(animation.nodes.size()) {
    for (const SourceClip& clip : animation.clips) {
      loaded.scene.clips.push_back({clip.name, clip.seconds, clip.loops});
      for (const auto& [id, curves] : clip.curves) {
        nodes_[id].moves |= curves.places();
        nodes_[id].turns |= !curves.turn.empty() || !curves.scale.empty();
      }
    }
    for (const NodeId id : animation.order) {
      nodes_[id].moves |= pose_.is_displaced[id] != 0 && !animation.clips.empty();
      if (animation.nodes[id].is_joint) mark_upward(id, &NodeState::holds_a_joint);
    }
  }

  void rig(std::span<const Binding> bindings) {
    for (const ObjectId id : IdRange<ObjectId>(bindings.size())) add_mesh(id, bindings[id]);
    measure();
    if (!animation_.nodes_are_objects) lift_only_children();
    add_empty_objects();
    link_parts();
    const double error = add_skins(bindings);
    validate_animation(loaded_.scene);
    constexpr double visible_share = 1e-3;
    if (error > visible_share * size_) {
      loaded_.notes.push_back(
          fmt::format("some dots follow more than {} joints, and keep only the strongest, so they "
                      "stray by up to {:.1f}% of the model's size",
                      max_influences, 100 * error / size_));
    }
  }

  std::vector<ObjectId> parts() const {
    std::vector<ObjectId> all(nodes_.size());
    std::ranges::transform(nodes_, all.begin(), &NodeState::part);
    return all;
  }

 private:
  struct NodeState {
    bool moves = false;  ///< Within its parent.
    bool turns = false;  ///< Or scales.
    bool holds_a_joint = false;
    bool holds_a_mesh = false;
    ObjectId part;  ///< The object that goes wherever the node does.
  };

  NodeId parent_of(NodeId id) const { return animation_.nodes[id].parent; }
  bool is_joint(NodeId id) const { return animation_.nodes[id].is_joint; }

  void mark_upward(NodeId id, bool NodeState::*mark) {
    while (id.valid() && !std::exchange(nodes_[id].*mark, true)) id = parent_of(id);
  }

  /// A skin that only its joints move has no use for the node that shows it.
  NodeId carrier_of(const Binding& binding) const {
    if (!binding.is_skinned || animation_.nodes_are_objects) return binding.carrier;
    const std::vector<double> totals = binding.joint_totals();
    for (std::size_t i = 0; i < totals.size(); ++i) {
      if (totals[i] > 0 && binding.joints()[i].node == binding.carrier) return binding.carrier;
    }
    return {};
  }

  void add_mesh(ObjectId id, const Binding& binding) {
    require_offset_count(offset_count_ += binding.target_count() * binding.dot_count());
    Object& object = objects_[id];
    apply_stored_pose(object.mesh, binding, animation_, pose_);
    add_keys(object, binding.node, [&](const NodeCurves& curves, double seconds) {
      return Motion{.shape = morph_track(curves.weights, animation_.nodes[binding.node],
                                         binding.target_count(), seconds)};
    });
    const NodeId node = carriers_.emplace_back(carrier_of(binding));
    is_skin_.push_back(binding.is_skinned);
    mark_upward(node, &NodeState::holds_a_mesh);
    if (node.valid() && !is_joint(node) && !nodes_[node].part.valid()) nodes_[node].part = id;
  }

  void measure() {
    Bounds box;
    for (const Object& object : std::as_const(objects_)) {
      for (const Vec3& dot : object.mesh.dots) box.add(dot);
    }
    for (const NodeId id : animation_.order) {
      if (objects_.empty() && is_joint(id)) box.add(Vec3(pose_.places[id][3]));
    }
    if (const double size = glm::length(box.size()); size > 1e-9 && std::isfinite(size))
      size_ = size;
  }

  /// Adds the tracks that `make(curves, seconds)` gives for a node in each clip.
  template <class Make>
  void add_keys(Object& object, NodeId node, const Make& make) {
    std::vector<Motion> motions(animation_.clips.size());
    const NodeCurves none;
    tbb::parallel_for(std::size_t{0}, motions.size(), [&](std::size_t i) {
      const SourceClip& clip = animation_.clips[i];
      const auto curves = clip.curves.find(node);
      motions[i] = make(curves == clip.curves.end() ? none : curves->second, clip.seconds);
    });
    stop_if_canceled(progress_);
    for (const ClipId id : IdRange<ClipId>(motions.size())) {
      if (motions[id].empty()) continue;
      for_tracks(object.rig.motions[id], motions[id], [&](auto& track, const auto& made) {
        require_key_count(key_count_ += made.size());
        if (!made.empty()) track = made;
      });
    }
  }

  /// A node that moves and shows nothing needs no empty object if one mesh can take its keys.
  void lift_only_children() {
    std::map<NodeId, std::vector<ObjectId>> candidates;
    std::vector<NodeId> empty_mover_above(nodes_.size());
    for (const NodeId id : animation_.order) {
      const NodeId above = parent_of(id);
      if (!above.valid() || nodes_[above].part.valid() || nodes_[above].holds_a_joint) continue;
      empty_mover_above[id] = nodes_[above].moves ? above : empty_mover_above[above];
    }
    for (const ObjectId id : loaded_.scene.object_ids()) {
      const NodeId node = carriers_[id];
      if (node.valid() && !nodes_[node].moves && empty_mover_above[node].valid())
        candidates[empty_mover_above[node]].push_back(id);
    }
    for (const auto& [mover, meshes] : candidates) {
      if (meshes.size() > 1 || is_skin_[meshes[0]]) continue;
      nodes_[std::exchange(carriers_[meshes[0]], mover)].part = {};
      nodes_[mover].part = meshes[0];
    }
  }

  ObjectId add_empty(std::string name, bool as_joint) {
    require_object_count(objects_.size() + 1);
    objects_.push_back({.name = std::move(name), .rig = {.is_joint = as_joint}});
    return ObjectId(objects_.size() - 1);
  }

  void add_empty_objects() {
    std::vector<char> is_in_skeleton(nodes_.size());
    for (const NodeId id : animation_.order) {
      const SourceNode& node = animation_.nodes[id];
      NodeState& state = nodes_[id];
      const bool links_joints = node.parent.valid() && is_in_skeleton[node.parent] &&
                                state.holds_a_joint && !animation_.nodes_are_objects;
      const bool as_joint = node.is_joint || links_joints;
      is_in_skeleton[id] = static_cast<char>(as_joint);
      const bool is_needed = node.is_object || node.is_joint ||
                             (state.moves && (state.holds_a_mesh || state.holds_a_joint));
      if (!is_needed || state.part.valid()) continue;
      state.part = add_empty(!node.name.empty() ? node.name
                             : as_joint         ? "joint"
                                                : "group",
                             as_joint);
      carriers_.push_back(id);
    }
  }

  void link_parts() {
    std::vector<ObjectId> part_above(nodes_.size());
    for (const NodeId id : animation_.order) {
      if (const NodeId above = parent_of(id); above.valid())
        part_above[id] = nodes_[above].part.valid() ? nodes_[above].part : part_above[above];
    }
    for (const ObjectId id : IdRange<ObjectId>(carriers_.size())) {
      const NodeId node = carriers_[id];
      if (!node.valid()) continue;
      const NodeAsPart part(animation_.nodes[node], node, pose_, nodes_[node].turns);
      const bool takes_keys = nodes_[node].part == id;
      Rig& rig = objects_[id].rig;
      rig.parent = takes_keys ? part_above[node] : nodes_[node].part;
      // Going down the tree of nodes leaves some noise.
      const bool has_none = animation_.nodes_are_objects && !animation_.nodes[node].has_pivot &&
                            without_noise(part.pivot()) == Vec3(0);
      if (!has_none) rig.pivot = part.pivot();
      rig.axes = part.axes();
      if (takes_keys) rig.lens = animation_.nodes[node].lens;
      if (takes_keys && nodes_[node].moves) add_motion(id, node, part);
    }
  }

  void add_motion(ObjectId id, NodeId node, const NodeAsPart& part) {
    const std::string name = objects_[id].name;
    const auto insert_parent = [&](ObjectId child, std::string_view role) {
      const Rig rig = objects_[child].rig;
      const ObjectId added = add_empty(fmt::format("{} {}", name, role), rig.is_joint);
      objects_[added].rig = {rig.parent, rig.pivot, rig.axes, {}, rig.is_joint};
      return objects_[child].rig.parent = added;
    };
    const auto hold = [&](ObjectId object, const Stretch& stretch) {
      objects_[object].rig.axes = angles_of(stretch.axes);
      add_keys(objects_[object], node, [&](const NodeCurves&, double) {
        return Motion{.scale = {Key<Vec3>{0, stretch.factors}}};
      });
    };
    ObjectId turning = id;
    if (const std::optional<Stretch>& inner = part.inner_stretch()) {
      turning = insert_parent(id, "turn");
      hold(id, *inner);
    }
    if (const std::optional<Stretch>& outer = part.outer_stretch())
      hold(insert_parent(turning, "stretch"), *outer);
    add_keys(objects_[turning], node, [&](const NodeCurves& curves, double seconds) {
      return part.motion(curves, seconds, size_);
    });
  }

  /// Returns how far dots stray that had too many joints.
  double add_skins(std::span<const Binding> bindings) {
    double error = 0;
    for (const ObjectId id : IdRange<ObjectId>(bindings.size())) {
      if (!bindings[id].is_skinned) continue;
      std::vector<ObjectId> joints;
      for (const Joint& joint : bindings[id].joints()) {
        const ObjectId part = joint.node.valid() ? nodes_[joint.node].part : ObjectId();
        joints.push_back(part == id ? ObjectId() : part);
      }
      add_weights(objects_[id].mesh, bindings[id], joints);
      error = std::max(error, error_of_four_joints(loaded_.scene, id, bindings[id], joints));
    }
    return error;
  }

  Loaded& loaded_;
  Objects& objects_;
  const NodeAnimation& animation_;
  StoredPose pose_;
  Progress* progress_;
  std::vector<NodeState> nodes_;
  std::vector<NodeId> carriers_;  ///< For each object, the node that it follows, if any.
  std::vector<bool> is_skin_;     ///< For each object that has a mesh.
  double size_ = 1;
  std::size_t key_count_ = 0;
  std::size_t offset_count_ = 0;
};

}  // namespace

std::vector<ObjectId> rig_objects(Loaded& loaded, std::span<Binding> bindings,
                                  NodeAnimation animation, Progress* progress) {
  StoredPose pose = choose_stored_pose(animation, bindings);
  Rigger rigger(loaded, animation, std::move(pose), progress);
  rigger.rig(bindings);
  return rigger.parts();
}

}  // namespace ved::io
