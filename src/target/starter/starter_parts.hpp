#pragma once

#include "target/export/stored_model.hpp"

namespace ved {

/// A clip whose objects each have a right draw order, with planes that order them in each pose.
struct StarterParts {
  StoredModel model;
  std::string tables;            ///< In C, for the renderer's ORDER_PARTS.
  std::size_t shared_bytes = 0;  ///< Of the polygons, the nodes and working memory.
  std::size_t frame_bytes = 0;
};

/// Nothing if the clip changes an object's shape or turns it inside out, as no tree can follow.
std::optional<StarterParts> starter_parts(const Scene& whole, const ExportSettings& settings,
                                          Progress* progress);

}  // namespace ved
