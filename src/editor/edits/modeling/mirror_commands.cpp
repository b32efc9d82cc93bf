#include <algorithm>

#include "editor/edits/animation/skins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/modeling/mended.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/selection/part.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/mirror.hpp"

namespace ved::edits {
namespace {

constexpr std::array<std::string_view, 3> half_names{"positive", "negative", "larger"};

void apply_mirror(Object& object) {
  if (!object.mirror) return;
  const Counts half = object.mesh.counts();
  require_within_limits({.polygons = 2 * half.polygons, .corners = 2 * half.corners});
  object.mesh = baked_mesh(object);
  object.mirror.reset();
}

Mirror mirror_of(const Arguments& args) {
  return {args.choice<Axis>("axis", axis_names), args.number("at")};
}

ops::Half kept_half(const Mesh& mesh, const Arguments& args) {
  const bool is_chosen = args.text("keep") != "larger" && ops::straddles(mesh, mirror_of(args));
  return is_chosen ? args.choice<ops::Half>("keep", half_names)
                   : ops::larger_half(mesh, mirror_of(args));
}

Mesh dropped_halves(const Workspace& work, const Arguments& args) {
  const Mirror mirror = mirror_of(args);
  MeshBuilder dropped;
  for (const ObjectId id :
       work.selection.empty() ? std::vector{work.active} : objects_in_scope(work)) {
    const Object& object = work.scene.objects[id];
    Mesh mesh = object.mirror == mirror ? object.mesh : baked_mesh(object);
    if (!ops::straddles(mesh, mirror)) continue;
    const bool keeps_positive = kept_half(mesh, args) == ops::Half::positive;
    ops::keep_half(mesh, mirror, keeps_positive ? ops::Half::negative : ops::Half::positive);
    dropped.append(mesh);
  }
  return dropped.finish();
}

void mirror_selection(Edit& edit) {
  const Mirror mirror = mirror_of(edit.args);
  const std::string plane = fmt::format("{} = {}", edit.args.text("axis"), to_text(mirror.at));
  const auto make_symmetric = [&](Part& part) {
    Object& object = part.object();
    if (object.rig.is_joint && object.mesh.dots.empty()) return WholeObject();
    if (object.mirror != mirror) apply_mirror(object);
    const ops::Half half = kept_half(object.mesh, edit.args);
    if (ops::straddles(object.mesh, mirror)) {
      edit.notes.push_back(
          fmt::format("{} lay on both sides of the plane {}, so only its {} half was kept",
                      object.name, plane, name_of(half_names, half)));
    }
    const bool had_polygons = object.mesh.polygon_count() > 0;
    ops::keep_half(object.mesh, mirror, half, edit.progress);
    if (had_polygons && object.mesh.polygon_count() == 0)
      fail("{} has no polygons to mirror on the chosen side of the plane {}", object.name, plane);
    object.mirror = mirror;
    if (is_skinned(object.mesh)) object.rig.mirror_joints = mirror_joints(edit.work.scene, mirror);
    if (!edit.args.flag("live")) apply_mirror(object);
    return WholeObject();
  };
  for_each_part_or_active(edit.work, mended(make_symmetric, edit, ops::Untangling::all));
}

std::string needs_mirror(const Workspace& work) {
  const auto mirrored = [&](ObjectId id) {
    return id.valid() && work.scene.objects[id].mirror.has_value();
  };
  const auto& parts = work.selection.parts;
  const bool found = parts.empty() ? mirrored(work.active)
                                   : std::any_of(parts.begin(), parts.end(), [&](const auto& part) {
                                       return mirrored(part.first);
                                     });
  return found ? "" : "the object has no live mirror";
}

void apply_live_mirrors(Edit& edit) {
  for_each_part_or_active(edit.work, [](Part& part) {
    if (!part.object().mirror) return part.picks();
    Picks picks =
        renumbered(part.picks(), ops::numbers_in_whole(part.mesh(), *part.object().mirror).own);
    apply_mirror(part.object());
    return picks;
  });
}

void drop_live_mirrors(Edit& edit) {
  for_each_part_or_active(edit.work, [](Part& part) {
    part.object().mirror.reset();
    return part.picks();
  });
}

}  // namespace

void add_mirror_commands(CommandTable& table) {
  table.push_back(
      {.id = "mirror",
       .label = "Mirror",
       .help = "Makes the objects with a selection, or else the active one, symmetric: adds the "
               "mirror image, joined at the plane.",
       .menu = "Object",
       .starts_group = true,
       .parameters = {choice("axis", "x", "The coordinate that changes sign.", axis_names),
                      flag("live", "no", "Whether the image follows later edits."),
                      length("at", "0", "Where the plane is on that axis.", {}),
                      choice("keep", "larger",
                             "The half that stays, of an object on both sides of the plane.",
                             half_names)},
       .traits = {.doomed = dropped_halves},
       .obstacle = needs_object,
       .edit = mirror_selection});
  table.push_back({.id = "mirror.apply",
                   .label = "Apply live mirror",
                   .help = "Turns a live mirror's image into dots and polygons of their own.",
                   .menu = "Object",
                   .obstacle = needs_mirror,
                   .edit = apply_live_mirrors});
  table.push_back({.id = "mirror.off",
                   .label = "Remove live mirror",
                   .help = "Drops a live mirror's image, and leaves the one half.",
                   .menu = "Object",
                   .obstacle = needs_mirror,
                   .edit = drop_live_mirrors});
}

}  // namespace ved::edits
