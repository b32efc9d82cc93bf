#include "ops/edit/bevel_ends.hpp"

#include <algorithm>

// The edges at a dot are its spokes. A plain spoke gets one new end, which slides along it, and a
// beveled spoke one for each of its faces. A flat seam shapes nothing, so its end goes wherever the
// corner of the whole flat goes.

namespace ved::ops {

void BevelEnds::take_apart(const Fan& fan, std::ptrdiff_t beveled_count) {
  std::vector<Corner> corners = fan.corners;
  if (fan.closed && beveled_count > 0) {
    const auto first = std::ranges::find_if(corners, [&](Corner side) { return !is_seam(side); });
    std::rotate(corners.begin(), first, corners.end());
  }
  const std::vector<Sector> sectors = sectors_of(corners);
  Sector before = fan.closed ? sectors.back() : Sector();
  for (const Sector after : sectors) {
    if (!is_beveled(after.front())) place_plain_spoke(before, after, beveled_count == 1);
    before = after;
  }
  if (!fan.closed) place_plain_spoke(before, {}, beveled_count == 1);
  for (const Sector sector : sectors) place_beveled_spokes(sector);
}

bool BevelEnds::acts_as_one(Sector sector) const {
  const bool starts_beveled = is_beveled(sector.front());
  const bool ends_beveled = is_beveled(side_in(sector));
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
  const Vec3 spoke = is_beveled(in) ? topology_.direction(out) : -topology_.direction(in);
  const double gain = glm::dot(spoke, topology_.inward(is_beveled(in) ? in : out));
  const bool runs_on = glm::dot(topology_.direction(in), topology_.direction(out)) > 0;
  return std::abs(gain) < (runs_on ? least_gain : 1e-9) ? 0 : 1 / gain;
}

/// True if a step at right angles to one of a sector's two spokes would not lead inside it.
bool BevelEnds::is_sharp(Sector sector) const {
  return slide_for(sector) > 0 &&
         glm::dot(topology_.direction(side_in(sector)), topology_.direction(sector.front())) < 1e-9;
}

/// `before` has the spoke coming in, and `after` going out. At a border, one is empty.
void BevelEnds::place_plain_spoke(Sector before, Sector after, bool ends_one_edge) {
  const Corner corner = after.empty() ? before.back() : after.front();
  Mover slider{topology_.dot(corner)};
  std::vector<double> wishes;
  if (!before.empty() && is_beveled(before.front())) {
    slider.after = before.front();
    wishes.push_back(slide_for(before));
  }
  if (!after.empty() && is_beveled(side_in(after))) {
    slider.before = side_in(after);
    wishes.push_back(slide_for(after));
  }
  if (wishes.empty()) wishes.push_back(ends_one_edge ? 0 : 1);
  if (wishes.front() * wishes.back() <= 0) {
    // The faces disagree. Each can have a dot of its own instead, unless its corner is too sharp.
    if (slider.after.valid() && is_sharp(before)) {
      slider.before = Corner();
    } else if (slider.before.valid() && is_sharp(after)) {
      slider.after = Corner();
    } else {
      return;
    }
  }

  const Corner spoke = after.empty() ? side_in(before) : corner;
  slider.rail = after.empty() ? -topology_.direction(spoke) : topology_.direction(spoke);
  if (plan_.roles[spoke] != SideRole::seam)
    slider.rail_end = after.empty() ? spoke : topology_.next(spoke);
  const DotId dot = plan_.add(slider);
  if (!before.empty()) plan_.in[before.back()] = dot;
  if (!after.empty()) plan_.out[corner] = dot;
}

void BevelEnds::place_beveled_spokes(Sector sector) {
  const Corner in = side_in(sector);
  const Corner out = sector.front();
  if (!is_beveled(in) && !is_beveled(out)) return;
  // Beside a plain spoke, the beveled side ends in the dot that slides along that, if there is one.
  DotId dot = is_beveled(in) ? plan_.out[out] : plan_.in[sector.back()];
  if (!plan_.moves(dot) || (plan_.mover(dot).before != in && plan_.mover(dot).after != out)) {
    dot = plan_.add({.origin = topology_.dot(out),
                     .before = is_beveled(in) ? in : Corner(),
                     .after = is_beveled(out) ? out : Corner()});
  }
  for (const Corner corner : sector) {
    if (corner != sector.back() || is_beveled(in)) plan_.in[corner] = dot;
    if (corner != out || is_beveled(out)) plan_.out[corner] = dot;
  }
}

}  // namespace ved::ops
