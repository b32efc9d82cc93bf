#include "io/formats/ved/ved_animation_parser.hpp"

#include "io/scene_checks.hpp"
#include "ved/model/animation_checks.hpp"

namespace ved::io {

ObjectId VedAnimationParser::read_object_number(std::string_view role) {
  const auto number = whole<std::uint32_t>("a " + std::string(role));
  if (number >= max_objects) fail("the {} is object {}, which no document has", role, number);
  return ObjectId(number);
}

SkinWeights VedAnimationParser::read_weights() {
  std::vector<JointShare> shares;
  std::size_t count = 0;
  double left = 1;
  json_.each_item("a dot's weights", [&] {
    if (count == 2 * max_influences) fail("a dot can follow at most {} joints", max_influences);
    if (count++ % 2 == 0) return shares.push_back({read_object_number("joint")});
    const double share = shares.back().share = json_.number("a weight");
    const bool fits = share >= 0 && share <= 1;
    if (!fits) fail("a weight must be from 0 to 1, not {}", share);
    left -= share;
  });
  if (count % 2 != 0) fail("a dot's weights must be pairs of a joint and a weight");
  shares.push_back({ObjectId(), left});
  return SkinWeights::of(shares);
}

void VedAnimationParser::read_joint_pair(Rig& rig) {
  ObjectId joint;
  ObjectId image;
  each_member(Keys<2>{"a pair of mirror joints", 2, {"joint", "image"}}, [&](std::string_view key) {
    (key == "joint" ? joint : image) = read_object_number("joint");
  });
  rig.mirror_joints[joint] = image;
}

void VedAnimationParser::read_shape() {
  require_offset_count(shapes_.size() + 1);
  shapes_.push_back({last_object()});
  json_.each_item("a shape", [&] {
    require_offset_count(++offset_count_);
    std::pair<DotId, Vec3>& offset = shapes_.back().offsets.emplace_back();
    each_member(Keys<2>{"a shape's offset", 2, {"dot", "by"}}, [&](std::string_view key) {
      if (key == "dot") offset.first = DotId(whole<std::uint32_t>("a dot number"));
      if (key == "by") offset.second = numbers<Vec3>("\"by\"");
    });
  });
}

void VedAnimationParser::read_value(Vec3& value) { value = numbers<Vec3>("a key's value"); }

void VedAnimationParser::read_value(Blend& blend) {
  json_.each_item("a key's value", [&] {
    std::uint32_t shape = 0;
    double weight = 1;
    each_member(Keys<2>{"a share of a shape", 1, {"shape", "weight"}}, [&](std::string_view key) {
      if (key == "shape") shape = whole<std::uint32_t>("a shape number");
      if (key == "weight") weight = json_.number("a weight");
    });
    if (!blend.emplace(shape, weight).second) fail("the key names shape {} twice", shape);
  });
}

void VedAnimationParser::read_value(bool& value) { value = json_.flag("a key's value"); }

void VedAnimationParser::read_value(double& value) { value = json_.number("a key's value"); }

void VedAnimationParser::read_value(Rgb& color) {
  const std::string_view digits = json_.text("a color");
  const std::optional<Rgb> read = parse_rgb(digits);
  if (!read) fail("a color must be six hexadecimal digits, not {}", excerpt(digits));
  color = *read;
}

void VedAnimationParser::read_value(Ramp& ramp) {
  each_member(Keys<3>{"a palette entry", 1, {"color", "shadow", "glow"}, 2, 2},
              [&](std::string_view key) {
                if (key == "color") read_value(ramp.color);
                if (key == "shadow") read_value(ramp.shadow);
                if (key == "glow") ramp.glows = json_.flag(quoted(key));
              });
}

void VedAnimationParser::read_value(Light& light) {
  each_member(Keys<4>{"\"light\"", 0, {"direction", "ambient", "maximum", "full_front"}, 3, 3},
              [&](std::string_view key) {
                if (key == "direction") light.direction = numbers<Vec3>(quoted(key));
                if (key == "ambient") light.ambient = json_.number(quoted(key));
                if (key == "maximum") light.maximum = json_.number(quoted(key));
                if (key == "full_front") light.full_front = json_.flag(quoted(key));
              });
  require_valid(light);
}

void VedAnimationParser::read_value(Fade& fade) {
  each_member(Keys<2>{"a fade", 1, {"amount", "color"}}, [&](std::string_view key) {
    if (key == "amount") fade.amount = json_.number(quoted(key));
    if (key == "color") read_value(fade.color);
  });
}

template <class Value>
void VedAnimationParser::read_track(std::string_view name, Track<Value>& track) {
  std::vector<Key<Value>>& keys = track.edit();
  json_.each_item(quoted(name), [&] {
    require_key_count(++key_count_);
    Key<Value>& added = keys.emplace_back();
    each_member(Keys<3>{"a key", 2, {"time", "value", "easing"}}, [&](std::string_view key) {
      if (key == "time") added.time = json_.number("a key's time");
      if (key == "value") read_value(added.value);
      if (key == "easing") added.easing = choice<Easing>(easing_names, text(key));
    });
  });
}

void VedAnimationParser::read_color_track(SceneKeys& keys) {
  std::uint32_t index = 0;
  Track<Ramp> track;
  each_member(Keys<2>{"a color's track", 2, {"index", "keys"}}, [&](std::string_view key) {
    if (key == "index") index = whole<std::uint16_t>("a place in the palette");
    if (key == "keys") read_track(key, track);
  });
  if (!track.empty() && !keys.colors.emplace(index, std::move(track)).second)
    fail("the clip has two tracks for color {}", index);
}

void VedAnimationParser::read_clip() {
  std::vector<Clip>& clips = loaded_.scene.clips;
  if (clips.size() == max_clips)
    fail("the clips would pass the limit of {}", with_commas(max_clips));
  Clip& clip = clips.emplace_back();
  constexpr Keys<7> keys{
      "a clip", 2, {"name", "seconds", "loops", "colors", "light", "background", "fade"}, 3, 3};
  each_member(keys, [&](std::string_view key) {
    if (key == "name") clip.name = text(key);
    if (key == "seconds") clip.seconds = json_.number(quoted(key));
    if (key == "loops") clip.loops = json_.flag(quoted(key));
    if (key == "colors") json_.each_item(quoted(key), [&] { read_color_track(clip.keys); });
    if (key == "light") read_track(key, clip.keys.light);
    if (key == "background") read_track(key, clip.keys.background);
    if (key == "fade") read_track(key, clip.keys.fade);
  });
}

void VedAnimationParser::read_lens(Lens& lens) {
  each_member(Keys<4>{"a camera", 0, {"fov", "tilt", "distance", "aim"}},
              [&](std::string_view key) {
                if (key == "fov") lens.fov = json_.number(quoted(key));
                if (key == "tilt") lens.tilt = json_.number(quoted(key));
                if (key == "distance") lens.distance = json_.number(quoted(key));
                if (key == "aim") lens.aim = read_object_number("target");
              });
}

void VedAnimationParser::read_motion() {
  NamedMotion named{last_object()};
  constexpr Keys<8> keys{
      "a motion", 1, {"clip", "move", "turn", "scale", "shape", "visible", "zoom", "cut"}, 5, 5};
  each_member(keys, [&](std::string_view key) {
    if (key == "clip") named.clip = text(key);
    if (key == "move") read_track(key, named.motion.move);
    if (key == "turn") read_track(key, named.motion.turn);
    if (key == "scale") read_track(key, named.motion.scale);
    if (key == "shape") read_track(key, named.motion.shape);
    if (key == "visible") read_track(key, named.motion.visible);
    if (key == "zoom") read_track(key, named.motion.zoom);
    if (key == "cut") read_track(key, named.motion.cut);
  });
  if (!named.motion.empty()) motions_.push_back(std::move(named));
}

void VedAnimationParser::attach_shapes() {
  Objects& objects = loaded_.scene.objects;
  std::size_t total = 0;
  for (const SparseShape& shape : shapes_) total += objects[shape.object].mesh.dot_count();
  require_offset_count(total);
  for (const SparseShape& shape : shapes_) {
    Object& object = objects[shape.object];
    std::vector<Vec3> offsets(object.mesh.dot_count(), Vec3(0));
    std::vector<char> met(offsets.size());
    for (const auto& [dot, offset] : shape.offsets) {
      if (dot >= offsets.size()) {
        fail("shape {} of {} moves dot {}, but the object has {}", object.mesh.shapes().size(),
             excerpt(object.name), dot.value, counted(offsets.size(), "dot"));
      }
      if (std::exchange(met[dot], 1)) {
        fail("shape {} of {} moves dot {} twice", object.mesh.shapes().size(), excerpt(object.name),
             dot.value);
      }
      offsets[dot] = offset;
    }
    object.mesh.edit_shapes().push_back(std::move(offsets));
  }
}

void VedAnimationParser::attach_motions() {
  Scene& scene = loaded_.scene;
  std::map<std::string_view, ClipId> numbers_by_name;
  for (const ClipId id : IdRange<ClipId>(scene.clips.size()))
    numbers_by_name.emplace(scene.clips[id].name, id);
  for (NamedMotion& named : motions_) {
    Object& object = scene.objects[named.object];
    const auto clip = numbers_by_name.find(named.clip);
    if (clip == numbers_by_name.end()) {
      fail("{} has keys in the clip {}, which the document lacks", excerpt(object.name),
           excerpt(named.clip));
    }
    if (!object.rig.motions.emplace(clip->second, std::move(named.motion)).second)
      fail("{} has two motions in the clip {}", excerpt(object.name), excerpt(named.clip));
  }
}

void VedAnimationParser::finish_animation() {
  attach_motions();
  attach_shapes();
  validate_animation(loaded_.scene);
}

}  // namespace ved::io
