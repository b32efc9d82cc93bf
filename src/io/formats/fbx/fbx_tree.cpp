#include "io/formats/fbx/fbx_tree.hpp"

#include <algorithm>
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

}  // namespace

FbxTree::FbxTree(const FbxObjects& objects, std::vector<FbxTake> takes)
    : takes_(std::move(takes)), upright_(upright_map(objects.scene())) {
  for (const FbxTake& take : takes_) animation.clips.push_back({take.name, {}, take.seconds});
  animation.add_node({.local = upright_, .rest = pose_in(upright_)});
  add_children(objects.scene(), nullptr, 1);
  places_ = animation.rest_places();
}

const FbxTree::Entry* FbxTree::find(const FbxObject& object) const {
  const auto found = by_object_.find(&object);
  return found == by_object_.end() ? nullptr : found->second;
}

void FbxTree::add_children(const FbxObject& object, Entry* parent, std::size_t depth) {
  for (const FbxObject* child : object.inputs_of("Model")) {
    if (by_object_.contains(child)) continue;
    if (depth > max_model_depth)
      fail("its models are nested deeper than the limit of {}", with_commas(max_model_depth));
    require_object_count(entries_.size() + 1);
    Entry& entry = entries_.emplace_back(
        Entry{FbxModel(*child, parent != nullptr ? &parent->model : nullptr, takes_)});
    by_object_[child] = &entry;

    NodeId above = parent != nullptr ? parent->node : NodeId(0);
    if (parent != nullptr && entry.model.is_in_unscaled_parent()) {
      if (!parent->unscaling.valid()) {
        parent->unscaling =
            add_node(parent->model.unscaling_node(), above,
                     [&](const FbxTake& take) { return parent->model.unscaling_in(take); });
      }
      above = parent->unscaling;
    }
    SourceNode node = entry.model.node();
    node.is_joint |= holds_a_skin(*child);
    entry.node = add_node(std::move(node), above,
                          [&](const FbxTake& take) { return entry.model.curves_in(take); });
    add_children(*child, &entry, depth + 1);
  }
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
