#include "target/export/tables.hpp"

#include <algorithm>
#include <numbers>

#include "target/export/table_writer.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

std::vector<Vec3> exact_face_normals(const Mesh& mesh, std::span<const Vec3> dots,
                                     const Progress* progress) {
  std::vector<Vec3> normals;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    normals.push_back(unit_normal({dots, mesh.polygon(id)}));
  }
  return normals;
}

/// Each face counts by its angle at the dot, so splitting a face changes nothing.
std::vector<Vec3> exact_dot_normals(const Mesh& mesh, std::span<const Vec3> dots,
                                    const Progress* progress) {
  std::vector<Vec3> normals(mesh.dot_count(), Vec3(0));
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    const Outline outline(dots, mesh.polygon(id));
    const Vec3 normal = unit_normal(outline);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec3 out = outline[outline.next(i)] - outline[i];
      const Vec3 in = outline[i] - outline[outline.previous(i)];
      const double turn = portable::atan2(glm::dot(glm::cross(in, out), normal), glm::dot(in, out));
      normals[outline.corners[i]] += normal * (std::numbers::pi - turn);
    }
  }
  // Two faces back to back cancel out, and leave only noise.
  for (Vec3& normal : normals)
    normal = glm::length(normal) < 1e-9 ? Vec3(0) : glm::normalize(normal);
  return normals;
}

template <class NormalsOf>
std::vector<Vec3> normals_of_frames(const StoredModel& model, const NormalsOf& normals_of,
                                    const Progress* progress) {
  std::vector<Vec3> all;
  for (const StoredFrame& frame : model.frames) {
    const std::vector<Vec3> normals = normals_of(model.mesh, frame.exact_dots.span(), progress);
    all.insert(all.end(), normals.begin(), normals.end());
  }
  return all;
}

}  // namespace

const WordTable& WordTables::operator[](TableId id) {
  const auto found = built_.find(id);
  return found != built_.end() ? found->second : built_.emplace(id, build(id)).first->second;
}

std::vector<TableId> WordTables::chosen() const {
  std::vector<TableId> ids;
  const auto offer = [&](TableKind kind, TableId id) {
    if (settings_.has(kind)) ids.push_back(id);
  };
  offer(TableKind::dots, TableId::dots);
  offer(TableKind::polygons, TableId::polygons);
  offer(TableKind::colors, TableId::colors);
  offer(TableKind::normals, TableId::normals);
  offer(TableKind::dot_normals, TableId::dot_normals);
  offer(TableKind::edges, TableId::edges);
  if (settings_.screen.fixed.empty()) offer(TableKind::ramps, TableId::palette);
  offer(TableKind::ramps, TableId::ramps);
  offer(TableKind::bsp, TableId::bsp_planes);
  offer(TableKind::bsp, TableId::bsp_nodes);
  if (settings_.lists_objects()) ids.insert(ids.end(), {TableId::objects, TableId::pivots});
  offer(TableKind::placements, TableId::placements);
  if (!settings_.clip.empty()) offer(TableKind::placements, TableId::frame_placements);
  if (has_matrices()) ids.push_back(TableId::matrices);
  if (settings_.moves_dots()) {
    ids.push_back(TableId::frame_dots);
    offer(TableKind::normals, TableId::frame_normals);
    offer(TableKind::dot_normals, TableId::frame_dot_normals);
  }
  return ids;
}

WordTable WordTables::build(TableId id) {
  switch (id) {
    case TableId::dots:
      return build_dots(std::array{StoredFrame{model_.mesh.dots}}, false);
    case TableId::frame_dots:
      return build_dots(model_.frames, true);
    case TableId::polygons:
      return build_polygons();
    case TableId::colors:
      return build_colors();
    case TableId::normals:
      return build_normals(TableKind::normals, "normal", "each polygon's outward normal",
                           exact_face_normals(model_.mesh, model_.exact_dots.span(), progress_));
    case TableId::dot_normals:
      return build_normals(TableKind::dot_normals, "dot normal", "each dot's outward normal",
                           exact_dot_normals(model_.mesh, model_.exact_dots.span(), progress_));
    case TableId::frame_normals:
      return build_normals(TableKind::normals, "normal", "frame after frame, each polygon's normal",
                           normals_of_frames(model_, exact_face_normals, progress_));
    case TableId::frame_dot_normals:
      return build_normals(TableKind::dot_normals, "dot normal",
                           "frame after frame, each dot's normal",
                           normals_of_frames(model_, exact_dot_normals, progress_));
    case TableId::edges:
      return build_edges();
    case TableId::palette:
      return build_palette();
    case TableId::ramps:
      return build_ramps();
    case TableId::objects:
      return build_objects();
    case TableId::pivots:
      return build_pivots();
    case TableId::matrices:
      return build_matrices();
    case TableId::placements:
      return build_placements(
          std::array{StoredFrame{.dots = model_.mesh.dots, .placements = model_.placements}},
          false);
    case TableId::frame_placements:
      return build_placements(model_.frames, true);
    case TableId::bsp_planes: {
      std::vector<Vec3> normals;
      for (const ops::BspNode& node : model_.nodes) normals.push_back(node.plane.normal);
      return build_normals(TableKind::bsp, "BSP plane", "the normal of each node's plane", normals);
    }
    case TableId::bsp_nodes:
      break;
  }
  return build_nodes();
}

