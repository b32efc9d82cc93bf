#include "picture/gif.hpp"

#include <cgif.h>

#include <algorithm>
#include <map>
#include <memory>

#include "engine/quantize.hpp"
#include "ved/model/error.hpp"

namespace ved {
namespace {

struct IndexedImage {
  std::vector<std::uint8_t> palette;  ///< Red, green and blue in turn.
  std::vector<std::uint8_t> pixels;
};

/// Calls `visit(pixel, count)` for each run of equal pixels. Flat shading makes them long.
template <class Visit>
void for_each_run(const Image& image, const Visit& visit) {
  for (auto run = image.pixels.begin(), end = run; run != image.pixels.end(); run = end) {
    end = std::find_if(run, image.pixels.end(), [&](Pixel pixel) { return pixel != *run; });
    visit(*run, static_cast<std::size_t>(end - run));
  }
}

/// With transparency, entry 0 stands for it.
IndexedImage indexed(const Image& image, bool transparent) {
  const auto is_clear = [&](Pixel pixel) { return transparent && alpha_of(pixel) < 128; };
  struct Use {
    std::size_t count = 0;
    std::uint8_t entry = 0;
  };
  std::map<std::uint32_t, Use> uses;
  for_each_run(image, [&](Pixel pixel, std::size_t count) {
    if (!is_clear(pixel)) uses[rgb_of(pixel).hex()].count += count;
  });
  std::vector<CountedColor> colors;
  colors.reserve(uses.size());
  for (const auto& [hex, use] : uses) colors.push_back({Rgb::from_hex(hex), use.count});
  const std::size_t first = transparent ? 1 : 0;
  const std::vector<Rgb> kept = reduce_colors(colors, 256 - first);
  for (auto& [hex, use] : uses) use.entry = first + nearest_color(kept, Rgb::from_hex(hex));

  IndexedImage result{.palette = std::vector<std::uint8_t>(3 * first)};
  for (const Rgb color : kept)
    result.palette.insert(result.palette.end(), {color.r, color.g, color.b});
  for_each_run(image, [&](Pixel pixel, std::size_t count) {
    result.pixels.insert(result.pixels.end(), count,
                         is_clear(pixel) ? 0 : uses[rgb_of(pixel).hex()].entry);
  });
  return result;
}

int append_gif_bytes(void* bytes, const std::uint8_t* data, std::size_t size) {
  static_cast<std::string*>(bytes)->append(data, data + size);
  return 0;
}

}  // namespace

std::string encode_gif(const GifOptions& options,
                       const std::function<Image(int frame)>& draw_frame) {
  std::string bytes;
  CGIF_Config config{};
  config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE |
                     (options.transparent ? CGIF_ATTR_HAS_TRANSPARENCY : 0) |
                     (options.loops ? 0 : CGIF_ATTR_NO_LOOP);
  config.width = options.size.width;
  config.height = options.size.height;
  config.numLoops = CGIF_INFINITE_LOOP;
  config.pWriteFn = append_gif_bytes;
  config.pContext = &bytes;
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
  if (!gif) fail("cannot start a GIF");
  for (int i = 0; i < options.frames; ++i) {
    IndexedImage image = indexed(draw_frame(i), options.transparent);
    CGIF_FrameConfig frame{};
    frame.pLocalPalette = image.palette.data();
    frame.numLocalPaletteEntries = image.palette.size() / 3;
    frame.pImageData = image.pixels.data();
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    const auto start_of = [&](int number) {
      return std::lround(options.seconds * 100 * number / options.frames);
    };
    // Browsers slow a shorter delay down to a tenth of a second.
    frame.delay = std::clamp(start_of(i + 1) - start_of(i), 2L, 65535L);
    if (cgif_addframe(gif.get(), &frame) != CGIF_OK) fail("cannot encode frame {} of the GIF", i);
  }
  if (cgif_close(gif.release()) != CGIF_OK) fail("cannot finish the GIF");
  return bytes;
}

}  // namespace ved
