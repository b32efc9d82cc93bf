#include <algorithm>
#include <glm/matrix.hpp>

#include "ved/geometry/polygon.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/posing.hpp"
#include "ved/workbench/grid.hpp"
#include "ved/workbench/workbench.hpp"
#include "workbench/views/pose_marks.hpp"

namespace ved {

void Toolbox::with_tool(const Input& input) {
  if (bench_.job.working()) return;
  // The input may end the gesture or change the tool.
  const std::shared_ptr<Tool> held = gesture_ ? gesture_ : tool_;
  bench_.prompts.attempt([&] { input(*held); });
}

void Toolbox::send(Input input, bool ends_gesture) {
  queued_move_.reset();
  const auto waits = [=, this] {
    return ends_gesture && gesture_ && (busy() || bench_.preview.busy());
  };
  bench_.job.finally([this, input = std::move(input)] { with_tool(input); }, waits);
}

void Toolbox::key(const KeyPress& key) {
  if (key.name == "Escape" && bench_.job.blocked()) bench_.job.cancel();
  const auto input = [this, key](Tool& tool) {
    if (tool.key(bench_, key)) return;
    const Command* command = bench_.settings.keymap.command_for(key.chord());
    if (command == nullptr) return;
    const auto stand_in = command->traits.stand_in;
    const Command* other = stand_in != nullptr ? stand_in(bench_.work()) : nullptr;
    bench_.start(other != nullptr ? *other : *command);
  };
  send(input, key.name == "Enter");
}

void Toolbox::press(const Pointer& at) {
  const auto input = [this, at](Tool& tool) {
    pointer_ = at;
    bench_.views.active = at.view;
    bench_.prompts.message = {};
    bench_.playback.stop();
    tool.press(bench_, at);
  };
  send(input, true);
}

void Toolbox::move(const Pointer& to) {
  // Of moves that wait in a row only the last counts, or each would be previewed.
  if (const std::shared_ptr<Pointer> queued = queued_move_.lock()) return void(*queued = to);
  const auto at = std::make_shared<Pointer>(to);
  send([this, at](Tool& tool) {
    if (std::exchange(pointer_, *at) == *at) return;
    if (!gesture_) bench_.views.active = at->view;
    tool.move(bench_, *at);
  });
  queued_move_ = at;
}

void Toolbox::release(const Pointer& at) {
  send([this, at](Tool& tool) { tool.release(bench_, at); }, true);
}

bool Toolbox::wheel(double notches) {
  wheel_rest_ += notches;
  const int whole = static_cast<int>(wheel_rest_);
  wheel_rest_ -= whole;
  bool taken = true;
  with_tool([&](Tool& tool) { taken = tool.wheel(bench_, whole); });
  return taken;
}

void Toolbox::use(ToolKind kind) {
  end_gesture();
  kind_ = kind;
  if (paints_pixels(kind) && !cell_size_)
    cell_size_ = cell_size_for(bench_.stage.scene_bounds(), bench_.stage.counts().polygons);
  if (kind == ToolKind::paint || (paints_pixels(kind) && kind != ToolKind::stamp)) brush_ = kind;
  tool_ = make_tool(kind);
}

void Toolbox::end_gesture() {
  bench_.preview.end();
  gesture_.reset();
}

void Toolbox::update() {
  with_tool([&](Tool& tool) { tool.update(bench_); });
}

Vec3 Toolbox::center_point() {
  const Vec3 center = bench_.stage.selection_bounds().center();
  const std::optional<Affine> reflection = image();
  return reflection ? (*reflection)(center) : center;
}

Vec3 Toolbox::pivot_point() {
  const Workspace& posed = bench_.stage.posed();
  if (!posed.moment.at_rest() && posed.selection.mode == SelectMode::objects &&
      !posed.selection.empty()) {
    const Object& part = posed.scene.objects[posed.selection.parts.contains(posed.active)
                                                 ? posed.active
                                                 : posed.selection.parts.begin()->first];
    return part.rig.pivot ? placed_pivot(part) : center_point();
  }
  if (pivot == Pivot::cursor) return bench_.work().cursor;
  return pivot == Pivot::origin ? Vec3(0) : center_point();
}

std::optional<Affine> Toolbox::image() const {
  const Workspace& work = bench_.stage.posed();
  if (picked_occurrence_ == first_occurrence || work.selection.empty()) return std::nullopt;
  const Selection& marked = bench_.stage.marked();
  const auto has_dots = [&](const auto& part) {
    return !work.scene.objects[part.first].mesh.dots.empty();
  };
  const auto found = std::ranges::find_if(marked.parts, has_dots);
  if (found == marked.parts.end()) return std::nullopt;
  const Object& first = work.scene.objects[found->first];
  const bool shared = std::ranges::all_of(marked.parts, [&](const auto& part) {
    const Object& other = work.scene.objects[part.first];
    return !has_dots(part) ||
           (occur_alike(other, first) && other.copies.size() == first.copies.size());
  });
  const std::optional<Affine> back = inverse_of(first.placement.value_or(Affine()));
  if (!shared || picked_occurrence_ >= occurrences_of(first).size() || !back) return std::nullopt;
  if (marked.mode != SelectMode::objects) return evaluated_map(first, picked_occurrence_) * *back;
  // A whole source moves alone, and so is not handled through an instance.
  const InstancedCopy* copy = copy_at(first, picked_occurrence_);
  if (copy == nullptr || marked.parts.contains(work.scene.objects[copy->instance].instance->source))
    return std::nullopt;
  return copy->placement * *back;
}

Mat3 Toolbox::axes() {
  if (!bench_.options().face_axes) return Mat3(1);
  const Workspace& work = bench_.work();
  const std::pair cache_key(bench_.stage.version(), picked_occurrence_);
  if (std::exchange(axes_key_, cache_key) == cache_key) return face_axes_;
  const Scene staged = evaluated_scene(work.scene, work.moment);
  Vec3 sum(0);
  for (const auto& [object, picked] : work.selection.parts) {
    const Object& part = staged.objects[object];
    for (const PolygonId id : picked.polygons)
      sum += normal_map(part.placement.value_or(Affine()).linear) * area_vector({part.mesh, id});
  }
  if (const std::optional<Affine> reflection = image()) sum = normal_map(reflection->linear) * sum;
  if (const Vec3 normal = unit_or_zero(sum); normal != Vec3(0)) face_axes_ = axes_facing(normal);
  return face_axes_;
}

double Toolbox::soft_radius() const {
  const bool applies = bench_.options().soft && bench_.work().selection.mode != SelectMode::objects;
  return applies ? soft_steps_ * bench_.views.grid_step : 0;
}

void Toolbox::set_soft_radius(double radius) {
  soft_steps_ = std::clamp(radius / bench_.views.grid_step, 0.1, 1e6);
}

void Toolbox::set_cell_size(std::optional<double> size) {
  cell_size_ = size ? std::optional(std::clamp(*size, 1e-6, 1e9)) : size;
}

void Toolbox::sketch(ViewId view, Sketch& marks) {
  with_tool([&](Tool& tool) { tool.sketch(bench_, view, marks); });
}

}  // namespace ved
