#include "io/formats/gltf/primitive.hpp"

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>

#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

std::shared_ptr<const draco::Mesh> unpack_draco(std::string_view bytes, const JsonValue& packing) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!mesh.ok())
    fail("{}: the packed data is damaged; Draco says: {}", packing.path(),
         on_one_line(mesh.status().error_msg()));
  return std::move(mesh).value();
}

/// The step of the grid that the positions were rounded to, or 0. Only a decoder that is told to
/// leave them as whole numbers passes that on.
double draco_grid_step(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::Decoder decoder;
  decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
  const auto mesh = decoder.DecodeMeshFromBuffer(&buffer);
  const auto* positions =
      mesh.ok() ? mesh.value()->GetNamedAttribute(draco::GeometryAttribute::POSITION) : nullptr;
  draco::AttributeQuantizationTransform grid;
  if (positions == nullptr || !grid.InitFromAttribute(*positions)) return 0;
  return grid.range() / (std::ldexp(1.0, grid.quantization_bits()) - 1);
}

/// A row for each point, as they would be in a buffer view.
std::string draco_rows(const draco::Mesh& mesh, const JsonValue& id, const JsonValue& accessor) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.count());
  if (attribute == nullptr) id.refuse("one of the packed attributes");
  const std::size_t row_bytes =
      attribute->num_components() * component_bytes(accessor["componentType"].count());
  if (std::cmp_not_equal(row_bytes, attribute->byte_stride()))
    accessor["componentType"].refuse("that of the packed data");
  std::string rows(mesh.num_points() * row_bytes, '\0');
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    attribute->GetMappedValue(point, &rows[point.value() * row_bytes]);
  }
  return rows;
}

}  // namespace

GltfPrimitive::GltfPrimitive(GltfFile& file, JsonValue json) : file_(file), json_(std::move(json)) {
  const std::size_t mode = json_["mode"].count(static_cast<std::size_t>(Mode::triangles));
  if (mode > static_cast<std::size_t>(Mode::triangle_fan)) json_["mode"].refuse("from 0 to 6");
  mode_ = static_cast<Mode>(mode);
  if (const JsonValue packing = json_.extension(draco_extension)) {
    if (!file.uses_extension(draco_extension)) fail("extensionsUsed lacks {}", draco_extension);
    unpacked_ = unpack_draco(file.view(packing["bufferView"]), packing);
    mode_ = Mode::triangles;
  } else if (json_["indices"]) {
    indices_.emplace(file, json_["indices"], 1);
  }
  positions_ = read_attribute("POSITION", 3);
}

double GltfPrimitive::grid_step() const {
  return unpacked_ ? draco_grid_step(file_.view(json_.extension(draco_extension)["bufferView"]))
                   : 0;
}

Accessor GltfPrimitive::read_attribute(const std::string& name, int least_width) const {
  const JsonValue index = json_["attributes"][name];
  if (!index) return {};
  const JsonValue id = json_.extension(draco_extension)["attributes"][name];
  if (!id) return {file_, index, least_width};
  return {file_, index, least_width, draco_rows(*unpacked_, id, file_.entry("accessors", index))};
}

Accessor GltfPrimitive::for_each_vertex(Accessor accessor, const JsonValue& index) const {
  if (index && accessor.size() < vertex_count()) {
    fail("{} has {}, but there are {}", index.path(), counted(accessor.size(), "row"),
         counted(vertex_count(), "vertex", "vertices"));
  }
  return accessor;
}

Accessor GltfPrimitive::attribute(const std::string& name, int least_width) const {
  return for_each_vertex(read_attribute(name, least_width), json_["attributes"][name]);
}

Accessor GltfPrimitive::morph_offsets(std::size_t target) const {
  const JsonValue index =
      target < json_["targets"].size() ? json_["targets"].item(target)["POSITION"] : JsonValue();
  return index ? for_each_vertex({file_, index, 3}, index) : Accessor();
}

std::size_t GltfPrimitive::index_count() const {
  if (vertex_count() == 0) return 0;
  if (unpacked_) return 3 * std::size_t{unpacked_->num_faces()};
  return indices_ ? indices_->size() : vertex_count();
}

std::uint32_t GltfPrimitive::vertex_at(std::size_t place) const {
  const double vertex = unpacked_  ? unpacked_->face(draco::FaceIndex(place / 3))[place % 3].value()
                        : indices_ ? indices_->at(place)
                                   : place;
  if (!(vertex >= 0 && vertex < vertex_count())) {
    fail("{} uses vertex {}, but has {}", json_.path(), vertex,
         counted(vertex_count(), "vertex", "vertices"));
  }
  return static_cast<std::uint32_t>(vertex);
}

std::size_t GltfPrimitive::corners_each() const {
  return mode_ == Mode::points ? 1 : mode_ < Mode::triangles ? 2 : 3;
}

std::size_t GltfPrimitive::polygon_count() const {
  const std::size_t count = index_count();
  if (count < corners_each()) return 0;
  if (mode_ == Mode::lines || mode_ == Mode::triangles) return count / corners_each();
  return mode_ == Mode::line_loop ? count : count - (corners_each() - 1);
}

std::array<std::uint32_t, 3> GltfPrimitive::polygon(std::size_t number) const {
  const std::size_t odd = number % 2;
  switch (mode_) {
    case Mode::points:
      return {vertex_at(number)};
    case Mode::lines:
      return {vertex_at(2 * number), vertex_at(2 * number + 1)};
    case Mode::line_loop:
    case Mode::line_strip:
      return {vertex_at(number), vertex_at((number + 1) % index_count())};
    case Mode::triangle_strip:
      return {vertex_at(number), vertex_at(number + 1 + odd), vertex_at(number + 2 - odd)};
    case Mode::triangle_fan:
      return {vertex_at(0), vertex_at(number + 1), vertex_at(number + 2)};
    default:
      return {vertex_at(3 * number), vertex_at(3 * number + 1), vertex_at(3 * number + 2)};
  }
}

}  // namespace ved::io
