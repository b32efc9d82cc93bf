#pragma once

#include <deque>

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
  std::size_t size() const { return values_.size(); }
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

/// A list that is quick to drop, as a fine mesh can have millions.
class Conflicts {
 public:
  std::size_t size() const { return entries_.size(); }

  void add(const Conflict& conflict) {
    entries_.push_back({conflict.time, causes_.size(), conflict.causes.size(), conflict.corner});
    causes_.insert(causes_.end(), conflict.causes.begin(), conflict.causes.end());
  }

  template <class Visit>
  void visit_earliest_first(const Visit& visit, const Progress* progress) {
    const auto is_earlier = [](const Entry& one, const Entry& other) {
      return std::tie(one.time, one.first_cause) < std::tie(other.time, other.first_cause);
    };
    std::sort(entries_.begin(), entries_.end(), checking(is_earlier, progress));
    Conflict conflict;
    for (const Entry& entry : watched(entries_, progress)) {
      const auto first = causes_.begin() + entry.first_cause;
      conflict.time = entry.time;
      conflict.causes.assign(first, first + entry.cause_count);
      conflict.corner = entry.corner;
      visit(conflict);
    }
  }

 private:
  struct Entry {
    double time;
    std::size_t first_cause;
    std::size_t cause_count;
    DotId corner;
  };

  std::deque<Entry> entries_;
  std::deque<Cause> causes_;
};

}  // namespace ved::ops
