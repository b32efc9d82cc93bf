#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "io/formats/fbx/fbx_objects.hpp"
#include "io/reading/side_files.hpp"

namespace ved::io {

struct FbxMaterial {
  Vec3 color;
  const Image* texture = nullptr;
  std::string_view uv_set;
  Vec2 uv_scale{1};
  Vec2 uv_offset{0};
  std::array<Wrapping, 2> wrapping{};
};

/// Reads each material once, when it is first used.
class FbxMaterials {
 public:
  FbxMaterials(const FbxObjects& objects, const Source& source, Loaded& loaded);

  const FbxMaterial& of(const FbxObject& material);

 private:
  void add_texture(const FbxObject& texture, FbxMaterial& material);

  const Source& source_;
  Textures textures_;
  bool is_text_;
  bool is_linear_;
  std::map<std::string_view, const FbxElement*> embedded_;  ///< Pictures, by their files' names.
  std::map<const FbxObject*, FbxMaterial> known_;
};

/// A polygon, as a mesh's layers number it.
struct FbxPolygon {
  std::size_t number = 0;
  std::size_t first_corner = 0;
  std::vector<std::size_t> vertices;
};

/// Rows of numbers that a mesh has for each vertex, corner or polygon, or for all of it.
class FbxLayer {
 public:
  FbxLayer() = default;
  FbxLayer(const FbxElement& element, std::string_view rows, std::string_view indices,
           std::size_t width);

  /// The mean of the first three numbers over a polygon's corners. Nothing if any lacks a row.
  std::optional<Vec3> mean_over(const FbxPolygon& polygon) const;

 private:
  enum class Mapping { whole, vertex, corner, polygon };

  Mapping mapping_ = Mapping::whole;
  std::size_t width_ = 1;
  std::vector<double> numbers_;
  std::vector<double> indices_;  ///< Empty if the rows are in order.
};

/// Finds the colors of the polygons of one model's mesh.
class FbxSurface {
 public:
  FbxSurface(const FbxObject& model, const FbxElement& mesh, FbxMaterials& materials);

  Rgb color_of(const FbxPolygon& polygon);

 private:
  const FbxLayer& uv_layer(std::string_view name);

  const FbxElement& mesh_;
  FbxMaterials& materials_;
  std::vector<const FbxObject*> slots_;
  FbxLayer slot_numbers_;
  FbxLayer colors_;
  std::map<std::string_view, FbxLayer> uv_layers_;
};

}  // namespace ved::io
