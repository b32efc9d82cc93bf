#include <map>

#include "io/codecs.hpp"
#include "io/color/colors.hpp"
#include "io/formats/gltf/glb_animation.hpp"
#include "io/formats/gltf/glb_cameras.hpp"
#include "io/formats/gltf/glb_colors.hpp"
#include "io/formats/gltf/glb_skin.hpp"
#include "io/writing/reduction.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/skin.hpp"

namespace ved::io {
namespace {

// Numbers that glTF takes from OpenGL.
enum class GltfMode { points = 0, lines = 1, triangles = 4 };

constexpr std::string_view in_array_buffer = R"(,"target":34962)";
constexpr std::string_view in_element_array_buffer = R"(,"target":34963)";

/// An object's polygons of one material and kind. For flat normals, each has its own corners.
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
  GltfPlan(const GltfScene& nodes, ColorStorage storage) : colors_(nodes.scene(), storage) {
    const Scene& scene = nodes.scene();
    std::vector<JsonList> children(scene.objects.size());
    for (const ObjectId id : scene.object_ids()) {
      const ObjectId parent = scene.objects[id].rig.parent;
      (parent.valid() ? children[parent] : roots_).add(std::to_string(id.value));
    }
    for (const ObjectId id : scene.object_ids()) {
      const std::string placement =
          nodes.placement_json(id) + children[id].member("children") + nodes.extras_json(id);
      if (const ObjectId original = nodes.original_of(id); original.valid()) {
        nodes_.add(R"({"name":)" + json_string(scene.objects[id].name) + placement +
                   mesh_members_[original] + '}');
      } else {
        add_object(scene.objects[id], placement);
      }
    }
    skins_ = nodes.lay_out_skin(layout_, last_numbers_);
    animations_ = lay_out_clips(scene, layout_, last_numbers_);
    colors_.lay_out_atlas(layout_);
  }

  const std::vector<Primitive>& primitives() const { return primitives_; }
  const GlbColors& colors() const { return colors_; }
  std::size_t binary_size() const { return layout_.binary_size; }

  /// What follows the primitives: the inverse bind matrices and the keys.
  const std::vector<float>& last_numbers() const { return last_numbers_; }

  std::string json() const {
    JsonList buffers;
    if (binary_size() > 0) buffers.add(fmt::format(R"({{"byteLength":{}}})", binary_size()));
    return fmt::format(
               R"({{"asset":{{"version":"2.0","generator":"ved"}},"scene":0,"scenes":[{{"name":"Scene"{}}}])",
               roots_.member("nodes")) +
           nodes_.member("nodes") + meshes_.member("meshes") + colors_.json() +
           cameras_.member("cameras") + skins_.member("skins") + animations_.member("animations") +
           layout_.accessors.member("accessors") + layout_.views.member("bufferViews") +
           buffers.member("buffers") + '}';
  }

 private:
  void add_object(const Object& object, const std::string& placement) {
    std::map<std::pair<std::uint32_t, GltfMode>, Primitive> parts;
    for (const PolygonId id : object.mesh.polygon_ids()) {
      const std::size_t corners = object.mesh.polygon(id).size();
      const GltfMode mode = corners == 1   ? GltfMode::points
                            : corners == 2 ? GltfMode::lines
                                           : GltfMode::triangles;
      Primitive& part = parts[{colors_.material_key(object.mesh.styles[id]), mode}];
      part.mesh = &object.mesh;
      part.mode = mode;
      part.polygons.push_back(id);
      part.first_corners.push_back(part.corner_count() + corners);
    }
    JsonList listed;
    for (auto& [key, part] : parts) {
      listed.add(describe(part, key.first));
      primitives_.push_back(std::move(part));
    }
    const std::string name = R"({"name":)" + json_string(object.name);
    std::string node = name + placement + node_camera_json(object, cameras_);
    if (listed.count > 0) {
      node += mesh_members_[ObjectId(nodes_.count)] =
          fmt::format(R"(,"mesh":{})", meshes_.add(name + listed.member("primitives") + '}'));
      if (is_skinned(object.mesh)) node += R"(,"skin":0)";
    }
    nodes_.add(node + '}');
  }

  std::string describe(const Primitive& part, std::uint32_t material_key) {
    std::string text = fmt::format(R"({{"mode":{},"material":{},)", static_cast<int>(part.mode),
                                   colors_.material(material_key));
    text += R"("attributes":{)" + add_attributes(part, part.mesh->dots);
    if (const std::optional<ColorAttribute> attribute = colors_.attribute()) {
      text += fmt::format(
          R"(,"{}":{})", attribute->name,
          layout_.add(gl_float, attribute->width, part.corner_count(), {}, in_array_buffer));
    }
    if (is_skinned(*part.mesh)) {
      for (const auto& [name, type] :
           {std::pair("JOINTS_0", gl_unsigned_short), std::pair("WEIGHTS_0", gl_float)}) {
        text += fmt::format(R"(,"{}":{})", name,
                            layout_.add(type, 4, part.corner_count(), {}, in_array_buffer));
      }
    }
    text += '}';
    if (part.mode == GltfMode::triangles) {
      text += fmt::format(R"(,"indices":{})", layout_.add(gl_unsigned_int, 1, part.index_count(),
                                                          {}, in_element_array_buffer));
    }
    JsonList targets;
    for (const SharedArray<Vec3>& shape : part.mesh->shapes())
      targets.add('{' + add_attributes(part, shape) + '}');
    return text + targets.member("targets") + '}';
  }

