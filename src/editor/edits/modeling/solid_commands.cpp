#include "editor/edits/animation/shared_motion.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/objects/unique.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/base/error_context.hpp"
#include "ved/editor/refusal.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/boolean.hpp"
#include "ved/ops/mending.hpp"
#include "ved/ops/surface_drawing.hpp"
#include "ved/ops/transform.hpp"

namespace ved::edits {
namespace {

/// The selected objects: one that changes, and those that change it.
struct Cast {
  explicit Cast(const Workspace& work)
      : others(without_joints(work.scene, objects_in_scope(work))) {
    if (others.size() < 2) fail("select two objects or more, besides joints");
    target = std::ranges::count(others, work.active) > 0 ? work.active : others.back();
    std::erase(others, target);
  }

  ObjectId target;
  std::vector<ObjectId> others;
};

Mesh cutter_mesh(const Scene& scene, ObjectId id, const Arguments& args) {
  Mesh mesh = baked_mesh(scene.objects[id]);
  if (args.vector("by") != Vec3(0))
    ops::transform(mesh, ops::all_dots(mesh), {.offset = args.vector("by")});
  return mesh;
}

Mesh all_cutters(const Workspace& given, const Arguments& args) {
  const Workspace work = widened(Scope::own_meshes, given);
  MeshBuilder all;
  for (const ObjectId id : Cast(work).others) all.append(cutter_mesh(work.scene, id, args));
  return all.finish();
}

void replace_with_whole(Edit& edit, ObjectId id, Mesh whole) {
  Object& object = edit.work.scene.objects[id];
  if (object.mirror)
    edit.notes.push_back(fmt::format("the live mirror of {} was applied", object.name));
  object.mirror.reset();
  object.mesh = std::move(whole);
}

void finish_cast(Edit& edit, const Cast& cast, Mesh result) {
  Workspace& work = edit.work;
  replace_with_whole(edit, cast.target, std::move(result));
  work.selection = {};
  work.selection.add_object(work.active = cast.target);
  if (!edit.args.flag("keep")) erase_objects(edit, cast.others);
}

[[noreturn]] void refuse_hollow(const Scene& scene, ObjectId id, Edges open) {
  const Object& object = scene.objects[id];
  if (open.empty()) fail("{} does not enclose a volume", object.name);
  const Dots stored = BakedMesh(object).stored_dots;
  for (Edge& edge : open) edge = Edge::between(stored[edge.a], stored[edge.b]);
  open = ops::sorted(std::move(open));
  throw Refusal(fmt::format("{} is not a closed solid: it has {}; try fill-holes or solidify",
                            object.name, counted(open.size(), "open edge")),
                Invocation("select.edges").with("ids", open).with("object", static_cast<int>(id)));
}

/// What is united keeps its poses. A mesh that is left without shapes moves with the surface near
/// it: so do a cutter's walls, and a still part on a moving one.
void match_shapes(Edit& edit, const Cast& cast, std::span<Mesh> meshes, ops::Boolean operation) {
  if (operation == ops::Boolean::unite) {
    std::vector<ObjectId> members = cast.others;
    members.insert(members.begin(), cast.target);
    return share_motion(edit, members, meshes,
                        {.others_go = !edit.args.flag("keep"), .still_ones_ride = true});
  }
  for (Mesh& cutter : meshes.subspan(1)) cutter.layers = {};
}

/// Operands that pass through themselves can leave faces that the check would reject.
void mend_combination(Mesh& result, std::span<const Mesh> operands, Progress* progress) {
  MeshBuilder joined;
  for (const Mesh& mesh : operands)
    joined.append({mesh.dots, mesh.starts, mesh.corners, mesh.styles});
  const Mesh before = joined.finish();
  Polygons none;
  ops::mend_new_errors(result, before, none, ops::Untangling::all, progress);
  ops::detach_new_misfits(result, before, progress);
}

void combine_objects(Edit& edit, ops::Boolean operation) {
  const Scene& scene = edit.work.scene;
  const Cast cast(edit.work);
  if (!edit.args.flag("keep")) hand_over_before_merging(edit, cast.target, cast.others);
  std::vector<Mesh> meshes{baked_mesh(scene.objects[cast.target])};
  for (const ObjectId id : cast.others) meshes.push_back(cutter_mesh(scene, id, edit.args));
  ops::Combination result;
  match_shapes(edit, cast, meshes, operation);
  try {
    result = ops::combine(meshes, operation, edit.progress);
  } catch (const ops::NoInside& hollow) {
    refuse_hollow(scene, hollow.operand == 0 ? cast.target : cast.others[hollow.operand - 1],
                  hollow.open_edges);
  }
  mend_combination(result.mesh, meshes, Phase(edit.progress));
  const std::string& name = scene.objects[cast.target].name;
  if (result.mesh.polygon_count() == 0) {
    edit.notes.push_back(fmt::format("nothing is left of {}", name));
  } else if (result.trimmed_surface) {
    edit.notes.push_back(fmt::format(
        "{} has an open surface, which was trimmed but got no walls along the cut", name));
  }
  if (result.left_apart)
    edit.notes.emplace_back("some pieces were not united, because they move apart in a clip");
  finish_cast(edit, cast, std::move(result.mesh));
}

void press_decals(Edit& edit) {
  const Scene& scene = edit.work.scene;
  const Cast cast(edit.work);
  if (!edit.args.flag("keep")) hand_over_before_merging(edit, cast.target, cast.others);
  Mesh surface = baked_mesh(scene.objects[cast.target]);
  for (const ObjectId id : cast.others) {
    naming_place([&] { return scene.objects[id].name; },
                 [&] { ops::inlay(surface, cutter_mesh(scene, id, edit.args), edit.progress); });
  }
  finish_cast(edit, cast, std::move(surface));
}

/// A cut on the image of a live mirror is made on the stored half.
Edges cut_half(Mesh& half, const Mirror& mirror, Points points, std::optional<Vec3> look,
               Progress* progress) {
  const int axis = index_of(mirror.axis);
  const auto side_of = [&](std::span<const Vec3> places) {
    double sum = 0;
    for (const Vec3& place : places) sum += place[axis] - mirror.at;
    return sum;
  };
  if (side_of(points) * side_of(half.dots.span()) < 0) {
    for (Vec3& point : points) point = mirror.reflect(point);
    if (look) (*look)[axis] *= -1;
  }
  return ops::knife(half, points, look, progress);
}

void cut_with_knife(Edit& edit) {
  const ObjectId id = named_object(edit);
  Object& object = edit.work.scene.objects[id];
  if (object.hidden) fail("{} is hidden", object.name);
  const auto& points = edit.args.get<Points>("points");
  std::optional<Vec3> look;
  if (edit.args.has("look")) look = direction_of(edit.args, "look");
  Edges edges = object.mirror ? cut_half(object.mesh, *object.mirror, points, look, edit.progress)
                              : ops::knife(object.mesh, points, look, edit.progress);
  edit.work.selection = {};
  edit.work.selection.set(id, std::move(edges));
}

}  // namespace

void add_solid_commands(CommandTable& table) {
  const Parameter keep = flag("keep", "no", "Whether the other objects stay.");
  const Parameter by = defaulted(ParameterType::vector, "by", "0,0,0",
                                 "Cuts as if the other objects were moved this far.");
  const auto combining = [](ops::Boolean operation) {
    return [operation](Edit& edit) { combine_objects(edit, operation); };
  };
  table.push_back({.id = "union",
                   .label = "Union",
                   .help = "Makes the active object one solid with the other selected ones.",
                   .menu = "Object",
                   .starts_group = true,
                   .parameters = {by, keep},
                   .traits = {.cutter = all_cutters},
                   .obstacle = needs_two_objects,
                   .edit = combining(ops::Boolean::unite)});
  table.push_back({.id = "subtract",
                   .label = "Subtract",
                   .help = "Cuts the other selected objects out of the active one.",
                   .menu = "Object",
                   .parameters = {by, keep},
                   .traits = {.cutter = all_cutters},
                   .obstacle = needs_two_objects,
                   .edit = combining(ops::Boolean::subtract)});
  table.push_back(
      {.id = "intersect",
       .label = "Intersect",
       .help = "Keeps the part of the active object that lies inside all the other selected ones.",
       .menu = "Object",
       .parameters = {by, keep},
       .traits = {.cutter = all_cutters},
       .obstacle = needs_two_objects,
       .edit = combining(ops::Boolean::intersect)});
  table.push_back({.id = "decal",
                   .label = "Decal",
                   .help = "Presses the other selected objects, which are flat, backward into the "
                           "surface of the active one. It gains their outlines and colors.",
                   .menu = "Object",
                   .parameters = {by, keep},
                   .traits = {.cutter = all_cutters},
                   .obstacle = needs_two_objects,
                   .edit = press_decals});
  table.push_back(
      {.id = "knife",
       .label = "Knife",
       .help = "Cuts the faces that are seen between each point and the next, and selects the new "
               "edges.",
       .parameters = {required(ParameterType::points, "points", "Places on the surface."),
                      optional(ParameterType::vector, "look",
                               "The direction of view. Without it, straight at the faces."),
                      object_parameter()},

       .traits = {.scope = Scope::meshes},
       .obstacle = needs_object,
       .edit = cut_with_knife});
}

}  // namespace ved::edits
