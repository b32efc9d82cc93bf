#include "ops/retarget/figure.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "ved/base/error.hpp"
#include "ved/model/posing.hpp"

// Legs are the pairs of chains that hang down to the ground, and arms are the longest pair above
// them. The spine is what joins them, and the neck and the tail go on from its ends.

namespace ved::ops::retarget {
namespace {

template <class Measure>
auto mean_over(std::span<const Limb> legs, const Measure& measure) {
  auto sum = measure(legs[0]);
  for (const Limb& leg : legs.subspan(1)) sum += measure(leg);
  return sum / static_cast<double>(legs.size());
}

/// The hindmost first.
std::vector<ChainPair> standing_pairs(std::vector<ChainPair> pairs, const Bounds& whole) {
  double ground = whole.min.y + 0.25 * whole.size().y;
  for (const ChainPair& pair : pairs) ground = std::min(ground, pair.extent.min.y);
  std::erase_if(pairs, [&](const ChainPair& pair) {
    const double drop = pair.root.y - pair.extent.min.y;
    // A wheel reaches the ground too, but its pivot is in its middle.
    return pair.extent.min.y - ground > 0.2 * drop || drop <= 0.4 * pair.length ||
           drop <= 0.6 * pair.extent.size().y || drop <= 0.05 * whole.size().y;
  });
  std::ranges::stable_sort(pairs, {}, [](const ChainPair& pair) { return pair.root.z; });
  return pairs;
}

/// Each has a length, and none hangs from another.
bool has_sound_limbs(const Figure& figure) {
  return std::ranges::all_of(figure.limbs, [&](const Limb& limb) {
    const auto hangs_from_it = [&](const Limb& other) {
      return figure.skeleton.common_ancestor(limb.upper, other.upper) == limb.upper;
    };
    return !limb.exists() ||
           (limb.length() > 0 && std::ranges::count_if(figure.limbs, hangs_from_it) == 1);
  });
}

bool find_limbs(Figure& figure) {
  std::vector<ChainPair> pairs = find_chain_pairs(figure.skeleton);
  const Skeleton& skeleton = figure.skeleton;
  const std::vector<ChainPair> standing = standing_pairs(pairs, skeleton.extent());
  if (standing.empty() || standing.size() > 2 ||
      std::ranges::count_if(pairs, &ChainPair::is_called_leg) > 2)
    return false;
  const Vec3 back = standing.back().root - standing.front().root;
  figure.is_quadruped = back.z > std::abs(back.y) && back.z > 0.3 * standing.front().length;
  const ChainPair legs = figure.is_quadruped
                             ? standing.front()
                             : std::ranges::min(standing, {}, [](const ChainPair& pair) {
                                 return std::pair(!pair.is_called_leg, pair.root.y);
                               });
  std::erase_if(pairs, [&](const ChainPair& pair) {
    return pair.root.y <= legs.root.y || pair.length < 0.3 * legs.length;
  });
  const auto arms = std::ranges::max_element(
      pairs, {}, [](const ChainPair& pair) { return std::pair(pair.is_called_arm, pair.length); });
  for (std::size_t side = 0; side < 2; ++side) {
    figure.limbs[side] = leg_of(skeleton, legs.chains[side]);
    if (figure.is_quadruped) {
      figure.limbs[first_arm + side] = leg_of(skeleton, standing.back().chains[side]);
    } else if (arms != pairs.end()) {
      figure.limbs[first_arm + side] = arm_of(skeleton, arms->chains[side]);
    }
  }
  return has_sound_limbs(figure);
}

void find_spine(Figure& figure) {
  const Skeleton& skeleton = figure.skeleton;
  const auto& [left_leg, right_leg, left_arm, right_arm] = figure.limbs;
  figure.pelvis = skeleton.common_ancestor(left_leg.upper, right_leg.upper);
  const BoneId chest =
      left_arm.exists() ? skeleton.common_ancestor(left_arm.upper, right_arm.upper) : figure.pelvis;
  figure.spine = skeleton.path_to(chest);
  figure.spine.erase(
      figure.spine.begin(),
      std::ranges::find(figure.spine, skeleton.common_ancestor(figure.pelvis, chest)));
}

/// The branches of the trunk that lead to no limb.
std::vector<Chain> free_chains(const Figure& figure) {
  const Skeleton& skeleton = figure.skeleton;
  std::vector<bool> leads_to_limb(skeleton.bones.size());
  for (const Limb& limb : figure.limbs) {
    for (const BoneId id : skeleton.path_to(limb.upper)) leads_to_limb[id] = true;
  }
  Chain trunk = figure.spine;
  if (figure.pelvis != trunk.front()) trunk.push_back(figure.pelvis);
  std::vector<Chain> chains;
  for (const BoneId id : trunk) {
    for (const BoneId child : skeleton[id].children) {
      if (!leads_to_limb[child] && !skeleton[child].name.is_accessory())
        chains.push_back(longest_chain(skeleton, child));
    }
  }
  return chains;
}

void find_neck_and_tail(Figure& figure) {
  const Skeleton& skeleton = figure.skeleton;
  const std::vector<Chain> chains = free_chains(figure);
  if (chains.empty()) return;
  const auto called = [&](const Chain& chain, std::string_view term) {
    return std::ranges::find_if(chain, [&](BoneId id) { return skeleton[id].name.says({term}); });
  };
  const auto farthest = [&](std::string_view term, const Vec3& from, const Vec3& way) {
    const auto merit = [&](const Chain& chain) {
      const double beyond = glm::dot(skeleton[chain.back()].tip() - from, way);
      return std::pair(called(chain, term) != chain.end(), beyond / figure.leg_length());
    };
    const Chain& best = *std::ranges::max_element(chains, {}, merit);
    return merit(best) > std::pair(false, 0.25) ? best : Chain();
  };
  const Limb& front = figure.limbs[figure.limbs[first_arm].exists() ? first_arm : 0];
  figure.neck = farthest("head", front.root, {0, 1, figure.is_quadruped ? 1 : 0});
  figure.tail = farthest("tail", figure.limbs[0].root, {0, 0, -1});
  if (figure.tail == figure.neck) figure.tail.clear();
  if (figure.neck.empty()) return;

  // Beyond the head come a jaw, ears and the like, which are smaller.
  auto head = called(figure.neck, "head");
  if (head == figure.neck.end()) {
    head = std::ranges::max_element(std::as_const(figure.neck), {}, [&](BoneId id) {
      return std::pair(glm::length(skeleton[id].flesh_bounds().size()), id.value);
    });
  }
  figure.neck.erase(head + 1, figure.neck.end());
}

void gather_trunk(Figure& figure) {
  const Skeleton& skeleton = figure.skeleton;
  Chain bones = figure.spine;
  bones.push_back(figure.pelvis);
  bones.insert(bones.end(), figure.neck.begin(), figure.neck.end());
  for (const BoneId id : bones)
    figure.trunk.insert(figure.trunk.end(), skeleton[id].flesh.begin(), skeleton[id].flesh.end());
  // A cape or a quiver would keep a figure from lying down.
  if (std::ranges::any_of(figure.trunk, &FleshPoint::is_skin))
    std::erase_if(figure.trunk, [](const FleshPoint& point) { return !point.is_skin; });
  if (!figure.trunk.empty()) return;
  for (const double depth : {-0.12, 0.12}) {
    figure.trunk.push_back({.at = figure.hips() + Vec3(0, -0.1, depth) * figure.leg_length(),
                            .shares = {{figure.pelvis}}});
  }
}

std::optional<Figure> figure_of(Skeleton skeleton) {
  Figure figure{.skeleton = std::move(skeleton)};
  if (!find_limbs(figure)) return std::nullopt;
  find_spine(figure);
  find_neck_and_tail(figure);
  gather_trunk(figure);
  return figure;
}

/// The level axis on which the names put the left side.
Vec3 named_left(const Skeleton& skeleton) {
  std::array<Bounds, 2> sides;
  for (const Bone& bone : skeleton.bones) {
    if (bone.name.side() != 0) sides[bone.name.side() > 0 ? 0 : 1].add(bone.at);
  }
  const Vec3 left = (sides[0].center() - sides[1].center()) * Vec3(1, 0, 1);
  if (sides[0].empty() || sides[1].empty() || left == Vec3(0)) return {1, 0, 0};
  return unit_vector(dominant_axis(left)) * glm::sign(left);
}

bool looks_forward(const Figure& figure) {
  const Limb& leg = figure.limbs[0];
  if (!figure.is_quadruped) return leg.sole_bounds.center().z - leg.wrist.z > 0.02 * leg.length();
  return !figure.neck.empty() && figure.skeleton[figure.neck.back()].at.z > figure.hips().z;
}

}  // namespace

double Figure::leg_length() const {
  return mean_over(legs(), [](const Limb& leg) { return leg.length(); });
}

double Figure::ground() const {
  return mean_over(legs(), [](const Limb& leg) { return leg.ground(); });
}

Vec3 Figure::hips() const {
  return mean_over(legs(), [](const Limb& leg) { return leg.root; });
}

Vec3 Figure::hips(std::span<const Affine> placements) const {
  return mean_over(legs(), [&](const Limb& leg) { return placements[leg.upper](leg.root); });
}

Placements placements_in(const Scene& scene, const Figure& figure, const Moment& moment) {
  const Skeleton& skeleton = figure.skeleton;
  std::vector<ObjectId> objects(skeleton.bones.size());
  std::ranges::transform(skeleton.bones, objects.begin(), &Bone::object);
  Placements all = placements_of(scene, objects, moment);
  for (Affine& one : all)
    one = Affine{glm::transpose(skeleton.facing)} * one * Affine{skeleton.facing};
  return all;
}

std::optional<Figure> find_figure(const Scene& scene, ObjectId preferred,
                                  const Progress* progress) {
  for (const BoneSource source : {BoneSource::joints, BoneSource::parts}) {
    for (const Skeleton& skeleton : skeletons_in(scene, source, preferred, progress)) {
      stop_if_canceled(progress);
      const Vec3 left = named_left(skeleton);
      std::optional<Figure> figure = figure_of(skeleton.with_left(left));
      // Some name the sides as they see them from the front.
      if (left.x < 0 && !(figure && looks_forward(*figure))) figure = figure_of(skeleton);
      if (figure) return figure;
    }
  }
  return std::nullopt;
}

Figure required_figure(const Scene& scene, ObjectId preferred, const Progress* progress) {
  std::optional<Figure> figure = find_figure(scene, preferred, progress);
  if (!figure) {
    fail(
        "the model has no skeleton with two or four legs; give it one with 'rig.add', or give its "
        "limbs pivots and a parent");
  }
  return std::move(*figure);
}

}  // namespace ved::ops::retarget
