#include "io_support.hpp"

namespace ved::test {
namespace {

std::string words(std::initializer_list<std::int16_t> values) { return packed(values); }

std::string manual_cube_file() {
  return words({8,   200, -200, 200, 200, -200, -200, -200, -200, -200, -200, -200, 200,
                200, 200, 200,  200, 200, -200, -200, 200,  -200, -200, 200,  200}) +
         words({6, 4, 0, 1, 5, 4, 1, 4, 4, 5, 6, 7, 2, 4, 7, 6, 2, 3, 3}) +
         words({4, 3, 2, 1, 0, 4, 4, 0, 4, 7, 3, 5, 4, 5, 1, 2, 6, 6});
}

Scene scene_of_dots(std::vector<Vec3> dots) { return scene_of(mesh_of(std::move(dots), {})); }

TEST(V10, TheManualsCubeFacesOutwardAndSavesBack) {
  const Loaded loaded = parse_scene(manual_cube_file(), "CUBE.V10");
  ASSERT_EQ(loaded.scene.objects.size(), 1);
  EXPECT_EQ(loaded.scene.objects[0].name, "CUBE");
  EXPECT_EQ(volume(loaded.scene.objects[0].mesh), 64e6);
  const RoundTrip trip(loaded.scene, "other name.v10");
  EXPECT_EQ(trip.bytes.size(), 124);
  EXPECT_EQ(trip.bytes, manual_cube_file());
  EXPECT_THAT(trip.losses, IsEmpty());
}

TEST(V10, FileAxesBecomeEditorAxes) {
  EXPECT_EQ(parse_mesh(words({1, 1, 2, 3, 0}), "a.v10").dots[0], Vec3(-1, 3, 2));
}

TEST(V10, OddFilesSaveBackByteForByte) {
  for (const std::string name :
       {"empty", "dots-only", "line-and-point", "color-200", "dot-picked-twice"}) {
    const Path path = data_path("v10-edge/" + name + ".v10");
    const RoundTrip trip(load_scene(path).scene, "a.v10");
    EXPECT_EQ(trip.bytes, contents_of(path)) << name;
    EXPECT_THAT(trip.losses, IsEmpty()) << name;
  }
  const std::string extremes = words({3, -32768, -32768, 32767, 5, 5, 5, 5, 5, 5, 1, 2, 1, 2, -7});
  EXPECT_EQ(RoundTrip(parse_scene(extremes, "a.v10").scene, "a.v10").bytes, extremes);
}

TEST(V10, PaddingIsNotedButOtherTrailingDataMustNotBeOverwritten) {
  const Loaded padded = load_scene(data_path("v10-edge/padded.v10"));
  EXPECT_THAT(padded.notes, ElementsAre("96 trailing bytes were ignored"));
  EXPECT_TRUE(padded.complete);
  EXPECT_FALSE(parse_scene(manual_cube_file() + manual_cube_file(), "a.v10").complete);
}

TEST(V10, DamageIsNamed) {
  EXPECT_THAT(error_of([] { load_scene(data_path("v10-edge/erased-dot.v10")); }),
              HasSubstr("polygon 0 uses dot 3, but the file has 3 dots"));
  EXPECT_THAT(error_of([] { load_scene(data_path("v10-edge/cut-short.v10")); }),
              HasSubstr("cut-short.v10: byte 24: the file ends inside polygon 0"));
  EXPECT_THAT(parse_error(words({-1}), "a.v10"), HasSubstr("the dot count is negative"));
  EXPECT_THAT(parse_error(words({0, 1, 0, 1}), "a.v10"), HasSubstr("polygon 0 has 0 corners"));
}

TEST(V10Fitting, SmallWholeModelsStayAsTheyAre) {
  const RoundTrip trip(scene_of(box(Vec3(-1), Vec3(1))), "a.v10");
  EXPECT_EQ(volume(trip.mesh()), 8);
  EXPECT_THAT(trip.losses, IsEmpty());
  EXPECT_EQ(RoundTrip(scene_of_dots({{50.000000000001, 0, 0}}), "a.v10").mesh().dots[0].x, 50);
}

TEST(V10Fitting, TinyAndHugeModelsAreScaledTo400) {
  const RoundTrip tiny(scene_of_dots({{0.5, -0.25, 0}}), "a.v10");
  EXPECT_EQ(tiny.mesh().dots[0], Vec3(400, -200, 0));
  EXPECT_THAT(tiny.losses, ElementsAre(HasSubstr("scaled by 800")));
  EXPECT_EQ(RoundTrip(scene_of_dots({{1e5, 0, -2e5}}), "a.v10").mesh().dots[0], Vec3(200, 0, -400));
  EXPECT_EQ(RoundTrip(scene_of_dots({{1e-9, 0, 0}}), "a.v10").mesh().dots[0], Vec3(400, 0, 0));
}

TEST(V10Fitting, OthersAreOnlyRounded) {
  const RoundTrip trip(scene_of_dots({{100.4, -0.6, 2}, {1, 1, 1}}), "a.v10");
  EXPECT_EQ(trip.mesh().dots[0], Vec3(100, -1, 2));
  EXPECT_THAT(trip.losses, ElementsAre("fractions are rounded off 1 dot"));
}

TEST(V10Fitting, AGivenScaleOverridesIt) {
  const Scene scene = scene_of_dots({{0.5, -0.25, 0}});
  EXPECT_EQ(RoundTrip(scene, "a.v10", {.scale = 20}).mesh().dots[0], Vec3(10, -5, 0));
  EXPECT_THAT(error_of([&] { losses_on_save(scene, "a.v10", {.scale = 1e5}); }),
              HasSubstr("the largest coordinate is 50000"));
}

TEST(V10Fitting, DotsThatMeetAreMergedAndCollapsedPolygonsGo) {
  const RoundTrip trip(scene_of(mesh_of({{0, 0, 0}, {200, 0, 0}, {0, 200, 0}, {0, 0.2, 0}},
                                        {{0, 1, 2, 3}, {0, 1, 3}})),
                       "a.v10");
  EXPECT_EQ(trip.mesh(), mesh_of({{0, 0, 0}, {200, 0, 0}, {0, 200, 0}}, {{1, 2, 0}}));
  EXPECT_THAT(trip.losses, AllOf(Contains(HasSubstr("merges 1 dot")),
                                 Contains(HasSubstr("nothing of 1 polygon"))));
}

TEST(V10Fitting, ColorsMapToTheNearestDefaultOne) {
  Scene scene = scene_of(mesh_of({{0, 0, 0}}, {{0}}, 0));
  scene.palette.ramps = {{Rgb::from_hex(0xff0000), {}}};
  const RoundTrip trip(scene, "a.v10");
  EXPECT_EQ(trip.mesh().styles[0].color, 2);
  EXPECT_THAT(trip.losses, ElementsAre(HasSubstr("1 polygon is recolored")));
}

TEST(V10Fitting, TooManyDotsPointToDecimate) {
  const auto error_for = [](std::size_t count) {
    return error_of([&] { losses_on_save(scene_of_dots(std::vector(count, Vec3(0))), "a.v10"); });
  };
  EXPECT_EQ(error_for(32'767), "no error");
  EXPECT_THAT(error_for(32'768), AllOf(HasSubstr("32,768 dots"), HasSubstr("decimate")));
}

TEST(V10Fitting, AllThatADocumentWouldLoseIsListedBeforehand) {
  Scene scene = scene_of(box(Vec3(0), Vec3(200.5)));
  scene.objects.push_back({"half", box(Vec3(1), Vec3(2)), true, Mirror{}});
  scene.palette.ramps.edit()[15].color = {};
  scene.light.ambient = 0.5;
  scene.references.emplace_back();
  scene.target = "vga";
  EXPECT_THAT(losses_on_save(scene, "a.v10"),
              ElementsAre(HasSubstr("1 live mirror"), HasSubstr("1 hidden object"),
                          HasSubstr("1 reference image"), HasSubstr("light"), HasSubstr("target"),
                          HasSubstr("2 objects"), HasSubstr("fractions"), HasSubstr("palette")));
  EXPECT_THAT(losses_on_save(scene, "a.ved"), IsEmpty());
  EXPECT_EQ(RoundTrip(scene, "a.v10").mesh().polygon_count(), 18);
}

}  // namespace
}  // namespace ved::test
