#include <gtest/gtest.h>

#include <random>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/modeling.hpp"
#include "ved/ops/shapes.hpp"

namespace ved::ops {

TEST(LocalEdits, ExtrudingAFewFacesOfManyAddsTheirPrisms) {
  const Mesh plane = make_plane(400, 40);
  std::mt19937 random(2);
  for (int round = 0; round < 30; ++round) {
    Polygons faces;
    for (int i = 0; i < 12; ++i) faces.emplace_back(400 + random() % 4 * 40 + random() % 4);
    faces = sorted(faces);
    Mesh mesh = plane;
    mesh.edit_shapes().emplace_back(mesh.dots);
    const Polygons tops = extrude(mesh, faces, {.distance = 7});
    validate(mesh);
    ASSERT_EQ(tops, faces);
    // The plane lies at y = 0, so each 10 by 10 face adds its prism to the volume under it.
    EXPECT_NEAR(volume(mesh), 700.0 * faces.size(), 1e-6);
    for (const PolygonId top : tops) {
      for (const DotId dot : mesh.polygon(top))
        EXPECT_EQ(mesh.dots[dot], mesh.shapes()[0][dot] + Vec3(0, 7, 0));
    }
    EXPECT_LT(items_in(mesh.corners.changes_since(plane.corners)), plane.corners.size() / 4);
  }
}

TEST(LocalEdits, InsettingOneFaceOfManyKeepsTheSurface) {
  Mesh mesh = test::torus(40, 30);
  const double before = volume(mesh);
  inset(mesh, {PolygonId(777)}, 2, Grouping::together);
  EXPECT_EQ(mesh.polygon_count(), 1204U);
  EXPECT_TRUE(is_closed(mesh));
  EXPECT_NEAR(volume(mesh), before, before * 1e-9);
}

TEST(LocalEdits, AnErrorNamesThePolygonByItsNumberInTheWholeMesh) {
  Mesh mesh = make_plane(400, 40);
  for (const DotId dot : mesh.polygon(PolygonId(900))) mesh.dots.edit()[dot] = Vec3(0);
  const std::string error =
      test::error_of([&] { inset(mesh, {PolygonId(900)}, 1, Grouping::together); });
  EXPECT_NE(error.find("polygon 900"), std::string::npos) << error;
}

}  // namespace ved::ops
