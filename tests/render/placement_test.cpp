#include "pictures.hpp"
#include "render/pipeline/caches.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/tracked_bounds.hpp"
#include "ved/render/picking.hpp"

namespace ved::test {
namespace {

/// A box from x = 1 to 3 and its image, which is then mirrored in z, doubled in x and raised by 5.
Scene placed_boxes() {
  Scene scene = scene_of(box({1, -1, -2}, {3, 1, 0}));
  scene.objects[0].mirror = Mirror{Axis::x};
  scene.objects[0].placement = Affine{{{2, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {0, 5, 0}};
  return scene;
}

TEST(Placement, IsWhereHitsAre) {
  const Drawn drawn(placed_boxes(), flat_camera({200, 200}, 10));
  const Picker picker(drawn.prepared, drawn.frame);
  const auto face = picker.polygon_near({60, 50}, 1).value();
  EXPECT_LT(glm::distance(face.point, Vec3(-4, 5, 2)), 1e-9);
  EXPECT_EQ(face.normal, Vec3(0, 0, 1));
  EXPECT_NE(face.occurrence, first_occurrence);
  const auto corner = picker.dot_near({160, 40}, 3, Reach::visible).value();
  EXPECT_EQ(corner.point, Vec3(6, 6, 2));
  EXPECT_LT(glm::distance(corner.normal, glm::normalize(Vec3(1))), 1e-9);
  EXPECT_LT(
      glm::distance(picker.edge_near({140, 40}, 3, Reach::visible).value().point, Vec3(4, 6, 2)),
      1e-9);
}

TEST(Placement, CountsInBounds) {
  Scene scene = placed_boxes();
  TrackedBounds tracked;
  Selection selection;
  selection.add_object(first_object);
  for (const Bounds& box : {bounds(scene), tracked.of(scene), selected_bounds(scene, selection)}) {
    EXPECT_EQ(box.min, Vec3(-6, 4, 0));
    EXPECT_EQ(box.max, Vec3(6, 6, 2));
  }
  selection.set(first_object, std::vector{PolygonId(2)});
  EXPECT_EQ(selected_bounds(scene, selection).center(), Vec3(6, 5, 1));
  scene.objects[0].placement = Affine{.offset = {1, 0, 0}};
  EXPECT_EQ(tracked.of(scene).max, Vec3(4, 1, 0));
  scene.objects[0].placement.reset();
  EXPECT_EQ(tracked.of(scene).max, Vec3(3, 1, 0));
}

TEST(Placement, DrawsEveryModeAndTheOverlayAsTheMovedMeshIsDrawn) {
  Scene scene = scene_of(box({-30, -20, -10}, {30, 20, 10}));
  scene.objects[0].placement = Affine{{{-2, 0, 0}, {0, 1, 0}, {0, 0, 4}}, {0, 16, 0}};
  const Scene moved = scene_of(box({-60, -4, -40}, {60, 36, 40}));
  const Camera camera{
      .size = {96, 96}, .rotation = orbit_rotation(showcase_angles), .distance = 200, .focal = 100};
  for (const DrawMode mode : {DrawMode::dots, DrawMode::wire, DrawMode::outline, DrawMode::solid}) {
    const RenderOptions options{.mode = mode,
                                .overlay = Overlay{.dim_back_faces = false, .normals = true}};
    const Image one = draw(scene, camera, options);
    const Image other = draw(moved, camera, options);
    int different = 0;
    for (std::size_t i = 0; i < one.pixels.size(); ++i)
      different += (one.pixels[i] == black) != (other.pixels[i] == black) ? 1 : 0;
    EXPECT_GT(covered(one), 50U);
    EXPECT_LT(different, 5) << static_cast<int>(mode);
  }
}

TEST(Placement, NeedsNoNewClusters) {
  Scene scene = placed_boxes();
  PreparedScene prepared(scene);
  const auto layout = prepared.caches().layout;
  scene.objects[0].placement = Affine{rotation_xyz({1, 2, 3})};
  prepared.update(scene);
  EXPECT_EQ(prepared.caches().layout, layout);
}

}  // namespace
}  // namespace ved::test
