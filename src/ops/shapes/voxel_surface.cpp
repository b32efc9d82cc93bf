#include <tuple>
#include <unordered_map>

#include "ops/solid/plane/region.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/voxels.hpp"

// The open squares of one plane and color make patches. A dot goes wherever the rim of any patch
// turns. Each rim then runs from dot to dot, past those of its neighbors too, so no crack is left.

namespace ved::ops {
namespace {

class VoxelMesher {
 public:
  VoxelMesher(const ColoredVoxels& voxels, Progress* progress)
      : voxels_(voxels), progress_(progress) {}

  Mesh run() {
    const glm::ivec3 size = voxels_.size();
    for (int z = 0; z < size.z; ++z) {
      for (int y = 0; y < size.y; ++y) {
        report(progress_, 0.4 * (z + 1.0 * y / size.y) / size.z);
        for (int x = 0; x < size.x; ++x) {
          if (voxels_[{x, y, z}]) find_rims({x, y, z});
        }
        require_within_limits({.dots = built_.dots.size(), .corners = rims_.size()});
      }
    }
    const auto is_earlier = [](const Rim& a, const Rim& b) { return a.patch() < b.patch(); };
    std::ranges::stable_sort(rims_, checking(is_earlier, progress_));
    for (std::size_t first = 0, end = 0; first < rims_.size(); first = end) {
      report(progress_, 0.5 + 0.5 * static_cast<double>(first) / static_cast<double>(rims_.size()));
      while (end < rims_.size() && rims_[end].patch() == rims_[first].patch()) ++end;
      fill_patch(std::span(rims_).subspan(first, end - first));
    }
    require_within_limits({.polygons = built_.styles.size()});
    Mesh mesh = built_.finish();
    tag_flat_sides(mesh);
    return mesh;
  }

 private:
  using Direction = std::uint8_t;  ///< 0 to 2 are along the axes, and 3 to 5 against them.

  /// A straight part of a patch's rim, which has the patch on its left.
  struct Rim {
    glm::ivec3 start;
    int length = 0;
    Direction normal = 0;
    Direction along = 0;
    ColorIndex color = 0;

    std::tuple<int, int, int> patch() const { return {normal, start[normal % 3], color}; }
  };

  static glm::ivec3 step_of(Direction direction) {
    glm::ivec3 step(0);
    step[direction % 3] = direction < 3 ? 1 : -1;
    return step;
  }

  static std::uint64_t key_of(const glm::ivec3& at) {
    const glm::vec<3, std::uint64_t> wide(at);
    return wide.z << 42 | wide.y << 21 | wide.x;
  }

  void find_rims(const glm::ivec3& cube) {
    const std::optional<ColorIndex> color = voxels_[cube];
    for (Direction normal = 0; normal < 6; ++normal) {
      const glm::ivec3 out = step_of(normal);
      if (voxels_[cube + out]) continue;
      const auto in_patch = [&](const glm::ivec3& at) {
        return voxels_[at] == color && !voxels_[at + out];
      };
      for (Direction along = 0; along < 6; ++along) {
        if (along % 3 == normal % 3) continue;
        const glm::ivec3 ahead = step_of(along);
        const glm::ivec3 right(glm::cross(Vec3(ahead), Vec3(out)));
        const auto on_rim = [&](const glm::ivec3& at) {
          return in_patch(at) && !in_patch(at + right);
        };
        if (!on_rim(cube) || on_rim(cube - ahead)) continue;
        Rim rim{cube + (1 + out + right - ahead) / 2, 1, normal, along, color.value_or(0)};
        while (on_rim(cube + ahead * rim.length)) ++rim.length;
        if (dots_.try_emplace(key_of(rim.start), built_.dots.size()).second)
          built_.add_dot(Vec3(rim.start));
        rims_.push_back(rim);
      }
    }
  }

  void fill_patch(std::span<const Rim> rims) {
    std::vector<Arrow> arrows;
    for (const Rim& rim : rims) {
      DotId from = dots_.at(key_of(rim.start));
      for (int way = 1; way <= rim.length; ++way) {
        const auto found = dots_.find(key_of(rim.start + step_of(rim.along) * way));
        if (found != dots_.end())
          arrows.push_back({std::exchange(from, found->second), found->second});
      }
    }
    const Vec3 normal(step_of(rims[0].normal));
    for (const Dots& polygon : loops_or_polygons_within(built_.dots, normal, std::move(arrows))
                                   .value_or(std::vector<Dots>())) {
      built_.add_polygon(polygon, {rims[0].color});
      normals_.push_back(rims[0].normal);
    }
  }

  /// Neighbors that face the same way lie in one plane, so a tag for each direction is enough.
  void tag_flat_sides(Mesh& mesh) const {
    const EdgeTable edges(mesh, progress_);
    const std::span<Style> styles = mesh.styles.edit();
    for (const EdgeId edge : watched(edges.ids(), progress_)) {
      const std::span<const EdgeUse> uses = edges.uses(edge);
      if (uses.size() != 2 || normals_[uses[0].polygon] != normals_[uses[1].polygon]) continue;
      for (const EdgeUse& use : uses)
        styles[use.polygon].paint_tag = paint_tag_for(normals_[use.polygon]);
    }
  }

  const ColoredVoxels& voxels_;
  Progress* progress_;
  MeshBuilder built_;
  std::unordered_map<std::uint64_t, DotId> dots_;
  std::vector<Rim> rims_;
  std::vector<Direction> normals_;  ///< For each polygon.
};

}  // namespace

Mesh surface_of(const ColoredVoxels& voxels, Progress* progress) {
  return VoxelMesher(voxels, progress).run();
}

}  // namespace ved::ops
