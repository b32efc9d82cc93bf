#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace ved {

/// Lists of items under keys from 0, in two flat arrays.
template <class Item>
class Buckets {
 public:
  Buckets() = default;

  /// `list(put)` must call `put(key, item)` for every item. It runs twice: to count, and to fill.
  template <class List>
  Buckets(std::size_t key_count, const List& list) : starts_(key_count + 2, 0) {
    list([&](std::size_t key, const Item&) { ++starts_[key + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    list([&](std::size_t key, const Item& item) { items_[starts_[key + 1]++] = item; });
  }

  std::span<const Item> operator[](std::size_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }
  std::span<Item> operator[](std::size_t key) {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace ved
