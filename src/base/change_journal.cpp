#include "ved/base/change_journal.hpp"

#include <algorithm>

namespace ved {

void add_run(Runs& runs, Run run) {
  if (run.first >= run.end) return;
  if (runs.empty() || run.first < runs.back().first || run.first > runs.back().end)
    return runs.push_back(run);
  runs.back().end = std::max(runs.back().end, run.end);
}

std::size_t items_in(const Runs& runs) {
  std::size_t count = 0;
  for (const Run& run : runs) count += run.size();
  return count;
}

ChangeJournal::State ChangeJournal::after(State state, Run written) {
  entries_.push_back(
      {state, static_cast<std::uint32_t>(written.first), static_cast<std::uint32_t>(written.end)});
  return static_cast<State>(entries_.size());
}

Runs ChangeJournal::between(State one, State other) const {
  Runs path;
  while (one != other) {
    // A parent is older than its child, so the newer state cannot be where the two meet.
    State& newer = one > other ? one : other;
    const Entry& entry = entries_[newer - 1];
    path.push_back({entry.first, entry.end});
    newer = entry.parent;
  }
  if (path.size() < 2) return path;
  std::ranges::sort(path, {}, &Run::first);
  Runs runs;
  for (const Run& run : path) add_run(runs, run);
  return runs;
}

}  // namespace ved
