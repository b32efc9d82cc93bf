#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/streams/text_scanner.hpp"
#include "ved/io/formats.hpp"

namespace ved::io {

enum class PlyType { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

std::size_t size_of(PlyType type);

/// What a property means to us. The three axes and the three channels are in order.
enum class PlyRole {
  x,
  y,
  z,
  red,
  green,
  blue,
  from_dot,
  to_dot,
  corners,
  u,
  v,
  places,
  texture,
  other
};

struct PlyProperty {
  std::string name;
  PlyRole role = PlyRole::other;
  PlyType type = PlyType::uint8;
  std::optional<PlyType> count_type;  ///< Set for a list.
};

enum class PlyKind { vertex, face, edge, tristrips, other };

struct PlyElement {
  std::string name;
  PlyKind kind = PlyKind::other;
  std::size_t count = 0;
  std::vector<PlyProperty> properties;

  const PlyProperty* find(PlyRole role) const;
  bool has_color() const;
  bool has_place() const;
};

enum class PlyEncoding { ascii, binary_little_endian, binary_big_endian };

struct PlyHeader {
  PlyEncoding encoding = PlyEncoding::ascii;
  std::vector<PlyElement> elements;
  std::vector<std::string> textures;  ///< File names, by number.

  std::size_t count_of(PlyKind kind) const;
};

/// Reads up to the end of the "end_header" line. Tells `loaded` what will be dropped.
PlyHeader read_ply_header(TextScanner& in, Loaded& loaded);

}  // namespace ved::io