std::int64_t WordTables::index_into(TableKind table, std::size_t row) const {
  const auto kind = static_cast<std::size_t>(table);
  const std::int64_t base =
      settings_.table_bases[kind].value_or(table == TableKind::colors ? 0 : first_index());
  const std::int64_t stride =
      settings_.table_strides[kind].value_or(table == TableKind::dots ? settings_.index_stride : 1);
  return base + stride * static_cast<std::int64_t>(row);
}

std::vector<DotId> WordTables::written_corners(PolygonId id) const {
  std::vector<DotId> corners(model_.mesh.polygon(id).begin(), model_.mesh.polygon(id).end());
  if (settings_.winding == Winding::clockwise && corners.size() >= 3) {
    // The same three corners stay first, so they span the same plane, and a quad folds alike.
    std::reverse(corners.begin(), corners.begin() + 3);
    std::reverse(corners.begin() + 3, corners.end());
  }
  return corners;
}

const EdgeTable& WordTables::edges() {
  if (!edges_) edges_.emplace(model_.mesh, progress_);
  return *edges_;
}

std::span<const PolygonId> WordTables::faces_at(DotId dot) {
  const Mesh& mesh = model_.mesh;
  if (!dot_faces_) {
    dot_faces_.emplace(mesh.dot_count(), [&](const auto& put) {
      for (const PolygonId id : mesh.polygon_ids()) {
        if (!mesh.is_face(id)) continue;
        for (const DotId corner : mesh.polygon(id)) put(corner, id);
      }
    });
  }
  return (*dot_faces_)[dot];
}

WordTable WordTables::build_dots(std::span<const StoredFrame> frames, bool of_clip) const {
  Writer table(*this, TableKind::dots,
               {"dot",
                of_clip ? "frame after frame, each dot's x, y, z" : "x, y, z",
                {"x", "y", "z"},
                true,
                settings_.fraction_bits});
  if (of_clip) table.count_frames_of(model_.mesh.dot_count());
  for (const StoredFrame& frame : frames) {
    for (const Vec3& dot : frame.dots) {
      table.put_vector(dot, coordinate_range(settings_), Writer::smaller_model);
      table.end_row();
    }
  }
  return table.finish();
}

WordTable WordTables::build_polygons() const {
  Writer table(*this, TableKind::polygons,
               {"polygon", "corner count, then that many dot indices", {"count", "dot"}});
  for (const PolygonId id : model_.mesh.polygon_ids()) {
    table.put_index(model_.mesh.polygon(id).size());
    for (const DotId dot : written_corners(id)) table.put_dot(dot);
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_colors() const {
  Writer table(*this, TableKind::colors, {"polygon", "each polygon's color", {"color"}});
  for (const Style& style : model_.mesh.styles) {
    table.put_index(index_into(TableKind::colors, palette_.wrap(style.color)));
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_normals(TableKind kind, std::string_view noun, std::string about,
                                    std::span<const Vec3> normals) const {
  const double one = std::ldexp(1.0, normal_bits());
  about += fmt::format(": x, y, z, of length {}", one);
  Writer table(*this, kind, {noun, std::move(about), {"nx", "ny", "nz"}, true, normal_bits()});
  for (const Vec3& normal : normals) {
    table.put_vector(glm::round(normal * one), table.numbers(), "lower normal-bits");
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_edges() {
  Writer table(*this, TableKind::edges,
               {"edge",
                fmt::format("two dot indices, then two polygons ({} for none)",
                            none_in(settings_.bits_of(TableKind::edges))),
                {"dot_a", "dot_b", "face_a", "face_b"}});
  const EdgeTable& all = edges();
  for (const EdgeId id : all.ids()) {
    table.put_dot(all[id].a);
    table.put_dot(all[id].b);
    const auto uses = all.uses(id);
    for (std::size_t i = 0; i < 2; ++i)
      table.put_link(TableKind::polygons, i < uses.size() ? uses[i].polygon : PolygonId());
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_nodes() const {
  Writer table(
      *this, TableKind::bsp,
      {"BSP node",
       fmt::format("dot on the plane, first polygon, count, offset, front, back ({} for none)",
                   none_in(settings_.bits_of(TableKind::bsp))),
       {"dot", "first_polygon", "polygons_here", "offset", "front", "back"}});
  for (const ops::BspNode& node : model_.nodes) {
    table.put_dot(node.dot);
    table.put_link(TableKind::polygons, node.first_polygon);
    table.put_index(node.polygon_count);
    table.put_offset(node.first_polygon);
    table.put_link(TableKind::bsp, node.front);
    table.put_link(TableKind::bsp, node.back);
    table.end_row();
  }
  return table.finish();
}

}  // namespace ved
