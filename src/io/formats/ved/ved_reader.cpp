#include "io/codecs.hpp"
#include "io/formats/ved/ved_animation_parser.hpp"
#include "io/scene_checks.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/mesh_builder.hpp"

// docs/ved-format.md gives the shape. Values go straight into the scene as they are parsed, since a
// tree of the whole file would take several times its memory.

namespace ved::io {
namespace {

class VedReader : VedAnimationParser {
 public:
  VedReader(std::string_view text, Progress* progress)
      : VedAnimationParser(text), text_(text), progress_(progress) {}

  Loaded read() {
    const auto line = [&] { return fmt::format("line {}", line_number_at(text_, offset())); };
    naming_place(line, [&] {
      // A tool that sorts keys puts the version last, after what only a newer ved can read.
      if (json_.seek("version")) require_known_version();
      json_ = JsonCursor(text_);
      read_document();
    });
    finish_animation();
    validate_instances(loaded_.scene);
    return std::move(loaded_);
  }

 private:
  std::size_t offset() const { return json_.place() - text_.data(); }

  bool flag() { return json_.flag("\"hidden\""); }

  void require_known_version() {
    const auto version = whole<std::uint32_t>("the version");
    if (version == 0) fail("there is no version 0");
    if (version > ved_version) {
      fail(
          "a newer ved wrote this file in version {} of the format, and this one reads version {}; "
          "update ved to open it",
          version, ved_version);
    }
    version_ = version;
  }

  void read_document() {
    Scene& scene = loaded_.scene;
    constexpr Keys<11> keys{"a ved document",
                            3,
                            {"format", "version", "objects", "target", "light", "palette",
                             "references", "clips", "export", "background", "look"},
                            7,
                            9};
    each_member(keys, [&](std::string_view key) {
      if (key == "format") {
        if (const std::string_view format = text(key); format != "ved")
          fail("the format is {}, not 'ved'", excerpt(format));
      }
      if (key == "version") require_known_version();
      if (key == "target") scene.target = text(key);
      if (key == "export") read_export_settings();
      if (key == "clips") json_.each_item(quoted(key), [&] { read_clip(); });
      if (key == "light") read_value(scene.light);
      if (key == "background") read_value(scene.background.emplace());
      if (key == "look") read_look();
      if (key == "palette") read_palette();
      if (key == "objects") json_.each_item(quoted(key), [&] { read_object(); });
      if (key == "references") json_.each_item(quoted(key), [&] { read_reference(); });
    });
    if (!json_.at_end()) fail("something follows the document");
  }

  void read_export_settings() {
    json_.each_key("\"export\"", [&](std::string_view key) {
      const std::string name(key);
      if (!loaded_.scene.export_settings.emplace(name, json_.text("an export setting")).second)
        fail("the export setting {} is given twice", excerpt(name));
    });
  }

  void read_look() {
    StudioLook& look = loaded_.scene.look;
    constexpr Keys<9> keys{
        "\"look\"",
        0,
        {"azimuth", "elevation", "softness", "sun", "sky", "top", "bottom", "haze", "floor"}};
    each_member(keys, [&](std::string_view key) {
      if (key == "azimuth") look.azimuth = json_.number(quoted(key));
      if (key == "elevation") look.elevation = json_.number(quoted(key));
      if (key == "softness") look.softness = json_.number(quoted(key));
      if (key == "sun") read_value(look.sun);
      if (key == "sky") read_value(look.sky);
      if (key == "top") read_value(look.top);
      if (key == "bottom") read_value(look.bottom);
      if (key == "haze") look.haze = json_.number(quoted(key));
      if (key == "floor") look.floor = json_.flag(quoted(key));
    });
    validate(look);
  }

