#include "gui/backend/texture.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "gui/backend/picture_changes.hpp"

namespace ved::gui {

void Texture::upload(Image image, Filter filter) {
  bitmap_->replace(std::move(image));
  bitmap_->filter = filter;
}

void Texture::follow(const Image& image, Uploads& tally) {
  if (size() != image.size) return upload(image, Filter::sharp);
  const auto began = std::chrono::steady_clock::now();
  for (const PixelBox& change : copy_changes(image, bitmap_->image)) {
    bitmap_->changes.push_back(change);
    tally.pixels += change.size().area();
  }
  tally.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

void Texture::draw_within(const ImRect& box) const {
  if (empty()) return;
  const Size whole = size();
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  float zoom = std::min(box.GetWidth() / whole.width, box.GetHeight() / whole.height) * density;
  if (bitmap_->filter == Filter::sharp && zoom > 1) zoom = std::floor(zoom);
  const ImVec2 shown(whole.width * zoom / density, whole.height * zoom / density);
  const ImVec2 corner(std::floor(box.GetCenter().x - shown.x / 2),
                      std::floor(box.GetCenter().y - shown.y / 2));
  ImGui::GetWindowDrawList()->AddImage(id(), corner, {corner.x + shown.x, corner.y + shown.y});
}

}  // namespace ved::gui
