#include "io/reading/isolated_read.hpp"

#include "io/streams/byte_buffer.hpp"
#include "io/streams/byte_reader.hpp"
#include "ved/io/reader_process.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/skin.hpp"
#include "ved/platform/process.hpp"
#include "ved/platform/system.hpp"

namespace ved::io {
namespace {

// The child's answer is an error message, and if that is empty the model.

template <class Array>
void pack_array(ByteBuffer& out, const Array& items) {
  const std::size_t size = items.size() * sizeof(typename Array::value_type);
  out.binary(size);
  out.text(std::string_view(reinterpret_cast<const char*>(items.data()), size));
}

std::string_view unpack_text(ByteReader& in) { return in.take(in.read<std::size_t>()); }

template <class Item>
std::vector<Item> unpack_array(ByteReader& in) {
  const std::string_view bytes = unpack_text(in);
  std::vector<Item> items(bytes.size() / sizeof(Item));
  std::copy_n(bytes.data(), items.size() * sizeof(Item), reinterpret_cast<char*>(items.data()));
  return items;
}

template <class Item>
Item unpack_one(ByteReader& in) {
  return unpack_array<Item>(in).at(0);
}

void pack_motion(ByteBuffer& out, const Motion& motion) {
  for (const Track<Vec3>* track : {&motion.move, &motion.turn, &motion.scale})
    pack_array(out, *track);
  out.binary(motion.shape.size());
  for (const Key<Blend>& key : motion.shape) {
    out.binary(key.time, static_cast<std::uint32_t>(key.easing), key.value.size());
    for (const auto& [shape, weight] : key.value) out.binary(shape, weight);
  }
}

Motion unpack_motion(ByteReader& in) {
  Motion motion{unpack_array<Key<Vec3>>(in), unpack_array<Key<Vec3>>(in),
                unpack_array<Key<Vec3>>(in)};
  motion.shape.edit().resize(in.read<std::size_t>());
  for (Key<Blend>& key : motion.shape.edit()) {
    key.time = in.read<double>();
    key.easing = static_cast<Easing>(in.read<std::uint32_t>());
    for (auto left = in.read<std::size_t>(); left > 0; --left) {
      const auto shape = in.read<std::uint32_t>();
      key.value[shape] = in.read<double>();
    }
  }
  return motion;
}

void pack_animation(ByteBuffer& out, const Scene& scene) {
  out.binary(scene.clips.size());
  for (const Clip& clip : scene.clips) {
    pack_array(out, clip.name);
    out.binary(clip.seconds, static_cast<std::uint8_t>(clip.loops));
  }
  for (const Object& object : scene.objects) {
    const Rig& rig = object.rig;
    pack_array(out, std::array{rig.pivot});
    pack_array(out, std::array{rig.axes});
    pack_array(out, skin_of(object.mesh));
    out.binary(static_cast<std::uint8_t>(rig.is_joint), rig.parent.value,
               object.mesh.shapes().size());
    for (const SharedArray<Vec3>& shape : object.mesh.shapes()) pack_array(out, shape);
    out.binary(rig.motions.size());
    for (const auto& [clip, motion] : rig.motions) {
      out.binary(clip.value);
      pack_motion(out, motion);
    }
  }
}

void unpack_animation(ByteReader& in, Scene& scene) {
  scene.clips.resize(in.read<std::size_t>());
  for (Clip& clip : scene.clips)
    clip = {std::string(unpack_text(in)), in.read<double>(), in.read<std::uint8_t>() != 0};
  for (Object& object : scene.objects) {
    Rig& rig = object.rig;
    rig.pivot = unpack_one<std::optional<Vec3>>(in);
    rig.axes = unpack_one<Vec3>(in);
    set_skin(object.mesh, unpack_array<SkinWeights>(in));
    rig.is_joint = in.read<std::uint8_t>() != 0;
    rig.parent = ObjectId(in.read<std::uint32_t>());
    object.mesh.edit_shapes().resize(in.read<std::size_t>());
    for (SharedArray<Vec3>& shape : object.mesh.edit_shapes()) shape = unpack_array<Vec3>(in);
    for (auto left = in.read<std::size_t>(); left > 0; --left) {
      const ClipId clip(in.read<std::uint32_t>());
      rig.motions[clip] = unpack_motion(in);
    }
  }
  validate_animation(scene);
}

void pack_model(ByteBuffer& out, const Loaded& loaded) {
  pack_array(out, loaded.scene.palette.ramps);
  out.binary(loaded.files_read.size());
  for (const Path& file : loaded.files_read) pack_array(out, file.string());
  out.binary(loaded.notes.size(), loaded.scene.objects.size());
  for (const std::string& note : loaded.notes) pack_array(out, note);
  for (const Object& object : loaded.scene.objects) {
    pack_array(out, object.name);
    pack_array(out, object.mesh.dots);
    pack_array(out, object.mesh.starts);
    pack_array(out, object.mesh.corners);
    pack_array(out, object.mesh.styles);
  }
  pack_animation(out, loaded.scene);
}

Loaded unpack_model(ByteReader& in) {
  Loaded loaded;
  loaded.scene.palette.ramps = unpack_array<Ramp>(in);
  loaded.files_read.resize(in.read<std::size_t>());
  for (Path& file : loaded.files_read) file = unpack_text(in);
  loaded.notes.resize(in.read<std::size_t>());
  loaded.scene.objects.resize(in.read<std::size_t>());
  for (std::string& note : loaded.notes) note = unpack_text(in);
  for (Object& object : loaded.scene.objects) {
    object.name = unpack_text(in);
    object.mesh = {unpack_array<Vec3>(in), unpack_array<std::uint32_t>(in), unpack_array<DotId>(in),
                   unpack_array<Style>(in)};
    validate(object.mesh);
  }
  unpack_animation(in, loaded.scene);
  return loaded;
}

constexpr const char* program_variable = "VED_PROGRAM";
constexpr std::string_view serving_option = "--serve-reader";

}  // namespace

void allow_time_for(std::size_t file_bytes) {
  constexpr std::size_t bytes_per_second = 100'000;
  allow_more_time(file_bytes / bytes_per_second);
}

void allow_time_for_clips() {
  constexpr std::size_t seconds = 30;
  allow_more_time(seconds);
}

void allow_time_for_textures() {
  constexpr std::size_t seconds = 30;
  allow_more_time(seconds);
}

Loaded read_isolated(const Source& source) {
  const std::optional<std::string> answer =
      ask_program({environment(program_variable).value_or("ved"), std::string(serving_option),
                   source.path.string(), source.on_disk ? "disk" : "memory",
                   source.textures == TextureReading::mean ? "mean" : "trace"},
                  source.bytes, source.progress);
  if (!answer) fail("the file is damaged or too large: its reader crashed or hung");
  ByteReader in(*answer);
  const std::string_view error = unpack_text(in);
  if (!error.empty()) fail("{}", error);
  return unpack_model(in);
}

void serve_as_reader(std::span<const char* const> arguments) {
  if (arguments.size() != 5 || arguments[1] != serving_option)
    return set_environment(program_variable, own_program().string());
  serve_request([&](std::string_view bytes) {
    ByteBuffer answer;
    try {
      pack_array(answer, std::string_view());
      pack_model(answer, read_any({.bytes = bytes,
                                   .path = arguments[2],
                                   .on_disk = arguments[3] == std::string_view("disk"),
                                   .textures = arguments[4] == std::string_view("mean")
                                                   ? TextureReading::mean
                                                   : TextureReading::trace,
                                   .isolated = true}));
    } catch (const std::exception& error) {
      answer.clear();
      const bool no_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
      pack_array(answer, std::string_view(no_memory ? "there is not enough memory" : error.what()));
    }
    return std::string(answer.bytes());
  });
}

}  // namespace ved::io
