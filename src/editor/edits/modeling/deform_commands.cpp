#include "editor/edits/modeling/building.hpp"
#include "editor/edits/modeling/seam.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/transform/transforming.hpp"

namespace ved::edits {
namespace {

constexpr std::array<std::string_view, 4> axis_or_auto_names{"x", "y", "z", "auto"};
constexpr std::array<std::string_view, 4> axis_or_any_names{"x", "y", "z", "any"};

std::optional<Axis> named_axis(const Arguments& args, std::string_view name) {
  return parse_name<Axis>(axis_names, args.text(name));
}

/// A tie goes to y, along which shapes stand.
Axis longest_axis(const Bounds& box) { return dominant_axis(box.size() * Vec3(1, 1 + 1e-6, 1)); }

bool includes_both_halves(const Part& part) {
  return part.object().mirror && (part.is_whole() || touches_seam(part));
}

Bounds bounds_to_deform(const Workspace& work) {
  Bounds all;
  for (const ObjectId id : objects_in_scope(work)) {
    const Part part = shown_part_of(work, id);
    Bounds box;
    for (const DotId dot : part.dots()) box.add(part.mesh().dots[dot]);
    all.add(includes_both_halves(part) ? part.object().mirror->with_image(box) : box);
  }
  return all;
}

/// Puts the dots that left a live mirror's plane, or passed through it, back on it.
void hold_to_seam(Object& object, const SharedArray<Vec3>& before) {
  if (!object.mirror) return;
  const Mirror& mirror = *object.mirror;
  std::vector<Vec3>& after = object.mesh.dots.edit();
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (mirror.holds(before[i]) || mirror.separates(before[i], after[i]))
      after[i][index_of(mirror.axis)] = mirror.at;
  }
}

using MakeDeformation = ops::Deformation (*)(const ops::Spine&, Axis, const Arguments&);

std::function<void(Edit&)> deforming(MakeDeformation make) {
  return [make](Edit& edit) {
    const Bounds box = bounds_to_deform(edit.work);
    const Axis axis = named_axis(edit.args, "axis").value_or(longest_axis(box));
    const ops::Deformation deformation = make({box, axis}, axis, edit.args);
    for (const ObjectId id : rigs_taken_along(edit.work)) {
      Object& object = edit.work.scene.objects[id];
      if (object.rig.pivot && !object.hidden) object.rig.pivot = deformation(*object.rig.pivot);
    }
    for_each_part(edit, [&](Part& part) {
      apply_mirror_unless_symmetric(part, deformation, edit.notes);
      const SharedArray<Vec3> before = part.mesh().dots;
      ops::deform(part.mesh(), part.dots(), deformation, edit.progress);
      hold_to_seam(part.object(), before);
      return part.picks();
    });
  };
}

ops::Deformation bending(const ops::Spine& spine, Axis axis, const Arguments& args) {
  return spine.bend(named_axis(args, "toward").value_or(axis == Axis::y ? Axis::x : Axis::y),
                    args.number("angle"));
}

ops::Deformation twisting(const ops::Spine& spine, Axis, const Arguments& args) {
  return spine.twist(args.number("angle"));
}

ops::Deformation tapering(const ops::Spine& spine, Axis, const Arguments& args) {
  return spine.taper(args.number("factor"));
}

void jitter_selection(Edit& edit) {
  ops::Jitter how{edit.args.number("amount"), static_cast<std::uint64_t>(edit.args.integer("seed")),
                  named_axis(edit.args, "axis")};
  for_each_part(edit, [&](Part& part) {
    const SharedArray<Vec3> before = part.mesh().dots;
    ops::jitter(part.mesh(), part.dots(), how, edit.progress);
    hold_to_seam(part.object(), before);
    // Copies of one rock should not come out alike.
    how.seed += std::uint64_t{1} << 32;
    return part.picks();
  });
}

}  // namespace

void apply_mirror_unless_symmetric(Part& part, const ops::Deformation& change, Notes& notes) {
  if (!includes_both_halves(part)) return;
  const Mirror mirror = *part.object().mirror;
  const auto is_symmetric = [&](DotId dot) {
    const Vec3& point = part.mesh().dots[dot];
    return glm::distance(change(mirror.reflect(point)), mirror.reflect(change(point))) <=
           1e-9 * (glm::length(point) + glm::length(change(point)));
  };
  if (std::ranges::all_of(part.dots(), is_symmetric)) return;
  notes.push_back(fmt::format("the live mirror of {} was applied, as its halves no longer match",
                              part.object().name));
  part = with_mirror_applied(part);
}

void add_deform_commands(CommandTable& table) {
  const Parameter axis = choice("axis", "auto", "The axis that it runs along. Auto is the longest.",
                                axis_or_auto_names);
  table.push_back(
      {.id = "bend",
       .label = "Bend",
       .help = "Curls the selection into an arc. Its low end stays in place.",
       .menu = "Modify/Deform",
       .parameters = {defaulted(ParameterType::number, "angle", "45",
                                "How far the high end turns, in degrees.", {-360, 360}),
                      axis,
                      choice("toward", "auto", "The way that it leans. Auto is y, or x if along y.",
                             axis_or_auto_names)},
       .traits = {.keying = Keying::shape},
       .obstacle = needs_object,
       .edit = deforming(bending)});
  table.push_back(
      {.id = "twist",
       .label = "Twist",
       .help = "Turns the selection about its middle line, more and more toward its high end.",
       .menu = "Modify/Deform",
       .parameters = {defaulted(ParameterType::number, "angle", "45",
                                "How far the high end turns, in degrees.", {-36'000, 36'000}),
                      axis},
       .traits = {.keying = Keying::shape},
       .obstacle = needs_object,
       .edit = deforming(twisting)});
  table.push_back({.id = "taper",
                   .label = "Taper",
                   .help = "Narrows or widens the selection toward its high end.",
                   .menu = "Modify/Deform",
                   .parameters = {defaulted(ParameterType::number, "factor", "0.5",
                                            "What the high end is scaled by.", {0, 1000}),
                                  axis},
                   .traits = {.keying = Keying::shape},
                   .obstacle = needs_object,
                   .edit = deforming(tapering)});
  table.push_back(
      {.id = "jitter",
       .label = "Jitter",
       .help = "Moves the selected dots at random, for rocks and hills.",
       .menu = "Modify/Deform",
       .parameters = {length("amount", "20", "The farthest that a dot goes."),
                      whole("seed", "1", "The same seed gives the same result.", {0, 1e9}),
                      choice("axis", "any", "The axis that dots move along.", axis_or_any_names)},
       .traits = {.keying = Keying::shape},
       .obstacle = needs_object,
       .edit = jitter_selection});
}

}  // namespace ved::edits
