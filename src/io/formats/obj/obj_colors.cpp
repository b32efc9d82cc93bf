#include "io/formats/obj/obj_colors.hpp"

#include "io/codecs.hpp"
#include "io/color/atlas.hpp"
#include "io/formats/obj/obj_names.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/io/image_file.hpp"
#include "ved/ops/parts.hpp"

namespace ved::io {
namespace {

/// By its hash (FNV-1a) we know an atlas that nobody has changed since we wrote it.
std::string atlas_library_heading(std::string_view picture) {
  std::uint32_t hash = 0x811c9dc5;
  for (const char byte : picture) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x01000193;
  return fmt::format("# {}, for the atlas {:08x}\n", written_by_ved, hash);
}

/// Lines and points show no texture in most programs, so they have materials of their own.
void write_atlas_library(const Scene& scene, const ColorAtlas& atlas, Output& out) {
  if (!out.is_file()) fail("an OBJ with an atlas is three files, so it needs a file name");
  ColorSet plain;
  for (const Object& object : scene.objects) {
    for (const PolygonId id : object.mesh.polygon_ids()) {
      if (!object.mesh.is_face(id))
        plain.insert(scene.palette[object.mesh.styles[id].color].color.hex());
    }
  }
  const Path obj = follow_links(out.path());
  for (int attempt = 1;; ++attempt) {
    const std::string stem =
        library_stem(obj) + (attempt == 1 ? "-atlas" : fmt::format("-atlas-{}", attempt));
    const Path library = obj.parent_path() / (stem + ".mtl");
    const Path picture = obj.parent_path() / (stem + ".png");
    const std::optional<std::string> old_library = side_file_at(library);
    const std::optional<std::string> old_picture = side_file_at(picture);
    if (!old_library || !old_picture) continue;
    const bool is_free = old_library->empty() && old_picture->empty();
    if (!is_free && !old_library->starts_with(atlas_library_heading(*old_picture))) continue;
    const std::string png = encode_png(atlas.image());
    out.add_companion(picture, png);
    out.add_companion(
        library, fmt::format("{}\nnewmtl colors\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd {}.png\n{}",
                             atlas_library_heading(png), stem, material_definitions(plain)));
    return out.text("mtllib ", stem, ".mtl\n");
  }
}

class OneMaterialWriter {
 public:
  OneMaterialWriter(const Scene& scene, Output& out) : palette_(scene.palette), out_(out) {
    if (out.dialect().colors == ColorStorage::atlas) atlas_.emplace(scene);
    out.text("# ", written_by_ved, atlas_ ? "" : vertex_colors_mark, '\n');
    if (!atlas_) return;
    write_atlas_library(scene, *atlas_, out);
    for (std::size_t swatch = 0; swatch < atlas_->swatch_count(); ++swatch) {
      const Vec2 place = atlas_->middle_of(swatch);
      out.text("vt ", place.x, ' ', 1 - place.y, '\n');
    }
  }

  void write(const Object& object) {
    const Mesh& mesh = object.mesh;
    out_.text("o ", obj_name(object.name), '\n');
    const std::vector<Vertex> vertices = vertices_of(mesh);
    out_.rows(vertices.size(), [&](ByteBuffer& row, std::size_t i) {
      row.text("v ", mesh.dots[vertices[i].first]);
      if (!atlas_) {
        const Vec3 channels = to_channels(Rgb::from_hex(vertices[i].second));
        row.text(fmt::format(" {:.6f} {:.6f} {:.6f}", channels.x, channels.y, channels.z));
      }
      row.text('\n');
    });
    out_.rows(mesh.polygon_count(), [&](ByteBuffer& row, std::size_t i) {
      const Vec3 normal = unit_normal({mesh, PolygonId(i)});
      const Vec3 shown = (normal == Vec3(0) ? Vec3(0, 0, 1) : normal) + 0.0;
      row.text(fmt::format("vn {:.6f} {:.6f} {:.6f}\n", shown.x, shown.y, shown.z));
    });
    out_.text("s off\n");
    out_.rows(mesh.polygon_count(), [&](ByteBuffer& row, std::size_t i) {
      write_polygon(mesh, PolygonId(i), vertices, row);
    });
    first_vertex_ += vertices.size();
    first_normal_ += mesh.polygon_count();
  }

 private:
  using Vertex = std::pair<DotId, std::uint32_t>;  ///< A dot, and its color if it has one.

  Rgb color_of(const Mesh& mesh, PolygonId id) const {
    return palette_[mesh.styles[id].color].color;
  }

  Vertex vertex_at(const Mesh& mesh, PolygonId id, DotId dot) const {
    return {dot, atlas_ ? 0 : color_of(mesh, id).hex()};
  }

  std::vector<Vertex> vertices_of(const Mesh& mesh) const {
    std::vector<Vertex> vertices;
    const ops::Marks used = ops::used_dots(mesh);
    for (const DotId dot : mesh.dot_ids()) {
      if (!used[dot]) vertices.emplace_back(dot, plain_color.hex());
    }
    for (const PolygonId id : mesh.polygon_ids()) {
      for (const DotId dot : mesh.polygon(id)) vertices.push_back(vertex_at(mesh, id, dot));
    }
    return sorted_unique(std::move(vertices));
  }

  void write_polygon(const Mesh& mesh, PolygonId id, std::span<const Vertex> vertices,
                     ByteBuffer& row) const {
    const bool is_face = mesh.is_face(id);
    if (atlas_ && !(is_face && id > 0 && mesh.is_face(PolygonId(id - 1))))
      row.text("usemtl ", is_face ? "colors" : material_name(color_of(mesh, id)), '\n');
    row.text(is_face ? 'f' : mesh.polygon(id).size() == 2 ? 'l' : 'p');
    for (const DotId dot : mesh.polygon(id)) {
      const auto vertex = std::ranges::lower_bound(vertices, vertex_at(mesh, id, dot));
      row.text(' ', first_vertex_ + (vertex - vertices.begin()));
      if (!is_face) continue;
      row.text('/');
      if (atlas_) row.text(1 + atlas_->swatch_of(color_of(mesh, id)));
      row.text('/', first_normal_ + id);
    }
    row.text('\n');
  }

  const Palette& palette_;
  Output& out_;
  std::optional<ColorAtlas> atlas_;
  std::size_t first_vertex_ = 1;
  std::size_t first_normal_ = 1;
};

}  // namespace

void write_obj_with_one_material(const Scene& scene, Output& out) {
  OneMaterialWriter writer(scene, out);
  for (const Object& object : scene.objects) writer.write(object);
}

void join_color_copies(Mesh& mesh) {
  ops::Dots originals;
  ops::Dots copies;
  for (const DotId dot : mesh.dot_ids()) {
    const bool is_copy = dot > 0 && mesh.dots[dot] == mesh.dots[dot - 1];
    originals.push_back(is_copy ? originals.back() : dot);
    if (is_copy) copies.push_back(dot);
  }
  if (copies.empty()) return;
  for (DotId& dot : mesh.corners.edit()) dot = originals[dot];
  ops::erase_dots(mesh, copies);
}

}  // namespace ved::io
