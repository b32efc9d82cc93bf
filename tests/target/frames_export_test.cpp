// Frames, objects and the order of polygons in an export.

#include <nlohmann/json.hpp>

#include "target/target_support.hpp"
#include "ved/io/formats.hpp"
#include "ved/target/target_check.hpp"

namespace ved::test {
namespace {

/// An arm that turns once about z in a second, around its pivot, on a body that stands still.
Scene turning_arm() {
  Scene scene{
      .objects = {{"Body", box(Vec3(-10), Vec3(10))},
                  {"Left arm", mesh_of({{20, 0, 0}, {50, 0, 0}, {20, 0, -40}}, {{0, 1, 2}})}},
      .clips = {{"turn"}}};
  scene.objects[1].rig = {.parent = ObjectId(0), .pivot = Vec3(20, 0, 0)};
  scene.objects[1].rig.motions[ClipId(0)].turn = {{0, Vec3(0)}, {1, Vec3(0, 0, 360)}};
  return scene;
}

/// Three cards that face +z, of colors 1, 2 and 3, listed from near to far.
Scene stacked_cards() {
  Scene scene;
  for (const int color : {1, 2, 3}) {
    const double z = -10.0 * color;
    scene.objects.push_back(
        {std::to_string(color), mesh_of({{0, 0, z}, {90, 0, z}, {0, 90, z}}, {{0, 1, 2}},
                                        static_cast<ColorIndex>(color))});
  }
  return scene;
}

constexpr const char* order_and_colors = "{{draw_order}} {{#polygons}}{{color}}{{/polygons}}";

TEST(FramesExport, GivesEachFramesDotsAndNormals) {
  const std::string layout =
      "{{#frames}}{{#dots}}{{^first}}{{^last}}{{x}} {{y}}{{/last}}{{/first}}{{/dots}}"
      "{{#polygons}} {{nx.real}} {{ny.real}};{{/polygons}}{{/frames}}";
  EXPECT_EQ(filled(turning_arm(), layout, {.object = "Left arm", .clip = "turn", .frames = 4}),
            "50 0 0 1;20 30 -1 0;-10 0 0 -1;20 -30 1 0;");
  EXPECT_EQ(filled(turning_arm(), layout, {.object = "Left arm"}), "50 0 0 1;");
}

TEST(FramesExport, MatricesCarryPartsWhereTheFramesHaveTheirDots) {
  const auto json_of = [](const char* animate) {
    return nlohmann::json::parse(export_scene(turning_arm(),
                                              settings_of({{"template", "json"},
                                                           {"clip", "turn"},
                                                           {"frames", "4"},
                                                           {"animate", animate},
                                                           {"axes", "y,z,x"},
                                                           {"scale", "2"},
                                                           {"normal-bits", "8"}}),
                                              "a")
                                     .bytes);
  };
  const auto parts = json_of("parts");
  EXPECT_EQ(parts["frames"], json_of("dots")["frames"]);
  // In a quarter turn, x becomes 20 - y, and y becomes x - 20.
  EXPECT_THAT(parts["matrices"][1][1].get<std::vector<int>>(),
              ElementsAre(0, 0, 256, 0, 256, 0, -256, 0, 0, -40, 0, 40));
}

TEST(FramesExport, OneSplitAndOneScaleServeEveryFrame) {
  Scene scene =
      scene_of(mesh_of({{0, 0, 0}, {100, 0, 0}, {100, 100, 0}, {0, 100, 0}}, {{0, 1, 2, 3}}));
  scene.clips = {{"fold", 1, false}};
  scene.objects[0].mesh.edit_shapes().emplace_back().edit() = {Vec3(0), Vec3(0), Vec3(0, 0, 300),
                                                               Vec3(0)};
  scene.objects[0].rig.motions[ClipId(0)].shape = {{0, {}}, {1, {{0, 1.0}}}};
  ExportSettings settings = load_target("pico8").settings;
  EXPECT_EQ(filled(scene, "{{polygons.size}} {{scale}}", settings), "1 1");
  settings.clip = "fold";
  EXPECT_EQ(filled(scene, "{{polygons.size}} {{scale}} {{frames.size}}", settings), "2 0.5 12");
}

TEST(FramesExport, TheCheckAndTheBudgetCoverEveryFrame) {
  Scene scene = turning_arm();
  scene.objects[0].rig.motions[ClipId(0)].move = {{0, Vec3(0)}, {0.5, Vec3(0, 200, 0)}};
  Target target = parse_target("word-bits = 8\ntables = dots", "a");
  EXPECT_TRUE(check_for_target(scene, target).empty());
  target.settings.clip = "turn";
  target.settings.frames = 2;
  EXPECT_EQ(budget_meters(scene, target)[3].used, (1 + 2) * 11 * 3U);
  for (const Animate animate : {Animate::dots, Animate::parts}) {
    target.settings.animate = animate;
    const auto findings = check_for_target(scene, target);
    ASSERT_FALSE(findings.empty());
    EXPECT_THAT(findings[0].finding.message, HasSubstr("frame 1"));
  }
}

TEST(ObjectsExport, GivesNamesRangesParentsPivotsAndRadii) {
  const std::string layout =
      "{{#objects}}{{name}} {{first_dot}} {{dot_count}} {{first_polygon}} {{polygon_count}} "
      "{{offset}} {{parent}} {{pivot_x}} {{radius}};{{/objects}}";
  EXPECT_EQ(filled(turning_arm(), layout), "body 0 8 0 6 0 -1 0 18;left_arm 8 3 6 1 30 0 20 40;");
  EXPECT_EQ(filled(turning_arm(), "{{#objects}}{{#polygons}}{{count}}{{/polygons}};{{/objects}}"),
            "444444;3;");
  EXPECT_EQ(filled(stacked_cards(),
                   "{{#objects}}{{title}} "
                   "{{root}};{{/objects}}{{#bsp_nodes}}{{first_polygon}}{{/bsp_nodes}}",
                   settings_of({{"object", "1,3"}, {"tables", "bsp"}})),
            "1 0;3 1;01");
}

TEST(ExportOrder, IsFarToNearWhereThatHoldsInEveryFrame) {
  Scene scene = stacked_cards();
  EXPECT_EQ(filled(scene, order_and_colors), "fixed-order 321");
  EXPECT_EQ(filled(scene, order_and_colors, {.order = PolygonOrder::kept}), "unknown 123");
  scene.clips = {{"pass"}};
  scene.objects[2].rig.motions[ClipId(0)].move = {{0, Vec3(0)}, {0.5, Vec3(0, 0, 50)}};
  const Exported passing =
      export_scene(scene, {.clip = "pass", .frames = 2}, "a", {"mine", ".txt", order_and_colors});
  EXPECT_EQ(passing.bytes, "needs-bsp 123");
  EXPECT_THAT(passing.notes, ElementsAre(testing::AllOf(HasSubstr("glitch"), HasSubstr("bsp"))));
}

TEST(ExportOrder, IsJudgedAfterRounding) {
  // Two faces of a valley, which rounds to a plain.
  const Scene valley =
      scene_of(mesh_of({{0, 0, 0}, {0, 9, 0}, {-9, 0, 0.4}, {9, 0, 0.4}}, {{0, 1, 2}, {1, 0, 3}}));
  EXPECT_EQ(filled(valley, "{{convex}}", {.scale = 1}), "true");
  Scene cards = stacked_cards();
  cards.objects.pop_back();
  // Both round to z = 0, where the later one is a decal.
  for (Object& card : cards.objects) {
    for (Vec3& dot : card.mesh.dots.edit()) dot.z /= 50;
  }
  EXPECT_EQ(filled(cards, order_and_colors, {.scale = 1}), "fixed-order 12");
  EXPECT_EQ(filled(cards, order_and_colors, {.scale = 10}), "fixed-order 21");
}

TEST(ExportOrder, AModelWithATreeNeedsNoSorting) {
  ExportSettings settings{.scale = 10};
  settings.add(TableKind::bsp);
  EXPECT_EQ(filled(scene_of(torus(6, 4)), "{{draw_order}} {{needs_sorting}}", settings),
            "bsp false");
}

TEST(ExportOrder, PastTheLimitThereIsNoVerdict) {
  const Sandbox box;
  const Scene scene = scene_of(torus(101, 100));
  EXPECT_EQ(filled(scene, "{{draw_order}} {{needs_sorting}}", {.scale = 10}), "unknown true");
  save_scene(scene, box / "large.ved");
  const RunResult result = box.ved({"check", "large.ved", "--draw-order"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("no verdict"));
}

TEST(ExportCli, TakesFramesStillPosesAndSeveralFiles) {
  const Sandbox box;
  save_scene(turning_arm(), box / "arm.ved");
  save_scene(scene_of(manual_cube()), box / "cube.ved");
  const auto json_of = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "arm.ved"});
    words.insert(words.end(), {"-o", "-", "--template", "json"});
    return nlohmann::json::parse(box.ved(words).out);
  };
  EXPECT_EQ(json_of({"--clip", "turn", "--frames", "4"})["frames"][1][9],
            nlohmann::json({20, 30, 0}));
  const auto still = json_of({"--clip", "turn", "--time", "0.25"});
  EXPECT_EQ(still["dots"][9], nlohmann::json({20, 30, 0}));
  EXPECT_FALSE(still.contains("frames"));
  const auto both = json_of({"cube.ved", "cube.ved", "--target", "pico8"});
  EXPECT_EQ(both["objects"].size(), 4U);
  EXPECT_EQ(both["objects"][2]["name"], "cube");
  EXPECT_EQ(both["dots"][9][0], 25) << "the cube halves the scale of both";
  EXPECT_EQ(box.ved({"export", "arm.ved", "-o", "a.h", "--frames", "4"}).status, 2);
  EXPECT_EQ(
      box.ved({"check", "arm.ved", "--target", "gba", "--clip", "turn", "--frames", "4"}).status,
      0);

  box.ved({"export", "arm.ved", "-o", "arm.h", "--clip", "turn", "--frames", "4", "--tables",
           "dots,normals,objects", "--table-bits", "normals:8"});
  box.write("main.c", R"(#include <stdio.h>
    #include "arm.h"
    int main(void) {
      printf("%d %d %d", arm_frame_dots[ARM_DOTS_COUNT + 9][1], arm_pivots[ARM_OBJECT_LEFT_ARM][0], (int)sizeof arm_frame_normals);
      return 0;
    })");
  run_tool(box, {"gcc", "-std=c89", "-pedantic", "-Wall", "main.c", "-o", "main"});
  EXPECT_THAT(numbers_in(run_tool(box, {"./main"})), ElementsAre(30, 20, 4 * 7 * 3));
}

}  // namespace
}  // namespace ved::test
