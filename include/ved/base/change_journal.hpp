#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ved {

/// The items of an array from `first` up to `end`.
struct Run {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
  bool operator==(const Run&) const = default;
};
using Runs = std::vector<Run>;

/// Adds a run to a list, as part of the last one if it begins within that or at its end.
void add_run(Runs& runs, Run run);
std::size_t items_in(const Runs& runs);

/// Where the versions of one array were written to. Each state is an earlier one and a run, so the
/// states form a tree, and two of them can differ only in the runs on the path between them.
class ChangeJournal {
 public:
  using State = std::uint32_t;  ///< 0 before any change.

  State after(State state, Run written);

  /// In order, and apart.
  Runs between(State one, State other) const;
  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    State parent;
    std::uint32_t first;
    std::uint32_t end;
  };

  std::vector<Entry> entries_;
};

}  // namespace ved
