#include "io/animation/rigging.hpp"

#include <algorithm>
#include <utility>

#include "io/animation/baking.hpp"
#include "io/animation/part_motion.hpp"
#include "io/scene_checks.hpp"
#include "io/writing/reduction.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/mesh_builder.hpp"

// Polygons that follow one node form a piece, and the pieces become parts in the nodes' hierarchy.
// An object with a polygon that bends, or under a node that no part can follow, is baked instead.

namespace ved::io {
namespace {

class Rigger {
 public:
  Rigger(Loaded& loaded, const NodeAnimation& animation)
      : loaded_(loaded),
        objects_(loaded.scene.objects),
        animation_(animation),
        places_(animation.rest_places()),
        nodes_(animation.nodes.size()) {
    for (const SourceClip& clip : animation.clips) {
      loaded.scene.clips.push_back({clip.name, clip.seconds, clip.loops});
      for (const auto& [id, curves] : clip.curves) {
        nodes_[id].moves |= curves.places();
        nodes_[id].needs_baking |= !as_part(id).can_follow(curves);
      }
    }
    for (const NodeId id : animation.order) {
      const NodeState above = parent_of(id).valid() ? nodes_[parent_of(id)] : NodeState();
      nodes_[id].is_carried = nodes_[id].moves || above.is_carried;
      nodes_[id].needs_baking |= above.needs_baking;
    }
  }

  void rig(std::span<const Binding> bindings, Progress* progress) {
    std::vector<std::pair<ObjectId, const Binding*>> baked;
    Objects whole = std::exchange(objects_, {});
    for (std::size_t i = 0; i < whole.size(); ++i) {
      if (add_pieces(whole[i], bindings[i])) continue;
      baked.emplace_back(ObjectId(objects_.size()), &bindings[i]);
      add_object(std::move(whole[i]), NodeId());
    }
    if (!animation_.nodes_are_objects) lift_only_children();
    add_groups();
    link_parts();
    bake(baked, progress);
    validate_animation(loaded_.scene);
  }

 private:
  struct NodeState {
    bool moves = false;       ///< Within its parent.
    bool is_carried = false;  ///< It or an ancestor moves.
    bool needs_baking = false;
    ObjectId part;  ///< The object that takes its keys.
  };

  NodeId parent_of(NodeId id) const { return animation_.nodes[id].parent; }

  NodeAsPart as_part(NodeId id) const {
    return {animation_.nodes[id], parent_of(id).valid() ? places_[parent_of(id)] : Mat4(1)};
  }

  void add_object(Object object, NodeId node) {
    require_object_count(objects_.size() + 1);
    if (node.valid() && !nodes_[node].part.valid()) nodes_[node].part = ObjectId(objects_.size());
    objects_.push_back(std::move(object));
    carriers_.push_back(node);
  }

  /// The polygons that each node carries, or nothing if any needs more than that.
  std::map<NodeId, std::vector<PolygonId>> rigid_pieces(const Mesh& mesh,
                                                        const Binding& binding) const {
    const std::vector<Joint>& joints = binding.joints();
    const bool stands = binding.is_skinned && std::ranges::none_of(joints, [&](const Joint& joint) {
                          return joint.node.valid() && nodes_[joint.node].is_carried;
                        });
    std::map<NodeId, std::vector<PolygonId>> pieces;
    for (const PolygonId id : mesh.polygon_ids()) {
      const NodeId node =
          stands ? NodeId()
                 : joints[binding.influences_on(mesh.polygon(id)[0]).pulls[0].first].node;
      if (node.valid() && nodes_[node].needs_baking) return {};
      for (const DotId dot : mesh.polygon(id)) {
        for (const auto& [joint, weight] : binding.influences_on(dot).pulls) {
          if (!stands && joints[joint].node != node) return {};
        }
      }
      pieces[node].push_back(id);
    }
    return pieces;
  }

