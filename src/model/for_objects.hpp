#pragma once

#include <tbb/parallel_for.h>

#include "ved/model/scene.hpp"

namespace ved {

/// On several threads, if there are many.
template <class Work>
void for_objects(const Scene& scene, const Work& work) {
  const tbb::blocked_range<std::size_t> all(0, scene.objects.size(), 500);
  const auto work_through = [&](const tbb::blocked_range<std::size_t>& some) {
    for (std::size_t id = some.begin(); id < some.end(); ++id) work(ObjectId(id));
  };
  all.is_divisible() ? tbb::parallel_for(all, work_through) : work_through(all);
}

}  // namespace ved
