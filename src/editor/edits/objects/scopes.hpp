#pragma once

#include "editor/edits/selection/part.hpp"

/// Commands need to know nothing of groups and instances. The selection is widened for them
/// beforehand, as their `Scope` asks, and narrowed again afterward.
namespace ved::edits {

void edit_in_scope(Scope scope, Edit& edit, const std::function<void()>& run);

/// The workspace as a command of that scope gets it.
Workspace widened(Scope scope, Workspace work);

/// With `Scope::children`, and the parameter that turns it off.
Command taking_children(Command command);

/// Gives a scope to the commands that `add` appends, unless they have one.
void add_with_scope(CommandTable& table, Scope scope, void (*add)(CommandTable&));

Parameter children_parameter();

/// The object, with its descendants unless `children=no`. Sorted.
std::vector<ObjectId> with_chosen_children(const Edit& edit, ObjectId object);

/// In Objects mode. The last one becomes active.
void select_only(Workspace& work, std::span<const ObjectId> objects);

/// An obstacle. One group will do, since it holds several.
std::string needs_two_objects(const Workspace& work);

}  // namespace ved::edits
