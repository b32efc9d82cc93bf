#include "io/formats/gltf/node_tree.hpp"

#include <algorithm>

#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

using Vec4 = glm::dvec4;

constexpr Vec4 no_turn{0, 0, 0, 1};

NodePose node_pose(const Vec3& translation, const Vec4& turn, const Vec3& scale) {
  return {translation, glm::normalize(Quat(turn.w, turn.x, turn.y, turn.z)), scale};
}

NodePose stated_pose(const JsonValue& node) {
  return node_pose(node["translation"].numbers(Vec3(0)), node["rotation"].numbers(no_turn),
                   node["scale"].numbers(Vec3(1)));
}

/// From 16 numbers, column by column.
template <class Number>
Mat4 matrix_of(const Number& number) {
  Mat4 matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = number(i);
  return matrix;
}

Mat4 local_placement(const JsonValue& node) {
  if (const JsonValue matrix = node["matrix"])
    return matrix_of([&](int i) { return matrix.item(i).number(); });
  return stated_pose(node).matrix();
}

JsonValue instance_attributes(const JsonValue& node) {
  return node.extension("EXT_mesh_gpu_instancing")["attributes"];
}

}  // namespace

NodeTree::NodeTree(GltfFile& file) : file_(file) {
  const JsonValue& json = file.json();
  for (const JsonValue& node : json["nodes"].items()) nodes_.push_back({node});
  std::vector<char> is_child(nodes_.size());
  for (const Node& node : nodes_) {
    for (const JsonValue& child : node.json["children"].items()) {
      if (const JsonValue found = file.entry("nodes", child);
          std::exchange(is_child[child.count()], 1))
        fail("{} has two parents", found.path());
    }
  }
  std::vector<std::size_t> roots;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (!is_child[i]) roots.push_back(i);
  }
  // A skin's joints need their places even if they are outside the scene.
  shown_ = order_ = walk_from(roots);
  if (shown_.size() < nodes_.size()) fail("the nodes form a loop");
  if (json["scenes"].size() == 0) return;
  roots.clear();
  for (const JsonValue& root : json["scenes"].item(json["scene"].count(0))["nodes"].items()) {
    file.entry("nodes", root);
    roots.push_back(root.count());
  }
  shown_ = walk_from(roots);
  if (!file.is_from_ved()) return;
  // These come back as the instances that they stand for.
  std::erase_if(shown_,
                [&](std::size_t node) { return nodes_[node].json["extras"]["repeated"].flag(); });
}

std::vector<std::size_t> NodeTree::walk_from(const std::vector<std::size_t>& roots) {
  std::vector<std::size_t> order;
  std::vector<char> met(nodes_.size());
  const Node top;
  std::vector<std::pair<std::size_t, const Node*>> waiting;
  waiting.reserve(roots.size());
  for (const std::size_t root : roots) waiting.emplace_back(root, &top);
  std::ranges::reverse(waiting);
  while (!waiting.empty()) {
    const auto [number, parent] = waiting.back();
    waiting.pop_back();
    if (std::exchange(met[number], 1)) continue;
    order.push_back(number);
    Node& node = nodes_[number];
    node.world = parent->world * local_placement(node.json);
    node.name = node.json["name"].text("").empty() ? parent->name : node.json["name"].text();
    const JsonValue children = node.json["children"];
    for (std::size_t i = children.size(); i-- > 0;)
      waiting.emplace_back(children.item(i).count(), &node);
  }
  return order;
}

std::size_t NodeTree::instance_count(std::size_t node) const {
  for (const std::string_view name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (const JsonValue index = instance_attributes(nodes_[node].json)[name])
      return file_.entry("accessors", index)["count"].count();
  }
  return 1;
}

std::vector<Mat4> NodeTree::instances(std::size_t node) const {
  // Only its joints place a skinned mesh.
  return instances_under(nodes_[node].json["skin"] ? Mat4(1) : nodes_[node].world, node);
}

std::vector<Mat4> NodeTree::instances_under(const Mat4& world, std::size_t node) const {
  const std::size_t count = instance_count(node);
  const auto rows = [&](std::string_view name, int width) {
    const JsonValue index = instance_attributes(nodes_[node].json)[name];
    Accessor accessor = index ? Accessor(file_, index, width) : Accessor();
    if (index && accessor.size() != count) index.refuse("as long as the other attributes");
    return accessor;
  };
  const Accessor moves = rows("TRANSLATION", 3);
  const Accessor turns = rows("ROTATION", 4);
  const Accessor scales = rows("SCALE", 3);
  std::vector<Mat4> places;
  for (std::size_t i = 0; i < count; ++i) {
    places.push_back(world * node_pose(moves.size() > 0 ? moves.row<Vec3>(i) : Vec3(0),
                                       turns.size() > 0 ? turns.row<Vec4>(i) : no_turn,
                                       scales.size() > 0 ? scales.row<Vec3>(i) : Vec3(1))
                                 .matrix());
  }
  return places;
}

