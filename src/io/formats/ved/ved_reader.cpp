#include <simdjson.h>

#include <bit>

#include "io/codecs.hpp"
#include "io/encoding.hpp"
#include "io/scene_checks.hpp"
#include "io/text_scanner.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/text.hpp"

// docs/ved-format.md gives the shape. Values go straight into the scene as they are parsed, since a
// tree of the whole file would take several times its memory.

namespace ved::io {
namespace {

namespace json = simdjson::ondemand;

/// The keys of one kind of JSON object. The required ones come first.
template <std::size_t Count>
struct Keys {
  std::string_view what;
  std::size_t required;
  std::array<std::string_view, Count> names;
};

class VedReader {
 public:
  VedReader(std::string_view text, Progress* progress) : text_(text), progress_(progress) {}

  /// The text must be followed by simdjson's padding.
  Loaded read() {
    if (const auto error =
            parser_.iterate(text_.data(), text_.size(), text_.size() + simdjson::SIMDJSON_PADDING)
                .get(document_)) {
      if (error == simdjson::MEMALLOC) throw std::bad_alloc();
      fail("it is not valid JSON: a string is not closed, or holds a control character");
    }
    const auto line = [&] { return fmt::format("line {}", line_number_at(text_, fault_offset())); };
    naming_place(line, [&] { read_document(); });
    return std::move(loaded_);
  }

 private:
  std::size_t offset() {
    const char* at = nullptr;
    return document_.current_location().get(at) == simdjson::SUCCESS ? at - text_.data()
                                                                     : text_.size();
  }

  /// A value that was read to its end leaves the parser on what follows, maybe a line further.
  std::size_t fault_offset() {
    const std::size_t at = offset();
    const bool follows_value = at > 0 && text_.find_first_of(",]}", at) == at;
    return follows_value ? text_.find_last_not_of(" \t\r\n", at - 1) : at;
  }

  template <class Value>
  static Value get(simdjson::simdjson_result<Value> result, std::string_view what = {},
                   std::string_view kind = {}) {
    if (result.error() != simdjson::SUCCESS) refuse(result.error(), what, kind);
    return std::move(result).value_unsafe();
  }

  [[noreturn]] static void refuse(simdjson::error_code error, std::string_view what,
                                  std::string_view kind) {
    if (error == simdjson::INCORRECT_TYPE && !what.empty()) fail("{} must be {}", what, kind);
    if (error == simdjson::INCOMPLETE_ARRAY_OR_OBJECT)
      fail("the file ends too early, or something follows the document");
    fail("it is not valid JSON: a value, comma, colon or bracket is missing or misspelled");
  }

  template <class Visit>
  static void each_item(json::value list, std::string_view what, const Visit& visit) {
    for (auto item : get(list.get_array(), what, "an array")) visit(get(item));
  }

  /// Calls `visit(key, value)` for the known keys.
  template <class Source, std::size_t Count, class Visit>
  void each_member(Source& source, const Keys<Count>& keys, const Visit& visit) {
    unsigned seen = 0;
    for (auto member : get(source.get_object(), keys.what, "a JSON object")) {
      json::field field = get(std::move(member));
      std::size_t known = 0;
      while (known < Count && !field.key().unsafe_is_equal(keys.names[known])) ++known;
      if (known == Count) {
        const std::string_view key = get(field.unescaped_key());
        known = std::find(keys.names.begin(), keys.names.end(), key) - keys.names.begin();
        if (known == Count) {
          if (loaded_.complete) loaded_.notes.push_back("ignored the unknown key " + excerpt(key));
          loaded_.drop("unknown keys");
          pass_over(field.value(), 1);
          continue;
        }
      }
      if ((std::exchange(seen, seen | 1U << known) >> known & 1) != 0)
        fail("\"{}\" is given twice", keys.names[known]);
      visit(keys.names[known], field.value());
    }
    const std::size_t missing = std::countr_one(seen);
    if (missing < keys.required) fail("{} needs \"{}\"", keys.what, keys.names[missing]);
  }

  /// The parser's own skipping would let damage through.
  static void pass_over(json::value value, int depth) {
    constexpr int max_depth = 32;
    if (depth == max_depth) fail("nesting would pass the limit of {}", max_depth);
    const json::json_type type = get(value.type());
    if (type == json::json_type::array)
      each_item(value, {}, [&](json::value item) { pass_over(item, depth + 1); });
    if (type != json::json_type::object) return;
    for (auto member : get(value.get_object()))
      pass_over(get(std::move(member)).value(), depth + 1);
  }

