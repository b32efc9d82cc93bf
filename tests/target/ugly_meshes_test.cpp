#include <nlohmann/json.hpp>

#include "support/pattern.hpp"
#include "target/target_support.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/picture/picture.hpp"
#include "ved/target/draw_order.hpp"
#include "ved/target/target_check.hpp"

namespace ved::test {
namespace {

/// Few dots on a small grid, so that polygons cross themselves, repeat dots and lie on each other.
Scene ugly_scene(std::mt19937& random) {
  MeshBuilder builder;
  for (int i = 0; i < 8; ++i) builder.add_dot(random_point(random, 3) * 40.3);
  for (int i = 0; i < 7; ++i) {
    for (auto corners = 1 + random() % 7; corners > 0; --corners)
      builder.corners.emplace_back(random() % 8);
    builder.close_polygon({static_cast<ColorIndex>(random())});
  }
  Scene scene = scene_of(builder.finish());
  if (random() % 2 == 0) scene.objects[0].mirror = Mirror();
  return scene;
}

TEST(UglyMeshes, GiveTablesThatAgreeAndFinitePictures) {
  std::mt19937 random(17);
  Target target = load_target("gba");
  target.settings.tables.set();
  target.settings.template_name = "json";
  for (int round = 0; round < 60; ++round) {
    const Scene scene = ugly_scene(random);
    const auto json = nlohmann::json::parse(export_scene(scene, target.settings, "ugly").bytes);
    std::size_t in_nodes = 0;
    for (const auto& node : json["bsp_nodes"]) in_nodes += node[2].get<std::size_t>();
    EXPECT_EQ(in_nodes, json["polygons"].size());
    for (const auto& polygon : json["polygons"]) {
      ASSERT_FALSE(polygon.empty());
      EXPECT_LT(*std::max_element(polygon.begin(), polygon.end()), json["dots"].size());
    }
    for (const TargetFinding& found : check_for_target(scene, target)) {
      EXPECT_THAT(found.finding.polygons, testing::Each(testing::Lt(7U)));
    }
    EXPECT_EQ(first_match(encode_svg(scene, {.rotate = random_point(random, 8) * 45.0}), "nan|inf"),
              "");
    if (round % 15 == 0) {
      for (const PolygonRef& wrong : analyze_draw_order(scene).wrong_polygons)
        EXPECT_LT(wrong.element, 7U);
    }
  }
}

}  // namespace
}  // namespace ved::test
