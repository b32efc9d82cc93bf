#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "ved/base/progress.hpp"

namespace ved {

/// The message for whatever an operation threw.
inline std::string describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

using Deadline = std::chrono::steady_clock::time_point;
inline Deadline deadline_in(std::chrono::milliseconds time) {
  return Deadline::clock::now() + time;
}

/// Work on another thread, of which only the newest request matters. The destructor waits for it.
template <class Result>
class Task {
 public:
  using Work = std::function<Result(Progress&)>;

  Task() = default;
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() { cancel(); }

  /// Cancels the work under way, and begins `work` once that has stopped.
  void start(Work work) {
    cancel();
    waiting_ = std::move(work);
    if (!running_.valid()) launch();
  }

  void cancel() {
    waiting_ = nullptr;
    if (progress_) progress_->cancel();
  }

  /// False if the work is still under way by then.
  bool wait(Deadline deadline) const {
    return !busy() || running_.wait_until(deadline) == std::future_status::ready;
  }

  /// True when the newest request has just ended, in `result` or `error`, or canceled in neither.
  /// A deadline is for work that is mostly quick enough for the frame under way.
  bool poll(Deadline deadline = {}) {
    if (waiting_ && wait(deadline)) launch();
    if (waiting_ || !busy() || !wait(deadline)) return false;
    result.reset();
    error.clear();
    try {
      result = running_.get();
    } catch (const Canceled&) {
    } catch (const std::exception& failure) {
      error = describe(failure);
    }
    return true;
  }

  bool busy() const { return running_.valid(); }
  double fraction() const { return progress_ ? progress_->fraction() : 0; }

  std::optional<Result> result;
  std::string error;

 private:
  void launch() {
    progress_ = std::make_shared<Progress>();
    running_ = std::async(std::launch::async, [work = std::exchange(waiting_, nullptr),
                                               progress = progress_]() mutable {
      // What the work holds is let go on its own thread.
      return std::exchange(work, nullptr)(*progress);
    });
  }

  Work waiting_;
  std::shared_ptr<Progress> progress_;
  std::future<Result> running_;
};

}  // namespace ved
