#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "ved/base/change_journal.hpp"

namespace ved {

/// A copy-on-write array of values. Copies are free, so a snapshot of a scene costs nothing,
/// and a cache that keeps a copy of its source can ask what has changed since.
///
/// Changing a shared array needs a second one, and a drag does that in every step. So the versions
/// that stem from one array form a family. Its journal tells where each was written to, and it
/// keeps the memory of a version that is dropped, as a spare:
///
///     arrays     document   snapshot      preview           (dropped)
///                     \       /              |                  :
///     versions       state 0  ----------> state 2            state 1, now a spare
///                        \      wrote 7..9                     ^
///                         `------------------------------------'  wrote 3..5
///
/// The next version is made from the spare: only the runs on the journal's path between the two
/// states, here 3..5 and 7..9, are copied. The same path tells `changes_since` where to look.
template <class T>
class SharedArray {
 public:
  using value_type = T;
  using const_iterator = const T*;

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
  const T& front() const { return version_->items.front(); }
  const T& back() const { return version_->items.back(); }
  std::span<const T> span() const { return {data(), size()}; }
  std::vector<T> to_vector() const { return {begin(), end()}; }

  std::span<const T> span(Run run) const { return {data() + run.first, run.size()}; }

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

  /// The same for a caller that changes only these runs, and the size. While one dot of a million
  /// is dragged, neither this nor the comparisons below touch the others.
  std::span<T> edit_runs(std::span<const Run> runs, std::size_t new_size) {
    if (is_much(runs.size()) || version_->has_full_journal()) {
      edit();
    } else {
      if (is_shared()) version_ = version_->relative();
      version_->note(runs, {size(), new_size});
    }
    version_->items.resize(new_size);
    return version_->items;
  }

  template <class Places>
  std::span<T> edit_only(const Places& places) {
    if (is_much(places.size())) return edit();
    Runs runs;
    for (const std::size_t place : places) add_run(runs, {place, place + 1});
    return edit_runs(runs, size());
  }

  /// `more` must be no part of this array.
  void append(std::span<const T> more) {
    const std::size_t first = size();
    std::ranges::copy(more, edit_runs({}, first + more.size()).begin() + first);
  }
  void push_back(const T& item) { append(std::array{item}); }

  /// It costs as much as there are items from `place` on.
  void insert(std::size_t place, T item) {
    const std::span<T> items = edit_runs(std::array{Run{place, size()}}, size() + 1);
    std::move_backward(items.begin() + place, items.end() - 1, items.end());
    items[place] = std::move(item);
  }

  /// Frees the memory that is kept for edits, until there is another. For an array that is put
  /// away.
  void drop_spares() const {
    if (!version_) return;
    const std::lock_guard lock(version_->family->mutex);
    version_->family->spares.clear();
    version_->family->keeps_spares = false;
  }

  bool same_as(const SharedArray& other) const { return version_ == other.version_; }

  /// Runs that cover all items whose bytes `old` does not have in the same place. They are in
  /// order, and may hold equal items too.
  Runs changes_since(const SharedArray& old) const {
    if (same_as(old)) return {};
    const std::size_t common = std::min(size(), old.size());
    Runs changes;
    for (const Run& run : suspects(old)) {
      for (std::size_t first = run.first; first < std::min(run.end, common); first += page_size) {
        const Run page{first, std::min({first + page_size, run.end, common})};
        if (!are_identical(span(page), old.span(page))) add_run(changes, page);
      }
    }
    add_run(changes, {common, size()});
    return changes;
  }

  bool operator==(const SharedArray& other) const {
    if (same_as(other) || size() != other.size()) return same_as(other);
    return std::ranges::all_of(suspects(other), [&](Run run) {
      run = {std::min(run.first, size()), std::min(run.end, size())};
      return std::ranges::equal(span(run), other.span(run));
    });
  }

 private:
  static constexpr std::size_t page_size = 256;

  /// A preview shows one version while it makes the next.
  static constexpr std::size_t most_spares = 2;

  /// What a dropped version has left.
  struct Spare {
    std::vector<T> items;
    ChangeJournal::State state = 0;
  };

  /// The versions that stem from one array by `edit_runs`.
  struct Family {
    std::mutex mutex;
    ChangeJournal journal;
    std::vector<Spare> spares;
    bool keeps_spares = false;
  };

  struct Version {
    std::vector<T> items;
    ChangeJournal::State state = 0;
    std::shared_ptr<Family> family;

    explicit Version(std::shared_ptr<Family> kin = std::make_shared<Family>())
        : family(std::move(kin)) {}
    ~Version() {
      const std::lock_guard lock(family->mutex);
      if (family->keeps_spares && family->spares.size() < most_spares)
        family->spares.push_back({std::move(items), state});
    }

    void leave_family() {
      family = std::make_shared<Family>();
      state = 0;
    }

    /// By then the edits have paid for a whole copy, which starts a new journal.
    bool has_full_journal() const {
      const std::lock_guard lock(family->mutex);
      return family->journal.size() > items.size();
    }

    void note(std::span<const Run> written, Run grown) {
      const std::lock_guard lock(family->mutex);
      for (const Run& run : written) state = family->journal.after(state, run);
      if (grown.end > grown.first) state = family->journal.after(state, grown);
    }

    /// An equal version, made from a spare if there is one, since that is nearly equal already.
    std::shared_ptr<Version> relative() const {
      auto copy = std::make_shared<Version>(family);
      std::vector<T>& made = copy->items;
      Runs stale;
      {
        const std::lock_guard lock(family->mutex);
        family->keeps_spares = true;
        family->spares.reserve(most_spares);  // Here, since the destructor cannot throw.
        if (!family->spares.empty()) {
          made = std::move(family->spares.back().items);
          stale = family->journal.between(family->spares.back().state, state);
          family->spares.pop_back();
        }
      }
      // With room to grow, which costs no memory until it is used.
      if (made.empty()) made.reserve(items.size() + items.size() / 16);
      made.resize(std::min(made.size(), items.size()));
      for (const Run& run : stale) {
        if (run.first < made.size())
          std::copy_n(&items[run.first], std::min(run.end, made.size()) - run.first,
                      &made[run.first]);
      }
      made.insert(made.end(), items.begin() + std::ssize(made), items.end());
      copy->state = state;
      return copy;
    }
  };

  static bool are_identical(std::span<const T> one, std::span<const T> other) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return std::memcmp(one.data(), other.data(), one.size_bytes()) == 0;
    } else {
      return std::ranges::equal(one, other);
    }
  }

  /// Whether copying all is as quick as keeping track of this many runs.
  bool is_much(std::size_t runs) const { return runs >= size() / 64; }

  /// Outside these, the items that both arrays have are the same.
  Runs suspects(const SharedArray& other) const {
    if (empty() || other.empty() || version_->family != other.version_->family)
      return {{0, size()}};
    const std::lock_guard lock(version_->family->mutex);
    return version_->family->journal.between(version_->state, other.version_->state);
  }

  // Dropping the probe orders our writes after the reads of a thread that has just let go.
  bool is_shared() const { return std::shared_ptr(version_).use_count() > 2; }

  std::shared_ptr<Version> version_;
};

}  // namespace ved
