#include "ved/io/image_file.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <libexif/exif-data.h>
#include <cstring>
#include <memory>

#include "ved/base/error.hpp"
#include "ved/base/error_context.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

/// From 1, which is upright, to 8.
int exif_orientation(std::string_view bytes) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()),
      exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  return entry != nullptr && entry->size >= 2
             ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get()))
             : 1;
}

}  // namespace

Image decode_image(std::string_view bytes) {
  if (bytes.size() > max_image_file_bytes) {
    fail("the image has {}, but the limit is {}", counted(bytes.size(), "byte"),
         with_commas(max_image_file_bytes));
  }
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Size size;
  if (stbi_info_from_memory(data, length, &size.width, &size.height, nullptr) == 0) {
    fail("it is not a PNG, JPEG, BMP, TGA or GIF image, or its header is damaged or too large");
  }
  size.height = std::abs(size.height);  // A BMP stored top down has a negative height.
  if (size.width > max_image_side || size.height > max_image_side ||
      size.area() > max_image_pixels) {
    fail("the image is {}x{}, but the limit is {} pixels a side and {} in all", size.width,
         size.height, with_commas(max_image_side), with_commas(max_image_pixels));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, length, &size.width, &size.height, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels || size.area() == 0) fail("the image is damaged");
  Image image{size, std::vector<Pixel>(size.area())};
  std::memcpy(image.pixels.data(), pixels.get(), size.area() * sizeof(Pixel));
  return image;
}

Image decode_photo(std::string_view bytes) {
  Image stored = decode_image(bytes);
  const int orientation = exif_orientation(bytes);
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool right_to_left =
      orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
  const bool bottom_up = orientation == 3 || orientation == 4 || orientation >= 7;
  const auto [width, height] =
      transposed ? Size{stored.size.height, stored.size.width} : stored.size;
  Image upright{{width, height}, std::vector<Pixel>(stored.pixels.size())};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      upright.at(right_to_left ? width - 1 - x : x, bottom_up ? height - 1 - y : y) =
          transposed ? stored.at(y, x) : stored.at(x, y);
    }
  }
  return upright;
}

Image read_photo(const Path& file) {
  const std::string bytes = read_file(file, max_image_file_bytes);
  return naming_place([&] { return file.string(); }, [&] { return decode_photo(bytes); });
}

std::string encode_png(const Image& image) {
  std::string bytes;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, image.size.width, image.size.height, STBI_rgb_alpha,
                             image.pixels.data(), 0) == 0) {
    fail("there is not enough memory to encode the image");
  }
  return bytes;
}

}  // namespace ved
