#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <string>
#include <vector>

#include "io/animation/rotations.hpp"
#include "ved/base/ids.hpp"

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

/// Whatever shear it has is left out.
NodePose pose_in(const Mat4& matrix);

struct SourceNode {
  std::string name;
  NodeId parent;
  Mat4 local{1};
  NodePose rest;                ///< `local`, as near as a pose can state it.
  std::vector<double> weights;  ///< Of its mesh's morph targets, at rest.
  bool has_pivot = false;       ///< Its origin is meant as a pivot, even if it is the scene's.
};

/// Rows of numbers over time. Before the first and after the last, it holds them.
struct NodeCurve {
  enum class Kind { step, linear, cubic };

  Kind kind = Kind::linear;
  std::size_t width = 0;
  std::vector<double> times;
  std::vector<double> numbers;  ///< If cubic, each row lies between its two tangents.

  bool empty() const { return times.empty(); }
  std::vector<double> at(double time) const;
  Vec3 vector_at(double time) const;
  Quat turn_at(double time) const;  ///< From rows of x, y, z and w.
};

/// What one node does in one clip. What has no curve stays as at rest.
struct NodeCurves {
  NodeCurve move;
  NodeCurve turn;
  NodeCurve scale;
  NodeCurve weights;

  bool places() const { return !move.empty() || !turn.empty() || !scale.empty(); }
  NodePose pose_at(double time, NodePose rest) const;
};

struct SourceClip {
  std::string name;
  std::map<NodeId, NodeCurves> curves;
  double seconds = 0;
  bool loops = true;
};

struct NodeAnimation {
  std::vector<SourceNode> nodes;
  std::vector<NodeId> order;  ///< All nodes, each before its children.
  std::vector<SourceClip> clips;
  bool nodes_are_objects = false;  ///< ved wrote it, so a node counts even if nothing moves it.

  /// For a reader to call last. It refuses numbers that are not finite and times out of order,
  /// gives the clips lengths and names of their own, and drops the curves that change nothing.
  void tidy();

  /// Where each node is in the scene, at rest.
  std::vector<Mat4> rest_places() const;
};

/// The shortest decimal that is the same 32-bit float, so that 0.1 s stays 0.1 s.
double as_short_decimal(double number);

}  // namespace ved::io
