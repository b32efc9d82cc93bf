#pragma once

#include <array>
#include <optional>

#include "ved/base/image.hpp"
#include "ved/ops/elements.hpp"

/// Turning textures into polygons of one color each.
namespace ved::ops {

/// What a texture shows beyond its edges.
enum class Wrapping { repeat, mirror, clamp };

struct Texture {
  const Image* image = nullptr;
  std::array<Wrapping, 2> wrapping{};
  std::uint8_t least_alpha = 0;  ///< A texel with less is clear.
  bool is_pixelated = false;     ///< Its author asks for sharp texels.

  bool operator==(const Texture&) const = default;
};

using TextureId = Id<struct TextureTag>;

struct TexturedMesh {
  Mesh mesh;
  std::vector<TextureId> textures;  ///< For each polygon. Not valid if it has none.
  std::vector<Vec2> places;  ///< For each corner. A texture runs from 0 to 1, rightward and upward.
};

struct TracedMesh {
  Mesh mesh;                               ///< Each polygon has the palette index of its source.
  Polygons sources;                        ///< For each polygon, the one that it was cut from.
  std::vector<std::optional<Rgb>> colors;  ///< For each polygon, if its source has a texture.
};

/// Tracing adds at most twice a model's polygons, or this many if that is more.
inline constexpr std::size_t patch_allowance = 2000;

/// The same for pixel art. With more, it is traced as any other picture is.
inline constexpr std::size_t pixel_art_allowance = 20'000;

/// Cuts the faces of a model along the borders between its textures' colors, and leaves out what
/// is clear. Pixel art is cut exactly, and other pictures into patches with smooth borders. The
/// pieces of a face make a painted face. Neighbors share the new dots, which carry their layers.
std::vector<TracedMesh> trace_textures(std::span<const TexturedMesh> model,
                                       std::span<const Texture> textures,
                                       Progress* progress = nullptr);

/// Cuts nothing: each polygon gets its mean color, unless all of it is clear.
std::vector<TracedMesh> average_textures(std::span<const TexturedMesh> model,
                                         std::span<const Texture> textures,
                                         Progress* progress = nullptr);

}  // namespace ved::ops
