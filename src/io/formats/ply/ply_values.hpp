#pragma once

#include "io/formats/ply/ply_header.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/streams/byte_reader.hpp"

// The numbers of a PLY file's body, through one interface for text and binary.

namespace ved::io {

/// A row to a line.
struct PlyTextValues {
  TextScanner& in;

  static std::size_t least_bytes(PlyType /*type*/) { return 2; }
  std::size_t bytes_left() const { return in.bytes_left(); }
  bool start_row() { return in.next_line(); }
  bool row_goes_on() { return in.more(); }
  double read(PlyType /*type*/) { return in.number(); }
  void end_row() {
    if (in.more()) fail("the line has more values than the header lists");
  }
  bool at_end() { return !in.next_line(); }
};

struct PlyBinaryValues {
  ByteReader& in;

  static std::size_t least_bytes(PlyType type) { return size_of(type); }
  std::size_t bytes_left() const { return in.bytes_left(); }
  bool start_row() const { return in.bytes_left() > 0; }
  static bool row_goes_on() { return true; }
  double read(PlyType type) {
    switch (type) {
      case PlyType::int8:
        return in.read<std::int8_t>();
      case PlyType::uint8:
        return in.read<std::uint8_t>();
      case PlyType::int16:
        return in.read<std::int16_t>();
      case PlyType::uint16:
        return in.read<std::uint16_t>();
      case PlyType::int32:
        return in.read<std::int32_t>();
      case PlyType::uint32:
        return in.read<std::uint32_t>();
      case PlyType::int64:
        return in.read<std::int64_t>();
      case PlyType::uint64:
        return in.read<std::uint64_t>();
      case PlyType::float32:
        return in.read<float>();
      case PlyType::float64:
        break;
    }
    return in.read<double>();
  }
  static void end_row() {}
  bool at_end() const { return is_padding(ByteReader(in).take(in.bytes_left())); }
};

}  // namespace ved::io
