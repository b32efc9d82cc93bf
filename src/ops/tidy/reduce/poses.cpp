#include "ops/tidy/reduce/poses.hpp"

#include <map>

#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"

namespace ved::ops::reduction {
namespace {

constexpr std::size_t sampled_poses = 8;

/// Further places of a body count toward its price, and are not drawn.
constexpr std::size_t most_drawn_places = 6;

class Poser {
 public:
  Poser(std::span<const Decimated> parts, const Scene& scene) : parts_(parts) {
    const bool has_shapes = std::ranges::any_of(
        parts, [](const Decimated& part) { return !part.mesh.shapes().empty(); });
    if (scene.clips.empty() && !has_shapes) return;
    for (std::size_t i = 0; i < sampled_poses; ++i) {
      Moment moment;
      if (!scene.clips.empty()) {
        moment.clip = ClipId(i * scene.clips.size() / sampled_poses);
        moment.time =
            glm::fract(0.618 * static_cast<double>(i + 1)) * scene.clips[moment.clip].seconds;
      }
      placements_.push_back(moment.at_rest() ? std::vector<Affine>(scene.objects.size())
                                             : placements_at(scene, moment));
    }
  }

  std::size_t pose_count() const { return 1 + placements_.size(); }

  /// Pose 0 is the rest. The others share out the shapes, so that each is seen at least once.
  Affine motion(BodyId body, DotId dot, std::size_t pose) const {
    if (pose == 0) return {};
    const Decimated& part = parts_[body];
    const std::vector<Affine>& placements = placements_[pose - 1];
    const ShapeKeys& shapes = part.mesh.shapes();
    Affine morph;
    if (!shapes.empty()) {
      const std::size_t at_once = (shapes.size() + sampled_poses - 1) / sampled_poses;
      for (std::size_t i = (pose - 1) % shapes.size(); i < shapes.size(); i += sampled_poses)
        morph.offset += shapes[i][dot] / static_cast<double>(at_once);
    }
    const Affine& own = placements[part.object];
    return (is_skinned(part.mesh) ? skin_placement(skin_of(part.mesh)[dot], placements, own)
                                  : own) *
           morph;
  }

 private:
  std::span<const Decimated> parts_;
  std::vector<std::vector<Affine>> placements_;
};

Affine reflection_in(const Mirror& mirror) {
  Affine map{.offset = mirror.reflect(Vec3(0))};
  map.linear[index_of(mirror.axis)] *= -1;
  return map;
}

}  // namespace

void add_poses(Polyhedron& shape, std::span<const Decimated> parts, const Scene& scene,
               const Progress* progress) {
  const Poser poser(parts, scene);
  shape.pose_count = poser.pose_count();
  for (Body& body : shape.bodies)
    body.drawn = std::min(body.places, most_drawn_places) * (body.twin.valid() ? 2 : 1);

  // The vertices of a body without skin or shapes all share their carriers.
  std::vector<std::optional<std::uint32_t>> shared(shape.bodies.size());
  for (Vertex& vertex : watched(shape.vertices, progress)) {
    if (vertex.facets.empty()) continue;
    vertex.carrier = shared[vertex.body].value_or(shape.carriers.size());
    if (shared[vertex.body]) continue;
    const Body& body = shape.bodies[vertex.body];
    const BodyId twin = body.twin.valid() ? body.twin : vertex.body;
    if (parts[vertex.body].mesh.layers.empty() && parts[twin].mesh.layers.empty())
      shared[vertex.body] = vertex.carrier;
    for (std::size_t pose = 0; pose < shape.pose_count; ++pose) {
      for (std::size_t place = 0; place < std::min(body.places, most_drawn_places); ++place) {
        shape.carriers.push_back(parts[vertex.body].places[place] *
                                 poser.motion(vertex.body, vertex.dot, pose));
        if (!body.twin.valid()) continue;
        shape.carriers.push_back(
            parts[twin].places[place] *
            poser.motion(twin, vertex.on_seam ? vertex.dot : vertex.twin, pose) *
            reflection_in(shape.fold));
      }
    }
  }
  for (Facet& facet : shape.facets) {
    const std::size_t places = shape.bodies[facet.body].places;
    if (places > most_drawn_places) facet.weight *= static_cast<float>(places) / most_drawn_places;
  }
}

void stress_limbs(Polyhedron& shape, std::span<const Decimated> parts) {
  constexpr double small_share = 0.06;
  constexpr double most_stress = 3;
  const auto joint_of = [&](const Facet& facet) {
    const SharedArray<SkinWeights>& skin = skin_of(parts[facet.body].mesh);
    return skin.empty() ? ObjectId()
                        : skin[shape.vertices[facet.corners[0]].dot].influences[0].joint;
  };
  std::map<ObjectId, double> areas;
  double total = 0;
  std::vector<Vec3> points;
  for (const FacetId id : shape.living()) {
    shape.points_of(shape.facets[id], points);
    const double area = glm::length(area_vector(points));
    areas[joint_of(shape.facets[id])] += area;
    total += area;
  }
  for (const FacetId id : shape.living()) {
    Facet& facet = shape.facets[id];
    if (const ObjectId joint = joint_of(facet); joint.valid() && areas[joint] > 0)
      facet.weight *=
          static_cast<float>(std::clamp(small_share * total / areas[joint], 1.0, most_stress));
  }
}

}  // namespace ved::ops::reduction
