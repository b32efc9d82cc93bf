#pragma once

#include "ved/model/scene.hpp"

/// From what a document stores to what is seen, checked and exported:
///
///     stored --morph--> --mirror--> --skin or place--> evaluated --bake--> baked
///
/// In an evaluated scene, only morphing and skinning have changed the dots. An object still has its
/// stored elements, and occurs in one place or more, each of which is only a matrix. So playback is
/// cheap, and whatever is picked is a stored element. Baking writes all occurrences out as one
/// mesh. The halves of a skin bend differently, so in a clip its mirror is baked at once. At rest,
/// a stored scene is its own evaluation.
namespace ved {

/// Objects take their shapes, and those that move get a `placement`. They have no keys.
Scene evaluated_scene(Scene scene, const Moment& moment);

/// One of the places where an object's mesh is seen. A live mirror makes a second one.
using OccurrenceId = Id<struct OccurrenceTag>;
inline constexpr OccurrenceId first_occurrence{0};
inline constexpr std::size_t max_occurrences = 2;

inline IdRange<OccurrenceId> occurrences_of(const Object& object) {
  return IdRange<OccurrenceId>(object.mirror ? 2 : 1);
}

/// Whether the objects' occurrences are the same, before their placements.
inline bool occur_alike(const Object& one, const Object& other) {
  return one.mirror == other.mirror;
}

/// What takes the stored mesh to an occurrence, before the object's placement. It undoes itself.
Affine occurrence_map(const Object& object, OccurrenceId occurrence);

/// The nearest point that all of an object's occurrences share.
Vec3 shared_point_near(const Object& object, Vec3 point);

/// Whether a face lies between two occurrences, and so is left out.
bool is_left_out(const Object& object, PolygonId polygon);

inline Vec3 evaluated_point(const Object& object, Vec3 point, OccurrenceId occurrence) {
  if (occurrence != first_occurrence) point = object.mirror->reflect(point);
  return object.placement ? (*object.placement)(point) : point;
}

Vec3 evaluated_normal(const Object& object, Vec3 unit_normal, OccurrenceId occurrence);

/// Whether its corners must run the other way for its faces to stay outward, as they do in glTF.
bool is_reversed(const Object& object, OccurrenceId occurrence);

/// Of stored points, in the first occurrence or `in_all`.
Bounds evaluated_bounds(const Object& object, std::span<const Vec3> points, bool in_all);

/// All occurrences of an object as one mesh. Dots where they meet are shared. The stored elements
/// come first, in their order.
struct BakedMesh {
  explicit BakedMesh(const Object& object);

  Mesh mesh;
  std::vector<DotId> stored_dots;  ///< For each dot, the stored one that it comes from.
  std::vector<PolygonId> stored_polygons;
  std::size_t first_image = 0;  ///< The first polygon that is not of the first occurrence.
};

/// That mesh alone.
Mesh baked_mesh(const Object& object);

/// With every object's mesh baked. A stored scene keeps its clips.
Scene baked_scene(Scene scene);

/// The counts of `baked_scene`, without making it.
Counts baked_counts(const Scene& scene);

/// The baked meshes of all objects, hidden ones too, as one.
Mesh merged_mesh(const Scene& scene);

/// Evaluated and baked: a still model without clips, rigs or shapes.
Scene posed_scene(Scene scene, const Moment& moment);

}  // namespace ved
