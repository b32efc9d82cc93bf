#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "io_support.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::test {
namespace {

SaveOptions storing_colors_in(ColorStorage storage) { return {.dialect = {.colors = storage}}; }

TEST(ColorStorage, EveryWayReadsBackAsTheSameClosedSolidAndColors) {
  MeshBuilder built;
  built.append(manual_cube());
  built.add_polygon({DotId(0), built.add_dot({0, 900, 0})}, {9});
  const Scene scene = scene_of(built.finish());
  for (const std::string name : {"a.obj", "a.glb"}) {
    const RoundTrip usual(scene, name);
    const auto sorted_colors = [](const RoundTrip& trip) {
      std::vector<std::uint32_t> colors = polygon_colors(trip.loaded.scene);
      std::ranges::sort(colors);
      return colors;
    };
    for (const ColorStorage storage : {ColorStorage::vertex, ColorStorage::atlas}) {
      const RoundTrip trip(scene, name, storing_colors_in(storage));
      EXPECT_EQ(sorted_colors(trip), sorted_colors(usual)) << name;
      EXPECT_EQ(trip.mesh().dot_count(), 9) << name;
      EXPECT_TRUE(is_closed(trip.mesh())) << name;
      EXPECT_NEAR(volume(trip.mesh()), 400 * 400 * 400, 1) << name;
    }
  }
}

TEST(ColorStorage, AnotherReaderFindsOneSurfaceWithNormals) {
  needs_unix("all of Assimp's importers");
  const Sandbox folder;
  for (const std::string name : {"a.obj", "a.glb"}) {
    for (const ColorStorage storage : {ColorStorage::vertex, ColorStorage::atlas}) {
      save_scene(scene_of(manual_cube()), folder / name, storing_colors_in(storage));
      Assimp::Importer importer;
      const aiScene* scene = importer.ReadFile((folder / name).string(), 0);
      ASSERT_NE(scene, nullptr) << importer.GetErrorString();
      ASSERT_EQ(scene->mNumMeshes, 1);
      const aiMesh& mesh = *scene->mMeshes[0];
      ASSERT_TRUE(mesh.HasNormals());
      EXPECT_NEAR(mesh.mNormals[0] * mesh.mVertices[0], 200, 1e-3);
      EXPECT_EQ(mesh.HasVertexColors(0), storage == ColorStorage::vertex);
      EXPECT_EQ(mesh.HasTextureCoords(0), storage == ColorStorage::atlas);
    }
  }
}

TEST(ColorStorage, AnAtlasIsReplacedOnlyIfNobodyHasChangedIt) {
  const Sandbox folder;
  const auto save = [&](const Mesh& mesh) {
    save_scene(scene_of(mesh), folder / "a.obj", storing_colors_in(ColorStorage::atlas));
    return folder.read("a.obj");
  };
  save(concave_polygon());
  EXPECT_THAT(save(manual_cube()), HasSubstr("mtllib a-atlas.mtl"));
  folder.write("a-atlas.png", "painted over");
  EXPECT_THAT(save(manual_cube()), HasSubstr("mtllib a-atlas-2.mtl"));
  EXPECT_EQ(folder.read("a-atlas.png"), "painted over");
}

}  // namespace
}  // namespace ved::test
