#include "gui/backend/texture.hpp"

#include <SDL_opengl.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "gui/backend/picture_changes.hpp"

namespace ved::gui {

Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::upload(const Image& image, Filter filter) {
  if (name_ == 0) glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  filter == Filter::sharp ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                  filter == Filter::sharp ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  if (size_ == image.size) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image.pixels.data());
  } else {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.size.width, image.size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
  }
  size_ = image.size;
  filter_ = filter;
}

void Texture::follow(const Image& image, Uploads& tally) {
  if (followed_.size != image.size || empty()) {
    followed_ = image;
    return upload(image, Filter::sharp);
  }
  glBindTexture(GL_TEXTURE_2D, name_);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, size_.width);
  const auto began = std::chrono::steady_clock::now();
  for (const Patch& patch : copy_changes(image, followed_)) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, patch.x, patch.y, patch.size.width, patch.size.height,
                    GL_RGBA, GL_UNSIGNED_BYTE, &followed_.at(patch.x, patch.y));
    tally.pixels += patch.size.area();
  }
  tally.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Texture::draw_within(const ImRect& box) const {
  if (empty()) return;
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  float zoom = std::min(box.GetWidth() / size_.width, box.GetHeight() / size_.height) * density;
  if (filter_ == Filter::sharp && zoom > 1) zoom = std::floor(zoom);
  const ImVec2 size(size_.width * zoom / density, size_.height * zoom / density);
  const ImVec2 corner(std::floor(box.GetCenter().x - size.x / 2),
                      std::floor(box.GetCenter().y - size.y / 2));
  ImGui::GetWindowDrawList()->AddImage(id(), corner, {corner.x + size.x, corner.y + size.y});
}

}  // namespace ved::gui