  void read_palette() {
    std::vector<Ramp> ramps;
    json_.each_item("\"palette\"", [&] {
      Ramp& ramp = ramps.emplace_back();
      require_color_count(ramps.size());
      read_value(ramp);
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
    constexpr Keys<16> keys{
        "an object",
        2,
        {"dots", "polygons", "name", "hidden", "mirror", "parent", "pivot", "axes", "shapes",
         "motions", "joint", "weights", "mirror_joints", "instance", "kit", "camera"},
        5,
        10};
    std::vector<SkinWeights> weights;
    each_member(keys, [&](std::string_view key) {
      list_start_ = offset();
      if (key == "dots") json_.each_item(quoted(key), [&] { read_dot(); });
      if (key == "polygons") json_.each_item(quoted(key), [&] { read_polygon(); });
      if (key == "name") object.name = text(key);
      if (key == "hidden") object.hidden = flag();
      if (key == "mirror") read_mirror(object.mirror.emplace());
      if (key == "instance") read_instance(object.instance.emplace());
      if (key == "kit") object.kit_item = text(key);
      if (key == "parent") object.rig.parent = read_object_number("parent");
      if (key == "pivot") object.rig.pivot = numbers<Vec3>(quoted(key));
      if (key == "axes") object.rig.axes = numbers<Vec3>(quoted(key));
      if (key == "shapes") json_.each_item(quoted(key), [&] { read_shape(); });
      if (key == "joint") object.rig.is_joint = json_.flag(quoted(key));
      if (key == "camera") read_lens(object.rig.lens.emplace());
      if (key == "weights")
        json_.each_item(quoted(key), [&] { weights.push_back(read_weights()); });
      if (key == "mirror_joints")
        json_.each_item(quoted(key), [&] { read_joint_pair(object.rig); });
      if (key == "motions") json_.each_item(quoted(key), [&] { read_motion(); });
    });
    give_back_room(mesh_.dots, mesh_.starts, mesh_.corners, mesh_.styles);
    object.mesh = mesh_.finish();
    require_valid(object);
    set_skin(object.mesh, std::move(weights));
  }

  void read_instance(Instance& instance) {
    each_member(Keys<5>{"\"instance\"", 1, {"of", "x", "y", "z", "move"}},
                [&](std::string_view key) {
                  if (key == "of") instance.source = read_object_number("source");
                  if (key == "move") instance.transform.offset = numbers<Vec3>(quoted(key));
                  if (const auto axis = parse_name<Axis>(axis_names, key))
                    instance.transform.linear[index_of(*axis)] = numbers<Vec3>(quoted(key));
                });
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

  /// A long list gets room for the rest of the file to go on as it began. Growing by steps would
  /// touch twice the memory, and room that is never touched takes none.
  template <class Item>
  void make_room(std::vector<Item>& items, std::size_t limit) const {
    const double growth = 1.0 * (text_.size() - list_start_) / (offset() - list_start_);
    items.reserve(std::min(limit, static_cast<std::size_t>(items.size() * growth * 1.05)));
  }

  /// For an object that was only a small part of the file.
  template <class... Items>
  static void give_back_room(std::vector<Items>&... lists) {
    ((lists.capacity() > 4 * lists.size() ? lists.shrink_to_fit() : void()), ...);
  }

  // Nearly all of a large file goes through these two.
  [[gnu::flatten]] void read_dot() {
    count(counts_.dots, max_dots);
    const Vec3 position = numbers<Vec3>("a dot");
    if (!within_limits(position)) require_position(position);
    if (mesh_.add_dot(position) == long_list) make_room(mesh_.dots, max_dots);
  }

  [[gnu::flatten]] void read_polygon() {
    count(counts_.polygons, max_polygons);
    Style style;
    static constexpr Keys<5> keys{
        "a polygon", 1, {"dots", "color", "hidden", "importance", "painted"}, 3, 3};
    each_member(keys, [&](std::string_view key) {
      if (key == "dots") json_.each_item("\"dots\"", [&] { read_corner(); });
      if (key == "color") style.color = whole<ColorIndex>("a color");
      if (key == "hidden" && flag()) style.visibility = Visibility::hidden;
      if (key == "importance") style.importance = choice<Importance>(importance_names, text(key));
      if (key == "painted") style.paint_tag = whole<PaintTag>("a painted face's tag");
    });
    if (mesh_.corners.size() == mesh_.starts.back()) fail("the polygon has no dots");
    if (mesh_.close_polygon(style) != long_list) return;
    make_room(mesh_.starts, max_polygons + 1);
    make_room(mesh_.corners, max_corners);
    make_room(mesh_.styles, max_polygons);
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

  static constexpr std::uint32_t long_list = 100'000;

  std::string_view text_;
  std::size_t list_start_ = 0;
  Progress* progress_;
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
