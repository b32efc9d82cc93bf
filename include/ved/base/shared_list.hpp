#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ved {

/// What `pointer` points to, to change. It is copied first if another pointer shares it.
template <class T>
T& unshared(std::shared_ptr<T>& pointer) {
  if (pointer.use_count() != 1)
    pointer = pointer ? std::make_shared<T>(*pointer) : std::make_shared<T>();
  // Our writes must follow the reads of a thread that has just let go.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *pointer;
}

/// A vector of large items whose copies share them. Copying it, changing one item and finding what
/// differs from an earlier copy each cost little, however long it is.
///
/// The items hang in chunks below one root, and a change copies the path to its item. Any access
/// that is not const counts as a change, and lends out a reference. Copies must not see what is
/// written through that, so until `seal` they take their own copy of the changed items.
template <class T>
class SharedList {
  template <class List, class Item>
  struct Iterator {
    using iterator_category = std::random_access_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = Item*;
    using reference = Item&;

    List* list = nullptr;
    std::ptrdiff_t at = 0;

    Item& operator*() const { return (*list)[at]; }
    Item* operator->() const { return &**this; }
    Item& operator[](std::ptrdiff_t steps) const { return *(*this + steps); }
    Iterator operator+(std::ptrdiff_t steps) const { return {list, at + steps}; }
    Iterator operator-(std::ptrdiff_t steps) const { return {list, at - steps}; }
    friend Iterator operator+(std::ptrdiff_t steps, Iterator from) { return from + steps; }
    std::ptrdiff_t operator-(const Iterator& other) const { return at - other.at; }
    Iterator& operator+=(std::ptrdiff_t steps) { return *this = *this + steps; }
    Iterator& operator-=(std::ptrdiff_t steps) { return *this = *this - steps; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return std::exchange(*this, *this + 1); }
    Iterator operator--(int) { return std::exchange(*this, *this - 1); }
    auto operator<=>(const Iterator&) const = default;
  };

 public:
  using value_type = T;
  using iterator = Iterator<SharedList, T>;
  using const_iterator = Iterator<const SharedList, const T>;

  SharedList() = default;
  SharedList(std::vector<T> items) {
    for (T& item : items) push_back(std::move(item));
  }
  SharedList(std::initializer_list<T> items) : SharedList(std::vector<T>(items)) {}
  SharedList(const SharedList& other)
      : root_(other.lent_ ? other.root_without_lent() : other.root_), size_(other.size_) {}
  SharedList(SharedList&& other) noexcept { swap(other); }
  SharedList& operator=(SharedList other) noexcept {
    swap(other);
    return *this;
  }

  /// Promises that nothing more is written through the references that were handed out.
  void seal() { lent_ = false; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T& operator[](std::size_t index) const { return *slot(index); }
  T& operator[](std::size_t index) {
    lent_ = true;
    return unshared(own_slot(index));
  }
  const T& at(std::size_t index) const {
    if (index >= size_) throw std::out_of_range("SharedList::at");
    return (*this)[index];
  }
  const T& back() const { return (*this)[size_ - 1]; }
  T& back() { return (*this)[size_ - 1]; }
  const_iterator begin() const { return {this, 0}; }
  const_iterator end() const { return begin() + size_; }
  iterator begin() { return {this, 0}; }
  iterator end() { return begin() + size_; }

  /// Unlike an assignment, this does not copy the old item first.
  void replace(std::size_t index, std::shared_ptr<T> item) { own_slot(index) = std::move(item); }

  void push_back(T item) { push_slot(std::make_shared<T>(std::move(item))); }
  T& emplace_back(T item = T()) {
    push_back(std::move(item));
    return back();
  }

  /// Adds an item of another list, without a copy if it can.
  void push_back_from(const SharedList& other, std::size_t index) {
    other.lent_ ? push_back(other[index]) : push_slot(other.slot(index));
  }

  void clear() { *this = {}; }
  void pop_back() { resize(size_ - 1); }
  void resize(std::size_t size) {
    while (size_ < size) push_back(T());
    if (size_ == size) return;
    unshared(root_).resize(chunks_for(size));
    for (size_ = size; size % chunk_size != 0; ++size) own_slot(size).reset();
  }

  template <class Test>
  void erase_if(const Test& test) {
    SharedList kept;
    for (std::size_t i = 0; i < size_; ++i) {
      if (!test(std::as_const(*slot(i)))) kept.push_back_from(*this, i);
    }
    swap(kept);
  }

  bool shares(const SharedList& other, std::size_t index) const {
    return index < size_ && index < other.size_ && slot(index) == other.slot(index);
  }

  /// The places where `other` does not share this list's item.
  std::vector<std::size_t> apart_from(const SharedList& other) const {
    std::vector<std::size_t> places;
    if (root_ == other.root_) return places;
    for (std::size_t chunk = 0; chunk < chunks_for(size_); ++chunk) {
      if (chunk < chunks_for(other.size_) && (*root_)[chunk] == (*other.root_)[chunk]) continue;
      for (std::size_t i = chunk * chunk_size; i < std::min((chunk + 1) * chunk_size, size_); ++i) {
        if (!shares(other, i)) places.push_back(i);
      }
    }
    return places;
  }

  bool operator==(const SharedList& other) const {
    return size_ == other.size_ && std::ranges::all_of(apart_from(other), [&](std::size_t i) {
             return (*this)[i] == other[i];
           });
  }

 private:
  static constexpr std::size_t chunk_size = 64;
  using Slot = std::shared_ptr<T>;
  using Chunk = std::array<Slot, chunk_size>;
  using Root = std::vector<std::shared_ptr<Chunk>>;

  static std::size_t chunks_for(std::size_t count) { return (count + chunk_size - 1) / chunk_size; }
  const Slot& slot(std::size_t index) const {
    return (*(*root_)[index / chunk_size])[index % chunk_size];
  }
  Slot& own_slot(std::size_t index) {
    return unshared(unshared(root_)[index / chunk_size])[index % chunk_size];
  }

  void push_slot(Slot item) {
    unshared(root_).resize(chunks_for(size_ + 1));
    own_slot(size_) = std::move(item);
    ++size_;
  }

  /// What was lent has one owner all the way down, so all such is copied.
  std::shared_ptr<Root> root_without_lent() const {
    auto root = std::make_shared<Root>();
    for (const std::shared_ptr<Chunk>& chunk : *root_) {
      const bool is_own = chunk.use_count() == 1;
      root->push_back(is_own ? std::make_shared<Chunk>() : chunk);
      for (std::size_t i = 0; is_own && i < chunk_size && (*chunk)[i]; ++i) {
        const Slot& item = (*chunk)[i];
        (*root->back())[i] = item.use_count() == 1 ? std::make_shared<T>(*item) : item;
      }
    }
    return root;
  }

  void swap(SharedList& other) noexcept {
    root_.swap(other.root_);
    std::swap(size_, other.size_);
    std::swap(lent_, other.lent_);
  }

  std::shared_ptr<Root> root_;
  std::size_t size_ = 0;
  bool lent_ = false;
};

}  // namespace ved
