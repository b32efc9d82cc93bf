#include <map>

#include "editor/edits/adding/placement.hpp"
#include "editor/edits/document/colors.hpp"
#include "editor/edits/modeling/building.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/stamp.hpp"
#include "ved/ops/tracing.hpp"
#include "ved/ops/voxels.hpp"

namespace ved::edits {
namespace {

bool is_opaque_pixel(Pixel pixel) { return alpha_of(pixel) >= 128; }

/// Enlarged pixel art passes too, as only the corners of its patches count.
bool is_sprite(const Image& picture) {
  constexpr std::size_t most_pixels = std::size_t{2048} * 2048;
  std::size_t corners = 0;
  for (int y = 1; y < picture.size.height; ++y) {
    for (int x = 1; x < picture.size.width; ++x) {
      const Pixel pixel = picture.at(x, y);
      if (is_opaque_pixel(pixel) && pixel != picture.at(x - 1, y) && pixel != picture.at(x, y - 1))
        ++corners;
    }
  }
  return picture.size.area() <= most_pixels && corners <= ops::pixel_art_allowance;
}

ops::ColoredVoxels voxels_of_sprite(const Image& sprite, Edit& edit) {
  const auto [width, height] = sprite.size;
  ops::ColoredVoxels voxels({width, height, 1});
  std::map<std::uint32_t, ColorIndex> indices;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (!is_opaque_pixel(sprite.at(x, y))) continue;
      const Rgb color = rgb_of(sprite.at(x, y));
      const auto [entry, is_new] = indices.try_emplace(color.hex());
      if (is_new) {
        entry->second = edit.args.has("color")
                            ? chosen_color(edit)
                            : find_or_append_color(edit.work.scene.palette, {color});
      }
      voxels.fill({x, height - 1 - y, 0}, entry->second);
    }
  }
  return voxels;
}

void add_pixels(Edit& edit) {
  const Path path = edit.args.text("file");
  Image picture = read_photo(path);
  if (!is_sprite(picture)) {
    picture = ops::stamp_of(picture);
    edit.notes.push_back(
        fmt::format("the picture has too much detail, so it was reduced to {} by {} pixels",
                    picture.size.width, picture.size.height));
  }
  Mesh mesh = ops::surface_of(voxels_of_sprite(picture, edit), edit.progress);
  if (mesh.polygon_count() == 0) fail("{}: the picture has no opaque pixels", path.string());
  const Bounds box = bounds(mesh);
  const double side = edit.args.number("height") / box.size().y;
  const Vec3 scale(side, side, edit.args.has("depth") ? edit.args.number("depth") : side);
  for (Vec3& dot : mesh.dots.edit()) dot = (dot - box.center()) * scale;
  add_placed(edit, path.stem().string(), std::move(mesh), Axis::z);
}

}  // namespace

void add_pixels_command(CommandTable& table) {
  Parameter file = required(ParameterType::path, "file", "A PNG, JPEG, BMP, TGA or GIF file.");
  file.choices = {".png", ".gif", ".bmp", ".tga", ".jpg", ".jpeg"};
  const Parameter depth =
      optional(ParameterType::length, "depth",
               "From front to back, if not as much as one pixel is wide.", positive);
  add_placed_command(
      table, {.id = "add.pixels",
              .label = "Add sprite as a solid",
              .help = "Adds the opaque pixels of a picture, in their colors, as a new solid that "
                      "faces +z.",
              .parameters = {file, length("height", "400", "The height of what is opaque."), depth},
              .edit = add_pixels});
}

}  // namespace ved::edits
