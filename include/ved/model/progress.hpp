#pragma once

#include <atomic>

#include "ved/model/error.hpp"

namespace ved {

class Canceled : public Error {
 public:
  Canceled() : Error("canceled") {}
};

/// Shared between long work and whoever waits for it, on any threads.
class Progress {
 public:
  double fraction() const { return fraction_; }
  void cancel() { canceled_ = true; }
  bool canceled() const { return canceled_; }

  /// Called by the work with 0 to 1. Throws Canceled once `cancel` was called.
  void report(double fraction) {
    fraction_ = fraction;
    if (canceled_) throw Canceled();
  }

 private:
  std::atomic<double> fraction_ = 0;
  std::atomic<bool> canceled_ = false;
};

/// For work whose Progress is optional.
inline void report(Progress* progress, double fraction) {
  if (progress != nullptr) progress->report(fraction);
}

/// For a step that does not know how far the whole work is.
inline void stop_if_canceled(const Progress* progress) {
  if (progress != nullptr && progress->canceled()) throw Canceled();
}

}  // namespace ved
