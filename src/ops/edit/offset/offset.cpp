#include "ops/edit/offset/offset.hpp"

#include "ops/disjoint_sets.hpp"
#include "ops/edit/edge_dots.hpp"
#include "ops/edit/offset/collisions.hpp"
#include "ops/geometry.hpp"
#include "ved/base/error.hpp"

// The wavefront is run at full width first. Wherever it meets a conflict, only the fronts and
// movers that cause it are narrowed, so that they stop just short of it. That may bring up other
// conflicts, so it runs again until there are none. Widths only ever shrink.

namespace ved::ops {
namespace {

/// The share of its way to a conflict that a front may go. The rest keeps a face there.
constexpr double safe_share = 0.9;

}  // namespace

Offset::Offset(OffsetPlan& plan, double amount)
    : plan_(plan), topology_(plan.topology), amount_(amount), widths_(plan, amount) {
  find_flats();
  settle();
}

void Offset::find_flats() {
  const Mesh& mesh = topology_.mesh();
  DisjointSets<PolygonId> sets(mesh.polygon_count());
  for (const Corner side : watched(topology_.corners(), topology_.progress())) {
    if (plan_.roles[side] == SideRole::seam)
      sets.join(topology_.face(side), topology_.face(topology_.across(side)));
  }
  flats_ = Buckets<PolygonId>(mesh.polygon_count(), [&](const auto& put) {
    for (const PolygonId id : watched(mesh.polygon_ids(), topology_.progress())) {
      if (topology_.face(Corner(mesh.starts[id])).valid()) put(sets.root(id), id);
    }
  });
}

void Offset::settle() {
  constexpr int most_rounds = 100;
  std::vector<Vec3> earlier;
  Marks unsettled(topology_.mesh().polygon_count());
  for (int round = 0; round < most_rounds; ++round) {
    conflicts_ = {};
    wavefront_.emplace(plan_, widths_, conflicts_);
    add_collisions(earlier, unsettled);
    if (conflicts_.size() == 0) return;
    resolve(round);
    earlier = std::move(*wavefront_).places();
  }
  fail("the faces overlap at any width; 'ved check' may tell why");
}

/// Looks only at the flats that had conflicts, or have changed since the dots were at `earlier`.
void Offset::add_collisions(const std::vector<Vec3>& earlier, Marks& unsettled) {
  const Mesh& mesh = topology_.mesh();
  const auto has_moved = [&](DotId dot) {
    return wavefront_->places()[dot] != (dot < earlier.size() ? earlier[dot] : plan_.start(dot));
  };
  const auto has_changed = [&](PolygonId face) {
    for (std::size_t at = mesh.starts[face]; at < mesh.starts[face + 1]; ++at) {
      if (has_moved(plan_.in[at]) || has_moved(plan_.out[at])) return true;
    }
    return false;
  };
  for (const PolygonId id : watched(mesh.polygon_ids(), topology_.progress())) {
    if (!unsettled[id] && std::ranges::none_of(flats_[id], has_changed)) continue;
    const std::size_t known = conflicts_.size();
    find_collisions(plan_, *wavefront_, flats_[id], conflicts_);
    unsettled[id] = static_cast<char>(conflicts_.size() > known);
  }
}

void Offset::resolve(int round) {
  // Blame is spread more widely, and weighs more, when the rounds go on for long.
  constexpr int patient_rounds = 12;
  const bool is_patient = round < patient_rounds;
  std::vector<float> halted_at(widths_.size(), std::numeric_limits<float>::infinity());
  tight_.resize(plan_.roles.size());
  const auto narrow = [&](Conflict& conflict) {
    double strongest = 0;
    double widest = 0;
    for (const Cause& cause : conflict.causes) {
      strongest = std::max(strongest, cause.approach);
      widest = std::max(widest, cause.width);
    }
    if (!is_patient)
      std::erase_if(conflict.causes, [&](const Cause& it) { return it.width < widest / 10; });
    if (is_patient && strongest > 0)
      std::erase_if(conflict.causes, [&](const Cause& it) { return it.approach < strongest / 4; });

    // What has been halted well before may never get here.
    const auto is_halted = [&](const Cause& cause) {
      return halted_at[cause.key] < 0.8 * conflict.time;
    };
    if (std::ranges::any_of(conflict.causes, is_halted)) return;
    if (round == 0) limit_ = std::max(limit_, conflict.time * amount_);
    const bool is_blunted = conflict.corner.valid() && blunt(conflict.corner);
    const double share = std::max(conflict.time, 1e-3) * (is_patient ? safe_share : 0.6);
    for (const Cause& cause : conflict.causes) {
      halted_at[cause.key] = std::min<float>(halted_at[cause.key], conflict.time);
      if (is_blunted) continue;
      widths_.limit(cause.key, cause.width * share);
      if (widths_.is_front(cause.key)) note_tight_spot(Corner(cause.key), conflict);
    }
  };
  conflicts_.visit_earliest_first(narrow, topology_.progress());
}

/// The miter of a sharp notch cuts far in. Two movers in its place square it off.
bool Offset::blunt(DotId dot) {
  if (!plan_.moves(dot) || wavefront_->has_merged(dot)) return false;
  const Mover notch = plan_.mover(dot);
  if (notch.is_bound() || !notch.before.valid() || !notch.after.valid()) return false;
  const Vec3 first = topology_.inward(notch.before);
  const Vec3 second = topology_.inward(notch.after);
  const Vec3 onward = topology_.direction(notch.after);
  if (glm::dot(first, second) > -0.4 || glm::dot(first, onward) >= 0) return false;
  for (Corner side = topology_.previous(notch.after); side != notch.before;
       side = topology_.previous(topology_.across(side))) {
    if (plan_.roles[side] != SideRole::seam) return false;
  }

  const Vec3 ahead = unit_or_zero(topology_.direction(notch.before) - onward);
  plan_.movers[dot - plan_.first_mover()] = {
      .origin = notch.origin, .before = notch.before, .rail = unit_or_zero(first + ahead)};
  plan_.out[notch.after] = plan_.add(
      {.origin = notch.origin, .after = notch.after, .rail = unit_or_zero(second + ahead)});
  widths_.add_mover(widths_.of(dot));
  return true;
}

void Offset::narrow_at(const Dots& origins) {
  const Marks flawed = marks_of(plan_.first_mover(), origins);
  std::vector<Cause> causes;
  for (const DotId dot : watched(IdRange<DotId>(plan_.dot_count()), topology_.progress())) {
    if (!plan_.moves(dot) || !flawed[plan_.origin(dot)]) continue;
    causes.push_back({widths_.key(dot), wavefront_->widths_at(wavefront_->survivor(dot)).second});
  }
  for (const Cause& cause : causes) widths_.limit(cause.key, 0.7 * cause.width);
  if (limit_ == 0) limit_ = amount_;
  settle();
}

Narrowing Offset::narrowing() const {
  Narrowing found{.has_room = limit_ == 0, .limit = limit_};
  if (found.has_room) return found;
  for (const DotId dot : watched(IdRange<DotId>(plan_.dot_count()), topology_.progress())) {
    if (!plan_.moves(dot) || wavefront_->survivor(dot) != dot) continue;
    const auto [narrower, wider] = wavefront_->widths_at(dot);
    if (narrower < amount_) found.add({1, narrower});
    if (wider == amount_) found.has_room = true;
  }
  return found;
}

void Offset::note_tight_spot(Corner front, const Conflict& conflict) {
  Stretch& stretch = tight_[front];
  if (!conflict.corner.valid()) {
    stretch = {Stretch().to, Stretch().from};
    return;
  }
  const Vec3 spot =
      glm::mix(plan_.start(conflict.corner), wavefront_->places()[conflict.corner], conflict.time);
  const double along = glm::dot(spot - topology_.position(front), topology_.direction(front));
  stretch = {std::min(stretch.from, along), std::max(stretch.to, along)};
}

/// A narrowed front gets two cuts on each side of its tight stretch, between which it will taper.
/// One that only tapers toward an end gets one cut, at which that starts.
void Offset::add_cuts(Corner front, std::vector<EdgeCut>& cuts) const {
  const DotId from = wavefront_->survivor(plan_.out[front]);
  const DotId to = wavefront_->survivor(plan_.end_of(front));
  const auto along = [&](const Vec3& place) {
    return glm::dot(place - topology_.position(front), topology_.direction(front));
  };
  const double length = along(topology_.position(topology_.next(front)));
  const double first = std::max(0.0, along(wavefront_->places()[from]));
  const double last = std::min(length, along(wavefront_->places()[to]));
  const Edge edge = Edge::between(topology_.dot(front), topology_.dot(topology_.next(front)));
  const auto cut = [&](double at) {
    cuts.push_back({edge, edge.a == topology_.dot(front) ? at / length : 1 - at / length});
  };
  const double taper = 2 * amount_;

  if (const Stretch& tight = tight_[front]; tight.from <= tight.to) {
    const double low = std::min(tight.from, last) - amount_;
    const double high = std::max(tight.to, first) + amount_;
    if (low - first > 2 * taper) {
      cut(low);
      cut(low - taper);
    }
    if (last - high > 2 * taper) {
      cut(high);
      cut(high + taper);
    }
  } else if (last - first > 3 * taper) {
    const auto tapers = [&](DotId dot) {
      return wavefront_->widths_at(dot).second < 0.8 * amount_;
    };
    if (tapers(from)) cut(first + taper);
    if (tapers(to)) cut(last - taper);
  }
}

std::vector<EdgeCut> Offset::helpful_cuts() const {
  std::vector<EdgeCut> cuts;
  if (tight_.empty()) return cuts;
  for (const Corner side : watched(topology_.corners(), topology_.progress())) {
    if (plan_.is_front(side)) add_cuts(side, cuts);
  }
  std::ranges::sort(cuts, {},
                    [](const EdgeCut& cut) { return std::pair(cut.edge.key(), cut.share); });
  // The faces on both sides of an edge may ask for nearly the same cut.
  const auto are_close = [&](const EdgeCut& one, const EdgeCut& other) {
    const auto& dots = topology_.mesh().dots;
    const double length = glm::distance(dots[one.edge.a], dots[one.edge.b]);
    return one.edge == other.edge && (other.share - one.share) * length < amount_ / 2;
  };
  cuts.erase(std::unique(cuts.begin(), cuts.end(), are_close), cuts.end());
  return cuts;
}

OffsetDots::OffsetDots(const Offset& offset, Rewrite& rewrite)
    : plan_(offset.plan()),
      wavefront_(offset.wavefront()),
      rewrite_(rewrite),
      numbers_(plan_.movers.size()) {}

DotId OffsetDots::operator()(DotId dot) {
  dot = wavefront_.survivor(dot);
  if (!plan_.moves(dot)) return dot;
  DotId& number = numbers_[dot - plan_.first_mover()];
  if (number.valid()) return number;
  const Vec3& place = wavefront_.places()[dot];
  if (!wavefront_.has_merged(dot)) return number = rewrite_.add_dot(place, plan_.origin(dot));
  Dots origins = wavefront_.members(dot);
  for (DotId& origin : origins) origin = plan_.origin(origin);
  return number = rewrite_.add_dot(place, DotOrigin(origins));
}

Dots OffsetDots::outline(PolygonId face) {
  const Mesh& mesh = plan_.topology.mesh();
  Dots dots;
  dots.reserve(mesh.polygon(face).size());
  for (Corner at(mesh.starts[face]); at < mesh.starts[face + 1]; ++at.value) {
    dots.push_back(in(at));
    if (plan_.out[at] != plan_.in[at]) dots.push_back(out(at));
  }
  if (!std::ranges::equal(dots, mesh.polygon(face))) drop_doubled_corners(dots);
  return dots;
}

Edges cut_edges(Mesh& mesh, const std::vector<EdgeCut>& cuts, Progress* progress) {
  Rewrite rewrite(mesh, progress);
  EdgeDots added(mesh, progress);
  Edges pieces;
  DotId last;
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    const auto [edge, share] = cuts[i];
    if (i == 0 || cuts[i - 1].edge != edge) last = edge.a;
    const DotId dot = rewrite.add_dot(glm::mix(mesh.dots[edge.a], mesh.dots[edge.b], share),
                                      {edge.a, edge.b, share});
    added.add(added.table().find(edge), dot);
    pieces.push_back(Edge::between(std::exchange(last, dot), dot));
    if (i + 1 == cuts.size() || cuts[i + 1].edge != edge)
      pieces.push_back(Edge::between(dot, edge.b));
  }
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    if (mesh.is_face(id) && added.touches(id)) rewrite.put(id, added.outline(id));
  }
  rewrite.apply(Orphans::keep);
  return pieces;
}

}  // namespace ved::ops
