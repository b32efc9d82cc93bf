#pragma once

#include <queue>
#include <tuple>

#include "ops/edit/offset/conflicts.hpp"

namespace ved::ops {

/// Moves the dots of a plan from time 0 to time 1, and merges those that meet.
class Wavefront {
 public:
  Wavefront(const OffsetPlan& plan, const Widths& widths, Conflicts& conflicts);

  /// The mover that a dot was merged into, or else the dot itself.
  DotId survivor(DotId dot) const;

  /// Where each dot ends up.
  const std::vector<Vec3>& places() const& { return places_; }
  std::vector<Vec3> places() && { return std::move(places_); }

  /// The dots that have merged with a dot, and itself.
  Dots members(DotId dot) const;
  bool has_merged(DotId dot) const { return !next_member_.empty() && next_member_[dot] != dot; }

  /// The width that a survivor gives to the narrower of its fronts, and to the wider.
  std::pair<double, double> widths_at(DotId survivor) const;

  /// True if a conflict has halted the survivor.
  bool is_stopped(DotId survivor) const;

  /// Adds what takes a dot along the unit vector `toward`.
  void add_causes(DotId dot, const Vec3& toward, std::vector<Cause>& causes) const;

 private:
  /// What events have made of a mover.
  struct State {
    Mover mover;
    double width = 0;
    double stopped_at = std::numeric_limits<double>::infinity();
    Corner collapsed;  ///< The front across which it was merged into another.
  };

  /// A front shrinks to nothing or, if there is none, a mover reaches the end of its rail.
  struct Event {
    double time;
    Corner front;
    DotId slider;

    bool operator<(const Event& other) const {
      return std::tie(other.time, other.front, other.slider) < std::tie(time, front, slider);
    }
  };

  /// A mover's way, as the sum of what each of two widths adds to it.
  struct Drive {
    std::array<double, 2> widths{};
    std::array<Vec3, 2> steps{};
    bool is_locked = true;  ///< Both fronts have the narrower width here.
  };

  const Mover& mover(DotId dot) const;
  double width(DotId dot) const;
  Drive drive(DotId dot) const;
  Vec3& way(DotId dot) { return ways_[dot - plan_.first_mover()]; }
  const Vec3& way(DotId dot) const { return ways_[dot - plan_.first_mover()]; }
  Vec3 place_at(DotId dot, double time) const { return places_[dot] - way(dot) * (1 - time); }
  void set_out(DotId dot, const Vec3& from, double time);

  double collapse_time(Corner front) const;
  double arrival_time(DotId slider) const;
  void schedule(const Event& event);
  void schedule_around(DotId dot);

  void prepare_for_events();
  State& state(DotId dot) { return states_[dot - plan_.first_mover()]; }
  const State& state(DotId dot) const { return states_[dot - plan_.first_mover()]; }
  void absorb(DotId kept, DotId gone);
  void merge(DotId kept, DotId gone, Corner front);
  bool can_follow(const Mover& slider, const Vec3& rail) const;
  bool closes(const Mover& merged, Corner front) const;
  void collapse(Corner front, double time);
  void stop_at_closing(Corner front, double time);
  Corner onward_side(DotId slider);
  void arrive(DotId slider, double time);

  const OffsetPlan& plan_;
  const Topology& topology_;
  const Widths& widths_;
  Conflicts& conflicts_;
  std::vector<Vec3> places_;
  std::vector<Vec3> ways_;  ///< By mover: how far it goes in a unit of time.
  mutable Dots merged_into_;
  std::vector<State> states_;        ///< By mover. Empty if there are no events.
  Dots next_member_;                 ///< By dot: a ring through those that have merged. Likewise.
  std::vector<std::uint32_t> uses_;  ///< By old dot. Counted when first needed.
  std::priority_queue<Event, std::deque<Event>> events_;
};

}  // namespace ved::ops
