#include "io/formats/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>

#include "ved/base/text.hpp"

namespace ved::io {
namespace {

double component_at(const char* row, int column, std::size_t type, bool normalized) {
  return with_component_type(type, [&]<class Number>(Number value) -> double {
    std::memcpy(&value, row + column * sizeof value, sizeof value);
    if (!normalized || std::is_floating_point_v<Number>) return value;
    return std::max(-1.0, 1.0 * value / std::numeric_limits<Number>::max());
  });
}

int width_of(const JsonValue& type) {
  constexpr std::array<std::pair<std::string_view, int>, 5> widths{
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
  for (const auto& [name, width] : widths) {
    if (type.text() == name) return width;
  }
  type.refuse("SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// `size` bytes from the offset that `place` gives.
std::string_view stretch_of(std::string_view view, const JsonValue& place, std::size_t size) {
  const std::size_t offset = place["byteOffset"].count(0);
  if (offset + size > view.size()) {
    fail("{} ends at byte {}, but its buffer view has {}", place.path(), with_commas(offset + size),
         with_commas(view.size()));
  }
  return view.substr(offset, size);
}

}  // namespace

Accessor::Accessor(GltfFile& file, const JsonValue& index, int least_width,
                   std::optional<std::string> unpacked) {
  const JsonValue accessor = file.entry("accessors", index);
  count_ = accessor["count"].count();
  type_ = accessor["componentType"].count();
  normalized_ = accessor["normalized"].flag();
  const int width = width_of(accessor["type"]);
  if (width < least_width)
    accessor["type"].refuse(fmt::format("one of {} numbers for {}", least_width, index.path()));
  stride_ = row_bytes_ = width * component_bytes(type_);
  if (unpacked) {
    unpacked_ = std::make_shared<std::string>(std::move(*unpacked));
    bytes_ = *unpacked_;
    // Some writers count the rows before packing, which changes their number.
    count_ = bytes_.size() / row_bytes_;
  } else if (const JsonValue view = accessor["bufferView"]; view && count_ > 0) {
    const JsonValue stride = file.entry("bufferViews", view)["byteStride"];
    if (stride.count(0) > 252) stride.refuse("at most 252");
    if (stride.count(0) > 0) stride_ = stride.count();
    bytes_ = stretch_of(file.view(view), accessor, (count_ - 1) * stride_ + row_bytes_);
  }
  if (const JsonValue sparse = accessor["sparse"]) read_sparse_rows(file, sparse);
}

void Accessor::read_sparse_rows(GltfFile& file, const JsonValue& sparse) {
  const std::size_t count = sparse["count"].count();
  const std::size_t index_type = sparse["indices"]["componentType"].count();
  const auto bytes_of = [&](const JsonValue& place, std::size_t each) {
    return stretch_of(file.view(place["bufferView"]), place, count * each);
  };
  const std::string_view indices = bytes_of(sparse["indices"], component_bytes(index_type));
  const std::string_view values = bytes_of(sparse["values"], row_bytes_);
  for (std::size_t i = 0; i < count; ++i) {
    const double row =
        component_at(&indices[i * component_bytes(index_type)], 0, index_type, false);
    if (!(row >= 0 && row < count_))
      fail("{} names row {}, but there are {}", sparse.path(), row, count_);
    sparse_rows_[static_cast<std::size_t>(row)] = &values[i * row_bytes_];
  }
}

double Accessor::at(std::size_t row, int column) const {
  if (const auto sparse = sparse_rows_.find(row); sparse != sparse_rows_.end()) {
    return component_at(sparse->second, column, type_, normalized_);
  }
  return bytes_.empty() ? 0 : component_at(&bytes_[row * stride_], column, type_, normalized_);
}

}  // namespace ved::io
