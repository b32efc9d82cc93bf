#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace ved {

/// The list in order and without repeats.
template <class Item, class Less = std::less<>>
[[nodiscard]] std::vector<Item> sorted_unique(std::vector<Item> list, Less less = {}) {
  if (!std::is_sorted(list.begin(), list.end(), less)) std::sort(list.begin(), list.end(), less);
  list.erase(std::unique(list.begin(), list.end()), list.end());
  return list;
}

}  // namespace ved
