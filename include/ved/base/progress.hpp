#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>

#include "ved/base/error.hpp"

namespace ved {

class Canceled : public Error {
 public:
  Canceled() : Error("canceled") {}
};

/// Shared between long work and whoever waits for it, on any threads.
///
/// Work checks for a cancel at least every 100 ms on a million quads. A tool also moves the
/// fraction from 0 to 1, and hands a `Phase` to any other tool that it calls. What tools are built
/// from, such as tables and trees, only checks.
class Progress {
 public:
  Progress() = default;
  /// The work calls `on_check` before each check, on whichever thread makes it.
  explicit Progress(std::function<void()> on_check) : on_check_(std::move(on_check)) {}

  double fraction() const { return whole_->fraction_; }
  void cancel() { whole_->canceled_ = true; }
  bool canceled() const { return whole_->canceled_; }

  /// Called by the work. Throws Canceled once `cancel` was called.
  void check() const {
    if (whole_->on_check_) whole_->on_check_();
    if (canceled()) throw Canceled();
  }

  /// The same, with how far the work is, from 0 to 1.
  void report(double fraction) {
    if (span_ > 0) whole_->fraction_.store(start_ + fraction * span_, std::memory_order_relaxed);
    check();
  }

 private:
  friend class Phase;

  Progress* whole_ = this;
  double start_ = 0;
  double span_ = 1;
  std::atomic<double> fraction_ = 0;
  std::atomic<bool> canceled_ = false;
  std::function<void()> on_check_;
};

/// A Progress for one step of some work, whose 0 to 1 is `from` to `to` of that work's:
///
///     triangulate(mesh, faces, Phase(progress, 0, 0.4));
class Phase {
 public:
  Phase(Progress* progress, double from, double to) {
    if (progress == nullptr) return;
    part_.whole_ = progress->whole_;
    part_.start_ = progress->start_ + from * progress->span_;
    part_.span_ = (to - from) * progress->span_;
  }

  /// For a step that has no share of its own: it only checks.
  explicit Phase(Progress* progress) : Phase(progress, 0, 0) {}

  /// Valid for as long as the Phase is.
  operator Progress*() { return &part_; }

 private:
  Progress part_;
};

/// For work whose Progress is optional.
inline void report(Progress* progress, double fraction) {
  if (progress != nullptr) progress->report(fraction);
}

/// For a step that does not know how far the whole work is.
inline void stop_if_canceled(const Progress* progress) {
  if (progress != nullptr) progress->check();
}

/// A range that calls `checkpoint(done, count)` before its first item, and now and then after that.
template <class Range, class Checkpoint>
class CheckpointedRange {
 public:
  using Place = decltype(std::begin(std::declval<Range&>()));

  struct Iterator {
    Place place;
    const CheckpointedRange* owner;
    std::size_t done = 0;

    decltype(auto) operator*() const { return *place; }
    bool operator==(const Iterator& other) const { return place == other.place; }
    void operator++() {
      constexpr std::size_t items_between_checkpoints = 256;
      ++place;
      if (++done % items_between_checkpoints == 0)
        owner->checkpoint_(done, std::size(owner->range_));
    }
  };

  CheckpointedRange(Range&& range, Checkpoint checkpoint)
      : range_(std::forward<Range>(range)), checkpoint_(checkpoint) {}

  Iterator begin() {
    if (std::size(range_) > 0) checkpoint_(0, std::size(range_));
    return {std::begin(range_), this};
  }
  Iterator end() { return {std::end(range_), this}; }

 private:
  Range range_;
  Checkpoint checkpoint_;
};

/// For a loop that stops if the work is canceled: `for (DotId dot : watched(dots, progress))`.
template <class Range>
auto watched(Range&& range, const Progress* progress) {
  const auto checkpoint = [progress](std::size_t, std::size_t) { stop_if_canceled(progress); };
  return CheckpointedRange<Range, decltype(checkpoint)>(std::forward<Range>(range), checkpoint);
}

/// The same for a loop that takes the fraction `from` one value `to` another.
template <class Range>
auto watched(Range&& range, Progress* progress, double from, double to) {
  const auto checkpoint = [=](std::size_t done, std::size_t count) {
    report(progress, from + (to - from) * static_cast<double>(done) / static_cast<double>(count));
  };
  return CheckpointedRange<Range, decltype(checkpoint)>(std::forward<Range>(range), checkpoint);
}

/// A comparison for a long sort, or a test for a long search, that stops if the work is canceled.
template <class Test>
auto checking(Test test, const Progress* progress) {
  return [=](const auto&... items) {
    stop_if_canceled(progress);
    return test(items...);
  };
}

}  // namespace ved
