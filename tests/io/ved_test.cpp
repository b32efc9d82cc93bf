#include <random>

#include "io_support.hpp"

namespace ved::test {
namespace {

Scene version_1_scene() {
  Scene scene;
  scene.target = "vga";
  scene.light = {{-1, 2, 0.5}, 0.125, 0.9};
  scene.palette.ramps = {{Rgb::from_hex(0x102030), {}},
                         {Rgb::from_hex(0xff8000), Rgb::from_hex(0x200040)}};
  Mesh wing = mesh_of({{0, 0, 0}, {1e5, 0.1, 0}, {0.1 + 0.2, 1e-7, -3}, {7, 8, 9}},
                      {{0, 1, 2}, {2, 0}, {1}});
  wing.styles = {{1}, {-200, Visibility::hidden}, {0}};
  scene.objects = {{"wing \"é\"", wing, false, Mirror{Axis::y, -2.5}}, {"spare", {}, true}};
  scene.references = {{Side::top, "plan.png", {'f', 'o', 'o', 'b'}, {10, -20.5}, 300, 0.75}};
  return scene;
}

std::string version_1_text() { return contents_of(data_path("version-1.ved")); }

std::string error_with(std::string_view from, std::string_view to) {
  return parse_error(replaced(version_1_text(), from, to), "a.ved");
}

TEST(Ved, Version1IsReadForGoodAndWrittenAsVersion3) {
  const Loaded loaded = load_scene(data_path("version-1.ved"));
  EXPECT_EQ(loaded.scene, version_1_scene());
  EXPECT_TRUE(loaded.complete);
  EXPECT_EQ(RoundTrip(version_1_scene(), "a.ved").bytes,
            replaced(version_1_text(), "\"version\": 1", "\"version\": 3"));
}

TEST(Ved, EveryCoordinateAndImageByteComesBackExactly) {
  std::mt19937_64 random(1);
  std::vector<Vec3> dots{{5e-324, -1e12, 2.2250738585072014e-308}};
  while (dots.size() < 40'000) {
    const auto any = [&] {
      return std::ldexp(static_cast<double>(static_cast<std::int64_t>(random())),
                        -24 - random() % 80);
    };
    dots.push_back({any(), any(), any()});
  }
  Scene scene = scene_of(mesh_of(dots, {}));
  for (int side = 0; side < 6; ++side) {
    std::vector<char> file(side * 101);
    for (char& byte : file) byte = static_cast<char>(random());
    scene.references.push_back({.side = static_cast<Side>(side), .file = file});
  }
  EXPECT_TRUE(RoundTrip(scene, "a.ved").loaded.scene == scene);
  EXPECT_EQ(RoundTrip(Scene(), "a.ved").loaded.scene, Scene());
}

TEST(Ved, NamesStayText) {
  Scene scene = scene_of({});
  scene.objects[0].name = std::string("\"}]\\\n\t\0 漢😀", 15);
  EXPECT_EQ(RoundTrip(scene, "a.ved").loaded.scene, scene);
  scene.objects[0].name = "caf\xE9 \xFF";
  EXPECT_EQ(RoundTrip(scene, "a.ved").loaded.scene.objects[0].name, "café ÿ");
}

TEST(Ved, KeysMayComeInAnyOrderAndMostMayBeLeftOut) {
  const Loaded loaded = parse_scene(
      R"({"objects": [{"polygons": [{"dots": [1.0, 0]}], "dots": [[0,0,0], [1E2,0,0]]}],
          "version": 1, "format": "ved"})",
      "a.ved");
  EXPECT_EQ(loaded.scene.objects.at(0).mesh, mesh_of({{0, 0, 0}, {100, 0, 0}}, {{1, 0}}));
  EXPECT_EQ(loaded.scene.palette, default_palette());
  const std::string windows = "\xEF\xBB\xBF" + replaced(version_1_text(), "\n", "\r\n");
  EXPECT_EQ(parse_scene(windows, "A.VED").scene, version_1_scene());
}

