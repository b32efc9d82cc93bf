#pragma once

#include <vector>

#include "render/pipeline/canvas.hpp"
#include "render/pipeline/view.hpp"

namespace ved::render {

/// What each pixel of a frame shows, and how near. It tells the overlay and the picker what is
/// covered.
///
/// A point on a surface lies between pixel centers, where the surface may be nearer or farther. So
/// a point shows if any of the pixels around it is no nearer, or shows a polygon that it is on.
class VisibilityBuffer {
 public:
  /// Makes room for a frame in bands of this height. Size 0 keeps nothing.
  void prepare(Size size, int band_height);

  /// Points a canvas at a band, of which it will fill at most `used`. Returns the part that the
  /// last frame used, which is all that is not empty.
  PixelBox lend(const PixelBox& band, const PixelBox& used, Canvas& canvas);

  /// Turns a band's ranks back into polygon numbers.
  void renumber(const PixelBox& band, std::span<const std::int32_t> numbers);

  bool empty() const { return size_.area() == 0; }
  Size size() const { return size_; }
  const Tag* tags(int row = 0) const { return &tags_[index(0, row)]; }
  const float* nearness() const { return nearness_.data(); }

  /// At the pixel of the screen that is nearest to (x, y).
  std::uint32_t number(int x, int y) const { return number_of(tags_[clamped_index(x, y)]); }

  bool shows(const Projector& projector, const Vec3& point) const;
  bool shows_dot(const Projector& projector, const VisibleCluster& visible, LocalDot dot,
                 const Vec3& point) const;
  bool shows_edge(const Projector& projector, const VisibleCluster& visible, std::size_t edge,
                  const Vec3& point) const;
  bool shows_polygon(std::uint32_t polygon_number, const Vec3& point) const;

  /// Sets the flag, by number, of each polygon that shows within the box.
  void mark_shown(const PixelBox& box, std::vector<bool>& shown) const;

  /// True only if nothing of the cluster shows within the box.
  bool hides(const Projector& projector, const VisibleCluster& visible, const PixelBox& box) const;

  /// How far behind a surface a point may be and still show, in pixels.
  static constexpr double slack = 1;

 private:
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * size_.width + x; }
  std::size_t clamped_index(int x, int y) const {
    return index(std::clamp(x, 0, size_.width - 1), std::clamp(y, 0, size_.height - 1));
  }
  std::array<std::size_t, 4> around(const Vec3& point) const;

  Size size_;
  int band_height_ = 1;
  std::vector<float> nearness_;
  std::vector<Tag> tags_;
  std::vector<PixelBox> used_;  ///< For each band, the part that is not empty.
};

}  // namespace ved::render
