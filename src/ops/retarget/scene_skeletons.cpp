#include <algorithm>
#include <map>

#include "ops/disjoint_sets.hpp"
#include "ops/retarget/skeleton.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/skin.hpp"

// Rigs are full of joints that are no part of the body: IK targets, poles and end markers. What
// tells them from bones is that no dot follows them. Only a file without a model needs their names.

namespace ved::ops::retarget {
namespace {

constexpr std::size_t max_bones = 1'000;

/// The dots that lie farthest out in about a hundred directions.
class OutermostDots {
 public:
  struct Dot {
    Vec3 at{0};
    SkinWeights weights;
    ObjectId owner;
    double reach = -std::numeric_limits<double>::infinity();
  };

  void add(Dot dot) {
    std::size_t slot = 0;
    for (int x = -2; x <= 2; ++x) {
      for (int y = -2; y <= 2; ++y) {
        for (int z = -2; z <= 2; ++z, ++slot) {
          dot.reach = glm::dot(dot.at, Vec3(x * std::abs(x), y * std::abs(y), z * std::abs(z)));
          if (dot.reach > dots_[slot].reach) dots_[slot] = dot;
        }
      }
    }
  }

  std::vector<Dot> distinct() const {
    std::vector<Dot> kept;
    for (const Dot& dot : dots_) {
      if (std::ranges::find(kept, dot.at, &Dot::at) == kept.end()) kept.push_back(dot);
    }
    return kept;
  }

 private:
  std::array<Dot, 125> dots_;
};

class SkeletonFinder {
 public:
  SkeletonFinder(const Scene& scene, BoneSource source, const Progress* progress)
      : scene_(scene),
        order_(parents_first(scene)),
        carriers_(scene.objects.size()),
        moves_dots_(scene.objects.size()),
        groups_(scene.objects.size()) {
    find_carriers(source);
    for (const ObjectId id : watched(order_, progress)) {
      if (!scene.objects[id].hidden) gather_flesh(id, progress);
    }
    for (std::size_t i = order_.size(); i-- > 0;) {
      const ObjectId holder = holder_of(order_[i]);
      if (holder.valid() && moves_dots_[order_[i]]) moves_dots_[holder] = true;
    }
  }

  /// Candidates that share a tree or a skin, parents first. Last come all of them together.
  std::vector<std::vector<ObjectId>> groups(ObjectId preferred) {
    std::map<ObjectId, std::vector<ObjectId>> members;
    std::vector<ObjectId> all;
    for (const ObjectId id : order_) {
      if (carriers_[id] != id) continue;
      members[groups_.root(id)].push_back(id);
      all.push_back(id);
    }
    std::vector<std::vector<ObjectId>> found;
    found.reserve(members.size() + 1);
    for (auto& [top, group] : members) found.push_back(std::move(group));
    std::ranges::stable_sort(found, std::greater(), [&](const std::vector<ObjectId>& group) {
      return std::pair(preferred.valid() && groups_.root(preferred) == groups_.root(group[0]),
                       group.size());
    });
    // Parts that have no parents at all are a heap, and no figure.
    const auto has_holder = [&](ObjectId id) { return holder_of(id).valid(); };
    if (found.size() > 1 && std::ranges::any_of(all, has_holder)) found.push_back(std::move(all));
    return found;
  }

  Skeleton skeleton_of(std::span<const ObjectId> group) const {
    const bool has_flesh = std::ranges::any_of(group, [&](ObjectId id) { return moves_dots_[id]; });
    // Rigify marks the bones that deform, and hangs them from a maze of others.
    const auto deforms = [&](ObjectId id) { return name_of(id).says({"def"}); };
    const bool marks_bones = std::ranges::count_if(group, deforms) > 4;
    Skeleton skeleton;
    std::map<ObjectId, BoneId> bone_of{{ObjectId(), BoneId()}};
    for (const ObjectId id : group) {
      const BoneName name = name_of(id);
      const BoneId holder = bone_of[id] = bone_of[holder_of(id)];
      const Vec3 at = place_of(id);
      if ((marks_bones && !deforms(id)) || (name.is_control() && !moves_dots_[id])) continue;
      if (has_flesh ? moves_dots_[id] : !name.is_end()) {
        bone_of[id] = BoneId(skeleton.bones.size());
        skeleton.bones.push_back({.object = id, .name = name, .at = at, .holder = holder});
        if (holder.valid()) skeleton.hang(bone_of[id], holder);
      } else if (holder.valid() && !skeleton[holder].marked_end) {
        skeleton.bones[holder].marked_end = at;
      }
    }
    for (const ObjectId id : group) {
      if (bone_of[id].valid()) add_flesh(skeleton.bones[bone_of[id]], id, bone_of);
    }
    return skeleton;
  }

