

#include <bit>

#include "io/codecs.hpp"
#include "io/encoding.hpp"
#include "io/formats/ved/json_cursor.hpp"
#include "io/scene_checks.hpp"
#include "io/text_scanner.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/text.hpp"

// docs/ved-format.md gives the shape. Values go straight into the scene as they are parsed, since a
// tree of the whole file would take several times its memory.

namespace ved::io {
namespace {

/// The keys of one kind of JSON object. The required ones come first.
template <std::size_t Count>
struct Keys {
  std::string_view what;
  std::size_t required;
  std::array<std::string_view, Count> names;
};

class VedReader {
 public:
  VedReader(std::string_view text, Progress* progress)
      : text_(text), progress_(progress), json_(text) {}

  Loaded read() {
    const auto line = [&] { return fmt::format("line {}", line_number_at(text_, offset())); };
    naming_place(line, [&] {
      // A tool that sorts keys puts the version last, after what only a newer ved can read.
      if (json_.seek("version")) require_known_version();
      json_ = JsonCursor(text_);
      read_document();
    });
    return std::move(loaded_);
  }

 private:
  std::size_t offset() const { return json_.place() - text_.data(); }

  /// Calls `visit(key)` to take the values of the known keys.
  template <std::size_t Count, class Visit>
  void each_member(const Keys<Count>& keys, const Visit& visit) {
    unsigned seen = 0;
    json_.each_key(keys.what, [&](std::string_view key) {
      const std::size_t known = std::ranges::find(keys.names, key) - keys.names.begin();
      if (known == Count) {
        if (loaded_.complete) loaded_.notes.push_back("ignored the unknown key " + excerpt(key));
        loaded_.drop("unknown keys");
        return json_.pass_over();
      }
      if ((std::exchange(seen, seen | 1U << known) >> known & 1) != 0)
        fail("\"{}\" is given twice", key);
      visit(keys.names[known]);
    });
    const std::size_t missing = std::countr_one(seen);
    if (missing < keys.required) fail("{} needs \"{}\"", keys.what, keys.names[missing]);
  }

  template <class Integer>
  Integer whole(std::string_view what) {
    using Limits = std::numeric_limits<Integer>;
    const double real = json_.number(what);
    if (!(real >= Limits::min() && real <= Limits::max()) || static_cast<Integer>(real) != real) {
      fail("{} must be a whole number from {} to {}, not {}", what, Limits::min(), Limits::max(),
           real);
    }
    return static_cast<Integer>(real);
  }

  template <class Vector>
  Vector numbers(std::string_view what) {
    Vector vector(0);
    int count = 0;
    json_.each_item(what, [&] {
      vector[std::min(count++, Vector::length() - 1)] = json_.number("a coordinate");
    });
    if (count != Vector::length()) fail("{} must have {} numbers", what, Vector::length());
    return vector;
  }

  static std::string quoted(std::string_view key) { return fmt::format("\"{}\"", key); }
  std::string_view text(std::string_view key) { return json_.text(quoted(key)); }
  bool flag() { return json_.flag("\"hidden\""); }

  template <class Enum>
  static Enum choice(std::span<const std::string_view> names, std::string_view name) {
    const auto chosen = parse_name<Enum>(names, name);
    if (!chosen) fail("expected {}, but found {}", list_of(names), excerpt(name));
    return *chosen;
  }

  void require_known_version() {
    const auto version = whole<std::uint32_t>("the version");
    if (version == 0) fail("there is no version 0");
    if (version > ved_version) {
      fail(
          "a newer ved wrote this file in version {} of the format, and this one reads version {}; "
          "update ved to open it",
          version, ved_version);
    }
  }

  void read_document() {
    Scene& scene = loaded_.scene;
    constexpr Keys<7> keys{
        "a ved document",
        3,
        {"format", "version", "objects", "target", "light", "palette", "references"}};
    each_member(keys, [&](std::string_view key) {
      if (key == "format") {
        if (const std::string_view format = text(key); format != "ved")
          fail("the format is {}, not 'ved'", excerpt(format));
      }
      if (key == "version") require_known_version();
      if (key == "target") scene.target = text(key);
      if (key == "light") read_light();
      if (key == "palette") read_palette();
      if (key == "objects") json_.each_item(quoted(key), [&] { read_object(); });
      if (key == "references") json_.each_item(quoted(key), [&] { read_reference(); });
    });
    if (!json_.at_end()) fail("something follows the document");
  }

  void read_light() {
    Light& light = loaded_.scene.light;
    each_member(Keys<3>{"\"light\"", 0, {"direction", "ambient", "maximum"}},
                [&](std::string_view key) {
                  if (key == "direction") light.direction = numbers<Vec3>(quoted(key));
                  if (key == "ambient") light.ambient = json_.number(quoted(key));
                  if (key == "maximum") light.maximum = json_.number(quoted(key));
                });
    require_valid(light);
  }

