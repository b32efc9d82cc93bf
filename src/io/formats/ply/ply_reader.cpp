#include <array>

#include "io/codecs.hpp"
#include "io/formats/assimp/census.hpp"
#include "io/formats/ply/ply_header.hpp"
#include "io/formats/ply/ply_textures.hpp"
#include "io/formats/ply/ply_values.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/streams/byte_reader.hpp"
#include "io/streams/encoding.hpp"

namespace ved::io {
namespace {

/// The value of a channel at its brightest. Fractions that reach 2 are taken to run to 255.
double full_channel(PlyType type, const Vec3& channels) {
  if (type == PlyType::uint16) return 65'535;
  const bool fraction = type == PlyType::float32 || type == PlyType::float64;
  return fraction && std::max({channels.x, channels.y, channels.z}) < 2 ? 1 : 255;
}

template <class Values>
class PlyBodyReader {
 public:
  PlyBodyReader(const Source& source, const PlyHeader& header, Values values, Loaded& loaded)
      : source_(source),
        header_(header),
        values_(values),
        loaded_(loaded),
        textures_(source, header, loaded),
        dot_count_(header.count_of(PlyKind::vertex)),
        body_bytes_(values.bytes_left()) {}

  void read() {
    for (const PlyElement& element : header_.elements) require_room(element);
    mesh_.reserve(dot_count_, header_.count_of(PlyKind::face) + header_.count_of(PlyKind::edge));
    bool has_face_colors = false;
    for (const PlyElement& element : header_.elements) {
      if (!element.properties.empty()) read_rows(element);
      if (element.kind == PlyKind::vertex && element.has_color()) {
        loaded_.drop("the colors of single dots");
      }
      has_face_colors |= element.kind == PlyKind::face && element.has_color();
    }
    if (!values_.at_end()) fail("the file goes on after all that its header promises");
    textures_.color_other_faces_by_dots(mesh_);
    if (!has_face_colors) mesh_.color_polygons_by_dots(loaded_);
    loaded_.scene.objects.push_back({source_.object_name(), mesh_.finish(loaded_)});
  }

  void apply_textures() { mesh_.texturing().apply(loaded_, source_); }

 private:
  void require_room(const PlyElement& element) const {
    std::size_t row_bytes = 0;
    for (const PlyProperty& property : element.properties) {
      row_bytes += Values::least_bytes(property.count_type.value_or(property.type));
    }
    require_room_in_file(element.count, excerpt(element.name) + " row", row_bytes, body_bytes_);
  }

  void read_rows(const PlyElement& element) {
    const PlyProperty* red = element.has_color() ? element.find(PlyRole::red) : nullptr;
    const bool has_place = element.has_place() && !textures_.empty();
    for (std::size_t row = 0; row < element.count; ++row) {
      if (row % report_step == 0)
        report(source_.progress, 1 - values_.bytes_left() / (body_bytes_ + 1.0));
      if (!values_.start_row()) {
        fail("the file ends before {} {} of {}", element.name, row, element.count);
      }
      for (const PlyProperty& property : element.properties) read_value(property);
      values_.end_row();

      Vec3 channels = to_channels(plain_color);
      if (red != nullptr) {
        channels = triple_from(PlyRole::red);
        channels /= full_channel(red->type, channels);
      }
      if (element.kind == PlyKind::vertex) {
        add_dot();
        if (red != nullptr) mesh_.color_last_dot(channels);
        if (has_place) textures_.add_dot_place({scalar(PlyRole::u), scalar(PlyRole::v)});
      } else {
        add_polygons(element.kind, red != nullptr ? to_rgb(channels) : plain_color);
      }
    }
  }

  void read_value(const PlyProperty& property) {
    if (!values_.row_goes_on())
      fail("the line ends before the property {}", excerpt(property.name));
    if (!property.count_type) {
      scalars_[static_cast<int>(property.role)] = values_.read(property.type);
      return;
    }
    const double count = values_.read(*property.count_type);
    if (!(count >= 0) || count != std::floor(count)) fail("a list cannot have {} items", count);
    const bool wanted = property.role == PlyRole::corners;
    if (count > values_.bytes_left()) fail("a list of {} items cannot fit in the file", count);
    if (property.role == PlyRole::places)
      return read_places(property.type, static_cast<std::size_t>(count));
    if (wanted) {
      require_within_limits({.corners = static_cast<std::size_t>(count)});
      corners_.clear();
    }
    for (auto left = static_cast<std::size_t>(count); left > 0; --left) {
      const double item = values_.read(property.type);
      if (wanted) corners_.push_back(item);
    }
  }

  /// A u and a v for each corner. A face without a texture has none.
  void read_places(PlyType type, std::size_t count) {
    places_.assign((count + 1) / 2, Vec2(0));
    for (std::size_t i = 0; i < count; ++i) places_[i / 2][i % 2 == 0 ? 0 : 1] = values_.read(type);
    if (count % 2 != 0) places_.clear();
  }

  double scalar(PlyRole role) const { return scalars_[static_cast<int>(role)]; }

  Vec3 triple_from(PlyRole first) const {
    const auto at = static_cast<std::size_t>(first);
    return {scalars_[at], scalars_[at + 1], scalars_[at + 2]};
  }

  void add_dot() {
    const Vec3 position = triple_from(PlyRole::x);
    require_position(position);
    mesh_.add_dot(position);
  }

