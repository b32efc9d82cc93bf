// idle     No work runs. Steps leave the queue in order, until one starts work or is blocked.
// started  Work runs, and the next poll waits for it. If the timeout passes, it is overdue.
// overdue  Work runs behind the progress dialog, and polls do not wait.
// When the work ends, the job is idle again.

#include "ved/workbench/job.hpp"

#include "ved/workbench/workbench.hpp"

namespace ved {

void Job::start(std::string label, Work work, OnFailure on_failure) {
  then([this, label = std::move(label), work = std::move(work),
        on_failure = std::move(on_failure)]() mutable {
    Snapshot snapshot{bench_.work(), bench_.editor().history().revision()};
    task_.start(std::bind_front(std::move(work), std::move(snapshot)));
    state_ = State::started;
    label_ = std::move(label);
    on_failure_ = std::move(on_failure);
    failed_ = false;
  });
}

void Job::poll() {
  // One deadline for all, so that many quick jobs are one slow one.
  const Deadline deadline = deadline_in(bench_.timeouts.for_job);
  for (run_queue(); working(); run_queue()) {
    const bool waits = std::exchange(state_, State::overdue) == State::started;
    if (!task_.poll(waits ? deadline : Deadline())) return;
    finish();
  }
}

void Job::poll_if_new() {
  if (state_ == State::started) poll();
}

void Job::cancel() {
  failed_ = true;
  task_.cancel();
  // Work that is past stopping still succeeds, but nothing follows from it.
  std::erase_if(queue_, [&](const Step& step) { return step.needs_success || !working(); });
}

void Job::enqueue(Step step) {
  const bool is_next = !busy();
  queue_.push_back(std::move(step));
  if (is_next) run_queue();
  if (is_next && blocked()) failed_ = false;
}

void Job::run_queue() {
  while (blocked() && !(queue_.front().blocked && queue_.front().blocked())) {
    const Action action = std::move(queue_.front().action);
    queue_.pop_front();
    perform(action);
  }
}

/// The action finds an empty queue, so what it adds comes before the steps that were behind it.
bool Job::perform(const Action& action) {
  std::deque<Step> behind = std::exchange(queue_, {});
  const bool succeeded = bench_.prompts.attempt(action);
  behind.insert(behind.begin(), queue_.begin(), queue_.end());
  queue_ = std::move(behind);
  return succeeded;
}

void Job::finish() {
  state_ = State::idle;
  const std::optional<OnSuccess> on_success = std::exchange(task_.result, std::nullopt);
  const OnFailure on_failure = std::exchange(on_failure_, nullptr);
  const std::string error = task_.error;
  bench_.prompts.message = {error.empty() && !on_success ? "canceled" : error, !error.empty()};
  if (on_success && perform([&] { (*on_success)(bench_); })) return;
  failed_ = true;
  std::erase_if(queue_, std::mem_fn(&Step::needs_success));
  if (on_failure && !error.empty()) perform([&] { on_failure(error); });
}

}  // namespace ved
