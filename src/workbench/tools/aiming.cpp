#include "workbench/tools/aiming.hpp"

#include <algorithm>

#include "ved/model/measure.hpp"
#include "ved/workbench/grid.hpp"

namespace ved {
namespace {

void sketch_box(const Bounds& box, Sketch& marks) {
  const auto corner = [&](int bits) {
    return glm::mix(box.min, box.max, Vec3(bits & 1, bits >> 1 & 1, bits >> 2));
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int bit : {1, 2, 4})
      marks.line(corner(bits), glm::mix(corner(bits), corner(bits ^ bit), 0.15), hover_pixel);
  }
}

}  // namespace

double aiming_radius(const Workbench& bench) { return 10 * bench.views.pixel_scale; }

Reach selection_reach(const Workbench& bench) {
  return bench.options().select_through ? Reach::through : Reach::visible;
}

bool has_dragged(const Workbench& bench, const Pointer& from, const Pointer& to) {
  return glm::distance(from.pixel, to.pixel) > 4 * bench.views.pixel_scale;
}

std::optional<Pointer> pointer_in(const Workbench& bench, ViewId view) {
  return bench.tools.pointer() && bench.tools.pointer()->view == view ? bench.tools.pointer()
                                                                      : std::nullopt;
}

Selection element_under(Workbench& bench, const Pointer& pointer) {
  const Picker picker = bench.stage.picker(pointer.view);
  const double radius = aiming_radius(bench);
  Selection found{bench.work().selection.mode};
  if (found.mode == SelectMode::dots) {
    if (const auto dot = picker.dot_near(pointer.pixel, radius, selection_reach(bench)))
      found.set(dot->object, std::vector{dot->element});
  } else if (found.mode == SelectMode::edges) {
    if (const auto edge = picker.edge_near(pointer.pixel, radius, selection_reach(bench)))
      found.set(edge->object, std::vector{edge->element});
  } else if (const auto polygon = picker.polygon_near(pointer.pixel, radius / 2)) {
    if (found.mode == SelectMode::polygons) {
      found.set(polygon->object, std::vector{polygon->element});
    } else {
      found.add_object(polygon->object);
    }
  } else if (const auto dot = picker.dot_near(pointer.pixel, radius, Reach::visible);
             dot && found.mode == SelectMode::objects) {
    found.add_object(dot->object);
  }
  return found;
}

void sketch_hover(const Scene& scene, const Selection& element, Sketch& marks) {
  for (const auto& [object, picked] : element.parts) {
    const Mesh& mesh = scene.objects[object].mesh;
    if (element.mode == SelectMode::objects) sketch_box(bounds(mesh), marks);
    for (const DotId dot : picked.dots) marks.dot(mesh.dots[dot], 5.5, hover_pixel);
    for (const Edge edge : picked.edges)
      marks.line(mesh.dots[edge.a], mesh.dots[edge.b], hover_pixel, 3);
    for (const PolygonId id : picked.polygons)
      marks.polygon(mesh, mesh.polygon(id), hover_pixel, to_pixel(rgb_of(hover_pixel), 16));
  }
}

void select(Workbench& bench, const Selection& elements, Combine how) {
  const auto run = [&](Invocation invocation) {
    if (how != Combine::replace)
      invocation.args.values["how"] = std::string(name_of(combine_names, how));
    bench.editor().run(std::move(invocation));
    if (how == Combine::replace) how = Combine::add;
  };
  bench.tools.end_gesture();
  if (elements.empty()) {
    if (how == Combine::replace && !bench.work().selection.empty()) run(Invocation("select.none"));
    return;
  }
  const std::string id = fmt::format("select.{}", name_of(select_mode_names, elements.mode));
  Numbers objects;
  for (const auto& [object, picked] : elements.parts) {
    objects.push_back(object);
    if (elements.mode == SelectMode::objects) continue;
    Invocation invocation(id);
    Value& ids = invocation.args.values["ids"];
    if (elements.mode == SelectMode::dots) ids = Numbers(picked.dots.begin(), picked.dots.end());
    if (elements.mode == SelectMode::edges) ids = picked.edges.to_vector();
    if (elements.mode == SelectMode::polygons)
      ids = Numbers(picked.polygons.begin(), picked.polygons.end());
    if (object != bench.work().active) invocation.args.values["object"] = static_cast<int>(object);
    run(std::move(invocation));
  }
  if (elements.mode == SelectMode::objects) run(Invocation(id).with("ids", objects));
}

std::optional<Vec3> snap_to_model(const Workbench& bench, const Picker& picker,
                                  const Pointer& pointer) {
  if (pointer.ctrl) return std::nullopt;

  const double radius = aiming_radius(bench);
  if (bench.options().snap_dots) {
    if (const auto dot = picker.dot_near(pointer.pixel, radius, selection_reach(bench)))
      return dot->point;
  }
  if (bench.options().snap_edges) {
    if (const auto edge = picker.edge_near(pointer.pixel, radius, selection_reach(bench))) {
      return edge->point;
    }
  }
  return std::nullopt;
}

double mouse_step(const Workbench& bench, const Pointer& pointer) {
  if (bench.options().snap_grid && !pointer.ctrl) return bench.views.shown_step(pointer.view);
  const Camera camera = bench.views.camera(pointer.view);
  return std::pow(10.0, std::floor(std::log10(4 * camera.distance / camera.focal)));
}

std::optional<Vec3> place_under(Workbench& bench, const Pointer& pointer) {
  if (const auto on_model = snap_to_model(bench, bench.stage.picker(pointer.view), pointer))
    return on_model;
  const Camera camera = bench.views.camera(pointer.view);
  const Plane plane{bench.work().cursor, nearest_axes(camera).backward};
  std::optional<Vec3> place = point_under(camera, pointer.pixel, plane);
  for (int i = 0; place && i < 3; ++i) {
    (*place)[i] =
        plane.normal[i] == 0 ? snapped((*place)[i], mouse_step(bench, pointer)) : plane.point[i];
  }
  return place;
}

}  // namespace ved
