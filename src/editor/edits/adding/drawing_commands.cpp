#include <algorithm>

#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/mirror.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/surface_drawing.hpp"

namespace ved::edits {
namespace {

/// Puts points into a mesh, and returns the polygons that came of them.
using Pen = std::function<Polygons(Mesh&, const Points&)>;

/// What is drawn on a live mirror's image goes into the stored half.
Polygons draw_into(Object& object, Points points, const Pen& pen) {
  if (!object.mirror) return pen(object.mesh, points);
  const Mirror mirror = *object.mirror;
  const ops::Half half = ops::larger_half(object.mesh, mirror);
  const Plane seam{unit_vector(mirror.axis) * mirror.at,
                   unit_vector(mirror.axis) * (half == ops::Half::positive ? 1.0 : -1.0)};
  const auto in_image = [&](const Vec3& point) { return seam.distance_to(point) < 0; };
  double lean = 0;
  for (const Vec3& point : points) lean += seam.distance_to(point);
  if (lean < 0) {
    for (Vec3& point : points) point = mirror.reflect(point);
    std::reverse(points.begin() + 1, points.end());
  }
  if (std::ranges::none_of(points, in_image) || ops::straddles(object.mesh, mirror))
    return pen(object.mesh, points);
  Mesh whole = baked_mesh(object);
  const Polygons drawn = pen(whole, points);
  if (drawn.empty()) return {};
  const ops::Renumbering numbers = ops::keep_half(whole, mirror, half);
  object.mesh = std::move(whole);
  return numbers(drawn);
}

/// Dots that are there already are used again.
Dots dots_at(Mesh& mesh, const Points& points) {
  std::map<std::array<double, 3>, DotId> found;
  const auto key = [](const Vec3& point) { return std::array{point.x, point.y, point.z}; };
  for (const Vec3& point : points) found[key(point)] = {};
  for (const DotId dot : mesh.dot_ids()) {
    const auto place = found.find(key(mesh.dots[dot]));
    if (place != found.end() && !place->second.valid()) place->second = dot;
  }
  Dots dots;
  for (const Vec3& point : points) {
    DotId& dot = found[key(point)];
    if (!dot.valid()) dot = ops::add_dot(mesh, point);
    dots.push_back(dot);
  }
  return dots;
}

Polygons add_face(Mesh& mesh, const Points& points) {
  return {ops::add_polygon(mesh, dots_at(mesh, points), {})};
}

Polygons add_lines(Mesh& mesh, const Points& points) {
  const Dots dots = dots_at(mesh, points);
  Polygons lines;
  for (std::size_t i = 1; i < dots.size(); ++i)
    lines.push_back(ops::add_polygon(mesh, {dots[i - 1], dots[i]}, {}));
  return lines;
}

ColorIndex drawing_color(const Edit& edit) {
  return edit.args.has("color") ? static_cast<ColorIndex>(edit.args.integer("color"))
                                : edit.work.color;
}

void finish_drawing(Edit& edit, ObjectId id, const Polygons& drawn) {
  Workspace& work = edit.work;
  ops::set_color(work.scene.objects[id].mesh, drawn, drawing_color(edit));
  work.active = id;
  // Splitting faces renumbers what was selected.
  work.selection = {work.selection.mode};
  if (!edit.args.has("select") || edit.args.flag("select")) work.selection.set(id, drawn);
}

/// The objects that an outline may lie on, each with that outline. One that lies on an instance is
/// taken to the source.
std::vector<std::pair<ObjectId, Points>> surfaces_near(const Workspace& work,
                                                       const Points& points) {
  std::vector<std::pair<ObjectId, Points>> near;
  const auto offer = [&](ObjectId id, const Bounds& box, Points outline) {
    Bounds reach;
    for (const Vec3& point : outline) reach.add(point);
    const Vec3 slack(glm::length(reach.size()) * 1e-6);
    if (overlap({reach.min - slack, reach.max + slack}, box))
      near.emplace_back(id, std::move(outline));
  };
  const Scene scene = evaluated_scene(work.scene, {});
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    const Bounds box = own_bounds(object);
    if (!object.hidden) offer(id, box, points);
    for (const InstancedCopy& copy : object.copies) {
      const std::optional<Affine> back = inverse_of(copy.placement);
      if (copy.hidden || !back) continue;
      Points outline = points;
      for (Vec3& point : outline) point = (*back)(point);
      if (mirrors(*back)) std::reverse(outline.begin() + 1, outline.end());
      offer(id, box, std::move(outline));
    }
  }
  std::ranges::stable_partition(near, [&](const auto& one) { return one.first == work.active; });
  return near;
}

/// Splits the faces that the outline lies on. Inside a lone flat piece of the color in use, where
/// it would not show, it makes a hole instead. False if it lies on nothing.
bool draw_on_surface(Edit& edit, const Points& given) {
  Workspace& work = edit.work;
  const ColorIndex color = drawing_color(edit);
  for (const auto& [id, points] : surfaces_near(work, given)) {
    Object& object = work.scene.objects[id];
    const Object before = object;
    const Polygons inside = draw_into(object, points, [&](Mesh& mesh, const Points& outline) {
      return ops::imprint(mesh, outline, edit.progress);
    });
    if (inside.empty()) continue;
    const bool unseen = std::ranges::all_of(
        inside, [&](PolygonId face) { return object.mesh.styles[face].color == color; });
    Object holed = before;
    if (unseen) {
      draw_into(holed, points, [&](Mesh& mesh, const Points& outline) {
        ops::punch_hole(mesh, outline, edit.progress);
        return Polygons();
      });
    }
    if (holed == before) {
      finish_drawing(edit, id, inside);
    } else {
      object = holed;
      work.selection = {};
      work.selection.add_object(work.active = id);
    }
    return true;
  }
  return false;
}

ObjectId drawing_object(Edit& edit) {
  const ObjectId id = edit.args.has("object") ? named_object(edit) : receiving_object(edit.work);
  const Object& object = edit.work.scene.objects[id];
  if (object.hidden)
    fail("{} is hidden; show it, or choose another object to draw in", object.name);
  return id;
}

void draw_polygon(Edit& edit) {
  const auto& points = edit.args.get<Points>("points");
  const ObjectId id = drawing_object(edit);
  if (points.size() >= 3 && draw_on_surface(edit, points)) return;
  finish_drawing(edit, id, draw_into(edit.work.scene.objects[id], points, add_face));
}

void draw_lines(Edit& edit) {
  const auto& points = edit.args.get<Points>("points");
  if (points.size() < 2) fail("a line needs two points");
  const ObjectId id = drawing_object(edit);
  finish_drawing(edit, id, draw_into(edit.work.scene.objects[id], points, add_lines));
}

/// Draws a figure whose corners are given along the level and the upward axis of its plane.
void draw_figure(Edit& edit, const char* name, const Vec3& origin,
                 const std::vector<Vec2>& corners) {
  const Mat3 axes = axes_facing(direction_of(edit.args, "normal"));
  Points points;
  for (const Vec2& corner : corners) points.push_back(origin + axes * Vec3(corner, 0));
  if (draw_on_surface(edit, points)) return;
  const ObjectId id = add_object(edit.work, {name});
  finish_drawing(edit, id, add_face(edit.work.scene.objects[id].mesh, points));
}

Vec3 place_of(const Edit& edit) {
  return edit.args.has("at") ? edit.args.vector("at") : edit.work.cursor;
}

void draw_rectangle(Edit& edit) {
  const Vec2 size(edit.args.number("width"), edit.args.number("height"));
  if (size.x == 0 || size.y == 0) fail("a rectangle needs a width and a height");
  const Vec2 low = glm::min(size, 0.0);
  const Vec2 high = glm::max(size, 0.0);
  draw_figure(edit, "Rectangle", place_of(edit), {low, {high.x, low.y}, high, {low.x, high.y}});
}

void draw_circle(Edit& edit) {
  const int segments = edit.args.integer("segments");
  std::vector<Vec2> corners;
  corners.reserve(segments);
  for (int i = 0; i < segments; ++i)
    corners.push_back(cos_sin(360.0 * i / segments) * edit.args.number("radius"));
  draw_figure(edit, "Circle", place_of(edit), corners);
}

}  // namespace

