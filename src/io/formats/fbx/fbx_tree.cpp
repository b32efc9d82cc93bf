#include "io/formats/fbx/fbx_tree.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "io/scene_checks.hpp"
#include "ved/base/text.hpp"
#include "ved/model/animation_checks.hpp"

namespace ved::io {
namespace {

constexpr std::size_t max_model_depth = 1'000;

/// A file names its axes for right, up and front.
Mat4 upright_map(const FbxObject& scene) {
  Mat3 map(0);
  int row = 0;
  for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const double axis = scene.number(key, -1);
    if (axis < 0 || axis > 2 || map[static_cast<int>(axis)] != Vec3(0)) return Mat4(1);
    map[static_cast<int>(axis)][row++] = scene.number(key + "Sign", 1) < 0 ? -1 : 1;
  }
  return {map};
}

bool holds_a_skin(const FbxObject& model) {
  return std::ranges::any_of(model.outputs,
                             [](const FbxLink& link) { return link.object->type() == "Cluster"; });
}

bool is_from_maya(const FbxFile& file) {
  const FbxElement& about = file.root["FBXHeaderExtension"]["SceneInfo"]["Properties70"];
  return std::ranges::any_of(about.children, [](const FbxElement& entry) {
    return entry.text() == "LastSaved|ApplicationName" && entry.text(4) == "Maya";
  });
}

/// Of a model that has a mesh, in the file's axes. Nothing if the mesh has no skin.
std::optional<Mat4> place_when_bound(const FbxObject& model) {
  for (const FbxObject* skin : model.inputs_of("Geometry")[0]->inputs_of("Deformer", "Skin")) {
    for (const FbxObject* cluster : skin->inputs_of("Deformer", "Cluster")) {
      const std::optional<Mat4> into_joint = fbx_matrix_in(cluster->element["Transform"]);
      const std::optional<Mat4> joint = fbx_matrix_in(cluster->element["TransformLink"]);
      if (into_joint && joint) return *joint * *into_joint;
    }
  }
  return std::nullopt;
}

}  // namespace

FbxTree::FbxTree(const FbxObjects& objects, std::vector<FbxTake> takes)
    : takes_(std::move(takes)), upright_(upright_map(objects.scene())) {
  for (const FbxTake& take : takes_) animation.clips.push_back({take.name, {}, take.seconds});
  animation.add_node({.local = upright_, .rest = pose_in(upright_)});
  const NodeId top = add_lone_maya_skin(objects);
  for (const FbxObject* model : objects.scene().inputs_of("Model"))
    add_model(*model, nullptr, top, 1);
  places_ = animation.rest_places();
}

const FbxTree::Entry* FbxTree::find(const FbxObject& object) const {
  const auto found = by_object_.find(&object);
  return found == by_object_.end() ? nullptr : found->second;
}

/// In Maya, moving a mesh after its skin was bound moves it on top of what its joints do. That is
/// the same as moving the skeleton along, if no other mesh needs it. Returns the node for the rest.
NodeId FbxTree::add_lone_maya_skin(const FbxObjects& objects) {
  const NodeId root(0);
  std::vector<const FbxObject*> shown = objects.all_of("Model");
  std::erase_if(shown, [](const FbxObject* model) { return model->inputs_of("Geometry").empty(); });
  const std::vector<const FbxObject*> topmost = objects.scene().inputs_of("Model");
  if (!is_from_maya(objects.file()) || shown.size() != 1 ||
      std::ranges::count(topmost, shown[0]) == 0)
    return root;
  const std::optional<Mat4> bound = place_when_bound(*shown[0]);
  if (!bound || !std::isnormal(glm::determinant(*bound))) return root;
  add_model(*shown[0], nullptr, root, 1);
  const Entry& skin = entries_.front();
  const Mat4 local = skin.model.into_node() * glm::inverse(*bound);
  return animation.add_node({.parent = skin.node, .local = local, .rest = pose_in(local)});
}

void FbxTree::add_model(const FbxObject& model, Entry* parent, NodeId above, std::size_t depth) {
  if (by_object_.contains(&model)) return;
  if (depth > max_model_depth)
    fail("its models are nested deeper than the limit of {}", with_commas(max_model_depth));
  require_object_count(entries_.size() + 1);
  Entry& entry = entries_.emplace_back(
      Entry{FbxModel(model, parent != nullptr ? &parent->model : nullptr, takes_)});
  by_object_[&model] = &entry;

  if (parent != nullptr && entry.model.is_in_unscaled_parent()) {
    if (!parent->unscaling.valid()) {
      parent->unscaling = add_node(parent->model.unscaling_node(), above, [&](const FbxTake& take) {
        return parent->model.unscaling_in(take);
      });
    }
    above = parent->unscaling;
  }
  SourceNode node = entry.model.node();
  node.is_joint |= holds_a_skin(model);
  entry.node = add_node(std::move(node), above,
                        [&](const FbxTake& take) { return entry.model.curves_in(take); });
  for (const FbxObject* child : model.inputs_of("Model"))
    add_model(*child, &entry, entry.node, depth + 1);
}

NodeId FbxTree::add_node(SourceNode node, NodeId parent,
                         const std::function<NodeCurves(const FbxTake&)>& curves_in) {
  node.parent = parent;
  const NodeId id = animation.add_node(std::move(node));
  for (std::size_t i = 0; i < takes_.size(); ++i) {
    NodeCurves curves = curves_in(takes_[i]);
    if (!curves.places()) continue;
    require_key_count(key_count_ += std::max({curves.move.times.size(), curves.turn.times.size(),
                                              curves.scale.times.size()}));
    animation.clips[i].curves[id] = std::move(curves);
  }
  return id;
}

}  // namespace ved::io
