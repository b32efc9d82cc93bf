#pragma once

#include <sys/types.h>

#include <csignal>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/sandbox.hpp"

namespace ved::test {

/// Polls for up to a minute.
bool eventually(const std::function<bool()>& condition);

/// A program that runs beside the test, and ends with the object.
class Process {
 public:
  explicit Process(std::vector<std::string> words);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(SIGTERM); }

  void send(int signal) const;

  /// Sends the signal, if it is not 0, and returns the exit status.
  int end(int signal);

 private:
  pid_t id_ = 0;
};

/// An X server of the test's own, with ved's real window on it and xdotool for hands.
class Desktop {
 public:
  /// Takes Xvfb's options for its screen.
  explicit Desktop(const std::string& screen = "-screen 0 1280x720x24");

  /// As in `$DISPLAY`.
  const std::string& name() const { return name_; }

  /// Takes setxkbmap's name for it. Call this before starting ved.
  void use_layout(const std::string& layout) const;

  /// Returns once the window is up and has the focus.
  void start_ved(const std::vector<std::string>& arguments = {});
  RunResult run(std::vector<std::string> words) const;

  /// xdotool's commands, separated by spaces.
  void hands(const std::string& commands) const;
  /// The mean of the screen's bytes, from 0 to 255.
  double brightness() const;
  bool has_title(const std::string& title) const;

  Sandbox folder;
  std::unique_ptr<Process> server;
  std::unique_ptr<Process> ved;

 private:
  std::string name_;
};

}  // namespace ved::test