  void read_palette() {
    std::vector<Ramp> ramps;
    json_.each_item("\"palette\"", [&] {
      Ramp& ramp = ramps.emplace_back();
      require_color_count(ramps.size());
      each_member(Keys<2>{"a palette entry", 1, {"color", "shadow"}}, [&](std::string_view key) {
        const std::string_view digits = text(key);
        if (!parse_rgb(digits))
          fail("a color must be six hexadecimal digits, not {}", excerpt(digits));
        (key == "color" ? ramp.color : ramp.shadow) = *parse_rgb(digits);
      });
    });
    require_color_count(ramps.size());
    loaded_.scene.palette.ramps = std::move(ramps);
  }

  void read_reference() {
    ReferenceImage& image = loaded_.scene.references.emplace_back();
    constexpr Keys<6> keys{
        "a reference image", 2, {"side", "file", "name", "center", "height", "opacity"}};
    each_member(keys, [&](std::string_view key) {
      if (key == "side") image.side = choice<Side>(side_names, text(key));
      if (key == "file") image.file = decode_base64(text(key));
      if (key == "name") image.name = text(key);
      if (key == "center") image.center = numbers<Vec2>(quoted(key));
      if (key == "height") image.height = json_.number(quoted(key));
      if (key == "opacity") image.opacity = json_.number(quoted(key));
    });
    require_valid(loaded_.scene.references);
  }

  void read_object() {
    Object& object = loaded_.scene.objects.emplace_back();
    require_object_count(loaded_.scene.objects.size());
    constexpr Keys<5> keys{"an object", 2, {"dots", "polygons", "name", "hidden", "mirror"}};
    each_member(keys, [&](std::string_view key) {
      if (key == "dots") json_.each_item(quoted(key), [&] { read_dot(); });
      if (key == "polygons") json_.each_item(quoted(key), [&] { read_polygon(); });
      if (key == "name") object.name = text(key);
      if (key == "hidden") object.hidden = flag();
      if (key == "mirror") read_mirror(object.mirror.emplace());
    });
    object.mesh = mesh_.finish();
    require_valid(object);
  }

  void read_mirror(Mirror& mirror) {
    each_member(Keys<2>{"\"mirror\"", 1, {"axis", "at"}}, [&](std::string_view key) {
      if (key == "axis") mirror.axis = choice<Axis>(axis_names, text(key));
      if (key == "at") mirror.at = json_.number(quoted(key));
    });
  }

  void count(std::size_t& elements, std::size_t limit) {
    if (++elements > limit) require_within_limits(counts_);
    if (elements % report_step == 0) report(progress_, 1.0 * offset() / text_.size());
  }

  // Nearly all of a large file goes through these two.
  [[gnu::flatten]] void read_dot() {
    count(counts_.dots, max_dots);
    const Vec3 position = numbers<Vec3>("a dot");
    if (!within_limits(position)) require_position(position);
    mesh_.add_dot(position);
  }

  [[gnu::flatten]] void read_polygon() {
    count(counts_.polygons, max_polygons);
    Style style;
    static constexpr Keys<3> keys{"a polygon", 1, {"dots", "color", "hidden"}};
    each_member(keys, [&](std::string_view key) {
      if (key == "dots") json_.each_item("\"dots\"", [&] { read_corner(); });
      if (key == "color") style.color = whole<ColorIndex>("a color");
      if (key == "hidden" && flag()) style.visibility = Visibility::hidden;
    });
    if (mesh_.corners.size() == mesh_.starts.back()) fail("the polygon has no dots");
    mesh_.close_polygon(style);
  }

  void read_corner() {
    count(counts_.corners, max_corners);
    const DotId dot = mesh_.corners.emplace_back(whole<std::uint32_t>("a dot number"));
    // The dots may follow the polygons, in which case the object is checked at its end.
    if (!mesh_.dots.empty() && dot >= mesh_.dots.size()) {
      fail("polygon {} uses dot {}, but the object has {}", mesh_.styles.size(), dot.value,
           counted(mesh_.dots.size(), "dot"));
    }
  }

  std::string_view text_;
  Progress* progress_;
  JsonCursor json_;
  Loaded loaded_;
  MeshBuilder mesh_;
  Counts counts_;  ///< Of the whole document so far.
};

}  // namespace

Loaded read_ved(const Source& source) {
  std::string storage;
  const std::string_view text = decode_text(source.bytes, storage);
  if (trim(text).empty()) fail("the file is empty");
  return VedReader(text, source.progress).read();
}

}  // namespace ved::io
