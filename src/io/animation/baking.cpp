#include "io/animation/baking.hpp"

#include <bit>
#include <set>

#include "ved/model/measure.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::io {
namespace {

/// The joints' nodes and their ancestors, each before its children.
std::vector<NodeId> nodes_that_carry(const Binding& binding, const NodeAnimation& animation) {
  std::vector<NodeId> nodes;
  std::set<NodeId> met;
  for (const Joint& joint : binding.joints()) {
    const auto known = std::ssize(nodes);
    for (NodeId id = joint.node; id.valid() && met.insert(id).second;
         id = animation.nodes[id].parent)
      nodes.push_back(id);
    std::reverse(nodes.begin() + known, nodes.end());
  }
  return nodes;
}

/// One object in one clip.
struct BoundClip {
  const Binding& binding;
  const NodeAnimation& animation;
  const SourceClip& clip;
  std::span<const NodeId> nodes;

  const NodeCurves* curves_of(NodeId node) const {
    const auto found = clip.curves.find(node);
    return found == clip.curves.end() ? nullptr : &found->second;
  }

  std::vector<double> key_times() const {
    std::set<double> times;
    for (const NodeId node : nodes) {
      if (const NodeCurves* curves = curves_of(node)) {
        for (const NodeCurve* curve : {&curves->move, &curves->turn, &curves->scale})
          times.insert(curve->times.begin(), curve->times.end());
      }
    }
    if (const NodeCurves* own = curves_of(binding.node))
      times.insert(own->weights.times.begin(), own->weights.times.end());
    return with_clip_ends({times.begin(), times.end()}, clip.seconds);
  }

  DotPlaces dots_at(double time) const {
    std::map<NodeId, Mat4> places{{NodeId(), Mat4(1)}};
    for (const NodeId id : nodes) {
      const SourceNode& node = animation.nodes[id];
      const NodeCurves* curves = curves_of(id);
      const bool moves = curves != nullptr && curves->places();
      places[id] =
          places[node.parent] * (moves ? curves->pose_at(time, node.rest).matrix() : node.local);
    }
    std::vector<Mat4> maps;
    maps.reserve(binding.joints().size());
    for (const Joint& joint : binding.joints())
      maps.push_back(places[joint.node] * joint.into_node);
    const NodeCurves* own = curves_of(binding.node);
    const std::vector<double> weights = own != nullptr && !own->weights.empty()
                                            ? own->weights.at(time)
                                            : animation.nodes[binding.node].weights;
    DotPlaces dots(binding.dot_count());
    for (const DotId dot : IdRange<DotId>(dots.size()))
      dots[dot] = binding.place_of(dot, maps, weights);
    return dots;
  }
};

Track<Blend> as_shape_keys(std::vector<Key<DotPlaces>> frames, Mesh& mesh, double noise) {
  std::vector<Key<Blend>> track;
  for (Key<DotPlaces>& frame : frames) {
    bool moves = false;
    for (const DotId dot : mesh.dot_ids()) {
      Vec3& offset = frame.value[dot] -= mesh.dots[dot];
      if (glm::length(offset) <= noise) offset = Vec3(0);
      moves |= offset != Vec3(0);
    }
    track.push_back({frame.time, {}, frame.easing});
    if (!moves) continue;
    track.back().value[mesh.shapes().size()] = 1;
    mesh.edit_shapes().push_back(std::move(frame.value));
  }
  if (track.size() == 1 && track[0].value.empty()) track.clear();
  return track;
}

}  // namespace

bool bake_shapes(Object& object, const Binding& binding, const NodeAnimation& animation,
                 std::size_t most_frames, Progress* progress) {
  const std::vector<NodeId> nodes = nodes_that_carry(binding, animation);
  bool has_every_key = true;
  for (const ClipId id : IdRange<ClipId>(animation.clips.size())) {
    const BoundClip bound{binding, animation, animation.clips[id], nodes};
    std::vector<double> times = bound.key_times();
    if (times.size() > most_frames) {
      has_every_key = false;
      times.resize(most_frames);
      for (std::size_t i = 0; i < most_frames; ++i)
        times[i] = bound.clip.seconds * (1.0 * i / (most_frames - 1));
    }
    // What grows from nothing has no size at rest.
    double size = glm::length(bounds(object.mesh).size());
    for (const double time : {times[times.size() / 2], times.back()}) {
      Bounds box;
      for (const Vec3& dot : bound.dots_at(time)) box.add(dot);
      size = std::max(size, glm::length(box.size()));
    }
    const auto dots_at = [&](double time, const DotPlaces&) {
      stop_if_canceled(progress);
      return bound.dots_at(time);
    };
    TrackFitter<DotPlaces> fitter{dots_at, shape_tolerance * size};
    fitter.halvings = static_cast<int>(std::bit_width((most_frames - 1) / (times.size() - 1))) - 1;
    Track<Blend> track = as_shape_keys(fitter.fitted(times), object.mesh, size * 1e-6);
    if (!track.empty()) object.rig.motions[id].shape = std::move(track);
  }
  return has_every_key;
}

}  // namespace ved::io
