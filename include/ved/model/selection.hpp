#pragma once

#include <array>
#include <map>
#include <string_view>

#include "ved/model/scene.hpp"

namespace ved {

enum class SelectMode { dots, edges, polygons, objects };
inline constexpr std::array<std::string_view, 4> select_mode_names{"dots", "edges", "polygons",
                                                                   "objects"};

/// What is selected in one object. Only the list of the selection's mode is in use. Lists are
/// sorted, without repeats.
struct Picked {
  SharedArray<DotId> dots;
  SharedArray<Edge> edges;
  SharedArray<PolygonId> polygons;

  std::size_t size() const { return dots.size() + edges.size() + polygons.size(); }
  bool operator==(const Picked&) const = default;
};

struct Selection {
  SelectMode mode = SelectMode::dots;
  /// Only objects with something selected. In objects mode, their lists are empty.
  std::map<ObjectId, Picked> parts;

  /// Each of these sets the mode, dropping what another mode had selected, and replaces the
  /// object's part. The lists may come in any order and with repeats.
  void set(ObjectId object, std::vector<DotId> dots);
  void set(ObjectId object, std::vector<Edge> edges);
  void set(ObjectId object, std::vector<PolygonId> polygons);
  void add_object(ObjectId object);

  bool empty() const { return parts.empty(); }
  std::size_t size() const;
  bool contains(const DotRef& dot) const;
  bool contains(const EdgeRef& edge) const;
  bool contains(const PolygonRef& polygon) const;

  bool operator==(const Selection&) const = default;
};

/// The selection within one object as another kind of element, sorted. Going down gives all parts
/// of what is selected; going up gives the elements whose parts are all selected.
std::vector<DotId> selected_dots(const Scene& scene, const Selection& selection, ObjectId object);
std::vector<Edge> selected_edges(const Scene& scene, const Selection& selection, ObjectId object);
std::vector<PolygonId> selected_polygons(const Scene& scene, const Selection& selection,
                                         ObjectId object);

/// In objects mode, with the descendants of what is selected.
Selection with_descendants(const Scene& scene, Selection selection);

/// What touches a live mirror's plane is one piece with its image, and so is a whole object.
Bounds selected_bounds(const Scene& scene, const Selection& selection);

}  // namespace ved
