#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sys/xattr.h>
#include <tuple>

#include "platform/posix/system_cause.hpp"
#include "platform/temporary_name.hpp"
#include "ved/base/error_context.hpp"
#include "ved/base/text.hpp"
#include "ved/platform/files.hpp"

namespace ved {
namespace {

constexpr mode_t new_file_mode = 0666;

/// Makes a rename last through a power cut, on file systems that can.
void flush_folder(const Path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

/// False if the old file's access control list could not be copied.
bool copy_extended_attributes(const Path& old, int descriptor) {
  constexpr std::size_t max_attribute_bytes = 64 << 10;
  const std::string access_list = "system.posix_acl_access";
  fremovexattr(descriptor,
               access_list.c_str());  // The folder's default, which the old one may lack.
  std::string names(max_attribute_bytes, '\0');
  names.resize(std::max<ssize_t>(0, listxattr(old.c_str(), names.data(), names.size())));
  std::string value(max_attribute_bytes, '\0');
  bool has_rights = true;
  for (const std::string_view name : split(names, '\0')) {
    if (name.empty()) continue;
    const ssize_t size = getxattr(old.c_str(), name.data(), value.data(), value.size());
    const bool copied = size >= 0 && fsetxattr(descriptor, name.data(), value.data(), size, 0) == 0;
    has_rights &= copied || name != access_list;
  }
  return has_rights;
}

/// Only root may give a file away, and FAT has no modes: neither is worth failing a save for. But
/// then the group must not get rights that were meant for others.
void copy_rights(const Path& old, const struct stat& status, int descriptor) {
  const bool same_group = fchown(descriptor, -1, status.st_gid) == 0;
  const bool same_list = copy_extended_attributes(old, descriptor);
  std::ignore = fchown(descriptor, status.st_uid, -1);
  mode_t mode = status.st_mode & 07777;
  if (!same_group || !same_list) mode &= ~S_IRWXG | (mode & S_IRWXO) << 3;
  fchmod(descriptor, mode);
}

}  // namespace

AtomicFile::AtomicFile(const Path& path) : path_(path), target_(follow_links(path)) {
  struct stat old {};
  const bool replacing = stat(target_.c_str(), &old) == 0;
  check(replacing || errno == ENOENT);
  if (replacing && !S_ISREG(old.st_mode)) {
    fail("{}: cannot write it: it is {}, not a file", path_.string(),
         S_ISDIR(old.st_mode) ? "a folder" : "a device or pipe");
  }
  // A rename needs only the folder's permission, and would replace a protected file.
  if (replacing && faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) != 0) {
    fail("{}: cannot write it: the file is read-only", path_.string());
  }

  // A file without a name leaves nothing behind if we are killed. Not every system has them.
  const mode_t mode = replacing ? old.st_mode & 0700 : new_file_mode;
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  }
  if (descriptor_ < 0) {
    temporary_ = temporary_beside(target_);
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    check(descriptor_ >= 0);
  }
  if (replacing) copy_rights(target_, old, descriptor_);
}

AtomicFile::~AtomicFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::check(bool succeeded) const {
  if (succeeded) return;
  const std::string cause = system_cause();
  fail("{}: cannot write it: {}", path_.string(), cause);
}

void AtomicFile::write(std::string_view bytes) {
  // Writing past this limit would kill the process with SIGXFSZ.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size_ + bytes.size() > limit.rlim_cur) {
    errno = EFBIG;
    check(false);
  }
  const std::size_t start = size_;
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    check(count >= 0);
    bytes.remove_prefix(count);
    size_ += count;
  }
  // The disk starts on a large block at once, which leaves less for `flush` to wait for.
  constexpr std::size_t large_block = 256 << 10;
  if (size_ - start >= large_block) {
    sync_file_range(descriptor_, start, size_ - start, SYNC_FILE_RANGE_WRITE);
  }
}

void AtomicFile::flush() {
  check(fsync(descriptor_) == 0);
  if (!temporary_.empty()) return;
  const Path name = temporary_beside(target_);
  const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
  check(linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0);
  temporary_ = name;
}

void AtomicFile::commit() {
  flush();
  check(rename(temporary_.c_str(), target_.c_str()) == 0);
  temporary_.clear();
  flush_folder(folder_of(target_));
}

}  // namespace ved
