#include "render/overlay/selected_clusters.hpp"

#include "render/pipeline/vicinity.hpp"
#include "ved/render/parallel.hpp"

namespace ved::render {
namespace {

Vicinity around_picks(const Mesh& mesh, const Picked& picked) {
  if (picked.size() == 0 || picked.size() > mesh.dot_count() / 64) return Vicinity::everywhere();
  std::vector<DotId> dots = picked.dots.to_vector();
  for (const Edge edge : picked.edges) dots.push_back(edge.a);
  for (const PolygonId id : picked.polygons) {
    if (id < mesh.polygon_count()) dots.push_back(mesh.polygon(id)[0]);
  }
  std::erase_if(dots, [&](DotId dot) { return dot >= mesh.dot_count(); });
  return {mesh, dots};
}

}  // namespace

void SelectedClusters::update(const PreparedScene& scene, const Numbering& numbering,
                              const Selection& selection) {
  const bool same =
      selection == selection_ && layout_ == scene.caches().layout && numbering == numbering_;
  selection_ = selection;  // Even if equal: sharing its arrays makes the next comparison instant.
  if (same) return;
  layout_ = scene.caches().layout;
  size_ = selection.size();
  numbering_ = numbering;
  places_.assign(scene.scene().objects.size(), {});
  const bool has_areas = mode() == SelectMode::polygons || mode() == SelectMode::objects;
  polygons_.assign(has_areas && !selection.empty() ? numbering.end() : 0, 0);
  occurrences_.clear();
  if (mode() == SelectMode::objects) {
    if (!selection.empty()) choose_occurrences(scene.scene());
    for (const ObjectId object : IdRange<ObjectId>(occurrences_.size())) {
      if (!occurrences_[object].empty()) mark_object(scene, object, {});
    }
    return;
  }
  for (const auto& [object, picked] : selection.parts) {
    if (object < places_.size()) mark_object(scene, object, picked);
  }
}

bool SelectedClusters::has_occurrence(ObjectId object, OccurrenceId occurrence) const {
  return object < occurrences_.size() && occurrence < occurrences_[object].size() &&
         occurrences_[object][occurrence];
}

/// A part of a source is marked in the instances too, since it changes there. A whole source is
/// not.
void SelectedClusters::choose_occurrences(const Scene& scene) {
  std::vector<bool> is_selected(scene.objects.size());
  for (const auto& [object, picked] : selection_.parts) {
    if (object < is_selected.size()) is_selected[object] = true;
  }
  occurrences_.resize(is_selected.size());
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    for (const OccurrenceId occurrence : occurrences_of(object)) {
      const ObjectId owner = owner_of(scene, id, occurrence);
      if (!is_selected[owner] &&
          (!is_selected[id] || is_selected[scene.objects[owner].instance->source]))
        continue;
      occurrences_[id].resize(occurrences_of(object).size());
      occurrences_[id][occurrence] = true;
    }
  }
}

void SelectedClusters::mark_object(const PreparedScene& scene, ObjectId object,
                                   const Picked& picked) {
  const Mesh& mesh = scene.scene().objects[object].mesh;
  const IdRange<OccurrenceId> occurrences = occurrences_of(scene.scene().objects[object]);
  const std::uint32_t first_number = numbering_.first(object, first_occurrence);

  // For each dot: 0, or one more than the place of the first selected element that starts with it.
  std::vector<std::uint32_t> starts(polygons_.empty() ? mesh.dot_count() : 0);
  for (const DotId dot : picked.dots) {
    if (dot < starts.size()) starts[dot] = 1;
  }
  for (std::size_t i = picked.edges.size(); i > 0; --i) {
    if (picked.edges[i - 1].a < starts.size()) starts[picked.edges[i - 1].a] = i;
  }
  for (const PolygonId id : picked.polygons) {
    if (id >= mesh.polygon_count()) continue;
    for (const OccurrenceId occurrence : occurrences)
      polygons_[numbering_.first(object, occurrence) + id] = 1;
  }
  for (const OccurrenceId occurrence : occurrences) {
    if (has_occurrence(object, occurrence))
      std::fill_n(polygons_.begin() + numbering_.first(object, occurrence), mesh.polygon_count(),
                  1);
  }

  const auto is_marked = [&](const Cluster& cluster, std::size_t i) {
    if (mode() == SelectMode::objects) return true;
    if (mode() == SelectMode::dots) return starts[cluster.dots[i]] != 0;
    if (mode() != SelectMode::edges) {
      const auto [left, right] = cluster.edge_owners[i];
      return polygons_[first_number + cluster.polygons[left]] != 0 ||
             polygons_[first_number + cluster.polygons[right]] != 0;
    }
    const Edge edge =
        Edge::between(cluster.dots[cluster.edges[i].a], cluster.dots[cluster.edges[i].b]);
    if (starts[edge.a] == 0) return false;
    const Edge* const first = picked.edges.begin() + starts[edge.a] - 1;
    const Edge* const soon = first + std::min<std::ptrdiff_t>(4, picked.edges.end() - first);
    if (std::find(first, soon, edge) != soon) return true;
    return soon[-1].a == edge.a && std::binary_search(soon, picked.edges.end(), edge);
  };
  const Clusters& clusters = scene.caches().objects[object]->clusters;
  const Vicinity vicinity = around_picks(mesh, picked);
  places_[object].resize(clusters.size());
  for_ranges(clusters.size(), 64, [&](std::size_t first, std::size_t end) {
    Places found;
    for (std::size_t index = first; index < end; ++index) {
      const Cluster& cluster = *clusters[index];
      if (!vicinity.meets(cluster)) continue;
      const std::size_t count =
          mode() == SelectMode::dots ? cluster.dots.size() : cluster.edges.size();
      found.clear();
      for (std::size_t i = 0; i < count; ++i) {
        if (is_marked(cluster, i)) found.push_back(i);
      }
      places_[object][index] = found;
    }
  });
}

std::span<const std::uint16_t> SelectedClusters::in(const VisibleCluster& visible) const {
  const Placement& placement = *visible.placement;
  const std::vector<Places>& clusters = places_[placement.id];
  if (clusters.empty() || (mode() == SelectMode::objects && !has_object(placement))) return {};
  return clusters[visible.index];
}

}  // namespace ved::render
