#include "gui/backend/bitmaps.hpp"

#include <imgui.h>

#include <algorithm>

namespace ved::gui {

Bitmaps::Bitmaps() { ImGui::GetIO().BackendRendererUserData = this; }
Bitmaps::~Bitmaps() { ImGui::GetIO().BackendRendererUserData = nullptr; }

Bitmaps& Bitmaps::current() {
  return *static_cast<Bitmaps*>(ImGui::GetIO().BackendRendererUserData);
}

std::size_t Bitmaps::name(const std::shared_ptr<Bitmap>& bitmap) {
  auto place = std::find(named_.begin(), named_.end(), bitmap);
  if (place == named_.end()) place = std::find(named_.begin(), named_.end(), nullptr);
  if (place == named_.end()) place = named_.emplace(place);
  *place = bitmap;
  return place - named_.begin() + 1;
}

const Bitmap* Bitmaps::find(std::size_t name) const {
  return name - 1 < named_.size() ? named_[name - 1].get() : nullptr;
}

void Bitmaps::after_painting() {
  for (std::shared_ptr<Bitmap>& bitmap : named_) {
    if (bitmap.use_count() == 1) bitmap.reset();
    if (bitmap) bitmap->changes.clear();
  }
}

}  // namespace ved::gui
