#include <map>

#include "io/codecs.hpp"
#include "io/colors.hpp"
#include "io/encoding.hpp"
#include "io/formats/gltf/accessor.hpp"
#include "io/reduction.hpp"
#include "ved/model/text.hpp"
#include "ved/model/triangulator.hpp"

namespace ved::io {
namespace {

// Numbers that glTF takes from OpenGL.
enum class GltfMode { points = 0, lines = 1, triangles = 4 };

constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

/// A JSON array being filled.
struct JsonList {
  std::string items;
  std::size_t count = 0;

  /// Returns the item's index.
  std::size_t add(std::string_view item) {
    items.append(count > 0 ? "," : "").append(item);
    return count++;
  }

  /// As a member after another, or nothing: glTF forbids empty arrays.
  std::string member(std::string_view key) const {
    return count == 0 ? "" : fmt::format(R"(,"{}":[{}])", key, items);
  }
};

/// An object's polygons of one color and kind. For flat normals, each has its own corners.
struct Primitive {
  const Mesh* mesh = nullptr;
  GltfMode mode = GltfMode::triangles;
  std::vector<PolygonId> polygons;
  std::vector<std::uint32_t> first_corners{0};  ///< Of each polygon, then the corner count.

  Outline outline(std::size_t i) const { return {*mesh, polygons[i]}; }
  std::size_t corner_count() const { return first_corners.back(); }
  std::size_t index_count() const { return 3 * (corner_count() - 2 * polygons.size()); }
};

/// The JSON part, which lays out the binary part that `write_primitive` then fills.
class GltfPlan {
 public:
  explicit GltfPlan(const Scene& scene) {
    for (const Object& object : scene.objects) add_object(object, scene.palette);
  }

  const std::vector<Primitive>& primitives() const { return primitives_; }
  std::size_t binary_size() const { return binary_size_; }

  std::string json() const {
    JsonList buffers;
    if (binary_size_ > 0) buffers.add(fmt::format(R"({{"byteLength":{}}})", binary_size_));
    return fmt::format(
               R"({{"asset":{{"version":"2.0","generator":"ved"}},"scene":0,"scenes":[{{"name":"Scene"{}}}])",
               roots_.member("nodes")) +
           nodes_.member("nodes") + meshes_.member("meshes") + materials_.member("materials") +
           accessors_.member("accessors") + views_.member("bufferViews") +
           buffers.member("buffers") + '}';
  }

 private:
  void add_object(const Object& object, const Palette& palette) {
    std::map<std::pair<std::uint32_t, GltfMode>, Primitive> parts;
    for (const PolygonId id : object.mesh.polygon_ids()) {
      const std::size_t corners = object.mesh.polygon(id).size();
      const GltfMode mode = corners == 1   ? GltfMode::points
                            : corners == 2 ? GltfMode::lines
                                           : GltfMode::triangles;
      Primitive& part = parts[{palette[object.mesh.styles[id].color].color.hex(), mode}];
      part.mesh = &object.mesh;
      part.mode = mode;
      part.polygons.push_back(id);
      part.first_corners.push_back(part.corner_count() + corners);
    }
    JsonList listed;
    for (auto& [key, part] : parts) {
      listed.add(describe(part, Rgb::from_hex(key.first)));
      primitives_.push_back(std::move(part));
    }
    const std::string name = R"({"name":)" + json_string(object.name);
    std::string node = name;
    if (listed.count > 0) {
      node += fmt::format(R"(,"mesh":{})", meshes_.add(name + listed.member("primitives") + '}'));
    }
    roots_.add(std::to_string(nodes_.add(node + '}')));
  }

  std::string describe(const Primitive& part, Rgb color) {
    Bounds box;
    for (const PolygonId id : part.polygons) {
      for (const DotId dot : part.mesh->polygon(id)) box.add(as_floats(part.mesh->dots[dot]));
    }
    const std::string range =
        fmt::format(R"(,"min":[{}],"max":[{}])", to_text(box.min), to_text(box.max));
    std::string text =
        fmt::format(R"({{"mode":{},"material":{},)", static_cast<int>(part.mode), material(color));
    text += fmt::format(R"("attributes":{{"POSITION":{})", add_vectors(part.corner_count(), range));
    if (part.mode != GltfMode::triangles) return text + "}}";
    text += fmt::format(R"(,"NORMAL":{}}})", add_vectors(part.corner_count(), ""));
    return text + fmt::format(R"(,"indices":{}}})", add_indices(part.index_count()));
  }

