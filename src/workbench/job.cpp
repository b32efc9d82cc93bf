#include "ved/workbench/job.hpp"

#include <utility>

namespace ved {

Job::Job(Prompts& prompts, const Patience& patience) : prompts_(prompts), patience_(patience) {}

bool Job::start(std::string label, Work work) {
  if (busy()) {
    then([this, label = std::move(label), work = std::move(work)] { start(label, work); });
    return true;
  }
  const auto began = std::chrono::steady_clock::now();
  label_ = std::move(label);
  failed_ = false;
  task_.start(std::move(work));
  if (waited_ < patience_.for_job && task_.wait(patience_.for_job - waited_)) finish();
  waited_ += std::chrono::steady_clock::now() - began;
  return !failed_;
}

void Job::then(Finish action) {
  if (busy()) return later_.push_back(std::move(action));
  prompts_.attempt(action);
}

void Job::poll() {
  waited_ = {};
  finish();
  while (!later_.empty() && !busy()) {
    // What an action leaves for later comes before the actions that were waiting behind it.
    std::deque<Finish> rest = std::exchange(later_, {});
    failed_ = !prompts_.attempt(rest.front()) || failed_;
    if (failed_) return later_.clear();
    rest.pop_front();
    rest.insert(rest.begin(), later_.begin(), later_.end());
    later_ = std::move(rest);
  }
}

void Job::cancel() {
  later_.clear();
  task_.cancel();
}

void Job::finish() {
  if (!task_.poll()) return;
  const std::string& error = task_.error;
  prompts_.message = {error.empty() && !task_.result ? "canceled" : error, !error.empty()};
  if (!task_.result || !prompts_.attempt(*std::exchange(task_.result, std::nullopt)))
    failed_ = true;
  if (failed_) later_.clear();
}

}  // namespace ved
