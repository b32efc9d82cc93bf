#include "animation_support.hpp"
#include "io/writing/reduction.hpp"
#include "ved/io/merge.hpp"

namespace ved::test {
namespace {

std::string version_2_text() { return contents_of(data_path("version-2.ved")); }

TEST(VedAnimation, Version2IsReadForGood) {
  const Loaded loaded = load_scene(data_path("version-2.ved"));
  EXPECT_TRUE(loaded.complete);
  EXPECT_THAT(loaded.scene.clips, ElementsAre(Clip{"flap", 2, true}, Clip{"roll", 0.5, false}));
  const Object& wing = loaded.scene.objects.at(0);
  const Motion flap{.turn = {{0.25, {0, 0, 40}, Easing::eased}, {1, {70, 100, -30}}},
                    .scale = {{0, Vec3(1), Easing::step}, {1.5, {1, 2, 0.5}, Easing::step}},
                    .shape = {{0, {}, Easing::eased}, {1, {{0, 1}, {2, -0.5}}}}};
  EXPECT_EQ(wing.rig, (Rig{ObjectId(1), Vec3(1, 0, 0.5), {10, 20, 30}, {{ClipId(0), flap}}}));
  ASSERT_EQ(wing.mesh.shapes().size(), 3);
  EXPECT_THAT(wing.mesh.shapes()[2].span(), ElementsAre(Vec3(1, 0, 0), Vec3(0), Vec3(0, 0, 2)));
  EXPECT_EQ(RoundTrip(loaded.scene, "a.ved").bytes,
            replaced(version_2_text(), "\"version\": 2", "\"version\": 3"));
}

TEST(VedAnimation, KeysMayComeBeforeWhatTheyName) {
  const Scene scene = parse_scene(R"({"objects": [{
    "motions": [{"shape": [{"value": [{"shape": 0}], "time": 0}], "clip": "a"}],
    "shapes": [[{"by": [0, 2, 0], "dot": 0}]], "polygons": [], "dots": [[1, 0, 0]]}],
    "clips": [{"seconds": 1, "name": "a"}], "version": 2, "format": "ved"})",
                                  "a.ved")
                          .scene;
  EXPECT_THAT(posed_dots(scene, "a", 0), ElementsAre(Vec3(1, 2, 0)));
}

TEST(VedAnimation, InVersion1TheNewKeysAreUnknown) {
  const Loaded loaded = parse_scene(
      R"({"format":"ved","version":1,"objects":[{"dots":[],"polygons":[],"parent":"me"}]})",
      "a.ved");
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("'parent', which needs version 2")));
  EXPECT_FALSE(loaded.complete);
}

TEST(VedAnimation, FaultsAreRefusedWithTheirCause) {
  const std::vector<std::array<std::string, 3>> faults{
      {R"("name": "body",)", R"("name": "body", "parent": 0,)", "cycle"},
      {R"("parent": 1)", R"("parent": 2)", "object 2"},
      {R"("parent": 1)", R"("parent": 4294967295)", "object 4294967295"},
      {"[0,3,0]", "[0,1e999,0]", "must be a number"},
      {"[0,3,0]", "[0,NaN,0]", "must be a number"},
      {R"("clip": "roll")", R"("clip": "dive")", "'dive', which the document lacks"},
      {R"("clip": "roll")", R"("clip": "flap")", "two motions"},
      {R"("shape":2)", R"("shape":3)", "shape 3"},
      {R"("shape":2)", R"("shape":0)", "shape 0 twice"},
      {R"("dot":2)", R"("dot":3)", "moves dot 3, but the object has 3 dots"},
      {R"("dot":2)", R"("dot":0)", "dot 0 twice"},
      {R"("time":1.5)", R"("time":2.5)", "outside"},
      {R"("time":1.5)", R"("time":0)", "out of order"},
      {R"("eased")", R"("bouncy")", "step, linear, eased or smooth"}};
  for (const auto& [from, to, cause] : faults)
    EXPECT_THAT(parse_error(replaced(version_2_text(), from, to), "a.ved"), HasSubstr(cause)) << to;
}