  /// `vectors` are the dots, or a shape's offsets.
  std::string add_attributes(const Primitive& part, const SharedArray<Vec3>& vectors) {
    Bounds box;
    for (const PolygonId id : part.polygons) {
      for (const DotId dot : part.mesh->polygon(id)) box.add(as_floats(vectors[dot]));
    }
    const std::string range =
        fmt::format(R"(,"min":[{}],"max":[{}])", to_text(box.min), to_text(box.max));
    std::string text = fmt::format(R"("POSITION":{})", add_vectors(part.corner_count(), range));
    if (part.mode == GltfMode::triangles)
      text += fmt::format(R"(,"NORMAL":{})", add_vectors(part.corner_count(), ""));
    return text;
  }

  std::size_t add_vectors(std::size_t count, std::string_view range) {
    return layout_.add(gl_float, 3, count, range, in_array_buffer);
  }

  std::vector<Primitive> primitives_;
  GlbColors colors_;
  std::map<ObjectId, std::string> mesh_members_;  ///< Of nodes, for those that repeat them.
  GltfLayout layout_;
  std::vector<float> last_numbers_;
  JsonList roots_;
  JsonList nodes_;
  JsonList meshes_;
  JsonList cameras_;
  JsonList skins_;
  JsonList animations_;
};

void write_vector(ByteBuffer& row, const glm::vec3& vector) {
  row.binary(vector.x, vector.y, vector.z);
}

void write_places(const Primitive& part, const SharedArray<Vec3>& vectors, Output& out) {
  out.rows(part.polygons.size(), [&](ByteBuffer& row, std::size_t i) {
    for (const DotId dot : part.mesh->polygon(part.polygons[i])) write_vector(row, vectors[dot]);
  });
}

/// glTF allows only unit normals.
Vec3 gltf_normal(const Outline& outline) {
  const Vec3 normal = unit_normal(outline);
  return normal == Vec3(0) ? Vec3(0, 0, 1) : normal;
}

void write_morph_target(const Primitive& part, const SharedArray<Vec3>& shape, Output& out) {
  write_places(part, shape, out);
  if (part.mode != GltfMode::triangles) return;
  out.rows(part.polygons.size(), [&, shaped = std::vector<Vec3>()](ByteBuffer& row,
                                                                   std::size_t i) mutable {
    shaped.clear();
    for (const DotId dot : part.mesh->polygon(part.polygons[i]))
      shaped.push_back(part.mesh->dots[dot] + shape[dot]);
    Vec3 area(0);
    for (std::size_t corner = 2; corner < shaped.size(); ++corner)
      area += glm::cross(shaped[corner - 1] - shaped[0], shaped[corner] - shaped[0]);
    const Vec3 change = area == Vec3(0) ? area : unit_or_zero(area) - gltf_normal(part.outline(i));
    for (std::size_t corner = 0; corner < shaped.size(); ++corner) write_vector(row, change);
  });
}

void write_weights(const Primitive& part, const GltfScene& nodes, Output& out) {
  const SharedArray<SkinWeights>& skin = skin_of(*part.mesh);
  const auto for_influences = [&](const auto& write) {
    out.rows(part.polygons.size(), [&](ByteBuffer& row, std::size_t i) {
      for (const DotId dot : part.mesh->polygon(part.polygons[i])) {
        for (const SkinWeights::Influence& influence : skin[dot].influences) write(row, influence);
      }
    });
  };
  for_influences([&](ByteBuffer& row, const SkinWeights::Influence& influence) {
    row.binary(influence.weight > 0 ? nodes.joint_number(influence.joint) : std::uint16_t{0});
  });
  for_influences([](ByteBuffer& row, const SkinWeights::Influence& influence) {
    row.binary(static_cast<float>(1.0 * influence.weight / full_weight));
  });
}

void write_primitive(const Primitive& part, const GltfScene& nodes, const GlbColors& colors,
                     Output& out) {
  write_places(part, part.mesh->dots, out);
  if (part.mode == GltfMode::triangles) {
    out.rows(part.polygons.size(), [&](ByteBuffer& row, std::size_t i) {
      const Outline outline = part.outline(i);
      const Vec3 normal = gltf_normal(outline);
      for (std::size_t corner = 0; corner < outline.size(); ++corner) write_vector(row, normal);
    });
  }
  if (colors.attribute()) {
    out.rows(part.polygons.size(), [&](ByteBuffer& row, std::size_t i) {
      colors.write_rows(part.mesh->styles[part.polygons[i]], part.outline(i).size(), row);
    });
  }
  if (is_skinned(*part.mesh)) write_weights(part, nodes, out);
  if (part.mode == GltfMode::triangles) {
    out.rows(part.polygons.size(),
             [&, triangulator = Triangulator()](ByteBuffer& row, std::size_t i) mutable {
               const std::uint32_t first = part.first_corners[i];
               for (const auto& [a, b, c] : triangulator.split(part.outline(i))) {
                 row.binary(first + a, first + b, first + c);
               }
             });
  }
  for (const SharedArray<Vec3>& shape : part.mesh->shapes()) write_morph_target(part, shape, out);
}

}  // namespace

void write_glb(const Scene& scene, Output& out) {
  const GltfScene nodes(with_camera_for_cuts(scene), out.dialect().skin);
  const GltfPlan plan(nodes, out.dialect().colors);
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
  for (const Primitive& part : plan.primitives()) write_primitive(part, nodes, plan.colors(), out);
  for (const float number : plan.last_numbers()) out.binary(number);
  out.text(plan.colors().atlas_bytes());
}

}  // namespace ved::io
