#include <map>
#include <random>

#include "io_support.hpp"
#include "ved/ops/check.hpp"

namespace ved::test {
namespace {

using VoxelRows = std::vector<std::array<std::uint8_t, 4>>;

std::string vox_chunk(std::string_view kind, const std::string& contents) {
  return std::string(kind) + packed<int>({static_cast<int>(contents.size()), 0}) + contents;
}

std::string vox_file(const std::string& chunks) {
  return "VOX " + packed<int>({200}) + "MAIN" + packed<int>({0, static_cast<int>(chunks.size())}) +
         chunks;
}

std::string vox_model(const glm::ivec3& size, const VoxelRows& voxels) {
  std::string rows = packed<int>({static_cast<int>(voxels.size())});
  for (const auto& voxel : voxels) rows.append(voxel.begin(), voxel.end());
  return vox_chunk("SIZE", packed<int>({size.x, size.y, size.z})) + vox_chunk("XYZI", rows);
}

std::string vox_dictionary(const std::map<std::string, std::string>& entries) {
  std::string bytes = packed<int>({static_cast<int>(entries.size())});
  for (const auto& [key, value] : entries) {
    for (const std::string& text : {key, value})
      bytes += packed<int>({static_cast<int>(text.size())}) + text;
  }
  return bytes;
}

std::string vox_transform(int id, int child, const std::map<std::string, std::string>& frame,
                          const std::map<std::string, std::string>& attributes = {},
                          int layer = 0) {
  return vox_chunk("nTRN", packed<int>({id}) + vox_dictionary(attributes) +
                               packed<int>({child, -1, layer, 1}) + vox_dictionary(frame));
}

std::string vox_shape(int id) { return vox_chunk("nSHP", packed<int>({id, 0, 1, 0, 0})); }

TEST(Vox, ABarOfOneColorIsSixFacesThatStandOnTheGround) {
  const Loaded loaded = parse_scene(
      vox_file(vox_model({2, 2, 4}, {{1, 1, 0, 2}, {1, 1, 1, 2}, {1, 1, 2, 2}})), "bar.vox");
  const Mesh& mesh = loaded.scene.objects.at(0).mesh;
  EXPECT_EQ(mesh.dot_count(), 8);
  EXPECT_THAT(polygon_colors(loaded.scene), AllOf(testing::SizeIs(6), testing::Each(0xffffcc)));
  EXPECT_EQ(bounds(mesh).min, Vec3(0, 0, -1));
  EXPECT_EQ(bounds(mesh).max, Vec3(1, 3, 0));
  EXPECT_DOUBLE_EQ(volume(mesh), 3);
}

TEST(Vox, ColorsCountFromOne) {
  const auto color_of = [](std::uint8_t index, const std::string& palette) {
    const std::string file = vox_file(vox_model({1, 1, 1}, {{0, 0, 0, index}}) + palette);
    return polygon_colors(parse_scene(file, "a.vox").scene).at(0);
  };
  EXPECT_EQ(color_of(215, ""), 0x000033);
  EXPECT_EQ(color_of(216, ""), 0xee0000);
  EXPECT_EQ(color_of(255, ""), 0x111111);
  EXPECT_EQ(color_of(1, vox_chunk("RGBA", "\x12\x34\x56" + std::string(1021, '\xff'))), 0x123456);
}

TEST(Vox, TheSceneNamesPlacesMirrorsAndHidesModels) {
  // 17 is a quarter turn about z, which takes x to y. 20 mirrors x.
  const Loaded loaded = parse_scene(
      vox_file(vox_model({4, 2, 2}, {{2, 1, 1, 1}, {3, 1, 1, 1}}) +
               vox_transform(0, 1, {{"_t", "100 0 0"}}) +
               vox_chunk("nGRP", packed<int>({1, 0, 3, 2, 3, 4})) +
               vox_transform(2, 5, {{"_r", "17"}, {"_t", "0 0 10"}}, {{"_name", "turned"}}) +
               vox_transform(3, 5, {{"_r", "20"}}) + vox_transform(4, 5, {}, {}, 7) + vox_shape(5) +
               vox_chunk("LAYR", packed<int>({7}) + vox_dictionary({{"_hidden", "1"}}))),
      "scene.vox");
  const auto& objects = loaded.scene.objects;
  ASSERT_EQ(objects.size(), 2);
  EXPECT_EQ(objects[0].name, "turned");
  EXPECT_EQ(bounds(objects[0].mesh).min, Vec3(99, 10, -2));
  EXPECT_EQ(bounds(objects[0].mesh).max, Vec3(100, 11, 0));
  EXPECT_EQ(bounds(objects[1].mesh).min.x, 98);
  EXPECT_NEAR(volume(objects[1].mesh), 2, 1e-9);
  EXPECT_THAT(loaded.notes, ElementsAre("hidden models are left out"));
}

TEST(Vox, RandomVoxelsKeepTheirVolumeAndLeaveNoCrack) {
  std::mt19937 random(3);
  for (int round = 0; round < 10; ++round) {
    VoxelRows voxels;
    for (std::uint8_t i = 0; i < 216; ++i) {
      const glm::vec<4, std::uint8_t> row(i % 6, i / 6 % 6, i / 36, random() % 5 == 0 ? 9 : 1);
      if (std::cmp_greater_equal(random() % 12, round))
        voxels.push_back({row.x, row.y, row.z, row.w});
    }
    const Mesh mesh = parse_mesh(vox_file(vox_model({6, 6, 6}, voxels)), "a.vox");
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_NEAR(volume(mesh), static_cast<double>(voxels.size()), 1e-9);
    for (const ops::Finding& finding : ops::check(mesh)) {
      EXPECT_TRUE(finding.kind == ops::FindingKind::concave ||
                  finding.kind == ops::FindingKind::non_manifold_edge)
          << finding.message;
    }
  }
}

TEST(Vox, DamageIsRefused) {
  const std::string model = vox_model({1, 1, 1}, {{0, 0, 0, 1}});
  const auto error = [](const std::string& chunks) {
    return parse_error(vox_file(chunks), "a.vox");
  };
  EXPECT_THAT(error(vox_model({1, 1, 1}, {{0, 1, 0, 1}})), HasSubstr("outside its model"));
  EXPECT_THAT(error(vox_model({1, 257, 1}, {})), HasSubstr("limit is 256"));
  EXPECT_THAT(error(model + vox_transform(0, 0, {})), HasSubstr("loop"));
  EXPECT_THAT(error(model + vox_transform(0, 1, {})), HasSubstr("node 1 is missing"));
  EXPECT_THAT(error(model + vox_transform(0, 1, {{"_r", "0"}})), HasSubstr("no rotation"));
  EXPECT_THAT(error(vox_shape(0)), HasSubstr("shows model 0"));
  const std::string whole = vox_file(model);
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_NE(parse_error(whole.substr(0, size), "a.vox"), "no error");
}

}  // namespace
}  // namespace ved::test