 private:
  BoneName name_of(ObjectId id) const { return BoneName(scene_.objects[id].name); }

  ObjectId holder_of(ObjectId id) const {
    const ObjectId parent = scene_.objects[id].rig.parent;
    return parent.valid() ? carriers_[parent] : ObjectId();
  }

  Vec3 place_of(ObjectId id) const {
    Bounds box;
    if (const auto flesh = flesh_.find(id); flesh != flesh_.end()) {
      for (const OutermostDots::Dot& dot : flesh->second.distinct()) box.add(dot.at);
    }
    return scene_.objects[id].rig.pivot.value_or(box.center());
  }

  void find_carriers(BoneSource source) {
    std::vector<bool> has_children(order_.size());
    for (const Object& object : scene_.objects) {
      if (object.rig.parent.valid()) has_children[object.rig.parent] = true;
    }
    for (const ObjectId id : order_) {
      const Object& object = scene_.objects[id];
      const bool has_pivot = object.rig.pivot.has_value();
      const bool is_candidate = object.rig.is_joint || (source == BoneSource::joints
                                                            ? has_pivot && object.mesh.dots.empty()
                                                            : has_pivot || has_children[id]);
      carriers_[id] = is_candidate ? id : holder_of(id);
      if (holder_of(id).valid()) groups_.join(id, holder_of(id));
    }
  }

  void gather_flesh(ObjectId id, const Progress* progress) {
    const Mesh mesh = baked_mesh(scene_.objects[id]);
    const SharedArray<SkinWeights>& skin = skin_of(mesh);
    for (const ObjectId joint : joints_of(mesh)) {
      moves_dots_[joint] = true;
      groups_.join(id, joint);
    }
    for (const DotId dot : watched(mesh.dot_ids(), progress)) {
      const SkinWeights weights = skin.empty() ? SkinWeights() : skin[dot];
      const ObjectId heaviest = weights.influences[0].joint;
      const ObjectId carrier = carriers_[heaviest.valid() ? heaviest : id];
      if (!carrier.valid()) continue;
      moves_dots_[carrier] = true;
      flesh_[carrier].add({mesh.dots[dot], weights, id});
    }
  }

  void add_flesh(Bone& bone, ObjectId carrier, const std::map<ObjectId, BoneId>& bone_of) const {
    const auto flesh = flesh_.find(carrier);
    if (flesh == flesh_.end()) return;
    for (const OutermostDots::Dot& dot : flesh->second.distinct()) {
      FleshPoint point{.at = dot.at, .is_skin = dot.weights != SkinWeights()};
      for (const auto& [joint, share] : dot.weights.shares()) {
        const auto found = bone_of.find(carriers_[joint.valid() ? joint : dot.owner]);
        if (found != bone_of.end() && found->second.valid())
          point.shares.push_back({found->second, share});
      }
      bone.flesh.push_back(std::move(point));
    }
  }

  const Scene& scene_;
  std::vector<ObjectId> order_;
  std::vector<ObjectId> carriers_;  ///< The object itself if it may be a bone, or else its holder.
  std::vector<bool> moves_dots_;
  std::map<ObjectId, OutermostDots> flesh_;
  DisjointSets<ObjectId> groups_;
};

}  // namespace

std::vector<Skeleton> skeletons_in(const Scene& scene, BoneSource source, ObjectId preferred,
                                   const Progress* progress) {
  SkeletonFinder finder(scene, source, progress);
  std::vector<Skeleton> skeletons;
  for (const std::vector<ObjectId>& group : finder.groups(preferred)) {
    stop_if_canceled(progress);
    Skeleton skeleton = finder.skeleton_of(group);
    if (skeleton.bones.size() >= 3 && skeleton.bones.size() <= max_bones)
      skeletons.push_back(std::move(skeleton));
  }
  return skeletons;
}

}  // namespace ved::ops::retarget
