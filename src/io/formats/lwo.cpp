#include <map>

#include "io/codecs.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/streams/byte_reader.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/ops/parts.hpp"

// LightWave objects. Assimp reads those of version 6 and later, but refuses the older form, LWOB,
// which is the Amiga's. That is an IFF file: big-endian chunks, each a tag, a size and even data.

namespace ved::io {
namespace {

struct LwobSurface {
  Rgb color = plain_color;
  bool double_sided = false;
};

/// Ends with a zero, and is padded to an even length.
std::string read_iff_name(ByteReader& in) {
  std::string name;
  while (const char letter = in.read<char>()) name += letter;
  if (name.size() % 2 == 0) in.take(1);
  return name;
}

template <class Length, class Visit>
void for_each_chunk(ByteReader& in, const Visit& visit) {
  while (in.bytes_left() > 0) {
    const std::string_view tag = in.take(4);
    const std::size_t size = in.read<Length>();
    naming_place([&] { return "chunk " + excerpt(tag); },
                 [&] { visit(tag, ByteReader(in.take(size), std::endian::big)); });
    in.take(std::min(size % 2, in.bytes_left()));
  }
}

class LwobReader {
 public:
  Loaded read(const Source& source) {
    ByteReader header(source.bytes, std::endian::big);
    header.take(4);
    const std::size_t size = header.read<std::uint32_t>();
    ByteReader in(header.take(size), std::endian::big);
    in.take(4);
    for_each_chunk<std::uint32_t>(in, [&](std::string_view tag, ByteReader chunk) {
      if (tag == "PNTS") read_dots(chunk);
      if (tag == "POLS" || tag == "PCHS") read_polygons(chunk);
      if (tag == "SURF") read_surface(chunk);
      while (tag == "SRFS" && chunk.bytes_left() > 0) names_.push_back(read_iff_name(chunk));
    });
    if (mesh_.dot_count() == 0) fail("the file holds no meshes");
    ops::Polygons double_sided;
    for (const PolygonId id : IdRange<PolygonId>(mesh_.polygon_count())) {
      if (surface_numbers_[id] >= names_.size()) continue;
      const LwobSurface& surface = surfaces_[names_[surface_numbers_[id]]];
      mesh_.colors()[id] = surface.color;
      if (surface.double_sided) double_sided.push_back(id);
    }
    Loaded loaded;
    Mesh mesh = mesh_.finish(loaded);
    if (!double_sided.empty()) ops::make_two_sided(mesh, double_sided);
    loaded.scene.objects.push_back({source.object_name(), std::move(mesh)});
    loaded.drop("anything other than geometry and colors");
    return loaded;
  }

 private:
  /// Each layer has a list of its own. LightWave's z points away from the viewer.
  void read_dots(ByteReader& in) {
    first_dot_ = mesh_.dot_count();
    while (in.bytes_left() > 0) {
      const Vec3 position{in.read<float>(), in.read<float>(), 0 - in.read<float>()};
      require_position(position);
      mesh_.add_dot(position);
    }
  }

  /// Corners run clockwise.
  void read_polygons(ByteReader& in) {
    while (in.bytes_left() > 0) {
      ops::Dots corners(in.read<std::uint16_t>());
      for (DotId& dot : corners)
        dot = require_dot(first_dot_ + in.read<std::uint16_t>(), mesh_.dot_count(),
                          mesh_.polygon_count());
      for (std::size_t i = corners.size(); i > 0; --i)
        mesh_.add_corner(corners[i % corners.size()]);
      mesh_.close_polygon();
      // A negative surface announces a count of detail polygons, which follow like any others.
      const int surface = in.read<std::int16_t>();
      if (surface < 0) in.take(2);
      surface_numbers_.push_back(std::abs(surface) - 1);
    }
  }

  void read_surface(ByteReader& in) {
    constexpr unsigned double_sided_bit = 1U << 8;
    LwobSurface& surface = surfaces_[read_iff_name(in)];
    for_each_chunk<std::uint16_t>(in, [&](std::string_view tag, ByteReader value) {
      if (tag == "COLR")
        surface.color = {value.read<std::uint8_t>(), value.read<std::uint8_t>(),
                         value.read<std::uint8_t>()};
      if (tag == "FLAG")
        surface.double_sided = (value.read<std::uint16_t>() & double_sided_bit) != 0;
    });
  }

  ImportedMesh mesh_;
  std::size_t first_dot_ = 0;
  std::vector<std::size_t> surface_numbers_;  ///< By polygon: a place in `names_`.
  std::vector<std::string> names_;
  std::map<std::string, LwobSurface> surfaces_;
};

}  // namespace

Loaded read_lwo(const Source& source) {
  const std::string_view form = source.bytes.size() >= 12 ? source.bytes.substr(8, 4) : "";
  return form == "LWOB" || form == "LWLO" ? LwobReader().read(source) : read_with_assimp(source);
}

}  // namespace ved::io
