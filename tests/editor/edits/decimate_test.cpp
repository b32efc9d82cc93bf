#include <set>

#include "editor/edits/scripted.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/render/shot.hpp"

namespace ved::test {
namespace {

double area_in_color(const Mesh& mesh, ColorIndex color) {
  double sum = 0;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.styles[id].color == color) sum += glm::length(area_vector({mesh, id}));
  }
  return sum;
}

/// Intersection over union of the outlines, in the worst of three views.
double outline_overlap(const Scene& first, const Scene& second) {
  double worst = 1;
  for (const Side side : {Side::front, Side::right, Side::top}) {
    const ShotOptions options{
        .size = {512, 512}, .view = side, .camera = Framing::ortho, .background = {}};
    Scene both = first;
    for (const Object& object : second.objects) both.objects.push_back(object);
    const auto covered = [&, camera = shot_camera(both, options)](const Scene& scene) {
      const Image image = take_shot(PreparedScene(scene), camera, options);
      return 1.0 * std::ranges::count_if(image.pixels, alpha_of);
    };
    worst = std::min(worst, (covered(first) + covered(second)) / covered(both) - 1);
  }
  return worst;
}

TEST(Decimate, KeepsTheShapeAndTheColorBorder) {
  Scripted user(
      "add.sphere radius=300 segments=48 rings=24; select.facing direction=0,1,0 angle=90; color "
      "index=2; select.none");
  const double before = volume(user.model());
  user.run("decimate polygons=400");
  const Mesh ball = user.model();
  EXPECT_LE(ball.polygon_count(), 400);
  EXPECT_TRUE(is_solid(ball));
  EXPECT_NEAR(volume(ball) / before, 1, 0.02);
  for (const PolygonId id : ball.polygon_ids()) {
    // The border is the equator, to within a hundredth of the diameter.
    const double side = ball.styles[id].color == 2 ? 1 : -1;
    for (const DotId dot : ball.polygon(id)) EXPECT_GE(ball.dots[dot].y * side, -6);
  }
}

