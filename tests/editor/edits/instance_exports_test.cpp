#include <nlohmann/json.hpp>

#include "editor/edits/forest.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/instances.hpp"
#include "ved/render/plain_renderer.hpp"
#include "ved/render/shot.hpp"
#include "ved/target/draw_order.hpp"
#include "ved/target/export.hpp"

namespace ved::test {
namespace {

const std::string turned_trees =
    three_trees +
    "select.objects ids=3;rotate by=0,30,0;scale by=3;select.objects ids=4;"
    "scale by=-1,1,1;select.none;scale by=100";

nlohmann::json exported_json(const Scene& scene, ExportSettings settings) {
  settings.template_name = "json";
  return nlohmann::json::parse(export_scene(scene, settings, "trees.ved").bytes);
}

Vec3 json_vector(const nlohmann::json& numbers, int first = 0) {
  return {numbers[first].get<double>(), numbers[first + 1].get<double>(),
          numbers[first + 2].get<double>()};
}

/// Where an engine would draw the dots. Each must be within its placement's radius.
Mesh placed_dots(const nlohmann::json& json, const nlohmann::json& placements,
                 const nlohmann::json& dots) {
  Mesh placed;
  for (const nlohmann::json& placement : placements) {
    const nlohmann::json& object = json["objects"][placement["object"].get<int>()];
    const nlohmann::json& cells = placement["matrix"];
    const Mat3 rows = Mat3(json_vector(cells), json_vector(cells, 3), json_vector(cells, 6)) /
                      std::ldexp(1.0, json["placement_bits"].get<int>());
    double reach = 0;
    for (int i = 0; i < object["dot_count"].get<int>(); ++i) {
      const Vec3 arm = json_vector(dots[object["first_dot"].get<int>() + i]) * rows;
      reach = std::max(reach, glm::length(arm));
      placed.dots.push_back(json_vector(placement["center"]) + arm);
    }
    EXPECT_NEAR(reach, placement["radius"].get<double>(), 1.2);
  }
  return placed;
}

TEST(InstanceExports, HoldEachMeshOnceWithPlacementsThatRebuildTheScene) {
  const Scripted user(turned_trees);
  const nlohmann::json json = exported_json(user.scene(), {});
  EXPECT_EQ(json["dots"].size(), 16U);
  ASSERT_EQ(json["placements"].size(), 6U);
  EXPECT_TRUE(same_dots(placed_dots(json, json["placements"], json["dots"]), user.model(), 1));
  const auto is_mirrored = [](const nlohmann::json& row) { return row["mirrored"] == 1; };
  EXPECT_EQ(std::count_if(json["placements"].begin(), json["placements"].end(), is_mirrored), 2);
}

const std::string swaying_trees =
    turned_trees +
    ";clip.add;clip.time at=0.5;select.objects ids=1;rotate by=0,0,45;select.objects ids=3;"
    "move by=0,500,0";

TEST(InstanceExports, MoveTheirPlacementsInAClip) {
  const Scripted user(swaying_trees);
  const nlohmann::json json =
      exported_json(user.scene(), {.clip = "Clip", .frames = 2, .animate = Animate::parts});
  EXPECT_EQ(json["dots"].size(), 16U);
  EXPECT_FALSE(json.contains("matrices"));
  EXPECT_TRUE(same_dots(placed_dots(json, json["frame_placements"][1], json["dots"]),
                        model_at(user.scene(), 0.5), 1));
}

TEST(InstanceExports, ShareTheShapesOfTheirFrames) {
  const Scripted user(swaying_trees +
                      ";select.objects ids=1;select.mode to=dots;select.dots ids=0;move by=0,80,0");
  const nlohmann::json json = exported_json(user.scene(), {.clip = "Clip", .frames = 2});
  ASSERT_EQ(json["frames"][1].size(), 16U);
  EXPECT_NE(json["frames"][0], json["frames"][1]);
  EXPECT_TRUE(same_dots(placed_dots(json, json["frame_placements"][1], json["frames"][1]),
                        model_at(user.scene(), 0.5), 3));
}

TEST(InstanceExports, AreWrittenOutForOneTreeOrOnRequest) {
  const Scripted user(turned_trees);
  EXPECT_EQ(exported_json(user.scene(), {.instances = Instancing::expanded})["dots"].size(), 48U);
  ExportSettings with_tree;
  with_tree.add(TableKind::bsp);
  EXPECT_GE(exported_json(user.scene(), with_tree)["polygons"].size(), 36U);
  EXPECT_EQ(exported_json(user.scene(), {.object = "Tree 3"})["placements"].size(), 2U);
}

TEST(InstanceExports, PlayAClipExactlyInAStretchedInstance) {
  const Scripted user(small_tree +
                      "scale by=100;instance;scale by=1,3,1;move by=900,0,0;clip.add;"
                      "clip.time at=0.5;select.objects ids=1;rotate by=0,0,45");
  const nlohmann::json json = exported_json(user.scene(), {.clip = "Clip", .frames = 2});
  EXPECT_TRUE(same_dots(placed_dots(json, json["frame_placements"][1], json["frames"][1]),
                        model_at(user.scene(), 0.5), 1));
  const nlohmann::json whole =
      exported_json(user.scene(), {.clip = "Clip", .frames = 2, .instances = Instancing::expanded});
  Mesh frame;
  for (const nlohmann::json& dot : whole["frames"][1]) frame.dots.push_back(json_vector(dot));
  EXPECT_TRUE(same_dots(frame, model_at(user.scene(), 0.5), 1));
}

TEST(InstanceExports, ShareTheirMeshesInGlbAsOtherProgramsReadIt) {
  const Scripted user(turned_trees);
  std::string bytes = encode_scene(user.scene(), "trees.glb").bytes;
  const std::size_t generator = bytes.find(R"("generator":"ved")");
  ASSERT_NE(generator, std::string::npos);
  bytes.replace(generator, 17, R"("generator":"any")");
  const Scene read = parse_scene(bytes, "trees.glb").scene;
  EXPECT_TRUE(same_dots(merged_mesh(read), user.model(), 1e-3));
  EXPECT_NEAR(volume(merged_mesh(read)) / volume(user.model()), 1, 1e-6);
  EXPECT_EQ(instances_in(read).size(), 2U);  // The mirrored tree's parts come as copies.
  EXPECT_LT(bytes.size(), encode_scene(baked_scene(user.scene()), "trees.glb").bytes.size());
}

TEST(InstanceExports, AreWrittenOutInFormatsWithoutThem) {
  const Scripted user(turned_trees);
  for (const char* name : {"trees.obj", "trees.stl", "trees.ply"}) {
    const Scene read = parse_scene(encode_scene(user.scene(), name).bytes, name).scene;
    EXPECT_NEAR(volume(merged_mesh(read)) / volume(user.model()), 1, 1e-6) << name;
  }
}

TEST(InstanceExports, LeadFromTheDrawOrderBackToStoredPolygons) {
  const Scripted user(turned_trees);
  const DrawOrder analysis = analyze_draw_order(user.scene());
  ASSERT_FALSE(analysis.wrong_polygons.empty());
  for (const auto& [object, polygon] : analysis.wrong_polygons)
    EXPECT_LT(polygon, user.scene().objects.at(object).mesh.polygon_count());
}

TEST(InstanceExports, AreDrawnAsTheirCopiesWouldBe) {
  const Scripted user(turned_trees + ";object.hide object=2");
  const Scene copies = baked_scene(user.scene());
  const ShotOptions options{.size = {160, 120}, .orbit = {30, 20}};
  const Camera camera = shot_camera(user.scene(), options);
  const Image expected = draw_plain(copies, camera, {});
  const Image drawn = draw(user.scene(), camera);
  int different = 0;
  for (std::size_t i = 0; i < drawn.pixels.size(); ++i)
    different +=
        static_cast<int>(std::abs(rgb_of(drawn.pixels[i]).r - rgb_of(expected.pixels[i]).r) > 1);
  EXPECT_LT(different, 20);
  EXPECT_LT(std::ranges::count(drawn.pixels, to_pixel({})), 160 * 120 - 2000);
}

TEST(InstanceExports, ADamagedDocumentIsRefused) {
  const auto error_with = [](std::string_view first, std::string_view second) {
    return error_of([&] {
      parse_scene(
          fmt::format(
              R"({{"format":"ved","version":3,"objects":[{{"name":"A","dots":[],"polygons":[],"instance":{}}},{{"name":"B","dots":[],"polygons":[]{}}}]}})",
              first, second),
          "a.ved");
    });
  };
  const auto says = [](const std::string& error, const char* words) {
    return error.find(words) != std::string::npos;
  };
  EXPECT_EQ(error_with(R"({"of":1})", ""), "no error");
  EXPECT_PRED2(says, error_with(R"({"of":2})", ""), "A is an instance of object 2");
  EXPECT_PRED2(says, error_with(R"({"of":0})", ""), "something that contains it");
  EXPECT_PRED2(says, error_with(R"({"of":1})", R"(,"instance":{"of":0})"),
               "something that contains it");
  EXPECT_PRED2(says, error_with(R"({"of":1,"y":[0,0,0]})", ""), "flat");
  EXPECT_PRED2(says, error_with(R"({"of":1,"move":[1e300,0,0]})", ""), "finite numbers");
}

}  // namespace
}  // namespace ved::test
