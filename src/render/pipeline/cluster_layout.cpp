#include <algorithm>
#include <utility>

#include "render/pipeline/cluster.hpp"
#include "render/pipeline/partition.hpp"
#include "ved/render/parallel.hpp"

// The idea: decide for many polygons at once. A cluster is a few hundred that lie close together
// (others say meshlet). Its box tells if it is off the screen or hidden, and the cone around its
// normals tells if it faces away. It numbers its own dots, so that they are projected once and stay
// in the cache, and an edit redoes only the clusters that it touches.

namespace ved::render {
namespace {

constexpr std::uint16_t no_number = 0xffff;

/// Numbers a cluster's dots in the order that they are first asked for.
class DotNumbers {
 public:
  DotNumbers() { clear(); }

  LocalDot of(DotId dot) {
    std::size_t slot = (dot.value * 2654435761U) >> (32 - slot_bits);
    while (slots_[slot] != no_number && dots_[slots_[slot]] != dot)
      slot = (slot + 1) % slots_.size();
    if (slots_[slot] == no_number) {
      slots_[slot] = dots_.size();
      dots_.push_back(dot);
    }
    return slots_[slot];
  }

  const std::vector<DotId>& dots() const { return dots_; }

  void clear() {
    slots_.fill(no_number);
    dots_.clear();
  }

 private:
  static constexpr int slot_bits = 13;
  static_assert(max_cluster_corners * 2 <= 1 << slot_bits);

  std::array<LocalDot, 1 << slot_bits> slots_;  ///< A hash table.
  std::vector<DotId> dots_;
};

/// Lists a cluster's dots and pairs up its polygons' sides. It reuses its memory.
class ClusterLinker {
 public:
  explicit ClusterLinker(const Mesh& mesh) : mesh_(mesh) {}

  void link(Cluster& cluster) {
    for (std::size_t owner = 0; owner < cluster.polygons.size(); ++owner) {
      const auto outline = mesh_.polygon(cluster.polygons[owner]);
      const LocalDot first = local(outline[0]);
      LocalDot from = first;
      for (const DotId dot : outline.subspan(1)) {
        const LocalDot to = local(dot);
        add_side(std::exchange(from, to), to, owner);
      }
      add_side(from, first, owner);
    }
    find_backed(cluster);
    finish(cluster);
  }

  /// Takes only some sides of the cluster's one polygon.
  void link_sides(Cluster& cluster, std::size_t first, std::size_t end) {
    const auto outline = mesh_.polygon(cluster.polygons[0]);
    for (std::size_t i = first; i < end; ++i) {
      const LocalDot from = local(outline[i]);
      add_side(from, local(outline[(i + 1) % outline.size()]), 0);
    }
    cluster.has_long_polygon = true;
    cluster.edges_only = first > 0;
    finish(cluster);
  }

 private:
  LocalDot local(DotId dot) {
    const LocalDot number = numbers_.of(dot);
    if (number == last_edge_.size()) last_edge_.push_back(no_number);
    return number;
  }

  void add_side(LocalDot from, LocalDot to, LocalPolygon owner) {
    if (from == to) return;
    const EdgeEnds ends{std::min(from, to), std::max(from, to)};
    for (std::uint16_t edge = last_edge_[ends.a]; edge != no_number; edge = earlier_edge_[edge]) {
      if (edges_[edge].b == ends.b && owners_[edge][0] == owners_[edge][1]) {
        owners_[edge][1] = owner;
        return;
      }
    }
    earlier_edge_.push_back(std::exchange(last_edge_[ends.a], edges_.size()));
    edges_.push_back(ends);
    owners_.push_back({owner, owner});
  }

  /// A twin runs through the same dots the other way, so the two share every edge.
  void find_backed(Cluster& cluster) const {
    std::array<std::uint8_t, max_cluster_polygons> shared{};
    std::array<LocalPolygon, max_cluster_polygons> neighbor{};
    for (const EdgeOwners& owners : owners_) {
      const auto [first, second] = owners;
      if (first == second) continue;
      shared[first] = neighbor[first] == second ? shared[first] + 1 : 1;
      neighbor[first] = second;
      if (shared[first] == 3 && are_twins(cluster.polygons[first], cluster.polygons[second])) {
        cluster.backed.insert(cluster.backed.end(), owners.begin(), owners.end());
      }
    }
  }

  bool are_twins(PolygonId first, PolygonId second) const {
    const auto one = mesh_.polygon(first);
    const auto other = mesh_.polygon(second);
    if (one.size() != other.size()) return false;
    const std::size_t start = std::find(other.begin(), other.end(), one[0]) - other.begin();
    for (std::size_t i = 0; i < one.size(); ++i) {
      if (one[i] != other[(start + one.size() - i) % one.size()]) return false;
    }
    return true;
  }

  void finish(Cluster& cluster) {
    cluster.dots = numbers_.dots();
    cluster.edges = edges_;
    cluster.edge_owners = owners_;
    numbers_.clear();
    edges_.clear();
    owners_.clear();
    last_edge_.clear();
    earlier_edge_.clear();
  }

