#pragma once

#include <queue>
#include <unordered_map>

#include "ops/edit/offset/plan.hpp"

namespace ved::ops {

/// How far each front may go, and each mover. One numbering serves both.
class Widths {
 public:
  using Key = Id<struct WidthTag>;

  Widths(const OffsetPlan& plan, double amount)
      : sides_(plan.roles.size()),
        first_mover_(plan.first_mover()),
        values_(sides_ + plan.movers.size(), amount) {}

  static Key key(Corner front) { return Key(front); }
  Key key(DotId mover) const { return Key(sides_ + mover - first_mover_); }
  bool is_front(Key key) const { return key < sides_; }

  double operator[](Key key) const { return values_[key]; }
  double of(Corner front) const { return values_[key(front)]; }
  double of(DotId mover) const { return values_[key(mover)]; }

  void limit(Key key, double width) { values_[key] = std::min(values_[key], width); }
  void add_mover(double width) { values_.push_back(width); }

 private:
  std::size_t sides_;
  std::size_t first_mover_;
  std::vector<double> values_;
};

/// One of the widths that lead to a conflict.
struct Cause {
  Widths::Key key;
  double width = 0;     ///< As far as it takes effect.
  double approach = 1;  ///< Its part in closing the gap.
};

/// Something that would turn inside out at `time`, unless its causes are narrowed.
struct Conflict {
  double time = 0;
  std::vector<Cause> causes;
  DotId corner;  ///< The dot that runs into a side, if that is what happens.
};

/// Moves the dots of a plan from time 0 to time 1, and merges those that meet.
class Wavefront {
 public:
  Wavefront(const OffsetPlan& plan, const Widths& widths);

  /// The mover that a dot was merged into, or else the dot itself.
  DotId survivor(DotId dot) const;

  /// Where each dot ends up.
  const std::vector<Vec3>& places() const { return places_; }

  /// The dots that a survivor stands for, with itself. Empty if it never merged.
  std::span<const DotId> members(DotId survivor) const;

  /// The width that a survivor gives to the narrower of its fronts, and to the wider.
  std::pair<double, double> widths_at(DotId survivor) const;

  /// True if a conflict has halted the survivor.
  bool is_stopped(DotId survivor) const { return stops_.contains(survivor); }
  const std::vector<Conflict>& conflicts() const { return conflicts_; }

  /// Adds what takes a dot along the unit vector `toward`.
  void add_causes(DotId dot, const Vec3& toward, std::vector<Cause>& causes) const;

 private:
  struct Cluster {
    Mover mover;
    double width = 0;
    Dots members;
    std::vector<Corner> collapsed;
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

  Cluster& cluster(DotId dot);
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
  std::vector<Vec3> places_;
  std::vector<Vec3> ways_;  ///< By mover: how far it goes in a unit of time.
  mutable Dots merged_into_;
  std::unordered_map<std::uint32_t, Cluster> clusters_;
  std::unordered_map<std::uint32_t, double> stops_;
  std::vector<std::uint32_t> uses_;  ///< By old dot. Counted when first needed.
  std::priority_queue<Event> events_;
  std::vector<Conflict> conflicts_;
};

}  // namespace ved::ops
