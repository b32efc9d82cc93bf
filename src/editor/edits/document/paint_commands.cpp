#include <map>

#include "editor/edits/document/colors.hpp"
#include "editor/edits/document/paint.hpp"
#include "editor/edits/document/surface_finder.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/selection/part.hpp"
#include "ved/io/image_file.hpp"
#include "ved/ops/painted_faces.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/stamp.hpp"

namespace ved::edits {
namespace {

/// Gathers what one command paints, on any number of objects.
class PaintJob {
 public:
  PaintJob(Edit& edit, const Points& points)
      : edit_(edit),
        cell_size_(edit.args.has("cell") ? edit.args.number("cell") : 1),
        finder_(edit.work.scene, points,
                edit.args.has("toward") ? direction_of(edit.args, "toward") : Vec3(0)) {}

  const SurfaceFinder& finder() const { return finder_; }
  ColorIndex color() const {
    return edit_.args.has("index") ? edit_.args.integer("index") : edit_.work.color;
  }
  ops::Canvas& canvas(ObjectId id) {
    const Mesh& mesh = std::as_const(edit_.work.scene).objects[id].mesh;
    return canvases_.try_emplace(id, mesh, cell_size_, edit_.progress).first->second;
  }
  ops::Painting& painting(ObjectId id) { return paintings_[id]; }

  void finish() {
    double done = 0;
    for (const auto& [id, painting] : paintings_) {
      Phase share(edit_.progress, done / paintings_.size(), (done + 1) / paintings_.size());
      ++done;
      change_pieces(edit_.work, id,
                    [&, &cells = painting](Mesh& mesh) { return ops::paint(mesh, cells, share); });
    }
  }

 private:
  Edit& edit_;
  double cell_size_;
  SurfaceFinder finder_;
  std::map<ObjectId, ops::Canvas> canvases_;
  std::map<ObjectId, ops::Painting> paintings_;
};

void paint_pixels(Edit& edit) {
  const auto& points = edit.args.get<Points>("points");
  PaintJob job(edit, points);
  for (const Vec3& point : watched(points, edit.progress, 0, 0)) {
    const SurfaceSpot found = job.finder().at(point);
    job.painting(found.object).add(job.canvas(found.object).dab_at(found.spot), job.color());
  }
  job.finish();
}

void paint_line(Edit& edit) {
  const auto& points = edit.args.get<Points>("points");
  PaintJob job(edit, points);
  const auto on_one_grid = [&](const SurfaceSpot& one, const SurfaceSpot& other) {
    if (one.object != other.object || one.to_stored != other.to_stored) return false;
    ops::Canvas& canvas = job.canvas(one.object);
    return &canvas.grid_of(one.spot.face) == &canvas.grid_of(other.spot.face);
  };
  for (std::size_t i = 0; i + 1 < std::max<std::size_t>(points.size(), 2); ++i) {
    stop_if_canceled(edit.progress);
    const std::vector<SurfaceSpot> path =
        job.finder().path_between(points[i], points[std::min(i + 1, points.size() - 1)],
                                  edit.args.number("cell") / 4, on_one_grid);
    for (auto first = path.begin(), end = first; first != path.end(); first = end) {
      std::vector<ops::FaceSpot> run;
      for (; end != path.end() && on_one_grid(*first, *end); ++end) run.push_back(end->spot);
      for (const ops::Dab& dab : job.canvas(first->object).line_through(run))
        job.painting(first->object).add(dab, job.color());
    }
  }
  job.finish();
}

void paint_fill(Edit& edit) {
  PaintJob job(edit, {edit.args.vector("at")});
  const SurfaceSpot found = job.finder().at(edit.args.vector("at"));
  const Polygons area = job.canvas(found.object).area_around(found.spot.face);
  change_pieces(edit.work, found.object, [&](Mesh& mesh) {
    ops::set_color(mesh, area, job.color());
    return ops::merge_pieces(mesh, area, edit.progress);
  });
}

void paint_stamp(Edit& edit) {
  const Arguments& args = edit.args;
  const Image stamp =
      ops::stamp_of(read_photo(args.text("file")),
                    args.has("rows") ? std::optional(args.integer("rows")) : std::nullopt);
  PaintJob job(edit, {args.vector("at")});
  const SurfaceSpot found = job.finder().at(args.vector("at"));
  ops::Canvas& canvas = job.canvas(found.object);
  const Vec3 up = args.has("up") ? direction_of(args, "up") : axes_facing(found.normal)[1];
  const ops::StampPlace place(canvas.grid_of(found.spot.face), stamp.size, found.spot.point,
                              found.to_stored.linear * glm::cross(up, found.normal),
                              found.to_stored.linear * up);
  job.painting(found.object) = ops::stamped(canvas, found.spot.face, stamp, place, [&](Rgb color) {
    return find_or_append_color(edit.work.scene.palette, {color});
  });
  job.finish();
}

}  // namespace

void add_paint_commands(CommandTable& table) {
  const Parameter cell = length("cell", "20", "The side of a cell.");
  const Parameter index =
      optional(ParameterType::integer, "index", "A palette index, instead of the color in use.",
               {0, max_colors});
  const Parameter toward =
      optional(ParameterType::vector, "toward",
               "The way to the painter. It chooses between faces that lie in one place.");
  const Parameter at = required(ParameterType::vector, "at", "A place on a face, or near one.");
  const CommandTraits traits{.has_own_control = true, .paints = true};
  table.push_back({.id = "paint.pixels",
                   .label = "Paint pixels",
                   .help = "Paints the square cell at each point, on the nearest face.",
                   .parameters = {required(ParameterType::points, "points", "One for each cell."),
                                  cell, index, toward},
                   .traits = traits,
                   .obstacle = needs_object,
                   .edit = paint_pixels});
  table.push_back(
      {.id = "paint.line",
       .label = "Paint a line",
       .help = "Paints a line of cells from each point to the next, across edges too.",
       .parameters = {required(ParameterType::points, "points", "Its ends and its corners."), cell,
                      index, toward},
       .traits = traits,
       .obstacle = needs_object,
       .edit = paint_line});
  table.push_back({.id = "paint.fill",
                   .label = "Fill with color",
                   .help = "Paints the area of one color around a point. It stops at sharp edges.",
                   .parameters = {at, index, toward},
                   .traits = traits,
                   .obstacle = needs_object,
                   .edit = paint_fill});
  table.push_back(
      {.id = "paint.stamp",
       .label = "Stamp a picture",
       .help = "Paints a picture around a point, with a cell for each of its opaque pixels.",
       .parameters = {required(ParameterType::path, "file", "A PNG, JPEG, BMP, TGA or GIF file."),
                      at, cell,
                      optional(ParameterType::integer, "rows",
                               "Its height in cells. Otherwise it keeps its size, up to 64 by 64.",
                               {1, ops::max_stamp_side}),
                      optional(ParameterType::vector, "up", "The way that its top points."),
                      toward},
       .traits = {.paints = true},
       .obstacle = needs_object,
       .edit = paint_stamp});
}

}  // namespace ved::edits
