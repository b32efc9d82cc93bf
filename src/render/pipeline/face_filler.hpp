#pragma once

#include "render/pipeline/scanline.hpp"
#include "render/pipeline/visibility_buffer.hpp"
#include "render/simd/kernels.hpp"

namespace ved::render {

/// What stays the same for all bands of a frame.
struct FaceJob {
  const View& view;
  const Shading& shading;
  SortMode sort;
  std::span<const std::int32_t> ranks;  ///< For painter's order: each polygon number's place in it.
  double line_width = 1;
  Pixel background = 0;
  VisibilityBuffer* visibility = nullptr;  ///< Where to keep what each pixel shows, if anywhere.
};

/// Fills the polygons of one band after another. Each thread has one.
class FaceFiller {
 public:
  /// `rows` are the band's pixels.
  void fill(const FaceJob& job, const PixelBox& band, Pixel* rows);
  const Canvas& canvas() const { return canvas_; }

 private:
  struct Face {
    PolygonId polygon;
    Vec3 normal;  ///< In the scene.
    bool backed = false;
  };

  PixelBox sort_clusters(const PixelBox& band);
  void clear(const PixelBox& band, const PixelBox& used, Pixel* rows);
  bool is_covered(const VisibleCluster& visible) const;
  void fill_cluster(const VisibleCluster& visible, std::span<const DotBlock> upcoming);
  void fill_clipped_quads(const VisibleCluster& visible);
  void fill_ngon(const VisibleCluster& visible, const Ngon& ngon);
  void fill_outline(const Placement& placement, const Face& face);
  void fill_stray(const Placement& placement, PolygonId polygon);
  Tag tag_of(const Placement& placement, PolygonId polygon, bool front) const;
  std::size_t ramp_of(const Placement& placement, PolygonId polygon) const;

  const FaceJob* job_ = nullptr;
  Canvas canvas_;
  std::vector<float> nearness_;  ///< For a band that is not kept.
  std::vector<Tag> tags_;
  std::vector<std::pair<float, const VisibleCluster*>>
      queue_;  ///< The band's clusters, by their turn.
  ScreenDots dots_;
  QuadScratch quads_;
  ScanlineFiller scanline_;

  std::vector<Vec3> outline_, spare_;
};

/// The side of a point's square, in line widths.
inline constexpr double point_size = 3;

}  // namespace ved::render