  std::size_t material(Rgb color) {
    const auto [entry, is_new] = material_numbers_.try_emplace(color.hex(), materials_.count);
    if (is_new) {
      materials_.add(fmt::format(
          R"({{"name":"rgb_{}","pbrMetallicRoughness":{{"baseColorFactor":[{},1],"metallicFactor":0}}}})",
          to_text(color), to_text(to_linear(to_channels(color)))));
    }
    return entry->second;
  }

  std::size_t add_vectors(std::size_t count, std::string_view range) {
    return accessors_.add(
        fmt::format(R"({{"bufferView":{},"componentType":{},"type":"VEC3","count":{}{}}})",
                    add_view(count * sizeof(glm::vec3), gl_array_buffer), gl_float, count, range));
  }

  std::size_t add_indices(std::size_t count) {
    return accessors_.add(fmt::format(
        R"({{"bufferView":{},"componentType":{},"type":"SCALAR","count":{}}})",
        add_view(count * sizeof(std::uint32_t), gl_element_array_buffer), gl_unsigned_int, count));
  }

  std::size_t add_view(std::size_t size, int target) {
    const std::size_t offset = std::exchange(binary_size_, binary_size_ + size);
    return views_.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{},"target":{}}})",
                                  offset, size, target));
  }

  std::vector<Primitive> primitives_;
  std::map<std::uint32_t, std::size_t> material_numbers_;
  std::size_t binary_size_ = 0;
  JsonList roots_;
  JsonList nodes_;
  JsonList meshes_;
  JsonList materials_;
  JsonList accessors_;
  JsonList views_;
};

void write_primitive(const Primitive& part, Output& out) {
  const auto write_vector = [](ByteBuffer& row, const glm::vec3& vector) {
    row.binary(vector.x, vector.y, vector.z);
  };
  out.rows(part.polygons.size(), [&](ByteBuffer& row, std::size_t i) {
    const Outline outline = part.outline(i);
    for (std::size_t corner = 0; corner < outline.size(); ++corner)
      write_vector(row, outline[corner]);
  });
  if (part.mode != GltfMode::triangles) return;

  out.rows(part.polygons.size(), [&](ByteBuffer& row, std::size_t i) {
    const Outline outline = part.outline(i);
    Vec3 normal = unit_normal(outline);
    if (normal == Vec3(0)) normal.z = 1;  // glTF allows only unit normals.
    for (std::size_t corner = 0; corner < outline.size(); ++corner) write_vector(row, normal);
  });
  out.rows(part.polygons.size(),
           [&, triangulator = Triangulator()](ByteBuffer& row, std::size_t i) mutable {
             const std::uint32_t first = part.first_corners[i];
             for (const auto& [a, b, c] : triangulator.split(part.outline(i))) {
               row.binary(first + a, first + b, first + c);
             }
           });
}

}  // namespace

void write_glb(const Scene& scene, Output& out) {
  const GltfPlan plan(scene);
  std::string json = plan.json();
  json.append((4 - json.size() % 4) % 4, ' ');

  constexpr std::size_t header_bytes = 12;
  constexpr std::size_t chunk_header_bytes = 8;
  const std::size_t size = header_bytes + chunk_header_bytes + json.size() +
                           (plan.binary_size() > 0 ? chunk_header_bytes + plan.binary_size() : 0);
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    fail("{}: the model is too large for a GLB file, which ends at 4 GiB", out.path().string());
  }
  out.text("glTF");
  out.binary(std::uint32_t{2}, static_cast<std::uint32_t>(size),
             static_cast<std::uint32_t>(json.size()));
  out.text("JSON", json);
  if (plan.binary_size() == 0) return;
  out.binary(static_cast<std::uint32_t>(plan.binary_size()));
  out.text("BIN", '\0');
  for (const Primitive& part : plan.primitives()) write_primitive(part, out);
}

}  // namespace ved::io
