#pragma once

#include <array>
#include <map>
#include <optional>

#include "ved/render/picking.hpp"
#include "ved/workbench/viewpoint.hpp"

namespace ved {

/// `main` turns freely. The others are flat, and shown only with four views.
enum class ViewId { main, top, front, side };
inline constexpr std::array<ViewId, 4> all_views{ViewId::top, ViewId::main, ViewId::front,
                                                 ViewId::side};

/// The window's views of one scene. Each is drawn again only when something in it has changed.
class Views {
 public:
  Views();

  DrawMode mode = DrawMode::solid;
  Spin spin;
  ViewId active = ViewId::main;  ///< The one that keys apply to.
  double grid_step = 10;
  double pixel_scale = 1;  ///< Frame pixels per unit of the interface's sizes.

  Viewpoint& viewpoint(ViewId id) { return at(id).viewpoint; }
  const Viewpoint& viewpoint(ViewId id) const { return at(id).viewpoint; }
  Camera camera(ViewId id) const;
  void resize(ViewId id, Size size) { at(id).size = size; }

  /// Starts over, fitted to a model, with the free view at these angles.
  void reset(const Bounds& box, const Vec3& angles);

  /// Frames a model, and suits the default distance and the grid to it.
  void fit(const Bounds& box);
  void frame_all(const Bounds& box);
  double default_distance() const { return default_distance_; }

  /// The spacing of the grid lines in a view.
  double shown_step(ViewId id) const;

  void show(const Scene& scene);
  void show(PreparedScene prepared);
  /// Draws those that are out of date.
  void draw(const std::map<ViewId, RenderOptions>& wanted);
  const Frame& frame(ViewId id) const { return at(id).frame; }
  const PreparedScene& prepared() const { return prepared_; }

  /// Counts the pictures drawn for a view, so that the window knows when to show a new one.
  std::uint64_t pictures_drawn(ViewId id) const { return at(id).pictures_drawn; }
  double last_draw_seconds() const { return last_draw_seconds_; }

 private:
  struct View {
    Viewpoint viewpoint;
    Size size{640, 480};
    Frame frame;
    std::optional<RenderOptions> drawn_with;
    std::uint64_t pictures_drawn = 0;
  };

  View& at(ViewId id) { return views_[static_cast<std::size_t>(id)]; }
  const View& at(ViewId id) const { return views_[static_cast<std::size_t>(id)]; }

  std::array<View, 4> views_;
  PreparedScene prepared_;
  double default_distance_ = Viewpoint().distance;
  double last_draw_seconds_ = 0;
};

}  // namespace ved
