#include "ved/io/formats.hpp"

#include <algorithm>
#include <array>

#include "io/codecs.hpp"
#include "io/formats/v10/v10.hpp"
#include "io/scene_checks.hpp"
#include "io/writing/reduction.hpp"
#include "ved/base/error_context.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
#include "ved/ops/tidy.hpp"
#include "ved/platform/input_file.hpp"

namespace ved {
namespace io {
namespace {

struct Format {
  std::string_view extension;
  std::string_view label;
  Loaded (*read)(const Source&) = nullptr;
  void (*write)(const Scene&, Output&) = nullptr;
  std::optional<Holds> holds;  ///< Empty if it holds everything.
  Counts (*promised)(std::string_view start, std::size_t file_size) = nullptr;
  std::optional<Up> usual_up;  ///< Empty if the format says which way is up.
  Unit unit = Unit::none;
};

constexpr std::array formats{
    Format{".ved", "ved document", read_ved, write_ved},
    Format{".v10", "VED 1.x object", read_v10, write_v10, Holds{.objects = false}},
    Format{".obj", "Wavefront OBJ", read_obj, write_obj, Holds{.palette = true}, nullptr, Up::y},
    Format{".stl", "STL", read_stl, write_stl,
           Holds{.objects = false,
                 .polygons = false,
                 .lines = false,
                 .loose_dots = false,
                 .colors = false,
                 .doubles = false},
           promised_by_stl, Up::z, Unit::millimeter},
    Format{".ply", "Stanford PLY", read_ply, write_ply, Holds{.objects = false}, promised_by_ply,
           Up::y},
    Format{".off", "Geomview OFF", read_off, write_off, Holds{.objects = false}, promised_by_off,
           Up::y},
    Format{".glb",
           "Binary glTF",
           read_gltf,
           write_glb,
           Holds{.polygons = false,
                 .loose_dots = false,
                 .doubles = false,
                 .animation = true,
                 .instances = true},
           nullptr,
           {},
           Unit::meter},
    Format{.extension = ".gltf", .label = "glTF", .read = read_gltf, .unit = Unit::meter},
    Format{".fbx", "FBX", read_fbx},
    Format{".3ds", "3D Studio", read_with_assimp},
    Format{".dae", "COLLADA", read_with_assimp},
    Format{".lwo", "LightWave", read_lwo},
    Format{".md2", "Quake II", read_md2},
    Format{".vox", "MagicaVoxel", read_vox},
};

const auto format_infos = [] {
  std::array<FormatInfo, formats.size()> infos;
  std::transform(formats.begin(), formats.end(), infos.begin(), [](const Format& format) {
    return FormatInfo{format.extension, format.label, format.write != nullptr,
                      format.usual_up.has_value(), format.unit};
  });
  return infos;
}();

const Format* find_format(const Path& path) {
  const std::string extension = extension_of(path);
  for (const Format& format : formats) {
    if (format.extension == extension) return &format;
  }
  return nullptr;
}

enum class Access { read, write };

const Format& require_format(const Path& path, Access access) {
  const auto serves = [&](const Format& format) {
    return access == Access::read || format.write != nullptr;
  };
  const Format* found = find_format(path);
  if (found != nullptr && serves(*found)) return *found;
  std::vector<std::string_view> extensions;
  for (const Format& format : formats) {
    if (serves(format)) extensions.push_back(format.extension);
  }
  fail("{}: ved {} models whose names end in {}", path.string(),
       access == Access::read ? "reads" : "writes", list_of(extensions));
}

Counts promised_counts(const Format& format, std::string_view start, std::size_t file_size) {
  try {
    return format.promised != nullptr ? format.promised(start, file_size) : Counts();
  } catch (const Error&) {
    return {};  // The reader will say what is wrong, and where.
  }
}

Loaded read_source(const Format& format, const Source& source, std::optional<Up> up = {}) {
  return naming_file(source.path, [&] {
    Loaded loaded = format.read(source);
    if (format.usual_up)
      loaded.dialect.up = up.value_or(loaded.dialect.up.value_or(*format.usual_up));
    if (loaded.dialect.up == Up::z) turn_up_axis(loaded.scene, Up::y);
    report(source.progress, 1);
    return loaded;
  });
}

/// A scene as a file will hold it.
struct Prepared {
  Scene scene;
  Notes losses;
  Dialect dialect;
};

Prepared prepare(const Scene& original, const Format& format, const SaveOptions& options,
                 Progress* progress = nullptr) {
  Prepared prepared{original, {}, options.dialect};
  auto& [scene, losses, dialect] = prepared;
  dialect.up = format.usual_up ? dialect.up.value_or(*format.usual_up) : Up::y;
  if (format.write != write_obj && format.write != write_glb)
    dialect.colors = ColorStorage::materials;
  if (options.scale) scale_scene(scene, *options.scale);
  if (std::optional<Holds> holds = format.holds) {
    const bool must_split = dialect.triangles && format.usual_up && holds->polygons;
    holds->doubles |= dialect.text && format.write == write_stl;
    holds->polygons &= !must_split;
    holds->instances &= !dialect.skin;
    if (!options.is_copy) note_mirror_loss(scene, losses);
    reduce(scene, *holds, losses);
    stop_if_canceled(progress);
    for (Object& object : scene.objects) {
      if (must_split)
        ops::triangulate(object.mesh, ops::all_polygons(object.mesh), Phase(progress));
    }
  }
  require_valid(scene);
  if (dialect.up == Up::z) turn_up_axis(scene, Up::z);
  if (format.write == write_v10) {
    fit_to_v10(scene, !options.scale && !dialect.own_size, losses);
  } else if (format.holds && format.holds->colors &&
             (!format.holds->palette || dialect.colors != ColorStorage::materials)) {
    note_palette_loss(scene, losses);
  }
  const bool has_title =
      dialect.title.find_first_not_of(std::string_view(" \0", 2)) != std::string::npos;
  if (has_title && (format.write != write_stl || dialect.text))
    losses.emplace_back("the STL's title is not kept");
  return prepared;
}

Encoded write_scene(const Scene& scene, const Path& path, Medium medium, const SaveOptions& options,
                    Progress* progress) {
  const Format& format = require_format(path, Access::write);
  const Prepared prepared =
      naming_file(path, [&] { return prepare(scene, format, options, progress); });
  const Counts counts = prepared.scene.counts();
  Output out(path, medium, prepared.dialect, options.face_order, counts.dots + counts.polygons,
             progress);
  format.write(prepared.scene, out);
  return {out.commit(), prepared.losses};
}

}  // namespace

Loaded read_any(const Source& source) {
  return require_format(source.path, Access::read).read(source);
}

std::string Source::object_name() const { return as_utf8(path.stem().string()); }

}  // namespace io

void Loaded::drop(std::string_view what) {
  complete = false;
  if (std::find(dropped.begin(), dropped.end(), what) == dropped.end()) dropped.emplace_back(what);
}

Dialect dialect_to_save(Dialect asked, const Dialect& read, bool is_own_file) {
  asked.own_size = read.own_size;
  if (!is_own_file) return asked;
  asked.text |= read.text;
  asked.linear_colors |= read.linear_colors;
  asked.bare_gray = read.bare_gray;
  asked.title = read.title;
  if (!asked.up) asked.up = read.up;
  return asked;
}

std::span<const FormatInfo> model_formats() { return io::format_infos; }

std::optional<FormatInfo> format_of(const Path& path) {
  const io::Format* format = io::find_format(path);
  if (format == nullptr) return std::nullopt;
  return io::format_infos[format - io::formats.data()];
}

Loaded load_scene(const Path& path, Progress* progress, std::optional<Up> up,
                  TextureReading textures) {
  const io::Format& format = io::require_format(path, io::Access::read);
  const InputFile file(path, max_model_file_bytes, [&](std::string_view start, std::size_t size) {
    report(progress, 0);
    require_within_limits(io::promised_counts(format, start, size));
  });
  return io::read_source(format,
                         {.bytes = file.bytes(),
                          .path = path,
                          .on_disk = true,
                          .progress = progress,
                          .textures = textures},
                         up);
}

Loaded parse_scene(std::string_view bytes, const Path& name) {
  return io::read_source(io::require_format(name, io::Access::read), {bytes, name});
}

Notes losses_on_save(const Scene& scene, const Path& path, const SaveOptions& options) {
  const io::Format& format = io::require_format(path, io::Access::write);
  return naming_file(path, [&] { return io::prepare(scene, format, options).losses; });
}

Notes save_scene(const Scene& scene, const Path& path, const SaveOptions& options,
                 Progress* progress) {
  return io::write_scene(scene, path, io::Medium::file, options, progress).losses;
}

Encoded encode_scene(const Scene& scene, const Path& name, const SaveOptions& options,
                     Progress* progress) {
  return io::write_scene(scene, name, io::Medium::memory, options, progress);
}

}  // namespace ved
