#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ved/base/image.hpp"
#include "ved/platform/files.hpp"

namespace ved {

inline constexpr int max_image_side = 16'384;
inline constexpr std::size_t max_image_pixels = std::size_t{8192} * 8192;
inline constexpr std::size_t max_image_file_bytes = std::size_t{256} << 20;

/// Decodes a PNG, JPEG, BMP, TGA or GIF. Throws an Error for damage or past the size limit.
Image decode_image(std::string_view bytes);

/// The same, turned upright if a camera noted how it was held. Textures are not.
Image decode_photo(std::string_view bytes);

/// The same from a file, which an Error names.
Image read_photo(const Path& file);

std::string encode_png(const Image& image);

/// With a palette that begins with `first`, as far as there is room, and goes on with the image's
/// other colors. Throws an Error if the image has more than 256.
std::string encode_indexed_png(const Image& image, std::span<const Pixel> first);

}  // namespace ved
