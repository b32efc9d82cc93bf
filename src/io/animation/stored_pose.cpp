#include "io/animation/stored_pose.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "ved/base/error.hpp"

// A document has one position for each dot, from which all of the dot's joints carry it. So those
// joints must agree on that position, and they do only in the pose in which the skin was bound. If
// the default pose is another, each joint is put where its inverse bind matrix says. That leaves
// open where the skin as a whole stands, so it gets the place that is most like its default one.

namespace ved::io {
namespace {

/// The scale that stands in for zero. Nothing could grow from zero, and a speck hardly shows.
constexpr double speck_scale = 1e-3;

constexpr double agreement_tolerance = 1e-4;  ///< Of the size of a skin.

bool has_volume(const Mat4& place) { return std::isnormal(glm::determinant(Mat3(place))); }

Vec3 placed_by(const Mat4& map, const Vec3& point) { return Vec3(map * glm::dvec4(point, 1)); }

/// The farthest apart that two maps put a point of a box, as a share of the size that it then has.
double disagreement(const Mat4& one, const Mat4& other, const Bounds& box) {
  double farthest = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 point = box.min + box.size() * Vec3(corner & 1, corner >> 1 & 1, corner >> 2);
    farthest = std::max(farthest, glm::distance(placed_by(one, point), placed_by(other, point)));
  }
  return farthest == 0 ? 0 : farthest / glm::length(Mat3(one) * box.size());
}

Bounds stored_bounds(const Binding& skin) {
  Bounds box;
  for (const DotId dot : IdRange<DotId>(skin.dot_count())) box.add(skin.stored_place(dot));
  return box;
}

/// Whether the joints of each dot agree on where it is.
bool is_bound_at(const Binding& skin, std::span<const Mat4> places) {
  const std::vector<Mat4> maps = skin.maps_at(places);
  Bounds box;
  double widest = 0;
  for (const DotId dot : IdRange<DotId>(skin.dot_count())) {
    const Vec3 mean = skin.place_of(dot, maps, {});
    double spread = 0;
    for (const auto& [joint, weight] : skin.influences_on(dot).pulls)
      spread += weight * glm::distance(placed_by(maps[joint], skin.stored_place(dot)), mean);
    widest = std::max(widest, spread);
    box.add(mean);
  }
  return widest <= agreement_tolerance * glm::length(box.size());
}

class PoseChooser {
 public:
  explicit PoseChooser(NodeAnimation& animation)
      : animation_(animation), bound_(animation.nodes.size()), defaults_(pose().places) {}

  StoredPose choose(std::span<Binding> bindings) {
    std::vector<Binding*> skins;
    for (Binding& binding : bindings) {
      if (binding.is_skinned) skins.push_back(&binding);
    }
    const std::vector<char> carried = carried_nodes();
    const auto plays_exactly = [&](const Binding* skin) {
      const auto moves = [&](const Joint& one) { return one.node.valid() && carried[one.node]; };
      return std::ranges::none_of(skin->joints(), moves) || is_bound_at(*skin, defaults_);
    };
    if (std::ranges::all_of(skins, plays_exactly)) return pose();

    std::ranges::stable_sort(skins, std::greater(), &Binding::dot_count);
    std::vector<Mat4> skin_places;
    skin_places.reserve(skins.size());
    for (const Binding* skin : skins) bind(*skin, skin_places.emplace_back(place_for(*skin)));
    const std::vector<Mat4> places = pose().places;
    for (std::size_t i = 0; i < skins.size(); ++i) {
      if (!is_bound_at(*skins[i], places)) add_own_joints(*skins[i], skin_places[i], places);
    }
    return pose();
  }

