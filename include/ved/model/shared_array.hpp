#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace ved {

/// A copy-on-write array of plain values. Copies are free, so a snapshot of a scene costs nothing,
/// and a cache that keeps a copy of its source can ask what has changed since.
template <class T>
class SharedArray {
 public:
  using value_type = T;
  using const_iterator = const T*;

  /// `edit_only` keeps track of changes in runs of this many items.
  static constexpr std::size_t page_size = 256;

  SharedArray() = default;
  SharedArray(std::vector<T> items) : version_(std::make_shared<Version>()) {
    version_->items = std::move(items);
  }
  SharedArray(std::initializer_list<T> items) : SharedArray(std::vector<T>(items)) {}

  std::size_t size() const { return version_ ? version_->items.size() : 0; }
  bool empty() const { return size() == 0; }
  const T* data() const { return version_ ? version_->items.data() : nullptr; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& operator[](std::size_t index) const { return version_->items[index]; }
  std::span<const T> span() const { return {data(), size()}; }
  std::vector<T> to_vector() const { return {begin(), end()}; }

  std::size_t page_count() const { return (size() + page_size - 1) / page_size; }
  std::span<const T> page(std::size_t number) const {
    return span().subspan(number * page_size, std::min(page_size, size() - number * page_size));
  }

  /// The items to change, copied first if shared. Call it once, outside the loop, and drop the
  /// reference before this array is copied again.
  std::vector<T>& edit() {
    if (!version_ || is_shared()) {
      *this = to_vector();
    } else {
      version_->leave_family();
    }
    return version_->items;
  }

  /// The same for a caller that changes only the items at `places`. While one dot of a million is
  /// dragged, neither this nor the comparisons below need to touch the other pages.
  template <class Places>
  std::span<T> edit_only(const Places& places) {
    if (places.size() >= page_count()) return edit();
    if (is_shared()) version_ = version_->relative();
    const std::lock_guard lock(version_->family->mutex);
    version_->stamps.resize(page_count());
    const std::uint64_t stamp = ++version_->family->edits;
    for (const std::size_t place : places) version_->stamps[place / page_size] = stamp;
    return version_->items;
  }

  bool same_as(const SharedArray& other) const { return version_ == other.version_; }

  /// True if `other` has the same bytes as this array's page, in the same place.
  bool same_page(const SharedArray& other, std::size_t number) const {
    const std::span<const T> own = page(number);
    if (number * page_size + own.size() > other.size()) return false;
    return version_->shares_page(*other.version_, number) ||
           std::memcmp(own.data(), &other[number * page_size], own.size_bytes()) == 0;
  }

  bool operator==(const SharedArray& other) const {
    if (same_as(other) || size() != other.size()) return same_as(other);
    for (std::size_t number = 0; number < page_count(); ++number) {
      if (version_->shares_page(*other.version_, number)) continue;
      if (!std::ranges::equal(page(number), other.page(number))) return false;
    }
    return true;
  }

 private:
  struct Pages {
    std::vector<T> items;
    std::vector<std::uint64_t> stamps;  ///< The edit that last touched each page. Empty before any.

    std::uint64_t stamp(std::size_t number) const { return stamps.empty() ? 0 : stamps[number]; }
  };

  /// The versions that stem from one array by `edit_only`. Pages with equal stamps are equal.
  struct Family {
    std::mutex mutex;
    std::uint64_t edits = 0;
    Pages spare;  ///< Left by the last version that was dropped.
  };

  struct Version : Pages {
    std::shared_ptr<Family> family = std::make_shared<Family>();

    ~Version() {
      const std::lock_guard lock(family->mutex);
      family->spare = std::move(*this);
    }

    void leave_family() {
      family = std::make_shared<Family>();
      this->stamps.clear();
    }

    bool shares_page(const Version& other, std::size_t number) const {
      return family == other.family && this->stamp(number) == other.stamp(number);
    }

    /// An equal version, made from the spare if there is one, since that is nearly equal already.
    std::shared_ptr<Version> relative() const {
      auto copy = std::make_shared<Version>();
      copy->family = family;
      const std::lock_guard lock(family->mutex);
      Pages spare = std::exchange(family->spare, {});
      if (spare.items.empty()) spare = *this;
      for (std::size_t first = 0; first < spare.items.size(); first += page_size) {
        if (spare.stamp(first / page_size) == this->stamp(first / page_size)) continue;
        std::copy_n(&this->items[first], std::min(page_size, spare.items.size() - first),
                    &spare.items[first]);
      }
      copy->items = std::move(spare.items);
      copy->stamps = this->stamps;
      return copy;
    }
  };

  // Dropping the probe orders our writes after the reads of a thread that has just let go.
  bool is_shared() const { return std::shared_ptr(version_).use_count() > 2; }

  std::shared_ptr<Version> version_;
};

}  // namespace ved
