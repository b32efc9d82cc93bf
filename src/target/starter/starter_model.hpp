#pragma once

#include <string>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

/// A model as the starters' renderer wants it. assets/starters/runtime/tables.h describes each
/// part. Here a value that changes is still known in every frame, and the frames of all clips are
/// in one row, after the one at rest.
namespace ved {

/// The Game Boy Advance keeps something of each in its 32K of fast memory.
inline constexpr std::size_t most_starter_elements = 2000;

struct BoneShare {
  std::size_t bone = 0;
  double share = 1;
};

/// With one share for each bone, heaviest first, and without those that hardly count.
std::vector<BoneShare> main_weights(std::span<const BoneShare> weights);

struct StarterDot {
  Vec3 rest{0};
  std::vector<BoneShare> weights;
  std::vector<Vec3> shaped;  ///< Before the bones carry it. Empty if that is always `rest`.
  ObjectId object;

  Vec3 shaped_in(std::size_t frame) const { return shaped.empty() ? rest : shaped[frame]; }
  bool is_rigid() const { return weights.size() == 1 && shaped.empty(); }
};

/// A point is in front if it reaches further than `distance` along the normal.
struct StarterPlane {
  Vec3 normal{0};
  double distance = -1;

  bool has_in_front(const Vec3& point) const { return glm::dot(point, normal) > distance; }
};

struct StarterPolygon {
  std::vector<DotId> corners;
  std::size_t color = 0;  ///< Its place in the scene's palette.
  StarterPlane plane;     ///< None for a line, a point, or a face that bends.

  bool bends() const { return corners.size() > 2 && plane.normal == Vec3(0); }
};

struct StarterNode {
  StarterPlane plane;
  int first_polygon = 0;
  int polygon_count = 0;
  int front = -1;
  int back = -1;
  int next = -1;
};

/// Two polygons, by their places in a part, of which one lies close over the other.
struct StarterCover {
  std::size_t under = 0;
  std::size_t over = 0;
};

struct StarterPart {
  std::size_t bone = 0;  ///< It neither scales nor shears.
  int root = 0;
  bool is_sorted = false;
  std::size_t first_polygon = 0;
  std::size_t polygon_count = 0;
  std::vector<StarterCover> covers;  ///< If it is sorted.
};

struct StarterDivide {
  StarterPlane plane;
  int front = 0;
  int back = 0;
};

/// A tree of divides, which serves until another starts.
struct PartOrder {
  std::size_t first_frame = 0;
  std::vector<StarterDivide> divides;
};

struct StarterClip {
  std::size_t first_frame = 0;
  std::size_t frames = 1;
  double seconds = 1;
  double radius = 0;
  std::vector<PartOrder> orders;
};

enum class StarterRole { prop, ground, hill };

struct StarterModel {
  std::string name;
  std::vector<std::vector<Affine>> bones;  ///< Each in every frame.
  std::vector<StarterDot> dots;            ///< Rigid ones by bone, then weighted, then shaped.
  std::vector<StarterPolygon> polygons;
  std::vector<StarterNode> nodes;
  std::vector<StarterPart> parts;
  std::vector<StarterClip> clips;  ///< The first is at rest. It is alone if nothing moves.
  bool is_convex = false;
  StarterRole role = StarterRole::prop;

  std::size_t frame_count() const { return bones[0].size(); }
  Vec3 posed(const StarterDot& dot, std::size_t frame) const;
  std::vector<Vec3> posed_dots(std::size_t frame) const;
};

/// Some objects of a baked scene, and the clips to play.
struct ModelSource {
  std::string name;
  Scene scene;
  std::vector<ObjectId> objects;
  std::vector<ClipId> clips;  ///< One that is not valid stays at rest.
  Vec3 center{0};             ///< It becomes the model's origin.
  double scale = 1;
};

/// Only its bones, dots and clips, and its polygons as the objects have them.
StarterModel sampled_model(const ModelSource& source, Progress* progress);

/// Without BSP trees, polygons that have no fixed order are sorted.
enum class Trees { allowed, avoided };

class TooLargeForStarter : public Error {
 public:
  using Error::Error;
};

/// Throws TooLargeForStarter if it has too many dots or polygons.
StarterModel starter_model(const ModelSource& source, Trees trees, Progress* progress);

[[noreturn]] void refuse_large_model(std::size_t dots, std::size_t polygons);

}  // namespace ved
