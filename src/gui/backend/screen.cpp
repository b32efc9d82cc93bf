#include "gui/backend/screen.hpp"

#include "ved/base/error.hpp"

namespace ved::gui {
namespace {

template <class Made>
Made* or_fail(Made* made) {
  if (made == nullptr) fail("cannot draw in the window: {}", SDL_GetError());
  return made;
}

class DirectScreen : public Screen {
 public:
  explicit DirectScreen(SDL_Window* window) : window_(window) {}

  SDL_Surface& surface() override { return *or_fail(SDL_GetWindowSurface(window_)); }

  void show(std::span<const SDL_Rect> parts) override {
    SDL_UpdateWindowSurfaceRects(window_, parts.data(), static_cast<int>(parts.size()));
  }

 private:
  SDL_Window* window_;
};

class TextureScreen : public Screen {
 public:
  explicit TextureScreen(SDL_Window* window) {
    renderer_.reset(or_fail(SDL_CreateRenderer(window, -1, 0)));
  }

  SDL_Surface& surface() override {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
    if (!surface_ || surface_->w != width || surface_->h != height) {
      constexpr Uint32 format = SDL_PIXELFORMAT_XBGR8888;
      surface_.reset(or_fail(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format)));
      texture_.reset(or_fail(
          SDL_CreateTexture(renderer_.get(), format, SDL_TEXTUREACCESS_STATIC, width, height)));
    }
    return *surface_;
  }

  void show(std::span<const SDL_Rect> parts) override {
    for (const SDL_Rect& part : parts) {
      const int start = part.y * surface_->pitch + part.x * surface_->format->BytesPerPixel;
      SDL_UpdateTexture(texture_.get(), &part, static_cast<std::byte*>(surface_->pixels) + start,
                        surface_->pitch);
    }
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer_.get());
  }

 private:
  template <class Object>
  using Owned = std::unique_ptr<Object, void (*)(Object*)>;

  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
  Owned<SDL_Surface> surface_{nullptr, SDL_FreeSurface};
};

}  // namespace

std::unique_ptr<Screen> direct_screen(SDL_Window* window) {
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  if (SDL_GetWindowSurface(window) == nullptr) return nullptr;
  return std::make_unique<DirectScreen>(window);
}

std::unique_ptr<Screen> texture_screen(SDL_Window* window) {
  return std::make_unique<TextureScreen>(window);
}

}  // namespace ved::gui
