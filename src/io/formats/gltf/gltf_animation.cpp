#include "io/formats/gltf/gltf_animation.hpp"

#include <set>

#include "io/animation/key_rows.hpp"
#include "io/formats/gltf/glb_cameras.hpp"
#include "io/scene_checks.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

KeyRows::Kind curve_kind(const JsonValue& interpolation) {
  const std::string_view name = interpolation.text("LINEAR");
  if (name == "STEP") return KeyRows::Kind::step;
  if (name == "CUBICSPLINE") return KeyRows::Kind::cubic;
  if (name != "LINEAR") interpolation.refuse("STEP, LINEAR or CUBICSPLINE");
  return KeyRows::Kind::linear;
}

/// Many channels may share one sampler, so the limits count what is read, not what is stored.
class CurveReader {
 public:
  explicit CurveReader(GltfFile& file) : file_(file) {}

  /// Morph weights have 1 column, and as many rows to a key as there are targets.
  KeyRows read(const JsonValue& sampler, int columns) {
    const Accessor input(file_, sampler["input"], 1);
    const Accessor output(file_, sampler["output"], columns);
    KeyRows curve{curve_kind(sampler["interpolation"])};
    const std::size_t rows = input.size() * (curve.kind == KeyRows::Kind::cubic ? 3 : 1);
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

/// The joints of all skins, but for those that belong to another scene of the file.
void mark_skin_joints(NodeAnimation& animation, GltfFile& file, const NodeTree& tree) {
  std::vector<char> is_shown(animation.nodes.size());
  std::set<std::size_t> used;
  for (const std::size_t node : tree.shown()) {
    is_shown[node] = 1;
    if (const JsonValue skin = file.json()["nodes"].item(node)["skin"]) used.insert(skin.count());
  }
  const JsonValue skins = file.json()["skins"];
  for (std::size_t skin = 0; skin < skins.size(); ++skin) {
    for (const JsonValue& joint : skins.item(skin)["joints"].items()) {
      file.entry("nodes", joint);
      if (used.contains(skin) || is_shown[joint.count()])
        animation.nodes[joint.count()].is_joint = true;
    }
  }
}

/// What `GltfScene` has noted. The extras of other programs may hold anything.
void read_own_extras(NodeAnimation& animation, const GltfFile& file) {
  animation.nodes_are_objects = true;
  for (const NodeId id : animation.order) {
    const JsonValue extras = file.json()["nodes"].item(id)["extras"];
    SourceNode& node = animation.nodes[id];
    node.has_pivot = extras["has_pivot"].flag() || extras["pivot"].flag();  // Up to 0.6.0.
    node.is_object = !extras["root"].flag() && !extras["skin_of"] && !extras["repeated"].flag();
    if (extras["part"].flag()) node.is_joint = false;
    if (const JsonValue camera = file.json()["nodes"].item(id)["camera"])
      node.lens = lens_of_gltf_camera(file.entry("cameras", camera));
  }
}

}  // namespace

NodeAnimation read_gltf_animation(GltfFile& file, const NodeTree& tree) {
  NodeAnimation animation = tree.hierarchy();
  mark_skin_joints(animation, file, tree);
  if (file.is_from_ved()) read_own_extras(animation, file);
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
      if (path == "translation") curves.move = vector_curve(reader.read(sampler, 3), clip.name);
      if (path == "rotation") curves.turn = turn_curve(reader.read(sampler, 4), clip.name);
      if (path == "scale") curves.scale = vector_curve(reader.read(sampler, 3), clip.name);
      if (path == "weights") curves.weights = morph_curve(reader.read(sampler, 1), clip.name);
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
    const JsonValue owner =
        file.is_from_ved() ? file.json()["nodes"].item(node)["extras"]["skin_of"] : JsonValue();
    if (owner && file.entry("nodes", owner)) binding.carrier = NodeId(owner.count());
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
