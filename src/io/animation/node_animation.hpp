#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <map>
#include <string>
#include <vector>

#include "io/animation/rotations.hpp"
#include "ved/base/ids.hpp"
#include "ved/model/scene.hpp"

// Animation as glTF, FBX and COLLADA have it: a tree of nodes, each placed within its parent.

namespace ved::io {

using Mat4 = glm::dmat4;
using NodeId = Id<struct NodeTag>;

/// Scaled, then turned, then moved.
struct NodePose {
  Vec3 move{0};
  Quat turn{1, 0, 0, 0};
  Vec3 scale{1};

  Mat4 matrix() const;
};

/// Whatever shear it has is left out. A rotation can stand in for two negative scales, so the pose
/// takes the signs of `like` if it can.
NodePose pose_in(const Mat4& matrix, const Vec3& like = Vec3(1));

struct SourceNode {
  std::string name;
  NodeId parent;
  Mat4 local{1};
  NodePose rest;                ///< `local`, as near as a pose can state it.
  std::vector<double> weights;  ///< Of its mesh's morph targets, at rest.
  bool has_pivot = false;       ///< Its origin is meant as a pivot, even if it is the scene's.
  bool is_object = false;       ///< It becomes an object even if nothing moves it.
  std::optional<Lens> lens;     ///< That object is a camera.
  bool is_joint = false;        ///< So does this.
};

/// A value over time. It may bend or jump only at `times`, which ascend.
template <class Value>
struct NodeCurve {
  std::vector<double> times;
  std::function<Value(double time)> at;

  bool empty() const { return times.empty(); }
};

using MorphCurve = NodeCurve<std::vector<double>>;

/// What one node does in one clip. What has no curve stays as at rest.
struct NodeCurves {
  NodeCurve<Vec3> move;
  NodeCurve<Quat> turn;
  NodeCurve<Vec3> scale;
  MorphCurve weights;

  bool places() const { return !move.empty() || !turn.empty() || !scale.empty(); }
};

struct SourceClip {
  std::string name;
  std::map<NodeId, NodeCurves> curves;
  double seconds = 0;  ///< If 0, it lasts until its last key.
  bool loops = true;
};

struct NodeAnimation {
  std::vector<SourceNode> nodes;
  std::vector<NodeId> order;  ///< All nodes, each before its children.
  std::vector<SourceClip> clips;
  bool nodes_are_objects = false;  ///< ved wrote it, so its nodes are to stay as they are.

  /// Its parent must be there already.
  NodeId add_node(SourceNode node);

  /// For a reader to call last. It gives the clips lengths and names of their own, and drops the
  /// curves that change nothing.
  void tidy();

  /// If so, a file is of use even without a mesh, as a source of clips.
  bool has_joints() const;

  /// Where each node is in the scene, at rest.
  std::vector<Mat4> rest_places() const;
};

/// The shortest decimal that is the same 32-bit float, so that 0.1 s stays 0.1 s.
double as_short_decimal(double number);

}  // namespace ved::io
