#include <algorithm>
#include <cmath>

#include "ops/retarget/limbs.hpp"

// A limb is a branch of the skeleton that lies wholly on one side, and has a twin on the other.

namespace ved::ops::retarget {
namespace {

double chain_length(const Skeleton& skeleton, const Chain& chain) {
  double length = glm::distance(skeleton[chain.back()].at, skeleton[chain.back()].tip());
  for (std::size_t i = 1; i < chain.size(); ++i)
    length += glm::distance(skeleton[chain[i - 1]].at, skeleton[chain[i]].at);
  return length;
}

/// The x of the plane that mirrors the joints best.
double middle_of(const Skeleton& skeleton) {
  std::vector<double> all;
  all.reserve(skeleton.bones.size());
  for (const Bone& bone : skeleton.bones) all.push_back(bone.at.x);
  std::ranges::sort(all);
  const auto misfit = [&](double middle) {
    double sum = 0;
    for (const Bone& bone : skeleton.bones) {
      const Vec3 image = Mirror{Axis::x, middle}.reflect(bone.at);
      double nearest = std::numeric_limits<double>::infinity();
      for (const Bone& other : skeleton.bones)
        nearest = std::min(nearest, glm::distance(image, other.at));
      sum += nearest;
    }
    return sum;
  };
  const std::array tried{all[all.size() / 2], all[(all.size() - 1) / 2],
                         (all.front() + all.back()) / 2};
  return std::ranges::min(tried, {}, misfit);
}

class PairFinder {
 public:
  explicit PairFinder(Skeleton& skeleton)
      : skeleton_(skeleton),
        whole_(skeleton.extent()),
        mirror_{Axis::x, middle_of(skeleton)},
        sides_(skeleton.bones.size()) {
    for (const BoneId id : skeleton.ids()) sides_[id] = side_of(id);
  }

  void hang_loose_feet() {
    for (const BoneId foot : branches()) {
      if (const BoneId leg = leg_that_ends_at(foot); leg.valid())
        skeleton_.hang(foot, longest_chain(skeleton_, leg).back());
    }
  }

  /// False if there is no trunk.
  bool hang_loose_trees() {
    const std::vector<BoneId> tops =
        ids_where<BoneId>(sides_.size(), [&](BoneId id) { return !skeleton_[id].parent.valid(); });
    const auto trunk_of = [&](BoneId top) {
      std::vector<BoneId> trunk = skeleton_.subtree(top);
      std::erase_if(trunk, [&](BoneId id) { return sides_[id] != 0; });
      return trunk;
    };
    const BoneId main = std::ranges::max(tops, {}, [&](BoneId top) {
      return std::pair(trunk_of(top).size(), skeleton_.subtree(top).size());
    });
    const std::vector<BoneId> trunk = trunk_of(main);
    if (trunk.empty()) return false;
    for (const BoneId top : tops) {
      const Vec3 at = skeleton_[top].at;
      // A bone of the spine holds what lies between it and the next one up.
      const auto remoteness = [&](BoneId id) {
        return glm::distance(skeleton_[id].at, at) * (skeleton_[id].at.y > at.y ? 2 : 1);
      };
      if (top != main) skeleton_.hang(top, std::ranges::min(trunk, {}, remoteness));
    }
    return true;
  }

  std::vector<ChainPair> pairs() const {
    std::vector<BoneId> left = branches();
    std::vector<BoneId> right = left;
    std::erase_if(left, [&](BoneId id) { return sides_[id] < 0; });
    std::erase_if(right, [&](BoneId id) { return sides_[id] > 0; });
    std::vector<Vec3> centers(sides_.size());
    for (const BoneId id : branches()) centers[id] = skeleton_.extent(id).center();
    const auto root_gap = [&](BoneId one, BoneId other) {
      return glm::distance(mirror_.reflect(skeleton_[one].at), skeleton_[other].at);
    };
    const auto twin_among = [&](BoneId one, const std::vector<BoneId>& others) {
      return std::ranges::min(others, {}, [&](BoneId other) {
        return root_gap(one, other) +
               glm::distance(mirror_.reflect(centers[one]), centers[other]) / 4;
      });
    };
    std::vector<ChainPair> found;
    if (right.empty()) return found;
    for (const BoneId one : left) {
      const BoneId other = twin_among(one, right);
      if (twin_among(other, left) == one && root_gap(one, other) < 0.15 * whole_.size().y)
        found.push_back(pair_of(one, other));
    }
    return found;
  }

