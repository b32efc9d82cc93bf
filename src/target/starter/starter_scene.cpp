#include "target/starter/starter_scene.hpp"

#include "ved/model/evaluation.hpp"

namespace ved {

ModelSource whole_model(const Scene& scene, const std::string& name, std::vector<ClipId> clips) {
  ModelSource whole{.name = name, .scene = baked_scene(scene), .clips = std::move(clips)};
  for (const ObjectId id : whole.scene.object_ids()) whole.objects.push_back(id);
  return whole;
}

bool is_laid_out(const Scene&) { return false; }
StarterLayout scene_layout(const Scene&, const ModelSource&) { return {}; }
bool take_scene_camera(const Scene&, std::span<const ClipId>, StarterLayout&) { return false; }

}  // namespace ved
