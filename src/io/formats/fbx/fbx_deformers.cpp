#include "io/formats/fbx/fbx_deformers.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "ved/base/sorted_unique.hpp"
#include "ved/base/text.hpp"
#include "ved/model/animation_checks.hpp"

namespace ved::io {
namespace {

bool uses_dual_quaternions(const FbxElement& skin) {
  const std::string_view kind = skin["SkinningType"].text();
  const auto counts = [](double share) { return share > 0; };
  return kind == "DualQuaternion" ||
         (kind == "Blend" && std::ranges::any_of(skin["BlendWeights"].numbers(), counts));
}

}  // namespace

FbxDeformers::FbxDeformers(const FbxTree& tree, const FbxTree::Entry& owner,
                           const FbxObject& geometry, std::size_t vertex_count, Notes& notes)
    : tree_(tree), owner_(owner), vertex_count_(vertex_count) {
  add_joint({owner.node, owner.model.into_node() * owner.model.geometric_transform()});
  const std::vector<const FbxObject*> skins = geometry.inputs_of("Deformer", "Skin");
  if (skins.size() > 1) note_once(notes, "of a mesh's several skins, only the first is used");
  if (!skins.empty()) {
    if (uses_dual_quaternions(skins[0]->element))
      note_once(notes,
                "a dual quaternion skin is blended linearly, so it is thinner where it bends");
    for (const FbxObject* cluster : skins[0]->inputs_of("Deformer", "Cluster")) {
      if (cluster->element["Mode"].text() == "Additive")
        note_once(notes, "a skin's additive weights are read as shares of the whole");
      add_cluster(*cluster, notes);
    }
  }
  for (const FbxObject* shapes : geometry.inputs_of("Deformer", "BlendShape")) {
    for (const FbxObject* channel : shapes->inputs_of("Deformer", "BlendShapeChannel"))
      add_channel(*channel);
  }
  if (!geometry.inputs_of("Deformer", "VertexCacheDeformer").empty())
    note_once(notes, "motion that is stored in a vertex cache is left out");
  default_weights_ = weights_at(channels_, {});
}

void FbxDeformers::add_joint(const Joint& joint) {
  joints_.push_back(joint);
  maps_.push_back(tree_.place(joint.node) * joint.into_node);
}

Influences& FbxDeformers::influences_on(double vertex, std::string_view user) {
  require_offset_count(++influence_count_);
  influences_.resize(vertex_count_);
  return influences_[require_fbx_index(vertex, vertex_count_, user)];
}

/// A cluster has one joint's weights. "Transform" leads from the mesh's model into the joint's, and
/// "TransformLink" from there into the scene, both as they stood when the skin was bound.
void FbxDeformers::add_cluster(const FbxObject& cluster, Notes& notes) {
  const std::vector<const FbxObject*> links = cluster.inputs_of("Model");
  const FbxTree::Entry* bone = links.empty() ? nullptr : tree_.find(*links[0]);
  const std::optional<Mat4> transform = fbx_matrix_in(cluster.element["Transform"]);
  const std::vector<double> vertices = cluster.element["Indexes"].numbers();
  const std::vector<double> weights = cluster.element["Weights"].numbers();
  if (bone == nullptr || !transform) {
    if (!vertices.empty())
      note_once(notes, "weights whose joint or bind pose is missing are left out");
    return;
  }
  if (weights.size() < vertices.size()) fail("a skin has fewer weights than vertices");

  const Mat4 into_bone = *transform * owner_.model.geometric_transform();
  add_joint({bone->node, bone->model.into_node() * into_bone});
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (!(weights[i] > 0)) continue;
    influences_on(vertices[i], "a skin").pulls.emplace_back(joints_.size() - 1, weights[i]);
    if (bind_place_) continue;
    const std::optional<Mat4> link = fbx_matrix_in(cluster.element["TransformLink"]);
    bind_place_ = link ? tree_.upright() * *link * into_bone : maps_[0];
  }
}