void add_drawing_commands(CommandTable& table) {
  const Parameter color = optional(ParameterType::integer, "color",
                                   "Its palette index, if not the color in use.", {0, max_colors});
  const Parameter normal =
      defaulted(ParameterType::vector, "normal", "0,0,1", "The way that it faces.");
  table.push_back(
      {.id = "draw.polygon",
       .label = "Draw polygon",
       .help = "Splits the faces that an outline lies on, or else adds it to the active object.",
       .parameters = {required(ParameterType::points, "points",
                               "Its corners, counter-clockwise as seen from its visible side."),
                      color, flag("select", "yes", "Whether to select it."), object_parameter()},
       .traits = {.makes_polygon = true},
       .edit = draw_polygon});
  table.push_back(
      {.id = "draw.lines",
       .label = "Draw lines",
       .help = "Adds a path of lines to the active object, to sweep or to turn on the lathe.",
       .parameters = {required(ParameterType::points, "points", "The path."), color,
                      object_parameter()},
       .edit = draw_lines});
  table.push_back(
      {.id = "draw.rectangle",
       .label = "Add rectangle",
       .help = "Splits the faces that a rectangle lies on, or else adds it as a new object.",
       .menu = "Add",
       .starts_group = true,
       .parameters = {length("width", "200", "Its level side. Less than 0 goes left.", {}),
                      length("height", "200", "Its other side. Less than 0 goes down.", {}),
                      optional(ParameterType::vector, "at", "Its first corner, if not the cursor."),
                      normal},
       .edit = draw_rectangle});
  table.push_back(
      {.id = "draw.circle",
       .label = "Add circle",
       .help = "Splits the faces that a circle lies on, or else adds it as a new object.",
       .menu = "Add",
       .parameters = {length("radius", "100", "From its center to each corner."),
                      whole("segments", "12", "How many sides it has.", {3, 10'000}),
                      optional(ParameterType::vector, "at", "Its center, if not the cursor."),
                      normal},
       .edit = draw_circle});
}

}  // namespace ved::edits
