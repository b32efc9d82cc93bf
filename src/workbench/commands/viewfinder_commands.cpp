#include "ved/geometry/turning.hpp"
#include "ved/workbench/workbench.hpp"
#include "workbench/commands/groups.hpp"

namespace ved {
namespace {

void add_camera_at_view(Workbench& bench) {
  const Camera view = bench.views.camera(ViewId::main);
  Invocation add = Invocation("camera.add")
                       .with("at", without_noise(view.target + view.backward() * view.distance))
                       .with("look-at", without_noise(view.target));
  if (const auto& through = bench.viewfinder.camera())
    add = std::move(add).with("fov", through->fov);
  bench.run(std::move(add), [&bench] { bench.viewfinder.enter(); });
}

void toggle_viewfinder(Workbench& bench) {
  if (bench.viewfinder.camera()) return bench.viewfinder.leave();
  bench.viewfinder.enter();
}

}  // namespace

void add_viewfinder_commands(CommandTable& table) {
  table.push_back({.id = "view.add-camera",
                   .label = "Add a camera here",
                   .help = "Adds a camera that sees what the free view does, and looks through it.",
                   .menu = "Animate/Camera",
                   .starts_group = true,
                   .in_window = add_camera_at_view});
  table.push_back(
      {.id = "view.camera",
       .label = "Look through the camera",
       .help = "Shows what the selected camera sees, or else the one that the clip has cut to. "
               "Moving the view then moves the camera, and in a clip sets a key.",
       .menu = "Animate/Camera",
       .keys = {"9"},
       .obstacle = find_command("camera.set").obstacle,
       .in_window = toggle_viewfinder,
       .checked = [](const Workbench& bench) { return bench.viewfinder.camera().has_value(); }});
}

}  // namespace ved
