#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "io/codecs.hpp"
#include "ved/ops/tracing.hpp"

namespace ved::io {

using ops::Wrapping;

/// For formats that do not say what alpha means. Some keep other data in it, so little is clear.
inline constexpr std::uint8_t faintest_alpha = 25;

/// How a material changes a color. Both are amounts of light.
struct Tint {
  Vec3 factor{1};
  Vec3 emission{0};

  /// The stronger the emission, the more of the color is its own.
  Vec3 applied_to(const Vec3& light) const;
  Rgb applied_to(Rgb color) const;

  bool operator==(const Tint&) const = default;
};

/// A texture as a material shows it. Without an image, the material has none.
struct TextureUse {
  ops::Texture texture;
  Tint tint;

  explicit operator bool() const { return texture.image != nullptr; }
};

/// For each object, the file's numbers of its polygons.
using PolygonSources = std::vector<ops::Polygons>;

/// The textures on a file's polygons, until the objects are whole and can be cut.
class Texturing {
 public:
  /// `places` has one for each corner. The images must last until `apply`.
  void add(std::size_t polygon, const TextureUse& use, std::span<const Vec2> places);
  bool covers(std::size_t polygon) const {
    return polygon < faces_.size() && faces_[polygon].texture.valid();
  }

  /// Turns the textures into colors of polygons, with a note. `sources` has an entry for each of
  /// the first objects, and is kept up to date.
  void apply(Loaded& loaded, const Source& source, PolygonSources& sources) const;

  /// The same for a file that is one object.
  void apply(Loaded& loaded, const Source& source) const;

 private:
  struct Face {
    ops::TextureId texture;
    std::uint32_t tint = 0;
    std::uint32_t first_place = 0;
  };

  ops::TexturedMesh textured(const Mesh& mesh, const ops::Polygons& sources) const;

  std::vector<ops::Texture> textures_;
  std::map<std::tuple<const Image*, std::array<Wrapping, 2>, int, bool>, ops::TextureId> ids_;
  std::vector<Tint> tints_;
  std::vector<Face> faces_;
  std::vector<Vec2> places_;
};

}  // namespace ved::io
