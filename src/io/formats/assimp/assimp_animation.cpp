#include "io/formats/assimp/assimp_animation.hpp"

#include <algorithm>

#include "io/animation/key_rows.hpp"
#include "io/scene_checks.hpp"
#include "io/streams/encoding.hpp"
#include "ved/base/error.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

Mat4 from_assimp(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2,
          m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

Vec3 from_assimp(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

std::array<double, 3> curve_row(const aiVector3D& row) { return {row.x, row.y, row.z}; }
std::array<double, 4> curve_row(const aiQuaternion& row) { return {row.x, row.y, row.z, row.w}; }

template <class AssimpKey>
KeyRows rows_of(const AssimpKey* keys, unsigned count, double ticks_per_second) {
  KeyRows curve;
  for (const AssimpKey& key : std::span(keys, count)) {
    const auto row = curve_row(key.mValue);
    curve.width = row.size();
    curve.times.push_back(key.mTime / ticks_per_second);
    curve.numbers.insert(curve.numbers.end(), row.begin(), row.end());
  }
  return curve;
}

KeyRows weights_of(const aiMeshMorphAnim& channel, double ticks_per_second) {
  KeyRows curve;
  const std::span keys(channel.mKeys, channel.mNumKeys);
  for (const aiMeshMorphKey& key : keys) {
    for (const std::size_t target : std::span(key.mValues, key.mNumValuesAndWeights))
      curve.width = std::max(curve.width, target + 1);
  }
  require_offset_count(curve.width * keys.size());
  curve.numbers.resize(curve.width * keys.size());
  for (const aiMeshMorphKey& key : keys) {
    for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
      curve.numbers[curve.times.size() * curve.width + key.mValues[i]] = key.mWeights[i];
    curve.times.push_back(key.mTime / ticks_per_second);
  }
  return curve;
}

}  // namespace

AssimpAnimation::AssimpAnimation(const aiScene& scene) : scene_(scene) {
  add_node(*scene.mRootNode, NodeId());
  mark_joints();
  for (const aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations))
    add_clip(*clip);
  animation_.tidy();
  places_ = animation_.rest_places();
}

void AssimpAnimation::add_node(const aiNode& node, NodeId parent) {
  const std::string name = node.mName.C_Str();
  const Mat4 local = from_assimp(node.mTransformation);
  const NodeId id = animation_.add_node({as_utf8(name), parent, local, pose_in(local)});
  ids_.emplace(&node, id);
  ids_by_name_.emplace(name, id);
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add_node(*child, id);
}

/// Assimp lists only the bones that have weights, so the empty nodes below those count too.
void AssimpAnimation::mark_joints() {
  std::vector<SourceNode>& nodes = animation_.nodes;
  for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
      const NodeId node = node_named(bone->mName.C_Str());
      if (!node.valid()) fail("the bone {} has no node", excerpt(bone->mName.C_Str()));
      nodes[node].is_joint = true;
    }
  }
  std::vector<char> has_mesh(nodes.size());
  for (const auto& [node, id] : ids_) has_mesh[id] = static_cast<char>(node->mNumMeshes > 0);
  for (const NodeId id : animation_.order) {
    const NodeId parent = nodes[id].parent;
    if (parent.valid() && nodes[parent].is_joint && !has_mesh[id]) nodes[id].is_joint = true;
  }
}

NodeId AssimpAnimation::node_named(std::string_view name) const {
  const auto found = ids_by_name_.find(name);
  return found == ids_by_name_.end() ? NodeId() : found->second;
}

void AssimpAnimation::add_clip(const aiAnimation& source) {
  constexpr double usual_rate = 25;
  const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : usual_rate;
  SourceClip clip{as_utf8(source.mName.C_Str())};
  for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
    const NodeId node = node_named(channel->mNodeName.C_Str());
    if (!node.valid()) continue;
    clip.curves[node] = {
        vector_curve(rows_of(channel->mPositionKeys, channel->mNumPositionKeys, rate), clip.name),
        turn_curve(rows_of(channel->mRotationKeys, channel->mNumRotationKeys, rate), clip.name),
        vector_curve(rows_of(channel->mScalingKeys, channel->mNumScalingKeys, rate), clip.name)};
  }
  for (const aiMeshMorphAnim* channel :
       std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
    const NodeId node = node_named(channel->mName.C_Str());
    if (node.valid())
      clip.curves[node].weights = morph_curve(weights_of(*channel, rate), clip.name);
  }
  animation_.clips.push_back(std::move(clip));
}

Binding AssimpAnimation::binding_for(const aiNode& node) const {
  const auto has_bones = [&](unsigned mesh) { return scene_.mMeshes[mesh]->HasBones(); };
  return {ids_.at(&node), std::ranges::any_of(std::span(node.mMeshes, node.mNumMeshes), has_bones)};
}

std::vector<std::uint32_t> AssimpAnimation::influences_of(const aiMesh& mesh,
                                                          Binding& binding) const {
  std::vector<JointWeights> pulls(mesh.mNumVertices);
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const NodeId node = node_named(bone->mName.C_Str());
    const std::size_t joint =
        binding.add_joint({node, from_assimp(bone->mOffsetMatrix)}, places_[node]);
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mWeight > 0) pulls.at(weight.mVertexId).emplace_back(joint, weight.mWeight);
    }
  }
  std::vector<std::uint32_t> influence_sets;
  for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
    const Vec3 place = from_assimp(mesh.mVertices[vertex]);
    Influences influences{std::move(pulls[vertex])};
    if (influences.pulls.empty())
      influences.pulls = {{binding.add_joint({binding.node}, places_[binding.node]), 1}};
    for (unsigned i = 0; i < mesh.mNumAnimMeshes; ++i) {
      const aiAnimMesh& target = *mesh.mAnimMeshes[i];
      if (target.HasPositions() && vertex < target.mNumVertices)
        influences.add_morph(i, from_assimp(target.mVertices[vertex]) - place);
    }
    influence_sets.push_back(binding.add_influences(std::move(influences), place));
  }
  return influence_sets;
}

}  // namespace ved::io
