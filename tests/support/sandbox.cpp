#include "support/sandbox.hpp"

#include <fstream>
#include <sstream>

#include "ved/base/error.hpp"

namespace ved::test {

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::absolute(VED_SOURCE_DIR) / relative;
}

std::filesystem::path program_path() { return std::filesystem::absolute(VED_PROGRAM); }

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

RunResult Sandbox::ved(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), program_path().string());
  return run(arguments);
}

}  // namespace ved::test
