#pragma once

#include <functional>
#include <string>

#include "ved/base/image.hpp"

namespace ved {

struct GifOptions {
  Size size;
  int frames = 1;
  double seconds = 1;        ///< For all frames.
  bool transparent = false;  ///< Pixels that are less than half opaque show what is behind.
  bool loops = true;
};

/// A frame of up to 256 colors, or 255 with transparency, keeps them exactly.
std::string encode_gif(const GifOptions& options,
                       const std::function<Image(int frame)>& draw_frame);

}  // namespace ved