  static double number(json::value value, std::string_view what) {
    return get(value.get_double(), what, "a number");
  }

  template <class Integer>
  static Integer whole(json::value value, std::string_view what) {
    using Limits = std::numeric_limits<Integer>;
    std::int64_t exact = 0;
    const double real =
        value.get_int64().get(exact) == simdjson::SUCCESS ? exact : number(value, what);
    if (!(real >= Limits::min() && real <= Limits::max()) || static_cast<Integer>(real) != real) {
      fail("{} must be a whole number from {} to {}, not {}", what, Limits::min(), Limits::max(),
           real);
    }
    return static_cast<Integer>(real);
  }

  template <class Vector>
  static Vector numbers(json::value list, std::string_view what) {
    Vector vector(0);
    int count = 0;
    each_item(list, what, [&](json::value item) {
      vector[std::min(count++, Vector::length() - 1)] = number(item, "a coordinate");
    });
    if (count != Vector::length()) fail("{} must have {} numbers", what, Vector::length());
    return vector;
  }

  static std::string quoted(std::string_view key) { return fmt::format("\"{}\"", key); }
  static std::string_view text(json::value value, std::string_view key) {
    return get(value.get_string(), quoted(key), "a string");
  }
  static bool flag(json::value value) {
    return get(value.get_bool(), "\"hidden\"", "true or false");
  }

  template <class Enum>
  static Enum choice(std::span<const std::string_view> names, std::string_view name) {
    const auto chosen = parse_name<Enum>(names, name);
    if (!chosen) fail("expected {}, but found {}", list_of(names), excerpt(name));
    return *chosen;
  }

  static void require_known_version(json::value value) {
    const auto version = whole<std::uint32_t>(value, "the version");
    if (version == 0) fail("there is no version 0");
    if (version > ved_version) {
      fail(
          "a newer ved wrote this file in version {} of the format, and this one reads version {}; "
          "update ved to open it",
          version, ved_version);
    }
  }

  void read_document() {
    // A tool that sorts keys puts the version last, after what only a newer ved can read.
    json::object top = get(document_.get_object(), "a ved document", "a JSON object");
    json::value version;
    const simdjson::error_code error = top["version"].get(version);
    if (error != simdjson::SUCCESS && error != simdjson::NO_SUCH_FIELD) refuse(error, {}, {});
    if (error == simdjson::SUCCESS) require_known_version(version);
    document_.rewind();
    Scene& scene = loaded_.scene;
    constexpr Keys<7> keys{
        "a ved document",
        3,
        {"format", "version", "objects", "target", "light", "palette", "references"}};
    each_member(document_, keys, [&](std::string_view key, json::value value) {
      if (key == "format") {
        if (const std::string_view format = text(value, key); format != "ved")
          fail("the format is {}, not 'ved'", excerpt(format));
      }
      if (key == "version") require_known_version(value);
      if (key == "target") scene.target = text(value, key);
      if (key == "light") read_light(value);
      if (key == "palette") read_palette(value);
      if (key == "objects")
        each_item(value, quoted(key), [&](json::value item) { read_object(item); });
      if (key == "references")
        each_item(value, quoted(key), [&](json::value item) { read_reference(item); });
    });
    if (offset() < text_.size()) fail("something follows the document");
  }

  void read_light(json::value source) {
    Light& light = loaded_.scene.light;
    each_member(source, Keys<3>{"\"light\"", 0, {"direction", "ambient", "maximum"}},
                [&](std::string_view key, json::value value) {
                  if (key == "direction") light.direction = numbers<Vec3>(value, quoted(key));
                  if (key == "ambient") light.ambient = number(value, quoted(key));
                  if (key == "maximum") light.maximum = number(value, quoted(key));
                });
    require_valid(light);
  }

  void read_palette(json::value list) {
    std::vector<Ramp> ramps;
    each_item(list, "\"palette\"", [&](json::value entry) {
      Ramp& ramp = ramps.emplace_back();
      require_color_count(ramps.size());
      each_member(entry, Keys<2>{"a palette entry", 1, {"color", "shadow"}},
                  [&](std::string_view key, json::value value) {
                    const std::string_view digits = text(value, key);
                    if (!parse_rgb(digits))
                      fail("a color must be six hexadecimal digits, not {}", excerpt(digits));
                    (key == "color" ? ramp.color : ramp.shadow) = *parse_rgb(digits);
                  });
    });
    require_color_count(ramps.size());
    loaded_.scene.palette.ramps = std::move(ramps);
  }

