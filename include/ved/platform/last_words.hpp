#pragma once

#include <functional>
#include <memory>
#include <thread>

namespace ved {

/// Holds back SIGTERM, SIGINT and SIGHUP for LastWords. Threads inherit that, so call it first.
void block_ending_signals();

/// While it lives, runs `action` before the process ends by one of those signals, or by `exit`,
/// which Xlib calls when the display is lost. On Windows, before the user is logged off. The action
/// runs on any thread.
class LastWords {
 public:
  explicit LastWords(std::function<void()> action);
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;
  ~LastWords();

 private:
  std::shared_ptr<std::function<void()>> action_;
  std::jthread listener_;
};

}  // namespace ved