TEST(VedAnimation, ASmallFileCannotAskForEndlessShapes) {
  const std::string text = R"({"format":"ved","version":2,"objects":[{"polygons":[],"dots":[)" +
                           repeated("[0,0,0],", 9'999) + R"([0,0,0]],"shapes":[)" +
                           repeated("[],", 5'000) + "[]]}]}";
  EXPECT_THAT(parse_error(text, "a.ved"), HasSubstr("limit of 50,000,000"));
}

TEST(SavedAnimation, AGlbPlaysTheSame) {
  const Scene wing = animated_wing();
  const RoundTrip trip(wing, "a.glb");
  EXPECT_THAT(trip.losses, Contains("1 clip is no longer marked to play once"));
  const Scene& read = trip.loaded.scene;
  ASSERT_EQ(read.objects.size(), 2);
  EXPECT_EQ(read.objects[0].rig.parent, ObjectId(1));
  EXPECT_EQ(read.objects[0].rig.pivot, Vec3(1, 0, 0.5));
  EXPECT_LT(glm::distance(read.objects[0].rig.axes, Vec3(10, 20, 30)), 1e-3);
  EXPECT_EQ(read.objects[1].rig.motions.at(ClipId(1)).turn.size(), 2);
  for (const Clip& clip : wing.clips) {
    for (int frame = 0; frame < 40; ++frame) {
      const double time = frame * clip.seconds / 40;
      EXPECT_LT(set_distance(posed_dots(wing, clip.name, time), posed_dots(read, clip.name, time)),
                0.005)
          << clip.name << " at " << time;
    }
  }
}

TEST(SavedAnimation, StillFormatsSayWhatTheyLeaveOut) {
  for (const char* name : {"a.obj", "a.stl", "a.ply", "a.off", "a.v10"}) {
    EXPECT_THAT(
        losses_on_save(animated_wing(), name),
        testing::IsSupersetOf({"2 animation clips are left out", "3 shape keys are left out",
                               "parents and pivots are not kept"}));
  }
}

TEST(SavedAnimation, ScalingAndTurningUpCarryEveryPose) {
  const Scene wing = baked_scene(animated_wing());
  Scene changed = wing;
  io::scale_scene(changed, 3);
  io::turn_up_axis(changed, Up::z);
  std::vector<Vec3> expected = posed_dots(wing, "flap", 1.7);
  for (Vec3& dot : expected) dot = 3.0 * Vec3(dot.x, -dot.z, dot.y);
  EXPECT_LT(set_distance(posed_dots(changed, "flap", 1.7), expected), 1e-9);
}

TEST(SavedAnimation, ImportingKeepsRigsAndMergesClipsByName) {
  Scene scene = scene_of(manual_cube());
  scene.clips = {{"rest"}, {"flap", 5}};
  EXPECT_THAT(merge_into(scene, animated_wing(), UnlikeClips::play_together),
              ElementsAre(HasSubstr("'flap' differ in length")));
  EXPECT_THAT(scene.clips, ElementsAre(Clip{"rest"}, Clip{"flap", 5}, Clip{"roll", 0.5, false}));
  EXPECT_EQ(scene.objects.at(1).rig.parent, ObjectId(2));
  scene.objects[0].mesh = {};
  for (const double time : {0.1, 0.7, 1.9}) {
    for (const char* clip : {"flap", "roll"}) {
      EXPECT_LT(
          set_distance(posed_dots(scene, clip, time), posed_dots(animated_wing(), clip, time)),
          1e-9);
    }
  }
}

TEST(SavedAnimation, AnImportedClipOfAnotherLengthLeavesTheDocumentsAlone) {
  Scene scene = animated_wing();
  Scene slow = animated_wing();
  slow.clips[0].seconds *= 4;
  EXPECT_THAT(merge_into(scene, slow), ElementsAre(HasSubstr("renamed 'flap 2'")));
  const std::size_t own = animated_wing().objects.size();
  ASSERT_EQ(scene.clips.size(), 3);
  EXPECT_EQ(scene.clips[0], animated_wing().clips[0]);
  EXPECT_EQ(scene.clips[2].seconds, slow.clips[0].seconds);
  for (const ObjectId id : IdRange<ObjectId>(own)) {
    const Rig& rig = slow.objects[id].rig;
    EXPECT_EQ(scene.objects[id].rig, animated_wing().objects[id].rig);
    EXPECT_EQ(scene.objects[own + id].rig.motion_in(ClipId(2)), rig.motion_in(ClipId(0)));
    EXPECT_EQ(scene.objects[own + id].rig.motion_in(ClipId(1)), rig.motion_in(ClipId(1)));
  }
}

TEST(PoseOptions, GiveAStillModelAndSpareTheInput) {
  const Sandbox folder;
  folder.write("a.ved", version_2_text());
  EXPECT_THAT(folder.ved({"info", "a.ved", "--json"}).out,
              HasSubstr(R"([{"name": "flap", "seconds": 2}, {"name": "roll", "seconds": 0.5}])"));
  // An eighth of four turns is half a turn.
  const auto posed = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--clip", "roll", "--time", "0.0625"});
    return folder.ved(words);
  };
  EXPECT_THAT(posed({"info", "a.ved"}).out, HasSubstr("-4,0,-1 to -1,2,1"));
  EXPECT_EQ(posed({"convert", "a.ved", "b.ved"}).status, 0);
  EXPECT_THAT(
      folder.read("b.ved"),
      AllOf(Not(HasSubstr("\"clips\"")), Not(HasSubstr("\"motions\"")), Not(HasSubstr("\"pivot\"")),
            Not(HasSubstr("\"parent\"")), Not(HasSubstr("\"axes\"")), Not(HasSubstr("\"shapes\"")),
            HasSubstr("[-4,0,-1]")));
  EXPECT_EQ(posed({"check", "a.ved"}).out, folder.ved({"check", "b.ved"}).out);
  EXPECT_EQ(posed({"export", "a.ved", "-o", "a.bin"}).status, 0);
  folder.ved({"export", "b.ved", "-o", "b.bin"});
  EXPECT_EQ(folder.read("a.bin"), folder.read("b.bin"));

  EXPECT_THAT(posed({"convert", "a.ved", "a.ved"}).err, HasSubstr("would lose the animation"));
  EXPECT_EQ(folder.read("a.ved"), version_2_text());
  EXPECT_THAT(folder.ved({"info", "a.ved", "--clip", "dive"}).err, HasSubstr("flap and roll"));
  EXPECT_EQ(folder.ved({"info", "a.ved", "--time", "1"}).status, 2);
}

}  // namespace
}  // namespace ved::test
