#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ved/engine/target_preview.hpp"
#include "ved/model/progress.hpp"
#include "ved/render/shot.hpp"

namespace ved {

enum class PictureFormat { png, svg, gif };
inline constexpr std::array<std::string_view, 3> picture_extensions{".png", ".svg", ".gif"};

/// By extension, in any letter case.
std::optional<PictureFormat> picture_format_of(const Path& path);

inline constexpr int max_turntable_frames = 1024;
inline constexpr int default_gif_frames = 60;
inline constexpr std::size_t max_svg_polygons = 250'000;

/// The plain one is for reading and for comparing: see plain_renderer.hpp.
enum class Renderer { fast, plain };
inline constexpr std::array<std::string_view, 2> renderer_names{"fast", "plain"};

struct PictureOptions {
  ShotOptions shot;  ///< Its size is one frame's.
  /// Views over one turn about the model's y axis: a GIF's frames, or a PNG sprite sheet's. Unset
  /// means a still PNG, or a GIF of `default_gif_frames`.
  std::optional<int> frames;
  double seconds = 3;  ///< For one turn.
  /// Draw as this machine does. Its pixels are enlarged by the greatest whole number that fits the
  /// shot's size, and centered. There is no antialiasing.
  std::optional<Target> target;
  Renderer renderer = Renderer::fast;

  bool operator==(const PictureOptions&) const = default;
};

/// Throws an Error that says why the format cannot take these options.
void validate(const PictureOptions& options, PictureFormat format);

/// A picture's frames, one by one. Making it prepares the scene; a frame then costs one drawing.
class PictureFrames {
 public:
  /// Throws what `validate` does.
  PictureFrames(const Scene& scene, const PictureOptions& options, PictureFormat format);

  int count() const { return count_; }
  double degrees(int frame) const { return 360.0 * frame / count_; }
  Pixel background() const;
  Image draw(int frame);

 private:
  PictureOptions options_;
  int count_ = 1;
  Camera camera_;
  PreparedScene prepared_;
  TargetPreview preview_;
};

/// The scene as true polygons or lines, in an order that hides what a depth buffer would.
std::string encode_svg(const Scene& scene, const ShotOptions& options,
                       Progress* progress = nullptr);

/// A sprite sheet comes without its index.
std::string encode_picture(const Scene& scene, PictureFormat format, const PictureOptions& options,
                           Progress* progress = nullptr);

/// Writes atomically, in the format of the path's extension. A sprite sheet gets an index beside
/// it, with the extension `.json`. Returns the files that it wrote.
std::vector<Path> save_picture(const Scene& scene, const Path& path, const PictureOptions& options,
                               Progress* progress = nullptr);

}  // namespace ved
