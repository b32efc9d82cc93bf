#include <algorithm>

#include "io/animation/fallback.hpp"
#include "io/codecs.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/side_files.hpp"
#include "io/scene_checks.hpp"
#include "io/streams/byte_reader.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/model/animation_checks.hpp"

// Quake II's models: one list of triangles, and the place of every vertex in each named frame.
// Assimp gives only one frame, and not its name.

namespace ved::io {
namespace {

constexpr double md2_frames_per_second = 10;
constexpr std::size_t md2_frame_head_bytes = 40;

/// As it is in the file, after the mark and the version.
struct Md2Header {
  std::uint32_t skin_width, skin_height, frame_bytes;
  std::uint32_t skins, vertices, places, triangles, commands, frames;
  std::uint32_t skins_at, places_at, triangles_at, frames_at;
};

class Md2Reader {
 public:
  explicit Md2Reader(const Source& source) : source_(source) {
    if (source.bytes.empty()) fail("the file is empty");
    ByteReader in(source.bytes);
    if (!source.bytes.starts_with("IDP2")) fail("it is damaged, or not what its extension says");
    in.take(4);
    if (const auto version = in.read<std::uint32_t>(); version != 8)
      fail("it is MD2 version {}, but ved reads version 8", version);
    header_ = in.read<Md2Header>();
    if (header_.frames == 0 || header_.triangles == 0) fail("the file holds no meshes");
    if (header_.frame_bytes < md2_frame_head_bytes + std::size_t{4} * header_.vertices)
      fail("a frame is too short for {}", counted(header_.vertices, "vertex", "vertices"));
    require_room_in_file(header_.frames, "frame", header_.frame_bytes,
                         from(header_.frames_at).bytes_left());
    require_key_count(header_.frames);
    require_offset_count(std::size_t{header_.frames} * header_.vertices);
  }

  Loaded read() {
    const std::vector<Vec3> rest = frame_dots(0);
    for (const Vec3& dot : rest) mesh_.add_dot(dot);
    Textures textures(source_, loaded_);
    read_triangles(textures);
    loaded_.scene.objects = {{source_.object_name(), mesh_.finish(loaded_)}};
    if (header_.frames > 1) read_clips(rest);
    mesh_.texturing().apply(loaded_, source_);
    validate_animation(loaded_.scene);
    drop_the_rest(loaded_);
    return std::move(loaded_);
  }

 private:
  ByteReader from(std::size_t offset) const {
    ByteReader in(source_.bytes);
    in.take(offset);
    return in;
  }

  ByteReader frame(std::size_t number) const {
    return from(header_.frames_at + number * header_.frame_bytes);
  }

  static std::string_view up_to_nul(std::string_view text) {
    return text.substr(0, text.find('\0'));
  }

  std::vector<Vec3> frame_dots(std::size_t number) const {
    ByteReader in = frame(number);
    const Vec3 scale{in.read<float>(), in.read<float>(), in.read<float>()};
    const Vec3 offset{in.read<float>(), in.read<float>(), in.read<float>()};
    in.take(16);
    std::vector<Vec3> dots(header_.vertices);
    for (Vec3& dot : dots) {
      const auto packed = in.read<std::array<std::uint8_t, 4>>();
      const Vec3 z_up = offset + scale * Vec3(packed[0], packed[1], packed[2]);
      dot = {z_up.x, z_up.z, 0 - z_up.y};
      require_position(dot);
    }
    return dots;
  }

  /// "run3" is of the clip "run".
  std::string clip_name(std::size_t number) const {
    const std::string_view name = up_to_nul(frame(number).take(md2_frame_head_bytes).substr(24));
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return stem.empty() ? "clip" : on_one_line(stem);
  }

  /// The first that the file names, or else a picture of the file's own name.
  const Image* find_skin(Textures& textures) const {
    if (header_.skins > 0)
      return textures.from_file(source_.path,
                                std::string(up_to_nul(from(header_.skins_at).take(64))));
    for (const char* extension : {".png", ".bmp", ".tga", ".jpg"}) {
      const std::string name = source_.path.stem().string() + extension;
      if (source_.on_disk && find_side_file(source_.path, name))
        return textures.from_file(source_.path, name);
    }
    return nullptr;
  }

  void read_triangles(Textures& textures) {
    const bool has_places = header_.places > 0 && header_.skin_width > 0 && header_.skin_height > 0;
    const Image* skin = has_places ? find_skin(textures) : nullptr;
    ByteReader in = from(header_.triangles_at);
    for (std::size_t i = 0; i < header_.triangles; ++i) {
      const auto vertices = in.read<std::array<std::uint16_t, 3>>();
      const auto places = in.read<std::array<std::uint16_t, 3>>();
      // Its triangles run clockwise.
      for (const int corner : {0, 2, 1})
        mesh_.add_corner(require_dot(vertices[corner], header_.vertices, i));
      mesh_.close_polygon();
      if (skin == nullptr) continue;
      mesh_.texture_last_polygon(
          {{skin}}, std::array{place_at(places[0]), place_at(places[2]), place_at(places[1])});
    }
  }

  Vec2 place_at(std::size_t number) const {
    ByteReader in = from(header_.places_at + 4 * number);
    const Vec2 texel{in.read<std::int16_t>(), in.read<std::int16_t>()};
    return {texel.x / header_.skin_width, 1 - texel.y / header_.skin_height};
  }

  void read_clips(std::span<const Vec3> rest) {
    std::vector<Clip>& clips = loaded_.scene.clips;
    Object& object = loaded_.scene.objects[0];
    for (std::size_t number = 0; number < header_.frames; ++number) {
      const std::string name = clip_name(number);
      const ClipId clip(std::ranges::find(clips, name, &Clip::name) - clips.begin());
      if (clip == max_clips) fail("the clips would pass the limit of {}", with_commas(max_clips));
      if (clip == clips.size()) clips.push_back({name});
      std::vector<Key<Blend>>& track = object.rig.motions[clip].shape.edit();
      track.push_back({track.size() / md2_frames_per_second});
      clips[clip].seconds = track.size() / md2_frames_per_second;
      if (number == 0) continue;
      std::vector<Vec3> offsets = frame_dots(number);
      for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] -= rest[i];
      track.back().value[object.mesh.shapes().size()] = 1;
      object.mesh.edit_shapes().push_back(std::move(offsets));
    }
  }

  const Source& source_;
  Md2Header header_{};
  Loaded loaded_;
  ImportedMesh mesh_;
};

}  // namespace

Loaded read_md2(const Source& source) { return Md2Reader(source).read(); }

}  // namespace ved::io
