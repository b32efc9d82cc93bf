#include <algorithm>

#include "io/codecs.hpp"
#include "io/formats/assimp/census.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

class OffReader {
 public:
  OffReader(std::string_view text, Progress* progress) : in_(text, progress) {}

  Loaded read(const std::string& name) {
    if (!in_.next_line()) fail("the file is empty");
    in_.naming_line([&] {
      read_header();
      require_rows_within_limits(in_.unread(), {dot_count_, polygon_count_});
      reserve();
      for (std::size_t i = 0; i < dot_count_; ++i) read_dot();
      for (std::size_t i = 0; i < polygon_count_; ++i) read_polygon();
      if (in_.next_line()) {
        fail("the header promises {}, but the file goes on", counted(polygon_count_, "polygon"));
      }
    });
    if (in_.comment_count() > 0) loaded_.drop("comments");
    brighten_unit_colors();
    if (!has_polygon_colors_) mesh_.color_polygons_by_dots(loaded_);
    Mesh mesh = mesh_.finish(loaded_);
    loaded_.scene.objects.push_back({name, std::move(mesh)});
    return std::move(loaded_);
  }

  Counts read_counts() {
    in_.next_line();
    read_header();
    return {dot_count_, polygon_count_};
  }

 private:
  /// "[ST][C][N][4][n]OFF", which may be left out, and then the counts.
  void read_header() {
    const std::string_view first = TextScanner(in_).word();
    if (!parse_integer(first)) read_keyword(first);
    dot_count_ = read_count();
    polygon_count_ = read_count();
    if (in_.more()) read_count();  // Of edges, which are not listed.
  }

  void reserve() {
    require_room_in_file(dot_count_, "dot", std::string_view("0 0 0\n").size(), in_.bytes_left());
    require_room_in_file(polygon_count_, "polygon", std::string_view("1 0\n").size(),
                         in_.bytes_left());
    mesh_.reserve(dot_count_, polygon_count_);
  }

  void read_keyword(std::string_view word) {
    const std::size_t at = lower_case(word).find("off");
    const std::string_view prefix = word.substr(0, at);
    if (at == std::string::npos || prefix.find_first_not_of("STCN4stcn") != std::string::npos) {
      in_.refuse_word("'OFF'");
    }
    // The counts may follow without a blank.
    for (const char letter : word.substr(0, at + 3)) in_.skip(letter);
    const auto has = [&](char letter) { return prefix.find(letter) != std::string::npos; };
    const bool any_dimension = word.substr(0, at + 3).ends_with("nOFF");
    has_normals_ = has('N') || (has('n') && !any_dimension);
    has_dot_colors_ = has('C') || has('c');
    if (has('S') || has('s')) loaded_.drop("texture coordinates");
    if (has_normals_) loaded_.drop("normals");
    if (has_dot_colors_) loaded_.drop("the colors of single dots");
    if (is_keyword(TextScanner(in_).word(), "binary")) fail("ved reads OFF only as text");
    if (has('4') || (any_dimension && read_count() != 3)) {
      fail("ved reads OFF only with three coordinates to a dot");
    }
  }

  std::size_t read_count() {
    if (!in_.more()) in_.next_line();
    const std::int64_t count = in_.integer();
    if (count < 0) fail("a count cannot be {}", count);
    return count;
  }

  Vec3 read_triple() { return {in_.number(), in_.number(), in_.number()}; }

  void read_dot() {
    if (!in_.next_line()) fail("the file ends before dot {} of {}", mesh_.dot_count(), dot_count_);
    mesh_.add_dot(in_.position());
    if (has_normals_) read_triple();
    if (has_dot_colors_ && in_.more()) mesh_.color_last_dot(read_triple());
    if (!has_dot_colors_ && in_.more()) loaded_.drop("the values after the coordinates");
  }

  void read_polygon() {
    const std::size_t number = mesh_.polygon_count();
    if (!in_.next_line()) fail("the file ends before polygon {} of {}", number, polygon_count_);
    const std::size_t corners = read_count();
    if (corners > max_corners) require_within_limits({.corners = corners});
    for (std::size_t i = 0; i < corners; ++i) {
      mesh_.add_corner(require_dot(in_.integer(), dot_count_, number));
    }
    loaded_.dialect.bare_gray |= !in_.more();
    mesh_.close_polygon(in_.more() ? read_color() : plain_color);
  }

  /// An index into a map that the file does not hold, or three or four channels: whole numbers up
  /// to 255, or fractions up to 1.
  Rgb read_color() {
    const std::string_view line = without_comment(TextScanner(in_).rest_of_line());
    const double red = in_.number();
    if (!in_.more()) {
      loaded_.drop("color map indices");
      return plain_color;
    }
    const Vec3 channels{red, in_.number(), in_.number()};
    const double alpha = in_.more() ? in_.number() : 1;
    if (alpha != 1 && alpha != 255) loaded_.drop("transparency");
    has_polygon_colors_ = true;
    if (std::max({channels.x, channels.y, channels.z, alpha}) >= 2) {
      has_byte_colors_ = true;
    } else if (line.find_first_of(".eE") != std::string_view::npos) {
      return to_rgb(channels);
    } else {
      zero_or_one_colors_.push_back(mesh_.polygon_count());
    }
    return to_rgb(channels / 255.0);
  }

  /// "1 0 0" is red, unless other colors show that the channels run to 255.
  void brighten_unit_colors() {
    if (has_byte_colors_) return;
    for (const std::size_t polygon : zero_or_one_colors_) {
      Rgb& color = mesh_.colors()[polygon];
      color = to_rgb(Vec3(color.r, color.g, color.b));
    }
  }

  TextScanner in_;
  Loaded loaded_;
  ImportedMesh mesh_;
  std::size_t dot_count_ = 0;
  std::size_t polygon_count_ = 0;
  bool has_normals_ = false;
  bool has_dot_colors_ = false;
  bool has_polygon_colors_ = false;
  bool has_byte_colors_ = false;
  std::vector<std::size_t> zero_or_one_colors_;
};

}  // namespace

Counts promised_by_off(std::string_view start, std::size_t /*file_size*/) {
  return OffReader(start, nullptr).read_counts();
}

Loaded read_off(const Source& source) {
  std::string storage;
  return OffReader(decode_text(source.bytes, storage), source.progress).read(source.object_name());
}

void write_off(const Scene& scene, Output& out) {
  const Mesh& mesh = scene.objects[0].mesh;
  out.text("OFF\n", mesh.dot_count(), ' ', mesh.polygon_count(), " 0\n");
  out.rows(mesh.dot_count(), [&](ByteBuffer& row, std::size_t i) { row.text(mesh.dots[i], '\n'); });
  out.rows(mesh.polygon_count(), [&](ByteBuffer& row, std::size_t i) {
    const auto corners = mesh.polygon(PolygonId(i));
    row.text(corners.size());
    for (const DotId dot : corners) row.text(' ', dot.value);
    // The alpha tells a reader that the channels run to 255, even where all are 0 or 1.
    const Rgb color = scene.palette[mesh.styles[i].color].color;
    if (color != plain_color || !out.dialect().bare_gray)
      row.text(' ', color.r, ' ', color.g, ' ', color.b, " 255");
    row.text('\n');
  });
}

}  // namespace ved::io
