#include "target/export/stored_model.hpp"

#include <algorithm>

#include "ved/base/text.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/bsp_pieces.hpp"
#include "ved/target/auto_scale.hpp"

namespace ved {
namespace {

/// Starts a piece at its widest corner, for engines that take the normal from the first three.
void start_at_widest_corner(std::vector<DotId>& piece, std::span<const Vec3> dots) {
  const Outline outline(dots, piece);
  const Vec3 normal = area_vector(outline);
  std::size_t best = 0;
  double widest = 0;
  for (std::size_t first = 0; first < piece.size() && piece.size() > 3; ++first) {
    const std::size_t second = outline.next(first);
    const Vec3 spanned = glm::cross(outline[second] - outline[first],
                                    outline[outline.next(second)] - outline[first]);
    if (glm::dot(spanned, normal) <= widest) continue;
    widest = glm::dot(spanned, normal);
    best = first;
  }
  std::rotate(piece.begin(), piece.begin() + best, piece.end());
}

ops::Pieces pieces_for_engine(const StoredModel& model, PolygonId id, Shapes shapes, double slack) {
  const Outline exact = model.exact_outline(id);
  if (exact.size() <= 3) return {{exact.corners.begin(), exact.corners.end()}};
  if (shapes == Shapes::triangles) return ops::triangle_pieces(exact);
  // A part of what is convex stays so, and thus each frame can go on from the one before.
  ops::Pieces pieces{{exact.corners.begin(), exact.corners.end()}};
  for (const StoredFrame& frame : model.frames) {
    if (model.frames.size() > 1 && area_vector({frame.exact_dots.span(), exact.corners}) == Vec3(0))
      continue;
    ops::Pieces finer;
    for (const std::vector<DotId>& piece : pieces) {
      for (const std::vector<DotId>& flat :
           ops::flat_convex_pieces({frame.exact_dots.span(), piece}, slack)) {
        // Rounding can dent what was convex.
        const ops::Pieces parts = ops::convex_pieces({frame.dots.span(), flat});
        finer.insert(finer.end(), parts.begin(), parts.end());
      }
    }
    pieces = std::move(finer);
  }
  return pieces;
}

void split_for_engine(StoredModel& model, const Mesh& source, Shapes shapes, Progress* progress) {
  const double slack = ops::invisible_slack(source);
  MeshBuilder split = MeshBuilder::with_dots_of(model.mesh);
  std::vector<PolygonId> sources;
  std::vector<PolygonId> first_piece;
  for (const PolygonId id : model.mesh.polygon_ids()) {
    report(progress, 1.0 * id / model.mesh.polygon_count());
    first_piece.emplace_back(sources.size());
    for (std::vector<DotId>& piece : pieces_for_engine(model, id, shapes, slack)) {
      const auto whole = source.polygon(model.sources[id]);
      if (!std::equal(piece.begin(), piece.end(), whole.begin(), whole.end())) {
        start_at_widest_corner(piece, split.dots);
      }
      split.add_polygon(piece, model.mesh.styles[id]);
      sources.push_back(model.sources[id]);
    }
  }
  first_piece.emplace_back(sources.size());
  for (ops::BspNode& node : model.nodes) {
    const PolygonId end = first_piece[node.first_polygon + node.polygon_count];
    node.first_polygon = first_piece[node.first_polygon];
    node.polygon_count = end - node.first_polygon;
  }
  model.mesh = split.finish();
  model.sources = std::move(sources);
}

}  // namespace

int chosen_first_index(const ExportSettings& settings, const Template& layout) {
  return settings.first_index.value_or(layout.is_lua() ? 1 : 0);
}

std::optional<std::string> scale_note(const StoredModel& model, const ExportSettings& settings) {
  if (settings.scale || model.scale == 1) return std::nullopt;
  if (model.scale < 1)
    return fmt::format("scaled by {}, to keep coordinates within the budget", model.scale);
  return fmt::format("scaled by {}, as whole numbers are too coarse for the model", model.scale);
}

StoredModel store_poses(const Mesh& mesh, const Poses& poses, const ExportSettings& settings,
                        Progress* progress) {
  Mesh first = mesh;
  first.dots = poses[0];
  first.layers = {};
  StoredModel model{.mesh = first};
  Shapes shapes = settings.shapes;
  if (settings.has(TableKind::bsp)) {
    if (poses.size() > 1)
      fail("a BSP tree cannot follow moving dots; leave bsp out of the tables, or animate parts");
    ops::BspTree tree = ops::build_bsp(first, {ops::invisible_slack(first)}, progress);
    model = {.mesh = std::move(tree.mesh),
             .sources = std::move(tree.sources),
             .nodes = std::move(tree.nodes),
             .splits = tree.splits};
    shapes = std::max(shapes, Shapes::convex);
  } else {
    for (const PolygonId id : mesh.polygon_ids()) model.sources.push_back(id);
  }
  model.exact_dots = model.mesh.dots;
  Poses exact = poses;
  exact[0] = model.exact_dots;  // With the dots of a tree's cuts.
  model.scale = chosen_scale(model.mesh, exact, settings, progress);
  model.steps_per_unit = std::ldexp(model.scale, settings.fraction_bits);
  for (const SharedArray<Vec3>& dots : exact)
    model.frames.push_back({in_whole_steps(dots, model.steps_per_unit), dots});
  model.mesh.dots = model.frames[0].dots;
  if (shapes != Shapes::any) split_for_engine(model, first, shapes, progress);
  return model;
}

StoredModel store_model(const Mesh& mesh, const ExportSettings& settings, Progress* progress) {
  return store_poses(mesh, {mesh.dots}, settings, progress);
}

SharedArray<Vec3> in_whole_steps(SharedArray<Vec3> dots, double steps_per_unit) {
  for (Vec3& dot : dots.edit()) dot = glm::round(dot * steps_per_unit);
  return dots;
}

std::size_t most_corners(const Mesh& mesh) {
  std::size_t most = 0;
  for (const PolygonId id : mesh.polygon_ids()) most = std::max(most, mesh.polygon(id).size());
  return most;
}

NumberRange signed_range(int word_bits) {
  const std::int64_t max = (std::int64_t{1} << (word_bits - 1)) - 1;
  // C89 has no way to write the lowest 32-bit number as a plain literal.
  return {word_bits == 32 ? -max : -max - 1, max};
}

NumberRange coordinate_range(const ExportSettings& settings) {
  const NumberRange word = signed_range(settings.bits_of(TableKind::dots));
  if (!settings.range || *settings.range > word.max) return word;
  return {-*settings.range, *settings.range};
}

}  // namespace ved
