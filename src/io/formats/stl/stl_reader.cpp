#include "io/codecs.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/object_split.hpp"
#include "io/scene_checks.hpp"
#include "io/streams/byte_reader.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

constexpr std::size_t stl_title_bytes = 80;
constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t facet_bytes = 50;

/// Binary files often begin with "solid" too, so that word alone does not tell.
bool is_text_stl(std::string_view bytes, std::size_t file_size) {
  if (bytes.size() >= stl_header_bytes) {
    const std::size_t count = ByteReader(bytes.substr(stl_title_bytes)).read<std::uint32_t>();
    if (file_size == stl_header_bytes + count * facet_bytes) return false;
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  const std::string_view start = without_byte_order_mark(bytes.substr(0, 1024));
  TextScanner in(start);
  return start.find('\0') == std::string_view::npos && in.next_line() &&
         is_keyword(in.word(), "solid");
}

/// The two customs for a color in a facet's spare 16 bits.
class FacetColors {
 public:
  explicit FacetColors(std::string_view title) {
    constexpr std::string_view tag = "COLOR=";
    const std::size_t at = title.find(tag);
    if (at == std::string_view::npos || at + tag.size() + 3 > title.size()) return;
    ByteReader in(title.substr(at + tag.size()));
    overall_ = Rgb{in.read<std::uint8_t>(), in.read<std::uint8_t>(), in.read<std::uint8_t>()};
  }

  Rgb operator()(std::uint16_t bits) const {
    const bool flag = (bits & 0x8000) != 0;
    const auto channel = [&](int shift) { return (bits >> shift & 31) / 31.0; };
    // Magics names an overall color, and clears the flag for a facet's own. VisCAM sets it.
    if (overall_)
      return flag || bits == 0 ? *overall_ : to_rgb({channel(0), channel(5), channel(10)});
    return flag ? to_rgb({channel(10), channel(5), channel(0)}) : plain_color;
  }

 private:
  std::optional<Rgb> overall_;
};

Loaded read_binary_stl(const Source& source) {
  if (source.bytes.size() < stl_header_bytes) {
    fail("it does not begin with 'solid', and {} cannot hold a binary STL's header",
         counted(source.bytes.size(), "byte"));
  }
  Loaded loaded;
  ImportedMesh mesh;
  ByteReader in(source.bytes);
  in.naming_byte([&] {
    const std::string_view title = in.take(stl_title_bytes);
    if (trim(title) == own_stl_title(Up::y)) {
      loaded.dialect.up = Up::y;
    } else if (trim(title) != own_stl_title(Up::z)) {
      loaded.dialect.title = title;
    }
    const FacetColors color_of(title);
    const std::size_t count = in.read<std::uint32_t>();
    require_room_in_file(count, "triangle", facet_bytes, in.bytes_left());
    mesh.reserve(count / 2, count);
    for (std::size_t i = 0; i < count; ++i) {
      if (i % report_step == 0) report(source.progress, 1.0 * i / count);
      in.take(3 * sizeof(float));  // The normal, which the corners' order gives.
      for (int corner = 0; corner < 3; ++corner) {
        const Vec3 position{in.read<float>(), in.read<float>(), in.read<float>()};
        require_position(position);
        mesh.add_corner(mesh.join_dot(position));
      }
      const auto spare = in.read<std::uint16_t>();
      if (spare != 0) loaded.drop("the facets' attributes");
      mesh.close_polygon(color_of(spare));
    }
    if (in.bytes_left() >= facet_bytes && !is_padding(source.bytes.substr(in.offset()))) {
      fail("the header promises {}, but the file goes on", counted(count, "triangle"));
    }
  });
  Mesh finished = mesh.finish(loaded);
  loaded.scene.objects.push_back({source.object_name(), std::move(finished)});
  return loaded;
}

class TextStlReader {
 public:
  TextStlReader(const Source& source, std::string_view text)
      : source_(source), in_(text, source.progress) {}

  Loaded read() {
    in_.naming_line([&] {
      in_.next_line();
      while (to_next_word()) read_solid();
    });
    if (solids_.names.empty()) fail("the file is empty");
    Loaded loaded{.dialect = {.text = true}};
    PolygonSources sources;
    loaded.scene.objects = split_objects(mesh_.finish(loaded), solids_, sources);
    if (loaded.scene.objects.size() > 1) loaded.drop("the division into solids");
    return loaded;
  }

 private:
  // Line ends mean nothing, except after a name.
  bool to_next_word() { return in_.more() || in_.next_line(); }

  bool accept(std::string_view keyword) {
    to_next_word();
    TextScanner ahead = in_;
    if (!is_keyword(ahead.word(), keyword)) return false;
    in_ = ahead;
    return true;
  }

  void expect(std::string_view keyword) {
    if (!accept(keyword)) in_.refuse_word(fmt::format("'{}'", keyword));
  }

  /// "endloop" or "end loop".
  bool accept_end_of(const std::string& block) {
    if (!accept("end")) return accept("end" + block);
    expect(block);
    return true;
  }

  void read_solid() {
    expect("solid");
    const std::string_view name = in_.rest_of_line();
    solids_.marks.push_back({solids_.names.size(), mesh_.dot_count(), mesh_.polygon_count()});
    solids_.names.push_back(name.empty() ? source_.object_name() : as_utf8(name));
    require_object_count(solids_.names.size());
    mesh_.start_joining();
    while (accept("facet")) read_facet();
    // Some programs put no blank before the name.
    const bool ends =
        is_keyword(TextScanner(in_).word().substr(0, 8), "endsolid") || accept_end_of("solid");
    if (!ends) in_.refuse_word("'facet' or 'endsolid'");
    in_.rest_of_line();
  }

  void read_facet() {
    // The normal of a facet without area is written in many ways, and is not needed.
    if (accept("normal")) {
      for (int axis = 0; axis < 3; ++axis) in_.word();
    }
    if (!accept("outerloop")) {
      expect("outer");
      expect("loop");
    }
    while (accept("vertex")) mesh_.add_corner(mesh_.join_dot(in_.position()));
    if (mesh_.open_corner_count() < 3) in_.refuse_word("'vertex'");
    if (!accept_end_of("loop")) in_.refuse_word("'endloop'");
    if (!accept_end_of("facet")) in_.refuse_word("'endfacet'");
    mesh_.close_polygon();
  }

  const Source& source_;
  TextScanner in_;
  ImportedMesh mesh_;
  ObjectMarks solids_;
};

}  // namespace

Counts promised_by_stl(std::string_view start, std::size_t file_size) {
  if (is_text_stl(start, file_size)) return {};
  return {.polygons = ByteReader(start.substr(stl_title_bytes)).read<std::uint32_t>()};
}

Loaded read_stl(const Source& source) {
  if (!is_text_stl(source.bytes, source.bytes.size())) return read_binary_stl(source);
  std::string storage;
  return TextStlReader(source, decode_text(source.bytes, storage)).read();
}

}  // namespace ved::io
