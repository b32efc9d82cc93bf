#pragma once

#include "ops/solids.hpp"
#include "ved/editor/editor.hpp"
#include "ved/editor/script.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::test {

/// An editor driven by commands, with semicolons between them.
class Scripted {
 public:
  explicit Scripted(std::string_view commands = "", Scene scene = {}) : editor_(std::move(scene)) {
    run(commands);
  }

  Notes run(std::string_view commands) {
    std::string text(commands);
    std::replace(text.begin(), text.end(), ';', '\n');
    return run_script(editor_, text);
  }

  /// The error of one command, which must have changed nothing.
  std::string refusal(std::string_view command) {
    const Workspace before = work();
    std::string message = error_of([&] { editor_.run(command); });
    EXPECT_TRUE(work() == before) << command;
    return message;
  }

  const Workspace& work() const { return editor_.work(); }
  const Scene& scene() const { return editor_.scene(); }
  const Selection& selection() const { return work().selection; }

  /// All objects as one, with their live mirrors.
  Mesh model() const { return merged_mesh(scene()); }
  ops::Dots selected() const { return selected_dots(scene(), selection(), work().active); }

 private:
  Editor editor_;
};

}  // namespace ved::test
