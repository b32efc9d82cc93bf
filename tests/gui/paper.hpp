#pragma once

#include <memory>

#include "gui/backend/imgui_versions.hpp"
#include "gui/backend/painter.hpp"

namespace ved::gui {

/// Pixels to paint on, with no window.
class Paper {
 public:
  explicit Paper(Size size)
      : image{size, std::vector<Pixel>(size.area())},
        surface_(SDL_CreateRGBSurfaceWithFormatFrom(image.pixels.data(), size.width, size.height,
                                                    32, size.width * 4, SDL_PIXELFORMAT_XBGR8888),
                 SDL_FreeSurface) {}

  /// Returns how many pixels that took.
  std::size_t take_frame(Painter& painter) {
    std::size_t area = 0;
    for (const PixelBox& part : painter.paint(*ImGui::GetDrawData(), *surface_))
      area += part.size().area();
    return area;
  }

  int red(int x, int y) const { return rgb_of(image.at(x, y)).r; }

  Image image;

 private:
  std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface_;
};

}  // namespace ved::gui
