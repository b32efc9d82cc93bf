#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "io/formats/fbx/fbx_model.hpp"

namespace ved::io {

/// The models of an FBX file as a tree of nodes with y up, and its takes as clips.
class FbxTree {
 public:
  struct Entry {
    FbxModel model;
    NodeId node;
    NodeId unscaling;  ///< Valid if a child needs it.
  };

  FbxTree(const FbxObjects& objects, std::vector<FbxTake> takes);
  FbxTree(const FbxTree&) = delete;

  /// Each before its children.
  const std::deque<Entry>& entries() const { return entries_; }

  /// Null if that is not a model in the scene.
  const Entry* find(const FbxObject& object) const;

  /// One for each clip.
  const std::vector<FbxTake>& takes() const { return takes_; }

  /// From the file's axes to ours.
  const Mat4& upright() const { return upright_; }

  /// Where a node is in the scene, in the default pose.
  const Mat4& place(NodeId node) const { return places_[node]; }

  /// Its curves work only while the tree lives. It is not tidied, as it has no morph curves yet.
  NodeAnimation animation;

 private:
  /// `above` is the parent's node, or else the one that holds the topmost models.
  void add_model(const FbxObject& model, Entry* parent, NodeId above, std::size_t depth);
  NodeId add_lone_maya_skin(const FbxObjects& objects);
  NodeId add_node(SourceNode node, NodeId parent,
                  const std::function<NodeCurves(const FbxTake&)>& curves_in);

  std::vector<FbxTake> takes_;
  Mat4 upright_;
  std::deque<Entry> entries_;
  std::map<const FbxObject*, const Entry*> by_object_;
  std::vector<Mat4> places_;
  std::size_t key_count_ = 0;
};

}  // namespace ved::io
