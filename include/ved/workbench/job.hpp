#pragma once

#include "ved/workbench/prompts.hpp"
#include "ved/workbench/task.hpp"

namespace ved {

/// Slow work in the background, while the window shows its progress and takes no other input.
class Job {
 public:
  /// Takes the work's result, back on the window's thread.
  using Finish = std::function<void()>;
  using Work = Task<Finish>::Work;

  explicit Job(Prompts& prompts);

  /// Work that ends within a moment is finished before this returns, and never shows its progress.
  void start(std::string label, Work work);

  /// Finishes work that has ended. A failure becomes the message.
  void poll();

  void cancel() { task_.cancel(); }
  bool busy() const { return task_.busy(); }
  double fraction() const { return task_.fraction(); }
  const std::string& label() const { return label_; }

 private:
  Prompts& prompts_;
  std::string label_;
  Task<Finish> task_;
};

}  // namespace ved
