#include <algorithm>
#include <optional>

#include "io/animation/fallback.hpp"
#include "io/animation/rigging.hpp"
#include "io/codecs.hpp"
#include "io/formats/fbx/fbx_deformers.hpp"
#include "io/formats/fbx/fbx_surface.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/object_split.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"

// Assimp can read FBX too, but it gives neither the interpolation of keys nor the way in which a
// model inherits its parent's scale, and it misplaces models that have pivots.

namespace ved::io {
namespace {

std::vector<Vec3> vertices_in(const FbxElement& element) {
  const std::vector<double> numbers = element.numbers();
  require_within_limits({.dots = numbers.size() / 3});
  std::vector<Vec3> vertices(numbers.size() / 3);
  for (std::size_t i = 0; i < vertices.size(); ++i)
    vertices[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  return vertices;
}

/// Calls `visit` for each run of a list of vertices. The last of a run is stored as -1 - n.
template <class Visit>
void for_each_outline(const std::vector<double>& corners, std::size_t vertex_count,
                      const Visit& visit) {
  FbxPolygon polygon;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const bool is_last = corners[i] < 0;
    polygon.vertices.push_back(
        require_fbx_index(is_last ? -1 - corners[i] : corners[i], vertex_count, "a polygon"));
    if (!is_last && i + 1 < corners.size()) continue;
    visit(polygon);
    ++polygon.number;
    polygon.first_corner = i + 1;
    polygon.vertices.clear();
  }
}

/// Makes an object of each model that has a mesh.
class FbxReader {
 public:
  FbxReader(const FbxObjects& objects, const Source& source, Reading reading)
      : source_(source),
        materials_(objects, source, loaded_),
        tree_(objects, reading == Reading::animated ? read_fbx_takes(objects, loaded_.notes)
                                                    : std::vector<FbxTake>()),
        is_rigged_(reading == Reading::animated &&
                   (!tree_.takes().empty() || tree_.animation.has_joints())) {}

  Loaded read() {
    std::size_t done = 0;
    for (const FbxTree::Entry& entry : tree_.entries()) {
      report(source_.progress, 1.0 * done++ / tree_.entries().size());
      const std::vector<const FbxObject*> shown = entry.model.object().inputs_of("Geometry");
      if (shown.size() > 1)
        note_once(loaded_.notes, "of a model's several meshes, only the first is read");
      if (!shown.empty()) add_object(entry, *shown[0]);
    }
    PolygonSources sources;
    if (mesh_.dot_count() > 0) {
      loaded_.scene.objects = split_objects(mesh_.finish(loaded_), objects_, sources);
    } else if (!is_rigged_ || !tree_.animation.has_joints()) {
      fail("the file holds no meshes");
    }
    if (is_rigged_) {
      tree_.animation.tidy();
      rig_objects(loaded_, bindings_, std::move(tree_.animation), source_.progress);
    }
    mesh_.texturing().apply(loaded_, source_, sources);
    return std::move(loaded_);
  }

 private:
  void add_object(const FbxTree::Entry& entry, const FbxObject& geometry) {
    const bool is_line = geometry.type() == "Line";
    if (!is_line && geometry.type() != "Mesh")
      return note_once(loaded_.notes, "free-form curves and surfaces are left out");
    const std::vector<double> corners =
        geometry.element[is_line ? "PointsIndex" : "PolygonVertexIndex"].numbers();
    if (corners.empty()) return;
    const std::vector<Vec3> vertices =
        vertices_in(geometry.element[is_line ? "Points" : "Vertices"]);
    const FbxDeformers deformers(tree_, entry, geometry, vertices.size(), loaded_.notes);
    std::vector<std::uint32_t> influence_sets;
    if (is_rigged_) {
      bindings_.push_back(deformers.binding(vertices, influence_sets));
      deformers.add_morph_weights(tree_.animation);
    }
    const std::size_t first_dot = mesh_.dot_count();
    objects_.marks.push_back({objects_.names.size(), first_dot, mesh_.polygon_count()});
    const std::string name = entry.model.object().name();
    objects_.names.push_back(name.empty() ? source_.object_name() : name);
    mesh_.start_joining();

    std::vector<DotId> dots(vertices.size());
    const auto add_corner = [&](std::size_t vertex) {
      if (!dots[vertex].valid()) {
        const Vec3 position = deformers.default_place(vertex, vertices[vertex]);
        require_position(position);
        const std::uint32_t influences = is_rigged_ ? influence_sets[vertex] : 0;
        dots[vertex] = mesh_.join_dot(position, influences);
        if (is_rigged_)
          bindings_.back().bind_dot(dots[vertex] - first_dot, vertices[vertex], influences);
      }
      mesh_.add_corner(dots[vertex]);
    };
    FbxSurface surface(entry.model.object(), geometry.element, materials_);
    const bool is_mirrored = deformers.mirrors();
    std::vector<std::size_t> taken;
    for_each_outline(corners, vertices.size(), [&](const FbxPolygon& polygon) {
      if (polygon.number % report_step == 0) stop_if_canceled(source_.progress);
      const auto close = [&] {
        for (const std::size_t corner : taken) add_corner(polygon.vertices[corner]);
        surface.close_polygon(mesh_, polygon, taken);
      };
      const std::size_t count = polygon.vertices.size();
      taken.clear();
      for (std::size_t i = 0; i < count; ++i) {
        if (is_line && i > 1) {
          close();
          taken = {i - 1};
        }
        taken.push_back(is_mirrored && !is_line && i > 0 ? count - i : i);
      }
      close();
    });
  }

  const Source& source_;
  Loaded loaded_;
  FbxMaterials materials_;
  FbxTree tree_;
  bool is_rigged_;
  ImportedMesh mesh_;
  ObjectMarks objects_;
  std::vector<Binding> bindings_;
};

}  // namespace

Loaded read_fbx(const Source& source) {
  if (source.bytes.empty()) fail("the file is empty");
  std::string storage;
  const FbxFile file = is_binary_fbx(source.bytes)
                           ? parse_binary_fbx(source.bytes)
                           : parse_text_fbx(decode_text(source.bytes, storage));
  if (file.version == 0) fail("it is not an FBX file, or its header is missing");
  if (file.version < 7000) {
    fail("it is FBX {:.1f}, but ved reads only FBX 7, of 2011 and later; export it again",
         static_cast<double>(file.version) / 1000);
  }
  const FbxObjects objects(file);
  Loaded loaded = animated_or_still(
      [&](Reading reading) { return FbxReader(objects, source, reading).read(); });
  drop_the_rest(loaded);
  return loaded;
}

}  // namespace ved::io
