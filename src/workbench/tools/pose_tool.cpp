#include "workbench/tools/pose_tool.hpp"

#include <algorithm>

#include "ved/editor/limbs.hpp"
#include "ved/geometry/turning.hpp"
#include "workbench/tools/drag_gesture.hpp"
#include "workbench/tools/tools.hpp"
#include "workbench/views/pose_marks.hpp"

namespace ved {
namespace {

Numbers pinned_parts(const Workbench& bench, const Limbs& limbs) {
  const Scene& scene = bench.work().scene;
  const std::vector<ObjectId> feet = limbs.feet();
  Numbers pinned;
  for (const ObjectId id : scene.object_ids()) {
    const auto pin = bench.tools.pins.find(scene.objects[id].key);
    const bool is_pinned = pin == bench.tools.pins.end()
                               ? std::ranges::binary_search(feet, id)
                               : pin->second && limbs.ending_in(id).value_or(Limb()).end == id;
    if (is_pinned) pinned.push_back(id);
  }
  return pinned;
}

class PoseTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    refresh(bench);
    grip_ = aim(bench, pointer);
    pressed_ = pointer;
    if (!grip_) return select(bench, {}, Combine::replace);
    if (pointer.ctrl) return toggle_pin(bench, std::exchange(grip_, std::nullopt)->part);
    select_object(bench, grip_->part);
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    if (!grip_ || !has_dragged(bench, pressed_, pointer)) return;
    begin_pose(bench, *std::exchange(grip_, std::nullopt), pressed_);
  }

  void release(Workbench& /*bench*/, const Pointer& /*pointer*/) override { grip_.reset(); }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    if (bench.playback.playing()) return;
    refresh(bench);
    const Scene& scene = bench.stage.posed().scene;
    for (const std::uint32_t id : pinned_) {
      if (id < scene.objects.size())
        marks.dot(placed_pivot(scene.objects[id]), 8, to_pixel(doomed_color),
                  Sketch::Shape::closed);
    }
    const auto pointer = pointer_in(bench, view);
    if (!pointer) return;
    if (const auto grip = aim(bench, *pointer))
      marks.label(grip->point, "  " + scene.objects[grip->part].name, hover_pixel);
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Drag: a limb, a hand, a foot or the hips|Shift+drag: only swing|Ctrl+click: pin or "
           "free a hand or foot|R: twist|Esc: done";
  }

 private:
  static std::optional<Grip> aim(Workbench& bench, const Pointer& pointer) {
    const std::optional<Grip> joint = joint_under(bench, pointer);
    return joint ? joint : carrier_under(bench, pointer);
  }

  void refresh(const Workbench& bench) {
    if (std::exchange(scene_version_, bench.stage.scene_version()) != bench.stage.scene_version())
      pinned_ = pinned_parts(bench, Limbs(bench.work().scene));
  }

  void toggle_pin(Workbench& bench, ObjectId part) {
    const Scene& scene = bench.work().scene;
    const Limbs limbs(scene);
    const ObjectId end = limbs.ending_in(part).value_or(Limb()).end;
    if (!end.valid()) fail("only a hand or a foot can be pinned");
    bench.tools.pins[scene.objects[end].key] = std::ranges::count(pinned_, end) == 0;
    pinned_ = pinned_parts(bench, limbs);
  }

  std::optional<Grip> grip_;
  Pointer pressed_;
  std::optional<std::uint64_t> scene_version_;
  Numbers pinned_;
};

}  // namespace

void begin_pose(Workbench& bench, const Grip& grip, const Pointer& from) {
  const Limbs limbs(bench.work().scene);
  const bool reaches =
      !from.shift && (limbs.ending_in(grip.part) || limbs.loose_feet().contains(grip.part));
  // A joint cannot swing about itself, so a grip on its mark swings the bone that leads to it.
  const Object& held = bench.stage.posed().scene.objects[grip.part];
  const bool holds_tip = !reaches && !limbs.is_root(grip.part) && grip.point == placed_pivot(held);
  const ObjectId part = holds_tip ? held.rig.parent : grip.part;
  const bool shifts = !from.shift && !reaches && limbs.is_root(part);
  Invocation pose = Invocation(reaches  ? "pose.reach"
                               : shifts ? "pose.shift"
                                        : "pose.swing")
                        .with("object", static_cast<int>(part));
  if (const Numbers pinned = pinned_parts(bench, limbs); !reaches && !pinned.empty())
    pose.args.values["pinned"] = pinned;
  const auto follow = [=](Workbench& window, const Pointer& pointer) {
    const Vec3 by = without_noise(point_beside(window, pointer, grip.point) -
                                  point_beside(window, from, grip.point));
    return shifts ? Invocation(pose).with("by", by)
                  : Invocation(pose).with("from", grip.point).with("to", grip.point + by);
  };
  DragGesture::begin(bench, follow);
}

std::unique_ptr<Tool> make_pose_tool() { return std::make_unique<PoseTool>(); }

}  // namespace ved
