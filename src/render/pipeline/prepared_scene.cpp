#include <algorithm>
#include <atomic>

#include "render/pipeline/caches.hpp"
#include "render/pipeline/layout_patch.hpp"
#include "render/pipeline/vicinity.hpp"
#include "ved/render/parallel.hpp"

namespace ved {
namespace {

using render::Cluster;
using render::LayoutPatch;
using render::PreparedObject;
using render::Vicinity;

bool has_moved(const Cluster& cluster, const Mesh& mesh) {
  for (std::size_t i = 0; i < cluster.dots.size(); ++i) {
    if (cluster.position(i) != mesh.dots[cluster.dots[i]]) return true;
  }
  return cluster.has_long_polygon;
}

bool is_recolored(const Cluster& cluster, const Mesh& before, const Mesh& after) {
  return !before.styles.same_as(after.styles) &&
         std::ranges::any_of(cluster.polygons,
                             [&](PolygonId id) { return before.styles[id] != after.styles[id]; });
}

/// Where, in the old mesh, dots have moved or polygons have changed their color.
Vicinity around_changes(const Mesh& before, const Mesh& after) {
  const Runs moved = after.dots.changes_since(before.dots);
  const Runs restyled = after.styles.changes_since(before.styles);
  if (items_in(moved) + items_in(restyled) > before.dot_count() / 8) return Vicinity::everywhere();
  std::vector<DotId> dots;
  for (const Run& run : moved) {
    for (std::size_t dot = run.first; dot < std::min(run.end, before.dot_count()); ++dot)
      dots.emplace_back(dot);
  }
  for (const Run& run : restyled) {
    for (std::size_t id = run.first; id < std::min(run.end, before.polygon_count()); ++id)
      dots.push_back(before.corners[before.starts[id]]);
  }
  return {before, dots};
}

/// Colors and shapes the clusters that are new or differ from `before`, or all if there is none.
void reshape(PreparedObject& prepared, const Mesh* before, const Object& after,
             const Palette& palette, const Progress* progress) {
  const Vicinity changes = before != nullptr ? around_changes(*before, after.mesh) : Vicinity();
  render::for_ranges(prepared.clusters.size(), 16, [&](std::size_t first, std::size_t end) {
    for (std::shared_ptr<Cluster>& cluster :
         std::span(prepared.clusters).subspan(first, end - first)) {
      const bool is_new = before == nullptr || cluster->positions.empty();
      if (!is_new && !changes.meets(*cluster)) continue;
      stop_if_canceled(progress);
      const bool recolored = is_new || is_recolored(*cluster, *before, after.mesh);
      if (recolored) render::color_cluster(unshared(cluster), after.mesh, palette);
      if (recolored || has_moved(*cluster, after.mesh))
        render::shape_cluster(unshared(cluster), after);
    }
  });
  if (before == nullptr || !before->styles.same_as(after.mesh.styles) ||
      !before->corners.same_as(after.mesh.corners) || before->dot_count() != after.mesh.dot_count())
    render::mark_paint(prepared.clusters, after.mesh);
  prepared.polygon_count = after.mesh.polygon_count();
  prepared.bounds = {};
  for (const std::shared_ptr<Cluster>& cluster : prepared.clusters)
    prepared.bounds.add(cluster->bounds);
}

bool shares_arrays(const Mesh& one, const Mesh& other) {
  return one.dots.same_as(other.dots) && one.starts.same_as(other.starts) &&
         one.corners.same_as(other.corners) && one.styles.same_as(other.styles);
}

/// Those that `changed_objects` lists, and the rest too if all must be colored again.
std::vector<ObjectChange> stale_objects(const Scene& last, const Scene& next) {
  std::vector<ObjectChange> changes = changed_objects(last.objects, next.objects);
  if (last.palette.size() == next.palette.size()) return changes;
  for (const ObjectId id : next.object_ids()) {
    if (next.objects.shares(last.objects, id)) changes.push_back({id, id});
  }
  return changes;
}

/// Brings the clusters of an object's source up to date. False if their layout has changed, or the
/// instances that show them.
bool follow(std::shared_ptr<PreparedObject>& prepared, ObjectChange change, const Scene& last,
            const Scene& next, const Progress* progress) {
  const Object& object = next.objects[change.id];
  const Object* before = change.source.valid() ? &last.objects[change.source] : nullptr;
  const bool comparable = before != nullptr && occur_alike(*before, object) &&
                          last.palette.size() == next.palette.size();
  const bool same_copies =
      before != nullptr && std::ranges::equal(before->copies, object.copies, {},
                                              &InstancedCopy::instance, &InstancedCopy::instance);
  if (comparable && shares_arrays(before->mesh, object.mesh)) return same_copies;
  const auto patch =
      before != nullptr ? LayoutPatch::between(before->mesh, object.mesh) : std::nullopt;
  if (!patch) {
    prepared = std::make_shared<PreparedObject>();
    prepared->clusters = render::lay_out_clusters(object.mesh, progress);
  } else if (!patch->empty()) {
    patch->apply(unshared(prepared).clusters);
  }
  reshape(unshared(prepared), patch && comparable ? &before->mesh : nullptr, object, next.palette,
          progress);
  return patch && patch->empty() && same_copies;
}

}  // namespace

PreparedScene::PreparedScene() : caches_(std::make_unique<Caches>()) {}
PreparedScene::PreparedScene(const Scene& scene, const Progress* progress) : PreparedScene() {
  update(scene, progress);
}
PreparedScene::PreparedScene(const PreparedScene& other)
    : caches_(std::make_unique<Caches>(*other.caches_)) {}
PreparedScene::PreparedScene(PreparedScene&& other) noexcept = default;
PreparedScene& PreparedScene::operator=(const PreparedScene& other) {
  return *this = PreparedScene(other);
}
PreparedScene& PreparedScene::operator=(PreparedScene&& other) noexcept = default;
PreparedScene::~PreparedScene() = default;

const Scene& PreparedScene::scene() const { return caches_->scene; }

void PreparedScene::update(const Scene& scene, const Progress* progress) {
  Scene next = evaluated_scene(scene, {});
  // The caches are empty while they are worked on, so a failure leaves them valid.
  Caches caches = std::exchange(*caches_, {});
  const Scene& last = caches.scene;
  const std::vector<ObjectChange> changes = stale_objects(last, next);
  std::vector<std::shared_ptr<PreparedObject>> followers(changes.size());
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (changes[i].source.valid()) followers[i] = std::move(caches.objects[changes[i].source]);
  }
  std::atomic<bool> same_layout = caches.objects.size() == next.objects.size();
  caches.objects.resize(next.objects.size());
  render::for_ranges(changes.size(), 32, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      if (!follow(followers[i], changes[i], last, next, progress) ||
          changes[i].source != changes[i].id)
        same_layout = false;
      caches.objects[changes[i].id] = std::move(followers[i]);
    }
  });
  if (!same_layout) caches.layout = std::make_shared<const char>();
  caches.scene = std::move(next);
  *caches_ = std::move(caches);
}

bool PreparedScene::is_far_from(const Scene& scene) const {
  // Laying out takes some ten times as long as shaping. The limit is a few hundredths of a second.
  constexpr std::size_t layout_cost = 10;
  constexpr std::size_t most_cost = 1'200'000;
  const Scene& last = caches_->scene;
  std::size_t cost = 0;
  for (const auto [id, source] : stale_objects(last, scene)) {
    const Mesh& mesh = scene.objects[id].mesh;
    const std::size_t size = std::max(mesh.dot_count(), mesh.polygon_count());
    const auto patch =
        source.valid() ? LayoutPatch::between(last.objects[source].mesh, mesh) : std::nullopt;
    cost += (patch ? patch->reach() : size) * layout_cost;
    if (!patch) continue;
    if (last.palette.size() != scene.palette.size() ||
        !occur_alike(last.objects[source], scene.objects[id])) {
      cost += size;
    } else {
      const Mesh& old = last.objects[source].mesh;
      cost += std::max(items_in(mesh.dots.changes_since(old.dots)),
                       items_in(mesh.styles.changes_since(old.styles)));
    }
  }
  return cost > most_cost;
}

}  // namespace ved