TEST(Ved, NumbersAreReadAsTheCLibraryReadsThem) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 2000; ++i) {
    const std::string number =
        fmt::format("{}{}.{}{}", i % 2 == 0 ? "-" : "", random() % 1'000'000'000 >> i % 30,
                    random() >> i % 64, i % 7 == 0 ? "e-12" : "");
    const Scene scene =
        parse_scene(replaced(version_1_text(), "[7,8,9]", "[" + number + ",8,9]"), "a.ved").scene;
    EXPECT_EQ(scene.objects[0].mesh.dots[3].x, std::strtod(number.c_str(), nullptr)) << number;
  }
}

TEST(Ved, UnknownKeysAreNotedAndProtected) {
  const Loaded loaded = parse_scene(replaced(version_1_text(), "\"target\"",
                                             R"("extra": [{"dots": [null]}, [[true]]], "target")"),
                                    "a.ved");
  EXPECT_EQ(loaded.scene, version_1_scene());
  EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("'extra'")));
  EXPECT_FALSE(loaded.complete);
}

TEST(Ved, ANewerVersionIsRefusedWhereverItIsStated) {
  EXPECT_THAT(error_with("\"version\": 1", "\"version\": 4"), HasSubstr("a newer ved"));
  EXPECT_THAT(parse_error(R"({"format": "ved", "objects": 5, "version": 4})", "a.ved"),
              HasSubstr("a newer ved"));
}

TEST(Ved, DamageIsNamedWithItsLine) {
  EXPECT_EQ(error_with("[7,8,9]", "[7,8]"), "a.ved: line 17: a dot must have 3 numbers");
  EXPECT_EQ(error_with("[7,8,9]", "[7,8,9,1]"), "a.ved: line 17: a dot must have 3 numbers");
  EXPECT_THAT(error_with("[7,8,9]", "[7,8,1e99]"), HasSubstr("line 17: a dot is at"));
  EXPECT_THAT(error_with("[7,8,9]", "[7,8,NaN]"), HasSubstr("line 17: a coordinate must be"));
  EXPECT_THAT(error_with("[0,0,0]", "[0,0 0]"), HasSubstr("line 14: it is not valid JSON"));
  EXPECT_THAT(error_with("[0,1,2]", "[0,1,4]"), HasSubstr("line 20: polygon 0 uses dot 4"));
  EXPECT_THAT(error_with("[2,0]", "[2,4]"), HasSubstr("line 21: polygon 1 uses dot 4"));
  EXPECT_THAT(error_with("[2,0]", "[2,-1]"), HasSubstr("line 21: a dot number must be"));
  EXPECT_THAT(error_with("[2,0]", "[]"), HasSubstr("line 21: the polygon has no dots"));
  EXPECT_THAT(error_with("-200", "40000"), HasSubstr("line 21: a color must be"));
  EXPECT_THAT(error_with("\"dots\": [],", ""), HasSubstr("an object needs \"dots\""));
  EXPECT_THAT(error_with("\"spare\"", "\"a\", \"name\": \"b\""), HasSubstr("given twice"));
  EXPECT_THAT(error_with("\"spare\"", "5"), HasSubstr("line 25: \"name\" must be a string"));
  EXPECT_THAT(error_with("0.125", "7"), HasSubstr("line 5: the light's ambient"));
  EXPECT_THAT(error_with("Zm9v", "Zm!v"), HasSubstr("base64"));
  EXPECT_THAT(error_with("spare", "sp\\qre"), HasSubstr("line 25: it is not valid JSON"));
  EXPECT_THAT(parse_error("{\"x\":" + repeated("[", 100'000), "a.ved"), HasSubstr("nesting"));
}

TEST(Ved, ASceneThatWouldNotOpenAgainIsNotWritten) {
  const Sandbox folder;
  const Scene scene = scene_of(mesh_of({{std::nan(""), 0, 0}}, {}));
  EXPECT_THAT(error_of([&] { save_scene(scene, folder / "a.ved"); }), HasSubstr("dot 0 is at"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.root()));
}

}  // namespace
}  // namespace ved::test
