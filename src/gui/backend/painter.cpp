#include "gui/backend/painter.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <string_view>
#include <utility>

#include "gui/backend/imgui_versions.hpp"
#include "ved/render/parallel.hpp"

// The idea: Dear ImGui describes the whole window anew in each frame, though little of it changes.
// So the window is cut into tiles, each with a hash of the triangles that touch it. Only a tile
// with another hash, or with a picture that has changed under it, is painted and sent to the
// screen.

namespace ved::gui {
namespace {

constexpr Size tile_size{128, 32};

std::uint64_t hash_of(const PanelTriangle& triangle) {
  const auto hash = [](const void* bytes, std::size_t size) {
    return std::hash<std::string_view>()({static_cast<const char*>(bytes), size});
  };
  return hash(triangle.corners.data(), sizeof triangle.corners) +
         3 * hash(&triangle.box, sizeof triangle.box) +
         5 * std::hash<const Bitmap*>()(triangle.bitmap);
}

}  // namespace

Painter::Painter() { announce_painter(); }

std::vector<PixelBox> Painter::paint(const ImDrawData& frame, SDL_Surface& surface) {
  if (size_ != Size{surface.w, surface.h}) cut_into_tiles({surface.w, surface.h});
  update_font_bitmaps();
  triangles_.clear();
  for (Tile& tile : tiles_) {
    tile.triangles.clear();
    tile.hash = 0;
  }
  for (int i = 0; i < frame.CmdListsCount; ++i) {
    for (const ImDrawCmd& command : frame.CmdLists[i]->CmdBuffer)
      add_triangles(*frame.CmdLists[i], command, frame.FramebufferScale);
  }

  std::vector<const Tile*> stale;
  std::vector<PixelBox> parts;
  for (Tile& tile : tiles_) {
    if (std::exchange(tile.painted_hash, tile.hash) == tile.hash) continue;
    stale.push_back(&tile);
    if (parts.empty() || parts.back().top != tile.box.top || parts.back().right != tile.box.left)
      parts.emplace_back();
    parts.back().add(tile.box);
  }
  render::for_ranges(stale.size(), 8, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) paint_tile(*stale[i], surface);
  });
  bitmaps_.after_painting();
  return parts;
}

void Painter::cut_into_tiles(Size size) {
  size_ = size;
  columns_ = (size.width + tile_size.width - 1) / tile_size.width;
  tiles_.clear();
  for (int y = 0; y < size.height; y += tile_size.height) {
    for (int x = 0; x < size.width; x += tile_size.width) {
      const PixelBox box{x, y, x + tile_size.width, y + tile_size.height};
      tiles_.push_back({box.within(PixelBox::of(size))});
    }
  }
}

void Painter::add_triangles(const ImDrawList& list, const ImDrawCmd& command,
                            const ImVec2& density) {
  if (command.ElemCount == 0) return;
  PanelTriangle triangle{.bitmap = bitmaps_.find(bitmap_name(command))};
  if (triangle.bitmap == nullptr || triangle.bitmap->image.pixels.empty()) return;
  const auto pixel = [](float place, int most) {
    return static_cast<int>(std::clamp<float>(place, 0, most));
  };
  const ImVec4& clip = command.ClipRect;
  const PixelBox limit{
      pixel(clip.x * density.x, size_.width), pixel(clip.y * density.y, size_.height),
      pixel(clip.z * density.x, size_.width), pixel(clip.w * density.y, size_.height)};
  const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset;
  for (unsigned count = command.ElemCount / 3; count > 0; --count) {
    for (ImDrawVert& corner : triangle.corners) {
      corner = list.VtxBuffer.Data[command.VtxOffset + *index++];
      corner.pos = {corner.pos.x * density.x, corner.pos.y * density.y};
    }
    triangle.box = pixels_around(triangle.corners, limit);
    if (!triangle.box.empty()) add_to_tiles(triangle);
  }
}

void Painter::add_to_tiles(const PanelTriangle& triangle) {
  const std::uint64_t hash = hash_of(triangle);
  const PixelBox& box = triangle.box;
  for (int row = box.top / tile_size.height; row * tile_size.height < box.bottom; ++row) {
    for (int column = box.left / tile_size.width; column * tile_size.width < box.right; ++column) {
      Tile& tile = tiles_[row * columns_ + column];
      tile.triangles.push_back(triangles_.size());
      tile.hash = std::rotl(tile.hash, 17) * 0x9e3779b97f4a7c15 + hash;
      if (tile.painted_hash && shows_changes(triangle, tile.box)) tile.painted_hash.reset();
    }
  }
  triangles_.push_back(triangle);
}

void Painter::paint_tile(const Tile& tile, SDL_Surface& surface) const {
  const PixelBox& box = tile.box;
  std::array<Pixel, std::size_t{tile_size.width} * tile_size.height> pixels{};
  for (const std::uint32_t triangle : tile.triangles)
    paint_triangle(triangles_[triangle], box, pixels.data());
  const int start = box.top * surface.pitch + box.left * surface.format->BytesPerPixel;
  SDL_ConvertPixels(box.width(), box.height(), SDL_PIXELFORMAT_XBGR8888, pixels.data(),
                    box.width() * static_cast<int>(sizeof(Pixel)), surface.format->format,
                    static_cast<std::byte*>(surface.pixels) + start, surface.pitch);
}

}  // namespace ved::gui
