

#include "io/streams/encoding.hpp"
#include "io_support.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

/// Two triangles with corners of their own make a unit square. The first lies on the top left of
/// four texels, and the second on the bottom right.
Path write_gltf(const Sandbox& folder, std::string_view nodes, std::string_view material) {
  folder.write("my square.bin",
               packed<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0}) +
                   packed<float>({0, 0, 0.5, 0, 0, 0.5, 1, 1, 0.5, 1, 1, 0.5}));
  folder.write("my skin.png", encode_png({{2, 2},
                                          {to_pixel({255, 0, 10}), to_pixel({0, 255, 20}),
                                           to_pixel({0, 0, 255}), to_pixel({90, 60, 30})}}));
  return folder.write("a.gltf", fmt::format(R"({{
    "asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": {},
    "extensionsUsed": ["KHR_texture_transform"],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}],
    "materials": [{{"pbrMetallicRoughness": {}}}],
    "textures": [{{"source": 0}}], "images": [{{"uri": "my%20skin.png"}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}},
                  {{"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 6, "type": "VEC2"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 120}}],
    "buffers": [{{"uri": "my%20square.bin", "byteLength": 120}}]}})",
                                            nodes, material));
}

std::vector<std::uint32_t> gltf_colors(std::string_view material) {
  const Sandbox folder;
  return polygon_colors(load_scene(write_gltf(folder, R"([{"mesh": 0}])", material)).scene);
}

TEST(Gltf, NodeTransformsAreAppliedAndCornersRejoined) {
  const Sandbox folder;
  const Loaded loaded = load_scene(write_gltf(
      folder,
      R"([{"translation": [0, 0, 3], "children": [1]}, {"name": "leaf", "scale": [-2, 1, 1], "mesh": 0}])",
      "{}"));
  ASSERT_EQ(loaded.scene.objects.size(), 1);
  const Object& leaf = loaded.scene.objects[0];
  EXPECT_EQ(leaf.name, "leaf");
  EXPECT_EQ(leaf.mesh.dot_count(), 4);
  EXPECT_EQ(bounds(leaf.mesh).min, Vec3(-2, 0, 3));
  EXPECT_EQ(volume(leaf.mesh), 2);  // Mirrored, it still faces +z.
  EXPECT_FALSE(loaded.complete);
}

TEST(Gltf, ColorsComeFromFactorsAndTextures) {
  EXPECT_THAT(gltf_colors(R"({"baseColorFactor": [1, 0.215861, 0, 1]})"),
              ElementsAre(0xff8000, 0xff8000));
  EXPECT_THAT(gltf_colors(R"({"baseColorTexture": {"index": 0}})"),
              ElementsAre(0xff000a, 0x5a3c1e));
}

TEST(Gltf, TextureTransformsAreApplied) {
  const auto colors_with = [](std::string_view transform) {
    return gltf_colors(replaced(
        R"({"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": @}}})", "@",
        transform));
  };
  EXPECT_THAT(colors_with(R"({"offset": [0, 0.5], "scale": [1, 0.5]})"),
              ElementsAre(0x0000ff, 0x5a3c1e));
  // A quarter turn takes (u, v) to (v, -u).
  EXPECT_THAT(colors_with(R"({"rotation": 1.5707963})"), ElementsAre(0x0000ff, 0x00ff14));
}

TEST(Gltf, AMissingTextureIsANote) {
  const Sandbox folder;
  const Path path = write_gltf(folder, R"([{"mesh": 0}])", R"({"baseColorTexture": {"index": 0}})");
  std::filesystem::remove(folder / "my skin.png");
  EXPECT_THAT(load_scene(path).notes, ElementsAre(HasSubstr("is missing")));
}

/// One buffer view holds `bytes`. `rest` must give the accessors and the meshes.
std::string gltf_with(const std::string& bytes, std::string_view rest,
                      std::string_view nodes = R"([{"mesh": 0}])") {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": {0}, {1},
    "bufferViews": [{{"buffer": 0, "byteLength": {2}}}],
    "buffers": [{{"byteLength": {2}, "uri": "data:;base64,{3}"}}]}})",
                     nodes, rest, bytes.size(), io::encode_base64(bytes));
}

/// The corners of a unit square, in the order of a strip.
std::string square_gltf(std::string_view primitive, std::string_view more = "",
                        std::string_view nodes = R"([{"mesh": 0}])") {
  return gltf_with(
      packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}),
      fmt::format(
          R"("accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, {}}}]}}] {})",
          primitive, more),
      nodes);
}

Summary gltf_summary(const std::string& text) {
  return summarize(parse_scene(text, "a.gltf").scene);
}

