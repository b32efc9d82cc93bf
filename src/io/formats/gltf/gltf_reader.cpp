#include <numbers>

#include "io/animation/fallback.hpp"
#include "io/animation/rigging.hpp"
#include "io/formats/gltf/gltf_animation.hpp"
#include "io/formats/gltf/gltf_instances.hpp"
#include "io/formats/gltf/gltf_surface.hpp"
#include "io/formats/gltf/node_tree.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/isolated_read.hpp"
#include "io/reading/object_split.hpp"
#include "io/scene_checks.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/unicode.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::io {
namespace {

/// Primitives that were rounded to different grids have come apart where they met.
void close_cracks(std::span<const GltfPrimitive> primitives,
                  std::span<std::vector<Vec3>> positions) {
  double step = 0;
  for (const GltfPrimitive& primitive : primitives) step = std::max(step, primitive.grid_step());
  if (!(step > 0)) return;
  Mesh all;
  for (const std::vector<Vec3>& own : positions) {
    std::ranges::for_each(own, require_position);
    all.dots.edit().insert(all.dots.edit().end(), own.begin(), own.end());
  }
  const ops::Dots numbers = ops::weld(all, ops::all_dots(all), step * std::numbers::sqrt3).dots;
  auto number = numbers.begin();
  std::size_t met = 0;
  for (std::vector<Vec3>& own : positions) {
    const std::size_t met_before = met;
    for (Vec3& position : own) {
      if (*number < met_before) position = all.dots[*number];
      met = std::max<std::size_t>(met, *number++ + 1);
    }
  }
}

/// Makes an object of each node that has a mesh.
class GltfReader {
 public:
  GltfReader(const Source& source, GltfFile& file, Reading reading)
      : source_(source), file_(file), tree_(file), textures_(source, loaded_) {
    if (reading == Reading::animated) animation_ = read_gltf_animation(file, tree_);
  }

  Loaded read() {
    count_polygons();
    for (const std::size_t node : tree_.shown()) add_node(node);
    if (mesh_.dot_count() > 0) {
      loaded_.scene.objects = split_objects(mesh_.finish(loaded_), objects_, sources_);
    } else if (!animation_ || !animation_->has_joints()) {
      if (file_.is_from_ved()) return {};
      fail("the file holds no meshes");
    }
    std::vector<ObjectId> parts;
    if (animation_)
      parts = rig_objects(loaded_, bindings_, std::move(*animation_), source_.progress);
    mesh_.texturing().apply(loaded_, source_, sources_);
    if (!double_sided_.empty()) add_backs();
    if (animation_ && file_.is_from_ved()) restore_instances(loaded_.scene, file_, parts);
    // Another process hands back only meshes and rigs.
    if (!source_.isolated) share_repeated_meshes(loaded_.scene, file_, tree_, object_nodes_);
    loaded_.files_read.insert(loaded_.files_read.end(), file_.files_read().begin(),
                              file_.files_read().end());
    return std::move(loaded_);
  }

 private:
  JsonValue mesh_of(std::size_t node) const {
    const JsonValue index = file_.json()["nodes"].item(node)["mesh"];
    return index ? file_.entry("meshes", index) : index;
  }

  /// A small file can show one mesh many times, so the limits are tested before any is built.
  void count_polygons() {
    double vertices = 0;
    double triangles = 0;
    for (const std::size_t node : tree_.shown()) {
      const double instances = tree_.instance_count(node);
      for (const JsonValue& primitive : mesh_of(node)["primitives"].items()) {
        const auto rows = [&](const JsonValue& index) {
          return index ? file_.entry("accessors", index)["count"].count() : 0;
        };
        const std::size_t positions = rows(primitive["attributes"]["POSITION"]);
        vertices += positions;
        triangles +=
            instances *
            std::max(1.0, (primitive["indices"] ? rows(primitive["indices"]) : positions) / 3.0);
      }
      require_within_limits({.polygons = static_cast<std::size_t>(std::min(triangles, 1e18))});
      if (vertices > max_corners)
        require_within_limits({.corners = static_cast<std::size_t>(vertices)});
    }
    expected_polygons_ = triangles;
  }

  void add_node(std::size_t node) {
    const std::vector<JsonValue> primitives = mesh_of(node)["primitives"].items();
    if (primitives.empty()) return;
    const std::size_t first_polygon = mesh_.polygon_count();
    first_dot_ = mesh_.dot_count();
    std::optional<GltfBinder> binder;
    if (animation_) binder.emplace(file_, tree_, node);
    mesh_.start_joining();
    const std::vector<Mat4> instances = tree_.instances(node);
    std::vector<GltfPrimitive> shapes;
    std::vector<std::vector<Vec3>> positions;
    positions.reserve(primitives.size());
    for (const JsonValue& json : primitives)
      positions.push_back(tree_.shaped(node, shapes.emplace_back(file_, json)));
    if (shapes.size() > 1) close_cracks(shapes, positions);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const JsonValue& json = primitives[i];
      const GltfPrimitive& primitive = shapes[i];
      const JsonValue material =
          json["material"] ? file_.entry("materials", json["material"]) : JsonValue();
      const GltfSurface surface(file_, primitive, material, source_.path, textures_);

      const std::size_t first = mesh_.polygon_count();
      for (std::size_t copy = 0; copy < instances.size(); ++copy) {
        if (binder) binder->start(primitive, copy);
        add_polygons(primitive, positions[i], instances[copy], surface, binder);
      }
      if (!material["doubleSided"].flag() || primitive.corners_each() < 3) continue;
      for (std::size_t id = first; id < mesh_.polygon_count(); ++id) double_sided_.emplace_back(id);
    }
    if (mesh_.polygon_count() == first_polygon) return;
    const std::string_view name =
        tree_.name(node).empty() ? mesh_of(node)["name"].text("") : tree_.name(node);
    objects_.marks.push_back({objects_.names.size(), first_dot_, first_polygon});
    object_nodes_.push_back(node);
    if (binder) bindings_.push_back(std::move(binder->binding));
    objects_.names.push_back(name.empty() ? source_.object_name() : as_utf8(name));
    require_object_count(objects_.names.size());
  }

