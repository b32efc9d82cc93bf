#include "render/pipeline/layout_patch.hpp"

#include <set>

#include "pictures.hpp"
#include "render/pipeline/caches.hpp"

namespace ved::test {
namespace {

/// Each shown polygon and each loose dot must be in one cluster, with today's corners and places.
void expect_true_to(const Mesh& mesh, const render::Clusters& clusters) {
  std::multiset<std::uint32_t> polygons;
  std::multiset<std::uint32_t> loose;
  for (const auto& cluster : clusters) {
    std::vector<DotId> corners;
    for (std::size_t i = 0; i < cluster->polygons.size(); ++i) {
      const PolygonId id = cluster->polygons[i];
      polygons.insert(id);
      corners.insert(corners.end(), mesh.polygon(id).begin(), mesh.polygon(id).end());
      ASSERT_EQ(cluster->only_ramp ? *cluster->only_ramp : cluster->ramps[i],
                mesh.styles[id].color);
    }
    const bool keeps_corners = !cluster->only_ramp || !cluster->local.sizes.empty();
    const render::LocalPolygons held =
        keeps_corners ? cluster->local : render::local_polygons(*cluster, mesh);
    ASSERT_TRUE(std::ranges::equal(corners, held.corners, {}, {},
                                   [&](auto local) { return cluster->dots[local]; }));
    for (std::size_t i = 0; i < cluster->dots.size(); ++i)
      ASSERT_EQ(cluster->position(i), mesh.dots[cluster->dots[i]]);
    if (corners.empty()) loose.insert(cluster->dots.begin(), cluster->dots.end());
  }
  std::multiset<std::uint32_t> shown;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (!mesh.styles[id].hidden()) shown.insert(id);
  }
  std::vector<char> used(mesh.dot_count());
  for (const DotId dot : mesh.corners) used[dot] = 1;
  const auto unused = ids_where<DotId>(used.size(), [&](DotId dot) { return used[dot] == 0; });
  EXPECT_TRUE(polygons == shown);
  EXPECT_TRUE(std::ranges::equal(loose, unused));
}

void change_a_little(Mesh& mesh, Dice& dice) {
  const auto any_dot = [&] {
    const int last = static_cast<int>(mesh.dot_count()) - 1;
    return DotId(dice.below(2) == 0 ? dice.below(last) : last - dice.below(3));
  };
  const std::array polygon{
      PolygonId(mesh.polygon_count() - 1 - dice.below(dice.below(2) == 0 ? 3 : 900))};
  const std::array dot{any_dot()};
  const std::array corner{mesh.starts[polygon[0]]};
  switch (dice.below(6)) {
    case 0:
      return mesh.dots.push_back(mesh.dots[dot[0]] * 1.1);
    case 1:
      mesh.corners.append(std::array{any_dot(), any_dot(), any_dot()});
      mesh.starts.push_back(mesh.corners.size());
      return mesh.styles.push_back({});
    case 2:
      mesh.corners.edit_only(corner)[corner[0]] = dot[0];
      return;
    case 3:
      mesh.styles.edit_only(polygon)[polygon[0]] = {static_cast<ColorIndex>(dice.below(9)),
                                                    static_cast<Visibility>(dice.below(2))};
      return;
    default:
      mesh.dots.edit_only(dot)[dot[0]] += 30;
  }
}

TEST(LayoutPatch, FollowsAnySmallEditsAndTheWayBack) {
  Dice dice(8);
  std::vector<Mesh> states{torus(40, 25)};
  PreparedScene prepared(scene_of(states[0]));
  const PreparedScene first = prepared;
  for (int step = 0; step < 150; ++step) {
    const Mesh before = states.back();
    if (states.size() > 1 && dice.below(4) == 0) {
      states.pop_back();
    } else {
      states.push_back(before);
      for (int change = dice.below(3); change >= 0; --change) change_a_little(states.back(), dice);
    }
    ASSERT_TRUE(render::LayoutPatch::between(before, states.back()));
    prepared.update(scene_of(states.back()));
    expect_true_to(states.back(), prepared.caches().objects[0]->clusters);
    ASSERT_FALSE(HasFailure()) << "step " << step;
  }
  expect_true_to(states[0], first.caches().objects[0]->clusters);
}

TEST(LayoutPatch, OneThatIsSpreadOverALargeMeshCountsAsSlow) {
  Mesh mesh = torus(400, 400);
  const PreparedScene prepared(scene_of(mesh));
  mesh.styles.edit()[0].visibility = Visibility::hidden;
  EXPECT_FALSE(prepared.is_far_from(scene_of(mesh)));
  for (std::size_t id = 0; id < mesh.polygon_count(); id += 101)
    mesh.styles.edit()[id].visibility = Visibility::hidden;
  EXPECT_TRUE(prepared.is_far_from(scene_of(mesh)));
}

TEST(LayoutPatch, LeavesDistantClustersAlone) {
  Mesh mesh = torus(100, 100);
  PreparedScene prepared(scene_of(mesh));
  const render::Clusters before = prepared.caches().objects[0]->clusters;
  mesh.styles.edit()[5050].visibility = Visibility::hidden;
  prepared.update(scene_of(mesh));
  const render::Clusters& after = prepared.caches().objects[0]->clusters;
  // A quad's dots are in at most its own cluster and those of its eight neighbors.
  EXPECT_LE(
      std::ranges::count_if(
          before, [&](const auto& cluster) { return std::ranges::count(after, cluster) == 0; }),
      9);
  EXPECT_GE(before.size(), 10'000 / render::max_cluster_polygons);
}

}  // namespace
}  // namespace ved::test
