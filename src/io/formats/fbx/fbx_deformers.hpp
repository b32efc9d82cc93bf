#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/animation/binding.hpp"
#include "io/formats/fbx/fbx_tree.hpp"

namespace ved::io {

/// What moves the vertices of one model's mesh: the model, its skin and its blend shapes.
class FbxDeformers {
 public:
  FbxDeformers(const FbxTree& tree, const FbxTree::Entry& owner, const FbxObject& geometry,
               std::size_t vertex_count, Notes& notes);

  /// Where a vertex is in the scene, in the default pose.
  Vec3 default_place(std::size_t vertex, Vec3 stored) const;

  bool mirrors() const { return glm::determinant(Mat3(maps_[0])) < 0; }

  /// As yet without dots. `influence_sets` gets a number for each vertex.
  Binding binding(std::span<const Vec3> vertices, std::vector<std::uint32_t>& influence_sets) const;

  /// Gives the model's node its morph weights, by default and in each clip.
  void add_morph_weights(NodeAnimation& animation) const;

 private:
  /// One slider, which leads through one shape or more.
  struct Channel {
    const FbxObject* object = nullptr;
    double percent = 0;         ///< By default.
    std::vector<double> stops;  ///< The percents at which each shape is whole. They ascend.
  };

  void add_joint(const Joint& joint);
  void add_cluster(const FbxObject& cluster, Notes& notes);
  void add_channel(const FbxObject& channel);
  Influences& influences_on(double vertex, std::string_view user);
  static std::vector<double> weights_at(const std::vector<Channel>& channels,
                                        const FbxMoment& moment);

  const FbxTree& tree_;
  const FbxTree::Entry& owner_;
  std::size_t vertex_count_;
  std::vector<Joint> joints_;  ///< The first is the model itself.
  std::vector<Mat4> maps_;     ///< For each of those, into the scene in the default pose.
  std::optional<Mat4> bind_place_;
  std::vector<Influences> influences_;  ///< For each vertex, or none if only the model moves them.
  std::vector<Channel> channels_;
  std::size_t target_count_ = 0;
  std::size_t influence_count_ = 0;
  std::vector<double> default_weights_;
};

}  // namespace ved::io
