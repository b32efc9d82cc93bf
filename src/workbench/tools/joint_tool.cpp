#include "ved/editor/limbs.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/skin.hpp"
#include "workbench/tools/drag_gesture.hpp"
#include "workbench/tools/figure_aiming.hpp"
#include "workbench/tools/tools.hpp"

namespace ved {
namespace {

class JointTool : public Tool {
 public:
  void press(Workbench& bench, const Pointer& pointer) override {
    grip_ = joint_under(bench, pointer);
    pressed_ = pointer;
    if (grip_) return;
    const std::optional<Vec3> place = new_place(bench, pointer);
    if (!place) return select(bench, {}, Combine::replace);
    Invocation add =
        Invocation("joint.add").with("at", without_noise(*place)).with("mirror", !pointer.shift);
    // A chain starts from the joint that moves the place where it was begun.
    const auto carrier = carrier_under(bench, pointer);
    const Scene& scene = bench.work().scene;
    if (!selected_joint(bench.work()).valid() && carrier &&
        scene.objects[carrier->part].rig.is_joint)
      add.args.values["parent"] = static_cast<int>(carrier->part);
    bench.run(std::move(add));
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    if (!grip_ || !has_dragged(bench, pressed_, pointer)) return;
    auto follow = [grip = *std::exchange(grip_, std::nullopt), probe = LimbProbe()](
                      Workbench& window, const Pointer& at) mutable {
      const Vec3 place = probe.middle_under(window, at, LimbProbe::Way::along_sight)
                             .value_or(point_beside(window, at, grip.point));
      return Invocation("joint.move")
          .with("to", without_noise(place))
          .with("object", static_cast<int>(grip.part))
          .with("mirror", !at.shift);
    };
    DragGesture::begin(bench, std::move(follow));
  }

  /// Only a click selects. After a drag, a click beside the next joint would add a chain.
  void release(Workbench& bench, const Pointer& /*pointer*/) override {
    if (grip_) select_object(bench, std::exchange(grip_, std::nullopt)->part);
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    if ((key.name != "Escape" && key.name != "Enter") || !selected_joint(bench.work()).valid())
      return false;
    select(bench, {}, Combine::replace);
    return true;
  }

  void sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const auto pointer = pointer_in(bench, view);
    if (!pointer) return;
    const Objects& objects = bench.work().scene.objects;
    if (const auto joint = joint_under(bench, *pointer)) {
      marks.dot(joint->point, 7, hover_pixel, Sketch::Shape::closed);
      return marks.label(joint->point, "  " + objects[joint->part].name, hover_pixel);
    }
    const std::optional<Vec3> place = new_place(bench, *pointer);
    if (!place) return;
    marks.dot(*place, 4, hover_pixel, Sketch::Shape::closed);
    if (const ObjectId parent = selected_joint(bench.work()); parent.valid())
      marks.line(joint_position(objects[parent]), *place, hover_pixel);
  }

  std::string hint(const Workbench& bench) const override {
    return selected_joint(bench.work()).valid()
               ? "Click the model: add the next joint|Drag: a joint|Shift: one side only|Enter: "
                 "end the chain"
               : "Drag: a joint|Click the model or a joint: start a chain|Shift: one side "
                 "only|Esc: done";
  }

 private:
  std::optional<Vec3> new_place(Workbench& bench, const Pointer& pointer) {
    return probe_.middle_under(bench, pointer, LimbProbe::Way::along_sight);
  }

  std::optional<Grip> grip_;
  Pointer pressed_;
  LimbProbe probe_;
};

}  // namespace

std::unique_ptr<Tool> make_joint_tool() { return std::make_unique<JointTool>(); }

}  // namespace ved
