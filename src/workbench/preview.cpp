#include "ved/workbench/preview.hpp"

#include "ved/workbench/workbench.hpp"

namespace ved {

void Preview::show(Request request) {
  waiting_ = std::move(request);
  const auto deadline = std::chrono::steady_clock::now() + bench_.patience.for_preview;
  for (poll(); busy() && task_.wait(deadline - std::chrono::steady_clock::now());) poll();
}

void Preview::poll() {
  ended_.reset();
  if (task_.poll() && std::exchange(wanted_, false)) {
    if (task_.result) {
      (*task_.result)();
    } else if (!waiting_) {
      hide();
      refused_ = true;
      bench_.prompts.message = {task_.error, true};
    }
  }
  task_.result.reset();
  if (!waiting_) return;
  // A quick edit may finish, or a pointer that keeps moving would never see any.
  if (is_slow()) task_.cancel();
  if (!task_.busy()) launch(*std::exchange(waiting_, std::nullopt));
}

bool Preview::is_slow() const {
  return busy() && task_.busy() && std::chrono::steady_clock::now() - launched_ > noticeable_wait;
}

void Preview::launch(Request request) {
  Editor& editor = bench_.editor();
  if (request.basis == Basis::before_last && editor.adjustable() == nullptr) return;
  wanted_ = true;
  launched_ = std::chrono::steady_clock::now();
  // A preview needs two more copies of what it changes, so it takes over that one's memory.
  if (request.basis == Basis::present && !bench_.job.busy()) editor.shelve_before_last();
  Workspace basis = request.basis == Basis::present ? editor.work() : editor.before_last();
  task_.start([this, work = std::move(basis), request = std::move(request),
               version = editor.version(),
               prepared = bench_.stage.prepared()](Progress& progress) mutable -> Job::Finish {
    Result result{evaluate(work, request.invocation, request.at_limit, progress), request.basis,
                  version};
    result.evaluation.prepare(std::move(prepared), progress);
    const Invocation& done = result.evaluation.outcome.invocation;
    const auto doomed = done.command->traits.doomed;
    Mesh lost = doomed != nullptr ? doomed(work, done.args) : Mesh();
    return [this, result = std::move(result), lost]() mutable { land(std::move(result), lost); };
  });
}

void Preview::land(Result result, Mesh doomed) {
  if (result.editor_version != bench_.editor().version()) return;
  Evaluation& evaluation = result.evaluation;
  if (evaluation.prepared) {
    if (!before_) before_ = bench_.views.prepared();
    bench_.views.show(*std::exchange(evaluation.prepared, std::nullopt));
  }
  if (evaluation.limit) limit_ = evaluation.limit;
  bench_.prompts.tell(evaluation.outcome.notes);
  bench_.prompts.doomed = std::move(doomed);
  refused_ = false;
  shown_ = std::move(result);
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
  waiting_.reset();
  limit_.reset();
  wanted_ = refused_ = false;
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
