#include <algorithm>
#include <cmath>
#include <limits>

#include "ved/model/layer.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace skin_layer {

/// It has one channel.
struct Rules {
  using Value = SkinWeights;

  static SkinWeights mix(std::size_t count, const auto& term) {
    bool are_alike = count > 0;
    for (std::size_t i = 1; i < count; ++i) are_alike = are_alike && term(i).first == term(0).first;
    if (are_alike) return term(0).first;
    std::vector<JointShare> shares;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [weights, part] = term(i);
      for (const auto& [joint, share] : weights.shares()) shares.push_back({joint, share * part});
    }
    return SkinWeights::of(shares);
  }

  /// Dots that follow other joints can get any distance apart. Weights change gradually over a
  /// surface, so those of two places may differ more than those of one.
  static double separation(const SkinWeights& one, const SkinWeights& other, const Vec3& gap) {
    if (one == other) return glm::length(gap);
    double in_common = 0;
    for (const auto& [joint, share] : one.shares())
      in_common += std::min(share, other.share_of(joint));
    return in_common >= (gap == Vec3(0) ? 0.99 : 0.75) ? glm::length(gap)
                                                       : std::numeric_limits<double>::infinity();
  }

  static SkinWeights mapped(const SkinWeights& weights, const VectorMap& /*map*/) {
    return weights;
  }
};

}  // namespace skin_layer

SkinWeights SkinWeights::of(std::span<const JointShare> shares) {
  std::vector<JointShare> sums;
  for (const JointShare& given : shares) {
    const auto sum = std::ranges::find(sums, given.joint, &JointShare::joint);
    sum == sums.end() ? sums.push_back(given) : void(sum->share += given.share);
  }
  std::erase_if(sums,
                [](const JointShare& sum) { return !std::isfinite(sum.share) || sum.share <= 0; });
  std::ranges::sort(sums, {},
                    [](const JointShare& sum) { return std::pair(-sum.share, sum.joint); });
  sums.resize(std::min(sums.size(), max_influences));
  double total = 0;
  for (const JointShare& sum : sums) total += sum.share;

  // The heaviest takes what rounding leaves.
  SkinWeights weights;
  std::uint32_t left = full_weight;
  for (std::size_t i = sums.size(); i-- > 0;) {
    const auto weight =
        i == 0 ? left
               : static_cast<std::uint32_t>(std::lround(sums[i].share / total * full_weight));
    left -= weight;
    if (sums[i].joint.valid() && weight > 0) weights.influences[i] = {sums[i].joint, weight};
  }
  std::ranges::sort(weights.influences, {}, [](const Influence& influence) {
    return std::pair(full_weight - influence.weight, influence.joint);
  });
  return weights;
}

std::vector<JointShare> SkinWeights::shares() const {
  std::vector<JointShare> all;
  for (const auto& [joint, weight] : influences) {
    if (weight > 0) all.push_back({joint, 1.0 * weight / full_weight});
  }
  if (const double own = share_of(ObjectId()); own > 0) all.push_back({ObjectId(), own});
  return all;
}

double SkinWeights::share_of(ObjectId joint) const {
  std::uint32_t left = full_weight;
  for (const Influence& influence : influences) {
    if (joint.valid() && influence.joint == joint) return 1.0 * influence.weight / full_weight;
    left -= influence.weight;
  }
  return joint.valid() ? 0 : 1.0 * left / full_weight;
}

const SharedArray<SkinWeights>& skin_of(const Mesh& mesh) {
  static const SharedArray<SkinWeights> none;
  const auto& channels = mesh.layers.get<Layer<skin_layer::Rules>>().channels;
  return channels.empty() ? none : channels[0];
}

void set_skin(Mesh& mesh, SharedArray<SkinWeights> weights) {
  auto& channels = mesh.layers.edit<Layer<skin_layer::Rules>>().channels;
  channels.clear();
  if (!weights.empty()) channels.push_back(std::move(weights));
  channels.seal();
}

}  // namespace ved
