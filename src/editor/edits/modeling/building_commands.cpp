#include "editor/edits/groups.hpp"
#include "editor/edits/modeling/building.hpp"
#include "editor/edits/modeling/mended.hpp"
#include "editor/edits/modeling/narrowing_note.hpp"
#include "editor/edits/modeling/seam.hpp"
#include "editor/edits/objects/instancing.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/ops/building.hpp"
#include "ved/ops/modeling.hpp"

namespace ved::edits {
namespace {

constexpr std::array<std::string_view, 4> axis_or_none_names{"x", "y", "z", "none"};

void bevel_selection(Edit& edit) {
  const ops::Bevel how{edit.args.number("amount"), edit.args.integer("segments")};
  ops::Narrowing narrowing;
  const auto bevel = [&](Part& part) {
    const Edges edges = edit.args.flag("corners") ? Edges() : part.edges();
    if (!edges.empty())
      return part.or_whole(ops::bevel(part.mesh(), edges, how, edit.progress, &narrowing));
    if (how.segments > 1) fail("only edges can be rounded; dots take segments=1");
    return part.or_whole(
        ops::bevel(part.mesh(), part.dots(), how.amount, edit.progress, &narrowing));
  };
  for_each_part(edit, mended_at_seam(bevel, edit));
  require_room_for("amount", narrowing);
  note_narrowing(edit, "the bevel was narrowed", narrowing);
  if (narrowing.spared_dots > 0) {
    edit.notes.push_back(fmt::format(
        "{} stayed sharp, next to non-manifold edges, flipped faces or faces without area",
        counted(narrowing.spared_dots, "dot")));
  }
}

void solidify_selection(Edit& edit) {
  ops::Narrowing narrowing;
  const auto solidify = [&](Part& part) {
    return part.or_whole(ops::solidify(part.mesh(), part.faces(), edit.args.number("thickness"),
                                       edit.progress, &narrowing));
  };
  for_each_part(edit, mended(across_seam(solidify, edit.progress), edit));
  require_room_for("thickness", narrowing);
  note_narrowing(edit, "the wall was made thinner", narrowing);
}

/// A whole object gives its lines, if it has any.
Edges path_of(const Part& part) {
  if (!part.is_whole()) return part.edges();
  Polygons lines = part.polygons();
  std::erase_if(lines, [&](PolygonId id) { return part.mesh().polygon(id).size() != 2; });
  return lines.empty() ? part.edges() : Part(part.object(), lines).edges();
}

ops::Section section_of(Edit& edit) {
  const Arguments& args = edit.args;
  if (!args.has("profile"))
    return ops::round_section(args.number("radius"), args.integer("segments"));
  const ObjectId profile = object_numbered(edit.work.scene, args.integer("profile"));
  edit.work.selection.parts.erase(profile);
  if (edit.work.selection.empty()) fail("select the lines to follow, not only the profile");
  return ops::drawn_section(Contents(edit.work.scene).own_mesh_of(profile), edit.progress);
}

void sweep_selection(Edit& edit) {
  const ops::Section section = section_of(edit).turned(edit.args.number("turn"));
  const auto sweep = [&](Part& part) {
    return part.or_whole(ops::sweep(part.mesh(), path_of(part), section, edit.progress));
  };
  for_each_part_or_active(edit.work, mended(across_seam(sweep, edit.progress), edit));
}

/// Along x, with a gap of a quarter of the selection's width.
Value side_by_side(const Workspace& work) {
  const Vec3 size = bounds_in_scope(widened(Scope::children, work)).size();
  const double width = size.x > 1e-6 * glm::length(size) ? size.x : std::max(size.y, size.z);
  return Vec3(std::min(width > 0 ? 1.25 * width : 100, max_coordinate), 0, 0);
}

ops::ArrayStep array_step(const Edit& edit) {
  const Arguments& args = edit.args;
  const std::optional<Axis> axis = parse_name<Axis>(axis_names, args.text("axis"));
  const double angle = args.number("angle");
  if (!axis) {
    if (angle != 360) fail("angle= needs an axis= to turn about");
    const Vec3 by = args.has("by") ? args.vector("by") : std::get<Vec3>(side_by_side(edit.work));
    if (by == Vec3(0)) fail("by must not be 0,0,0");
    return {by};
  }
  return {.offset = args.has("by") ? args.vector("by") * unit_vector(*axis) : Vec3(0),
          .axis = *axis,
          .center = args.vector("center"),
          .degrees = std::abs(angle) == 360 ? angle / args.integer("count") : angle};
}

/// The picks of `part`, and all that `grown` has after its elements.
Picks with_additions(const Part& part, const Mesh& grown) {
  const auto extended = [](auto ids, std::size_t from, std::size_t to) {
    while (from < to) ids.emplace_back(from++);
    return ids;
  };
  const Mesh& old = part.mesh();
  if (part.mode() == SelectMode::polygons)
    return extended(part.polygons(), old.polygon_count(), grown.polygon_count());
  if (part.is_whole()) return WholeObject();
  return Part({.mesh = grown}, extended(part.dots(), old.dot_count(), grown.dot_count()))
      .as(part.mode());
}

void array_instances(Edit& edit, const ops::ArrayStep& step) {
  Workspace& work = edit.work;
  const std::vector<ObjectId> originals = objects_to_instance(work);
  const int count = edit.args.integer("count");
  require_room_for_objects(work.scene, originals.size() * (count - 1));
  const Contents contents(work.scene);
  std::vector<Object> made;
  for (const ObjectId id : originals) {
    const InstanceMaker maker(work.scene, contents, id);
    for (int i = 1; i < count; ++i) made.push_back(maker.make(step.times(i).affine()));
  }
  add_instances(work, std::move(made));
  for (const ObjectId id : originals) work.selection.add_object(id);
}

void array_in_meshes(Edit& edit, const ops::ArrayStep& step) {
  for_each_part(edit, [&](Part& part) {
    apply_mirror_unless_symmetric(part, step.times(1), edit.notes);
    const Part before = part;
    ops::repeat(part.mesh(), before.dots(), before.polygons(), edit.args.integer("count"), step,
                edit.progress);
    stop_if_canceled(edit.progress);
    return with_additions(before, part.mesh());
  });
}

void array_selection(Edit& edit) {
  const Workspace& work = edit.work;
  const ops::ArrayStep step = array_step(edit);
  const auto is_instance = [&](const auto& part) {
    return work.scene.objects[part.first].instance.has_value();
  };
  if (edit.args.flag("instances") ||
      std::ranges::any_of(with_descendants(work.scene, work.selection).parts, is_instance))
    return array_instances(edit, step);
  edit_in_scope(Scope::meshes, edit, [&] { array_in_meshes(edit, step); });
}

}  // namespace

void add_building_commands(CommandTable& table) {
  table.push_back(
      {.id = "bevel",
       .label = "Bevel",
       .help = "Replaces the selected edges with strips, flat or rounded. Dots without an edge "
               "between them are cut off.",
       .menu = "Modify",
       .keys = {"B"},
       .parameters = {length("amount", "20", "From the edge, along each face."),
                      whole("segments", "1", "More than one round the edge.", {1, 64}),
                      flag("corners", "no", "Whether to cut off the selection's dots instead.")},
       .traits = {.scope = Scope::meshes, .pull = Pull{"amount", Pull::Way::width, "segments"}},
       .obstacle = needs_selection,
       .edit = bevel_selection});
  table.push_back({.id = "solidify",
                   .label = "Solidify",
                   .help = "Grows an even wall behind the selected faces.",
                   .menu = "Modify",
                   .parameters = {length("thickness", "20", "The wall's thickness.")},
                   .traits = {.scope = Scope::meshes},
                   .obstacle = needs_object,
                   .edit = solidify_selection});
  table.push_back(
      {.id = "sweep",
       .label = "Sweep",
       .help =
           "Replaces the selected lines, or else those of the active object, with a closed tube.",
       .menu = "Modify",
       .parameters = {length("radius", "20", "From the line to the corners of a round section."),
                      whole("segments", "8", "Sides of a round section.", {3, 10'000}),
                      optional(ParameterType::integer, "profile",
                               "The number of a flat object, whose outline is the section instead.",
                               {0, max_objects - 1}),
                      defaulted(ParameterType::number, "turn", "0",
                                "Turns the section about the line, in degrees.", {-360, 360})},
       .traits = {.scope = Scope::meshes},
       .obstacle = needs_object,
       .edit = sweep_selection});

  Parameter by = optional(ParameterType::vector, "by",
                          "From each copy to the next. Without it, a row goes along x. A ring "
                          "takes only the part along its axis, and becomes a spiral.");
  by.suggest = side_by_side;
  table.push_back(
      {.id = "array",
       .label = "Array",
       .help = "Repeats the selection in a row or a ring, within its object or as instances.",
       .menu = "Modify",
       .parameters = {whole("count", "3", "How many, with the original.", {1, 1'000'000}), by,
                      choice("axis", "none", "The axis of a ring.", axis_or_none_names),
                      defaulted(ParameterType::number, "angle", "360",
                                "From each copy to the next, in degrees. 360 spreads them evenly "
                                "around the ring.",
                                {-360, 360}),
                      defaulted(ParameterType::vector, "center", "0,0,0",
                                "A point that the axis passes through."),
                      flag("instances", "no",
                           "Whether the copies are instances of whole objects. Those of an "
                           "instance always are.")},
       .obstacle = needs_object,
       .edit = array_selection});
  add_with_scope(table, Scope::meshes, add_deform_commands);
}

}  // namespace ved::edits
