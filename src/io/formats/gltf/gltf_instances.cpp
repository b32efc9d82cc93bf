#include "io/formats/gltf/gltf_instances.hpp"

#include <algorithm>

#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"

namespace ved::io {
namespace {

/// Reading may have treated the two differently, as when only one of them shows its back.
bool is_placed_copy(const Mesh& copy, const Mesh& original, const Affine& transform) {
  if (copy.corners != original.corners || copy.starts != original.starts ||
      copy.dot_count() != original.dot_count() || mirrors(transform) ||
      !std::ranges::equal(copy.styles, original.styles, {}, &Style::color, &Style::color))
    return false;
  const double tolerance = 1e-6 * glm::length(bounds(copy).size());
  return std::ranges::equal(copy.dots, original.dots, [&](const Vec3& dot, const Vec3& source) {
    return glm::distance(dot, transform(source)) <= tolerance;
  });
}

}  // namespace

void restore_instances(Scene& scene, const GltfFile& file, std::span<const ObjectId> parts) {
  const std::vector<JsonValue> nodes = file.json()["nodes"].items();
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const JsonValue json = nodes[node]["extras"]["instance"];
    if (!json || !parts[node].valid()) continue;
    const std::size_t source = json["of"].count();
    if (source >= parts.size() || !parts[source].valid()) json["of"].refuse("the number of a node");
    Affine transform{.offset = json["move"].numbers(Vec3(0))};
    for (int i = 0; i < 3; ++i)
      transform.linear[i] = json[axis_names[i]].numbers(transform.linear[i]);
    scene.objects[parts[node]].instance = {parts[source], transform};
  }
  validate_instances(scene);
}

void share_repeated_meshes(Scene& scene, const GltfFile& file, const NodeTree& tree,
                           std::span<const std::size_t> nodes) {
  std::map<std::size_t, std::vector<ObjectId>> users;
  const Scene read = scene;
  for (const ObjectId id : IdRange<ObjectId>(nodes.size())) {
    const Object& object = read.objects[id];
    if (object.mesh.layers.empty() && !object.rig.is_joint)
      users[file.json()["nodes"].item(nodes[id])["mesh"].count()].push_back(id);
  }
  const Hierarchy hierarchy(read);
  const auto place_of = [&](ObjectId id) {
    return Affine{Mat3(tree.place(nodes[id])), Vec3(tree.place(nodes[id])[3])};
  };
  // An instance would show its source's children and keys too.
  const auto can_be_source = [&](ObjectId id) {
    return hierarchy.children_of(id).empty() && read.objects[id].rig.motions.empty();
  };
  std::size_t room = max_objects - std::min(read.objects.size(), max_objects);
  for (const auto& [mesh, ids] : users) {
    const auto source = std::ranges::find_if(ids, can_be_source);
    const std::optional<Affine> back =
        source == ids.end() ? std::nullopt : inverse_of(place_of(*source));
    for (const ObjectId id : ids) {
      if (!back || id == *source || room == 0) continue;
      const Affine transform = place_of(id) * *back;
      if (!inverse_of(transform) ||
          !is_placed_copy(read.objects[id].mesh, read.objects[*source].mesh, transform))
        continue;
      Object& object = scene.objects[id];
      object.mesh = {};
      object.instance = {*source, transform};
      if (!object.rig.pivot) object.rig.pivot = place_of(id).offset;
      --room;
    }
  }
}

}  // namespace ved::io
