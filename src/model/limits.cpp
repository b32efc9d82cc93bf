#include "ved/model/limits.hpp"

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved {

void require_within_limits(const Counts& counts) {
  const auto require = [](std::size_t count, std::size_t limit, std::string_view noun) {
    if (count > limit)
      fail("{} would pass the limit of {}", counted(count, noun), with_commas(limit));
  };
  require(counts.polygons, max_polygons, "polygon");
  require(counts.dots, max_dots, "dot");
  require(counts.corners, max_corners, "corner");
}

}  // namespace ved
