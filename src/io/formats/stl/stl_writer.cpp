#include "io/codecs.hpp"
#include "io/streams/encoding.hpp"
#include "ved/geometry/triangulator.hpp"

namespace ved::io {
namespace {

/// The normal, then the corners.
using Facet = std::array<Vec3, 4>;

template <class WriteFacet>
void write_facets(const Mesh& mesh, Output& out, const WriteFacet& write_facet) {
  out.rows(mesh.polygon_count(),
           [&, triangulator = Triangulator()](ByteBuffer& row, std::size_t i) mutable {
             const Outline outline(mesh, PolygonId(i));
             for (const auto& [a, b, c] : triangulator.split(outline)) {
               const Vec3 normal = glm::cross(outline[b] - outline[a], outline[c] - outline[a]);
               write_facet(row, Facet{unit_or_zero(normal), outline[a], outline[b], outline[c]});
             }
           });
}

void write_binary_stl(const Scene& scene, Output& out) {
  const Mesh& mesh = scene.objects[0].mesh;
  std::uint32_t count = 0;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.is_face(id)) count += mesh.polygon(id).size() - 2;
  }
  std::string title =
      out.dialect().title.empty() ? own_stl_title(*out.dialect().up) : out.dialect().title;
  title.resize(80, ' ');
  out.text(title);
  out.binary(count);
  write_facets(mesh, out, [](ByteBuffer& row, const Facet& facet) {
    for (const glm::vec3 point : facet) row.binary(point.x, point.y, point.z);
    row.binary(std::uint16_t{0});
  });
}

void write_text_stl(const Scene& scene, Output& out) {
  const std::string name = on_one_line(scene.objects[0].name);
  out.text("solid ", name, '\n');
  write_facets(scene.objects[0].mesh, out, [](ByteBuffer& row, const Facet& facet) {
    row.text("facet normal ", facet[0], "\n  outer loop\n");
    for (int corner = 1; corner <= 3; ++corner) row.text("    vertex ", facet[corner], '\n');
    row.text("  endloop\nendfacet\n");
  });
  out.text("endsolid ", name, '\n');
}

}  // namespace

void write_stl(const Scene& scene, Output& out) {
  (out.dialect().text ? write_text_stl : write_binary_stl)(scene, out);
}

}  // namespace ved::io
