#include "io/formats/fbx/fbx_objects.hpp"

#include <algorithm>
#include <map>

#include "io/streams/encoding.hpp"
#include "ved/base/unicode.hpp"
#include "ved/model/limits.hpp"

namespace ved::io {
namespace {

constexpr std::size_t first_property_value = 4;

}  // namespace

// As text it is "Model::arm". In binary the name comes first, and ends in a zero.
std::string FbxObject::name() const {
  const std::string_view both = element.text(1);
  if (const std::size_t end = both.find('\0'); end != std::string_view::npos)
    return as_utf8(both.substr(0, end));
  const std::size_t colons = both.find("::");
  return as_utf8(colons == std::string_view::npos ? both : both.substr(colons + 2));
}

const FbxElement& FbxObject::property(std::string_view name) const {
  for (const FbxElement* holder : {&element, &defaults}) {
    for (const FbxElement& entry : (*holder)["Properties70"].children) {
      if (entry.text() == name) return entry;
    }
  }
  static const FbxElement missing;
  return missing;
}

double FbxObject::number(std::string_view name, double fallback) const {
  return vector(name, Vec3(fallback)).x;
}

Vec3 FbxObject::vector(std::string_view name, const Vec3& fallback) const {
  const FbxElement& entry = property(name);
  Vec3 value;
  for (int i = 0; i < 3; ++i) value[i] = entry.number(first_property_value + i, fallback[i]);
  if (!within_limits(value))
    fail("{} has a {} that is not finite, or too large", excerpt(this->name()), excerpt(name));
  return value;
}

std::vector<const FbxObject*> FbxObject::inputs_of(std::string_view kind,
                                                   std::string_view type) const {
  std::vector<const FbxObject*> found;
  for (const auto& [object, into] : inputs) {
    if (into.empty() && object->kind() == kind && (type.empty() || object->type() == type))
      found.push_back(object);
  }
  return found;
}

const FbxObject* FbxObject::input_at(std::string_view name) const {
  const auto found = std::ranges::find(inputs, name, &FbxLink::property);
  return found == inputs.end() ? nullptr : found->object;
}

FbxObjects::FbxObjects(const FbxFile& file) : file_(file) {
  static const FbxElement none;
  std::map<std::string_view, const FbxElement*> templates;
  for (const FbxElement& kind : file.root["Definitions"].children)
    templates.emplace(kind.text(), &kind["PropertyTemplate"]);

  objects_.push_back({file.root["GlobalSettings"], none});
  std::map<std::int64_t, FbxObject*> by_id{{0, &objects_.back()}};
  for (const FbxElement& element : file.root["Objects"].children) {
    const auto found = templates.find(element.name);
    objects_.push_back({element, found == templates.end() ? none : *found->second});
    by_id.emplace(element.integer(), &objects_.back());
  }
  for (const FbxElement& connection : file.root["Connections"].children) {
    // The other kinds lead from a property, and do not bear on the model.
    if (connection.text() != "OO" && connection.text() != "OP") continue;
    const auto from = by_id.find(connection.integer(1));
    const auto to = by_id.find(connection.integer(2));
    if (from == by_id.end() || to == by_id.end()) continue;
    to->second->inputs.push_back({from->second, connection.text(3)});
    from->second->outputs.push_back({to->second, connection.text(3)});
  }
}

std::vector<const FbxObject*> FbxObjects::all_of(std::string_view kind) const {
  std::vector<const FbxObject*> found;
  for (const FbxObject& object : objects_) {
    if (object.kind() == kind) found.push_back(&object);
  }
  return found;
}

void note_once(Notes& notes, std::string note) {
  if (std::ranges::find(notes, note) == notes.end()) notes.push_back(std::move(note));
}

}  // namespace ved::io
