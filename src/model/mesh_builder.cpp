#include "ved/model/mesh_builder.hpp"

namespace ved {

Vec3 DotOrigin::mix(std::span<const Vec3> values) const {
  if (several.empty()) return glm::mix(values[from], values[to], share);
  Vec3 sum(0);
  for (const DotId dot : several) sum += values[dot];
  return sum / static_cast<double>(several.size());
}

MeshBuilder MeshBuilder::with_dots_of(const Mesh& mesh) {
  MeshBuilder builder;
  // With some room to spare, a small edit of a large mesh copies the dots only once.
  builder.dots.reserve(mesh.dot_count() + mesh.dot_count() / 16);
  builder.append({.dots = mesh.dots, .shapes = mesh.shapes});
  return builder;
}

DotId MeshBuilder::add_dot(const Vec3& position, const DotOrigin& origin) {
  for (std::vector<Vec3>& shape : shapes) {
    shape.resize(dots.size(), Vec3(0));
    shape.push_back(origin.mix(shape));
  }
  return add_dot(position);
}

DotId MeshBuilder::add_dot(const Vec3& position, const Mesh& mesh, DotId origin) {
  shapes.resize(std::max(shapes.size(), mesh.shapes.size()));
  for (std::size_t i = 0; i < mesh.shapes.size(); ++i) {
    shapes[i].resize(dots.size(), Vec3(0));
    shapes[i].push_back(mesh.shapes[i][origin]);
  }
  return add_dot(position);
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
  shapes.resize(std::max(shapes.size(), mesh.shapes.size()));
  for (std::size_t i = 0; i < mesh.shapes.size(); ++i) {
    shapes[i].resize(first_dot, Vec3(0));
    shapes[i].insert(shapes[i].end(), mesh.shapes[i].begin(), mesh.shapes[i].end());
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
  for (std::vector<Vec3>& shape : taken.shapes) {
    shape.resize(mesh.dot_count(), Vec3(0));
    mesh.shapes.push_back(std::move(shape));
  }
  return mesh;
}

}  // namespace ved
