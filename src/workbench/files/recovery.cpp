#include "ved/workbench/recovery.hpp"

#include <algorithm>
#include <cstring>
#include <ctime>
#include <fstream>
#include <iomanip>
#include <random>

#include "ved/io/formats.hpp"
#include "ved/workbench/task.hpp"

namespace ved {
namespace {

/// Long enough to gather a burst of edits into one write.
constexpr std::chrono::milliseconds gathering_time{500};

Path lock_file_of(Path copy) { return copy.replace_extension(".lock"); }

}  // namespace

std::unique_ptr<RecoverySlot> RecoverySlot::claim(const Path& copy) {
  auto lock = FileLock::claim(lock_file_of(copy));
  return lock ? std::make_unique<RecoverySlot>(copy, std::move(lock)) : nullptr;
}

RecoverySlot::~RecoverySlot() {
  std::error_code ignored;
  if (!std::filesystem::exists(copy_, ignored))
    std::filesystem::remove(lock_file_of(copy_), ignored);
}

std::optional<Origin> RecoverySlot::origin() const {
  std::ifstream lock(lock_file_of(copy_));
  Origin origin;
  bool stamped = false;
  FileStamp stamp;
  std::filesystem::file_time_type::rep ticks = 0;
  std::string path;
  if (!(lock >> origin.held_whole >> stamped >> ticks >> stamp.size >> std::quoted(path)))
    return std::nullopt;
  stamp.time += std::filesystem::file_time_type::duration(ticks);
  origin.path = path;
  if (stamped) origin.stamp = stamp;
  return origin;
}

void RecoverySlot::write(const Scene& scene, const std::optional<Origin>& origin) const {
  save_scene(scene, copy_);
  // In place, since replacing the lock file would drop the lock.
  std::ofstream lock(lock_file_of(copy_));
  if (origin) {
    const FileStamp stamp = origin->stamp.value_or(FileStamp());
    lock << origin->held_whole << ' ' << origin->stamp.has_value() << ' '
         << stamp.time.time_since_epoch().count() << ' ' << stamp.size << ' '
         << std::quoted(origin->path.string()) << '\n';
  }
  if (!lock.flush()) {
    fail("{}: {}", lock_file_of(copy_).string(), std::strerror(errno));
  }
}

void RecoverySlot::remove_copy() const { std::filesystem::remove(copy_); }

std::vector<std::unique_ptr<RecoverySlot>> claim_abandoned_copies(const Path& folder) {
  std::vector<std::pair<std::filesystem::file_time_type, Path>> copies;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".ved")
      copies.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::sort(copies.rbegin(), copies.rend());
  std::vector<std::unique_ptr<RecoverySlot>> slots;
  for (const auto& [time, copy] : copies) {
    auto slot = RecoverySlot::claim(copy);
    if (slot && std::filesystem::exists(copy, ignored)) slots.push_back(std::move(slot));
  }
  return slots;
}

Recovery::Recovery(Path folder) : folder_(std::move(folder)), writer_([this] { serve(); }) {}

Recovery::~Recovery() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  writer_.join();
}

void Recovery::keep(Scene scene, std::optional<Origin> origin) {
  const std::lock_guard lock(mutex_);
  order_ = Order{std::move(scene), std::move(origin)};
  changed_.notify_all();
}

void Recovery::discard() {
  const std::lock_guard lock(mutex_);
  order_ = Order{};
  changed_.notify_all();
}

void Recovery::adopt(std::unique_ptr<RecoverySlot> slot) {
  discard();
  flush();
  const std::lock_guard lock(mutex_);
  slot_ = std::move(slot);
}

void Recovery::flush() {
  std::unique_lock lock(mutex_);
  hurry_ = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !order_ && !writing_; });
  hurry_ = false;
}

bool Recovery::due() const {
  const std::lock_guard lock(mutex_);
  return order_ || writing_;
}

std::string Recovery::failure() const {
  const std::lock_guard lock(mutex_);
  return failure_;
}

void Recovery::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return order_ || stopping_; });
    if (!order_) return;
    changed_.wait_for(lock, gathering_time, [&] { return hurry_ || stopping_ || !order_->scene; });
    const Order order = *std::exchange(order_, std::nullopt);
    writing_ = true;
    lock.unlock();
    std::string failure;
    try {
      carry_out(order);
    } catch (const std::exception& error) {
      failure = describe(error);
    }
    lock.lock();
    failure_ = failure;
    writing_ = false;
    changed_.notify_all();
  }
}

void Recovery::carry_out(const Order& order) {
  if (!order.scene) {
    if (slot_) slot_->remove_copy();
    slot_.reset();
    return;
  }
  if (!slot_) {
    if (std::filesystem::create_directories(folder_))
      std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
    slot_ = RecoverySlot::claim(
        folder_ / fmt::format("{}-{:08x}.ved", std::time(nullptr), std::random_device()()));
    if (!slot_) fail("{}: {}", folder_.string(), std::strerror(errno));
  }
  slot_->write(*order.scene, order.origin);
}

}  // namespace ved
