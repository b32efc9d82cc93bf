// One object has one placement, so one member's leads. The members' shapes are numbered one after
// another and their tracks are merged. What a member does apart from the leader becomes further
// shapes, at as many times as it takes to stay close to its true poses.
#include "editor/edits/animation/shared_motion.hpp"

#include <set>

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/animation/rigs.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/objects/objects.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::edits {
namespace {

/// What moves an object as a whole in a clip: the rigs of it and its ancestors that have such keys,
/// cut down to those.
std::vector<Rig> carriers_of(const Scene& scene, ObjectId id, ClipId clip) {
  std::vector<Rig> carriers;
  for (; id.valid(); id = scene.objects[id].rig.parent) {
    const Rig& rig = scene.objects[id].rig;
    const Motion& all = rig.motion_in(clip);
    if (!all.carries()) continue;
    const Motion motion{all.move, all.turn, all.scale};
    carriers.push_back({.motions = {{clip, motion}}});
    if (motion.turn.empty() && motion.scale.empty()) continue;
    carriers.back().pivot = rig.pivot;
    carriers.back().axes = rig.axes;
  }
  return carriers;
}

Rig shape_keys_in_use(const Rig& rig) {
  Rig tracks = shape_tracks_of(rig);
  std::erase_if(tracks.motions, [](const auto& entry) {
    return std::ranges::all_of(entry.second.shape,
                               [](const Key<Blend>& key) { return key.value.empty(); });
  });
  return tracks;
}

class MotionMerger {
 public:
  MotionMerger(const Scene& scene, std::span<const ObjectId> members, std::span<Mesh> meshes,
               ObjectId leader, const Progress* progress)
      : scene_(scene), members_(members), meshes_(meshes), leader_(leader), progress_(progress) {
    Bounds box;
    for (std::size_t i = 0; i < members.size(); ++i) {
      tracks_.push_back(shape_keys_in_use(scene.objects[members[i]].rig));
      // The pieces of one object go back to the shapes that they had together.
      const bool like_first = i > 0 && tracks_[i] == tracks_[0] &&
                              meshes[i].shapes().size() <= meshes[0].shapes().size();
      first_shapes_.push_back(like_first ? 0 : shape_count_);
      if (!like_first) shape_count_ += meshes[i].shapes().size();
      dot_count_ += meshes[i].dot_count();
      box.add(bounds(meshes[i]));
    }
    tolerance_ = shape_tolerance * std::max(glm::length(box.size()), 1e-6);
    samples_.resize(members.size());
    require_room(0);
  }

  Track<Blend> merged_track(ClipId clip) {
    const std::vector<Rig> lead = carriers_of(scene_, leader_, clip);
    strays_.assign(members_.size(), 0);
    std::vector<double> times;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      std::vector<Rig> carriers = carriers_of(scene_, members_[i], clip);
      if (carriers == lead || meshes_[i].dots.empty() || is_skinned(meshes_[i])) continue;
      strays_[i] = 1;
      carriers.insert(carriers.end(), lead.begin(), lead.end());
      for (const Rig& rig : carriers)
        std::ranges::copy(rig.motions.at(clip).times(), std::back_inserter(times));
    }
    Track<Blend> track;
    if (merge_times(clip, track) && times.empty()) {
      if (track.empty()) return scene_.objects[leader_].rig.motion_in(clip).shape;
      for (Key<Blend>& key : track.edit()) key.value = own_shapes_at({clip, key.time});
      return track;
    }
    for (const Key<Blend>& key : track) times.push_back(key.time);
    return fitted_track(clip, with_clip_ends(std::move(times), scene_.clips[clip].seconds));
  }

  void renumber_shapes() {
    if (shape_count_ + baked_ == 0) return;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const SharedArray<Vec3> still = std::vector(meshes_[i].dot_count(), Vec3(0));
      std::vector shapes(shape_count_, still);
      std::ranges::copy(meshes_[i].shapes(), shapes.begin() + first_shapes_[i]);
      for (const SharedArray<Vec3>& sample : samples_[i])
        shapes.push_back(sample.empty() ? still : sample);
      meshes_[i].edit_shapes() = std::move(shapes);
    }
  }

  bool has_baked() const { return baked_ > 0; }

 private:
  void require_room(std::size_t more_shapes) const {
    if ((shape_count_ + baked_ + more_shapes) * dot_count_ > max_shape_offsets) {
      fail("keeping the objects' poses would take more than {}; give them one parent instead",
           counted(max_shape_offsets, "shape offset"));
    }
  }

  /// Gives `merged` an empty key wherever a member has one. True if those can tell the same story:
  /// all tracks are linear, or all are timed alike.
  bool merge_times(ClipId clip, Track<Blend>& merged) const {
    bool linear = true;
    bool alike = true;
    for (const Rig& rig : tracks_) {
      if (!rig.motions.contains(clip)) continue;
      Track<Blend> own = rig.motions.at(clip).shape;
      for (Key<Blend>& key : own.edit()) key.value.clear();
      alike = alike && (merged.empty() || merged == own);
      for (const Key<Blend>& key : own) {
        linear = linear && key.easing == Easing::linear;
        put_key(merged, key);
      }
    }
    return linear || alike;
  }

  Blend own_shapes_at(const Moment& moment) const {
    Blend blend;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      for (const auto& [shape, weight] : pose_of(scene_, members_[i], moment).shape)
        blend[first_shapes_[i] + shape] = weight;
    }
    return blend;
  }

  /// Where all members' dots belong, before the leader's placement carries them.
  DotPlaces places_at(const Moment& moment) const {
    stop_if_canceled(progress_);
    const std::vector<Affine> placements = placements_of(scene_, members_, moment);
    const Affine& lead = placements[std::ranges::find(members_, leader_) - members_.begin()];
    DotPlaces places;
    places.reserve(dot_count_);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Mat3 back = strays_[i] ? undoing(lead, scene_.objects[leader_]) : Mat3(0);
      for (const Vec3& dot : shaped_dots(meshes_[i], pose_of(scene_, members_[i], moment).shape))
        places.push_back(dot + back * (placements[i](dot) - lead(dot)));
    }
    return places;
  }

  Track<Blend> fitted_track(ClipId clip, std::span<const double> times) {
    const TrackFitter<DotPlaces> fitter{.value_at =
                                            [&](double time, const DotPlaces&) {
                                              return places_at({clip, time});
                                            },
                                        .tolerance = tolerance_,
                                        .halvings = unlimited_halvings,
                                        .require_room =
                                            [&](std::size_t keys) {
                                              require_key_count(keys);
                                              require_room(keys);
                                            }};
    std::vector<Key<Blend>> keys;
    for (const auto& [time, places, easing] : fitter.fitted(times)) {
      keys.push_back({time, own_shapes_at({clip, time}), easing});
      if (const auto shape = bake({clip, time}, places)) keys.back().value[*shape] = 1;
    }
    return keys;
  }

  /// Adds the shape that takes the strays to their `places`, unless they are there already.
  std::optional<std::uint32_t> bake(const Moment& moment, std::span<const Vec3> places) {
    std::vector<SharedArray<Vec3>> offsets(members_.size());
    bool moves = false;
    for (std::size_t i = 0; i < members_.size();
         places = places.subspan(meshes_[i++].dot_count())) {
      if (!strays_[i]) continue;
      offsets[i] = shaped_dots(meshes_[i], pose_of(scene_, members_[i], moment).shape);
      for (auto place = places.begin(); Vec3 & dot : offsets[i].edit()) {
        dot = *place++ - dot;
        moves = moves || dot != Vec3(0);
      }
    }
    if (!moves) return std::nullopt;
    for (std::size_t i = 0; i < members_.size(); ++i) samples_[i].push_back(std::move(offsets[i]));
    return shape_count_ + baked_++;
  }

  const Scene& scene_;
  std::span<const ObjectId> members_;
  std::span<Mesh> meshes_;
  ObjectId leader_;
  const Progress* progress_;
  std::vector<Rig> tracks_;
  std::vector<std::uint32_t> first_shapes_;
  ops::Marks strays_;  ///< The members that the clip in hand carries apart from the leader.
  std::vector<std::vector<SharedArray<Vec3>>> samples_;  ///< Empty where a member does not stray.
  std::uint32_t shape_count_ = 0;
  std::uint32_t baked_ = 0;
  std::size_t dot_count_ = 0;
  double tolerance_ = 0;
};