  void add_polygon(std::span<const double> dots, Rgb color) {
    for (const double dot : dots) {
      mesh_.add_corner(require_dot(dot, dot_count_, mesh_.polygon_count()));
    }
    mesh_.close_polygon(color);
  }

  void add_polygons(PlyKind kind, Rgb color) {
    if (kind == PlyKind::face) {
      add_polygon(corners_, color);
      textures_.color_last_face(mesh_, scalar(PlyRole::texture), places_);
      places_.clear();
    }
    if (kind == PlyKind::edge) {
      add_polygon(std::array{scalar(PlyRole::from_dot), scalar(PlyRole::to_dot)}, color);
    }
    if (kind == PlyKind::tristrips) add_strips(color);
  }

  /// -1 starts a new strip. Triangles with a dot twice only join strips up.
  void add_strips(Rgb color) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      if (corners_[i] == -1) start = i + 1;
      if (i < start + 2) continue;
      std::array dots{corners_[i - 2], corners_[i - 1], corners_[i]};
      if ((i - start) % 2 == 1) std::swap(dots[0], dots[1]);
      if (dots[0] != dots[1] && dots[1] != dots[2] && dots[0] != dots[2]) add_polygon(dots, color);
    }
  }

  const Source& source_;
  const PlyHeader& header_;
  Values values_;
  Loaded& loaded_;
  PlyTextures textures_;
  std::size_t dot_count_;
  std::size_t body_bytes_;
  ImportedMesh mesh_;

  // The current row.
  std::array<double, static_cast<int>(PlyRole::other) + 1> scalars_{};
  std::vector<double> corners_;
  std::vector<Vec2> places_;  ///< In its texture.
};

void require_text_ply_within_limits(const PlyHeader& header, std::string_view body) {
  std::size_t rows_before = 0;
  for (const PlyElement& element : header.elements) {
    if (element.properties.empty()) continue;
    if (element.kind == PlyKind::face && element.properties[0].role == PlyRole::corners) {
      require_rows_within_limits(body, {rows_before, element.count});
    }
    rows_before += element.count;
  }
}

/// Skips through the rows for their corner counts. Damage is left for the reader to name.
void require_binary_ply_within_limits(const PlyHeader& header, ByteReader body) {
  if (body.bytes_left() <= max_corners) return;
  std::size_t corners = 0;
  for (const PlyElement& element : header.elements) {
    for (std::size_t row = 0; row < element.count && !element.properties.empty(); ++row) {
      for (const PlyProperty& property : element.properties) {
        if (body.bytes_left() < sizeof(double)) return;
        const double count =
            property.count_type ? PlyBinaryValues{body}.read(*property.count_type) : 1;
        const double bytes = count * size_of(property.type);
        if (!(bytes >= 0 && bytes <= body.bytes_left())) return;
        body.take(static_cast<std::size_t>(bytes));
        if (element.kind == PlyKind::face && property.role == PlyRole::corners)
          corners += static_cast<std::size_t>(count);
        if (corners > max_corners) require_within_limits({.corners = corners});
      }
    }
  }
}

/// Where binary data starts. An LF after the last CR is data if the header's lines end in CR alone.
std::size_t ply_body_offset(std::string_view bytes, std::size_t line_end) {
  const bool has_lf = bytes.substr(0, line_end).find('\n') != std::string_view::npos;
  const bool crlf = has_lf && bytes.substr(line_end).starts_with("\r\n");
  return std::min(bytes.size(), line_end + (crlf ? 2 : 1));
}

}  // namespace

Counts promised_by_ply(std::string_view start, std::size_t /*file_size*/) {
  TextScanner in(start);
  Loaded ignored;
  const PlyHeader header = read_ply_header(in, ignored);
  return {header.count_of(PlyKind::vertex), header.count_of(PlyKind::face)};
}

Loaded read_ply(const Source& source) {
  std::string storage;
  const std::string_view text = decode_text(source.bytes, storage);
  TextScanner in(text, source.progress);
  Loaded loaded;
  const PlyHeader header = in.naming_line([&] { return read_ply_header(in, loaded); });
  loaded.dialect.text = header.encoding == PlyEncoding::ascii;

  loaded.dialect.bare_gray = std::ranges::none_of(header.elements, &PlyElement::has_color);
  if (header.count_of(PlyKind::tristrips) > 0) loaded.drop("the triangle strips");
  if (loaded.dialect.text) {
    require_text_ply_within_limits(header, in.unread());
    PlyBodyReader body(source, header, PlyTextValues{in}, loaded);
    in.naming_line([&] { body.read(); });
    body.apply_textures();
  } else {
    if (!storage.empty()) fail("a binary PLY file cannot be UTF-16 text");
    const std::size_t line_end = text.data() - source.bytes.data() + in.offset();
    const bool big = header.encoding == PlyEncoding::binary_big_endian;
    ByteReader bytes(source.bytes, big ? std::endian::big : std::endian::little);
    bytes.take(ply_body_offset(source.bytes, line_end));
    require_binary_ply_within_limits(header, bytes);
    PlyBodyReader body(source, header, PlyBinaryValues{bytes}, loaded);
    bytes.naming_byte([&] { body.read(); });
    body.apply_textures();
  }
  return loaded;
}

}  // namespace ved::io
