#include "target/starter/starter_scene.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>
#include <set>

#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/staging.hpp"

namespace ved {
namespace {

/// Dots or polygons, which leave room for the cuts of a BSP tree.
constexpr std::size_t few_elements = most_starter_elements / 4;

/// Nothing if it mirrors, shears or scales unevenly.
std::optional<StarterPlace> place_for(const Affine& transform) {
  const double size = glm::length(transform.linear[0]);
  if (size == 0 || mirrors(transform)) return std::nullopt;
  const Mat3 rotation = transform.linear / size;
  const Mat3 miss = glm::transpose(rotation) * rotation - Mat3(1);
  if (glm::length(miss[0]) + glm::length(miss[1]) + glm::length(miss[2]) > 1e-3)
    return std::nullopt;
  return StarterPlace{transform.offset, rotation, size};
}

/// In the baked scene, objects keep their numbers, and an instance holds copies of what it shows.
class SceneDivider {
 public:
  SceneDivider(const Scene& scene, const ModelSource& whole)
      : scene_(scene), whole_(whole), stored_(scene), baked_(whole.scene) {
    for (const Object& object : scene.objects) {
      if (object.instance) sources_.insert(object.instance->source);
    }
  }

  StarterLayout layout() {
    for (const ObjectId id : scene_.object_ids()) {
      if (!scene_.objects[id].rig.parent.valid()) place_family(id);
    }
    return std::move(layout_);
  }

 private:
  /// By its own keys, or by those of an ancestor.
  bool is_carried(ObjectId id) const {
    for (; id.valid(); id = scene_.objects[id].rig.parent) {
      const auto carries = [&](ClipId clip) {
        return scene_.objects[id].rig.motion_in(clip).carries();
      };
      if (std::ranges::any_of(whole_.clips, carries)) return true;
    }
    return false;
  }

  /// Whether a group is one thing with some fittings, as a house with windows is, and no forest.
  bool is_one_thing(ObjectId id) const {
    Bounds whole;
    double largest = 0;
    std::size_t elements = 0;
    for (const ObjectId member : baked_.family_of(id)) {
      const Mesh& mesh = whole_.scene.objects[member].mesh;
      if ((elements += std::max(mesh.dot_count(), mesh.polygon_count())) >= few_elements)
        return false;
      const Bounds box = bounds(mesh);
      whole.add(box);
      largest = std::max(largest, glm::length(box.size()));
    }
    return 2 * largest >= glm::length(whole.size());
  }

  void place_family(ObjectId id) {
    const Object& object = scene_.objects[id];
    if (object.hidden) return;
    const std::vector<ObjectId> family = stored_.family_of(id);
    const auto is_repeated = [&](ObjectId member) {
      return scene_.objects[member].instance || sources_.contains(member);
    };
    if (object.instance && family.size() == 1 && !is_carried(id)) {
      const ObjectId source = object.instance->source;
      const std::optional<StarterPlace> place = place_for(object.instance->transform);
      if (place && !is_carried(scene_.objects[source].rig.parent))
        return add(source, baked_.family_of(source), *place);
    }
    if (object.instance || sources_.contains(id) || std::ranges::none_of(family, is_repeated) ||
        is_one_thing(id))
      return add(id, baked_.family_of(id), {});
    add(id, {id}, {});
    for (const ObjectId child : stored_.children_of(id)) place_family(child);
  }

  void add(ObjectId id, std::vector<ObjectId> objects, const StarterPlace& place) {
    const Objects& baked = whole_.scene.objects;
    std::erase_if(objects, [&](ObjectId member) {
      return baked[member].mesh.polygon_count() == 0 || (baked[member].hidden && !baked[id].hidden);
    });
    if (objects.empty()) return;
    const auto [known, is_new] = models_.try_emplace(id, layout_.sources.size());
    if (is_new) {
      layout_.sources.push_back(
          {scene_.objects[id].name, whole_.scene, std::move(objects), whole_.clips});
    }
    layout_.placements.push_back({known->second, place});
  }

  const Scene& scene_;
  const ModelSource& whole_;
  Hierarchy stored_;
  Hierarchy baked_;
  std::set<ObjectId> sources_;
  std::map<ObjectId, std::size_t> models_;
  StarterLayout layout_{.is_scene = true};
};

}  // namespace

ModelSource whole_model(const Scene& scene, const std::string& name, std::vector<ClipId> clips) {
  ModelSource whole{.name = name, .scene = baked_scene(scene), .clips = std::move(clips)};
  for (const ObjectId id : whole.scene.object_ids()) whole.objects.push_back(id);
  return whole;
}

bool is_laid_out(const Scene& scene) { return has_instances(scene) || !cameras_in(scene).empty(); }

StarterLayout scene_layout(const Scene& scene, const ModelSource& whole) {
  // As one model it has a right draw order, where several are only sorted.
  const Counts counts = baked_counts(scene);
  if (!has_instances(scene) && std::max(counts.dots, counts.polygons) < few_elements)
    return {.sources = {whole}, .placements = {{}}, .is_scene = true};
  return SceneDivider(scene, whole).layout();
}

bool take_scene_camera(const Scene& scene, std::span<const ClipId> clips, StarterLayout& layout) {
  const std::optional<CameraView> camera =
      staging_at(scene, {clips.empty() ? ClipId() : clips[0], 0}).camera;
  if (!camera) return false;
  layout.camera = {camera->eye, camera->axes};
  layout.focal = camera->focal_length(1);
  return true;
}

}  // namespace ved
