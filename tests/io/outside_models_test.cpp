#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <map>

#include "io_support.hpp"

// Models that other programs wrote, from Debian's assimp-testmodels.

namespace ved::test {
namespace {

class OutsideModels : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(root)) GTEST_SKIP() << "assimp-testmodels is not installed";
  }

  const Path root = "/usr/share/assimp/models";
};

std::size_t faces_by_assimp(const Path& path) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(path.string(), 0);
  if (scene == nullptr) throw std::runtime_error(path.string() + ": " + importer.GetErrorString());
  std::size_t count = 0;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    count += std::count_if(mesh->mFaces, mesh->mFaces + mesh->mNumFaces,
                           [](const aiFace& face) { return face.mNumIndices >= 3; });
  }
  return count;
}

TEST_F(OutsideModels, EachOpensWithAssimpsCountOrIsRefusedWithItsFault) {
  const std::map<std::string, std::string> faults{
      {"number_formats.obj", "found '3.1+e2'"},
      {"invalid.off", "polygon 0 has no corners"},
      {"issue623.ply", "ends before the property 'vertex_indices'"},
      {"pond.0.ply", "cut short"}};
  std::size_t tried = 0;
  for (const char* folder : {"OBJ", "STL", "PLY", "OFF"}) {
    for (const Path& path : std::filesystem::directory_iterator(root / folder)) {
      if (!format_of(path)) continue;
      ++tried;
      if (const auto fault = faults.find(path.filename()); fault != faults.end()) {
        EXPECT_THAT(error_of([&] { load_scene(path); }), HasSubstr(fault->second));
      } else if (path.filename() == "box_UTF16BE.obj") {
        EXPECT_EQ(summarize(load_scene(path).scene).faces, 6);  // Assimp finds none.
      } else {
        EXPECT_EQ(summarize(load_scene(path).scene).faces, faces_by_assimp(path)) << path;
      }
    }
  }
  EXPECT_GT(tried, 30);
}

TEST_F(OutsideModels, CubesInTheOtherFormatsAreClosedAndFaceOutward) {
  for (const char* name : {"FBX/phong_cube.fbx", "3DS/RotatingCube.3DS", "Collada/cube_UTF8BOM.dae",
                           "LWO/LWO2/boxuv.lwo", "LWO/LWOB/MappingModes/bluewithcylindrictexz.lwo",
                           "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf"}) {
    const Summary cube = summarize(load_scene(root / name).scene);
    EXPECT_EQ(cube.dots, 8) << name;
    EXPECT_TRUE(cube.closed) << name;
    EXPECT_GT(cube.volume, 0) << name;
  }
}

TEST_F(OutsideModels, AnIndexPastTheVerticesIsAnError) {
  EXPECT_THAT(error_of([&] { load_scene(root / "glTF2/IndexOutOfRange/IndexOutOfRange.gltf"); }),
              HasSubstr("uses vertex 255, but has 24"));
}

}  // namespace
}  // namespace ved::test
