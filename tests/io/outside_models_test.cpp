#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <map>

#include "animation_support.hpp"

// Models that other programs wrote, from Debian's assimp-testmodels.

namespace ved::test {
namespace {

Scene with_whole_faces(const Path& path) {
  return load_scene(path, nullptr, {}, TextureReading::mean).scene;
}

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
  needs_unix("all of Assimp's importers");
  std::map<std::string, std::string> faults{
      {"number_formats.obj", "found '3.1+e2'"},
      {"invalid.off", "polygon 0 has no corners"},
      {"issue623.ply", "ends before the property 'vertex_indices'"}};
  // Its header of 276 bytes promises 70,051 rows of 31. Newer versions of the file have them all.
  if (file_size(root / "PLY/pond.0.ply") < 276 + 70051 * 31) faults["pond.0.ply"] = "cut short";
  std::size_t tried = 0;
  for (const char* folder : {"OBJ", "STL", "PLY", "OFF"}) {
    for (const Path& path : std::filesystem::directory_iterator(root / folder)) {
      if (!format_of(path)) continue;
      ++tried;
      if (const auto fault = faults.find(path.filename().string()); fault != faults.end()) {
        EXPECT_THAT(error_of([&] { load_scene(path); }), HasSubstr(fault->second));
      } else if (path.filename() == "box_UTF16BE.obj") {
        EXPECT_EQ(summarize(load_scene(path).scene).faces, 6);  // Assimp finds none.
      } else {
        EXPECT_EQ(summarize(with_whole_faces(path)).faces, faces_by_assimp(path)) << path;
      }
    }
  }
  EXPECT_GT(tried, 30);
}

TEST_F(OutsideModels, CubesInTheOtherFormatsAreClosedAndFaceOutward) {
  for (const char* name : {"FBX/phong_cube.fbx", "3DS/RotatingCube.3DS", "Collada/cube_UTF8BOM.dae",
                           "LWO/LWO2/boxuv.lwo", "LWO/LWOB/MappingModes/bluewithcylindrictexz.lwo",
                           "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf"}) {
    const Summary cube = summarize(with_whole_faces(root / name));
    EXPECT_EQ(cube.dots, 8) << name;
    EXPECT_TRUE(cube.closed) << name;
    EXPECT_GT(cube.volume, 0) << name;
  }
}

TEST_F(OutsideModels, AStillFbxHasItsDotsWhereAssimpHasThem) {
  for (const char* name : {"box.fbx", "cubes_with_mirroring_and_pivot.fbx", "global_settings.fbx",
                           "spider.fbx", "embedded_ascii/box_embedded_texture_fragmented.fbx"}) {
    const Path path = root / "FBX" / name;
    Assimp::Importer importer;
    const aiScene* read = importer.ReadFile(path.string(), 0);
    ASSERT_NE(read, nullptr) << name;
    read->mRootNode->mTransformation = aiMatrix4x4();  // Newer versions put the unit there.
    read = importer.ApplyPostProcessing(aiProcess_PreTransformVertices);
    std::vector<Vec3> dots;
    for (const aiMesh* mesh : std::span(read->mMeshes, read->mNumMeshes)) {
      for (const aiVector3D& at : std::span(mesh->mVertices, mesh->mNumVertices))
        dots.emplace_back(at.x, at.y, at.z);
    }
    const Scene scene = with_whole_faces(path);
    EXPECT_EQ(summarize(scene).faces, faces_by_assimp(path)) << name;
    EXPECT_LT(set_distance(rest_dots(scene), dots), 1e-5 * glm::length(bounds(scene).size()))
        << name;
  }
}

TEST_F(OutsideModels, AnMd2FrameIsWhereAssimpHasIt) {
  needs_unix("all of Assimp's importers");
  const Path path = root / "MD2/sydney.md2";
  Assimp::Importer importer;
  importer.SetPropertyInteger(AI_CONFIG_IMPORT_MD2_KEYFRAME, 42);  // "run" starts at frame 40.
  const aiScene* frame = importer.ReadFile(path.string(), aiProcess_PreTransformVertices);
  ASSERT_NE(frame, nullptr);
  std::vector<Vec3> dots;
  for (const aiVector3D& at :
       std::span(frame->mMeshes[0]->mVertices, frame->mMeshes[0]->mNumVertices))
    dots.emplace_back(at.x, at.y, at.z);
  const Scene scene = with_whole_faces(path);
  EXPECT_LT(set_distance(posed_dots(scene, "run", 0.2), dots), 1e-4);
  EXPECT_GT(summarize(scene).volume, 0);
}

TEST_F(OutsideModels, AnIndexPastTheVerticesIsAnError) {
  EXPECT_THAT(error_of([&] { load_scene(root / "glTF2/IndexOutOfRange/IndexOutOfRange.gltf"); }),
              HasSubstr("uses vertex 255, but has 24"));
}

}  // namespace
}  // namespace ved::test
