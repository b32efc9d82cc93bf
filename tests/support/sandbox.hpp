#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace ved::test {

/// A path below the checkout's root.
std::filesystem::path source_path(const std::string& relative);

/// The built `ved`.
std::filesystem::path program_path();

std::string contents_of(const std::filesystem::path& path);

/// The message of the ved::Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

/// On Windows, ends the test as skipped.
void needs_unix(const char* for_what);

struct RunResult {
  int status = 0;  ///< 128 + the signal, if killed.
  std::string out;
  std::string err;
};

/// A temporary folder, removed with the object.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path operator/(const std::string& name) const { return root_ / name; }

  /// Returns the file's path.
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const { return contents_of(root_ / name); }

  /// Runs a program in this folder, with its settings folders here too, and without a display.
  /// On Windows, the test is skipped if there is no such program.
  RunResult run(const std::vector<std::string>& words) const;
  RunResult ved(std::vector<std::string> arguments) const;

 private:
  std::filesystem::path root_;
};

}  // namespace ved::test
