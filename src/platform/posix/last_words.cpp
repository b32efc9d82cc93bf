#include "ved/platform/last_words.hpp"

#include <pthread.h>

#include <csignal>
#include <cstdlib>

namespace ved {
namespace {

using WeakAction = std::weak_ptr<std::function<void()>>;

sigset_t ending_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, number);
  return signals;
}

void at_exit(int status, void* argument) {
  const std::unique_ptr<WeakAction> weak(static_cast<WeakAction*>(argument));
  const auto action = weak->lock();
  if (!action) return;
  (*action)();
  // Other threads are still at work, so static objects must not be destroyed under them.
  std::_Exit(status);
}

}  // namespace

void block_ending_signals() {
  const sigset_t signals = ending_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

LastWords::LastWords(std::function<void()> action)
    : action_(std::make_shared<std::function<void()>>(std::move(action))) {
  on_exit(at_exit, new WeakAction(action_));
  listener_ = std::jthread([this](const std::stop_token& stop) {
    const sigset_t signals = ending_signals();
    int received = 0;
    sigwait(&signals, &received);
    if (stop.stop_requested()) return;
    (*action_)();
    std::_Exit(128 + received);
  });
}

LastWords::~LastWords() {
  listener_.request_stop();
  pthread_kill(listener_.native_handle(), SIGHUP);
}

}  // namespace ved