 private:
  int side_of(BoneId top) const {
    Bounds box;
    for (const BoneId id : skeleton_.subtree(top)) {
      box.add(skeleton_[id].at);
      if (skeleton_[id].children.empty()) box.add(skeleton_[id].tip());
    }
    const double slack = 0.015 * whole_.size().y;
    const double offset = box.center().x - mirror_.at;
    if (std::abs(offset) < slack || std::abs(offset) < box.size().x / 2 - slack) return 0;
    return offset > 0 ? 1 : -1;
  }

  /// The first bones of all that lie on one side.
  std::vector<BoneId> branches() const {
    return ids_where<BoneId>(sides_.size(), [&](BoneId id) {
      const Bone& bone = skeleton_[id];
      return sides_[id] != 0 && !bone.name.is_accessory() &&
             (!bone.parent.valid() || sides_[bone.parent] == 0);
    });
  }

  BoneId leg_that_ends_at(BoneId foot) const {
    const Vec3 ankle = skeleton_[foot].at;
    const double height = ankle.y - whole_.min.y;
    if (height > 0.2 * whole_.size().y || skeleton_[foot].name.says({"leg", "thigh"})) return {};
    BoneId best;
    double least = 0.3;
    for (const BoneId leg : branches()) {
      const double hip_height = skeleton_[leg].at.y - whole_.min.y;
      if (leg == foot || sides_[leg] != sides_[foot] || height >= 0.35 * hip_height) continue;
      const Bone& shin = skeleton_[longest_chain(skeleton_, leg).back()];
      const double gap = glm::distance(shin.tip(), ankle) / hip_height;
      if (gap < least && shin.at.y > ankle.y) std::tie(best, least) = std::pair(leg, gap);
    }
    return best;
  }

  ChainPair pair_of(BoneId left, BoneId right) const {
    ChainPair pair{.chains = {longest_chain(skeleton_, left), longest_chain(skeleton_, right)},
                   .root = skeleton_[left].at};
    // What only one side has is a thing that it holds.
    const std::size_t count = std::min(pair.chains[0].size(), pair.chains[1].size());
    for (Chain& chain : pair.chains) chain.resize(count);
    pair.length = chain_length(skeleton_, pair.chains[0]);
    for (const BoneId id : pair.chains[0]) {
      const Bone& bone = skeleton_[id];
      pair.extent.add(bone.at);
      pair.extent.add(bone.marked_end.value_or(bone.at));
      pair.extent.add(bone.flesh_bounds());
      pair.is_called_leg |= bone.name.says({"leg", "upperleg", "upleg", "thigh"});
      pair.is_called_arm |= bone.name.says({"arm", "upperarm", "forearm", "hand"});
    }
    return pair;
  }

  Skeleton& skeleton_;
  Bounds whole_;
  Mirror mirror_;
  std::vector<int> sides_;  ///< 1 if a bone and all that hangs from it are on the left.
};

}  // namespace

Chain longest_chain(const Skeleton& skeleton, BoneId first) {
  std::vector<double> way(skeleton.bones.size());
  BoneId last = first;
  double longest = 0;
  for (const BoneId id : skeleton.subtree(first)) {
    const Bone& bone = skeleton[id];
    if (id != first) way[id] = way[bone.parent] + glm::distance(skeleton[bone.parent].at, bone.at);
    if (!bone.children.empty()) continue;
    const double length = way[id] + glm::distance(bone.at, bone.tip());
    if (length > longest) std::tie(last, longest) = std::pair(id, length);
  }
  Chain chain = skeleton.path_to(last);
  chain.erase(chain.begin(), std::ranges::find(chain, first));
  return chain;
}

std::vector<ChainPair> find_chain_pairs(Skeleton& skeleton) {
  PairFinder finder(skeleton);
  finder.hang_loose_feet();
  return finder.hang_loose_trees() ? finder.pairs() : std::vector<ChainPair>();
}

}  // namespace ved::ops::retarget
