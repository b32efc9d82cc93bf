#include "picture/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <memory>

#include "ved/base/error.hpp"
#include "ved/geometry/quantize.hpp"

namespace ved {
namespace {

struct IndexedImage {
  std::vector<GifColorType> palette;  ///< Its size is a power of two.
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

  IndexedImage result{.palette = std::vector<GifColorType>(first)};
  for (const Rgb color : kept) result.palette.push_back({color.r, color.g, color.b});
  result.palette.resize(std::bit_ceil(std::max<std::size_t>(result.palette.size(), 2)));
  for_each_run(image, [&](Pixel pixel, std::size_t count) {
    result.pixels.insert(result.pixels.end(), count,
                         is_clear(pixel) ? 0 : uses[rgb_of(pixel).hex()].entry);
  });
  return result;
}

int append_gif_bytes(GifFileType* gif, const GifByteType* data, int size) {
  static_cast<std::string*>(gif->UserData)->append(data, data + size);
  return size;
}

void require_gif_step(int result) {
  if (result != GIF_OK) fail("cannot encode the GIF");
}

void put_endless_loop(GifFileType* gif) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> forever{1, 0, 0};
  require_gif_step(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  require_gif_step(EGifPutExtensionBlock(gif, application.size(), application.data()));
  require_gif_step(EGifPutExtensionBlock(gif, forever.size(), forever.data()));
  require_gif_step(EGifPutExtensionTrailer(gif));
}

void put_frame(GifFileType* gif, IndexedImage image, int hundredths, bool transparent) {
  const GraphicsControlBlock control{
      .DisposalMode = transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
      .DelayTime = hundredths,
      .TransparentColor = transparent ? 0 : NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&control, block.data());
  require_gif_step(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
  const ColorMapObject colors{.ColorCount = static_cast<int>(image.palette.size()),
                              .BitsPerPixel = std::countr_zero(image.palette.size()),
                              .Colors = image.palette.data()};
  require_gif_step(EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, &colors));
  require_gif_step(EGifPutLine(gif, image.pixels.data(), static_cast<int>(image.pixels.size())));
}

}  // namespace

std::string encode_gif(const GifOptions& options,
                       const std::function<Image(int frame)>& draw_frame) {
  std::string bytes;
  const auto finish = [](GifFileType* gif) { return EGifCloseFile(gif, nullptr); };
  std::unique_ptr<GifFileType, decltype(finish)> gif(EGifOpen(&bytes, append_gif_bytes, nullptr),
                                                     finish);
  if (!gif) fail("cannot start a GIF");
  EGifSetGifVersion(gif.get(), true);
  require_gif_step(
      EGifPutScreenDesc(gif.get(), options.size.width, options.size.height, 8, 0, nullptr));
  if (options.loops) put_endless_loop(gif.get());
  const auto start_of = [&](int number) {
    return std::llround(options.seconds * 100 * number / options.frames);
  };
  for (int i = 0; i < options.frames; ++i) {
    // Browsers slow a shorter delay down to a tenth of a second.
    const auto delay = static_cast<int>(std::clamp(start_of(i + 1) - start_of(i), 2LL, 65535LL));
    put_frame(gif.get(), indexed(draw_frame(i), options.transparent), delay, options.transparent);
  }
  require_gif_step(finish(gif.release()));
  return bytes;
}

}  // namespace ved
