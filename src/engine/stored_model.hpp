#pragma once

#include <cstdint>
#include <vector>

#include "ved/engine/export.hpp"
#include "ved/model/polygon.hpp"
#include "ved/ops/bsp.hpp"

namespace ved {

/// A mesh as an engine gets it, but still in the editor's axes and winding.
struct StoredModel {
  double scale = 1;
  double steps_per_unit = 1;       ///< The scale, and the fixed-point bits.
  Mesh mesh;                       ///< In whole steps, with its polygons split.
  SharedArray<Vec3> exact_dots;    ///< The same dots in the scene's units, before rounding.
  std::vector<PolygonId> sources;  ///< For each polygon, the one that it is part of.
  std::vector<ops::BspNode> nodes;
  std::size_t splits = 0;

  Outline exact_outline(PolygonId id) const { return {exact_dots.span(), mesh.polygon(id)}; }
};

/// The settings' first index, with "auto" decided: Lua expects 1.
int chosen_first_index(const ExportSettings& settings, const Template& layout);

/// What to tell the user if "auto" changed the scale.
std::optional<std::string> scale_note(const StoredModel& model, const ExportSettings& settings);

StoredModel store_model(const Mesh& mesh, const ExportSettings& settings,
                        Progress* progress = nullptr);

struct NumberRange {
  std::int64_t min = 0;
  std::int64_t max = 0;

  bool holds(double value) const { return value >= min && value <= max; }
};

NumberRange signed_range(int word_bits);
NumberRange coordinate_range(const ExportSettings& settings);

}  // namespace ved
