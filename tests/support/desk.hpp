#pragma once

#include <cctype>
#include <cstdlib>
#include <thread>

#include "support/sandbox.hpp"
#include "ved/workbench/workbench.hpp"

namespace ved::test {

/// The key that a chord such as "Shift+E" names, typing what it would on a US layout.
inline KeyPress key_of(std::string_view chord) {
  KeyPress key;
  for (const auto& [prefix, held] : {std::pair("Ctrl+", &key.ctrl), std::pair("Alt+", &key.alt),
                                     std::pair("Shift+", &key.shift)}) {
    *held = chord.starts_with(prefix);
    if (*held) chord.remove_prefix(std::string_view(prefix).size());
  }
  key.name = chord;
  if (chord.size() == 1 || chord.starts_with("Keypad "))
    key.typed = static_cast<char>(std::tolower(chord.back()));
  if (chord == "Space") key.typed = ' ';
  return key;
}

/// A workbench in a folder of its own, and the hands to work it.
struct Desk {
  Sandbox folder;
  Workbench bench{{}, folder / "recovery"};

  /// However busy the machine is, each frame waits for its work. With VED_NO_WAITING set none does,
  /// as on a large model, and input piles up behind the work.
  Desk() {
    const std::chrono::hours timeout(std::getenv("VED_NO_WAITING") == nullptr ? 1 : 0);
    bench.timeouts = {timeout, timeout};
  }

  void finish_job() {
    for (bench.update(0); bench.at_work(); bench.update(0))
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  void run(std::initializer_list<std::string_view> lines) {
    for (const std::string_view line : lines) bench.editor().run(line);
    bench.update(0);
  }

  void keys(std::initializer_list<std::string_view> chords) {
    for (const std::string_view chord : chords) {
      bench.tools.key(key_of(chord));
      bench.update(0);
    }
    finish_job();
  }

  Pointer at(const Vec3& point) const {
    return {.pixel = bench.views.camera(ViewId::main).project(point).value()};
  }

  /// One event, and the frame that follows it.
  void mouse(void (Toolbox::*event)(const Pointer&), const Pointer& pointer) {
    (bench.tools.*event)(pointer);
    bench.update(0);
  }

  void move(const Pointer& to) {
    mouse(&Toolbox::move, to);
    finish_job();
  }

  void drag(const Pointer& from, const Pointer& to) {
    mouse(&Toolbox::move, from);
    mouse(&Toolbox::press, from);
    Pointer between = to;
    between.pixel = (from.pixel + to.pixel) / 2.0;
    mouse(&Toolbox::move, between);
    mouse(&Toolbox::move, to);
    mouse(&Toolbox::release, to);
    finish_job();
  }

  void click(const Vec3& point) { drag(at(point), at(point)); }

  /// Answers the question on top.
  void answer(std::string_view label) {
    const Question question = bench.prompts.questions.at(0);
    bench.prompts.questions.pop_front();
    for (const Answer& choice : question.answers) {
      if (choice.label != label) continue;
      if (choice.then) choice.then();
      return finish_job();
    }
    fail("'{}' has no answer '{}'", question.title, label);
  }

  void choose(const std::string& name) {
    std::exchange(bench.prompts.file_request, std::nullopt).value().then(folder / name);
    finish_job();
  }

  const Mesh& mesh() const { return bench.work().scene.objects.at(0).mesh; }
};

}  // namespace ved::test
