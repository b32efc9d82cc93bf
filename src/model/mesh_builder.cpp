#include "ved/model/mesh_builder.hpp"

namespace ved {

MeshBuilder MeshBuilder::with_dots_of(const Mesh& mesh) { return {.dots = mesh.dots.to_vector()}; }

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
  styles.insert(styles.end(), mesh.styles.begin(), mesh.styles.end());
  for (const DotId dot : mesh.corners) corners.emplace_back(first_dot + dot);
  for (const std::uint32_t start : mesh.starts.span().subspan(1)) {
    starts.push_back(first_corner + start);
  }
}

Mesh MeshBuilder::finish() {
  MeshBuilder taken = std::exchange(*this, {});
  return {std::move(taken.dots), std::move(taken.starts), std::move(taken.corners),
          std::move(taken.styles)};
}

}  // namespace ved