void FbxDeformers::add_channel(const FbxObject& channel) {
  const std::vector<const FbxObject*> shapes = channel.inputs_of("Geometry", "Shape");
  if (shapes.empty()) return;
  // Blender uses this list for the percent of a lone shape that each vertex takes.
  const std::vector<double> percents = channel.element["FullWeights"].numbers();
  const bool is_masked = shapes.size() == 1 && percents.size() > 1;
  std::vector<double> stops = percents;
  if (stops.size() != shapes.size() || stops[0] == 0 ||
      std::ranges::adjacent_find(stops, std::not_fn(std::less())) != stops.end()) {
    stops.resize(shapes.size());
    for (std::size_t i = 0; i < stops.size(); ++i) stops[i] = 100.0 * (i + 1) / stops.size();
  }
  const double percent =
      channel.number(fbx_morph_percent, channel.element[fbx_morph_percent].number());
  channels_.push_back({&channel, percent, std::move(stops)});
  for (const FbxObject* shape : shapes) {
    const std::vector<double> vertices = shape->element["Indexes"].numbers();
    const std::vector<double> offsets = shape->element["Vertices"].numbers();
    if (offsets.size() < 3 * vertices.size()) fail("a blend shape has fewer offsets than vertices");
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const double share = is_masked && i < percents.size() ? percents[i] / 100 : 1;
      influences_on(vertices[i], "a blend shape")
          .add_morph(target_count_,
                     Vec3(offsets[3 * i], offsets[3 * i + 1], offsets[3 * i + 2]) * share);
    }
    ++target_count_;
  }
}

std::vector<double> FbxDeformers::weights_at(const std::vector<Channel>& channels,
                                             const FbxMoment& moment) {
  std::vector<double> weights;
  for (const auto& [object, default_percent, stops] : channels) {
    const FbxTrack* track =
        moment.take != nullptr ? moment.take->track(*object, fbx_morph_percent) : nullptr;
    const double percent = track != nullptr ? track->at(moment.time).x : default_percent;
    const std::size_t next =
        std::lower_bound(stops.begin(), stops.end() - 1, percent) - stops.begin();
    const double from = next > 0 ? stops[next - 1] : 0;
    const double share = (percent - from) / (stops[next] - from);
    const std::size_t first = weights.size();
    weights.resize(first + stops.size());
    weights[first + next] = share;
    if (next > 0) weights[first + next - 1] = 1 - share;
  }
  return weights;
}

Vec3 FbxDeformers::default_place(std::size_t vertex, Vec3 stored) const {
  glm::dvec4 sum(0);  // The weights add up in w.
  if (!influences_.empty()) {
    for (const auto& [target, by] : influences_[vertex].morphs)
      stored += Vec3(by[0], by[1], by[2]) * default_weights_[target];
    for (const auto& [joint, weight] : influences_[vertex].pulls)
      sum += maps_[joint] * glm::dvec4(stored, 1) * weight;
  }
  return sum.w != 0 ? Vec3(sum) / sum.w : Vec3(maps_[0] * glm::dvec4(stored, 1));
}

Binding FbxDeformers::binding(std::span<const Vec3> vertices,
                              std::vector<std::uint32_t>& influence_sets) const {
  Binding made(owner_.node, bind_place_.has_value());
  made.bind_place = bind_place_;
  std::vector<std::size_t> numbers;
  numbers.reserve(joints_.size());
  for (const Joint& joint : joints_)
    numbers.push_back(made.add_joint(joint, tree_.place(joint.node)));
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    Influences influences = influences_.empty() ? Influences() : influences_[vertex];
    if (influences.pulls.empty()) influences.pulls = {{0, 1}};
    for (auto& [joint, weight] : influences.pulls) joint = numbers[joint];
    influence_sets.push_back(made.add_influences(std::move(influences), vertices[vertex]));
  }
  return made;
}

void FbxDeformers::add_morph_weights(NodeAnimation& animation) const {
  animation.nodes[owner_.node].weights = default_weights_;
  for (std::size_t i = 0; i < tree_.takes().size(); ++i) {
    const FbxTake& take = tree_.takes()[i];
    std::vector<double> times;
    for (const Channel& channel : channels_) {
      if (const FbxTrack* track = take.track(*channel.object, fbx_morph_percent))
        times.insert(times.end(), track->times.begin(), track->times.end());
      require_offset_count(times.size());
    }
    if (times.empty()) continue;
    animation.clips[i].curves[owner_.node].weights = {sorted_unique(std::move(times)),
                                                      [channels = channels_, &take](double time) {
                                                        return weights_at(channels, {&take, time});
                                                      }};
  }
}

}  // namespace ved::io
