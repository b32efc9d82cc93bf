#pragma once

#include <memory>

#include "gui/backend/bitmaps.hpp"
#include "gui/backend/imgui_versions.hpp"

namespace ved::gui {

/// What it has taken so far to copy what changes in pictures.
struct Uploads {
  double seconds = 0;
  std::size_t pixels = 0;
};

/// A finished picture, for Dear ImGui to show.
class Texture {
 public:
  Texture() = default;
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() = default;

  void upload(Image image, Filter filter = Filter::smooth);
  /// For a picture that is drawn again and again: it takes only what differs.
  void follow(const Image& image, Uploads& tally);

  bool empty() const { return size().area() == 0; }
  Size size() const { return bitmap_->image.size; }
  ImTextureID id() const { return texture_id(Bitmaps::current().name(bitmap_)); }

  /// Centered in the box and as large as fits; if sharp, at a whole number of pixels per pixel.
  void draw_within(const ImRect& box) const;

 private:
  std::shared_ptr<Bitmap> bitmap_ = std::make_shared<Bitmap>();
};

}  // namespace ved::gui
