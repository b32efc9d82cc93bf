#include <unistd.h>

#include <csignal>

#include "io/isolated_read.hpp"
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

TEST(AssimpImport, NodeTransformsAreAppliedAndCornersRejoined) {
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

TEST(AssimpImport, ColorsComeFromFactorsAndTextures) {
  EXPECT_THAT(gltf_colors(R"({"baseColorFactor": [1, 0.215861, 0, 1]})"),
              ElementsAre(0xff8000, 0xff8000));
  EXPECT_THAT(gltf_colors(R"({"baseColorTexture": {"index": 0}})"),
              ElementsAre(0xff000a, 0x5a3c1e));
}

TEST(AssimpImport, TextureTransformsAreApplied) {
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

TEST(AssimpImport, AMissingTextureIsANote) {
  const Sandbox folder;
  const Path path = write_gltf(folder, R"([{"mesh": 0}])", R"({"baseColorTexture": {"index": 0}})");
  std::filesystem::remove(folder / "my skin.png");
  EXPECT_THAT(load_scene(path).notes, ElementsAre(HasSubstr("is missing")));
}

TEST(IsolatedRead, ACrashIsAnError) {
  const auto crash = [] {
    std::raise(SIGSEGV);
    return Loaded();
  };
  EXPECT_THAT(error_of([&] { io::read_isolated(crash, nullptr); }), HasSubstr("crashed"));
}

TEST(IsolatedRead, AHangCanBeCanceled) {
  Progress progress;
  progress.cancel();
  const auto hang = [] {
    pause();
    return Loaded();
  };
  EXPECT_THROW(io::read_isolated(hang, &progress), Canceled);
}

}  // namespace
}  // namespace ved::test
