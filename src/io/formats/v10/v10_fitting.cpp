#include <algorithm>
#include <array>
#include <map>

#include "io/formats/v10/v10.hpp"
#include "ved/base/text.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/shades.hpp"

namespace ved::io {
namespace {

constexpr int max_word = 32'767;

// A model that has to be rounded keeps its size from here up; others get that of a classic one.
constexpr double least_kept_size = 100;
constexpr double fitted_size = 400;

/// What is left of a whole number after turning it there and back is not a fraction.
constexpr double rounding_noise = 1e-6;

void require_v10_counts(const Mesh& mesh) {
  const auto require = [](std::size_t count, std::string_view noun) {
    if (count <= max_word) return;
    fail("the model has {}, but .V10 holds at most {}; reduce it with the decimate command",
         counted(count, noun), with_commas(max_word));
  };
  require(mesh.dot_count(), "dot");
  require(mesh.polygon_count(), "polygon");
  for (const PolygonId id : mesh.polygon_ids()) {
    require(mesh.polygon(id).size(), "corner");
  }
}

double largest_coordinate(const Mesh& mesh) {
  double largest = 0;
  for (const Vec3& dot : mesh.dots) {
    largest = std::max({largest, std::abs(dot.x), std::abs(dot.y), std::abs(dot.z)});
  }
  return largest;
}

bool has_fraction(const Vec3& dot) { return glm::length(dot - glm::round(dot)) > rounding_noise; }

bool fits_words(const Vec3& dot) {
  const Vec3 stored = glm::round(swap_v10_axes(dot));
  return glm::clamp(stored, -max_word - 1.0, 1.0 * max_word) == stored;
}

void scale_to_fit(Mesh& mesh, Notes& losses) {
  const double largest = largest_coordinate(mesh);
  const bool whole =
      largest > 0.5 && std::none_of(mesh.dots.begin(), mesh.dots.end(), has_fraction);
  if (whole && std::all_of(mesh.dots.begin(), mesh.dots.end(), fits_words)) return;
  if (largest == 0 || (largest >= least_kept_size && largest <= max_word)) return;
  for (Vec3& dot : mesh.dots.edit()) dot = dot / largest * fitted_size;
  losses.push_back(fmt::format("the model is scaled by {:g}, so that its largest coordinate is {}",
                               fitted_size / largest, fitted_size));
}

/// Adds the rounded dots to `rounded`, and returns their new numbers. Dots that rounding brings
/// together become one; those that were in one place all along are meant to be two.
std::vector<DotId> round_dots(const Mesh& mesh, MeshBuilder& rounded) {
  std::map<std::array<double, 3>, DotId> first_at;
  std::vector<DotId> renumbered;
  for (const DotId dot : mesh.dot_ids()) {
    const Vec3 place = glm::round(mesh.dots[dot]);
    const DotId first = first_at.try_emplace({place.x, place.y, place.z}, dot).first->second;
    const bool merged = glm::distance(mesh.dots[first], mesh.dots[dot]) > rounding_noise;
    renumbered.push_back(merged ? renumbered[first] : rounded.add_dot(place));
  }
  return renumbered;
}

void round_mesh(Mesh& mesh, Notes& losses) {
  const std::size_t moved = std::count_if(mesh.dots.begin(), mesh.dots.end(), has_fraction);
  MeshBuilder rounded;
  const std::vector<DotId> renumbered = round_dots(mesh, rounded);
  std::vector<DotId> outline;
  for (const PolygonId id : mesh.polygon_ids()) {
    const auto corners = mesh.polygon(id);
    outline.clear();
    DotId previous = corners.back();
    for (const DotId dot : corners) {
      if (dot == previous || renumbered[dot] != renumbered[previous]) {
        outline.push_back(renumbered[dot]);
      }
      previous = dot;
    }
    if (outline.size() >= std::min<std::size_t>(corners.size(), 3)) {
      rounded.add_polygon(outline, mesh.styles[id]);
    }
  }

  if (moved > 0) losses.push_back("fractions are rounded off " + counted(moved, "dot"));
  if (const std::size_t merged = mesh.dot_count() - rounded.dots.size()) {
    losses.push_back(fmt::format("rounding merges {} into others", counted(merged, "dot")));
  }
  if (const std::size_t gone = mesh.polygon_count() - rounded.styles.size()) {
    losses.push_back(fmt::format("rounding leaves nothing of {}", counted(gone, "polygon")));
  }
  mesh = rounded.finish();
}

void use_default_palette(Scene& scene, Notes& losses) {
  const Palette classic = default_palette();
  scene.palette = with_shades(scene.palette, Shades::black);
  if (scene.palette == classic) return;
  std::size_t recolored = 0;
  for (Style& style : scene.objects[0].mesh.styles.edit()) {
    const Rgb color = scene.palette[style.color].color;
    style.color = classic.nearest(color);
    if (classic[style.color].color != color) ++recolored;
  }
  losses.push_back(recolored == 0 ? "the edited palette is not kept"
                                  : fmt::format("the palette is not kept: {} recolored to the "
                                                "nearest of the default palette",
                                                counted(recolored, "polygon is", "polygons are")));
  scene.palette = classic;
}

}  // namespace

void fit_to_v10(Scene& scene, bool may_scale, Notes& losses) {
  Mesh& mesh = scene.objects[0].mesh;
  require_v10_counts(mesh);
  if (may_scale) scale_to_fit(mesh, losses);
  if (!std::all_of(mesh.dots.begin(), mesh.dots.end(), fits_words)) {
    fail("at that scale the largest coordinate is {:g}, but .V10 holds at most {}",
         largest_coordinate(mesh), with_commas(max_word));
  }
  round_mesh(mesh, losses);
  use_default_palette(scene, losses);
}

}  // namespace ved::io
