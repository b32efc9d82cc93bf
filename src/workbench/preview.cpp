// idle        No result is awaited. The task may still be stopping, and what it gives is ignored.
// evaluating  The task works on a request. Its result goes on show, and the preview is idle again.
// refused     The newest request has failed, and nothing is on show.
// In any state, one more request can wait in `next_`. Ending the preview makes it idle.

#include "ved/workbench/preview.hpp"

#include "ved/workbench/workbench.hpp"

namespace ved {

void Preview::show(Request request) {
  next_ = std::move(request);
  const Deadline deadline = deadline_in(bench_.timeouts.for_preview);
  // An older request may have to end first.
  for (poll(); busy() && task_.wait(deadline) && !bench_.job.working();) poll();
}

void Preview::poll() {
  ended_.reset();
  if (task_.poll() && state_ == State::evaluating) finish();
  task_.result.reset();
  // A quick edit may finish, or a pointer that keeps moving would never see any. A job must, since
  // it changes what the preview starts from.
  if (next_ && (state_ != State::evaluating || is_slow()) && !bench_.job.working())
    launch(*std::exchange(next_, std::nullopt));
}

bool Preview::is_slow() const {
  return state_ == State::evaluating && deadline_in({}) > slow_from_;
}

void Preview::launch(const Request& request) {
  Editor& editor = bench_.editor();
  const bool adjusts = request.basis == Basis::before_last;
  if (adjusts && editor.adjustable() == nullptr) return;
  // A preview needs two more copies of what it changes, so it takes over that one's memory.
  if (!adjusts) editor.shelve_before_last();
  task_.start([basis = basis_of(request, editor), request, version = editor.version(),
               prepared = bench_.stage.prepared()](Progress& progress) mutable {
    const Workspace work = basis();
    Result result{evaluate(work, request.invocation, request.at_limit, progress), request.basis,
                  version};
    result.evaluation.prepare(std::move(prepared), progress);
    const Invocation& done = result.evaluation.outcome.invocation;
    if (const auto doomed = done.command->traits.doomed) result.removed = doomed(work, done.args);
    return result;
  });
  state_ = State::evaluating;
  slow_from_ = deadline_in(noticeable_wait);
}

void Preview::finish() {
  state_ = task_.result || next_ ? State::idle : State::refused;
  if (state_ == State::refused) {
    hide();
    bench_.prompts.message = {task_.error, true};
  }
  if (!task_.result || task_.result->editor_version != bench_.editor().version()) return;
  shown_ = std::move(task_.result);
  Evaluation& evaluation = shown_->evaluation;
  if (evaluation.prepared) {
    if (!before_) before_ = bench_.views.prepared();
    bench_.views.show(*std::exchange(evaluation.prepared, std::nullopt));
  }
  if (evaluation.limit) limit_ = evaluation.limit;
  bench_.prompts.tell(evaluation.outcome.notes);
  bench_.prompts.doomed = std::move(shown_->removed);
  ++version_;
}

void Preview::hide() {
  bench_.prompts.doomed = {};
  if (!shown_) return;
  if (before_) {
    shown_->evaluation.prepared = bench_.views.prepared();
    bench_.views.show(*std::exchange(before_, std::nullopt));
  }
  ended_ = std::exchange(shown_, std::nullopt);
  ++version_;
}

void Preview::end() {
  state_ = State::idle;
  next_.reset();
  limit_.reset();
  task_.cancel();
  hide();
}

const Workspace& Preview::shown() const {
  const Editor& editor = bench_.editor();
  return shown_ && shown_->editor_version == editor.version() ? shown_->evaluation.outcome.work
                                                              : editor.work();
}

std::optional<Evaluation> Preview::take_ended(const Request& request) {
  std::optional<Result> ended = std::exchange(ended_, std::nullopt);
  if (!ended || ended->basis != request.basis ||
      ended->editor_version != bench_.editor().version() ||
      ended->evaluation.outcome.invocation.command != request.invocation.command ||
      ended->evaluation.outcome.invocation != completed(request.invocation))
    return std::nullopt;
  return std::move(ended->evaluation);
}

}  // namespace ved
