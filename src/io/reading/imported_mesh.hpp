#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/color/colors.hpp"
#include "io/reading/texturing.hpp"
#include "ved/base/text.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::io {

/// A mesh being read from a file that has colors and no palette. It holds itself to the limits.
class ImportedMesh {
 public:
  /// Refuses counts past the limits.
  void reserve(std::size_t dots, std::size_t polygons);

  std::size_t dot_count() const { return mesh_.dots.size(); }
  std::size_t polygon_count() const { return colors_.size(); }

  /// The position must be within the limits.
  DotId add_dot(const Vec3& position) {
    if (dot_count() == max_dots) require_within_limits({.dots = max_dots + 1});
    return mesh_.add_dot(position);
  }

  /// The dot that `join_dot` made at this very place since `start_joining`, or else a new one.
  /// Dots that move differently, and so differ in `influences`, stay apart.
  DotId join_dot(const Vec3& position, std::uint32_t influences = 0);
  void start_joining();

  /// Colors the last dot. Channels run to 1, or to 255 if any in the file reaches 2.
  void color_last_dot(const Vec3& channels);

  /// The reader must see to it that the dot exists in the end.
  void add_corner(DotId dot) {
    if (mesh_.corners.size() == max_corners) require_within_limits({.corners = max_corners + 1});
    mesh_.corners.push_back(dot);
  }
  std::size_t open_corner_count() const { return mesh_.corners.size() - mesh_.starts.back(); }

  /// Makes a polygon of the corners added since the last one. Some programs end an outline by
  /// repeating its first dot, which is dropped.
  void close_polygon(Rgb color = plain_color);

  std::vector<Rgb>& colors() { return colors_; }

  std::span<const DotId> polygon(std::size_t i) const {
    return std::span(mesh_.corners).subspan(mesh_.starts[i], mesh_.starts[i + 1] - mesh_.starts[i]);
  }

  /// It outlasts `finish`.
  Texturing& texturing() { return texturing_; }
  const Texturing& texturing() const { return texturing_; }

  void texture_last_polygon(const TextureUse& use, std::span<const Vec2> places) {
    texturing_.add(polygon_count() - 1, use, places);
  }

  /// Gives each untextured polygon whose dots all have colors their mean.
  void color_polygons_by_dots(Loaded& loaded);

  /// Grows the palette of `loaded` to hold the colors.
  Mesh finish(Loaded& loaded);

 private:
  std::size_t slot_for(const Vec3& position, std::uint32_t influences) const;
  std::uint32_t influences_on(std::size_t dot) const {
    return dot < influence_sets_.size() ? influence_sets_[dot] : 0;
  }

  MeshBuilder mesh_;
  std::vector<Rgb> colors_;
  Texturing texturing_;
  std::vector<glm::vec3> dot_colors_;          ///< Negative where there is none.
  std::vector<DotId> joined_;                  ///< A hash table by position, with linear probing.
  std::vector<std::uint32_t> influence_sets_;  ///< Where it is short, they are zero.
  std::size_t first_joined_ = 0;
};

/// Throws unless `dot`, counted from 0, is one of a file's `dot_count`.
inline DotId require_dot(double dot, std::size_t dot_count, std::size_t polygon) {
  if (dot >= 0 && dot < static_cast<double>(dot_count) && DotId(dot).value == dot) {
    return DotId(dot);
  }
  fail("polygon {} uses dot {}, but the file has {}", polygon, dot, counted(dot_count, "dot"));
}

/// Throws unless `count` rows of at least `row_bytes` fit in what is left of a file.
void require_room_in_file(std::size_t count, std::string_view noun, std::size_t row_bytes,
                          std::size_t bytes_left);

/// True for what old tools and transfers append to a file: one byte repeated, or white space.
bool is_padding(std::string_view bytes);

}  // namespace ved::io
