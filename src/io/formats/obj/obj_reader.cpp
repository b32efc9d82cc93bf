#include <algorithm>
#include <array>

#include "io/codecs.hpp"
#include "io/formats/assimp/census.hpp"
#include "io/formats/obj/obj_colors.hpp"
#include "io/formats/obj/obj_materials.hpp"
#include "io/formats/obj/obj_numbers.hpp"
#include "io/formats/obj/obj_parts.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

bool is_curve_keyword(std::string_view keyword) {
  constexpr std::array<std::string_view, 17> keywords{
      "vp",   "cstype", "deg",  "bmat", "step", "curv", "curv2", "surf", "parm",
      "trim", "hole",   "scrv", "sp",   "end",  "con",  "ctech", "stech"};
  return std::find(keywords.begin(), keywords.end(), keyword) != keywords.end();
}

bool is_display_keyword(std::string_view keyword) {
  constexpr std::array<std::string_view, 9> keywords{
      "mg", "bevel", "c_interp", "d_interp", "lod", "maplib", "usemap", "shadow_obj", "trace_obj"};
  return std::find(keywords.begin(), keywords.end(), keyword) != keywords.end();
}

class ObjReader {
 public:
  ObjReader(const Source& source, std::string_view text, ObjMaterials& materials, Loaded& loaded)
      : source_(source),
        text_(text),
        in_(text, source.progress),
        materials_(materials),
        loaded_(loaded),
        parts_(source.object_name()),
        surface_(&materials.surface("")) {}

  void read(const Counts& counts) {
    mesh_.reserve(counts.dots, counts.polygons);
    in_.naming_line([&] {
      while (in_.next_line()) read_statement();
    });
    if (highest_dot_ > mesh_.dot_count()) {
      fail("line {}: the polygon uses dot {}, but the file has {}",
           line_number_at(text_, highest_dot_offset_), highest_dot_,
           counted(mesh_.dot_count(), "dot"));
    }
  }

  /// True if a library came after lines that depend on it.
  bool must_read_again() const { return late_library_; }

  void finish() {
    const std::string first_line = fmt::format("# {}", written_by_ved);
    const bool ours = text_.starts_with(first_line);
    if (mesh_.dot_count() == 0 && !ours) fail("the file holds no dots, so it is no OBJ model");
    const ObjNumbers numbers(ours ? text_.substr(first_line.size()) : "");
    const std::size_t number_lines = numbers.line_count(mesh_.polygon_count());
    if (in_.comment_count() > (ours ? 1 : 0) + number_lines) loaded_.drop("comments");
    if (has_normals_) loaded_.drop("normals");
    if (has_places_) loaded_.drop("texture coordinates");
    for (const auto& [note, offset] : remarks_) {
      loaded_.notes.push_back(fmt::format("line {}: {}", line_number_at(text_, offset), note));
    }
    if (number_lines == 0 || !materials_.empty()) materials_.note_missing();
    loaded_.dialect.bare_gray = !used_material_ && mesh_.polygon_count() > 0;
    mesh_.color_polygons_by_dots(loaded_);
    Mesh mesh = mesh_.finish(loaded_);
    if (number_lines > 0)
      numbers.restore(mesh, loaded_.scene.palette, !materials_.empty(), loaded_.notes);
    PolygonSources sources = parts_.add_to(loaded_, mesh);
    mesh_.texturing().apply(loaded_, source_, sources);
    if (text_.starts_with(first_line + std::string(vertex_colors_mark))) {
      for (Object& object : loaded_.scene.objects) join_color_copies(object.mesh);
    }
  }

 private:
  void read_statement() {
    const std::string_view keyword = in_.rest_of_word();
    if (is_keyword(keyword, "v")) return read_dot();
    if (is_keyword(keyword, "f")) return read_face();
    if (is_keyword(keyword, "vt")) return read_texture_place();
    if (is_keyword(keyword, "vn")) {
      has_normals_ = true;
      return in_.skip_line();
    }
    constexpr std::size_t longest_shown = 100;
    read_rare_statement(lower_case(keyword.substr(0, longest_shown)));
  }

  void read_rare_statement(const std::string& keyword) {
    if (keyword == "l") return read_polyline();
    if (keyword == "p") return read_points();
    if (keyword == "o") return parts_.start_object(in_.rest_of_line(), mesh_);
    if (keyword == "g") return parts_.start_group(in_.rest_of_line(), mesh_);
    if (keyword == "usemtl") {
      surface_ = &materials_.surface(in_.rest_of_line());
      used_material_ = true;
    } else if (keyword == "mtllib") {
      const bool added = materials_.add_libraries(in_.rest_of_line());
      late_library_ |= added && (used_material_ || has_places_);
    } else if (keyword == "s") {
      const std::string_view group = in_.word();
      if (group != "0" && !is_keyword(group, "off")) loaded_.drop("smoothing");
    } else if (is_curve_keyword(keyword)) {
      remark("free-form curves and surfaces are left out");
      loaded_.drop("curves");
    } else if (is_display_keyword(keyword)) {
      loaded_.drop("display settings");
    } else {
      pass_unknown_statement(keyword);
    }
  }

