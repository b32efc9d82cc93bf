#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ved/base/shared_list.hpp"
#include "ved/model/animation.hpp"
#include "ved/model/mesh.hpp"
#include "ved/model/palette.hpp"
#include "ved/model/studio_look.hpp"

namespace ved {

/// The plane `axis` = `at`.
struct Mirror {
  Axis axis = Axis::x;
  double at = 0;

  Vec3 reflect(Vec3 point) const {
    point[index_of(axis)] = 2 * at - point[index_of(axis)];
    return point;
  }
  Vec3 reflect_direction(const Vec3& direction) const { return Mirror{axis}.reflect(direction); }
  Bounds with_image(Bounds box) const {
    if (!box.empty()) {
      for (const Vec3& corner : {box.min, box.max}) box.add(reflect(corner));
    }
    return box;
  }
  bool holds(const Vec3& point) const { return point[index_of(axis)] == at; }
  bool separates(const Vec3& one, const Vec3& other) const {
    return (one[index_of(axis)] - at) * (other[index_of(axis)] - at) < 0;
  }
  bool operator==(const Mirror&) const = default;
};

inline constexpr double min_fov = 0.1;
inline constexpr double max_fov = 179;

/// What makes an object a camera. It stands at its pivot, and looks against its own z axis.
struct Lens {
  double fov = 50;  ///< Degrees from the bottom of the picture to the top.

  /// Degrees that it looks up from there. This is no part of the axes, so that they can stay
  /// upright, and turn keys then keep the horizon level.
  double tilt = 0;
  double distance = 1024;  ///< To what it looks at, which a view through it orbits about.
  ObjectId aim;            ///< If valid, it looks at that object's pivot, whatever its turn keys.

  bool operator==(const Lens&) const = default;
};

/// How an object takes part in clips.
struct Rig {
  ObjectId parent;            ///< Valid if it has one. No object is its own ancestor.
  std::optional<Vec3> pivot;  ///< At rest. Without one, the origin.
  Vec3 axes{0};               ///< Degrees about x, y and z that turn the scene's axes into its own.
  std::map<ClipId, Motion> motions;  ///< None is empty.
  bool is_joint = false;  ///< It is part of a skeleton, and dots may have weights for it.

  /// For a skin with a live mirror: the joints that the image follows, in place of others.
  std::map<ObjectId, ObjectId> mirror_joints;

  std::optional<Lens> lens;  ///< It is a camera.

  /// An empty one if it has no keys in that clip.
  const Motion& motion_in(ClipId clip) const;
  bool operator==(const Rig&) const = default;
};

/// What makes an object show another one, with all its descendants, in a second place.
struct Instance {
  ObjectId source;
  Affine transform;  ///< From the source at rest to the instance at rest.

  bool operator==(const Instance&) const = default;
};

/// A further place where an instance shows an object's mesh.
struct InstancedCopy {
  Affine placement;         ///< Instead of the object's own.
  ObjectId instance;        ///< The outermost, where one instance shows another.
  std::uint32_t order = 0;  ///< Among all copies in the scene.
  bool hidden = false;

  bool operator==(const InstancedCopy&) const = default;
};

/// Coordinates are the scene's, at rest.
struct Object {
  std::string name;
  Mesh mesh;
  bool hidden = false;
  std::optional<Mirror> mirror;  ///< If set, `mesh` is one half and the other follows it.

  ObjectKey key;  ///< Outlives renumbering. The editor gives it out, and no file holds it.

  Rig rig;

  /// Only in an `evaluated_scene`: where a clip has carried it, mirror and all.
  std::optional<Affine> placement;

  std::optional<Instance> instance;   ///< If set, it has no dots of its own.
  SharedArray<InstancedCopy> copies;  ///< Only in an `evaluated_scene`.
  std::string kit_item;               ///< Names the model of a kit that it was made from, if any.

  bool operator==(const Object& other) const;  ///< Whatever the keys.
};

using Objects = SharedList<Object>;

/// A picture to trace over, behind one flat view.
struct ReferenceImage {
  Side side = Side::front;
  std::string name;
  SharedArray<char> file;  ///< The PNG or JPEG file itself, so that the document is whole.
  Vec2 center{0};          ///< Along the view's right and up, in scene units.
  double height = 800;     ///< In scene units.
  double opacity = 0.5;

  bool operator==(const ReferenceImage&) const = default;
};

/// Export settings as they are typed, by name. Only the engine knows what they mean.
using SettingTexts = std::map<std::string, std::string>;

/// Everything that a document stores. Copies share their objects, so they are cheap.
struct Scene {
  Objects objects;
  Palette palette = default_palette();
  Light light;
  std::vector<ReferenceImage> references;  ///< At most one per side.
  std::string target;                      ///< The name of the machine it is made for, or empty.
  std::vector<Clip> clips;                 ///< Their names differ.
  SettingTexts export_settings;            ///< Those that differ from the target's.
  std::optional<Rgb> background;           ///< Without one, each kind of picture has its own.
  StudioLook look;

  IdRange<ObjectId> object_ids() const { return IdRange<ObjectId>(objects.size()); }
  Counts counts() const;
  bool operator==(const Scene&) const = default;
};

/// An object of a later scene, and the one that it was, if any.
struct ObjectChange {
  ObjectId id;
  ObjectId source;
};

/// In order, all objects of `after` but those that `before` shares in the same place. They may
/// still equal their sources. No two have the same source.
std::vector<ObjectChange> changed_objects(const Objects& before, const Objects& after);

}  // namespace ved
