#include "ved/workbench/job.hpp"

#include <utility>

namespace ved {

void Job::start(std::string label, Work work) {
  constexpr std::chrono::milliseconds patience{200};
  label_ = std::move(label);
  task_.start(std::move(work));
  task_.wait(patience);
  poll();
}

void Job::poll() {
  if (!task_.poll()) return;
  const std::string& error = task_.error;
  prompts_.message = {error.empty() && !task_.result ? "canceled" : error, !error.empty()};
  if (task_.result) prompts_.attempt(*std::exchange(task_.result, std::nullopt));
}

Job::Job(Prompts& prompts) : prompts_(prompts) {}

}  // namespace ved
