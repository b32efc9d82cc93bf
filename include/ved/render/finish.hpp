#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ved/render/shot.hpp"

namespace ved {

inline constexpr int max_outline_width = 64;
inline constexpr int max_sprite_shades = 16;
inline constexpr std::size_t max_sprite_colors = 256;

/// A finished shot is drawn whole, at about 16 bytes a sample.
inline constexpr std::size_t max_finished_samples = std::size_t{1} << 26;

/// A background on which shadows and dark outlines show, as they do not on black.
inline constexpr Rgb paper_color = Rgb::from_hex(0xe9e6df);

enum class LookKind { flat, studio };
inline constexpr std::array<std::string_view, 2> look_names{"flat", "studio"};

/// Where an outline runs. Each includes those before it.
enum class Outlined { silhouette, objects, creases };
inline constexpr std::array<std::string_view, 3> outlined_names{"silhouette", "objects", "creases"};

/// The few colors of pixel art. With any limit, no pixel is a blend.
struct ColorLimit {
  std::optional<int> shades;  ///< Of each of the model's colors.
  std::vector<Rgb> palette;   ///< If not empty, the only colors.
  bool dither = false;

  bool any() const { return shades || !palette.empty(); }
  bool operator==(const ColorLimit&) const = default;
};

/// What a picture adds to the flat-shaded model.
struct Finish {
  bool shadows = false;  ///< On the model, and on the ground.
  std::optional<Rgb> outline;
  int outline_width = 1;  ///< In pixels. One is crisp, and more are as smooth as the shot.
  Outlined outlined = Outlined::silhouette;
  LookKind look = LookKind::flat;
  std::optional<Mood> mood;  ///< In place of the document's.
  bool gradient = true;      ///< A studio picture has its look's background, and not the shot's.
  ColorLimit colors;
  bool normals = false;  ///< Also draw a normal map.

  bool is_studio() const { return look == LookKind::studio; }
  /// Whether anything is drawn beside the model.
  bool needs_room() const { return shadows || outline || is_studio(); }
  bool any() const { return needs_room() || colors.any() || normals; }
  bool operator==(const Finish&) const = default;
};

/// Throws an Error that says why the shot cannot take this finish.
void validate(const Finish& finish, const ShotOptions& options);

/// The options with a light that casts visible shadows, if they name none and the scene's does not.
ShotOptions lit_for_shadows(ShotOptions options, const Light& light);

/// The scene's look, in the finish's mood.
StudioLook look_of(const Scene& scene, const Finish& finish);

/// Whether the ground shows a shadow.
bool shades_ground(const Scene& scene, const ShotOptions& options, const Finish& finish);

/// The level plane that catches the model's shadow, and is otherwise unseen.
struct Ground {
  double y = 0;
  /// For formats without partial transparency: over nothing, the shadow is every other pixel.
  bool stippled = false;
};

/// A draft of the studio look takes far fewer rays.
enum class Quality { draft, fine };

/// How large a small spot, such as an eye, was drawn in a sprite.
struct SpotSize {
  ObjectId object;
  ColorIndex color = 0;
  Vec2 exact{0};  ///< In pixels, across and down.
  glm::ivec2 drawn{0};
};

struct FinishedShot {
  Image image;
  Image normals;  ///< If the finish asks for them: x right, y up and z toward the viewer.

  /// With a limit on colors: the palette entry that each pixel shows, or -1. The image then has no
  /// blends of entries, but it is for the caller to keep to the limit.
  std::vector<ColorIndex> entries;
  std::vector<SpotSize> spots;
};

/// Takes finished shots, and keeps what the next one can use again.
class Finisher {
 public:
  Finisher();
  Finisher(Finisher&& other) noexcept;
  Finisher& operator=(Finisher&& other) noexcept;
  ~Finisher();

  void set_quality(Quality quality) { quality_ = quality; }

  /// In sprites from now on, a spot that is nearly like one of these is drawn as large as that was.
  void keep_to_spots(std::vector<SpotSize> spots);

  /// Like `take_shot`, for a baked scene. The options' light, if they have one, is the studio's
  /// sun.
  FinishedShot take(const PreparedScene& scene, const Camera& camera, const ShotOptions& options,
                    const Finish& finish, const Ground& ground, Progress* progress = nullptr);

  struct Caches;

 private:
  Quality quality_ = Quality::fine;
  std::unique_ptr<Caches> caches_;
};

}  // namespace ved
