#include <algorithm>

#include "io/codecs.hpp"
#include "io/encoding.hpp"
#include "io/formats/mtl.hpp"
#include "ved/model/text.hpp"

namespace ved::io {
namespace {

std::string library_stem(const Path& obj) {
  constexpr std::size_t max_length = 200;
  std::string stem = on_one_line(trim(obj.stem().string()).substr(0, max_length));
  std::replace_if(
      stem.begin(), stem.end(), [](char letter) { return letter == '#' || letter == '\\'; }, '_');
  return stem;
}

/// Without colors if there is no such file. Empty if it is not ours.
std::optional<OwnLibrary> library_at(const Path& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return OwnLibrary();
  try {
    return as_own_library(read_file(path, max_mtl_file_bytes));
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Other OBJ files may use a library that is there already, and so does the old OBJ until it is
/// replaced. So one of ours only ever gains colors, and anyone else's is left alone.
void write_library(const Scene& scene, Output& out) {
  ColorSet wanted;
  for (const ColorIndex index : colors_in_use(scene))
    wanted.insert(scene.palette[index].color.hex());
  if (wanted.empty()) return;

  const Path obj = follow_links(out.path());
  for (int attempt = 1;; ++attempt) {
    const std::string name =
        library_stem(obj) + (attempt == 1 ? "" : fmt::format("-{}", attempt)) + ".mtl";
    const std::optional<OwnLibrary> before = library_at(obj.parent_path() / name);
    if (!before || before->colors.size() + wanted.size() > max_materials) continue;
    OwnLibrary library{before->colors, out.dialect().srgb_only};
    library.colors.insert(wanted.begin(), wanted.end());
    if (library != *before) out.set_companion(obj.parent_path() / name, mtl_text(library));
    return out.text("mtllib ", name, '\n');
  }
}

std::string obj_name(std::string_view name) {
  std::string line(trim(on_one_line(name)));
  if (line.ends_with('\\')) line.back() = '_';  // It would swallow the next line.
  return line.empty() ? "object" : line;
}

void write_obj_polygons(const Mesh& mesh, const Palette& palette, std::size_t first_dot,
                        Output& out) {
  out.rows(mesh.polygon_count(), [&](ByteBuffer& row, std::size_t i) {
    const ColorIndex color = mesh.styles[i].color;
    if (i == 0 || color != mesh.styles[i - 1].color) {
      row.text("usemtl ", material_name(palette[color].color), '\n');
    }
    const auto corners = mesh.polygon(PolygonId(i));
    row.text(corners.size() == 1 ? 'p' : corners.size() == 2 ? 'l' : 'f');
    for (const DotId dot : corners) row.text(' ', static_cast<std::uint32_t>(first_dot + dot));
    row.text('\n');
  });
}

}  // namespace

void write_obj(const Scene& scene, Output& out) {
  out.text("# ", written_by_ved, '\n');
  write_library(scene, out);
  std::size_t first_dot = 1;
  for (const Object& object : scene.objects) {
    const Mesh& mesh = object.mesh;
    out.text("o ", obj_name(object.name), '\n');
    out.rows(mesh.dot_count(),
             [&](ByteBuffer& row, std::size_t i) { row.text("v ", mesh.dots[i], '\n'); });
    write_obj_polygons(mesh, scene.palette, first_dot, out);
    first_dot += mesh.dot_count();
  }
}

}  // namespace ved::io
