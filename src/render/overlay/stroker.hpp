#pragma once

#include "render/overlay/selected_clusters.hpp"
#include "render/overlay/stroke_layer.hpp"
#include "ved/render/shading.hpp"

namespace ved::render {

/// What stays the same for all bands of a frame.
struct StrokeJob {
  const View& view;
  const Camera& camera;
  const RenderOptions& options;
  const Shading& shading;
  const VisibilityBuffer& visibility;
  const SelectedClusters& selected_clusters;
};

/// How many pixels a stroke can lie outside its cluster's box.
int stroke_reach(const RenderOptions& options);

/// Inks the dots and edges of one band, a cluster at a time. Each thread has one.
///
/// Where dots are only a few pixels apart, width and smoothing would show nothing but cost much, so
/// such *crowded* clusters are drawn in single pixels.
class Stroker {
 public:
  /// `rows` are the band's pixels.
  void begin(const StrokeJob& frame_job, const PixelBox& band, Pixel* rows);

  /// Ends a layer: what is drawn next lies over it.
  void flush();

  /// Makes a cluster the current one, and projects its dots.
  void take(const VisibleCluster& visible);
  bool is_crowded(const VisibleCluster& visible) const;

  /// Whether each polygon of the current cluster faces the viewer. Lines and points always do.
  const std::array<bool, max_cluster_polygons>& fronts();
  Rgb color_of(LocalPolygon polygon) const;

  /// In solid mode: false only if no pixel in or next to the band shows the polygon.
  bool may_show(const VisibleCluster& visible, LocalPolygon polygon);

  void edge(std::size_t index, Pen pen);
  void segment(const Vec3& view_from, const Vec3& view_to, const Pen& pen);

  // For a crowded cluster, whose inks are in `dot_inks` and `edge_inks`. Ink 0 draws nothing.
  void ink_all_dots(Pixel value);
  void unink_covered_dots();
  void plot_dots();
  void plot_between_dots();

  bool is_near_band(LocalDot dot) const {
    return dots.y[dot] > layer.box.top - reach_ && dots.y[dot] < layer.box.bottom + reach_;
  }

  const StrokeJob* job = nullptr;
  const VisibilityBuffer* visibility = nullptr;         ///< Only in solid mode.
  double scale = 1;                                     ///< The width of a thin line.
  std::vector<const VisibleCluster*> visible_clusters;  ///< Those that reach the band.
  StrokeLayer layer;
  ScreenDots dots;
  std::vector<Pixel> edge_inks, dot_inks;

  struct Disc {
    Vec2 center;
    double size;
    Pixel ink;
  };
  std::vector<Disc> dots_on_top;  ///< `flush` draws them over the layer that it ends.

 private:
  Pixel* rows_ = nullptr;
  int reach_ = 0;
  const VisibleCluster* current_ = nullptr;
  std::array<bool, max_cluster_polygons> fronts_{};
  std::vector<bool> shown_;  ///< By polygon number. Empty until it is needed for this band.
};

/// The model in dots, wire or outline mode.
void stroke_model(Stroker& stroker);

// The overlay's layers.
void stroke_guides(Stroker& stroker);
void stroke_overlay(Stroker& stroker);

}  // namespace ved::render