TEST(Decimate, MeetsALargeBudgetAndStaysOnTheSurface) {
  const Mesh ring = Scripted("decimate polygons=51000", scene_of(torus(300, 200))).model();
  EXPECT_LE(ring.polygon_count(), 51'000);
  EXPECT_GE(ring.polygon_count(), 50'000);
  EXPECT_TRUE(is_closed(ring));
  double farthest = 0;
  for (const Vec3& dot : ring.dots) {
    const double from_core = glm::length(Vec2(glm::length(Vec2(dot)) - 280, dot.z));
    farthest = std::max(farthest, std::abs(from_core - 120));
  }
  EXPECT_LT(farthest, 0.1);
}

TEST(Decimate, MeetsALargeBudgetWithBothHalvesAlike) {
  const Mesh ring = Scripted("decimate polygons=6000", scene_of(torus(120, 80))).model();
  EXPECT_LE(ring.polygon_count(), 6000);
  EXPECT_GE(ring.polygon_count(), 5800);
  EXPECT_TRUE(is_solid(ring));
  std::set<std::array<double, 3>> places;
  for (const Vec3& dot : ring.dots) places.insert({dot.x, dot.y, dot.z});
  EXPECT_TRUE(std::ranges::all_of(ring.dots, [&](const Vec3& dot) {
    return places.contains({-dot.x, dot.y, dot.z});
  }));
}

TEST(Decimate, OnlyMergesALargeModelIfThatIsEnough) {
  const Mesh sheet = Scripted("add.plane segments=230; decimate polygons=1000").model();
  EXPECT_EQ(sheet.polygon_count(), 1);
  EXPECT_EQ(sheet.dot_count(), 4);
}

TEST(Decimate, APatchStaysJoinedToTheRestOrFails) {
  Scripted user("add.sphere segments=48 rings=24; select.facing direction=0,1,0 angle=90");
  user.run("decimate polygons=150");
  EXPECT_LE(user.model().polygon_count(), 48 * 12 + 150);
  EXPECT_TRUE(is_solid(user.model()));
  Scripted bumpy("add.torus segments=24; select.facing direction=1,2,3 angle=60");
  EXPECT_THAT(bumpy.refusal("decimate polygons=4"), testing::HasSubstr("to stay joined"));
}

TEST(Decimate, KeepsASmallPiece) {
  Scripted user(
      "add.sphere; add.cube size=40; move by=400,0,0; select.all; join; decimate polygons=50");
  EXPECT_NEAR(bounds(user.model()).max.x, 420, 4);
  EXPECT_LE(user.model().polygon_count(), 50U);
  EXPECT_TRUE(is_closed(user.model()));
}

TEST(Decimate, KeepsASmallPatchOfColor) {
  Scripted user(
      "add.sphere segments=48 rings=24; select.facing direction=0,0,1 angle=12; color index=2; "
      "select.none");
  const double before = area_in_color(user.model(), 2);
  user.run("decimate polygons=60");
  EXPECT_NEAR(area_in_color(user.model(), 2) / before, 1, 0.4);
}

TEST(Decimate, NeverFlattensASolid) {
  EXPECT_DOUBLE_EQ(volume(Scripted("add.cube; subdivide levels=2; decimate polygons=6").model()),
                   64e6);
  EXPECT_THAT(Scripted("add.cube").refusal("decimate"), testing::HasSubstr("at least 4"));
}

TEST(Decimate, MeetsAnyBudgetOnAManyColoredSoup) {
  const Mesh ring = torus(40, 20);
  Scene soup;
  MeshBuilder faces;
  for (const PolygonId id : ring.polygon_ids()) {
    for (const DotId dot : ring.polygon(id)) faces.corners.push_back(faces.add_dot(ring.dots[dot]));
    faces.close_polygon({static_cast<ColorIndex>(id % 13)});
  }
  soup.objects.push_back({"soup", faces.finish()});
  for (const std::size_t budget : {700, 100, 30}) {
    const Mesh result = Scripted(fmt::format("decimate polygons={}", budget), soup).model();
    EXPECT_LE(result.polygon_count(), budget);
    EXPECT_GE(result.polygon_count(), budget * 9 / 10);
    EXPECT_TRUE(is_closed(result)) << budget;
  }
}

TEST(Decimate, SpendsLittleOnWhatCannotBeSeen) {
  const Scripted user(
      "add.sphere radius=280 segments=24 rings=12; add.sphere radius=300 segments=24 rings=12; "
      "select.none; decimate polygons=200");
  EXPECT_GT(user.scene().objects[1].mesh.polygon_count(), 160);
}

TEST(Decimate, ALiveMirrorAndTwoSidedFacesCountTwice) {
  const Scripted mirrored("add.sphere segments=24 rings=12; mirror live=yes; decimate polygons=80");
  EXPECT_LE(mirrored.model().polygon_count(), 80);
  EXPECT_TRUE(is_solid(mirrored.model()));
  const Mesh bowl = Scripted(
                        "add.sphere segments=24 rings=12; select.facing direction=0,1,0 angle=90; "
                        "erase; select.all; two-sided; select.none; decimate polygons=80")
                        .model();
  EXPECT_LE(bowl.polygon_count(), 80);
  EXPECT_NEAR(volume(bowl), 0, 1e-3);
}

TEST(Decimate, KeepsTheOutlinesOfOtherProgramsModels) {
  const Path root = "/usr/share/assimp/models";
  if (!std::filesystem::exists(root)) GTEST_SKIP() << "assimp-testmodels is not installed";
  // These are Blender's overlaps.
  for (const auto& [name, budget, least] :
       {std::tuple("Collada/duck.dae", 150, 0.96), {"OBJ/spider.obj", 300, 0.86}}) {
    const Scene whole = load_scene(root / name).scene;
    const Scripted user(fmt::format("decimate polygons={}", budget), whole);
    const double overlap = outline_overlap(whole, user.scene());
    fmt::print("{}: {:.3f}\n", name, overlap);
    EXPECT_LE(user.model().polygon_count(), budget) << name;
    EXPECT_GE(overlap, least) << name;
  }
}

}  // namespace
}  // namespace ved::test