  /// Programs add words of their own. Anything else is damage.
  void pass_unknown_statement(const std::string& keyword) {
    if (keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
      fail("{} is not an OBJ statement", excerpt(keyword));
    }
    remark(fmt::format("the unknown statement {} is ignored", excerpt(keyword)));
    loaded_.drop("unknown statements");
  }

  /// A note, given once, with the line that first called for it.
  void remark(const std::string& note) {
    constexpr std::size_t max_remarks = 10;
    if (remarks_.size() < max_remarks) remarks_.try_emplace(note, in_.offset());
  }

  /// "v X Y Z", and then a weight, a color, or a color with alpha.
  void read_dot() {
    mesh_.add_dot(in_.position());
    if (!in_.more()) return;
    const double fourth = in_.number();
    if (!in_.more()) {
      if (fourth != 1) loaded_.drop("the weights of dots");
      return;
    }
    const double green = in_.number();
    mesh_.color_last_dot({fourth, green, in_.number()});
  }

  void read_texture_place() {
    has_places_ = true;
    if (!materials_.has_textures()) return in_.skip_line();
    const double u = in_.number();
    places_.emplace_back(u, in_.more() ? in_.number() : 0);
  }

  /// "DOT", "DOT/PLACE", "DOT//NORMAL" or "DOT/PLACE/NORMAL".
  DotId read_corner() {
    const DotId dot = resolve_dot(in_.leading_integer());
    if (in_.skip('/')) {
      bool normal_follows = in_.skip('/');
      if (!normal_follows && !in_.at_word_end()) {
        add_place(in_.leading_integer());
        normal_follows = in_.skip('/');
      }
      if (normal_follows && !in_.at_word_end()) in_.leading_integer();
    }
    if (!in_.at_word_end()) in_.refuse_word("a dot's number");
    return dot;
  }

  /// Numbers count from 1, or back from the last dot so far.
  DotId resolve_dot(std::int64_t number) {
    const auto count = static_cast<std::int64_t>(mesh_.dot_count());
    if (number > 0 && number <= count) return DotId(number - 1);
    if (number == 0) fail("the polygon uses dot 0, but OBJ counts dots from 1");
    if (number < -count) {
      fail("the polygon uses dot {}, but the file has {} so far", number, counted(count, "dot"));
    }
    if (number < 0) return DotId(count + number);
    if (std::cmp_greater(number, highest_dot_)) {
      highest_dot_ = number;
      highest_dot_offset_ = in_.offset();
    }
    return DotId(number - 1);
  }

  void add_place(std::int64_t number) {
    if (!surface_->use) return;
    const std::size_t index = number > 0 ? number - 1 : places_.size() + number;
    if (index >= places_.size()) return remark("a texture coordinate is missing");
    const Material& material = surface_->material;
    face_places_.push_back(places_[index] * material.texture_scale + material.texture_offset);
  }

  void read_face() {
    face_places_.clear();
    while (in_.more()) mesh_.add_corner(read_corner());
    if (mesh_.open_corner_count() < 3) {
      if (in_.bytes_left() == 0) fail("the file ends inside a face");
      remark("a face with under three corners is read as a line or a point");
    }
    const bool is_textured =
        !face_places_.empty() && face_places_.size() == mesh_.open_corner_count();
    mesh_.close_polygon(surface_->material.color);
    if (is_textured) mesh_.texture_last_polygon(surface_->use, face_places_);
  }

  void read_polyline() {
    in_.more();
    DotId from = read_corner();
    do {
      in_.more();
      mesh_.add_corner(from);
      from = read_corner();
      mesh_.add_corner(from);
      mesh_.close_polygon(surface_->material.color);
      if (in_.more()) loaded_.drop("polylines");
    } while (in_.more());
  }

  void read_points() {
    while (in_.more()) {
      mesh_.add_corner(read_corner());
      mesh_.close_polygon(surface_->material.color);
    }
  }

  const Source& source_;
  std::string_view text_;
  TextScanner in_;
  ObjMaterials& materials_;
  Loaded& loaded_;
  ImportedMesh mesh_;
  ObjParts parts_;
  const Surface* surface_;
  std::map<std::string, std::size_t> remarks_;

  // The highest dot that was used before it was declared.
  std::size_t highest_dot_ = 0;
  std::size_t highest_dot_offset_ = 0;

  // Places in a texture: all of the file's, and those of the current face.
  std::vector<Vec2> places_;
  std::vector<Vec2> face_places_;

  bool has_normals_ = false;
  bool has_places_ = false;
  bool used_material_ = false;
  bool late_library_ = false;
};

}  // namespace

Loaded read_obj(const Source& source) {
  std::string storage;
  const std::string_view text = decode_text(source.bytes, storage);
  // Compilers give their output the same extension.
  if (text.substr(0, 1024).find('\0') != std::string_view::npos) {
    fail("the file is binary, but an OBJ model is text");
  }
  const Counts counts = require_obj_within_limits(text, source.progress);
  Loaded loaded;
  ObjMaterials materials(source, loaded);
  std::optional<ObjReader> reader;
  do {
    reader.emplace(source, text, materials, loaded).read(counts);
  } while (reader->must_read_again());
  reader->finish();
  return loaded;
}

}  // namespace ved::io