  void add_polygons(const GltfPrimitive& primitive, std::span<const Vec3> positions,
                    const Mat4& place, const GltfSurface& surface,
                    std::optional<GltfBinder>& binder) {
    const bool mirrored = glm::determinant(Mat3(place)) < 0 && primitive.corners_each() == 3;
    for (std::size_t number = 0; number < primitive.polygon_count(); ++number) {
      if (mesh_.polygon_count() % report_step == 0)
        report(source_.progress, std::min(1.0, mesh_.polygon_count() / expected_polygons_));
      std::array<std::uint32_t, 3> all = primitive.polygon(number);
      if (primitive.is_strip() && (all[0] == all[1] || all[1] == all[2] || all[0] == all[2]))
        continue;
      if (mirrored) std::swap(all[1], all[2]);
      const auto vertices = std::span(all).first(primitive.corners_each());
      for (const std::uint32_t vertex : vertices) {
        const Vec3 position(place * glm::dvec4(positions[vertex], 1));
        require_position(position);
        const std::uint32_t influences = binder ? binder->influence_sets[vertex] : 0;
        const DotId dot = mesh_.join_dot(position, influences);
        if (binder)
          binder->binding.bind_dot(dot - first_dot_, primitive.positions().row<Vec3>(vertex),
                                   influences);
        mesh_.add_corner(dot);
      }
      surface.close_polygon(mesh_, vertices);
    }
  }

  /// Many exporters call every material double-sided. A back that cannot be seen would only double
  /// the polygons.
  void add_backs() {
    MeshBuilder all;
    ops::Polygons candidates;
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      Mesh mesh = loaded_.scene.objects[i].mesh;
      for (const PolygonId id : mesh.polygon_ids()) {
        if (std::ranges::binary_search(double_sided_, sources_[i][id]))
          candidates.emplace_back(all.styles.size() + id);
      }
      mesh.layers = {};
      all.append(mesh);
    }
    const ops::Polygons faces =
        ops::with_visible_backs(all.finish(), candidates, Phase(source_.progress));
    auto face = faces.begin();
    for (std::size_t i = 0, first = 0; i < sources_.size(); first += sources_[i++].size()) {
      ops::Polygons own;
      for (; face != faces.end() && *face < first + sources_[i].size(); ++face)
        own.emplace_back(*face - first);
      if (!own.empty()) ops::make_two_sided(loaded_.scene.objects[i].mesh, own);
    }
    require_within_limits(loaded_.scene.counts());
  }

  const Source& source_;
  GltfFile& file_;
  NodeTree tree_;
  Loaded loaded_;
  Textures textures_;
  ImportedMesh mesh_;
  ObjectMarks objects_;
  std::vector<std::size_t> object_nodes_;
  PolygonSources sources_;
  ops::Polygons double_sided_;
  double expected_polygons_ = 0;
  std::size_t first_dot_ = 0;  ///< Of the object being read.
  std::optional<NodeAnimation> animation_;
  std::vector<Binding> bindings_;
};

/// Other programs give every model a tree of nodes. ved writes one only for parents, pivots and
/// shapes that the user has made.
bool has_own_rig(const GltfFile& file) {
  if (!file.is_from_ved()) return false;
  const auto is_rigged = [](const JsonValue& node) {
    return node["children"] || node["translation"] || node["rotation"] || node["extras"];
  };
  const auto has_shapes = [](const JsonValue& mesh) {
    return static_cast<bool>(mesh["primitives"].item(0)["targets"]);
  };
  return file.json()["animations"] || file.json()["skins"] ||
         std::ranges::any_of(file.json()["nodes"].items(), is_rigged) ||
         std::ranges::any_of(file.json()["meshes"].items(), has_shapes);
}

Loaded read_gltf_here(const Source& source, GltfFile& file) {
  const auto read = [&](Reading reading) { return GltfReader(source, file, reading).read(); };
  if (has_own_rig(file)) return animated_or_still(read, Keyless::kept);
  const bool has_rig = file.json()["animations"] || file.json()["skins"];
  return has_rig ? animated_or_still(read) : read(Reading::still);
}

}  // namespace

Loaded read_gltf(const Source& source) {
  GltfFile file(source);
  if (source.isolated) {
    if (file.json()["animations"]) allow_time_for_clips();
    if (file.json()["textures"]) allow_time_for_textures();
    // Draco packs about this many times as tightly as the formats that the time is meant for.
    constexpr std::size_t packing = 20;
    for (const JsonValue& buffer : file.json()["buffers"].items())
      allow_time_for(packing * buffer["byteLength"].count(0));
  }
  Loaded loaded = file.uses_extension(draco_extension) && !source.isolated
                      ? read_isolated(source)
                      : read_gltf_here(source, file);
  drop_the_rest(loaded);
  return loaded;
}

}  // namespace ved::io
