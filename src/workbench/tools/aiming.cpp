#include "workbench/tools/aiming.hpp"

#include <algorithm>

#include "ved/model/instances.hpp"
#include "ved/model/painted_faces.hpp"
#include "ved/model/skin.hpp"
#include "ved/ops/painted_faces.hpp"
#include "workbench/tools/group_picking.hpp"

namespace ved {
namespace {

/// Finding an edge's other segments takes a pass over the mesh, which a large one would feel.
ops::Edges hovered_edges(const Mesh& mesh, const Picked& picked) {
  constexpr std::size_t most_polygons = 50'000;
  const ops::Edges edges = picked.edges.to_vector();
  return edges.empty() || mesh.polygon_count() > most_polygons
             ? edges
             : ops::with_all_segments(mesh, edges);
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

Affine source_map(Workbench& bench, ObjectId object, OccurrenceId occurrence) {
  const InstancedCopy* copy = copy_at(bench.stage.posed().scene.objects[object], occurrence);
  return copy != nullptr ? inverse_of(copy->placement).value_or(Affine()) : Affine();
}

Pointed element_under(Workbench& bench, const Pointer& pointer, bool deeper) {
  const Picker picker = bench.stage.picker(pointer.view);
  const double radius = aiming_radius(bench);
  const SelectMode mode = bench.work().selection.mode;
  const auto pointed = [&](const auto& hit) {
    Pointed found{{mode}};
    if (!hit) return found;
    if (mode == SelectMode::objects) {
      found.element.add_object(object_to_select(bench, hit->object, hit->occurrence, deeper));
    } else {
      found.element.set(hit->object, std::vector{hit->element});
    }
    return Pointed{found.element, hit->point, hit->occurrence};
  };
  if (mode == SelectMode::dots)
    return pointed(picker.dot_near(pointer.pixel, radius, selection_reach(bench)));
  if (mode == SelectMode::edges)
    return pointed(picker.edge_near(pointer.pixel, radius, selection_reach(bench)));
  const auto polygon = picker.polygon_near(pointer.pixel, radius / 2);
  if (polygon || mode == SelectMode::polygons) return pointed(polygon);
  return pointed(picker.dot_near(pointer.pixel, radius, Reach::visible));
}

void sketch_hover(const Scene& scene, const Selection& element, Sketch& marks, HoverExtent extent) {
  if (element.empty()) return;
  if (element.mode == SelectMode::objects)
    return marks.box_corners(selected_bounds(scene, with_descendants(scene, element)), hover_pixel);
  const Object& object = scene.objects[element.parts.begin()->first];
  const Picked& picked = element.parts.begin()->second;
  const Mesh& mesh = object.mesh;
  marks.on_both_sides(object, [&] {
    for (const DotId dot : picked.dots) marks.dot(mesh.dots[dot], 5.5, hover_pixel);
    for (const Edge edge : hovered_edges(mesh, picked))
      marks.line(mesh.dots[edge.a], mesh.dots[edge.b], hover_pixel, 3);
    for (const PolygonId id : picked.polygons) {
      if (mesh.styles[id].paint_tag == unpainted || extent == HoverExtent::piece) {
        marks.polygon(mesh, mesh.polygon(id), hover_pixel, 0);
        continue;
      }
      for (const RimSide& side : PieceSides(mesh, ops::with_all_pieces(mesh, {id})).rim)
        marks.line(mesh.dots[side.from], mesh.dots[side.to], hover_pixel, 2);
    }
  });
}

Selection as_stored(const Workbench& bench, Selection seen) {
  if (bench.work().moment.at_rest() || seen.mode == SelectMode::objects) return seen;
  for (auto& [id, picked] : seen.parts) {
    const Object& object = bench.work().scene.objects[id];
    if (!object.mirror || !is_skinned(object.mesh)) continue;
    const BakedMesh whole(object);
    for (DotId& dot : picked.dots.edit()) dot = whole.stored_dots[dot];
    for (Edge& edge : picked.edges.edit())
      edge = Edge::between(whole.stored_dots[edge.a], whole.stored_dots[edge.b]);
    for (PolygonId& polygon : picked.polygons.edit()) polygon = whole.stored_polygons[polygon];
  }
  return seen;
}

std::vector<Pointer> pointers_between(const Pointer& from, const Pointer& to) {
  const int steps = 1 + static_cast<int>(std::min(glm::distance(from.pixel, to.pixel) / 3, 200.0));
  std::vector<Pointer> pointers(steps, to);
  for (int i = 0; i < steps; ++i)
    pointers[i].pixel = glm::mix(from.pixel, to.pixel, (i + 1.0) / steps);
  return pointers;
}

void select(Workbench& bench, const Selection& seen, Combine how) {
  const Selection elements = as_stored(bench, seen);
  const auto run = [&](Invocation invocation) {
    if (how != Combine::replace)
      invocation.args.values["how"] = std::string(name_of(combine_names, how));
    bench.run(std::move(invocation));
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
    // While earlier commands are under way, it is not known which object will be active.
    if (bench.job.busy() || object != bench.work().active)
      invocation.args.values["object"] = static_cast<int>(object);
    run(std::move(invocation));
  }
  if (elements.mode == SelectMode::objects) run(Invocation(id).with("ids", objects));
}

double distance_to_path(const Vec2& pixel, const std::vector<Vec2>& path) {
  double nearest = glm::distance(pixel, path[0]);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 along = path[i] - path[i - 1];
    const double share =
        glm::dot(pixel - path[i - 1], along) / std::max(glm::dot(along, along), 1e-9);
    nearest =
        std::min(nearest, glm::distance(pixel, path[i - 1] + along * std::clamp(share, 0.0, 1.0)));
  }
  return nearest;
}

}  // namespace ved
