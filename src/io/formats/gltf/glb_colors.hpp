#pragma once

#include "io/color/atlas.hpp"
#include "io/formats/gltf/gltf_layout.hpp"
#include "io/streams/byte_buffer.hpp"
#include "ved/io/formats.hpp"

namespace ved::io {

/// The floats with which each vertex tells its color.
struct ColorAttribute {
  std::string_view name;
  std::size_t width = 0;
};

/// The materials of a GLB being written, and whatever else holds its colors.
class GlbColors {
 public:
  GlbColors(const Scene& scene, ColorStorage storage);

  /// Equal for polygons that share a material.
  std::uint32_t material_key(const Style& style) const {
    return storage_ == ColorStorage::materials ? palette_[style.color].color.hex() : 0;
  }

  /// Its index. The first call adds it.
  std::size_t material(std::uint32_t key);

  std::optional<ColorAttribute> attribute() const;
  void write_rows(const Style& style, std::size_t count, ByteBuffer& out) const;

  /// For when all else is laid out. `atlas_bytes` then go last.
  void lay_out_atlas(GltfLayout& layout);
  std::string_view atlas_bytes() const { return atlas_bytes_; }

  /// Members of the file's JSON, each after a comma.
  std::string json() const { return materials_.member("materials") + atlas_json_; }

 private:
  Palette palette_;
  ColorStorage storage_;
  std::optional<ColorAtlas> atlas_;
  std::vector<std::array<float, 4>> rows_;  ///< The attribute for each place in the palette.
  std::map<std::uint32_t, std::size_t> material_numbers_;
  JsonList materials_;
  std::string atlas_json_;
  std::string atlas_bytes_;
};

}  // namespace ved::io
