#include <algorithm>

#include "editor/edits/groups.hpp"
#include "editor/edits/objects/instancing.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/scatter.hpp"

namespace ved::edits {
namespace {

/// The selected object that is or holds the active one.
ObjectId ground_object(const Edit& edit) {
  const Workspace& work = edit.work;
  if (edit.args.has("on")) return object_numbered(work.scene, edit.args.integer("on"));
  ObjectId id = work.active;
  while (id.valid() && !work.selection.parts.contains(id)) id = work.scene.objects[id].rig.parent;
  return id.valid() ? id : work.active;
}

/// A mesh stands for itself, so that what was parented to it is in the way and no ground.
std::vector<ObjectId> ground_parts(const Scene& stored, const Contents& contents, ObjectId ground) {
  if (!stored.objects[ground].mesh.dots.empty()) return {ground};
  return contents.family_of(ground);
}

std::vector<Bounds> obstacles_in(const Scene& scene, std::span<const ObjectId> ground,
                                 const Bounds& region, const Progress* progress) {
  const ops::Marks is_ground = ops::marks_of(scene.objects.size(), ground);
  std::vector<Bounds> boxes;
  for (const ObjectId id : watched(scene.object_ids(), progress)) {
    const Object& object = scene.objects[id];
    if (!object.hidden && !is_ground[id] && overlap(region, own_bounds(object)))
      ops::add_obstacles(baked_mesh(object), boxes);
  }
  return boxes;
}

ops::Scattering scattering_of(const Arguments& args) {
  return {.count = static_cast<std::size_t>(args.integer("count")),
          .seed = static_cast<std::uint64_t>(args.integer("seed")),
          .variation = args.number("vary"),
          .turn = args.number("turn"),
          .slope = args.number("slope"),
          .stroke = args.has("along") ? args.get<Points>("along") : Points(),
          .radius = args.number("radius")};
}

void scatter_selection(Edit& edit) {
  Workspace& work = edit.work;
  const Scene old = work.scene;
  const ops::Scattering how = scattering_of(edit.args);
  require_room_for_objects(old, how.count);
  const ObjectId ground = ground_object(edit);
  const std::string& ground_name = old.objects[ground].name;
  Workspace chosen = work;
  for (ObjectId id = ground; id.valid(); id = old.objects[id].rig.parent)
    chosen.selection.parts.erase(id);
  if (chosen.selection.empty()) fail("select what to scatter, and last the ground to stand it on");

  const Contents contents(old);
  std::vector<ops::Prop> props;
  std::vector<InstanceMaker> makers;
  for (const ObjectId id : objects_to_instance(chosen)) {
    const Mesh mesh = contents.mesh_of(id);
    if (mesh.dots.empty())
      fail("{} is empty, so there is nothing to scatter", old.objects[id].name);
    props.push_back(ops::measure_prop(mesh));
    makers.emplace_back(old, contents, id);
  }
  const std::vector<ObjectId> parts = ground_parts(old, contents, ground);
  const Mesh surface = parts.size() == 1 ? contents.own_mesh_of(ground) : contents.mesh_of(ground);
  const std::vector<Bounds> obstacles = obstacles_in(
      contents.scene(), parts, ops::scatter_region(surface, props, how), edit.progress);
  std::vector<Object> made;
  for (const auto& [prop, transform] : ops::scatter(surface, obstacles, props, how, edit.progress))
    made.push_back(makers[prop].make(transform));
  if (made.empty()) {
    fail("there is no room on {}: it needs free faces that slope by at most {:g} degrees",
         ground_name, how.slope);
  }
  if (!how.stroke.empty()) {
    // A brush keeps what it is loaded with.
    const ObjectId active = work.active;
    add_objects(work, std::move(made));
    work.active = active;
    return;
  }
  if (made.size() < how.count) {
    edit.notes.push_back(fmt::format("there was room on {} for only {} of {}", ground_name,
                                     with_commas(made.size()), with_commas(how.count)));
  }
  add_instances(work, std::move(made));
}

}  // namespace

void add_scatter_command(CommandTable& table) {
  table.push_back(
      {.id = "scatter",
       .label = "Scatter",
       .help = "Stands instances of the other selected objects on the active one, in random places "
               "where they touch nothing else, and selects them.",
       .menu = "Object/Instances",
       .parameters =
           {whole("count", "20", "How many, if there is room.", {1, max_objects}),
            whole("seed", "1", "Another number gives other places.", {0, 1e9}),
            defaulted(ParameterType::number, "vary", "0.25",
                      "How much their sizes differ from the original's, as a share of it.",
                      {0, 0.9}),
            defaulted(ParameterType::number, "turn", "180",
                      "How far they may turn about the upright, either way, in degrees.", {0, 180}),
            defaulted(ParameterType::number, "slope", "45",
                      "The steepest ground that they stand on, in degrees.", {0, 85}),
            optional(ParameterType::integer, "on",
                     "The ground's number, if it is not the active object.", {0, max_objects - 1}),
            optional(ParameterType::points, "along",
                     "A brush stroke to keep near. The selection then stays as it is."),
            length("radius", "200", "How far from that stroke they may stand.")},
       .obstacle = needs_selection,
       .edit = scatter_selection});
}

}  // namespace ved::edits
