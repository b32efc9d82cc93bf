// A PNG of palette indices has the same pixel data as a gray one. So stb writes that, and the
// header is then changed, and followed by the palette.

#include <stb_image_write.h>

#include <algorithm>
#include <map>

#include "ved/base/error.hpp"
#include "ved/io/image_file.hpp"

namespace ved {
namespace {

constexpr std::size_t png_palette_limit = 256;

std::string png_word(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
  std::uint32_t crc = ~0U;
  for (const char byte : type + data) {
    crc ^= static_cast<std::uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (0xedb88320U * (crc & 1));
  }
  return png_word(data.size()) + type + data + png_word(~crc);
}

std::vector<Pixel> png_palette_of(const Image& image, std::span<const Pixel> first) {
  std::map<Pixel, bool> is_listed;
  for (const Pixel pixel : image.pixels) is_listed.try_emplace(pixel, false);
  if (is_listed.size() > png_palette_limit) {
    fail("the picture has {} colors, and an indexed PNG holds {}; use fewer shades, or a palette",
         is_listed.size(), png_palette_limit);
  }
  std::size_t spare = png_palette_limit - is_listed.size();
  std::vector<Pixel> palette;
  for (const Pixel color : first) {
    const auto used = is_listed.find(color);
    if (used != is_listed.end() && !used->second) {
      used->second = true;
    } else if (spare > 0) {
      --spare;
    } else {
      continue;
    }
    palette.push_back(color);
  }
  for (const auto& [color, listed] : is_listed) {
    if (!listed) palette.push_back(color);
  }
  return palette;
}

}  // namespace

std::string encode_indexed_png(const Image& image, std::span<const Pixel> first) {
  std::map<Pixel, std::uint8_t> index_of_color;
  std::string colors;
  std::string alphas;
  for (const Pixel color : png_palette_of(image, first)) {
    index_of_color.try_emplace(color, alphas.size());
    colors += png_word(rgb_of(color).hex()).substr(1);
    alphas += static_cast<char>(alpha_of(color));
  }
  alphas.erase(alphas.find_last_not_of('\xff') + 1);
  std::vector<std::uint8_t> indices(image.pixels.size());
  std::ranges::transform(image.pixels, indices.begin(),
                         [&](Pixel pixel) { return index_of_color[pixel]; });

  std::string bytes;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, image.size.width, image.size.height, 1, indices.data(),
                             0) == 0) {
    fail("there is not enough memory to encode the image");
  }
  constexpr std::size_t signature_size = 8;
  constexpr std::size_t header_size = 13;
  constexpr std::size_t color_type_place = 9;
  constexpr char indexed_color = 3;
  std::string header = bytes.substr(signature_size + 8, header_size);
  header[color_type_place] = indexed_color;
  return bytes.replace(signature_size, header_size + 12,
                       png_chunk("IHDR", header) + png_chunk("PLTE", colors) +
                           (alphas.empty() ? "" : png_chunk("tRNS", alphas)));
}

}  // namespace ved
