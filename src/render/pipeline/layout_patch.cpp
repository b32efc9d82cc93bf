#include "render/pipeline/layout_patch.hpp"

#include <algorithm>

#include "render/pipeline/vicinity.hpp"
#include "ved/base/sorted_unique.hpp"

// The idea: most edits keep all numbers, rejoin a few polygons and add some at the end. Only the
// clusters that hold a dot of those are taken apart, and their contents are laid out again together
// with what is new. So a polygon still meets its twin, and a dot that gets used leaves the loose.

namespace ved::render {
namespace {

std::size_t gap_between(std::size_t one, std::size_t other) {
  return std::max(one, other) - std::min(one, other);
}

/// Leaves those of the sorted `dots` that no polygon uses. Most are used by one of `likely`.
void keep_loose(const Mesh& mesh, std::span<const PolygonId> likely, std::vector<DotId>& dots) {
  std::vector<char> used(mesh.dot_count());
  const auto is_used = [&](DotId dot) { return used[dot] != 0; };
  for (const PolygonId id : likely) {
    for (const DotId dot : mesh.polygon(id)) used[dot] = 1;
  }
  std::erase_if(dots, is_used);
  if (dots.empty()) return;
  for (const DotId dot : mesh.corners) used[dot] = 1;
  std::erase_if(dots, is_used);
}

}  // namespace

std::optional<LayoutPatch> LayoutPatch::between(const Mesh& before, const Mesh& after) {
  LayoutPatch patch(before, after);
  if (!patch.find_polygons()) return std::nullopt;
  for (const Mesh* mesh : {&before, &after}) {
    const auto is_long = [&](PolygonId id) {
      return id < mesh->polygon_count() && mesh->polygon(id).size() > max_cluster_corners;
    };
    if (std::ranges::any_of(patch.polygons_, is_long)) return std::nullopt;
  }
  return patch;
}

bool LayoutPatch::find_polygons() {
  const Mesh& before = *before_;
  const Mesh& after = *after_;
  const std::size_t common = std::min(before.polygon_count(), after.polygon_count());
  const std::size_t ends = gap_between(before.polygon_count(), after.polygon_count());
  const std::size_t most = common / 16;
  if (ends > most || gap_between(before.dot_count(), after.dot_count()) > before.dot_count() / 16)
    return false;
  const Runs moved = after.starts.changes_since(before.starts);
  if (!moved.empty() && moved.front().first <= common) return false;

  for (const Run& run : after.corners.changes_since(before.corners)) {
    for (std::size_t i = run.first; i < std::min<std::size_t>(run.end, after.starts[common]); ++i) {
      if (after.corners[i] == before.corners[i]) continue;
      polygons_.push_back(after.polygon_at(i));
      if (polygons_.size() > most) return false;
      i = after.starts[polygons_.back() + 1] - 1;
    }
  }
  for (const Run& run : after.styles.changes_since(before.styles)) {
    for (std::size_t id = run.first; id < std::min(run.end, common); ++id) {
      if (after.styles[id].visibility != before.styles[id].visibility) polygons_.emplace_back(id);
    }
  }
  for (std::size_t id = common; id < common + ends; ++id) polygons_.emplace_back(id);
  polygons_ = sorted_unique(std::move(polygons_));
  return polygons_.size() <= most;
}

/// Those of the old mesh.
std::vector<DotId> LayoutPatch::touched_dots() const {
  std::vector<DotId> dots;
  for (const Mesh* mesh : {before_, after_}) {
    for (const PolygonId id : polygons_) {
      if (id < mesh->polygon_count())
        dots.insert(dots.end(), mesh->polygon(id).begin(), mesh->polygon(id).end());
    }
  }
  std::erase_if(dots, [&](DotId dot) { return dot >= before_->dot_count(); });
  for (std::size_t dot = after_->dot_count(); dot < before_->dot_count(); ++dot)
    dots.emplace_back(dot);
  dots = sorted_unique(std::move(dots));
  return dots;
}

void LayoutPatch::apply(Clusters& clusters) const {
  const Mesh& mesh = *after_;
  const std::vector<DotId> touched = touched_dots();
  const Vicinity vicinity(*before_, touched);
  const auto is_touched = [&](DotId dot) {
    return std::binary_search(touched.begin(), touched.end(), dot);
  };
  std::vector<PolygonId> polygons = polygons_;
  std::vector<DotId> dots = touched;
  std::erase_if(clusters, [&](const std::shared_ptr<Cluster>& cluster) {
    if (!vicinity.meets(*cluster) || cluster->has_long_polygon ||
        std::ranges::none_of(cluster->dots, is_touched))
      return false;
    polygons.insert(polygons.end(), cluster->polygons.begin(), cluster->polygons.end());
    if (cluster->polygons.empty())
      dots.insert(dots.end(), cluster->dots.begin(), cluster->dots.end());
    return true;
  });

  std::erase_if(polygons, [&](PolygonId id) {
    return id >= mesh.polygon_count() || mesh.styles[id].hidden();
  });
  std::erase_if(dots, [&](DotId dot) { return dot >= mesh.dot_count(); });
  for (std::size_t dot = before_->dot_count(); dot < mesh.dot_count(); ++dot)
    dots.emplace_back(dot);
  polygons = sorted_unique(std::move(polygons));
  dots = sorted_unique(std::move(dots));
  keep_loose(mesh, polygons, dots);
  const Clusters fresh = lay_out_clusters(mesh, polygons, dots);
  clusters.insert(clusters.end(), fresh.begin(), fresh.end());
}

}  // namespace ved::render
