#include "ved/workbench/footing.hpp"

#include <algorithm>

#include "ved/geometry/polygon.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/workbench/grid.hpp"
#include "workbench/tools/snapping.hpp"

namespace ved {

void Footings::note_click(const Pointer& pointer) {
  const std::optional<Spot> spot =
      spot_on_model(bench_, bench_.stage.posed().scene, bench_.stage.picker(pointer.view), pointer,
                    {.dots = false, .edges = false});
  keep_click(spot ? std::optional(Footing{spot->point, spot->normal, spot->object}) : std::nullopt);
}

void Footings::note_cursor(const Footing& footing) {
  under_cursor_ = footing;
  keep_click(footing);
}

void Footings::keep_click(const std::optional<Footing>& footing) {
  bench_.job.then([this, footing] {
    // A new object goes into the rest shape, where a pose's face lies elsewhere.
    clicked_ = bench_.work().moment.at_rest() ? footing : std::nullopt;
    clicked_version_ = bench_.editor().version();
  });
}

std::optional<Footing> Footings::just_clicked() const {
  return clicked_version_ == bench_.editor().version() ? clicked_ : std::nullopt;
}

std::optional<Footing> Footings::selected_face() const {
  const Workspace& work = bench_.work();
  if (work.selection.mode != SelectMode::polygons || work.selection.size() != 1 ||
      !work.moment.at_rest())
    return std::nullopt;
  const auto& [object, picked] = *work.selection.parts.begin();
  const Outline face(work.scene.objects[object].mesh, picked.polygons[0]);
  if (unit_normal(face) == Vec3(0)) return std::nullopt;
  const Affine image = bench_.tools.image().value_or(Affine());
  return Footing{image(center(face)), unit_or_zero(normal_map(image.linear) * unit_normal(face)),
                 object};
}

std::optional<Footing> Footings::chosen() const {
  if (const auto clicked = just_clicked()) return clicked;
  if (const auto selected = selected_face()) return selected;
  const Vec3 cursor = bench_.work().cursor;
  if (under_cursor_ && under_cursor_->point == cursor) return under_cursor_;
  return cursor == Vec3(0) ? std::nullopt : std::optional(Footing{cursor});
}

Footing Footings::current() const {
  if (const auto footing = chosen()) return *footing;
  const Bounds box = bench_.stage.scene_bounds();
  return {Vec3(0, box.empty() ? 0 : box.min.y, 0)};
}

void Footings::sketch(Sketch& marks) const {
  const std::optional<Footing> clicked = just_clicked();
  if (!clicked || !clicked->normal) return;
  const double size = 6 * bench_.views.pixel_scale / marks.camera.pixels_per_unit(clicked->point);
  const Mat3 axes = axes_facing(*clicked->normal);
  Points ring;
  for (int degrees = 0; degrees < 360; degrees += 30)
    ring.push_back(clicked->point + axes * Vec3(cos_sin(degrees) * size, 0));
  marks.loop(ring, hover_pixel, 1);
}

double share_that_fits(const Scene& scene, const Footing& footing, double usual_size) {
  if (!footing.normal || !footing.object.valid() || footing.object >= scene.objects.size())
    return 1;
  const Vec3 size = own_bounds(scene.objects[footing.object]).size();
  const int across = index_of(dominant_axis(*footing.normal));
  const double share = std::min(size[(across + 1) % 3], size[(across + 2) % 3]) / 2 / usual_size;
  return share > 0 && share < 1 ? snapped(share, decade_of(share)) : 1;
}

Invocation standing_on(const Footing& footing, Invocation invocation) {
  if (footing.normal) invocation.args.values["facing"] = *footing.normal + 0.0;
  return std::move(invocation).with("at", footing.point + 0.0).with("stand", true);
}

}  // namespace ved
