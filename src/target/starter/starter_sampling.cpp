#include <algorithm>
#include <cmath>
#include <map>

#include "target/starter/starter_model.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

class StarterSampler {
 public:
  StarterSampler(const ModelSource& source, Progress* progress)
      : source_(source), scene_(source.scene), progress_(progress) {}

  StarterModel model() {
    model_ = {.name = source_.name, .clips = {{}}};
    if (has_keys()) {
      for (const ClipId clip : source_.clips) add_clip(clip);
    }
    add_bones();
    for (const ObjectId id : source_.objects) add_object(id);
    keep_matrices_small();
    for (StarterClip& clip : model_.clips) {
      for (std::size_t i = 0; i < clip.frames; ++i) {
        stop_if_canceled(progress_);
        for (const Vec3& dot : model_.posed_dots(clip.first_frame + i))
          clip.radius = std::max(clip.radius, glm::length(dot));
      }
    }
    return std::move(model_);
  }

 private:
  /// The objects that carry any dot.
  std::vector<ObjectId> carriers() const {
    std::vector<ObjectId> all;
    for (const ObjectId id : source_.objects) {
      const Mesh& mesh = scene_.objects[id].mesh;
      if (mesh.polygon_count() == 0) continue;
      all.push_back(id);
      for (const ObjectId joint : joints_of(mesh)) all.push_back(joint);
    }
    return all;
  }

  bool has_keys() const {
    for (ObjectId id : carriers()) {
      for (; id.valid(); id = scene_.objects[id].rig.parent) {
        const Rig& rig = scene_.objects[id].rig;
        if (std::ranges::any_of(source_.clips,
                                [&](ClipId clip) { return rig.motions.contains(clip); }))
          return true;
      }
    }
    return false;
  }

  void add_clip(ClipId id) {
    constexpr double frames_per_second = 60;
    constexpr double most_frames = 1000;
    StarterClip clip{.first_frame = moments_.size()};
    if (id.valid()) {
      clip.seconds = scene_.clips[id].seconds;
      clip.frames = static_cast<std::size_t>(
          std::clamp(std::round(clip.seconds * frames_per_second), 2.0, most_frames));
    }
    for (std::size_t i = 0; i < clip.frames; ++i)
      moments_.push_back({id, clip.seconds * i / clip.frames});
    model_.clips.push_back(clip);
  }

  Vec3 in_units(const Vec3& point) const { return (point - source_.center) * source_.scale; }

  /// Objects that always move alike share a bone.
  void add_bones() {
    const std::vector<ObjectId> objects = carriers();
    std::vector<std::vector<Affine>> tracks(objects.size());
    for (const Moment& moment : moments_) {
      stop_if_canceled(progress_);
      const std::vector<Affine> placements = placements_of(scene_, objects, moment);
      for (std::size_t i = 0; i < objects.size(); ++i)
        tracks[i].push_back({placements[i].linear, in_units(placements[i](source_.center))});
    }
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const auto known = std::ranges::find(model_.bones, tracks[i]);
      bone_of_[objects[i]] = known - model_.bones.begin();
      if (known == model_.bones.end()) model_.bones.push_back(std::move(tracks[i]));
    }
  }

  std::vector<BoneShare> weights_of(ObjectId id, DotId dot) const {
    const Mesh& mesh = scene_.objects[id].mesh;
    if (!is_skinned(mesh)) return {{bone_of_.at(id)}};
    std::vector<BoneShare> weights;
    for (const auto& [joint, share] : skin_of(mesh)[dot].shares())
      weights.push_back({bone_of_.at(joint.valid() ? joint : id), share});
    return main_weights(weights);
  }

  void add_object(ObjectId id) {
    const Mesh& mesh = scene_.objects[id].mesh;
    if (mesh.polygon_count() == 0) return;
    const std::size_t first = model_.dots.size();
    for (const DotId dot : mesh.dot_ids()) {
      model_.dots.push_back(
          {.rest = in_units(mesh.dots[dot]), .weights = weights_of(id, dot), .object = id});
    }
    for (std::size_t frame = 0; frame < moments_.size() && !mesh.shapes().empty(); ++frame) {
      stop_if_canceled(progress_);
      const SharedArray<Vec3> shaped =
          shaped_dots(mesh, pose_of(scene_, id, moments_[frame]).shape);
      for (const DotId dot : mesh.dot_ids()) {
        if (shaped[dot] == mesh.dots[dot]) continue;
        StarterDot& moved = model_.dots[first + dot];
        moved.shaped.resize(moments_.size(), moved.rest);
        moved.shaped[frame] = in_units(shaped[dot]);
      }
    }
    for (const PolygonId polygon : mesh.polygon_ids()) {
      StarterPolygon added{.color = scene_.palette.wrap(mesh.styles[polygon].color)};
      for (const DotId dot : mesh.polygon(polygon)) added.corners.emplace_back(first + dot);
      model_.polygons.push_back(std::move(added));
    }
  }

  /// A matrix holds numbers below 2. So a model that grows further is stored large, and shrunk.
  void keep_matrices_small() {
    constexpr double largest_scale = 1.9;
    double excess = 1;
    for (const std::vector<Affine>& bone : model_.bones) {
      for (const Affine& pose : bone) {
        for (int axis = 0; axis < 3; ++axis)
          excess = std::max(excess, glm::length(pose.linear[axis]) / largest_scale);
      }
    }
    for (std::vector<Affine>& bone : model_.bones) {
      for (Affine& pose : bone) pose.linear /= excess;
    }
    for (StarterDot& dot : model_.dots) {
      dot.rest *= excess;
      for (Vec3& place : dot.shaped) place *= excess;
    }
  }

  const ModelSource& source_;
  const Scene& scene_;
  Progress* progress_;
  StarterModel model_;
  std::vector<Moment> moments_{1};
  std::map<ObjectId, std::size_t> bone_of_;
};

}  // namespace

std::vector<BoneShare> main_weights(std::span<const BoneShare> weights) {
  constexpr double least_share = 0.02;
  std::map<std::size_t, double> sums;
  for (const auto& [bone, share] : weights) sums[bone] += share;
  std::vector<BoneShare> kept;
  kept.reserve(sums.size());
  for (const auto& [bone, share] : sums) kept.push_back({bone, share});
  std::ranges::stable_sort(kept, std::greater(), &BoneShare::share);
  while (kept.size() > max_influences || (kept.size() > 1 && kept.back().share < least_share))
    kept.pop_back();
  double total = 0;
  for (const BoneShare& weight : kept) total += weight.share;
  for (BoneShare& weight : kept) weight.share /= total;
  return kept;
}

Vec3 StarterModel::posed(const StarterDot& dot, std::size_t frame) const {
  Vec3 sum(0);
  for (const auto& [bone, share] : dot.weights)
    sum += bones[bone][frame](dot.shaped_in(frame)) * share;
  return sum;
}

std::vector<Vec3> StarterModel::posed_dots(std::size_t frame) const {
  std::vector<Vec3> places;
  places.reserve(dots.size());
  for (const StarterDot& dot : dots) places.push_back(posed(dot, frame));
  return places;
}

StarterModel sampled_model(const ModelSource& source, Progress* progress) {
  return StarterSampler(source, progress).model();
}

}  // namespace ved
