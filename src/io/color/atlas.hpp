#pragma once

#include <map>

#include "ved/base/image.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

/// A small square texture with a swatch for each color that a scene uses. Its side is a power of
/// two, as consoles need.
class ColorAtlas {
 public:
  explicit ColorAtlas(const Scene& scene);

  const Image& image() const { return image_; }
  std::size_t swatch_count() const { return swatches_.size(); }
  std::size_t swatch_of(Rgb color) const { return swatches_.at(color.hex()); }

  /// From 0 to 1, from the top left. A filter that blends texels still finds only that color there.
  Vec2 middle_of(std::size_t swatch) const;

 private:
  std::map<std::uint32_t, std::size_t> swatches_;
  Image image_;
};

}  // namespace ved::io
