// Times frames of playback against plain frames of the same model at rest.

#include <fmt/format.h>

#include <ctime>

#include "support/shapes.hpp"
#include "timing.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/skin.hpp"
#include "ved/model/tracked_bounds.hpp"
#include "ved/render/parallel.hpp"

namespace ved::bench {
namespace {

constexpr int segments = 400;
constexpr int rings = 250;
constexpr ClipId only_clip{0};

/// The torus in 100 patches, in ten chains of ten. Each turns, moves and is scaled unevenly.
Scene moving_parts() {
  const Mesh whole = test::torus(segments, rings);
  Scene scene{.clips = {{"Ripple"}}};
  for (int part = 0; part < 100; ++part) {
    MeshBuilder patch;
    std::map<DotId, DotId> numbers;
    for (int quad = 0; quad < 1000; ++quad) {
      const PolygonId id((part / 10 * 40 + quad / 25) * rings + part % 10 * 25 + quad % 25);
      for (const DotId dot : whole.polygon(id)) {
        if (!numbers.contains(dot)) numbers[dot] = patch.add_dot(whole.dots[dot]);
        patch.corners.push_back(numbers[dot]);
      }
      patch.close_polygon(whole.styles[id]);
    }
    Object& object =
        scene.objects.emplace_back(Object{.mesh = patch.finish(), .key = ObjectKey(part)});
    object.rig = {.parent = part % 10 == 0 ? ObjectId() : ObjectId(part - 1),
                  .pivot = object.mesh.dots[0]};
    object.rig.motions[only_clip] = {.move = {{0, {-1, 0, 0}}, {0.5, {1, 0, 0}}},
                                     .turn = {{0, {-1, 0, 1}}, {0.5, {1, 1, -1}}},
                                     .scale = {{0, {1, 0.99, 1}}, {0.5, {1.01, 1, 1}}}};
  }
  return scene;
}

/// The torus between two shapes whose waves move every dot and warp its quads.
Scene morph() {
  Scene scene = test::scene_of(test::torus(segments, rings));
  scene.clips = {{"Wave"}};
  Mesh& mesh = scene.objects[0].mesh;
  for (const double phase : {0.0, 2.0}) {
    std::vector<Vec3> offsets;
    for (const Vec3& dot : mesh.dots) {
      offsets.emplace_back(10 * std::sin(dot.y / 40 + phase), 10 * std::sin(dot.z / 40 + phase),
                           20 * std::sin(dot.x / 40 + phase));
    }
    mesh.edit_shapes().emplace_back(std::move(offsets));
  }
  scene.objects[0].rig.motions[only_clip].shape = {{0, {{0, 1}}}, {0.5, {{1, 1}}}};
  return scene;
}

/// The torus on a chain of 20 joints that all turn. Every dot follows four of them.
Scene skin() {
  constexpr int joints = 20;
  Scene scene = test::scene_of(test::torus(segments, rings));
  scene.clips = {{"Writhe"}};
  const Mesh mesh = scene.objects[0].mesh;
  std::vector<SkinWeights> weights;
  weights.reserve(mesh.dot_count());
  for (const DotId dot : mesh.dot_ids()) {
    const double along = 1.0 * dot / static_cast<double>(mesh.dot_count()) * joints;
    std::vector<JointShare> shares;
    for (int joint = static_cast<int>(along) - 1; joint < along + 2; ++joint)
      shares.push_back({ObjectId(1 + (joint + joints) % joints), 2.1 - std::abs(joint - along)});
    weights.push_back(SkinWeights::of(shares));
  }
  set_skin(scene.objects[0].mesh, std::move(weights));
  for (int joint = 0; joint < joints; ++joint) {
    Rig& rig = scene.objects.emplace_back(Object{.key = ObjectKey(1 + joint)}).rig;
    rig = {.parent = joint == 0 ? ObjectId() : ObjectId(joint),
           .pivot = mesh.dots[mesh.dot_count() * joint / joints],
           .is_joint = true};
    rig.motions[only_clip].turn = {{0, {-1, 0, 1}}, {0.5, {1, 1, -1}}};
  }
  return scene;
}

template <class Work>
double processor_ms(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void compare_playback(std::string_view name, const Scene& scene) {
  constexpr int frames = 25;
  const PreparedScene still(scene);
  PreparedScene playing(scene);
  TrackedBounds bounds;
  Frame frame;
  int number = 0;
  const auto plain_frame = [&](const Camera& camera) {
    return processor_ms([&] { draw(still, camera, {}, frame); });
  };
  const auto played_frame = [&](const Camera& camera) {
    return processor_ms([&] {
      const double time = frame_time(scene.clips[0], number++ % frames, frames);
      const Scene staged = evaluated_scene(scene, {only_clip, time});
      bounds.of(staged);
      playing.update(staged);
      draw(playing, camera, {}, frame);
    });
  };
  // Turn about, so that a busy moment of the machine does not fall on one of them alone.
  std::vector<double> plain;
  std::vector<double> played;
  for (int round = 0; round < 7; ++round) {
    plain.push_back(median_over_turn(frames, plain_frame));
    played.push_back(median_over_turn(frames, played_frame));
  }
  fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} |\n", name, median_of(plain), median_of(played),
             median_of(played) / median_of(plain));
}

}  // namespace
}  // namespace ved::bench

int main() {
  using namespace ved::bench;
  fmt::print(
      "| 100,000 quads | Plain frame, ms | Playback, ms | In plain frames |\n|---|---|---|---|\n");
  // On one thread, since threads that wait for work use processor time too.
  ved::render::with_threads(1, [] {
    compare_playback("100 moving parts", moving_parts());
    compare_playback("A morph of every dot", morph());
    compare_playback("A skin with four weights to a dot", skin());
  });
}
