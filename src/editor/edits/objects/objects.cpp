#include "editor/edits/objects/objects.hpp"

#include <algorithm>

#include "editor/edits/animation/inherited_motion.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/objects/unique.hpp"

namespace ved::edits {
namespace {

template <class IdType>
std::vector<IdType> existing(const Numbers& numbers, std::size_t count, std::string_view noun) {
  std::vector<IdType> ids;
  for (const std::uint32_t number : numbers) {
    if (number >= count) {
      fail("there is no {} {}: the object has {}", noun, number, counted(count, noun));
    }
    ids.emplace_back(number);
  }
  return ids;
}

}  // namespace

std::string checked_name(std::string_view text) {
  const std::string_view name = trim(text);
  const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == 0x7f; };
  if (name.empty() || name.size() > 200 || std::any_of(name.begin(), name.end(), is_control)) {
    fail("a name must be one line of 1 to 200 bytes");
  }
  return std::string(name);
}

ObjectId add_object(Workspace& work, Object object) {
  return add_objects(work, {std::move(object)}).front();
}

std::vector<ObjectId> add_objects(Workspace& work, std::vector<Object> objects) {
  work.census.name_apart(work.scene.objects, objects);
  std::vector<ObjectId> ids;
  for (Object& object : objects) {
    ids.push_back(work.active = ObjectId(work.scene.objects.size()));
    work.scene.objects.push_back(std::move(object));
  }
  return ids;
}

void hand_down_motion(Edit& edit, std::span<const ObjectId> leaving) {
  Scene& scene = edit.work.scene;
  for (const ObjectId id : hand_down_motion(scene, leaving, edit.progress)) {
    const Object& object = std::as_const(scene).objects[id];
    if (object.mesh.dots.empty()) {
      fail(
          "{} shears one of its children, which the child's own keys cannot do; give the child "
          "another parent first",
          object.name);
    }
    edit.notes.push_back(
        fmt::format("{} stays as an empty object, because it shears one of its children, which the "
                    "child's own keys cannot do",
                    object.name));
  }
}

void erase_objects(Edit& edit, const std::vector<ObjectId>& ids) {
  const auto goes = [&](ObjectId id) { return std::ranges::binary_search(ids, id); };
  hand_over_sources(edit.work, goes, std::not_fn(goes), edit.notes);
  hand_up_weights(edit, ids);
  hand_down_motion(edit, ids);
  Workspace& work = edit.work;
  const Objects& objects = work.scene.objects;
  Objects kept;
  Selection selection{work.selection.mode};
  ObjectId active(0);
  const auto renumbered = [&](ObjectId id) {
    const auto place = std::ranges::lower_bound(ids, id);
    const bool is_gone = !id.valid() || (place != ids.end() && *place == id);
    return is_gone ? ObjectId() : ObjectId(id - (place - ids.begin()));
  };
  for (const ObjectId id : work.scene.object_ids()) {
    if (std::binary_search(ids.begin(), ids.end(), id)) continue;
    const ObjectId now(kept.size());
    if (id <= work.active) active = now;
    if (work.selection.parts.contains(id)) selection.parts[now] = work.selection.parts[id];
    kept.push_back_from(objects, id);
    const Object& object = objects[id];
    if (renumbered(object.rig.parent) != object.rig.parent || is_skinned(object.mesh) ||
        object.rig.lens ||
        (object.instance && renumbered(object.instance->source) != object.instance->source))
      renumber_references(kept.back(), renumbered);
  }
  work.active = kept.empty() ? ObjectId() : active;
  work.selection = std::move(selection);
  work.scene.objects = std::move(kept);
}

ObjectId named_object(Edit& edit) {
  Workspace& work = edit.work;
  if (edit.args.has("object"))
    work.active = object_numbered(work.scene, edit.args.integer("object"));
  if (!work.active.valid()) throw Error(needs_object(work));
  return work.active;
}

ObjectId receiving_object(Workspace& work) {
  const Objects& objects = work.scene.objects;
  const bool takes_dots =
      work.active.valid() && !objects[work.active].instance && !objects[work.active].rig.lens;
  return takes_dots ? work.active : add_object(work, {.name = "Object"});
}

ObjectId object_numbered(const Scene& scene, std::size_t number) {
  if (number >= scene.objects.size()) {
    fail("there is no object {}: the document has {}", number,
         counted(scene.objects.size(), "object"));
  }
  return ObjectId(number);
}

Dots dots_numbered(const Mesh& mesh, const Numbers& numbers) {
  return existing<DotId>(numbers, mesh.dot_count(), "dot");
}

Polygons polygons_numbered(const Mesh& mesh, const Numbers& numbers) {
  return existing<PolygonId>(numbers, mesh.polygon_count(), "polygon");
}

}  // namespace ved::edits
