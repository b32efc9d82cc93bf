#include "ved/platform/system.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ved {
namespace {

Path user_folder(const char* variable, const char* below_home) {
  // The XDG specification has relative paths ignored.
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && chosen[0] == '/') return Path(chosen) / "ved";
  const char* home = std::getenv("HOME");
  return Path(home != nullptr ? home : ".") / below_home / "ved";
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

Path home_folder() { return environment("HOME").value_or("/"); }

Path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

Path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

std::string from_utf16(std::string_view bytes) {
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) fail("byte {}: the UTF-16 text is damaged", bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

std::unique_ptr<FileLock> FileLock::claim(const Path& path) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return nullptr;
  std::unique_ptr<FileLock> lock(new FileLock(descriptor));
  struct stat status {};
  // A lock on a file that its owner has just removed would guard nothing.
  const bool held = flock(descriptor, LOCK_EX | LOCK_NB) == 0 && fstat(descriptor, &status) == 0 &&
                    status.st_nlink > 0;
  return held ? std::move(lock) : nullptr;
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace ved
