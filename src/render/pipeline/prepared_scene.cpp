#include <algorithm>

#include "render/pipeline/caches.hpp"
#include "render/pipeline/parallel.hpp"

namespace ved {
namespace {

using render::Cluster;
using render::PreparedObject;

constexpr std::size_t page_size = SharedArray<Vec3>::page_size;

bool has_same_layout(const Mesh& before, const Mesh& after) {
  if (before.dot_count() != after.dot_count() || before.starts != after.starts ||
      before.corners != after.corners) {
    return false;
  }
  return before.styles.same_as(after.styles) ||
         std::equal(before.styles.begin(), before.styles.end(), after.styles.begin(),
                    [](Style a, Style b) { return a.visibility == b.visibility; });
}

void lay_out(PreparedObject& prepared, const Mesh& mesh) {
  prepared.clusters = render::lay_out_clusters(mesh);
  prepared.clusters_by_page = Buckets<std::uint32_t>(mesh.dots.page_count(), [&](const auto& put) {
    std::vector<std::size_t> last_user(mesh.dots.page_count(), prepared.clusters.size());
    for (std::size_t i = 0; i < prepared.clusters.size(); ++i) {
      const Cluster& cluster = prepared.clusters[i];
      const bool fills_long_polygon = cluster.has_long_polygon() && !cluster.edges_only;
      for (const DotId dot : fills_long_polygon ? mesh.polygon(cluster.polygons[0])
                                                : std::span<const DotId>(cluster.dots)) {
        if (std::exchange(last_user[dot / page_size], i) != i) put(dot / page_size, i);
      }
    }
  });
}

/// For each cluster, whether it may hold a moved dot.
std::vector<char> clusters_near_moves(const PreparedObject& prepared, const Mesh& before,
                                      const Mesh& after) {
  std::vector<char> near(prepared.clusters.size());
  if (before.dots.same_as(after.dots) || after.dots.empty()) return near;
  std::vector<char> moved(after.dots.page_count());
  render::for_ranges(moved.size(), 128, [&](std::size_t first, std::size_t end) {
    for (std::size_t page = first; page < end; ++page) {
      moved[page] = static_cast<char>(!after.dots.same_page(before.dots, page));
    }
  });
  for (std::size_t page = 0; page < moved.size(); ++page) {
    if (moved[page] == 0) continue;
    for (const std::uint32_t cluster : prepared.clusters_by_page[page]) near[cluster] = 1;
  }
  return near;
}

bool has_moved(const Cluster& cluster, const Mesh& mesh) {
  for (std::size_t i = 0; i < cluster.dots.size(); ++i) {
    if (cluster.position(i) != mesh.dots[cluster.dots[i]]) return true;
  }
  return cluster.has_long_polygon();
}

bool is_recolored(const Cluster& cluster, const Mesh& before, const Mesh& after) {
  return !before.styles.same_as(after.styles) &&
         std::any_of(cluster.polygons.begin(), cluster.polygons.end(),
                     [&](PolygonId id) { return before.styles[id] != after.styles[id]; });
}

/// Shapes the clusters that differ from `before`, or all if there is none.
void reshape(PreparedObject& prepared, const Object* before, const Object& after,
             const Palette& palette) {
  std::vector<char> near;
  if (before != nullptr) {
    if (before->mesh.dots.same_as(after.mesh.dots) &&
        before->mesh.styles.same_as(after.mesh.styles)) {
      return;
    }
    near = clusters_near_moves(prepared, before->mesh, after.mesh);
  }
  render::for_ranges(prepared.clusters.size(), 16, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      Cluster& cluster = prepared.clusters[i];
      const bool recolored = before == nullptr || is_recolored(cluster, before->mesh, after.mesh);
      if (recolored) render::color_cluster(cluster, after.mesh, palette);
      if (recolored || (near[i] != 0 && has_moved(cluster, after.mesh)))
        render::shape_cluster(cluster, after);
    }
  });
  prepared.bounds = {};
  for (const Cluster& cluster : prepared.clusters) prepared.bounds.add(cluster.bounds);
}

}  // namespace

PreparedScene::PreparedScene() : caches_(std::make_unique<Caches>()) {}
PreparedScene::PreparedScene(const Scene& scene) : PreparedScene() { update(scene); }
PreparedScene::PreparedScene(PreparedScene&& other) noexcept = default;
PreparedScene& PreparedScene::operator=(PreparedScene&& other) noexcept = default;
PreparedScene::~PreparedScene() = default;

const Scene& PreparedScene::scene() const { return caches_->scene; }

void PreparedScene::update(const Scene& scene) {
  // The caches are empty while they are worked on, so running out of memory leaves them valid.
  Caches next{.scene = scene, .objects = std::vector<PreparedObject>(scene.objects.size())};
  Caches last = std::exchange(*caches_, {});
  std::vector<ObjectId> sources = predecessors(last.scene, next.scene);
  bool same_layout = last.objects.size() == next.objects.size();
  for (const ObjectId id : next.scene.object_ids()) {
    if (sources[id].valid() &&
        !has_same_layout(last.scene.objects[sources[id]].mesh, scene.objects[id].mesh))
      sources[id] = {};
    if (sources[id].valid()) next.objects[id] = std::move(last.objects[sources[id]]);
    same_layout = same_layout && sources[id] == id;
  }
  last.objects.clear();

  const bool same_ramps = last.scene.palette.size() == next.scene.palette.size();
  render::for_ranges(sources.size(), 32, [&](std::size_t first, std::size_t end) {
    for (std::size_t id = first; id < end; ++id) {
      const Object& object = next.scene.objects[id];
      const Object* before = sources[id].valid() ? &last.scene.objects[sources[id]] : nullptr;
      if (before == nullptr) lay_out(next.objects[id], object.mesh);
      const bool comparable = before != nullptr && same_ramps && before->mirror == object.mirror;
      reshape(next.objects[id], comparable ? before : nullptr, object, next.scene.palette);
    }
  });
  next.layout = same_layout ? last.layout : std::make_shared<const char>();
  *caches_ = std::move(next);
}

}  // namespace ved
