#pragma once

#include <functional>
#include <variant>

#include "ved/editor/command.hpp"
#include "ved/ops/elements.hpp"

namespace ved::edits {

using ops::Dots;
using ops::Edges;
using ops::Polygons;

/// Some elements of one object, or all of it.
struct WholeObject {};
using Picks = std::variant<Dots, Edges, Polygons, WholeObject>;

/// One object, and what a command is to work on in it. Read the lists before changing the mesh.
class Part {
 public:
  Part(Object object, Picks picks);

  Object& object() { return scene_.objects[0]; }
  const Object& object() const { return scene_.objects[0]; }
  Mesh& mesh() { return object().mesh; }
  const Mesh& mesh() const { return object().mesh; }

  SelectMode mode() const { return selection_.mode; }
  bool is_whole() const { return mode() == SelectMode::objects; }

  /// The picks as each kind of element: see `selected_dots`.
  Dots dots() const;
  Edges edges() const;
  Polygons polygons() const;
  Picks as(SelectMode mode) const;
  Picks picks() const { return as(mode()); }

  /// What to select after a tool that made `polygons`: a whole object stays selected as one.
  Picks or_whole(Polygons polygons) const;

  /// Its polygons of three corners or more. Throws an Error if elements are picked that make none.
  Polygons faces() const;

 private:
  Scene scene_;
  Selection selection_;
};

/// What is selected in an object, which is all of it if nothing at all is selected.
Part part_of(const Workspace& work, ObjectId object);

/// The same, but an empty selection leaves hidden polygons out.
Part shown_part_of(const Workspace& work, ObjectId object);

/// The objects with something selected or, if there are none, all that are shown.
std::vector<ObjectId> objects_in_scope(const Workspace& work);

/// The same with the hidden ones, which must keep their place in a model that moves as a whole.
std::vector<ObjectId> objects_to_transform(const Workspace& work);

/// Of what a transform takes. A whole object counts with its live mirror.
Bounds bounds_in_scope(const Workspace& work);
Bounds bounds_in_scope(const Workspace& work, ObjectId object);

/// Replaces an object's share of the selection, in the mode of the picks.
void select(Selection& selection, ObjectId object, Picks picks);

/// What is left of the picks after an edit.
Picks renumbered(const Picks& picks, const ops::Renumbering& numbers);

/// Changes a part's object, and returns what to select in it.
using Tool = std::function<Picks(Part&)>;

/// Runs a tool on each object in scope. An empty selection stays empty.
void for_each_part(Workspace& work, const Tool& tool);

/// The same, while `edit.progress` is each object's share of the whole.
void for_each_part(Edit& edit, const Tool& tool);

/// The same, but with nothing selected it takes only the active object.
void for_each_part_or_active(Workspace& work, const Tool& tool);

/// The same as `for_each_part`, but if nothing changes, it keeps the selection and makes a note.
void for_each_part_or_note(Edit& edit, const Tool& tool, const char* note);

/// Takes hidden polygons and objects out of the selection, and what only they show.
void deselect_hidden(Workspace& work);

/// Obstacles, for the table.
std::string needs_selection(const Workspace& work);
std::string needs_object(const Workspace& work);

}  // namespace ved::edits
