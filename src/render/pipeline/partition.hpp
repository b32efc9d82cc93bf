#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "ved/base/progress.hpp"

namespace ved::render {

/// Something at a place.
struct Site {
  glm::vec3 place;
  std::uint32_t id;
};

/// Reorders the sites into runs of at most `limit` that lie close together. Sites at the same place
/// stay in one run if they fit.
std::vector<std::span<Site>> partition_sites(std::span<Site> sites, std::size_t limit,
                                             const Progress* progress = nullptr);

/// Sorts a run along a Z-order curve, so that any few sites in a row lie close together too.
void sort_along_curve(std::span<Site> run);

}  // namespace ved::render
