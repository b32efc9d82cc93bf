#include "io/codecs.hpp"
#include "io/encoding.hpp"
#include "ved/model/text.hpp"

namespace ved::io {
namespace {

/// A JSON array with each item on lines of its own.
template <class Item>
void write_list(Output& out, std::string_view indent, std::size_t count, const Item& item) {
  out.text('[');
  out.rows(count, [&](ByteBuffer& row, std::size_t i) {
    if (i > 0) row.text(',');
    row.text('\n', indent, "  ");
    item(row, i);
  });
  if (count > 0) out.text('\n', indent);
  out.text(']');
}

void write_triple(ByteBuffer& out, const Vec3& vector) {
  out.text('[', vector.x, ',', vector.y, ',', vector.z, ']');
}

void write_ved_polygon(ByteBuffer& out, const Mesh& mesh, PolygonId id) {
  out.text(R"({"dots":)");
  char separator = '[';
  for (const DotId dot : mesh.polygon(id)) out.text(std::exchange(separator, ','), dot.value);
  out.text(R"(],"color":)", mesh.styles[id].color);
  if (mesh.styles[id].hidden()) out.text(R"(,"hidden":true)");
  out.text('}');
}

void write_ved_object(Output& out, const Object& object) {
  const Mesh& mesh = object.mesh;
  out.text("{\n    \"name\": ", json_string(object.name));
  if (object.hidden) out.text(",\n    \"hidden\": true");
  if (object.mirror) {
    out.text(",\n    \"mirror\": {\"axis\":\"", name_of(axis_names, object.mirror->axis),
             R"(","at":)", object.mirror->at, '}');
  }
  out.text(",\n    \"dots\": ");
  write_list(out, "    ", mesh.dot_count(),
             [&](ByteBuffer& row, std::size_t i) { write_triple(row, mesh.dots[i]); });
  out.text(",\n    \"polygons\": ");
  write_list(out, "    ", mesh.polygon_count(),
             [&](ByteBuffer& row, std::size_t i) { write_ved_polygon(row, mesh, PolygonId(i)); });
  out.text("\n  }");
}

void write_reference(ByteBuffer& out, const ReferenceImage& image) {
  out.text(R"({"side":")", name_of(side_names, image.side), R"(","name":)", json_string(image.name),
           R"(,"center":[)", image.center.x, ',', image.center.y, R"(],"height":)", image.height,
           R"(,"opacity":)", image.opacity, ",\n     \"file\":\"",
           encode_base64({image.file.data(), image.file.size()}), "\"}");
}

}  // namespace

void write_ved(const Scene& scene, Output& out) {
  out.text("{\n  \"format\": \"ved\",\n  \"version\": ", ved_version);
  if (!scene.target.empty()) out.text(",\n  \"target\": ", json_string(scene.target));

  out.text(",\n  \"light\": {\"direction\":");
  write_triple(out, scene.light.direction);
  out.text(R"(,"ambient":)", scene.light.ambient, R"(,"maximum":)", scene.light.maximum, '}');

  out.text(",\n  \"palette\": ");
  write_list(out, "  ", scene.palette.size(), [&](ByteBuffer& row, std::size_t i) {
    const Ramp& ramp = scene.palette.ramps[i];
    row.text(R"({"color":")", to_text(ramp.color), R"(","shadow":")", to_text(ramp.shadow), "\"}");
  });

  out.text(",\n  \"objects\": [");
  for (const ObjectId id : scene.object_ids()) {
    if (id > 0) out.text(", ");
    write_ved_object(out, scene.objects[id]);
  }
  out.text(']');

  if (!scene.references.empty()) {
    out.text(",\n  \"references\": ");
    write_list(out, "  ", scene.references.size(),
               [&](ByteBuffer& row, std::size_t i) { write_reference(row, scene.references[i]); });
  }
  out.text("\n}\n");
}

}  // namespace ved::io
