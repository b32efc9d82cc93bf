#include "target/export/rigid_skins.hpp"

#include <map>

#include "ved/model/evaluation.hpp"
#include "ved/model/skin.hpp"
#include "ved/ops/parts.hpp"

namespace ved {

RigidSkins::RigidSkins(Scene skinned) : scene(std::move(skinned)) {
  const Scene old = scene;
  for (const ObjectId id : old.object_ids()) {
    if (!is_skinned(old.objects[id].mesh)) continue;
    Mesh mesh = baked_mesh(old.objects[id]);
    std::map<ObjectId, ops::Polygons> by_joint;
    for (const PolygonId polygon : mesh.polygon_ids()) {
      std::vector<JointShare> shares;
      for (const DotId dot : mesh.polygon(polygon)) {
        for (const JointShare& share : skin_of(mesh)[dot].shares()) shares.push_back(share);
      }
      const SkinWeights mean = SkinWeights::of(shares);
      const ObjectId heaviest = mean.influences[0].joint;
      const ObjectId joint = mean.share_of(heaviest) >= mean.share_of({}) ? heaviest : ObjectId();
      bends = bends || mean.share_of(joint) < 1;
      by_joint[joint.valid() ? joint : id].push_back(polygon);
    }
    loses_shapes = loses_shapes || !mesh.shapes().empty();
    mesh.layers = {};
    Object& emptied = scene.objects[id];
    emptied.mesh = {};
    emptied.mirror.reset();
    for (auto& [clip, motion] : emptied.rig.motions) motion.shape = {};
    for (const auto& [joint, polygons] : by_joint)
      ops::append(scene.objects[joint].mesh, ops::extract(mesh, {}, polygons));
  }
}

}  // namespace ved
