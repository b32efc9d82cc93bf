#include "editor/edits/objects/instancing.hpp"

#include <algorithm>

#include "editor/edits/animation/skins.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::edits {
namespace {

/// The nearest object that is an ancestor of all of them, if there is one.
ObjectId common_ancestor(const Scene& scene, std::span<const ObjectId> objects) {
  std::vector<ObjectId> line;
  std::map<ObjectId, std::size_t> meets;  // Where an object's own line joins that one.
  const auto parent_of = [&](ObjectId id) { return scene.objects[id].rig.parent; };
  for (ObjectId id = objects[0]; id.valid();) {
    id = parent_of(id);
    meets[id] = line.size();
    line.push_back(id);
  }
  std::size_t highest = 0;
  for (const ObjectId object : objects) {
    std::vector<ObjectId> passed;
    ObjectId id = parent_of(object);
    for (; !meets.contains(id); id = parent_of(id)) passed.push_back(id);
    for (const ObjectId one : passed) meets[one] = meets.at(id);
    highest = std::max(highest, meets.at(id));
  }
  return line[highest];
}

}  // namespace

Contents::Contents(const Scene& stored)
    : stored_count_(stored.objects.size()),
      scene_(without_instances(evaluated_scene(stored, {}))),
      hierarchy_(scene_) {}

Vec3 Contents::base_of(std::span<const ObjectId> objects) const {
  Bounds box;
  for (const ObjectId object : objects) {
    for (const ObjectId id : family_of(object)) box.add(own_bounds(scene_.objects[id]));
  }
  return box.empty() ? Vec3(0) : Vec3(box.center().x, box.min.y, box.center().z);
}

Mesh Contents::merged(std::span<const ObjectId> family) const {
  MeshBuilder all;
  for (const ObjectId id : family) {
    if (scene_.objects[id].hidden && !scene_.objects[family[0]].hidden) continue;
    const Mesh mesh = baked_mesh(scene_.objects[id]);
    all.append({mesh.dots, mesh.starts, mesh.corners, mesh.styles});
  }
  return all.finish();
}

Mesh Contents::mesh_of(ObjectId object) const { return merged(family_of(object)); }

Mesh Contents::own_mesh_of(ObjectId object) const {
  std::vector<ObjectId> family{object};
  std::ranges::copy_if(hierarchy_.children_of(object), std::back_inserter(family),
                       [&](ObjectId id) { return id >= stored_count_; });
  return merged(family);
}

std::vector<ObjectId> objects_to_instance(const Workspace& work) {
  std::vector<ObjectId> ids =
      outermost(work.scene, without_joints(work.scene, objects_in_scope(work)));
  if (ids.empty()) fail("a joint cannot have instances; select the model that it moves");
  return ids;
}

InstanceMaker::InstanceMaker(const Scene& scene, const Contents& contents, ObjectId original) {
  const Object& object = scene.objects[original];
  const auto is_stored = [&](ObjectId id) { return id < scene.objects.size(); };
  if (object.instance && std::ranges::count_if(contents.family_of(original), is_stored) == 1) {
    model_ = object;
  } else {
    model_ = {.name = object.name,
              .rig = {.parent = object.rig.parent,
                      .pivot = object.rig.pivot.value_or(contents.base_of(std::array{original}))},
              .instance = Instance{original}};
  }
  model_.hidden = false;
}

Object InstanceMaker::make(const Affine& change) const {
  Object object = model_;
  if (change == Affine()) return object;
  object.instance->transform = change * object.instance->transform;
  transform_rig(object.rig, change);
  return object;
}

void add_instances(Workspace& work, std::vector<Object> instances) {
  select_only(work, add_objects(work, std::move(instances)));
}

void require_room_for_objects(const Scene& scene, std::size_t more) {
  if (scene.objects.size() + more > max_objects)
    fail("a document holds at most {}", counted(max_objects, "object"));
}

ObjectId group_objects(Workspace& work, std::vector<ObjectId> objects, std::string name) {
  const Scene old = work.scene;
  objects = outermost(old, std::move(objects));
  const ObjectId parent = common_ancestor(old, objects);
  const auto carries = [](const auto& entry) { return entry.second.carries(); };
  for (const ObjectId id : objects) {
    for (ObjectId above = old.objects[id].rig.parent; above != parent;
         above = old.objects[above].rig.parent) {
      if (std::ranges::none_of(old.objects[above].rig.motions, carries)) continue;
      fail("{} would no longer move with {}; select that too, or change the parent first",
           old.objects[id].name, old.objects[above].name);
    }
  }
  const ObjectId group = add_object(
      work, {.name = std::move(name),
             .rig = {.parent = parent, .pivot = without_noise(Contents(old).base_of(objects))}});
  for (const ObjectId id : objects) work.scene.objects[id].rig.parent = group;
  select_only(work, std::array{group});
  return group;
}

}  // namespace ved::edits
