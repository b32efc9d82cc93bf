#pragma once

#include <random>

#include "ved/platform/files.hpp"

namespace ved {

inline Path folder_of(const Path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

inline Path temporary_beside(const Path& target) {
  std::random_device random;
  return folder_of(target) / fmt::format(".ved-{:08x}{:08x}.tmp", random(), random());
}

}  // namespace ved
