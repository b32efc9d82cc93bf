#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace ved {

/// A copy-on-write array. Copies are free, so a snapshot of a scene costs nothing, and a cache
/// that keeps a copy of its source knows by `same_as` whether it is still right.
template <class T>
class SharedArray {
 public:
  using value_type = T;
  using const_iterator = const T*;

  SharedArray() = default;
  SharedArray(std::vector<T> items) : items_(std::make_shared<std::vector<T>>(std::move(items))) {}
  SharedArray(std::initializer_list<T> items) : SharedArray(std::vector<T>(items)) {}

  std::size_t size() const { return items_ ? items_->size() : 0; }
  bool empty() const { return size() == 0; }
  const T* data() const { return items_ ? items_->data() : nullptr; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& operator[](std::size_t index) const { return (*items_)[index]; }
  std::span<const T> span() const { return {data(), size()}; }
  std::vector<T> to_vector() const { return {begin(), end()}; }

  /// The items to change, copied first if shared. Call it once, outside the loop, and drop the
  /// reference before this array is copied again.
  std::vector<T>& edit() {
    if (!items_) {
      items_ = std::make_shared<std::vector<T>>();
    } else if (is_shared()) {
      items_ = std::make_shared<std::vector<T>>(*items_);
    }
    return *items_;
  }

  bool same_as(const SharedArray& other) const { return items_ == other.items_; }
  bool operator==(const SharedArray& other) const {
    return same_as(other) || std::equal(begin(), end(), other.begin(), other.end());
  }

 private:
  // Dropping the probe orders our writes after the reads of a thread that has just let go.
  bool is_shared() const { return std::shared_ptr(items_).use_count() > 2; }

  std::shared_ptr<std::vector<T>> items_;
};

}  // namespace ved
