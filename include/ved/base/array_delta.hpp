#pragma once

#include "ved/base/shared_array.hpp"

namespace ved {

/// What turns one array into another: the runs that differ or, if most do, the other array.
template <class T>
class ArrayDelta {
 public:
  ArrayDelta() = default;
  ArrayDelta(const SharedArray<T>& from, const SharedArray<T>& to);

  SharedArray<T> apply(SharedArray<T> from) const;
  std::size_t bytes() const { return items_.size() * sizeof(T) + runs_.size() * sizeof(Run); }

 private:
  std::size_t size_ = 0;
  Runs runs_;  ///< Empty if nothing differs, or most does.
  SharedArray<T> items_;
};

template <class T>
ArrayDelta<T>::ArrayDelta(const SharedArray<T>& from, const SharedArray<T>& to) : size_(to.size()) {
  runs_ = to.changes_since(from);
  if (runs_.empty()) return;
  if (items_in(runs_) > size_ / 2) {
    runs_ = {};
    items_ = to;
    items_.drop_spares();
    return;
  }
  std::vector<T> items;
  items.reserve(items_in(runs_));
  for (const Run& run : runs_)
    items.insert(items.end(), to.begin() + run.first, to.begin() + run.end);
  items_ = std::move(items);
}

template <class T>
SharedArray<T> ArrayDelta<T>::apply(SharedArray<T> from) const {
  if (runs_.empty() && !items_.empty()) return items_;
  if (runs_.empty() && from.size() == size_) return from;
  const std::span<T> result = from.edit_runs(runs_, size_);
  const T* next = items_.data();
  for (const Run& run : runs_) {
    std::copy_n(next, run.size(), &result[run.first]);
    next += run.size();
  }
  return from;
}

}  // namespace ved
