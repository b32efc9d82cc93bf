#pragma once

#include "ved/render/renderer.hpp"

namespace ved {

enum class Framing { fit, ortho, classic };
inline constexpr std::array<std::string_view, 3> framing_names{"fit", "ortho", "classic"};

/// A side times the antialiasing is also at most `max_frame_side`.
inline constexpr int max_shot_side = 16384;
inline constexpr int max_antialias = 16;

/// A picture of the model alone, as `ved render` takes it.
struct ShotOptions {
  Size size{640, 480};
  DrawMode mode = DrawMode::solid;
  Side view = Side::front;
  Vec2 orbit{0};   ///< Yaw and pitch in degrees, on top of those of `view`.
  Vec3 rotate{0};  ///< Degrees about the screen's x, y and z, after those.
  Framing camera = Framing::fit;
  std::optional<double> distance;  ///< Each replaces that one number of the camera.
  std::optional<double> focal;
  SortMode sort = SortMode::depth;
  bool shading = true;
  std::optional<Vec3> light;  ///< Each replaces that part of the scene's light.
  std::optional<double> ambient;
  std::optional<Rgb> background = Rgb{};  ///< Nothing is transparent.
  int antialias = 1;                      ///< Samples per pixel side.
  int threads = 0;
  /// Nothing is fitted: the camera looks at this point from `distance`, through the window's lens.
  std::optional<Vec3> look_at;

  bool operator==(const ShotOptions&) const = default;
};

/// Throws an Error that names the limit that the options pass.
void validate(const ShotOptions& options);

/// `fit` and `ortho` center what is shown, and leave a small margin.
Camera shot_camera(const Scene& scene, const ShotOptions& options);

/// The same, but nothing is cropped however it is `turned`.
Camera turntable_camera(const Scene& scene, const ShotOptions& options);

/// The options with which a picture shows what a view of the window does, across its shorter side.
ShotOptions seen_through(const Camera& view, ShotOptions options);

/// The camera that sees the model turned about its own y axis.
Camera turned(Camera camera, double degrees);

/// The scene under the options' light.
Scene shot_scene(Scene scene, const ShotOptions& options);

/// Without antialiasing, which is `take_shot`'s work.
RenderOptions render_options(const ShotOptions& options);

Image take_shot(const Scene& scene, const ShotOptions& options);

/// For many pictures of one `shot_scene`. The size is the camera's. Antialiasing is done in strips,
/// and takes about 32 MB however large the picture is.
Image take_shot(const PreparedScene& scene, const Camera& camera, const ShotOptions& options);
void take_shot(const PreparedScene& scene, const Camera& camera, const ShotOptions& options,
               Frame& frame);

}  // namespace ved
