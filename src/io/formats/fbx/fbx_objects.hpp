#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/fbx/fbx_element.hpp"
#include "ved/base/error.hpp"
#include "ved/base/vector.hpp"

// An FBX file is a flat list of objects, such as models, meshes, materials and curves. Connections
// plug one object into another, or into one of another's properties.

namespace ved::io {

struct FbxObject;

struct FbxLink {
  const FbxObject* object = nullptr;
  std::string_view property;  ///< Of the object that receives the connection, or empty.
};

struct FbxObject {
  const FbxElement& element;
  const FbxElement& defaults;  ///< The template for its kind.
  std::vector<FbxLink> inputs;
  std::vector<FbxLink> outputs;

  std::string_view kind() const { return element.name; }     ///< "Model"
  std::string_view type() const { return element.text(2); }  ///< "LimbNode"
  std::string name() const;

  /// Its values start at place 4.
  const FbxElement& property(std::string_view name) const;

  /// They refuse numbers that are not finite.
  double number(std::string_view name, double fallback) const;
  Vec3 vector(std::string_view name, const Vec3& fallback) const;

  /// In the order of their connections. Without a type, any will do.
  std::vector<const FbxObject*> inputs_of(std::string_view kind, std::string_view type = {}) const;

  /// The first that is plugged into a property, or null.
  const FbxObject* input_at(std::string_view name) const;
};

class FbxObjects {
 public:
  /// The file must outlive it.
  explicit FbxObjects(const FbxFile& file);
  FbxObjects(const FbxObjects&) = delete;

  const FbxFile& file() const { return file_; }

  /// The topmost models are its inputs, and the file's settings are its properties.
  const FbxObject& scene() const { return objects_.front(); }

  std::vector<const FbxObject*> all_of(std::string_view kind) const;

 private:
  const FbxFile& file_;
  std::deque<FbxObject> objects_;
};

/// Adds a note, unless it is there already.
void note_once(Notes& notes, std::string note);

}  // namespace ved::io