 private:
  /// Nodes that no skin has placed follow their parents.
  StoredPose pose() const {
    StoredPose pose{std::vector<Mat4>(bound_.size(), Mat4(1)), std::vector<char>(bound_.size())};
    for (const NodeId id : animation_.order) {
      const SourceNode& node = animation_.nodes[id];
      NodePose grown = node.rest;
      for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(grown.scale[axis]) < 1e-9) grown.scale[axis] = speck_scale;
      }
      const bool has_grown = grown.scale != node.rest.scale;
      const Mat4 above = node.parent.valid() ? pose.places[node.parent] : Mat4(1);
      pose.places[id] = bound_[id].value_or(above * (has_grown ? grown.matrix() : node.local));
      pose.is_displaced[id] = static_cast<char>(has_grown || bound_[id].has_value());
    }
    return pose;
  }

  /// Those that a clip moves, by their own curves or an ancestor's.
  std::vector<char> carried_nodes() const {
    std::vector<char> carried(animation_.nodes.size());
    for (const SourceClip& clip : animation_.clips) {
      for (const auto& [id, curves] : clip.curves) {
        if (curves.places()) carried[id] = 1;
      }
    }
    for (const NodeId id : animation_.order) {
      const NodeId parent = animation_.nodes[id].parent;
      if (parent.valid() && carried[parent]) carried[id] = 1;
    }
    return carried;
  }

  bool is_bone(const Joint& joint) const {
    return joint.node.valid() && animation_.nodes[joint.node].is_joint &&
           has_volume(joint.into_node);
  }

  std::size_t depth_of(NodeId id) const {
    std::size_t depth = 0;
    for (; id.valid(); id = animation_.nodes[id].parent) ++depth;
    return depth;
  }

  /// The map from a skin's stored places into the scene.
  Mat4 place_for(const Binding& skin) const {
    const std::vector<double> totals = skin.joint_totals();
    const Joint* top = nullptr;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const Joint& joint = skin.joints()[i];
      if (totals[i] == 0 || !is_bone(joint)) continue;
      if (const std::optional<Mat4>& place = bound_[joint.node]) return *place * joint.into_node;
      if (top == nullptr || depth_of(joint.node) < depth_of(top->node)) top = &joint;
    }
    return top != nullptr ? upright_place(skin, *top) : defaults_[skin.node];
  }

  /// The default pose may lean or crouch, so the topmost joint is only the last resort. Exporters
  /// store a skin in the coordinates of the scene, of its own node, or of the skeleton's.
  Mat4 upright_place(const Binding& skin, const Joint& top) const {
    const Mat4 by_top = defaults_[top.node] * top.into_node;
    const auto has_its_size = [&](const Mat4& place) {
      const double ratio = glm::determinant(Mat3(place)) / glm::determinant(Mat3(by_top));
      return ratio > 0.5 && ratio < 2;
    };
    if (skin.bind_place && has_its_size(*skin.bind_place)) return *skin.bind_place;
    std::vector<Mat4> choices{Mat4(1), defaults_[skin.node]};
    NodeId holder = top.node;
    while (holder.valid() && animation_.nodes[holder].is_joint)
      holder = animation_.nodes[holder].parent;
    if (holder.valid()) choices.push_back(defaults_[holder]);
    std::erase_if(choices, [&](const Mat4& place) { return !has_its_size(place); });
    if (choices.empty()) return by_top;
    const Bounds box = stored_bounds(skin);
    return std::ranges::min(choices, {},
                            [&](const Mat4& place) { return disagreement(by_top, place, box); });
  }

  void bind(const Binding& skin, const Mat4& skin_place) {
    for (const Joint& joint : skin.joints()) {
      if (is_bone(joint) && !bound_[joint.node])
        bound_[joint.node] = skin_place * glm::inverse(joint.into_node);
    }
  }

  void add_own_joints(Binding& skin, const Mat4& skin_place, std::span<const Mat4> places) {
    const std::vector<double> totals = skin.joint_totals();
    const std::vector<Mat4> maps = skin.maps_at(places);
    const Bounds box = stored_bounds(skin);
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const Joint joint = skin.joints()[i];
      if (totals[i] == 0 || !joint.node.valid() || !animation_.nodes[joint.node].is_joint ||
          disagreement(skin_place, maps[i], box) <= agreement_tolerance)
        continue;
      if (!is_bone(joint)) fail("a joint's inverse bind matrix flattens its skin");
      const std::string name = fmt::format("{} for {}", animation_.nodes[joint.node].name,
                                           animation_.nodes[skin.node].name);
      skin.replace_joint_node(
          i, animation_.add_node({.name = name, .parent = joint.node, .is_joint = true}));
      bound_.emplace_back(skin_place * glm::inverse(joint.into_node));
    }
  }

  NodeAnimation& animation_;
  std::vector<std::optional<Mat4>> bound_;  ///< For each node, where a skin has put it.
  std::vector<Mat4> defaults_;
};

}  // namespace

StoredPose choose_stored_pose(NodeAnimation& animation, std::span<Binding> bindings) {
  return PoseChooser(animation).choose(bindings);
}

}  // namespace ved::io
