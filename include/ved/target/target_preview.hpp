#pragma once

#include <optional>

#include "ved/render/renderer.hpp"
#include "ved/target/target.hpp"

namespace ved {

/// Draws a scene as a target would: at its resolution, in its colors, with rounded coordinates
/// and split polygons. Keep one between frames; it redoes that work only after a change.
class TargetPreview {
 public:
  /// Cheap if neither has changed.
  void update(const Scene& scene, const Target& target, Progress* progress = nullptr);

  /// An image of the target's size that shows what the camera does from top to bottom, whatever
  /// the camera's size. `options.sort` of depth means the target's own order: painter's, or a
  /// correct one if it exports a BSP tree. There is no overlay.
  const Image& draw(const Camera& camera, const RenderOptions& options = {});

  /// The nearest of the target's colors. Transparent stays transparent.
  Pixel on_screen(Pixel color) const;

 private:
  std::optional<Scene> scene_;
  Target target_;
  std::vector<bool> used_;
  ScreenPalette palette_;
  PreparedScene prepared_;
  Frame frame_;
};

}  // namespace ved
