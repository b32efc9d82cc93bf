#pragma once

#include <map>
#include <memory>
#include <vector>

#include "ved/render/pixel_box.hpp"

namespace ved::gui {

enum class Filter { sharp, smooth };

/// What triangles take their texture from.
struct Bitmap {
  Image image;
  Filter filter = Filter::smooth;
  std::vector<PixelBox> changes;  ///< Since the window was last painted.

  void replace(Image next) {
    image = std::move(next);
    changes = {PixelBox::of(image.size)};
  }
};

/// Names bitmaps for Dear ImGui's draw lists. It keeps each until the next painting, since a dialog
/// can close in the frame that still shows its picture.
class Bitmaps {
 public:
  /// Those of the current ImGui context, for as long as this lives.
  Bitmaps();
  Bitmaps(const Bitmaps&) = delete;
  Bitmaps& operator=(const Bitmaps&) = delete;
  ~Bitmaps();

  static Bitmaps& current();

  /// Never 0, which Dear ImGui takes for none.
  std::size_t name(const std::shared_ptr<Bitmap>& bitmap);
  const Bitmap* find(std::size_t name) const;

  /// Forgets the changes, and the bitmaps that nobody else holds.
  void after_painting();

  /// By Dear ImGui's own numbers.
  std::map<int, std::shared_ptr<Bitmap>> fonts;

 private:
  std::vector<std::shared_ptr<Bitmap>> named_;
};

}  // namespace ved::gui