  bool add_pieces(const Object& object, const Binding& binding) {
    const auto pieces = rigid_pieces(object.mesh, binding);
    if (pieces.empty()) return false;
    require_offset_count(offset_count_ += binding.target_count() * binding.dot_count());
    std::vector<Mat4> maps;
    for (const Joint& joint : binding.joints())
      maps.push_back(joint.node.valid() ? places_[joint.node] * joint.into_node : joint.into_node);
    std::vector<DotId> renumbered(binding.dot_count());
    for (const auto& [node, polygons] : pieces) {
      const bool is_bone =
          pieces.size() > 1 && node.valid() && !animation_.nodes[node].name.empty();
      Object piece{is_bone ? animation_.nodes[node].name : object.name,
                   cut_out(object.mesh, polygons, binding, maps, renumbered)};
      add_morph_keys(piece, binding.node);
      add_object(std::move(piece), node);
    }
    return true;
  }

  /// Pieces share no dots, so `renumbered` serves them all.
  Mesh cut_out(const Mesh& mesh, std::span<const PolygonId> polygons, const Binding& binding,
               std::span<const Mat4> maps, std::vector<DotId>& renumbered) const {
    const std::vector<double>& weights = animation_.nodes[binding.node].weights;
    MeshBuilder piece;
    std::vector<std::vector<Vec3>> offsets(binding.target_count());
    for (const PolygonId id : polygons) {
      for (const DotId dot : mesh.polygon(id)) {
        if (!renumbered[dot].valid()) {
          renumbered[dot] = piece.add_dot(binding.is_skinned ? binding.place_of(dot, maps, weights)
                                                             : mesh.dots[dot]);
          for (std::uint32_t target = 0; target < offsets.size(); ++target)
            offsets[target].push_back(binding.offset_of(dot, maps, target));
        }
        piece.corners.push_back(renumbered[dot]);
      }
      piece.close_polygon(mesh.styles[id]);
    }
    Mesh result = piece.finish();
    for (std::vector<Vec3>& shape : offsets) result.edit_shapes().push_back(std::move(shape));
    validate(result);
    return result;
  }

  /// Calls `make(curves, seconds, motion)` for each clip in which the node has curves.
  template <class Make>
  void add_keys(Object& object, NodeId node, const Make& make) {
    for (const ClipId id : IdRange<ClipId>(animation_.clips.size())) {
      const SourceClip& clip = animation_.clips[id];
      const auto curves = clip.curves.find(node);
      if (curves == clip.curves.end()) continue;
      Motion& motion = object.rig.motions[id];
      for_tracks(motion, [&](const auto& track) { key_count_ -= track.size(); });
      make(curves->second, clip.seconds, motion);
      for_tracks(motion, [&](const auto& track) { require_key_count(key_count_ += track.size()); });
      if (motion.empty()) object.rig.motions.erase(id);
    }
  }

  void add_morph_keys(Object& piece, NodeId node) {
    add_keys(piece, node, [&](const NodeCurves& curves, double seconds, Motion& motion) {
      motion.shape =
          morph_track(curves.weights, animation_.nodes[node], piece.mesh.shapes().size(), seconds);
    });
  }

  /// A node that moves and shows nothing needs no empty object if one piece can take its keys.
  void lift_only_children() {
    std::map<NodeId, std::vector<ObjectId>> candidates;
    std::vector<NodeId> empty_mover_above(nodes_.size());
    for (const NodeId id : animation_.order) {
      const NodeId above = parent_of(id);
      if (!above.valid() || nodes_[above].part.valid()) continue;
      empty_mover_above[id] = nodes_[above].moves ? above : empty_mover_above[above];
    }
    for (const ObjectId id : loaded_.scene.object_ids()) {
      const NodeId node = carriers_[id];
      if (node.valid() && !nodes_[node].moves && empty_mover_above[node].valid())
        candidates[empty_mover_above[node]].push_back(id);
    }
    for (const auto& [mover, pieces] : candidates) {
      if (pieces.size() > 1) continue;
      nodes_[std::exchange(carriers_[pieces[0]], mover)].part = {};
      nodes_[mover].part = pieces[0];
    }
  }