TEST(Gltf, PackedFilesGiveTheModelThatWasPacked) {
  for (const std::string packing : {"", "-quantized", "-meshopt", "-draco"}) {
    const Summary mushroom =
        summarize(load_scene(data_path("reported/mushroom" + packing + ".glb")).scene);
    EXPECT_NEAR(mushroom.area, 967'831, 100) << packing;
    EXPECT_EQ(mushroom.dots, 98) << packing;
    EXPECT_EQ(mushroom.colors, 3) << packing;
    EXPECT_TRUE(mushroom.closed) << packing;
  }
}

TEST(Gltf, GltfpackKeepsTheColorsOfATexture) {
  const Sandbox folder;
  write_gltf(folder, R"([{"mesh": 0}])", R"({"baseColorTexture": {"index": 0}})");
  ASSERT_EQ(folder.run({"gltfpack", "-i", "a.gltf", "-o", "packed.glb", "-cc"}).status, 0);
  EXPECT_THAT(polygon_colors(load_scene(folder / "packed.glb").scene),
              testing::UnorderedElementsAre(0xff000a, 0x5a3c1e));
}

TEST(Gltf, EveryModeGivesItsPolygons) {
  const auto with_mode = [](int mode) {
    return gltf_summary(square_gltf(fmt::format(R"("mode": {})", mode)));
  };
  EXPECT_EQ(with_mode(0).points, 4);
  EXPECT_EQ(with_mode(1).lines, 2);
  EXPECT_EQ(with_mode(2).lines, 4);
  EXPECT_EQ(with_mode(3).lines, 3);
  const Mesh strip = parse_mesh(square_gltf(R"("mode": 5)"), "a.gltf");
  EXPECT_EQ(strip,
            mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, {{0, 1, 2}, {1, 3, 2}}, 9));
  const Mesh fan = parse_mesh(square_gltf(R"("mode": 6)"), "a.gltf");
  EXPECT_EQ(fan, mesh_of(strip.dots.to_vector(), {{0, 1, 2}, {0, 2, 3}}, 9));
}

TEST(Gltf, NormalizedAndSparseAccessorsAreRead) {
  const std::string bytes = packed<std::int16_t>({0, 0, 0, 32767, 0, 0, 9, 9, 9, 2, 0, -32768, 0});
  const Mesh mesh =
      parse_mesh(gltf_with(bytes, R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3",
      "sparse": {"count": 1, "indices": {"bufferView": 0, "byteOffset": 18, "componentType": 5123},
                 "values": {"bufferView": 0, "byteOffset": 20}}}])"),
                 "a.gltf");
  EXPECT_THAT(mesh.dots.to_vector(), ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, -1, 0)));
}

TEST(Gltf, InstancesAndMorphWeightsAreApplied) {
  const Summary copies = gltf_summary(square_gltf(
      R"("mode": 5)", "",
      R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])"));
  EXPECT_EQ(copies.area, 4);
  EXPECT_EQ(copies.bounds.max, Vec3(2, 2, 0));
  const Summary morphed = gltf_summary(square_gltf(R"("mode": 5, "targets": [{"POSITION": 0}])", "",
                                                   R"([{"mesh": 0, "weights": [0.5]}])"));
  EXPECT_EQ(morphed.area, 1.5 * 1.5);
}

TEST(Gltf, ASkinnedMeshStandsWhereItsJointsDo) {
  const std::string bytes = packed<float>({1, 2, 3, 0, 0, 0, 0, 1, 0, 0, 0});
  const Mesh mesh = parse_mesh(
      gltf_with(bytes, R"("skins": [{"joints": [1]}],
    "meshes": [{"primitives": [{"mode": 0, "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 12, "componentType": 5121, "count": 1, "type": "VEC4"},
      {"bufferView": 0, "byteOffset": 28, "componentType": 5126, "count": 1, "type": "VEC4"}])",
                R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"scale": [10, 10, 10]}])"),
      "a.gltf");
  EXPECT_EQ(mesh.dots[0], Vec3(10, 20, 30));
}

TEST(Gltf, ADoubleSidedMaterialGivesBacksOnlyWhereTheyShow) {
  const Mesh leaf = load_scene(data_path("reported/leaf.gltf")).scene.objects.at(0).mesh;
  ASSERT_EQ(leaf.polygon_count(), 2);
  EXPECT_EQ(unit_normal({leaf, PolygonId(0)}), -unit_normal({leaf, PolygonId(1)}));
  // As long as the text that it replaces, so that the chunk keeps its size.
  const std::string cube = RoundTrip(scene_of(manual_cube()), "a.glb").bytes;
  const std::string both_sides = replaced(cube, R"("name":"rgb_cccccc")", R"("doubleSided":true )");
  ASSERT_NE(both_sides, cube);
  EXPECT_EQ(parse_mesh(both_sides, "a.glb").polygon_count(), 12);
}

TEST(Gltf, FaultsAreNamed) {
  const auto error = [](const std::string& text) { return parse_error(text, "a.gltf"); };
  const std::string sound = square_gltf(R"("mode": 5)");
  EXPECT_THAT(error(square_gltf(R"("mode": 5)", R"(, "extensionsRequired": ["EXT_bent"])")),
              HasSubstr("requires the extension 'EXT_bent'"));
  EXPECT_THAT(error(replaced(sound, R"("count": 4)", R"("count": 5)")),
              HasSubstr("accessors[0] ends at byte 60, but its buffer view has 48"));
  EXPECT_THAT(error(replaced(sound, R"("count": 4)", R"("count": 4000000000)")),
              HasSubstr("would pass the limit"));
  EXPECT_THAT(error(square_gltf(R"("mode": 5)", "", R"([{"mesh": 0, "children": [0]}])")),
              HasSubstr("loop"));
  EXPECT_THAT(error(square_gltf(R"("material": 2)")), HasSubstr("materials[2] is missing"));
  EXPECT_THAT(error(repeated("[", 200'000)), HasSubstr("the JSON is damaged"));
}

}  // namespace
}  // namespace ved::test
