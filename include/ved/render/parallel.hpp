#pragma once

#include <cstddef>
#include <functional>

namespace ved::render {

/// Calls `work(first, end)` on the threads, for pieces of at least about `grain` that cover
/// `count`.
void for_ranges(std::size_t count, std::size_t grain,
                const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(task, worker)` for each task in turn, on whichever thread is free. No two threads
/// have the same `worker`, which is below `worker_count()`.
void for_tasks(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);
std::size_t worker_count();

/// Runs `work`, whose loops then use at most this many threads. 0 is all cores.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace ved::render
