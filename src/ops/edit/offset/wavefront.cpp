#include "ops/edit/offset/wavefront.hpp"

#include <numbers>

#include "ved/base/portable_math.hpp"
#include "ved/geometry/predicates.hpp"

// Each front moves at a speed of its own, and the movers at its ends keep up with it. A front that
// shrinks to nothing drops out, and its ends go on as one, between its neighbors. These are the
// edge events of a weighted straight skeleton (Aichholzer and others, 1995). A mover that slides to
// the end of its edge likewise takes the dot there along, if another edge leads on. Where there is
// no way on, the wavefront reports a conflict.

namespace ved::ops {
namespace {

constexpr double last_time = 1 + 1e-9;
constexpr double never = std::numeric_limits<double>::infinity();

/// At least this much of a step along a rail must lead away from a front's edge.
constexpr double least_rail_gain = 0.1;

double perimeter_of(const Outline& outline) {
  double length = 0;
  for (std::size_t i = 0; i < outline.size(); ++i)
    length += glm::distance(outline[i], outline[outline.next(i)]);
  return length;
}

}  // namespace

Wavefront::Wavefront(const OffsetPlan& plan, const Widths& widths, Conflicts& conflicts)
    : plan_(plan), topology_(plan.topology), widths_(widths), conflicts_(conflicts) {
  const Progress* progress = topology_.progress();
  ways_.reserve(plan.movers.size());
  places_.reserve(plan.dot_count());
  merged_into_.reserve(plan.dot_count());
  for (const DotId dot : watched(IdRange<DotId>(plan.dot_count()), progress)) {
    places_.push_back(plan.start(dot));
    merged_into_.push_back(dot);
    if (!plan.moves(dot)) continue;
    ways_.emplace_back();
    set_out(dot, plan.start(dot), 0);
    schedule({arrival_time(dot), {}, dot});
  }
  for (const Corner side : watched(topology_.corners(), progress)) {
    if (plan.is_front(side)) schedule({collapse_time(side), side, {}});
  }
  if (events_.empty()) return;

  prepare_for_events();
  for (double now = 0; !events_.empty();) {
    stop_if_canceled(progress);
    const auto [time, front, slider] = events_.top();
    events_.pop();
    // An event whose movers have changed course since is in the queue again, with its new time.
    if (time != (front.valid() ? collapse_time(front) : arrival_time(slider))) continue;
    now = std::clamp(time, now, 1.0);
    front.valid() ? collapse(front, now) : arrive(slider, now);
  }
  for (const DotId dot : watched(IdRange<DotId>(plan.dot_count()), progress)) {
    if (is_stopped(dot)) places_[dot] = place_at(dot, state(dot).stopped_at);
  }
  for (const DotId dot : watched(IdRange<DotId>(plan.dot_count()), progress))
    places_[dot] = places_[survivor(dot)];
}

void Wavefront::prepare_for_events() {
  states_.reserve(plan_.movers.size());
  next_member_.reserve(plan_.dot_count());
  for (const DotId dot : watched(IdRange<DotId>(plan_.dot_count()), topology_.progress())) {
    next_member_.push_back(dot);
    if (plan_.moves(dot)) states_.push_back({plan_.mover(dot), widths_.of(dot)});
  }
}

DotId Wavefront::survivor(DotId dot) const {
  while (merged_into_[dot] != dot) dot = merged_into_[dot] = merged_into_[merged_into_[dot]];
  return dot;
}

Dots Wavefront::members(DotId dot) const {
  Dots ring{dot};
  while (has_merged(dot) && next_member_[ring.back()] != dot)
    ring.push_back(next_member_[ring.back()]);
  return ring;
}

bool Wavefront::is_stopped(DotId survivor) const {
  return !states_.empty() && plan_.moves(survivor) && state(survivor).stopped_at != never;
}

const Mover& Wavefront::mover(DotId dot) const {
  return states_.empty() ? plan_.mover(dot) : state(dot).mover;
}

double Wavefront::width(DotId dot) const {
  return states_.empty() ? widths_.of(dot) : state(dot).width;
}

Wavefront::Drive Wavefront::drive(DotId dot) const {
  const Mover& it = mover(dot);
  const double most = width(dot);
  const double before = it.before.valid() ? std::min(most, widths_.of(it.before)) : most;
  const double after = it.after.valid() ? std::min(most, widths_.of(it.after)) : most;
  const double least = std::min(before, after);
  const auto locked = [&](const Vec3& step) { return Drive{{least, least}, {step, Vec3(0)}}; };

  if (it.is_bound() || (it.rail != Vec3(0) && before == after)) {
    double slide = 0;
    int fronts = 0;
    for (const Corner front : {it.after, it.before}) {
      if (!front.valid()) continue;
      slide += 1 / glm::dot(it.rail, topology_.inward(front));
      ++fronts;
    }
    return locked(fronts == 0 ? it.rail : it.rail * slide / static_cast<double>(fronts));
  }
  if (!it.before.valid()) return locked(topology_.inward(it.after));
  if (!it.after.valid()) return locked(topology_.inward(it.before));

  // Fronts of unequal widths that are nearly in line would meet far away, so the wider one tapers.
  const Vec3 first = topology_.inward(it.before);
  const Vec3 second = topology_.inward(it.after);
  const double cosine = glm::dot(first, second);
  if (cosine > 0.75 || cosine < 1e-6 - 1) return locked(miter(first, second));
  const double sine_squared = 1 - cosine * cosine;
  return {{before, after},
          {(first - second * cosine) / sine_squared, (second - first * cosine) / sine_squared},
          false};
}

std::pair<double, double> Wavefront::widths_at(DotId survivor) const {
  const auto [before, after] = drive(survivor).widths;
  return {std::min(before, after), std::max(before, after)};
}

void Wavefront::add_causes(DotId dot, const Vec3& toward, std::vector<Cause>& causes) const {
  dot = survivor(dot);
  if (!plan_.moves(dot)) return;
  const auto [widths, steps, is_locked] = drive(dot);
  // All that has merged into the dot has brought it here.
  const double approach = is_locked ? glm::dot(steps[0], toward) * widths[0] : 0;
  for (const DotId member : members(dot)) {
    if (plan_.moves(member))
      causes.push_back({widths_.key(member), std::max(widths[0], widths[1]), approach});
  }
  if (is_locked) return;
  const std::array fronts{mover(dot).before, mover(dot).after};
  for (std::size_t i = 0; i < 2; ++i)
    causes.push_back({Widths::key(fronts[i]), widths[i], glm::dot(steps[i], toward) * widths[i]});
}

void Wavefront::set_out(DotId dot, const Vec3& from, double time) {
  const auto [widths, steps, is_locked] = drive(dot);
  way(dot) = steps[0] * widths[0] + steps[1] * widths[1];
  places_[dot] = from + way(dot) * (1 - time);
}

double Wavefront::collapse_time(Corner front) const {
  const DotId from = survivor(plan_.out[front]);
  const DotId to = survivor(plan_.end_of(front));
  if (from == to) return never;
  const Vec3 along = topology_.position(topology_.next(front)) - topology_.position(front);
  const double shrinking = glm::dot(way(from) - way(to), along);
  return shrinking > 0 ? 1 + glm::dot(places_[to] - places_[from], along) / shrinking : never;
}

double Wavefront::arrival_time(DotId slider) const {
  if (survivor(slider) != slider) return never;
  const Mover& it = mover(slider);
  const double speed = glm::dot(way(slider), it.rail);
  if (!it.rail_end.valid() || speed <= 0) return never;
  return 1 + glm::dot(topology_.position(it.rail_end) - places_[slider], it.rail) / speed;
}

void Wavefront::schedule(const Event& event) {
  if (event.time <= last_time) events_.push(event);
}

void Wavefront::schedule_around(DotId dot) {
  schedule({arrival_time(dot), {}, dot});
  for (const Corner front : {mover(dot).before, mover(dot).after}) {
    if (front.valid()) schedule({collapse_time(front), front, {}});
  }
}

void Wavefront::absorb(DotId kept, DotId gone) {
  merged_into_[gone] = kept;
  std::swap(next_member_[kept], next_member_[gone]);
}

/// Joins the movers at the two ends of a front.
void Wavefront::merge(DotId kept, DotId gone, Corner front) {
  absorb(kept, gone);
  State& both = state(kept);
  State& other = state(gone);
  if (both.mover.after == front) {
    both.mover.after = other.mover.after;
  } else {
    both.mover.before = other.mover.before;
  }
  both.width = std::min(both.width, other.width);
  other.collapsed = front;
}

bool Wavefront::can_follow(const Mover& slider, const Vec3& rail) const {
  return std::ranges::all_of(std::array{slider.before, slider.after}, [&](Corner front) {
    return !front.valid() || glm::dot(rail, topology_.inward(front)) > least_rail_gain;
  });
}

/// True if the neighbors of a front face each other, so that nothing is left between them.
bool Wavefront::closes(const Mover& merged, Corner front) const {
  if (!merged.before.valid() || !merged.after.valid())
    return merged.before.valid() == merged.after.valid();
  const auto turn = [&](Corner from, Corner to) {
    const Vec3 onward = topology_.direction(to);
    return portable::atan2(glm::dot(onward, topology_.inward(from)),
                           glm::dot(onward, topology_.direction(from)));
  };
  return merged.before == merged.after ||
         std::abs(turn(merged.before, front) + turn(front, merged.after)) > std::numbers::pi - 0.01;
}

void Wavefront::collapse(Corner front, double time) {
  const DotId from = survivor(plan_.out[front]);
  const DotId to = survivor(plan_.end_of(front));
  // Two rails can meet only at their ends.
  if (mover(from).is_bound() && mover(to).is_bound()) return;
  if (is_stopped(from) || is_stopped(to)) {
    const auto just_stopped = [&](DotId dot) {
      return !is_stopped(dot) || time <= 1.1 * state(dot).stopped_at;
    };
    if (just_stopped(from) && just_stopped(to)) stop_at_closing(front, time);
    return;
  }

  const DotId kept = mover(to).is_bound() ? to : from;
  const bool is_bound = mover(kept).is_bound();
  const Mover merged{.before = mover(from).before, .after = mover(to).after};
  const Vec3 heading = mover(kept).rail * std::copysign(1.0, glm::dot(way(kept), mover(kept).rail));
  if (is_bound ? !can_follow(merged, heading) : closes(merged, front))
    return stop_at_closing(front, time);

  const Vec3 place =
      is_bound ? place_at(kept, time) : (place_at(from, time) + place_at(to, time)) / 2.0;
  merge(kept, kept == from ? to : from, front);
  if (!is_bound) state(kept).mover.rail = Vec3(0);
  set_out(kept, place, time);
  schedule_around(kept);
}

/// All that has met here is narrowed alike, so that it will take the same course, but stop short.
void Wavefront::stop_at_closing(Corner front, double time) {
  Conflict conflict{time};
  const auto blame = [&](Corner side) {
    if (side.valid()) conflict.causes.push_back({Widths::key(side), widths_.of(side)});
  };
  blame(front);
  for (const DotId dot : {survivor(plan_.out[front]), survivor(plan_.end_of(front))}) {
    if (is_stopped(dot)) continue;
    State& met = state(dot);
    met.stopped_at = time;
    for (const Corner side : {met.mover.before, met.mover.after}) {
      // The other front of a slider lies in another face.
      if (!met.mover.is_bound()) blame(side);
    }
    for (const DotId member : members(dot)) {
      if (!plan_.moves(member)) continue;
      blame(state(member).collapsed);
      conflict.causes.push_back({widths_.key(member), widths_.of(member)});
    }
  }
  conflicts_.add(conflict);
}

/// The side along which a slider can take the dot at the end of its rail, if there is one.
Corner Wavefront::onward_side(DotId slider) {
  const Mover& it = mover(slider);
  const Mesh& mesh = topology_.mesh();
  const DotId dot = topology_.dot(it.rail_end);
  if (uses_.empty()) {
    uses_.resize(mesh.dot_count());
    for (const DotId used : watched(mesh.corners, topology_.progress())) ++uses_[used];
  }

  std::vector<Corner> fan;
  for (Corner at = it.rail_end; fan.empty() || at != it.rail_end;
       at = topology_.across(topology_.previous(at))) {
    if (!at.valid() || plan_.in[at] != dot || plan_.out[at] != dot) return {};
    fan.push_back(at);
  }
  if (fan.size() != uses_[dot]) return {};
  const auto alignment = [&](Corner side) { return glm::dot(topology_.direction(side), it.rail); };
  const Corner best = std::ranges::max(fan, {}, alignment);
  const Vec3 onward = topology_.direction(best);

  // A face whose plane the dot leaves must not be spoiled by that: a triangle only tilts, and a
  // thin face is mostly used up.
  const auto can_give_way = [&](Corner corner) {
    const double rise = std::abs(glm::dot(onward, topology_.normal(corner)));
    if (rise < 1e-6) return true;
    const Outline face(mesh, topology_.face(corner));
    return rise < 0.45 && (face.size() == 3 ||
                           glm::length(area_vector(face)) < perimeter_of(face) * width(slider) / 2);
  };
  const bool leads_on =
      alignment(best) > 0.7 && can_follow(it, onward) && std::ranges::all_of(fan, can_give_way);
  return leads_on ? best : Corner();
}

void Wavefront::arrive(DotId slider, double time) {
  if (is_stopped(slider)) return;
  const Mover it = mover(slider);
  const DotId dot = topology_.dot(it.rail_end);
  const DotId first = survivor(dot);
  if (first == dot) {
    if (const Corner side = onward_side(slider); side.valid()) {
      absorb(slider, dot);
      state(slider).mover.rail = topology_.direction(side);
      state(slider).mover.rail_end = topology_.next(side);
      set_out(slider, plan_.start(dot), time);
      return schedule_around(slider);
    }
  } else if (first != slider && !is_stopped(first)) {
    // Another slider came here first. This one joins it, if only a front lies between them.
    const Mover& ahead = mover(first);
    const bool is_next = it.after.valid() && it.after == ahead.before;
    const bool is_previous = it.before.valid() && it.before == ahead.after;
    const Mover merged{.before = is_next ? it.before : ahead.before,
                       .after = is_next ? ahead.after : it.after};
    if (is_next != is_previous && can_follow(merged, ahead.rail)) {
      const Vec3 place = place_at(first, time);
      merge(first, slider, is_next ? it.after : it.before);
      set_out(first, place, time);
      return schedule_around(first);
    }
  }
  state(slider).stopped_at = time;
  conflicts_.add({time, {{widths_.key(slider), widths_at(slider).first}}});
}

}  // namespace ved::ops
