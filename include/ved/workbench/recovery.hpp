#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "ved/workbench/document.hpp"

namespace ved {

/// The file that unsaved work belongs to, and what saving there must know.
struct Origin {
  Path path;
  std::optional<FileStamp> stamp;
  bool held_whole = true;
};

/// A claim on one recovery copy, `NAME.ved`. It is a lock on `NAME.lock`, so it ends with the
/// process however that ends. The lock file holds the work's Origin.
class RecoverySlot {
 public:
  /// Null if another editor has it.
  static std::unique_ptr<RecoverySlot> claim(const Path& copy);
  RecoverySlot(Path copy, std::unique_ptr<FileLock> lock)
      : copy_(std::move(copy)), lock_(std::move(lock)) {}
  RecoverySlot(const RecoverySlot&) = delete;
  RecoverySlot& operator=(const RecoverySlot&) = delete;
  ~RecoverySlot();

  const Path& copy() const { return copy_; }
  std::optional<Origin> origin() const;
  void write(const Scene& scene, const std::optional<Origin>& origin) const;
  void remove_copy() const;

 private:
  Path copy_;
  std::unique_ptr<FileLock> lock_;
};

/// Claims the copies that no running editor owns, newest first.
std::vector<std::unique_ptr<RecoverySlot>> claim_abandoned_copies(const Path& folder);

/// Keeps a copy of unsaved work, written in the background soon after each edit.
class Recovery {
 public:
  explicit Recovery(Path folder);
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;

  /// Writes what is still due, and leaves the copy.
  ~Recovery();

  const Path& folder() const { return folder_; }
  void keep(Scene scene, std::optional<Origin> origin);

  /// For work that was saved, or knowingly dropped.
  void discard();

  /// Goes on in a recovered copy, in place of this editor's own.
  void adopt(std::unique_ptr<RecoverySlot> slot);

  /// Waits until nothing is due.
  void flush();
  bool due() const;

  /// Why the last copy could not be written, or empty.
  std::string failure() const;

 private:
  struct Order {
    std::optional<Scene> scene;  ///< Nothing removes the copy.
    std::optional<Origin> origin;
  };

  void serve();
  void carry_out(const Order& order);

  Path folder_;
  std::unique_ptr<RecoverySlot> slot_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Order> order_;
  std::string failure_;
  bool writing_ = false;
  bool hurry_ = false;
  bool stopping_ = false;
  std::thread writer_;
};

}  // namespace ved
