#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>

#include "io/animation/fallback.hpp"
#include "io/animation/rigging.hpp"
#include "io/codecs.hpp"
#include "io/formats/assimp/assimp_animation.hpp"
#include "io/formats/assimp/assimp_files.hpp"
#include "io/formats/assimp/assimp_surface.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/isolated_read.hpp"
#include "io/reading/object_split.hpp"
#include "io/scene_checks.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

struct Placement {
  Mat3 linear{1};
  Vec3 offset{0};

  Vec3 operator()(const Vec3& point) const { return linear * point + offset; }

  Placement of_child(const aiMatrix4x4& m) const {
    return {linear * Mat3(m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3),
            (*this)({m.a4, m.b4, m.c4})};
  }
  bool mirrors() const { return glm::dot(linear[0], glm::cross(linear[1], linear[2])) < 0; }
};

/// Makes an object of each node that has meshes.
class AssimpConverter {
 public:
  AssimpConverter(const aiScene& scene, const Source& source, Reading reading)
      : scene_(scene), source_(source), textures_(source, loaded_) {
    const bool has_bones =
        std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasBones);
    if (reading == Reading::animated && (scene.HasAnimations() || has_bones))
      animation_.emplace(scene);
  }

  Loaded convert() {
    add_node(*scene_.mRootNode, {});

    if (mesh_.dot_count() == 0) fail("the file holds no meshes");
    PolygonSources sources;
    loaded_.scene.objects = split_objects(mesh_.finish(loaded_), objects_, sources);
    if (animation_) {
      allow_time_for_clips();
      rig_objects(loaded_, bindings_, animation_->nodes(), source_.progress);
    }
    allow_time_for_textures();
    mesh_.texturing().apply(loaded_, source_, sources);
    return std::move(loaded_);
  }

 private:
  void add_node(const aiNode& node, const Placement& parent) {
    const Placement placement = parent.of_child(node.mTransformation);
    if (node.mNumMeshes > 0) {
      objects_.marks.push_back({objects_.names.size(), mesh_.dot_count(), mesh_.polygon_count()});
      objects_.names.push_back(node.mName.length > 0 ? as_utf8(node.mName.C_Str())
                                                     : source_.object_name());
      require_object_count(objects_.names.size());
      mesh_.start_joining();
      if (animation_) bindings_.push_back(animation_->binding_for(node));
    }
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      add_mesh(*scene_.mMeshes[index], placement);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      add_node(*child, placement);
    }
  }

  void add_mesh(const aiMesh& mesh, const Placement& placement) {
    const AssimpSurface surface(scene_, mesh, source_, textures_);
    const bool mirrored = placement.mirrors();
    const std::vector<std::uint32_t> influence_sets =
        animation_ ? animation_->influences_of(mesh, bindings_.back())
                   : std::vector<std::uint32_t>();
    std::vector<unsigned> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      corners.assign(face.mIndices, face.mIndices + face.mNumIndices);
      if (mirrored && !corners.empty()) std::reverse(corners.begin() + 1, corners.end());
      for (const unsigned corner : corners) {
        const aiVector3D& vertex = mesh.mVertices[corner];
        const Vec3 position = placement({vertex.x, vertex.y, vertex.z});
        require_position(position);
        const std::uint32_t influences = animation_ ? influence_sets[corner] : 0;
        const DotId dot = mesh_.join_dot(position, influences);
        if (animation_) {
          bindings_.back().bind_dot(dot - objects_.marks.back().first_dot,
                                    {vertex.x, vertex.y, vertex.z}, influences);
        }
        mesh_.add_corner(dot);
      }
      surface.close_polygon(mesh_, corners);
    }
  }

  const aiScene& scene_;
  const Source& source_;
  Loaded loaded_;
  Textures textures_;
  ImportedMesh mesh_;
  ObjectMarks objects_;
  std::optional<AssimpAnimation> animation_;
  std::vector<Binding> bindings_;
};

/// Assimp passes over some damage with only a line in its log, and returns part of the model.
class DamageWatch : public Assimp::LogStream {
 public:
  explicit DamageWatch(std::string& found) : found_(found) {}

  void write(const char* message) override {
    const std::string_view line = trim(message);
    for (const std::string_view sign : {"were dropped", "index overflow", "Chunk overflow"}) {
      if (line.find(sign) != std::string_view::npos) found_ = line.substr(line.find(": ") + 2);
    }
  }

 private:
  std::string& found_;
};

/// Runs in a process of its own, so Assimp's one logger is ours to take.
Loaded import_with_assimp(const Source& source, Reading reading) {
  std::string damage;
  Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
      ->attachStream(new DamageWatch(damage), Assimp::Logger::Warn | Assimp::Logger::Err);
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  auto* files = new AssimpFiles(source);  // The importer takes ownership.
  importer.SetIOHandler(files);
  const aiScene* scene = importer.ReadFile(files->model_name(),
                                           aiProcess_ValidateDataStructure | aiProcess_GenUVCoords);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    const std::string cause = on_one_line(importer.GetErrorString());
    if (cause.starts_with("No suitable reader"))
      fail("it is damaged, or not what its extension says");
    fail("Assimp cannot read it: {}", trim(cause));
  }
  if (!damage.empty()) fail("the file is damaged; Assimp says: {}", on_one_line(damage));
  Loaded loaded = AssimpConverter(*scene, source, reading).convert();
  for (const auto& [path, bytes] : files->contents()) loaded.files_read.push_back(path);
  return loaded;
}

}  // namespace

Loaded read_with_assimp(const Source& source) {
  if (source.bytes.empty()) fail("the file is empty");
  const auto read = [&](Reading reading) { return import_with_assimp(source, reading); };
  const bool has_clips = extension_of(source.path) == ".dae";
  Loaded loaded = !source.isolated ? read_isolated(source)
                  : has_clips      ? animated_or_still(read)
                                   : read(Reading::still);
  drop_the_rest(loaded);
  return loaded;
}

}  // namespace ved::io
