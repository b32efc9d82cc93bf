#pragma once

#include <string>
#include <string_view>

#include "ved/render/image.hpp"

namespace ved {

/// Decodes a PNG, JPEG, BMP, TGA or GIF. Throws an Error for damage or past the size limit.
Image decode_image(std::string_view bytes);

std::string encode_png(const Image& image);

}  // namespace ved
