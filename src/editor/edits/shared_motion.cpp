// One object has one placement, so one member's leads. The members' shapes are numbered one after
// another and their tracks are merged. What a member does apart from the leader is sampled, and
// each sample becomes a further shape.
#include "editor/edits/shared_motion.hpp"

#include <set>

#include "editor/edits/keys.hpp"
#include "editor/edits/rigs.hpp"

namespace ved::edits {
namespace {

constexpr double samples_per_second = 24;
constexpr double most_samples = 96;

/// What moves an object as a whole in a clip: the rigs of it and its ancestors that have such keys,
/// cut down to those.
std::vector<Rig> carriers_of(const Scene& scene, ObjectId id, ClipId clip) {
  std::vector<Rig> carriers;
  for (; id.valid(); id = scene.objects[id].rig.parent) {
    const Rig& rig = scene.objects[id].rig;
    if (!rig.motions.contains(clip)) continue;
    Motion motion = rig.motions.at(clip);
    motion.shape.clear();
    if (motion.empty()) continue;
    carriers.push_back({.motions = {{clip, motion}}});
    if (motion.turn.empty() && motion.scale.empty()) continue;
    carriers.back().pivot = rig.pivot;
    carriers.back().axes = rig.axes;
  }
  return carriers;
}

class MotionMerger {
 public:
  MotionMerger(const Scene& scene, std::span<const ObjectId> members, std::span<Mesh> meshes,
               ObjectId leader)
      : scene_(scene), members_(members), meshes_(meshes), leader_(leader) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      tracks_.push_back(shape_tracks_of(scene.objects[members[i]].rig));
      // The pieces of one object go back to the shapes that they had together.
      const bool like_first =
          i > 0 && tracks_[i] == tracks_[0] && meshes[i].shapes.size() <= meshes[0].shapes.size();
      first_shapes_.push_back(like_first ? 0 : shape_count_);
      if (!like_first) shape_count_ += meshes[i].shapes.size();
      dot_count_ += meshes[i].dot_count();
    }
    samples_.resize(members.size());
    require_room(0);
  }

  Track<Blend> merged_track(ClipId clip) {
    const std::vector<Rig> lead = carriers_of(scene_, leader_, clip);
    std::vector<char> strays(members_.size());
    std::set<double> times;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      std::vector<Rig> carriers = carriers_of(scene_, members_[i], clip);
      if (carriers == lead) continue;
      strays[i] = 1;
      carriers.insert(carriers.end(), lead.begin(), lead.end());
      for (const Rig& rig : carriers) {
        for (const double time : rig.motions.at(clip).times()) times.insert(time);
      }
    }
    const bool bakes = !times.empty();
    Track<Blend> track;
    const bool exact = merge_times(clip, track) && !bakes;
    if (!exact) {
      const double seconds = scene_.clips[clip].seconds;
      const int count =
          static_cast<int>(std::min(std::ceil(seconds * samples_per_second), most_samples));
      for (int i = 0; i <= count; ++i) times.insert(static_cast<double>(i) / count * seconds);
      for (const Key<Blend>& key : std::exchange(track, {})) times.insert(key.time);
      for (const double time : times) put_key(track, {time});
      sampled = true;
    }
    if (bakes) require_room(track.size());
    for (Key<Blend>& key : track) {
      for (std::size_t i = 0; i < members_.size(); ++i) {
        for (const auto& [shape, weight] : pose_of(scene_, members_[i], {clip, key.time}).shape)
          key.value[first_shapes_[i] + shape] = weight;
      }
      if (bakes) key.value[bake({clip, key.time}, strays)] = 1;
    }
    return track;
  }

  void renumber_shapes() {
    if (shape_count_ + baked_ == 0) return;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const SharedArray<Vec3> still = std::vector(meshes_[i].dot_count(), Vec3(0));
      std::vector shapes(shape_count_, still);
      std::ranges::copy(meshes_[i].shapes, shapes.begin() + first_shapes_[i]);
      for (const SharedArray<Vec3>& sample : samples_[i])
        shapes.push_back(sample.empty() ? still : sample);
      meshes_[i].shapes = std::move(shapes);
    }
  }

  bool sampled = false;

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
      for (Key<Blend>& key : own) key.value.clear();
      alike = alike && (merged.empty() || merged == own);
      for (const Key<Blend>& key : own) {
        linear = linear && key.easing == Easing::linear;
        put_key(merged, key);
      }
    }
    return linear || alike;
  }

  /// Adds the shape that takes the strays from where the leader carries them to where they belong.
  std::uint32_t bake(const Moment& moment, const std::vector<char>& strays) {
    const std::vector<Affine> placements = placements_at(scene_, moment);
    const Affine& lead = placements[leader_];
    const Mat3 back = undoing(lead, scene_.objects[leader_]);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      SharedArray<Vec3>& sample = samples_[i].emplace_back();
      if (strays[i] == 0) continue;
      sample = shaped_dots(meshes_[i], pose_of(scene_, members_[i], moment).shape);
      for (Vec3& dot : sample.edit()) dot = back * (placements[members_[i]](dot) - lead(dot));
    }
    return shape_count_ + baked_++;
  }

  const Scene& scene_;
  std::span<const ObjectId> members_;
  std::span<Mesh> meshes_;
  ObjectId leader_;
  std::vector<Rig> tracks_;
  std::vector<std::uint32_t> first_shapes_;
  std::vector<std::vector<SharedArray<Vec3>>> samples_;  ///< Empty where a member does not stray.
  std::uint32_t shape_count_ = 0;
  std::uint32_t baked_ = 0;
  std::size_t dot_count_ = 0;
};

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

void share_motion(Scene& scene, std::span<const ObjectId> members, std::span<Mesh> meshes,
                  bool others_go, Notes& notes) {
  const std::set<ObjectId> group(members.begin(), members.end());
  const ObjectId host = members[0];
  ObjectId leader = host;
  for (ObjectId id = host; others_go && id.valid(); id = scene.objects[id].rig.parent) {
    if (group.contains(id)) leader = id;
  }
  MotionMerger merger(scene, members, meshes, leader);
  Rig rig = scene.objects[leader].rig;
  for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
    rig.motions[clip].shape = merger.merged_track(clip);
    if (rig.motions[clip].empty()) rig.motions.erase(clip);
  }
  merger.renumber_shapes();
  const std::string& name = scene.objects[host].name;
  if (merger.sampled) {
    notes.push_back(
        fmt::format("the objects moved differently, so {} has their poses as shape keys", name));
  }
  std::vector<ObjectId> adopted;
  for (const ObjectId id : scene.object_ids()) {
    const Object& child = scene.objects[id];
    if (!others_go || group.contains(id) || !group.contains(child.rig.parent)) continue;
    adopted.push_back(id);
    if (are_carried_alike(scene, std::array{leader, child.rig.parent})) continue;
    notes.push_back(fmt::format("{} now follows {} as a whole, and lost the motion of its parent",
                                child.name, name));
  }
  for (const ObjectId id : adopted) scene.objects[id].rig.parent = host;
  scene.objects[host].rig = std::move(rig);
}

}  // namespace ved::edits