  void read_reference(json::value source) {
    ReferenceImage& image = loaded_.scene.references.emplace_back();
    constexpr Keys<6> keys{
        "a reference image", 2, {"side", "file", "name", "center", "height", "opacity"}};
    each_member(source, keys, [&](std::string_view key, json::value value) {
      if (key == "side") image.side = choice<Side>(side_names, text(value, key));
      if (key == "file") image.file = decode_base64(text(value, key));
      if (key == "name") image.name = text(value, key);
      if (key == "center") image.center = numbers<Vec2>(value, quoted(key));
      if (key == "height") image.height = number(value, quoted(key));
      if (key == "opacity") image.opacity = number(value, quoted(key));
    });
    require_valid(loaded_.scene.references);
  }

  void read_object(json::value source) {
    Object& object = loaded_.scene.objects.emplace_back();
    require_object_count(loaded_.scene.objects.size());
    constexpr Keys<5> keys{"an object", 2, {"dots", "polygons", "name", "hidden", "mirror"}};
    each_member(source, keys, [&](std::string_view key, json::value value) {
      if (key == "dots") each_item(value, quoted(key), [&](json::value item) { read_dot(item); });
      if (key == "polygons")
        each_item(value, quoted(key), [&](json::value item) { read_polygon(item); });
      if (key == "name") object.name = text(value, key);
      if (key == "hidden") object.hidden = flag(value);
      if (key == "mirror") read_mirror(value, object.mirror.emplace());
    });
    object.mesh = mesh_.finish();
    require_valid(object);
  }

  void read_mirror(json::value source, Mirror& mirror) {
    each_member(source, Keys<2>{"\"mirror\"", 1, {"axis", "at"}},
                [&](std::string_view key, json::value value) {
                  if (key == "axis") mirror.axis = choice<Axis>(axis_names, text(value, key));
                  if (key == "at") mirror.at = number(value, quoted(key));
                });
  }

  void count(std::size_t& elements, std::size_t limit) {
    if (++elements > limit) require_within_limits(counts_);
    if (elements % report_step == 0) report(progress_, 1.0 * offset() / text_.size());
  }

  void read_dot(json::value list) {
    count(counts_.dots, max_dots);
    const Vec3 position = numbers<Vec3>(list, "a dot");
    if (!within_limits(position)) require_position(position);
    mesh_.add_dot(position);
  }

  void read_polygon(json::value source) {
    count(counts_.polygons, max_polygons);
    Style style;
    static constexpr Keys<3> keys{"a polygon", 1, {"dots", "color", "hidden"}};
    each_member(source, keys, [&](std::string_view key, json::value value) {
      if (key == "dots") each_item(value, "\"dots\"", [&](json::value item) { read_corner(item); });
      if (key == "color") style.color = whole<ColorIndex>(value, "a color");
      if (key == "hidden" && flag(value)) style.visibility = Visibility::hidden;
    });
    if (mesh_.corners.size() == mesh_.starts.back()) fail("the polygon has no dots");
    mesh_.close_polygon(style);
  }

  void read_corner(json::value value) {
    count(counts_.corners, max_corners);
    const DotId dot = mesh_.corners.emplace_back(whole<std::uint32_t>(value, "a dot number"));
    // The dots may follow the polygons, in which case the object is checked at its end.
    if (!mesh_.dots.empty() && dot >= mesh_.dots.size()) {
      fail("polygon {} uses dot {}, but the object has {}", mesh_.styles.size(), dot.value,
           counted(mesh_.dots.size(), "dot"));
    }
  }

  std::string_view text_;
  Progress* progress_;
  json::parser parser_;
  json::document document_;
  Loaded loaded_;
  MeshBuilder mesh_;
  Counts counts_;  ///< Of the whole document so far.
};

}  // namespace

Loaded read_ved(const Source& source) {
  std::string storage;
  std::string_view text = decode_text(source.bytes, storage);
  if (trim(text).empty()) fail("the file is empty");
  const bool is_utf8 = simdjson::validate_utf8(text);
  if (!is_utf8 || !storage.empty() || source.spare_bytes < simdjson::SIMDJSON_PADDING) {
    storage = (is_utf8 ? std::string(text) : as_utf8(text)) +
              std::string(simdjson::SIMDJSON_PADDING, ' ');
    text = std::string_view(storage).substr(0, storage.size() - simdjson::SIMDJSON_PADDING);
  }
  return VedReader(text, source.progress).read();
}

}  // namespace ved::io
