#include "ops/edit/bevel_ends.hpp"

#include "ops/geometry.hpp"

// The edges at a dot are its spokes. A plain spoke gets one new end, which slides along it, and a
// beveled spoke one for each of its faces. A flat seam shapes nothing, so its end goes wherever the
// corner of the whole flat goes.

namespace ved::ops {

bool is_flat_seam(const Topology& topology, Corner side) {
  const Corner other = topology.across(side);
  return other.valid() && glm::dot(topology.normal(side), topology.normal(other)) > 1 - 1e-8;
}

BevelEnds::BevelEnds(const Topology& topology, const Marks& beveled, double amount,
                     Rewrite& rewrite)
    : topology_(topology),
      beveled_(beveled),
      amount_(amount),
      rewrite_(rewrite),
      in_(topology.mesh().corners.to_vector()),
      out_(in_) {}

void BevelEnds::take_apart(const Fan& fan, std::ptrdiff_t beveled_count) {
  std::vector<Corner> corners = fan.corners;
  if (fan.closed && beveled_count > 0) {
    const auto first = std::ranges::find_if(corners, [&](Corner side) { return !is_seam(side); });
    std::rotate(corners.begin(), first, corners.end());
  }
  const std::vector<Sector> sectors = sectors_of(corners);
  Sector before = fan.closed ? sectors.back() : Sector();
  for (const Sector after : sectors) {
    if (!beveled_[after.front()]) place_plain_spoke(before, after, beveled_count == 1);
    before = after;
  }
  if (!fan.closed) place_plain_spoke(before, {}, beveled_count == 1);
  for (const Sector sector : sectors) place_beveled_spokes(sector);
}

bool BevelEnds::acts_as_one(Sector sector) const {
  const bool starts_beveled = beveled_[sector.front()] != 0;
  const bool ends_beveled = beveled_[side_in(sector)] != 0;
  if (starts_beveled != ends_beveled) return slide_for(sector) > 0;
  if (!starts_beveled || side_in(sector) == topology_.across(sector.front())) return false;
  if (sector.size() != 2) return true;
  // A seam that can stay on its line does so, as it may part two colors.
  const double slide = slide_for(sector.first(1));
  return slide <= 0 || std::abs(slide - slide_for(sector.last(1))) > 1e-9;
}

std::vector<BevelEnds::Sector> BevelEnds::sectors_of(std::span<const Corner> corners) const {
  std::vector<Sector> sectors;
  while (!corners.empty()) {
    std::size_t count = 1;
    while (count < corners.size() && is_seam(corners[count])) ++count;
    if (count > 1 && acts_as_one(corners.first(count))) {
      sectors.push_back(corners.first(count));
    } else {
      for (std::size_t i = 0; i < count; ++i) sectors.push_back(corners.subspan(i, 1));
    }
    corners = corners.subspan(count);
  }
  return sectors;
}

/// How far a sector's plain spoke must slide to lie 1 from its beveled one. Zero if it cannot.
double BevelEnds::slide_for(Sector sector) const {
  // A spoke that lies nearly straight on from a beveled edge meets its offset too far away.
  constexpr double least_gain = 0.25;
  const Corner in = side_in(sector);
  const Corner out = sector.front();
  const Vec3 spoke = beveled_[in] ? topology_.direction(out) : -topology_.direction(in);
  const double gain = glm::dot(spoke, topology_.inward(beveled_[in] ? in : out));
  const bool runs_on = glm::dot(topology_.direction(in), topology_.direction(out)) > 0;
  return std::abs(gain) < (runs_on ? least_gain : 1e-9) ? 0 : 1 / gain;
}

/// `before` has the spoke coming in, and `after` going out. At a border, one is empty.
void BevelEnds::place_plain_spoke(Sector before, Sector after, bool ends_one_edge) {
  std::vector<double> wishes;
  if (!before.empty() && beveled_[before.front()]) wishes.push_back(slide_for(before));
  if (!after.empty() && beveled_[side_in(after)]) wishes.push_back(slide_for(after));
  if (wishes.empty()) wishes.push_back(ends_one_edge ? 0 : 1);
  if (wishes.front() * wishes.back() <= 0) return;

  const Corner corner = after.empty() ? before.back() : after.front();
  const Vec3 way =
      after.empty() ? -topology_.direction(side_in(before)) : topology_.direction(corner);
  const DotId dot = add_dot(corner, way * (wishes.front() + wishes.back()) / 2.0);
  if (!before.empty()) in_[before.back()] = dot;
  if (!after.empty()) out_[corner] = dot;
}

void BevelEnds::place_beveled_spokes(Sector sector) {
  const Corner in = side_in(sector);
  const Corner out = sector.front();
  const auto beside = [&](Corner side, DotId slid) {
    return slid != topology_.dot(out) ? slid : add_dot(out, topology_.inward(side));
  };
  DotId dot;
  if (beveled_[in] && beveled_[out]) {
    dot = add_dot(out, miter(topology_.inward(in), topology_.inward(out)));
  } else if (beveled_[in]) {
    dot = beside(in, out_[out]);
  } else if (beveled_[out]) {
    dot = beside(out, in_[sector.back()]);
  } else {
    return;
  }
  for (const Corner corner : sector) {
    if (corner != sector.back() || beveled_[in]) in_[corner] = dot;
    if (corner != out || beveled_[out]) out_[corner] = dot;
  }
}

DotId BevelEnds::add_dot(Corner corner, const Vec3& step) {
  return rewrite_.add_dot(topology_.position(corner) + step * amount_, topology_.dot(corner));
}

}  // namespace ved::ops
