#include "io/formats/gltf/gltf_animation.hpp"

#include "io/scene_checks.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

NodeCurve::Kind curve_kind(const JsonValue& interpolation) {
  const std::string_view name = interpolation.text("LINEAR");
  if (name == "STEP") return NodeCurve::Kind::step;
  if (name == "CUBICSPLINE") return NodeCurve::Kind::cubic;
  if (name != "LINEAR") interpolation.refuse("STEP, LINEAR or CUBICSPLINE");
  return NodeCurve::Kind::linear;
}

/// Many channels may share one sampler, so the limits count what is read, not what is stored.
class CurveReader {
 public:
  explicit CurveReader(GltfFile& file) : file_(file) {}

  /// Morph weights have 1 column, and as many rows to a key as there are targets.
  NodeCurve read(const JsonValue& sampler, int columns) {
    const Accessor input(file_, sampler["input"], 1);
    const Accessor output(file_, sampler["output"], columns);
    NodeCurve curve{curve_kind(sampler["interpolation"])};
    const std::size_t rows = input.size() * (curve.kind == NodeCurve::Kind::cubic ? 3 : 1);
    if (rows == 0) return curve;
    if (output.size() < rows || (columns == 1 && output.size() % rows != 0))
      sampler["output"].refuse("as long as its input");
    curve.width = columns == 1 ? output.size() / rows : columns;
    require_key_count(key_count_ += input.size());
    require_offset_count(number_count_ += rows * curve.width);
    for (std::size_t i = 0; i < input.size(); ++i) curve.times.push_back(input.at(i));
    for (std::size_t i = 0; i < rows * curve.width; ++i)
      curve.numbers.push_back(output.at(i / columns, static_cast<int>(i % columns)));
    return curve;
  }

 private:
  GltfFile& file_;
  std::size_t key_count_ = 0;
  std::size_t number_count_ = 0;
};

}  // namespace

NodeAnimation read_gltf_animation(GltfFile& file, const NodeTree& tree) {
  NodeAnimation animation = tree.hierarchy();
  // The extras of other programs may hold anything.
  animation.nodes_are_objects = file.is_from_ved();
  for (const NodeId id : IdRange<NodeId>(file.is_from_ved() ? animation.nodes.size() : 0))
    animation.nodes[id].has_pivot = file.json()["nodes"].item(id)["extras"]["pivot"].flag();
  CurveReader reader(file);
  for (const JsonValue& json : file.json()["animations"].items()) {
    SourceClip clip{as_utf8(json["name"].text(""))};
    if (file.is_from_ved() && json["extras"]["loops"]) clip.loops = json["extras"]["loops"].flag();
    for (const JsonValue& channel : json["channels"].items()) {
      const JsonValue node = channel["target"]["node"];
      if (!node) continue;  // An extension animates something else.
      file.entry("nodes", node);
      const JsonValue sampler = json["samplers"].item(channel["sampler"].count());
      const std::string_view path = channel["target"]["path"].text();
      NodeCurves& curves = clip.curves[NodeId(node.count())];
      if (path == "translation") curves.move = reader.read(sampler, 3);
      if (path == "rotation") curves.turn = reader.read(sampler, 4);
      if (path == "scale") curves.scale = reader.read(sampler, 3);
      if (path == "weights") curves.weights = reader.read(sampler, 1);
    }
    animation.clips.push_back(std::move(clip));
  }
  animation.tidy();
  return animation;
}

GltfBinder::GltfBinder(GltfFile& file, const NodeTree& tree, std::size_t node)
    : binding(NodeId(node), static_cast<bool>(file.json()["nodes"].item(node)["skin"])) {
  if (binding.is_skinned) {
    skin_ = file.entry("skins", file.json()["nodes"].item(node)["skin"]);
    if (tree.instance_count(node) != 1) fail("a skinned mesh has instances");
  }
  for (const Joint& joint : tree.joints(node))
    joint_numbers_.push_back(binding.add_joint(joint, tree.place(joint.node)));
}

void GltfBinder::start(const GltfPrimitive& primitive, std::size_t instance) {
  // A dot is several vertices where faces are flat.
  constexpr std::size_t vertices_per_dot = 8;
  require_offset_count(primitive.target_count() * primitive.vertex_count() / vertices_per_dot);
  std::vector<Accessor> targets;
  targets.reserve(primitive.target_count());
  for (std::size_t i = 0; i < primitive.target_count(); ++i)
    targets.push_back(primitive.morph_offsets(i));
  const std::vector<JointWeights> pulls =
      skin_ ? NodeTree::pulls(skin_, primitive) : std::vector<JointWeights>();
  influence_sets.clear();
  for (std::size_t vertex = 0; vertex < primitive.vertex_count(); ++vertex) {
    Influences influences{skin_ ? pulls[vertex] : JointWeights{{instance, 1}}};
    for (auto& [joint, weight] : influences.pulls) joint = joint_numbers_[joint];
    if (influences.pulls.empty()) influences.pulls = {{binding.add_joint({}, Mat4(1)), 1}};
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i].size() > 0) influences.add_morph(i, targets[i].row<Vec3>(vertex));
    }
    influence_sets.push_back(
        binding.add_influences(std::move(influences), primitive.positions().row<Vec3>(vertex)));
  }
}

}  // namespace ved::io
