#include "render/pipeline/visibility_buffer.hpp"

#include <cstring>
#include <utility>

#include "render/simd/kernels.hpp"

namespace ved::render {

void VisibilityBuffer::prepare(Size size, int band_height) {
  if (size == size_ && band_height == band_height_) return;
  size_ = size;
  band_height_ = band_height;
  nearness_.assign(size.area() + block_size, nowhere);
  tags_.assign(size.area() + block_size, 0);
  used_.assign(size.height / band_height + 1, {});
}

PixelBox VisibilityBuffer::lend(const PixelBox& band, const PixelBox& used, Canvas& canvas) {
  canvas.nearness = &nearness_[index(0, band.top)];
  canvas.tags = &tags_[index(0, band.top)];
  return std::exchange(used_[band.top / band_height_], used);
}

void VisibilityBuffer::renumber(const PixelBox& band, std::span<const std::int32_t> numbers) {
  for (std::size_t i = index(0, band.top); i < index(0, band.bottom); ++i) {
    tags_[i] = (tags_[i] & front_tag) | numbers[number_of(tags_[i])];
  }
}

std::array<std::size_t, 4> VisibilityBuffer::around(const Vec3& point) const {
  // The pixel whose center is before the point. Off the screen, any near one will do.
  const int x = static_cast<int>(point.x - 0.5);
  const int y = static_cast<int>(point.y - 0.5);
  return {clamped_index(x, y), clamped_index(x + 1, y), clamped_index(x, y + 1),
          clamped_index(x + 1, y + 1)};
}

bool VisibilityBuffer::shows(const Projector& projector, const Vec3& point) const {
  const auto [a, b, c, d] = around(point);
  return std::min(std::min(nearness_[a], nearness_[b]), std::min(nearness_[c], nearness_[d])) <=
         point.z + slack * projector.pixel_depth(point.z);
}

bool VisibilityBuffer::shows_dot(const Projector& projector, const VisibleCluster& visible,
                                 LocalDot dot, const Vec3& point) const {
  if (shows(projector, point)) return true;
  const Placement& placement = *visible.placement;

  for (const std::size_t pixel : around(point)) {
    const PolygonId polygon(number_of(tags_[pixel]) - placement.first_number);
    if (polygon >= placement.polygon_count) continue;
    const DotId id = visible.cluster->dots[dot];
    const auto corners = placement.object->mesh.polygon(polygon);
    if (corners.size() <= 256 && std::find(corners.begin(), corners.end(), id) != corners.end()) {
      return true;
    }
  }
  return false;
}

bool VisibilityBuffer::shows_edge(const Projector& projector, const VisibleCluster& visible,
                                  std::size_t edge, const Vec3& point) const {
  const Cluster& cluster = *visible.cluster;
  const EdgeOwners& owners = cluster.edge_owners[edge];
  return shows(projector, point) ||
         std::any_of(owners.begin(), owners.end(), [&](LocalPolygon owner) {
           return shows_polygon(visible.placement->first_number + cluster.polygons[owner], point);
         });
}

bool VisibilityBuffer::shows_polygon(std::uint32_t polygon_number, const Vec3& point) const {
  const std::array<std::size_t, 4> pixels = around(point);
  return std::any_of(pixels.begin(), pixels.end(),
                     [&](std::size_t pixel) { return number_of(tags_[pixel]) == polygon_number; });
}

void VisibilityBuffer::mark_shown(const PixelBox& box, std::vector<bool>& shown) const {
  const PixelBox part = box.within(PixelBox::of(size_));
  for (int y = part.top; y < part.bottom; ++y) {
    const Tag* const row = tags(y);
    for (int first = part.left; first < part.right; first += block_size) {
      // Most pixels show what the one above them does.
      if (y > part.top && std::memcmp(row + first, tags(y - 1) + first, sizeof(Block<Tag>)) == 0)
        continue;
      for (int x = first; x < std::min<int>(first + block_size, part.right); ++x)
        shown[number_of(row[x])] = true;
    }
  }
}

bool VisibilityBuffer::hides(const Projector& projector, const VisibleCluster& visible,
                             const PixelBox& box) const {
  const PixelBox part = visible.box.within(box).grown(1).within(PixelBox::of(size_));
  if (part.empty() || visible.needs_clipping) return false;
  const double limit = visible.nearest + 2 * slack * projector.pixel_depth(visible.nearest);
  return all_above(&nearness_[index(part.left, part.top)], size_.width,
                   {part.width(), part.height()}, static_cast<float>(limit));
}

}  // namespace ved::render
