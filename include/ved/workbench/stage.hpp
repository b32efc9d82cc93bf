#pragma once

#include <optional>

#include "ved/editor/workspace.hpp"
#include "ved/model/tracked_bounds.hpp"
#include "ved/ops/transform.hpp"
#include "ved/workbench/sketch.hpp"
#include "ved/workbench/studio_view.hpp"
#include "ved/workbench/task.hpp"
#include "ved/workbench/views.hpp"

namespace ved {

class Workbench;

/// What the views show of the document. Each picture and measure is made again only when it is out
/// of date.
class Stage {
 public:
  explicit Stage(Workbench& bench);

  /// The workspace on show, with its scene staged for the moment on show.
  const Workspace& posed();

  const PreparedScene& prepared();
  const Frame& frame(ViewId view);
  RenderOptions render_options(ViewId view);
  bool shows_studio_look() const;
  Picker picker(ViewId view);
  Sketch sketch(ViewId view);

  /// Where drawing lands beside the model: through the cursor, and facing the view most. Figures
  /// lie on the floor if the view looks down or up at all.
  Plane drawing_plane(ViewId view);

  /// With both halves of live mirrors.
  const Counts& counts();
  Bounds scene_bounds();
  const Bounds& selection_bounds();

  /// The selection on show, with the children that go along with it.
  const Selection& marked();

  /// Differs whenever the workspace on show may differ, in another document too.
  std::uint64_t version() const;

  /// Differs whenever the document's scene may differ.
  std::uint64_t scene_version() const;

  /// Marks that are slow to find come from another thread, and are missing until then.
  bool busy() const { return onion_skins_.busy() || followers_.busy() || studio_.busy(); }
  void poll(Deadline deadline = {});

  /// Call before the document is replaced, since the next one counts its versions from the start.
  void retire_document() { versions_before_ = version() + 1; }

 private:
  bool draws_on_floor(ViewId view) const;
  Plane grid_plane(ViewId view);
  void sketch_onion_skins(Sketch& marks);
  void find_followers(double radius);
  void sketch_soft_selection(Sketch& marks);

  Workbench& bench_;
  std::uint64_t versions_before_ = 0;
  /// What a pose is made from.
  using CacheKey = std::tuple<std::uint64_t, Moment, ObjectId>;
  ObjectId joint_on_show() const;  ///< Whose weights take the place of the colors.
  CacheKey cache_key() const;

  std::optional<CacheKey> shown_key_;
  std::pair<std::optional<CacheKey>, Workspace> posed_;
  std::optional<CacheKey> onion_key_;
  Task<std::array<Wires, 2>> onion_skins_;
  StudioView studio_;
  TrackedBounds scene_bounds_;
  std::pair<std::optional<CacheKey>, Bounds> selection_bounds_;
  std::pair<std::optional<std::uint64_t>, Counts> counts_;
  std::pair<std::optional<std::uint64_t>, Selection> marked_;

  /// What the dots that follow a soft selection are found for.
  struct Softness {
    std::uint64_t scene_version = 0;
    Selection selection;
    double radius = 0;

    bool operator==(const Softness&) const = default;
  };
  using FollowersByObject = std::map<ObjectId, ops::Followers>;
  Softness softness_;
  Task<FollowersByObject> followers_;
};

}  // namespace ved
