#include <algorithm>

#include "io/codecs.hpp"
#include "io/color/colors.hpp"
#include "io/writing/reduction.hpp"

namespace ved::io {
namespace {

/// Lines are PLY's edges; all other polygons, points too, are its faces. The types are the ones
/// that every program reads, unless the mesh needs wider ones.
struct PlyLayout {
  std::size_t edge_count = 0;
  bool long_lists = false;
  bool doubles = false;
  bool colors = true;
};

PlyLayout ply_layout(const Scene& scene, const Dialect& dialect) {
  const Mesh& mesh = scene.objects[0].mesh;
  PlyLayout layout{.colors = !dialect.bare_gray || !is_all_plain(scene)};
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.polygon(id).size() == 2) ++layout.edge_count;
    layout.long_lists |= mesh.polygon(id).size() > std::numeric_limits<std::uint8_t>::max();
  }
  layout.doubles = std::any_of(mesh.dots.begin(), mesh.dots.end(),
                               [](const Vec3& dot) { return as_floats(dot) != dot; });
  return layout;
}

void write_ply_header(const Mesh& mesh, const PlyLayout& layout, std::string_view encoding,
                      Output& out) {
  const std::string_view colors =
      !layout.colors ? "" : "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  out.text("ply\nformat ", encoding, " 1.0\ncomment ", written_by_ved, '\n');
  out.text("element vertex ", mesh.dot_count(), '\n');
  for (const std::string_view axis : axis_names) {
    out.text("property ", layout.doubles ? "double " : "float ", axis, '\n');
  }
  out.text("element face ", mesh.polygon_count() - layout.edge_count, "\nproperty list ",
           layout.long_lists ? "int" : "uchar", " int vertex_indices\n", colors);
  if (layout.edge_count > 0) {
    out.text("element edge ", layout.edge_count, "\nproperty int vertex1\nproperty int vertex2\n",
             colors);
  }
  out.text("end_header\n");
}

/// Calls `write(row, corners, color)` for the faces, and then for the edges.
template <class Write>
void write_ply_polygons(const Scene& scene, const PlyLayout& layout, Output& out,
                        const Write& write) {
  const Mesh& mesh = scene.objects[0].mesh;
  for (const bool edges : {false, true}) {
    if (edges && layout.edge_count == 0) return;
    out.rows(mesh.polygon_count(), [&](ByteBuffer& row, std::size_t i) {
      const auto corners = mesh.polygon(PolygonId(i));
      if (edges == (corners.size() == 2)) {
        write(row, corners, scene.palette[mesh.styles[i].color].color);
      }
    });
  }
}

void write_binary_ply(const Scene& scene, Output& out) {
  const Mesh& mesh = scene.objects[0].mesh;
  const PlyLayout layout = ply_layout(scene, out.dialect());
  write_ply_header(mesh, layout, "binary_little_endian", out);
  out.rows(mesh.dot_count(), [&](ByteBuffer& row, std::size_t i) {
    const auto write = [&](const auto& dot) { row.binary(dot.x, dot.y, dot.z); };
    layout.doubles ? write(mesh.dots[i]) : write(glm::vec3(mesh.dots[i]));
  });
  write_ply_polygons(scene, layout, out, [&](ByteBuffer& row, auto corners, Rgb color) {
    if (corners.size() != 2) {
      layout.long_lists ? row.binary(static_cast<std::int32_t>(corners.size()))
                        : row.binary(static_cast<std::uint8_t>(corners.size()));
    }
    for (const DotId dot : corners) row.binary(dot.value);
    if (layout.colors) row.binary(color.r, color.g, color.b);
  });
}

void write_text_ply(const Scene& scene, Output& out) {
  const Mesh& mesh = scene.objects[0].mesh;
  const PlyLayout layout = ply_layout(scene, out.dialect());
  write_ply_header(mesh, layout, "ascii", out);
  out.rows(mesh.dot_count(), [&](ByteBuffer& row, std::size_t i) { row.text(mesh.dots[i], '\n'); });
  write_ply_polygons(scene, layout, out, [&](ByteBuffer& row, auto corners, Rgb color) {
    if (corners.size() != 2) row.text(corners.size(), ' ');
    row.text(corners[0].value);
    for (const DotId dot : corners.subspan(1)) row.text(' ', dot.value);
    if (layout.colors) row.text(' ', color.r, ' ', color.g, ' ', color.b);
    row.text('\n');
  });
}

}  // namespace

void write_ply(const Scene& scene, Output& out) {
  (out.dialect().text ? write_text_ply : write_binary_ply)(scene, out);
}

}  // namespace ved::io
