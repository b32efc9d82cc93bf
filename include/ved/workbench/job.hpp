#pragma once

#include <chrono>
#include <deque>

#include "ved/workbench/prompts.hpp"
#include "ved/workbench/task.hpp"

namespace ved {

/// By then, the window shows that it is at work.
inline constexpr std::chrono::milliseconds noticeable_wait{100};

/// How long the window's thread waits for another before it goes on drawing. Most work is done
/// sooner, and then its result is in the very next picture.
struct Patience {
  std::chrono::milliseconds for_job = noticeable_wait * 3 / 4;
  std::chrono::milliseconds for_preview{25};
};

/// A command's work, on another thread. If it is slow, the window shows its progress meanwhile.
class Job {
 public:
  /// Takes the work's result, back on the window's thread.
  using Finish = std::function<void()>;
  using Work = Task<Finish>::Work;

  Job(Prompts& prompts, const Patience& patience);

  /// It begins after any that is under way. Quick work is finished before this returns. False if it
  /// has failed by then.
  bool start(std::string label, Work work);

  /// Does this once the work under way has succeeded, or now if there is none.
  void then(Finish action);

  /// Call once a frame. It finishes work that has ended, whose failure becomes the message.
  void poll();

  void cancel();
  bool busy() const { return task_.busy(); }
  bool failed() const { return failed_; }  ///< The last work did, or was canceled.
  double fraction() const { return task_.fraction(); }
  const std::string& label() const { return label_; }

 private:
  void finish();

  Prompts& prompts_;
  const Patience& patience_;
  std::string label_;
  std::deque<Finish> later_;
  std::chrono::nanoseconds waited_{
      0};  ///< In this frame, so that many quick jobs are one slow one.
  bool failed_ = false;
  Task<Finish> task_;
};

}  // namespace ved
