#pragma once

#include <chrono>
#include <deque>

#include "ved/editor/history.hpp"
#include "ved/workbench/task.hpp"

namespace ved {

class Workbench;

/// By then, the window shows that it is at work.
inline constexpr std::chrono::milliseconds noticeable_wait{100};

/// How long the window's thread waits for another before it goes on drawing. They decide only in
/// which frame a result shows.
struct Timeouts {
  std::chrono::milliseconds for_job = noticeable_wait * 3 / 4;
  std::chrono::milliseconds for_preview{25};
};

/// The document as it is when a job's turn comes. It shares the editor's arrays.
struct Snapshot {
  Workspace work;
  Revision revision;
};

/// A command's work on another thread, and the queue of what must wait for it.
class Job {
 public:
  using Action = std::function<void()>;

  /// The work sees only a snapshot. What it returns gets the workbench, on the window's thread.
  using OnSuccess = std::function<void(Workbench&)>;
  using Work = std::function<OnSuccess(const Snapshot&, Progress&)>;
  using OnFailure = std::function<void(const std::string& cause)>;

  explicit Job(Workbench& bench) : bench_(bench) {}

  /// However quick it is, the work ends only in `poll`. A failure becomes the message.
  void start(std::string label, Work work, OnFailure on_failure = {});

  /// Does this in its turn, which may be now. It is dropped if work before it fails or is canceled.
  void then(Action action) { enqueue({std::move(action), true}); }

  /// The same whatever becomes of that work. It also holds up the queue while `blocked` is true.
  void finally(Action action, std::function<bool()> blocked = {}) {
    enqueue({std::move(action), false, std::move(blocked)});
  }

  void poll();

  /// Within a frame: gives work that has just started the chance to be in it.
  void poll_if_new();

  /// Stops the work or, without any, empties the queue.
  void cancel();

  bool working() const { return state_ != State::idle; }
  bool blocked() const { return !working() && !queue_.empty(); }
  bool busy() const { return working() || blocked(); }
  bool failed() const { return failed_; }  ///< What it was last busy with did, or was canceled.
  double fraction() const { return task_.fraction(); }
  const std::string& label() const { return label_; }

 private:
  enum class State { idle, started, overdue };

  struct Step {
    Action action;
    bool needs_success = true;
    std::function<bool()> blocked;
  };

  void enqueue(Step step);
  void run_queue();
  bool perform(const Action& action);
  void finish();

  Workbench& bench_;
  State state_ = State::idle;
  std::deque<Step> queue_;
  std::string label_;
  OnFailure on_failure_;
  bool failed_ = false;
  Task<OnSuccess> task_;
};

}  // namespace ved
