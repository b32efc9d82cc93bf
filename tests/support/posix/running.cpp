#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/sandbox.hpp"

namespace ved::test {
namespace {

std::string shell_word(const std::string& word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

void needs_unix(const char* /*for_what*/) {}

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::temp_directory_path() / "ved-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
}

RunResult Sandbox::run(const std::vector<std::string>& words) const {
  const Sandbox streams;
  std::string line =
      fmt::format("cd {} && env -u DISPLAY -u WAYLAND_DISPLAY XDG_CONFIG_HOME={} XDG_STATE_HOME={}",
                  shell_word(root_), shell_word(root_ / "config"), shell_word(root_ / "state"));
  for (const std::string& word : words) line += " " + shell_word(word);
  line +=
      fmt::format(" </dev/null >{} 2>{}", shell_word(streams / "out"), shell_word(streams / "err"));
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
          streams.read("err")};
}

}  // namespace ved::test