/// Keys that only hold the rest pose, as `key.set` makes them for every object, move nothing.
bool moves_by_itself(const Rig& rig) {
  const Pose rest;
  bool moves = false;
  for (const auto& [clip, all] : rig.motions) {
    const Motion motion{all.move, all.turn, all.scale, all.shape};
    for_tracks(motion, rest, [&](const auto& track, const auto& at_rest) {
      for (const auto& key : track) moves = moves || key.value != at_rest;
    });
  }
  return moves;
}

/// The members that some clip moves, and their ancestors, which are meant to hold them still.
std::set<ObjectId> movers_among(const Scene& scene, std::span<const ObjectId> members) {
  std::set<ObjectId> movers;
  for (const ObjectId member : members) {
    std::vector<ObjectId> line;
    for (ObjectId id = member; id.valid(); id = scene.objects[id].rig.parent) line.push_back(id);
    if (std::ranges::any_of(line,
                            [&](ObjectId id) { return moves_by_itself(scene.objects[id].rig); }) ||
        follow_joints(scene, std::array{member}))
      movers.insert(line.begin(), line.end());
  }
  return movers;
}

/// One object is either seen or not, so it cannot stand for several that come and go apart.
void require_seen_alike(const Scene& scene, std::span<const ObjectId> members) {
  const Object& first = scene.objects[members[0]];
  for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
    for (const ObjectId id : members) {
      if (scene.objects[id].rig.motion_in(clip).visible == first.rig.motion_in(clip).visible)
        continue;
      fail("{} and {} appear or vanish at different times in {}; give them the same keys first",
           first.name, scene.objects[id].name, scene.clips[clip].name);
    }
  }
}

