#pragma once

#include "ved/editor/census.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/selection.hpp"
#include "ved/platform/files.hpp"

namespace ved {

/// Everything that an edit command reads and changes. Copies share their arrays.
struct Workspace {
  Scene scene;
  Selection selection;
  ObjectId active;  ///< Takes new dots, and numbers in commands. Valid unless there is no object.
  Vec3 cursor{0};
  ColorIndex color = 1;  ///< For new polygons.
  Scene clipboard;
  std::uint32_t keys_given = 0;  ///< To objects.
  Moment moment;                 ///< In a clip, moving things sets keys at this time.
  Path folder;  ///< The document's, where its template lies. Empty for the working folder.
  bool is_confined = false;  ///< A Lua script runs the commands, so no name may lead to a file.
  Census census;
  AnimationBounds animation_bounds;

  bool operator==(const Workspace&) const = default;
};

}  // namespace ved
