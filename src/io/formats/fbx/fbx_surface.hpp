#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "io/formats/fbx/fbx_objects.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/side_files.hpp"

namespace ved::io {

struct FbxMaterial {
  Rgb color;
  TextureUse use;
  std::string_view uv_set;
  Vec2 uv_scale{1};
  Vec2 uv_offset{0};
};

/// Reads each material once, when it is first used.
class FbxMaterials {
 public:
  FbxMaterials(const FbxObjects& objects, const Source& source, Loaded& loaded);

  const FbxMaterial& of(const FbxObject& material);

 private:
  const Image* image_of(const FbxObject& texture);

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

  /// The first three numbers for one corner. Nothing if it lacks a row.
  std::optional<Vec3> at(const FbxPolygon& polygon, std::size_t corner) const;

  /// Their mean over a polygon's corners. Nothing if any lacks a row.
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

  /// Closes the mesh's open polygon, which has these corners of the file's.
  void close_polygon(ImportedMesh& mesh, const FbxPolygon& polygon,
                     std::span<const std::size_t> corners);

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
