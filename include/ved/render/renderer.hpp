#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/selection.hpp"
#include "ved/render/camera.hpp"

namespace ved {

enum class DrawMode { dots, wire, outline, solid };
inline constexpr std::array<std::string_view, 4> draw_mode_names{"dots", "wire", "outline",
                                                                 "solid"};

enum class SortMode {
  depth,    ///< A depth buffer.
  painter,  ///< Whole polygons, far to near by the mean depth of their corners.
  listed,   ///< Whole polygons in the scene's own order, later over earlier.
};
inline constexpr std::array<std::string_view, 3> sort_mode_names{"depth", "painter", "listed"};

/// A line in the scene that is not part of the model, hidden by what lies before it.
struct Guide {
  Vec3 from;
  Vec3 to;
  Pixel color;  ///< Its alpha blends it.

  bool operator==(const Guide&) const = default;
};

/// What the editor adds to the picture. Loose dots and the selection are always drawn.
struct Overlay {
  Selection selection;
  bool dim_back_faces = true;  ///< Draw them dimmed, and let them be picked, instead of culling.
  bool edges = false;          ///< In solid mode, thin lines along the visible polygons' edges.
  bool dots = false;           ///< All dots that no polygon covers.
  bool covered_dots = false;   ///< With `dots`: the covered ones too, fainter.
  bool crowded_dots = true;    ///< With `dots`: also those too close to be told apart.
  bool normals = false;
  double scale = 1;  ///< Multiplies the pixel sizes of dots and lines, for HiDPI.
  std::vector<Guide> guides;

  bool operator==(const Overlay&) const = default;
};

/// A pixel before its color is looked up.
struct IndexedPixel {
  static constexpr std::uint16_t loose_dot = 0x7fff;

  std::uint16_t entry = 0;  ///< In the scene's palette.
  std::uint8_t brightness = 0;

  /// Brightness has a channel to itself, so that it can be shaded as one.
  constexpr Rgb packed() const {
    return {static_cast<std::uint8_t>(entry), static_cast<std::uint8_t>(entry >> 8), brightness};
  }
  static constexpr IndexedPixel unpack(Rgb bytes) {
    return {static_cast<std::uint16_t>(bytes.g << 8 | bytes.r), bytes.b};
  }
};

struct RenderOptions {
  DrawMode mode = DrawMode::solid;
  SortMode sort = SortMode::depth;
  bool shading = true;
  Pixel background = to_pixel({});
  int threads = 0;             ///< 0 for all cores. The image is the same for any number.
  bool keep_polygons = false;  ///< Keep what each pixel shows, for `Frame::polygon_at` and picking.
  std::optional<Overlay> overlay;
  int line_width = 1;    ///< Of lines, in pixels. Dots and points grow with it.
  bool indexed = false;  ///< Draw IndexedPixels, for a machine with a palette. Not with an overlay.

  /// Toward the sun, in the viewer's axes. Faces take the studio look's light, without shadows.
  std::optional<Vec3> sun;
  /// A picture of the camera's size, which takes the place of solid faces and the background.
  std::shared_ptr<const Image> underlay;

  bool operator==(const RenderOptions&) const = default;
};

/// A scene with the caches that drawing and picking need. One serves any number of views, and its
/// copies share what they have in common.
class PreparedScene {
 public:
  PreparedScene();
  explicit PreparedScene(const Scene& scene, const Progress* progress = nullptr);
  PreparedScene(const PreparedScene& other);
  PreparedScene(PreparedScene&& other) noexcept;
  PreparedScene& operator=(const PreparedScene& other);
  PreparedScene& operator=(PreparedScene&& other) noexcept;
  ~PreparedScene();

  /// Redoes only what differs from the last scene: nothing for the same one, little for one dot
  /// or a few new polygons.
  void update(const Scene& scene, const Progress* progress = nullptr);

  /// Whether that would take long enough to be felt.
  bool is_far_from(const Scene& scene) const;
  const Scene& scene() const;

  struct Caches;
  const Caches& caches() const { return *caches_; }

 private:
  std::unique_ptr<Caches> caches_;
};

inline constexpr int max_frame_side = 32768;

/// A drawn picture. Draw into the same one again to reuse its memory.
class Frame {
 public:
  Frame();
  Frame(Frame&& other) noexcept;
  Frame& operator=(Frame&& other) noexcept;
  ~Frame();

  Image image;
  Camera camera;

  /// The polygon that a pixel shows, after drawing in solid mode with `keep_polygons`. The mirrored
  /// half of an object answers with the polygon that it follows.
  std::optional<PolygonRef> polygon_at(int x, int y) const;

  /// The same for a whole row, and much quicker, if the scene is one object without a mirror. An id
  /// is not valid where no polygon shows.
  void polygons_in_row(int y, std::span<PolygonId> row) const;

  struct Buffers;
  Buffers& buffers() { return *buffers_; }
  const Buffers& buffers() const { return *buffers_; }

 private:
  std::unique_ptr<Buffers> buffers_;
};

/// Draws the scene, without its hidden objects and polygons, at the camera's size.
void draw(const PreparedScene& scene, const Camera& camera, const RenderOptions& options,
          Frame& frame);

struct ViewToDraw {
  Camera camera;
  const RenderOptions* options;
  Frame* frame;
};

/// Several views at once, which keeps the threads busier than small pictures do one by one.
void draw(const PreparedScene& scene, std::span<const ViewToDraw> views);

/// One picture, for callers that keep no caches.
Image draw(const Scene& scene, const Camera& camera, const RenderOptions& options = {});

}  // namespace ved
