#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "ved/render/finish.hpp"
#include "ved/target/target.hpp"

namespace ved {

enum class PictureFormat { png, svg, gif };
inline constexpr std::array<std::string_view, 3> picture_extensions{".png", ".svg", ".gif"};

/// By extension, in any letter case.
std::optional<PictureFormat> picture_format_of(const Path& path);

inline constexpr int max_turntable_frames = 1024;
inline constexpr int default_gif_frames = 60;
inline constexpr int default_sheet_frames = 8;
inline constexpr int max_numbered_frames = 100'000;
inline constexpr int max_directions = 360;
inline constexpr int max_sheet_cells = 16384;
inline constexpr int max_gif_frame_rate = 50;  ///< Browsers play no faster.
inline constexpr std::size_t max_svg_polygons = 250'000;

/// The plain one is for reading and for comparing: see plain_renderer.hpp.
enum class Renderer { fast, plain };
inline constexpr std::array<std::string_view, 2> renderer_names{"fast", "plain"};

struct PictureOptions {
  ShotOptions shot;  ///< Its size is one frame's.
  /// Views over one turn about the model's y axis: a GIF's frames, or a PNG sprite sheet's. Unset
  /// means a still PNG, or a GIF of `default_gif_frames`. If a clip plays, they are its poses.
  std::optional<int> frames;
  double seconds = 3;  ///< For one turn.
  /// Draw as this machine does. Its pixels are enlarged by the greatest whole number that fits the
  /// shot's size, and centered. There is no antialiasing.
  std::optional<Target> target;
  Renderer renderer = Renderer::fast;

  std::optional<std::string> clip;  ///< It plays, unless there is a `time`.
  std::optional<double> time;       ///< The clip's pose at these seconds is the model.
  bool all_clips = false;           ///< On one sheet.
  std::optional<int> directions;    ///< A sheet with a row for each.
  /// Whether a clip's travel over the ground is taken out. Unset, only a sprite sheet does that.
  std::optional<bool> in_place;
  Finish finish;

  /// The camera that takes the picture, in place of the shot's framing. If the name is empty, it is
  /// whichever the clip has cut to.
  std::optional<std::string> through;
  bool overrides_background =
      false;                  ///< Otherwise the scene's, if it has one, replaces the shot's.
  std::optional<double> fps;  ///< Gives a clip or a turn its `frames`, if those are not set.
  bool numbered = false;      ///< Each frame is a PNG file of its own, not a cell of a sheet.

  bool plays() const { return all_clips || (clip && !time); }
  bool operator==(const PictureOptions&) const = default;
};

/// Throws an Error that says why the format cannot take these options.
void validate(const PictureOptions& options, PictureFormat format);

}  // namespace ved
