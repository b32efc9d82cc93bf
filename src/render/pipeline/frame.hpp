#pragma once

#include "render/overlay/stroker.hpp"
#include "render/pipeline/face_filler.hpp"

namespace ved {

struct Frame::Buffers {
  /// One thread's working memory.
  struct alignas(64) Worker {
    render::FaceFiller faces;
    render::Stroker stroker;
  };

  std::vector<Worker> workers;
  render::VisibilityBuffer visibility;
  render::Numbering numbering;
  render::SelectedClusters selected_clusters;
  RenderOptions filling;  ///< How the faces were drawn, or would have been in solid mode.
  bool solid = false;     ///< Whether faces cover what is behind them.

  /// Of the polygon that a pixel of a solid frame shows, or 0.
  std::uint32_t number_at(int x, int y) const;
};

namespace render {

/// Draws only some rows of the picture, which become the frame's image. This bounds the memory that
/// a huge picture needs. Only a whole picture can have an overlay or keep its polygons.
void draw_rows(const PreparedScene& scene, const Camera& camera, const RenderOptions& options,
               const PixelBox& rows, Frame& frame);

/// The number of the polygon that a pixel would show if the frame were solid, or 0.
std::uint32_t probe_number(const PreparedScene& scene, const Frame& frame, int x, int y);

}  // namespace render
}  // namespace ved
