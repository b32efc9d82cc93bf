#include "ved/model/evaluation.hpp"

#include <algorithm>

#include "model/instancing.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

Mesh placed(Mesh mesh, const Affine& placement) {
  for (Vec3& dot : mesh.dots.edit()) dot = placement(dot);
  if (!mirrors(placement)) return mesh;
  const auto corners = mesh.corners.edit().begin();
  for (const PolygonId id : mesh.polygon_ids())
    std::reverse(corners + mesh.starts[id] + 1, corners + mesh.starts[id + 1]);
  return mesh;
}

/// It fills all of `baked` but the placement.
void add_occurrences(BakedMesh& baked, const Object& object) {
  auto& [mesh, stored_dots, stored_polygons, first_image] = baked;
  const Mesh& half = object.mesh;
  for (const DotId dot : half.dot_ids()) stored_dots.push_back(dot);
  if (!object.mirror) {
    for (const PolygonId id : half.polygon_ids()) stored_polygons.push_back(id);
    return;
  }
  MeshBuilder whole = MeshBuilder::with_dots_of(half);
  std::vector<DotId> twin = stored_dots;
  for (const DotId dot : half.dot_ids()) {
    if (object.mirror->holds(half.dots[dot])) continue;
    twin[dot] = whole.add_dot(object.mirror->reflect(half.dots[dot]), dot);
    stored_dots.push_back(dot);
  }
  const auto in_plane = [&](PolygonId id) {
    return std::ranges::all_of(half.polygon(id), [&](DotId dot) { return twin[dot] == dot; });
  };
  for (const PolygonId id : half.polygon_ids()) {
    if (half.is_face(id) && in_plane(id)) continue;
    whole.add_polygon(half.polygon(id), half.styles[id]);
    stored_polygons.push_back(id);
  }
  first_image = stored_polygons.size();
  for (const PolygonId id : half.polygon_ids()) {
    if (in_plane(id)) continue;
    // The first corner stays first, so that a warped polygon and its twin fold alike.
    const auto corners = half.polygon(id);
    whole.corners.push_back(twin[corners[0]]);
    for (std::size_t i = corners.size() - 1; i > 0; --i) whole.corners.push_back(twin[corners[i]]);
    whole.close_polygon(half.styles[id]);
    stored_polygons.push_back(id);
  }
  mesh = whole.finish();
  if (mesh.layers.empty()) return;
  if (const auto& images = object.rig.mirror_joints; is_skinned(mesh)) {
    reassign_weights(
        mesh, [&](ObjectId joint) { return images.contains(joint) ? images.at(joint) : joint; },
        DotId(half.dot_count()));
  }
  mesh.layers.map_vectors(
      ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return dot >= half.dot_count(); }),
      [&](Vec3 vector) {
        vector[index_of(object.mirror->axis)] *= -1;
        return vector;
      });
}

Counts baked_counts_of(const Object& object) {
  const Mesh& half = object.mesh;
  Counts counts = half.counts();
  if (!object.mirror) return counts;
  const auto on_plane = [&](DotId dot) { return object.mirror->holds(half.dots[dot]); };
  for (const DotId dot : half.dot_ids()) counts.dots += on_plane(dot) ? 0 : 1;
  for (const PolygonId id : half.polygon_ids()) {
    if (!std::ranges::all_of(half.polygon(id), on_plane)) {
      ++counts.polygons;
      counts.corners += half.polygon(id).size();
    } else if (half.is_face(id)) {
      --counts.polygons;
      counts.corners -= half.polygon(id).size();
    }
  }
  return counts;
}

}  // namespace

Mesh placed_mesh(Mesh mesh, const Affine& placement) {
  if (!mesh.layers.empty()) {
    mesh.layers.map_vectors(ids_where<DotId>(mesh.dot_count(), [](DotId) { return true; }),
                            [&](const Vec3& vector) { return placement.linear * vector; });
  }
  return placed(std::move(mesh), placement);
}

BakedMesh::BakedMesh(const Object& object) : mesh(object.mesh), first_image(mesh.polygon_count()) {
  add_occurrences(*this, object);
  if (object.placement) mesh = placed(std::move(mesh), *object.placement);
}

Mesh baked_mesh(const Object& object) {
  if (object.mirror) return BakedMesh(object).mesh;
  return object.placement ? placed(object.mesh, *object.placement) : object.mesh;
}

Counts baked_counts(const Scene& scene) {
  Counts all;
  for (const Scene evaluated = evaluated_scene(scene, {});
       const Object& object : evaluated.objects) {
    const Counts each = baked_counts_of(object);
    const std::size_t times = 1 + object.copies.size();
    all = {all.dots + times * each.dots, all.polygons + times * each.polygons,
           all.corners + times * each.corners};
  }
  return all;
}

Scene with_baked_meshes(Scene scene) {
  for (Object& object : scene.objects) {
    object.mesh = baked_mesh(object);
    object.mirror.reset();
    object.rig.mirror_joints.clear();
    object.placement.reset();
  }
  return scene;
}

Scene baked_scene(Scene scene) { return with_baked_meshes(without_instances(std::move(scene))); }

Scene posed_scene(Scene scene, const Moment& moment) {
  // The halves of a mirror are joined at rest, so that every pose has the same dots.
  scene = baked_scene(evaluated_scene(with_baked_meshes(std::move(scene)), moment));
  for (Object& object : scene.objects) {
    object.mesh.edit_shapes().clear();
    set_skin(object.mesh, {});
    object.rig = {};
  }
  scene.clips.clear();
  return scene;
}

Mesh merged_mesh(const Scene& scene) {
  if (has_instances(scene)) return merged_mesh(without_instances(evaluated_scene(scene, {})));
  if (scene.objects.size() == 1) return baked_mesh(scene.objects[0]);
  MeshBuilder merged;
  merged.reserve(scene.counts());
  for (const Object& object : scene.objects) merged.append(baked_mesh(object));
  return merged.finish();
}

}  // namespace ved
