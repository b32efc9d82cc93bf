#include "animation_support.hpp"

namespace ved::test {
namespace {

Loaded filmed_signs() { return load_scene(data_path("version-3-scene.ved")); }

TEST(VedScenes, Version3KeepsItsLookAndItsMarksForGood) {
  const Loaded loaded = filmed_signs();
  EXPECT_TRUE(loaded.complete);
  EXPECT_TRUE(loaded.notes.empty());
  const Scene& scene = loaded.scene;
  EXPECT_EQ(scene.background, Rgb::from_hex(0x84b4fc));
  EXPECT_TRUE(scene.light.full_front);
  EXPECT_TRUE(scene.palette[1].glows);
  EXPECT_EQ(scene.look, (StudioLook{30, 20, 2, Rgb::from_hex(0xffc080), Rgb::from_hex(0x8090c0),
                                    Rgb::from_hex(0x203060), Rgb::from_hex(0xf0a070), 0.5, false}));
  EXPECT_EQ(scene.objects[0].kit_item, "sign.glb");
  EXPECT_EQ(scene.objects[0].mesh.styles[1], (Style{1, Visibility::shown, Importance::high, 7}));
  EXPECT_EQ(scene.objects[2].rig.lens, (Lens{40, -10, 100, ObjectId(0)}));
}

TEST(VedScenes, Version3KeepsItsInstancesAndItsFilmForGood) {
  const Scene scene = filmed_signs().scene;
  EXPECT_LT(set_distance(rest_dots(scene), {{0, 0, 0},
                                            {10, 0, 0},
                                            {10, 10, 0},
                                            {0, 10, 0},
                                            {500, 0, 0},
                                            {500, 0, -20},
                                            {500, 20, -20},
                                            {500, 20, 0}}),
            1e-9);
  const auto at = [&](double time) { return evaluated_scene(scene, {ClipId(0), time}); };
  EXPECT_TRUE(at(1).objects[1].hidden);
  EXPECT_FALSE(at(3).objects[1].hidden);
  EXPECT_EQ(at(1).palette[0].color, Rgb::from_hex(0x640000));
  EXPECT_EQ(at(1).light.direction, Vec3(1, 0, 0));
  EXPECT_EQ(at(1).background, Rgb::from_hex(0x102030));
  EXPECT_EQ(at(4).background, Rgb::from_hex(0xffffff));
  // A smooth move from rest to rest is 3t² - 2t³ of the way, which is 5/32 after a quarter.
  EXPECT_NEAR(placements_at(scene, {ClipId(0), 1})[2]({0, 0, 100}).z, 150, 1e-9);
  const Motion& flight = scene.objects[2].rig.motion_in(ClipId(0));
  ASSERT_EQ(flight.zoom.size(), 1U);
  EXPECT_EQ(flight.zoom[0].value, 2);
  EXPECT_EQ(flight.cut.size(), 1U);
}

}  // namespace
}  // namespace ved::test