/// Puts `host` in the place of `leader` in the hierarchy. The children of those that are `leaving`
/// follow it too, if that leaves their poses as they are.
void take_place(Edit& edit, ObjectId host, ObjectId leader, const std::vector<ObjectId>& leaving,
                bool leader_goes) {
  Scene& scene = edit.work.scene;
  const auto adopt_children = [&](const std::set<ObjectId>& parents, ObjectId heir) {
    for (const ObjectId id : scene.object_ids()) {
      const bool stays = id != leader && !std::binary_search(leaving.begin(), leaving.end(), id);
      if (stays && parents.contains(std::as_const(scene).objects[id].rig.parent))
        scene.objects[id].rig.parent = heir;
    }
  };
  std::set<ObjectId> alike;
  for (const ObjectId id : leaving) {
    if (are_carried_alike(scene, std::array{leader, id})) alike.insert(id);
  }
  adopt_children(alike, leader);
  hand_down_motion(edit, leaving);
  if (leader_goes) adopt_children({leader}, host);
}

}  // namespace

bool are_carried_alike(const Scene& scene, std::span<const ObjectId> members) {
  for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
    const std::vector<Rig> first = carriers_of(scene, members[0], clip);
    for (const ObjectId id : members.subspan(1)) {
      if (carriers_of(scene, id, clip) != first) return false;
    }
  }
  return true;
}

Rig shared_rig(const Scene& scene, std::span<const ObjectId> members, std::span<Mesh> meshes,
               ObjectId leader, Edit& edit) {
  MotionMerger merger(scene, members, meshes, leader, edit.progress);
  Rig rig = scene.objects[leader].rig;
  for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
    rig.motions[clip].shape = merger.merged_track(clip);
    if (rig.motions[clip].empty()) rig.motions.erase(clip);
  }
  merger.renumber_shapes();
  if (merger.has_baked())
    edit.notes.emplace_back("the objects moved differently, so their poses became shape keys");
  return rig;
}

void share_motion(Edit& edit, std::span<const ObjectId> members, std::span<Mesh> meshes,
                  Sharing how) {
  const Scene& scene = edit.work.scene;
  if (how.others_go) require_seen_alike(scene, members);
  const std::set<ObjectId> movers =
      how.still_ones_ride ? movers_among(scene, members) : std::set<ObjectId>();
  const auto rides = [&](ObjectId id) { return !movers.empty() && !movers.contains(id); };
  std::vector<ObjectId> posed;
  std::vector<Mesh> posed_meshes;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (rides(members[i])) continue;
    posed.push_back(members[i]);
    posed_meshes.push_back(meshes[i]);
  }
  const std::set<ObjectId> group(members.begin(), members.end());
  const ObjectId host = members[0];
  ObjectId leader = posed[0];
  for (ObjectId id = leader; how.others_go && id.valid(); id = scene.objects[id].rig.parent) {
    if (group.contains(id)) leader = id;
  }
  if (follow_joints(scene, posed)) {
    for (std::size_t i = 0; i < posed.size(); ++i) {
      const bool is_alike = are_carried_alike(scene, std::array{leader, posed[i]}) &&
                            scene.objects[leader].rig.parent == scene.objects[posed[i]].rig.parent;
      if (!is_alike) bind_to_carrier(edit.work, posed[i], posed_meshes[i]);
    }
    // Without weights of its own, a mesh would take those of the surface next to it.
    const bool has_skin = std::ranges::any_of(posed_meshes, is_skinned);
    for (Mesh& mesh : posed_meshes) {
      if (has_skin && !is_skinned(mesh)) set_skin(mesh, std::vector<SkinWeights>(mesh.dot_count()));
    }
  }
  Rig rig = shared_rig(scene, posed, posed_meshes, leader, edit);
  for (std::size_t i = 0, next = 0; i < members.size(); ++i) {
    meshes[i].edit_shapes().clear();
    if (!rides(members[i])) meshes[i] = std::move(posed_meshes[next++]);
  }

  std::vector<ObjectId> leaving(group.begin(), group.end());
  std::erase_if(leaving, [&](ObjectId id) {
    if (how.others_go) return id == leader;
    return id != host || are_carried_alike(scene, std::array{leader, host});
  });
  take_place(edit, host, leader, leaving, how.others_go);
  edit.work.scene.objects[host].rig = std::move(rig);
}

}  // namespace ved::edits
