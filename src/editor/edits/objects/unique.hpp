#pragma once

#include "ved/editor/command.hpp"

/// Instances that become objects of their own. No object gets another number, and new ones go to
/// the end.
namespace ved::edits {

/// Returns each instance's copy of its source. That takes the instance's place, unless the instance
/// has keys or children, and so stays as a group around it.
std::vector<ObjectId> make_unique(Workspace& work, std::span<const ObjectId> instances,
                                  Notes& notes);

using ObjectTest = std::function<bool(ObjectId)>;

/// Lets instances outlive their sources. Of the instances that `stay`, the first of each source
/// that `goes` is made unique, and the others follow that one. Only older objects are tested.
void hand_over_sources(Workspace& work, const ObjectTest& goes, const ObjectTest& stays,
                       Notes& notes);

/// The same before `others` are merged into `target` and erased. A source that holds them all keeps
/// its instances, which then show the result.
void hand_over_before_merging(Edit& edit, ObjectId target, std::span<const ObjectId> others);

/// The same for objects that all become the first. Instances do not gain what lay outside their
/// source.
void hand_over_before_joining(Edit& edit, std::span<const ObjectId> objects);

/// The objects that have instances, sorted.
std::vector<ObjectId> sources_in(const Workspace& work);

}  // namespace ved::edits
