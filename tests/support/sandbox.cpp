#include "support/sandbox.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "ved/model/error.hpp"

namespace ved::test {
namespace {

std::string shell_word(const std::string& word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(VED_SOURCE_DIR) / relative;
}

std::filesystem::path program_path() { return VED_PROGRAM; }

std::string contents_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::temp_directory_path() / "ved-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::filesystem::path Sandbox::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::path path = root_ / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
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

RunResult Sandbox::ved(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), program_path());
  return run(arguments);
}

}  // namespace ved::test
