#pragma once

#include <optional>

#include "ved/editor/command.hpp"
#include "ved/workbench/tool.hpp"

namespace ved {

/// The place on which a new object stands.
struct Footing {
  Vec3 point{0};
  std::optional<Vec3> normal;  ///< Of the face that it is on.
  ObjectId object;             ///< That has that face.
};

/// Remembers the faces that were clicked, for new objects to stand on.
class Footings {
 public:
  explicit Footings(Workbench& bench) : bench_(bench) {}

  /// Call after a click has given its commands. It counts until the next command.
  void note_click(const Pointer& pointer);

  /// The same for a click that moved the cursor. It also counts while the cursor stays there.
  void note_cursor(const Footing& footing);
  void forget() { clicked_ = under_cursor_ = std::nullopt; }

  /// The face that was just clicked, or the one that is selected, or else the cursor, if it has
  /// been moved.
  std::optional<Footing> chosen() const;

  /// Without a choice, that is the floor.
  Footing current() const;

  /// Shows the place on a face that was just clicked.
  void sketch(Sketch& marks) const;

 private:
  void keep_click(const std::optional<Footing>& footing);
  std::optional<Footing> just_clicked() const;
  std::optional<Footing> selected_face() const;

  Workbench& bench_;
  std::optional<Footing> clicked_;
  std::uint64_t clicked_version_ = 0;
  std::optional<Footing> under_cursor_;
};

/// How much smaller than usual a shape must start, to suit the object that it stands on.
double share_that_fits(const Scene& scene, const Footing& footing, double usual_size);

/// A command that adds an object, with the arguments that stand it there.
Invocation standing_on(const Footing& footing, Invocation invocation);

}  // namespace ved
