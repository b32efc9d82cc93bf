#include "workbench/tools/handles.hpp"
#include "workbench/tools/pull_gesture.hpp"

namespace ved {
namespace {

class PullHandle : public Handles {
 public:
  explicit PullHandle(const Command& command) : command_(command) {}

  bool grab(Workbench& bench, const Pointer& pointer) override {
    if (!is_on(bench, path_in(bench, pointer.view), pointer)) return false;
    begin_pull(bench, command_, pointer);
    return true;
  }

  bool sketch(Workbench& bench, ViewId view, Sketch& marks) override {
    const std::vector<Vec2> path = path_in(bench, view);
    if (path.empty()) return false;
    const auto pointer = pointer_in(bench, view);
    const bool lit = pointer && is_on(bench, path, *pointer);
    const Pixel color = to_pixel(Rgb::from_hex(lit ? 0xffffff : 0xffd23c));
    marks.arrow(path[0], path[1], color, bench.views.pixel_scale);
    marks.discs.push_back({path[0], 3, color});
    return lit;
  }

  void update() override { line_.poll(); }
  bool busy() const override { return line_.busy(); }
  const Command* pulled() const override { return &command_; }

 private:
  static bool is_on(const Workbench& bench, const std::vector<Vec2>& path, const Pointer& pointer) {
    return !path.empty() && distance_to_path(pointer.pixel, path) < aiming_radius(bench);
  }

  /// From the arrow's foot to its tip, or empty if there is nothing to pull.
  std::vector<Vec2> path_in(Workbench& bench, ViewId view) {
    if (std::exchange(version_, bench.stage.version()) != bench.stage.version()) {
      line_.cancel();
      is_wanted_ = !bench.work().selection.empty();
      if (is_wanted_) line_.start(pull_line(bench, command_));
      line_.poll(deadline_in(bench.timeouts.for_preview));
    }
    line_.poll();
    // After a failure, a drag on the selection itself will say why.
    if (!is_wanted_ || line_.busy() || !line_.result) return {};
    const Ray& line = *line_.result;
    const Camera camera = bench.views.camera(view);
    const double length = handle_length * bench.views.pixel_scale;
    const auto foot = camera.project(line.origin);
    const auto tip = camera.project(
        line.origin + line.direction * (length / camera.pixels_per_unit(line.origin)));
    if (!foot || !tip) return {};
    const Vec2 way =
        glm::distance(*foot, *tip) > length * 0.3 ? glm::normalize(*tip - *foot) : Vec2(0, -1);
    return {*foot, *foot + way * (length * 0.8)};
  }

  const Command& command_;
  std::optional<std::uint64_t> version_;
  bool is_wanted_ = false;
  Task<Ray> line_;
};

}  // namespace

std::unique_ptr<Handles> make_pull_handle(const Command& command) {
  return std::make_unique<PullHandle>(command);
}

}  // namespace ved
