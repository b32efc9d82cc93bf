#include "ved/render/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace ved::render {

void for_ranges(std::size_t count, std::size_t grain,
                const std::function<void(std::size_t, std::size_t)>& work) {
  if (count <= grain) return work(0, count);
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                    [&](const auto& range) { work(range.begin(), range.end()); });
}

void for_tasks(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  for_ranges(std::min(worker_count(), count), 1, [&](std::size_t worker, std::size_t /*end*/) {
    for (std::size_t task = next++; task < count; task = next++) work(task, worker);
  });
}

std::size_t worker_count() { return tbb::this_task_arena::max_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  if (threads <= 0 || threads >= tbb::this_task_arena::max_concurrency()) return work();
  tbb::task_arena(threads).execute(work);
}

}  // namespace ved::render
