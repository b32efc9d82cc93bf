#pragma once

#include <optional>

#include "ved/model/tracked_bounds.hpp"
#include "ved/workbench/sketch.hpp"
#include "ved/workbench/views.hpp"

namespace ved {

class Workbench;

/// What the views show of the document. Each picture and measure is made again only when it is out
/// of date.
class Stage {
 public:
  explicit Stage(Workbench& bench);

  const Frame& frame(ViewId view);
  RenderOptions render_options(ViewId view);
  Picker picker(ViewId view);
  Sketch sketch(ViewId view);

  Bounds scene_bounds();
  const Bounds& selection_bounds();

  /// Differs whenever the workspace on show may differ, in another document too.
  std::uint64_t version() const;

  /// Differs whenever the document's scene may differ.
  std::uint64_t scene_version() const;

  /// Call before the document is replaced, since the next one counts its versions from the start.
  void retire_document() { versions_before_ = version() + 1; }

 private:
  Plane grid_plane(ViewId view);

  Workbench& bench_;
  std::uint64_t versions_before_ = 0;
  std::optional<std::uint64_t> shown_version_;
  TrackedBounds scene_bounds_;
  std::pair<std::optional<std::uint64_t>, Bounds> selection_bounds_;
};

}  // namespace ved
