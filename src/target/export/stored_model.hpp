#pragma once

#include <cstdint>
#include <vector>

#include "ved/geometry/polygon.hpp"
#include "ved/ops/bsp.hpp"
#include "ved/target/draw_order.hpp"
#include "ved/target/export.hpp"

namespace ved {

/// Where a mesh's dots are in each frame.
using Poses = std::vector<SharedArray<Vec3>>;

/// One place in which a part is seen. The part's dots then lie about its own center.
struct StoredPlacement {
  ObjectId part;
  Mat3 linear{1};
  Vec3 center{0};  ///< In whole steps.
};

struct StoredFrame {
  SharedArray<Vec3> dots;  ///< In whole steps.
  SharedArray<Vec3> exact_dots;
  std::vector<Affine> matrices;             ///< Of each part, if parts are what moves.
  std::vector<StoredPlacement> placements;  ///< Instead of those, if the settings list them.
};

/// An object's share of a stored model.
struct StoredPart {
  std::string name;
  ObjectId source;
  ObjectId parent;  ///< Among the parts.
  Vec3 pivot{0};    ///< In whole steps.
  DotId first_dot;
  std::size_t dot_count = 0;
  PolygonId first_polygon;
  std::size_t polygon_count = 0;
  ops::BspNodeId root;
  std::optional<Verdict> verdict;
};

/// A mesh as an engine gets it, but still in the editor's axes and winding.
struct StoredModel {
  double scale = 1;
  double steps_per_unit = 1;       ///< The scale, and the fixed-point bits.
  Mesh mesh;                       ///< In whole steps, with its polygons split.
  SharedArray<Vec3> exact_dots;    ///< The same dots in the scene's units, before rounding.
  std::vector<PolygonId> sources;  ///< For each polygon, the one that it is part of.
  std::vector<ops::BspNode> nodes;
  std::size_t splits = 0;
  std::vector<StoredFrame> frames;  ///< A still model has one.
  std::vector<StoredPart> parts;    ///< If the settings list objects.
  std::optional<Verdict> verdict;   ///< On the polygons as they are listed, if they were judged.
  std::vector<StoredPlacement> placements;  ///< If the settings list them.

  Outline exact_outline(PolygonId id) const { return {exact_dots.span(), mesh.polygon(id)}; }
};

/// The settings' first index, with "auto" decided: Lua expects 1.
int chosen_first_index(const ExportSettings& settings, const Template& layout);

/// What to tell the user if "auto" changed the scale.
std::optional<std::string> scale_note(const StoredModel& model, const ExportSettings& settings);

StoredModel store_model(const Mesh& mesh, const ExportSettings& settings,
                        Progress* progress = nullptr);

/// With one scale and one split for all poses. The first becomes the model's own dots.
StoredModel store_poses(const Mesh& mesh, const Poses& poses, const ExportSettings& settings,
                        Progress* progress = nullptr);

SharedArray<Vec3> in_whole_steps(SharedArray<Vec3> dots, double steps_per_unit);

std::size_t most_corners(const Mesh& mesh);

struct NumberRange {
  std::int64_t min = 0;
  std::int64_t max = 0;

  bool holds(double value) const { return value >= min && value <= max; }
};

NumberRange signed_range(int word_bits);
NumberRange coordinate_range(const ExportSettings& settings);

}  // namespace ved
