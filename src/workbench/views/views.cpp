#include "ved/workbench/views.hpp"

#include <chrono>

#include "ved/workbench/grid.hpp"

namespace ved {

Views::Views() { reset({}, Vec3(0)); }

Camera Views::camera(ViewId id) const {
  return at(id).viewpoint.camera(at(id).size,
                                 id == ViewId::main ? rotation_xyz(spin.angles) : Mat3(1));
}

void Views::reset(const Bounds& box, const Vec3& angles) {
  spin = {.speed = spin.speed};
  viewpoint(ViewId::main) = {.angles = angles, .projection = viewpoint(ViewId::main).projection};
  for (const auto& [id, side] :
       {std::pair(ViewId::top, Side::top), std::pair(ViewId::front, Side::front),
        std::pair(ViewId::side, Side::right)}) {
    viewpoint(id) = {.projection = Projection::orthographic};
    viewpoint(id).look_from(side);
  }
  fit(box);
}

void Views::fit(const Bounds& box) {
  frame_all(box);
  default_distance_ = viewpoint(ViewId::main).distance;
  grid_step = grid_step_for(box);
}

void Views::frame_all(const Bounds& box) {
  for (View& view : views_) view.viewpoint.frame(box);
}

double Views::shown_step(ViewId id) const {
  return shown_grid_step(camera(id), grid_step, 11 * pixel_scale);
}

void Views::show(const Scene& scene) {
  prepared_.update(scene);
  for (View& view : views_) view.drawn_with.reset();
}

void Views::show(PreparedScene prepared) {
  prepared_ = std::move(prepared);
  for (View& view : views_) view.drawn_with.reset();
}

void Views::draw(const std::map<ViewId, RenderOptions>& wanted) {
  std::vector<ViewToDraw> stale;
  for (const auto& [id, options] : wanted) {
    View& view = at(id);
    if (view.drawn_with == options && view.frame.camera == camera(id)) continue;
    stale.push_back({camera(id), &options, &view.frame});
    view.drawn_with.reset();
    ++view.pictures_drawn;
  }
  if (stale.empty()) return;
  const auto began = std::chrono::steady_clock::now();
  ved::draw(prepared_, stale);
  last_draw_seconds_ =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  for (const auto& [id, options] : wanted) at(id).drawn_with = options;
}

}  // namespace ved
