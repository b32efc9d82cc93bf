#include "ved/model/mesh_builder.hpp"

namespace ved {

MeshBuilder MeshBuilder::with_dots_of(const Mesh& mesh) {
  MeshBuilder builder;
  // With some room to spare, a small edit of a large mesh copies the dots only once.
  builder.dots.reserve(mesh.dot_count() + mesh.dot_count() / 16);
  builder.append({.dots = mesh.dots, .layers = mesh.layers});
  return builder;
}

DotId MeshBuilder::add_dot(const Vec3& position, const DotOrigin& origin) {
  if (!sources.empty()) recipe.mix(DotId(dots.size()), LayerRecipe::itself, origin);
  return add_dot(position);
}

void MeshBuilder::add_dots(const Mesh& mesh, std::span<const DotId> ids) {
  const bool carries = !mesh.layers.empty();
  if (carries) sources.push_back(mesh.layers);
  for (const DotId id : ids) {
    const DotId copy = add_dot(mesh.dots[id]);
    if (carries) recipe.copy(copy, sources.size() - 1, id);
  }
}

void MeshBuilder::reserve(const Counts& counts) {
  dots.reserve(counts.dots);
  starts.reserve(counts.polygons + 1);
  corners.reserve(counts.corners);
  styles.reserve(counts.polygons);
}

void MeshBuilder::append(const Mesh& mesh) {
  const std::size_t first_dot = dots.size();
  const auto first_corner = static_cast<std::uint32_t>(corners.size());
  dots.insert(dots.end(), mesh.dots.begin(), mesh.dots.end());
  if (!mesh.layers.empty()) {
    recipe.copy(DotId(first_dot), sources.size(), DotId(0), mesh.dot_count());
    sources.push_back(mesh.layers);
  }
  styles.insert(styles.end(), mesh.styles.begin(), mesh.styles.end());
  for (const DotId dot : mesh.corners) corners.emplace_back(first_dot + dot);
  for (const std::uint32_t start : mesh.starts.span().subspan(1)) {
    starts.push_back(first_corner + start);
  }
}

Mesh MeshBuilder::finish() {
  MeshBuilder taken = std::exchange(*this, {});
  Mesh mesh{std::move(taken.dots), std::move(taken.starts), std::move(taken.corners),
            std::move(taken.styles)};
  mesh.layers.follow(taken.recipe, taken.sources, mesh.dot_count());
  return mesh;
}

}  // namespace ved
