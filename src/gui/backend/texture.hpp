#pragma once

#include "gui/backend/imgui_versions.hpp"
#include "ved/render/image.hpp"

namespace ved::gui {

/// What it has taken so far to hand changing pictures to OpenGL.
struct Uploads {
  double seconds = 0;
  std::size_t pixels = 0;
};

/// A finished picture, handed to OpenGL to show.
class Texture {
 public:
  enum class Filter { sharp, smooth };

  Texture() = default;
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  void upload(const Image& image, Filter filter = Filter::smooth);
  /// For a picture that is drawn again and again: it keeps a copy, and uploads only what differs.
  void follow(const Image& image, Uploads& tally);

  bool empty() const { return size_.area() == 0; }
  Size size() const { return size_; }
  ImTextureID id() const { return texture_id(name_); }

  /// Centered in the box and as large as fits; if sharp, at a whole number of pixels per pixel.
  void draw_within(const ImRect& box) const;

 private:
  unsigned name_ = 0;
  Size size_;
  Image followed_;
  Filter filter_ = Filter::smooth;
};

}  // namespace ved::gui
