#include "render/pipeline/scanline.hpp"

#include "render/simd/kernels.hpp"

namespace ved::render {

// A pixel belongs to a polygon if its center is inside. A center exactly on a top or left edge is
// inside, and one on a bottom or right edge is not, so neighbors leave no crack and share no pixel.
void ScanlineFiller::fill(Canvas& canvas, std::span<const Vec3> outline, const NearnessPlane& plane,
                          Tag tag, Pixel color) {
  const PixelBox& box = canvas.box;
  if (std::ssize(crossings_) < box.height()) crossings_.resize(box.height());

  // Note where each edge crosses the middle of each row.
  int first_row = box.bottom;
  int end_row = box.top;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    glm::vec2 top(outline[i]);
    glm::vec2 bottom(outline[i + 1 == outline.size() ? 0 : i + 1]);
    // Always from the top, so that the polygon on the other side rounds the same way.
    if (top.y > bottom.y) std::swap(top, bottom);
    const int first = std::max(first_pixel_from(top.y), box.top);
    const int end = std::min(first_pixel_from(bottom.y), box.bottom);
    if (first >= end) continue;
    const float slant = (bottom.x - top.x) / (bottom.y - top.y);
    for (int row = first; row < end; ++row) {
      const float x = top.x + (static_cast<float>(row) + 0.5F - top.y) * slant;
      crossings_[row - box.top].push_back(std::clamp(first_pixel_from(x), box.left, box.right));
    }
    first_row = std::min(first_row, first);
    end_row = std::max(end_row, end);
  }

  // From left to right, crossings lead into the polygon and out of it in turn.
  spans_.clear();
  for (int row = first_row; row < end_row; ++row) {
    std::vector<int>& columns = crossings_[row - box.top];
    std::sort(columns.begin(), columns.end());
    for (std::size_t i = 0; i + 1 < columns.size(); i += 2) {
      spans_.push_back({.start = canvas.index(columns[i], row),
                        .length = columns[i + 1] - columns[i],
                        .nearness = static_cast<float>(plane.at(columns[i] + 0.5, row + 0.5)),
                        .slope = static_cast<float>(plane.gradient.x),
                        .tag = tag,
                        .color = color});
    }
    columns.clear();
  }
  if (!spans_.empty()) fill_spans(canvas, spans_);
}

}  // namespace ved::render
