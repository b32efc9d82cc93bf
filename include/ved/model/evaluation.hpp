#pragma once

#include <functional>

#include "ved/model/scene.hpp"

/// From what a document stores to what is seen, checked and exported:
///
///     stored --morph--> --mirror--> --skin or place--> --instance--> evaluated --bake--> baked
///
/// In an evaluated scene, only morphing and skinning have changed the dots. An object still has its
/// stored elements, and occurs in one place or more, each of which is only a matrix. So playback is
/// cheap, and whatever is picked is a stored element. Baking writes all occurrences out as one
/// mesh. The halves of a skin bend differently, so in a clip its mirror is baked at once. At rest,
/// a stored scene without instances is its own evaluation.
namespace ved {

/// Objects take their shapes, and those that move get a `placement`. They have no keys. Those that
/// instances show get `copies`.
Scene evaluated_scene(Scene scene, const Moment& moment);

/// One of the places where an object's mesh is seen. Its own comes first, and then one for each of
/// its `copies`. A live mirror follows each of those with its image.
using OccurrenceId = Id<struct OccurrenceTag>;
inline constexpr OccurrenceId first_occurrence{0};

inline std::size_t halves_of(const Object& object) { return object.mirror ? 2 : 1; }

inline IdRange<OccurrenceId> occurrences_of(const Object& object) {
  return IdRange<OccurrenceId>(halves_of(object) * (1 + object.copies.size()));
}

inline bool is_image(const Object& object, OccurrenceId occurrence) {
  return object.mirror && occurrence % 2 == 1;
}

/// Null for the object's own occurrences.
inline const InstancedCopy* copy_at(const Object& object, OccurrenceId occurrence) {
  const std::size_t place = object.mirror ? occurrence / 2 : occurrence.value;
  return place == 0 ? nullptr : &object.copies[place - 1];
}

/// What carries an occurrence, mirror and all. Null if nothing does.
inline const Affine* placement_at(const Object& object, OccurrenceId occurrence) {
  if (const InstancedCopy* copy = copy_at(object, occurrence)) return &copy->placement;
  return object.placement ? &*object.placement : nullptr;
}

inline bool is_hidden(const Object& object, OccurrenceId occurrence) {
  const InstancedCopy* copy = copy_at(object, occurrence);
  return copy != nullptr ? copy->hidden : object.hidden;
}

/// The object that stands for an occurrence in Objects mode: the instance, or else its own.
inline ObjectId owner_of(const Scene& scene, ObjectId object, OccurrenceId occurrence) {
  const InstancedCopy* copy = copy_at(scene.objects[object], occurrence);
  return copy != nullptr ? copy->instance : object;
}

/// Whether the objects have the same halves.
inline bool occur_alike(const Object& one, const Object& other) {
  return one.mirror == other.mirror;
}

/// What takes the stored mesh to an occurrence, before its placement. It undoes itself.
Affine occurrence_map(const Object& object, OccurrenceId occurrence);

/// The same, and then the placement.
Affine evaluated_map(const Object& object, OccurrenceId occurrence);

/// The nearest point that both halves of an object share.
Vec3 shared_point_near(const Object& object, Vec3 point);

/// Whether a face lies between the two halves, and so is left out.
bool is_left_out(const Object& object, PolygonId polygon);

inline Vec3 evaluated_point(const Object& object, Vec3 point, OccurrenceId occurrence) {
  if (is_image(object, occurrence)) point = object.mirror->reflect(point);
  const Affine* placement = placement_at(object, occurrence);
  return placement != nullptr ? (*placement)(point) : point;
}

Vec3 evaluated_normal(const Object& object, Vec3 unit_normal, OccurrenceId occurrence);

/// Whether its corners must run the other way for its faces to stay outward, as they do in glTF.
bool is_reversed(const Object& object, OccurrenceId occurrence);

/// Of stored points, in the first occurrence or `in_all` that are the object's own.
Bounds evaluated_bounds(const Object& object, std::span<const Vec3> points, bool in_all);

/// For each object, the box around what it shows as an instance. Empty if the scene has none.
std::vector<Bounds> instance_bounds(const Scene& scene,
                                    const std::function<bool(ObjectId)>& is_wanted = {});

/// An object's own occurrences as one mesh. Dots where they meet are shared. The stored elements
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

/// With every object's mesh baked. A stored scene keeps its clips and its instances.
Scene with_baked_meshes(Scene scene);

/// The same, and what instances show becomes further objects at the end.
Scene baked_scene(Scene scene);

/// The counts of `baked_scene`, without making it.
Counts baked_counts(const Scene& scene);

/// The baked meshes of all objects, hidden ones and instances too, as one.
Mesh merged_mesh(const Scene& scene);

/// Evaluated and baked: a still model without clips, rigs or shapes.
Scene posed_scene(Scene scene, const Moment& moment);

}  // namespace ved
