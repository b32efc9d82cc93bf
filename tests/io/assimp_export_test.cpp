#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include <map>

#include "animation_support.hpp"

// Our files, as another program reads them.

namespace ved::test {
namespace {

Vec3 vector_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

struct SeenByAssimp {
  double area = 0;
  double volume = 0;
  double worst_normal = 0;  ///< The farthest that a corner's normal is from its triangle's.
  std::vector<Vec3> colors;

  SeenByAssimp(const Scene& saved, const WayToSave& way) {
    const Sandbox folder;
    save_scene(saved, folder / way.name, way.options);
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(
        (folder / way.name).string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr) throw std::runtime_error(way.name + ": " + importer.GetErrorString());
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
      aiColor4D color;
      scene->mMaterials[mesh->mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, color);
      colors.emplace_back(color.r, color.g, color.b);
      for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
        if (face.mNumIndices == 3) add_triangle(*mesh, face);
      }
    }
  }

  void add_triangle(const aiMesh& mesh, const aiFace& face) {
    const auto corner = [&](int i) { return vector_of(mesh.mVertices[face.mIndices[i]]); };
    const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    area += glm::length(normal) / 2;
    volume += glm::dot(corner(0), normal) / 6;
    if (!mesh.HasNormals()) return;
    for (const unsigned vertex : std::span(face.mIndices, 3)) {
      worst_normal = std::max(
          worst_normal, glm::distance(vector_of(mesh.mNormals[vertex]), glm::normalize(normal)));
    }
  }
};

TEST(AssimpExport, AreaVolumeAndNormalsAgree) {
  needs_unix("all of Assimp's importers");
  Scene scene = scene_of(manual_cube());
  scene.objects.push_back({"small", box({300, 0, 0}, {310.5, 20, 30})});
  scene.objects.push_back({"L", concave_polygon()});
  for (const WayToSave& way : ways_to_save()) {
    if (way.name == "model.ved" || way.name == "model.v10") continue;
    const SeenByAssimp seen(scene, way);
    EXPECT_NEAR(seen.area, 6 * 400 * 400 + 2 * (210 + 315 + 600) + 3, 1e-6) << way.name;
    EXPECT_NEAR(seen.volume, 64e6 + 6300, 1e-3) << way.name;
    EXPECT_LT(seen.worst_normal, 1e-6) << way.name;
  }
}

TEST(AssimpExport, ObjColorsAreSrgbAndGlbColorsLinear) {
  needs_unix("all of Assimp's importers");
  Scene scene = scene_of(concave_polygon());
  scene.palette.ramps = {{Rgb{255, 128, 5}, {}}};
  const auto distance = [&](const std::string& name, const Vec3& expected) {
    return glm::distance(SeenByAssimp(scene, {name, {}}).colors.at(0), expected);
  };
  EXPECT_LT(distance("a.obj", {1, 0.501961, 0.019608}), 1e-5);
  EXPECT_LT(distance("a.glb", {1, 0.215861, 0.001518}), 1e-5);
}

TEST(AssimpExport, GlbKeepsObjectsLinesPointsAndEveryGray) {
  Scene scene;
  scene.palette.ramps = {};
  std::vector<std::uint32_t> expected;
  for (int gray = 0; gray < 256; ++gray) {
    expected.push_back(gray * 0x010101);
    scene.palette.ramps.edit().push_back({Rgb::from_hex(expected.back()), {}});
    const std::vector<int> corners{0, 1, 2};
    scene.objects.push_back({fmt::format("\"{}\"", gray),
                             mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                     {{corners.begin(), corners.begin() + 1 + gray % 3}}, gray)});
  }
  const Scene loaded = RoundTrip(scene, "a.glb").loaded.scene;
  EXPECT_EQ(polygon_colors(loaded), expected);
  EXPECT_EQ(loaded.objects.at(7).name, "\"7\"");
  EXPECT_EQ(summarize(loaded).lines, 85);
  EXPECT_EQ(summarize(loaded).points, 86);
}

/// For each bone of a GLB, the vertices' weights added up, and where its offset matrix puts it.
std::map<std::string, std::pair<double, Vec3>> bones_by_assimp(const Scene& saved,
                                                               const SaveOptions& options) {
  const std::string bytes = encode_scene(saved, "a.glb", options).bytes;
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "glb");
  if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
  std::map<std::string, std::pair<double, Vec3>> bones;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
      auto& [total, place] = bones[bone->mName.C_Str()];
      for (const aiVertexWeight& one : std::span(bone->mWeights, bone->mNumWeights))
        total += one.mWeight;
      place = vector_of(aiMatrix4x4(bone->mOffsetMatrix).Inverse() * aiVector3D());
    }
  }
  return bones;
}

TEST(AssimpExport, GlbHasJointsWeightsAndBindMatrices) {
  needs_unix("all of Assimp's importers");
  auto bones = bones_by_assimp(skinned_legs(), {.scale = 2});
  // Each triangle has its own corners.
  EXPECT_EQ(bones["Hips"].first, 2 * (2 * 1 + 2 * 0.25 + 0.5));
  EXPECT_EQ(bones["Thigh.L"].first, 1 + 2 * 0.75);
  EXPECT_EQ(bones["Thigh.R"].first, 1 + 2 * 0.75);
  EXPECT_EQ(bones["legs"].first, 2 * 0.5);
  EXPECT_LT(glm::distance(bones["Thigh.L"].second, Vec3(2, 8, 0)), 1e-6);
  EXPECT_FALSE(bones.contains("spur"));
}

TEST(AssimpExport, RigidPartsCanBeOneSkin) {
  needs_unix("all of Assimp's importers");
  EXPECT_THAT(bones_by_assimp(animated_wing(), {}), IsEmpty());
  auto bones = bones_by_assimp(animated_wing(), {.dialect = {.skin = true}});
  EXPECT_EQ(bones["wing"].first, 6);
  EXPECT_LT(glm::distance(bones["wing"].second, Vec3(1, 0, 0.5)), 1e-6);
}

}  // namespace
}  // namespace ved::test
