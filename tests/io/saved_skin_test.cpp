#include "animation_support.hpp"
#include "io/writing/reduction.hpp"

namespace ved::test {
namespace {

std::string version_3_text() { return contents_of(data_path("version-3.ved")); }

/// At 1 s the hips have risen by 2, the left thigh points forward, the shape has lengthened both
/// legs by 1, and the object itself has moved 8 along z.
std::vector<Vec3> kicking_dots(double scale = 1) {
  std::vector<Vec3> dots{{0, 6, 0},  {1, 6, 5},  {2, 5.5, 1.5}, {2, 5, 4},
                         {-1, 1, 0}, {-2, 4, 0}, {-2, 5, 4},    {1, 5, 3}};
  for (Vec3& dot : dots) dot *= scale;
  return dots;
}

TEST(VedSkins, Version3IsReadAndWrittenForGood) {
  const Loaded loaded = load_scene(data_path("version-3.ved"));
  EXPECT_TRUE(loaded.complete);
  EXPECT_THAT(joint_names(loaded.scene), ElementsAre("Hips", "Thigh.L", "Thigh.R"));
  EXPECT_LT(set_distance(posed_dots(loaded.scene, "kick", 1), kicking_dots()), 1e-9);
  EXPECT_EQ(RoundTrip(loaded.scene, "a.ved").bytes, version_3_text());
}

TEST(VedSkins, InVersion2TheNewKeysAreUnknown) {
  const Loaded loaded =
      parse_scene(replaced(version_3_text(), "\"version\": 3", "\"version\": 2"), "a.ved");
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("'mirror_joints', which needs version 3")));
  EXPECT_FALSE(is_skinned(loaded.scene.objects.at(0).mesh));
}

TEST(VedSkins, BadWeightsAreRefusedWithTheirCause) {
  const std::vector<std::array<std::string, 3>> faults{
      {"[1,0.5]", "[5,0.5]", "follows joint 5, but the document has 5 objects"},
      {"[1,0.5]", "[-1,0.5]", "a joint must be a whole number"},
      {"[1,0.5]", "[1,1.5]", "from 0 to 1, not 1.5"},
      {"[1,0.5]", "[1,-0.5]", "from 0 to 1, not -0.5"},
      {"[1,0.5]", "[1,NaN]", "a weight must be a number"},
      {"[1,0.5]", "[1]", "pairs of a joint and a weight"},
      {"[1,0.5]", "7", "must be an array"},
      {"[1,0.5]", "[0,0.2,1,0.2,2,0.2,3,0.2,4,0.2]", "at most 4 joints"},
      {"[1,0.5]", "[1,0.5],[]", "weights for 5 dots, but it has 4"},
      {R"("image":3)", R"("image":9)", "follows joint 9"},
      {R"(,"image":3)", "", "needs \"image\""},
      {R"("joint": true)", R"("joint": 1)", "true or false"}};
  for (const auto& [from, to, cause] : faults)
    EXPECT_THAT(parse_error(replaced(version_3_text(), from, to), "a.ved"), HasSubstr(cause)) << to;
}

TEST(VedSkins, WeightsThatAddUpToMoreThanOneAreScaledDown) {
  const Scene scene =
      parse_scene(replaced(version_3_text(), "[1,0.5]", "[1,1,2,1]"), "a.ved").scene;
  EXPECT_EQ(skin_of(scene.objects[0].mesh)[3].share_of(ObjectId(2)), 0.5);
}

TEST(SavedSkins, AGlbComesBackWithItsJointsAndWeights) {
  const Scene legs = baked_scene(skinned_legs());
  const Scene read = RoundTrip(skinned_legs(), "a.glb").loaded.scene;
  ASSERT_EQ(read.objects.size(), legs.objects.size());
  EXPECT_THAT(joint_names(read), ElementsAre("Hips", "Thigh.L", "Thigh.R"));
  const auto skin = std::ranges::find(read.objects, "legs", &Object::name);
  ASSERT_NE(skin, read.objects.end());
  EXPECT_EQ(skin->rig.pivot, Vec3(0, 1, 0));
  EXPECT_EQ(skin->mesh.dot_count(), 7);
  EXPECT_LT(set_distance(posed_dots(read, "kick", 1), kicking_dots()), 1e-5);
  for (const double time : {0.3, 1.55})
    EXPECT_LT(set_distance(posed_dots(read, "kick", time), posed_dots(legs, "kick", time)), 2e-3);
}

TEST(SavedSkins, AJointAtTheOriginIsNotMarkedWithAKeyThatThreeJsReads) {
  Scene legs = skinned_legs();
  legs.objects[1].rig.pivot = Vec3(0);
  const RoundTrip trip(legs, "a.glb");
  EXPECT_THAT(trip.bytes, testing::Not(HasSubstr("\"pivot\"")));
  const Scene& read = trip.loaded.scene;
  EXPECT_EQ(read.objects[joints_in(read).at(0)].rig.pivot, Vec3(0));
}

TEST(SavedSkins, AScaledGlbPlaysScaled) {
  for (const bool as_skin : {false, true}) {
    const RoundTrip trip(skinned_legs(), "a.glb", {.scale = 0.01, .dialect = {.skin = as_skin}});
    EXPECT_LT(set_distance(posed_dots(trip.loaded.scene, "kick", 1), kicking_dots(0.01)), 1e-7);
  }
}

TEST(SavedSkins, TurningUpCarriesEveryPose) {
  Scene legs = baked_scene(skinned_legs());
  io::turn_up_axis(legs, Up::z);
  std::vector<Vec3> expected = kicking_dots();
  for (Vec3& dot : expected) dot = Vec3(dot.x, -dot.z, dot.y);
  EXPECT_LT(set_distance(posed_dots(legs, "kick", 1), expected), 1e-9);
}

TEST(SavedSkins, PartsThatWereWrittenAsASkinComeBackAsParts) {
  const Sandbox folder;
  save_scene(animated_wing(), folder / "a.ved");
  ASSERT_EQ(folder.ved({"convert", "a.ved", "a.glb", "--skin"}).status, 0);
  EXPECT_THAT(folder.read("a.glb"), HasSubstr("JOINTS_0"));
  const Scene read = load_scene(folder / "a.glb").scene;
  ASSERT_EQ(read.objects.size(), 2);
  EXPECT_THAT(joint_names(read), IsEmpty());
  EXPECT_FALSE(is_skinned(read.objects[0].mesh));
  EXPECT_LT(set_distance(posed_dots(read, "flap", 0.7), posed_dots(animated_wing(), "flap", 0.7)),
            0.005);
}

TEST(SavedSkins, StillFormatsGetTheRestShapeAndSaySo) {
  for (const char* name : {"a.obj", "a.ply", "a.off", "a.v10"}) {
    const RoundTrip trip(skinned_legs(), name, {.scale = 1});
    EXPECT_THAT(trip.losses, Contains("3 joints are left out")) << name;
    EXPECT_EQ(set_distance(rest_dots(trip.loaded.scene), rest_dots(skinned_legs())), 0) << name;
  }
  EXPECT_THAT(losses_on_save(skinned_legs(), "a.stl"), Contains("3 joints are left out"));
}

}  // namespace
}  // namespace ved::test