  const Mesh& mesh_;
  DotNumbers numbers_;
  std::vector<EdgeEnds> edges_;
  std::vector<EdgeOwners> owners_;
  std::vector<std::uint16_t> last_edge_;  ///< Per dot, the head of a list of its edges.
  std::vector<std::uint16_t> earlier_edge_;
};

/// Relative to the first dot, so that floats keep a distant model's detail.
Site site_at(const Mesh& mesh, const Vec3& place, std::uint32_t id) {
  return {glm::vec3(place - mesh.dots[0]), id};
}

Site polygon_site(const Mesh& mesh, PolygonId id) {
  Bounds box;
  for (const DotId dot : mesh.polygon(id)) box.add(mesh.dots[dot]);
  return site_at(mesh, box.center(), id);
}

std::vector<Site> polygon_sites(const Mesh& mesh, const Progress* progress) {
  std::vector<Site> sites(mesh.polygon_count());
  for_ranges(sites.size(), 20'000, [&](std::size_t first, std::size_t end) {
    stop_if_canceled(progress);
    for (std::size_t id = first; id < end; ++id) sites[id] = polygon_site(mesh, PolygonId(id));
  });
  std::erase_if(sites, [&](const Site& site) {
    const PolygonId id(site.id);
    return mesh.styles[id].hidden() || mesh.polygon(id).size() > max_cluster_corners;
  });
  return sites;
}

Clusters polygon_clusters(const Mesh& mesh, std::vector<Site> sites, const Progress* progress) {
  const std::vector<std::span<Site>> runs = partition_sites(sites, max_cluster_polygons, progress);
  std::vector<std::vector<Cluster>> by_run(runs.size());
  for_ranges(runs.size(), 16, [&](std::size_t first, std::size_t end) {
    ClusterLinker linker(mesh);
    for (std::size_t run = first; run < end; ++run) {
      stop_if_canceled(progress);
      sort_along_curve(runs[run]);
      std::size_t room = 0;
      for (const Site& site : runs[run]) {
        const std::size_t corners = mesh.polygon(PolygonId(site.id)).size();
        if (corners > room) {
          by_run[run].emplace_back().polygons.reserve(runs[run].size());
          room = max_cluster_corners;
        }
        by_run[run].back().polygons.emplace_back(site.id);
        room -= corners;
      }
      for (Cluster& cluster : by_run[run]) linker.link(cluster);
    }
  });
  Clusters clusters;
  clusters.reserve(runs.size());
  for (std::vector<Cluster>& some : by_run) {
    for (Cluster& cluster : some) clusters.push_back(std::make_shared<Cluster>(std::move(cluster)));
  }
  return clusters;
}

void add_long_polygon_clusters(const Mesh& mesh, Clusters& clusters) {
  for (const PolygonId id : mesh.polygon_ids()) {
    const std::size_t size = mesh.polygon(id).size();
    if (size <= max_cluster_corners || mesh.styles[id].hidden()) continue;
    ClusterLinker linker(mesh);
    for (std::size_t first = 0; first < size; first += max_cluster_corners) {
      clusters.push_back(std::make_shared<Cluster>(Cluster{.polygons = {id}}));
      linker.link_sides(*clusters.back(), first, std::min(first + max_cluster_corners, size));
    }
  }
}

void add_loose_dot_clusters(const Mesh& mesh, std::span<const DotId> loose, Clusters& clusters) {
  std::vector<Site> sites;
  sites.reserve(loose.size());
  for (const DotId dot : loose) sites.push_back(site_at(mesh, mesh.dots[dot], dot));
  for (const std::span<Site> run : partition_sites(sites, max_cluster_polygons)) {
    std::vector<DotId>& dots = clusters.emplace_back(std::make_shared<Cluster>())->dots;
    dots.reserve(run.size());
    for (const Site& site : run) dots.emplace_back(site.id);
  }
}

}  // namespace

Clusters lay_out_clusters(const Mesh& mesh, const Progress* progress) {
  Clusters clusters = polygon_clusters(mesh, polygon_sites(mesh, progress), progress);
  add_long_polygon_clusters(mesh, clusters);
  std::vector<char> used(mesh.dot_count());
  for (const DotId dot : mesh.corners) used[dot] = 1;
  add_loose_dot_clusters(
      mesh, ids_where<DotId>(used.size(), [&](DotId dot) { return used[dot] == 0; }), clusters);
  return clusters;
}

Clusters lay_out_clusters(const Mesh& mesh, std::span<const PolygonId> polygons,
                          std::span<const DotId> loose_dots) {
  std::vector<Site> sites;
  sites.reserve(polygons.size());
  for (const PolygonId id : polygons) sites.push_back(polygon_site(mesh, id));
  Clusters clusters = polygon_clusters(mesh, std::move(sites), nullptr);
  add_loose_dot_clusters(mesh, loose_dots, clusters);
  return clusters;
}

LocalPolygons local_polygons(const Cluster& cluster, const Mesh& mesh) {
  LocalPolygons local;
  if (cluster.has_long_polygon) return local;
  std::size_t corner_count = 0;
  local.sizes.reserve(cluster.polygons.size());
  for (const PolygonId id : cluster.polygons)
    corner_count += local.sizes.emplace_back(mesh.polygon(id).size());
  local.corners.reserve(corner_count);
  DotNumbers numbers;
  for (const PolygonId id : cluster.polygons) {
    for (const DotId dot : mesh.polygon(id)) local.corners.push_back(numbers.of(dot));
  }
  return local;
}

}  // namespace ved::render