  void add_groups() {
    std::vector<char> holds_a_piece(nodes_.size());
    for (NodeId id : carriers_) {
      while (id.valid() && !std::exchange(holds_a_piece[id], 1)) id = parent_of(id);
    }
    for (const NodeId id : animation_.order) {
      const bool counts = animation_.nodes_are_objects || (holds_a_piece[id] && nodes_[id].moves);
      if (!counts || nodes_[id].part.valid()) continue;
      const std::string& name = animation_.nodes[id].name;
      add_object({name.empty() ? "group" : name}, id);
    }
  }

  void link_parts() {
    std::vector<ObjectId> part_above(nodes_.size());
    for (const NodeId id : animation_.order) {
      if (const NodeId above = parent_of(id); above.valid())
        part_above[id] = nodes_[above].part.valid() ? nodes_[above].part : part_above[above];
    }
    for (const ObjectId id : loaded_.scene.object_ids()) {
      const NodeId node = carriers_[id];
      if (!node.valid()) continue;
      const NodeAsPart part = as_part(node);
      const bool takes_keys = nodes_[node].part == id;
      Rig& rig = objects_[id].rig;
      rig.parent = takes_keys ? part_above[node] : nodes_[node].part;
      // Going down the tree of nodes leaves some noise.
      const bool has_none = animation_.nodes_are_objects && !animation_.nodes[node].has_pivot &&
                            without_noise(part.pivot()) == Vec3(0);
      if (!has_none) rig.pivot = part.pivot();
      rig.axes = part.axes();
      if (!takes_keys) continue;
      add_keys(objects_[id], node, [&](const NodeCurves& curves, double seconds, Motion& motion) {
        Track<Blend> shape = std::move(motion.shape);
        motion = part.motion(curves, seconds);
        motion.shape = std::move(shape);
      });
    }
  }

  void bake(std::span<const std::pair<ObjectId, const Binding*>> baked, Progress* progress) {
    std::size_t offsets_per_frame = 0;
    for (const auto& [id, binding] : baked)
      offsets_per_frame += binding->dot_count() * animation_.clips.size();
    if (offsets_per_frame == 0) return;
    const std::size_t frames = std::min(max_baked_frames, max_baked_offsets / offsets_per_frame);
    if (frames < 2) fail("too many dots bend in too many clips to be stored as shape keys");
    bool has_every_key = true;
    for (const auto& [id, binding] : baked)
      has_every_key &= bake_shapes(objects_[id], *binding, animation_, frames, progress);
    if (!has_every_key)
      loaded_.notes.push_back(fmt::format(
          "the parts that bend were reduced to {} frames in each clip, to stay within the limits",
          frames));
  }

  Loaded& loaded_;
  Objects& objects_;
  const NodeAnimation& animation_;
  std::vector<Mat4> places_;
  std::vector<NodeState> nodes_;
  std::vector<NodeId> carriers_;  ///< For each object, the node that it follows, if any.
  std::size_t key_count_ = 0;
  std::size_t offset_count_ = 0;
};

}  // namespace

void rig_objects(Loaded& loaded, std::span<const Binding> bindings, const NodeAnimation& animation,
                 Progress* progress) {
  Rigger(loaded, animation).rig(bindings, progress);
}

Loaded animated_or_still(const std::function<Loaded(Reading)>& read, Keyless keyless) {
  try {
    Loaded loaded = read(Reading::animated);
    const auto has_keys = [](const Object& object) { return !object.rig.motions.empty(); };
    if (keyless == Keyless::kept || !uses_animation(loaded.scene) ||
        std::ranges::any_of(loaded.scene.objects, has_keys))
      return loaded;
  } catch (const Canceled&) {
    throw;
  } catch (const Error& error) {
    Loaded loaded = read(Reading::still);
    loaded.notes.push_back(fmt::format("the animation is left out: {}", error.what()));
    return loaded;
  }
  return read(Reading::still);
}

void drop_the_rest(Loaded& loaded) {
  loaded.drop(loaded.scene.clips.empty() ? "anything other than geometry and colors"
                                         : "anything other than geometry, colors and clips");
}

}  // namespace ved::io
