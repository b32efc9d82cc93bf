#include <algorithm>

#include "editor/edits/groups.hpp"
#include "editor/edits/modeling/mended.hpp"
#include "editor/edits/modeling/seam.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/ops/check.hpp"
#include "ved/ops/mirror.hpp"
#include "ved/ops/parts.hpp"

#include "ved/ops/tidy.hpp"
#include "ved/ops/transform.hpp"

namespace ved::edits {
namespace {

void weld_selection(Edit& edit) {
  const double distance = edit.args.number("distance");
  const auto weld = [&](Part& part) {
    const Picks picks = part.picks();
    const Dots dots = part.dots();
    if (part.object().mirror)
      ops::snap_to_mirror(part.mesh(), dots, *part.object().mirror, distance);
    return renumbered(picks, ops::weld(part.mesh(), dots, distance, edit.progress));
  };
  for_each_part_or_note(edit, mended(weld, edit, ops::Untangling::all),
                        edit.work.scene.clips.empty()
                            ? "no two dots of one object are that close"
                            : "no two dots of one object are that close in every pose");
}

void collapse_selection(Edit& edit) {
  const auto collapse = [&](Part& part) {
    const Dots dots = part.dots();
    if (dots.size() < 2 || part.is_whole()) fail("select two dots or more of one object");
    ops::gather(part.mesh(), dots);
    return ops::weld(part.mesh(), dots, 0, edit.progress)(dots);
  };
  for_each_part(edit, mended(across_seam(collapse, edit.progress), edit));
}

void orient_selection(Edit& edit) {
  const auto orient = [&](Part& part) {
    ops::flip(part.mesh(), ops::misoriented(part.mesh(), part.faces(), edit.progress));
    return part.picks();
  };
  for_each_part_or_note(edit, across_seam(orient, edit.progress), "no face needs to be flipped");
}

void choose_first_corners(Edit& edit) {
  const auto choose = [&](Part& part) {
    ops::choose_first_corners(part.mesh(), part.faces(), edit.progress);
    return part.picks();
  };
  for_each_part_or_note(edit, choose,
                        "the first three corners of every face already give the right normal");
}

void triangulate_selection(Edit& edit) {
  const auto triangulate = [&](Part& part) {
    return part.or_whole(ops::triangulate(part.mesh(), part.faces(), edit.progress));
  };
  for_each_part(edit, mended(triangulate, edit));
}

void merge_selection(Edit& edit) {
  for_each_part_or_note(
      edit,
      [&](Part& part) {
        return part.or_whole(ops::merge_coplanar(part.mesh(), part.faces(), edit.progress));
      },
      "no neighbors of one color and plane make a convex polygon");
}

void dissolve_selection(Edit& edit) {
  const auto dissolve = [&](Part& part) {
    if (part.mode() == SelectMode::dots)
      return ops::dissolve(part.mesh(), part.dots(), edit.progress);
    if (part.mode() == SelectMode::edges)
      return ops::dissolve(part.mesh(), part.edges(), edit.progress);
    return ops::dissolve(part.mesh(), part.polygons(), edit.progress);
  };
  for_each_part(
      edit, mended_in_winding(across_seam(dissolve, edit.progress), edit, ops::Untangling::none));
}

void make_selection_two_sided(Edit& edit) {
  const auto add_backs = [&](Part& part) {
    Polygons faces = part.faces();
    for (const PolygonId back : ops::make_two_sided(part.mesh(), faces, edit.progress))
      faces.push_back(back);
    return part.or_whole(std::move(faces));
  };
  for_each_part_or_note(edit, add_backs, "the faces are two-sided already");
}

void fix_object(Edit& edit) {
  const auto kind = edit.args.choice<ops::FindingKind>("kind", ops::finding_kind_names);
  Object& object = edit.work.scene.objects[named_object(edit)];
  for (const ops::Finding& finding : ops::check(object, Phase(edit.progress, 0, 0.8))) {
    if (finding.kind != kind) continue;
    ops::apply_fix(object.mesh, finding, Phase(edit.progress, 0.8, 1));
    if (edit.work.selection.mode != SelectMode::objects)
      edit.work.selection.parts.erase(edit.work.active);
    return;
  }
  edit.notes.push_back(fmt::format("the check finds no flaw of that kind in {}", object.name));
}

}  // namespace

void add_tidy_commands(CommandTable& table) {
  table.push_back({.id = "dissolve",
                   .label = "Dissolve",
                   .help = "Takes out the selected edges or dots, or the edges among the selected "
                           "faces, and leaves one face for those around them.",
                   .menu = "Modify",
                   .starts_group = true,
                   .obstacle = needs_selection,
                   .edit = dissolve_selection});
  table.push_back({.id = "collapse",
                   .label = "Collapse",
                   .help = "Merges the selected dots into one, in their middle.",
                   .menu = "Modify",
                   .obstacle = needs_selection,
                   .edit = collapse_selection});
  table.push_back({.id = "two-sided",
                   .label = "Make two-sided",
                   .help = "Gives the selected faces a back, as a reversed copy.",
                   .menu = "Modify",
                   .obstacle = needs_selection,
                   .edit = make_selection_two_sided});
  table.push_back({.id = "weld",
                   .label = "Weld",
                   .help = "Merges close dots within each object: the selected ones, or else all.",
                   .menu = "Modify/Tidy",
                   .keys = {"Shift+W"},
                   .parameters = {defaulted(ParameterType::number, "distance", "0.0001",
                                            "How close they must be.", {0, max_coordinate})},
                   .obstacle = needs_object,
                   .edit = weld_selection});
  table.push_back({.id = "orient",
                   .label = "Orient faces",
                   .help = "Flips faces to agree with their neighbors, and closed shells to face "
                           "outward: the selected ones, or else all.",
                   .menu = "Modify/Tidy",
                   .obstacle = needs_object,
                   .edit = orient_selection});
  table.push_back({.id = "first-corners",
                   .label = "Choose first corners",
                   .help = "Starts faces at a corner where the first three give the right normal: "
                           "the selected ones, or else all.",
                   .menu = "Modify/Tidy",
                   .obstacle = needs_object,
                   .edit = choose_first_corners});
  table.push_back({.id = "triangulate",
                   .label = "Triangulate",
                   .help = "Splits the selected faces, or else all, into triangles.",
                   .menu = "Modify/Tidy",
                   .obstacle = needs_object,
                   .edit = triangulate_selection});
  table.push_back({.id = "merge-polygons",
                   .label = "Merge coplanar polygons",
                   .help = "Merges neighbors of one color and plane into convex polygons: the "
                           "selected ones, or else all.",
                   .menu = "Modify/Tidy",
                   .obstacle = needs_object,
                   .edit = merge_selection});
  add_reduce_commands(table);
  table.push_back({.id = "fix",
                   .label = "Fix",
                   .help = "Applies the safe fix for one kind of finding of the check.",
                   .parameters = {choice("kind", "The kind of finding.", ops::finding_kind_names),
                                  object_parameter()},

                   .edit = fix_object});
}

}  // namespace ved::edits