std::vector<Vec3> NodeTree::shaped(std::size_t node, const GltfPrimitive& primitive) const {
  const JsonValue& json = nodes_[node].json;
  std::vector<Vec3> positions(primitive.vertex_count());
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = primitive.positions().row<Vec3>(i);
  const JsonValue weights = morph_weights(node);
  for (std::size_t target = 0; target < weights.size(); ++target) {
    const double weight = weights.item(target).number();
    const Accessor offsets = weight != 0 ? primitive.morph_offsets(target) : Accessor();
    for (std::size_t i = 0; i < positions.size() && offsets.size() > 0; ++i)
      positions[i] += offsets.row<Vec3>(i) * weight;
  }
  if (json["skin"]) apply_skin(node, primitive, positions);
  return positions;
}

JsonValue NodeTree::morph_weights(std::size_t node) const {
  const JsonValue& json = nodes_[node].json;
  return json["weights"] || !json["mesh"] ? json["weights"]
                                          : file_.entry("meshes", json["mesh"])["weights"];
}

NodeAnimation NodeTree::hierarchy() const {
  NodeAnimation tree{std::vector<SourceNode>(nodes_.size())};
  for (const std::size_t id : order_) {
    const JsonValue& json = nodes_[id].json;
    SourceNode& node = tree.nodes[tree.order.emplace_back(id)];
    node.name = as_utf8(json["name"].text(""));
    node.local = local_placement(json);
    node.rest = json["matrix"] ? pose_in(node.local) : stated_pose(json);
    for (const JsonValue& weight : morph_weights(id).items())
      node.weights.push_back(weight.number());
    for (const JsonValue& child : json["children"].items())
      tree.nodes[child.count()].parent = NodeId(id);
  }
  return tree;
}

std::vector<Joint> NodeTree::joints(std::size_t node) const {
  std::vector<Joint> all;
  if (!nodes_[node].json["skin"]) {
    for (const Mat4& instance : instances_under(Mat4(1), node))
      all.push_back({NodeId(node), instance});
    return all;
  }
  const JsonValue skin = file_.entry("skins", nodes_[node].json["skin"]);
  const JsonValue unbinding = skin["inverseBindMatrices"];
  const Accessor inverses = unbinding ? Accessor(file_, unbinding, 16) : Accessor();
  if (unbinding && inverses.size() < skin["joints"].size())
    unbinding.refuse("as long as the joints");
  for (const JsonValue& joint : skin["joints"].items()) {
    file_.entry("nodes", joint);
    const Mat4 inverse =
        unbinding ? matrix_of([&](int i) { return inverses.at(all.size(), i); }) : Mat4(1);
    all.push_back({NodeId(joint.count()), inverse});
  }
  return all;
}

std::vector<JointWeights> NodeTree::pulls(const JsonValue& skin, const GltfPrimitive& primitive) {
  const std::size_t joint_count = skin["joints"].size();
  std::vector<JointWeights> all(primitive.vertex_count());
  for (int set = 0;; ++set) {
    const Accessor numbers = primitive.attribute(fmt::format("JOINTS_{}", set), 4);
    const Accessor weights = primitive.attribute(fmt::format("WEIGHTS_{}", set), 4);
    if (numbers.size() == 0 || weights.size() == 0) return all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (int slot = 0; slot < 4; ++slot) {
        const double joint = numbers.at(i, slot);
        if (weights.at(i, slot) == 0) continue;
        if (!(joint >= 0 && joint < joint_count))
          fail("a vertex uses joint {}, but {} has {}", joint, skin.path(), joint_count);
        all[i].emplace_back(static_cast<std::size_t>(joint), weights.at(i, slot));
      }
    }
  }
}

void NodeTree::apply_skin(std::size_t node, const GltfPrimitive& primitive,
                          std::vector<Vec3>& positions) const {
  std::vector<Mat4> maps;
  for (const Joint& joint : joints(node)) maps.push_back(place(joint.node) * joint.into_node);
  const std::vector<JointWeights> all =
      pulls(file_.entry("skins", nodes_[node].json["skin"]), primitive);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    Vec4 sum(0);  // The weights add up in w.
    for (const auto& [joint, weight] : all[i]) sum += maps[joint] * Vec4(positions[i], 1) * weight;
    if (sum.w != 0) positions[i] = Vec3(sum) / sum.w;
  }
}

}  // namespace ved::io
