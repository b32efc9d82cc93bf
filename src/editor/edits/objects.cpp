#include "editor/edits/objects.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace ved::edits {
namespace {

/// "Cube 2" is {"Cube", 2}, and "Cube" is {"Cube", 1}.
std::pair<std::string_view, std::int64_t> stem_and_number(std::string_view name) {
  const std::size_t space = name.rfind(' ');
  if (space == std::string_view::npos) return {name, 1};
  const auto number = parse_integer(name.substr(space + 1));
  if (!number || *number < 1 || *number > 1'000'000'000) return {name, 1};
  return {name.substr(0, space), *number};
}

class NameBook {
 public:
  void note(const std::string& name) {
    taken_.insert(name);
    const auto [stem, number] = stem_and_number(name);
    std::int64_t& highest = highest_[std::string(stem)];
    highest = std::max(highest, number);
  }

  std::string unused_like(const std::string& name) {
    const std::string stem(stem_and_number(name).first);
    return taken_.contains(name) ? fmt::format("{} {}", stem, highest_[stem] + 1) : name;
  }

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, std::int64_t> highest_;
};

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
  NameBook names;
  for (const Object& object : work.scene.objects) names.note(object.name);
  std::vector<ObjectId> ids;
  for (Object& object : objects) {
    object.name = names.unused_like(object.name);
    names.note(object.name);
    ids.push_back(work.active = ObjectId(work.scene.objects.size()));
    work.scene.objects.push_back(std::move(object));
  }
  return ids;
}

void erase_objects(Workspace& work, const std::vector<ObjectId>& ids) {
  const auto is_erased = [&](ObjectId id) {
    return std::binary_search(ids.begin(), ids.end(), id);
  };
  std::vector<Object>& objects = work.scene.objects;
  for (Object& object : objects) {
    ObjectId& parent = object.rig.parent;
    while (parent.valid() && is_erased(parent)) parent = objects[parent].rig.parent;
  }
  std::vector<Object> kept;
  Selection selection{work.selection.mode};
  ObjectId active(0);
  for (const ObjectId id : work.scene.object_ids()) {
    if (is_erased(id)) continue;
    const ObjectId now(kept.size());
    if (id <= work.active) active = now;
    if (work.selection.parts.contains(id)) selection.parts[now] = work.selection.parts[id];
    ObjectId& parent = kept.emplace_back(std::move(objects[id])).rig.parent;
    if (parent.valid())
      parent = ObjectId(parent - (std::lower_bound(ids.begin(), ids.end(), parent) - ids.begin()));
  }
  work.active = kept.empty() ? ObjectId() : active;
  work.selection = std::move(selection);
  objects = std::move(kept);
}

ObjectId named_object(Edit& edit) {
  Workspace& work = edit.work;
  if (edit.args.has("object"))
    work.active = object_numbered(work.scene, edit.args.integer("object"));
  if (!work.active.valid()) throw Error(needs_object(work));
  return work.active;
}

ObjectId receiving_object(Workspace& work) {
  return work.active.valid() ? work.active : add_object(work, {.name = "Object"});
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
