#pragma once

#include "io/formats/gltf/accessor.hpp"

namespace draco {
class Mesh;
}

namespace ved::io {

/// The vertices and polygons of one glTF primitive, unpacked if they are in Draco's form.
class GltfPrimitive {
 public:
  GltfPrimitive(GltfFile& file, JsonValue json);

  std::size_t vertex_count() const { return positions_.size(); }
  const Accessor& positions() const { return positions_; }

  /// Draco rounds each primitive to a grid of its own. Zero for any other.
  double grid_step() const;

  /// Has a row for each vertex, or none if the primitive lacks it.
  Accessor attribute(const std::string& name, int least_width) const;
  Accessor morph_offsets(std::size_t target) const;
  std::size_t target_count() const { return json_["targets"].size(); }

  /// 1 for points, 2 for lines and 3 for triangles.
  std::size_t corners_each() const;
  std::size_t polygon_count() const;

  /// Vertex numbers, of which the first `corners_each` count.
  std::array<std::uint32_t, 3> polygon(std::size_t number) const;

  /// Strips are stitched together with triangles that have no area.
  bool is_strip() const { return mode_ == Mode::triangle_strip; }

 private:
  enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

  Accessor read_attribute(const std::string& name, int least_width) const;
  Accessor for_each_vertex(Accessor accessor, const JsonValue& index) const;
  std::size_t index_count() const;
  std::uint32_t vertex_at(std::size_t place) const;

  GltfFile& file_;
  JsonValue json_;
  Mode mode_ = Mode::triangles;
  std::shared_ptr<const draco::Mesh> unpacked_;
  Accessor positions_;
  std::optional<Accessor> indices_;
};

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

}  // namespace ved::io
