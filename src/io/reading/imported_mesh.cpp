#include "io/reading/imported_mesh.hpp"

#include <algorithm>
#include <bit>

#include "ved/base/text.hpp"

namespace ved::io {
namespace {

constexpr glm::vec3 no_dot_color(-1);

std::size_t hash_of(const Vec3& position, std::uint32_t influences) {
  std::uint64_t hash = influences;
  for (int axis = 0; axis < 3; ++axis) {
    // Adding zero makes the two zeros one. A float's low bits are empty, so the high ones fold in.
    hash ^= std::bit_cast<std::uint64_t>(position[axis] + 0.0);
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace

void ImportedMesh::reserve(std::size_t dots, std::size_t polygons) {
  require_within_limits({dots, polygons});
  constexpr std::size_t usual_corners = 4;
  mesh_.reserve({dots, polygons, polygons * usual_corners});
  colors_.reserve(polygons);
}

void ImportedMesh::start_joining() {
  joined_ = {};
  first_joined_ = dot_count();
}

std::size_t ImportedMesh::slot_for(const Vec3& position, std::uint32_t influences) const {
  const std::size_t mask = joined_.size() - 1;
  std::size_t slot = hash_of(position, influences) & mask;
  while (joined_[slot].valid() &&
         (mesh_.dots[joined_[slot]] != position || influences_on(joined_[slot]) != influences))
    slot = (slot + 1) & mask;
  return slot;
}

DotId ImportedMesh::join_dot(const Vec3& position, std::uint32_t influences) {
  if (2 * (dot_count() - first_joined_) >= joined_.size()) {
    joined_.assign(std::max<std::size_t>(64, 4 * joined_.size()), DotId());
    for (std::size_t dot = first_joined_; dot < dot_count(); ++dot) {
      joined_[slot_for(mesh_.dots[dot], influences_on(dot))] = DotId(dot);
    }
  }
  DotId& dot = joined_[slot_for(position, influences)];
  if (dot.valid()) return dot;
  dot = add_dot(position);
  if (influences != 0) {
    influence_sets_.resize(dot_count());
    influence_sets_.back() = influences;
  }
  return dot;
}

void ImportedMesh::color_last_dot(const Vec3& channels) {
  dot_colors_.resize(dot_count(), no_dot_color);
  dot_colors_.back() = glm::clamp(channels, 0.0, 255.0);
}

void ImportedMesh::close_polygon(Rgb color) {
  if (open_corner_count() == 0) fail("polygon {} has no corners", polygon_count());
  if (polygon_count() == max_polygons) require_within_limits({.polygons = max_polygons + 1});
  if (open_corner_count() > 3 && mesh_.corners.back() == mesh_.corners[mesh_.starts.back()]) {
    mesh_.corners.pop_back();
  }
  mesh_.close_polygon({});
  colors_.push_back(color);
}

void ImportedMesh::color_polygons_by_dots(Loaded& loaded) {
  if (dot_colors_.empty()) return;
  loaded.drop("the colors of single dots");
  dot_colors_.resize(dot_count(), no_dot_color);
  // Baked lighting can overshoot 1 a little.
  const bool bytes =
      std::any_of(dot_colors_.begin(), dot_colors_.end(), [](const glm::vec3& color) {
        return std::max({color.x, color.y, color.z}) >= 2;
      });
  for (std::size_t i = 0; i < polygon_count(); ++i) {
    const std::span<const DotId> corners = polygon(i);
    const auto lacks_color = [&](DotId dot) { return dot_colors_[dot] == no_dot_color; };
    if (texturing_.covers(i) || std::any_of(corners.begin(), corners.end(), lacks_color)) continue;
    Vec3 sum(0);
    for (const DotId dot : corners) sum += dot_colors_[dot];
    const Rgb mean = to_rgb(sum / (corners.size() * (bytes ? 255.0 : 1.0)));
    // Under a material, white dots are merely unpainted.
    if (mean != Rgb::from_hex(0xffffff) || colors_[i] == plain_color) colors_[i] = mean;
  }
}

Mesh ImportedMesh::finish(Loaded& loaded) {
  const std::size_t notes_before = loaded.notes.size();
  // Textured polygons get their colors later, and must not leave any in the palette now.
  for (std::size_t i = 0; i < colors_.size(); ++i) {
    if (texturing_.covers(i)) colors_[i] = loaded.scene.palette[0].color;
  }
  paint(mesh_.styles, colors_, loaded.scene.palette, loaded.notes);
  if (loaded.notes.size() > notes_before) loaded.drop("the exact colors");
  Mesh mesh = mesh_.finish();
  Texturing texturing = std::move(texturing_);
  *this = {};
  texturing_ = std::move(texturing);
  return mesh;
}

void require_room_in_file(std::size_t count, std::string_view noun, std::size_t row_bytes,
                          std::size_t bytes_left) {
  // The last line of a text may lack its line end.
  if (row_bytes == 0 || count <= (bytes_left + 1) / row_bytes) return;
  fail("the file is cut short: its header promises {} of at least {} each, but only {} left",
       counted(count, noun), counted(row_bytes, "byte"),
       counted(bytes_left, "byte is", "bytes are"));
}

bool is_padding(std::string_view bytes) {
  return trim(bytes).empty() || bytes.find_first_not_of(bytes[0]) == std::string_view::npos;
}

}  // namespace ved::io
