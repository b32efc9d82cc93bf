// The filler against a slow oracle, which casts a ray through each pixel.

#include <numbers>

#include "pictures.hpp"
#include "ved/model/triangulator.hpp"

namespace ved::test {
namespace {

/// How far along the ray it meets the front of a flat outline, by the even-odd rule.
std::optional<double> hit(const Ray& ray, const std::vector<Vec3>& outline, const Vec3& normal) {
  const double approach = glm::dot(ray.direction, normal);
  if (approach >= 0) return std::nullopt;
  const double distance = glm::dot(outline[0] - ray.origin, normal) / approach;
  const Vec3 point = ray.origin + ray.direction * distance;
  const int u = (index_of(dominant_axis(normal)) + 1) % 3;
  const int v = (u + 1) % 3;
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3& a = outline[i];
    const Vec3& b = outline[(i + 1) % outline.size()];
    if ((a[v] > point[v]) != (b[v] > point[v]) &&
        point[u] < a[u] + (point[v] - a[v]) / (b[v] - a[v]) * (b[u] - a[u])) {
      inside = !inside;
    }
  }
  return inside ? std::optional(distance) : std::nullopt;
}

class Oracle {
 public:
  Oracle(const Mesh& mesh, const Camera& camera) : camera_(camera) {
    Triangulator triangulator;
    for (const PolygonId id : mesh.polygon_ids()) {
      const Outline outline(mesh, id);
      if (warp(outline) > fold_tolerance) {
        for (const auto& [a, b, c] : triangulator.split(outline)) {
          faces_.push_back({id,
                            {outline[a], outline[b], outline[c]},
                            glm::cross(outline[b] - outline[a], outline[c] - outline[a])});
        }
      } else {
        faces_.push_back({id, {}, area_vector(outline)});
        for (std::size_t i = 0; i < outline.size(); ++i)
          faces_.back().outline.push_back(outline[i]);
      }
    }
  }

  int polygon_at(const Vec2& pixel) const {
    const Ray ray = camera_.ray_through(pixel);
    const double near = camera_.projection == Projection::perspective
                            ? camera_.near_distance() / -glm::dot(ray.direction, camera_.backward())
                            : -1e30;
    int found = -1;
    double nearest = 1e30;
    for (const Face& face : faces_) {
      const std::optional<double> distance = hit(ray, face.outline, face.normal);
      if (distance && *distance >= near && *distance < nearest) {
        nearest = *distance;
        found = static_cast<int>(face.polygon);
      }
    }
    return found;
  }

  /// Rounding may decide a pixel whose center is within a twentieth of a pixel of an edge.
  bool allows(int x, int y, int polygon) const {
    for (const double across : {0.5, 0.45, 0.55}) {
      for (const double down : {0.5, 0.45, 0.55}) {
        if (polygon_at({x + across, y + down}) == polygon) return true;
      }
    }
    return false;
  }

 private:
  struct Face {
    PolygonId polygon;
    std::vector<Vec3> outline;
    Vec3 normal;
  };

  Camera camera_;
  std::vector<Face> faces_;
};

/// Convex, concave, crossed or warped, with 3 to 9 corners.
Mesh random_polygons(Dice& dice, int count, double size) {
  MeshBuilder builder;
  for (int i = 0; i < count; ++i) {
    const int kind = dice.below(4);
    const int corners = dice.below(2) == 0 ? 3 + dice.below(2) : 5 + dice.below(5);
    const Mat3 turn = dice.rotation();
    const Vec3 middle = dice.vector(300);
    for (int corner = 0; corner < corners; ++corner) {
      const double degrees =
          kind == 2 ? dice.between(0, 360) : 360 * (corner + dice.between(0, 0.8)) / corners;
      const double radius = size * (kind == 1 ? dice.between(0.1, 1) : 1);
      const double height = kind == 3 ? size * dice.between(-0.3, 0.3) : 0;
      builder.corners.push_back(
          builder.add_dot(middle + turn * Vec3(cos_sin(degrees) * radius, height)));
    }
    builder.close_polygon({});
  }
  return builder.finish();
}

/// Returns how many pixels are covered.
std::size_t expect_matches_oracle(const Mesh& mesh, const Camera& camera) {
  const Drawn drawn(scene_of(mesh), camera);
  const Oracle oracle(mesh, camera);
  int wrong = 0;
  for (int y = 0; y < camera.size.height; ++y) {
    for (int x = 0; x < camera.size.width; ++x)
      wrong += oracle.allows(x, y, drawn.polygon_at(x, y)) ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0);
  return covered(drawn.frame.image);
}

void expect_random_scenes_match(unsigned seeds, double size, const Camera& start) {
  std::size_t pixels = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Camera camera = start;
    camera.rotation = dice.rotation();
    pixels += expect_matches_oracle(random_polygons(dice, 10, size), camera);
  }
  EXPECT_GT(pixels, seeds * 20);
}

TEST(Filler, MatchesTheOracleInPerspective) {
  expect_random_scenes_match(16, 250, classic_camera({53, 41}));
}

TEST(Filler, MatchesTheOracleInOrthographicViews) {
  expect_random_scenes_match(12, 250, flat_camera({47, 43}, 0.06));
}

TEST(Filler, MatchesTheOracleAcrossTheNearPlane) {
  expect_random_scenes_match(16, 600, {.size = {45, 37}, .distance = 60, .focal = 30});
}

TEST(Filler, MatchesTheOracleBeyondTheGuardBand) {
  expect_random_scenes_match(12, 1e6, flat_camera({40, 36}, 0.1));
}

TEST(Filler, MatchesTheOracleForPolygonsSmallerThanAPixel) {
  Dice dice(1);
  EXPECT_GT(expect_matches_oracle(random_polygons(dice, 600, 22), flat_camera({16, 16}, 0.03)),
            30U);
}

TEST(Filler, GivesCentersOnAnEdgeToThePolygonBelowOrRightOfIt) {
  // The square spans x and y from 1.5 to 6.5 on the screen, as a quad and as a pentagon.
  const std::vector<Vec3> dots{
      {-2.5, -2.5, 0}, {2.5, -2.5, 0}, {2.5, 2.5, 0}, {-2.5, 2.5, 0}, {-2.5, 0, 0}};
  for (const std::vector<int>& corners : {std::vector{0, 1, 2, 3}, {0, 1, 2, 3, 4}}) {
    const Image image = draw(scene_of(mesh_of(dots, {corners})), flat_camera({8, 8}));
    EXPECT_EQ(covered(image), 25U);
    EXPECT_NE(image.at(1, 1), black);
    EXPECT_NE(image.at(5, 5), black);
  }
}

/// A jittered sheet of triangles, quads and hexagons. Whole steps put many centers right on edges.
Mesh tiled_sheet(Dice& dice, int cells, double cell) {
  std::vector<Vec3> dots;
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) {
      dots.emplace_back(
          (Vec2(x, y) - cells / 2.0 + Vec2(dice.below(5) - 2, dice.below(5) - 2) / 8.0) * cell, 0);
    }
  }
  std::vector<std::vector<int>> polygons;
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; x += 2) {
      const int low = y * (cells + 1) + x;
      const int high = low + cells + 1;
      if (dice.below(3) == 0) {
        polygons.push_back({low, low + 1, low + 2, high + 2, high + 1, high});
      } else {
        polygons.insert(polygons.end(), {{low, low + 1, high + 1, high},
                                         {low + 1, low + 2, high + 2},
                                         {low + 1, high + 2, high + 1}});
      }
    }
  }
  return mesh_of(dots, polygons);
}

TEST(Filler, LeavesNoCrackAndNoDoublePixelBetweenNeighbors) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    const Mesh sheet = tiled_sheet(dice, 40, 4);
    Camera camera =
        seed < 4 ? flat_camera({96, 96}) : Camera{.size = {96, 96}, .distance = 20, .focal = 60};
    if (seed >= 4)
      camera.rotation =
          rotation_xyz({dice.between(-25, 25), dice.between(-25, 25), dice.between(0, 360)});
    const Drawn drawn(scene_of(sheet), camera);
    EXPECT_EQ(count_of(drawn.frame.image, black), 0U) << seed;

    // A pixel that two polygons claim would change hands when they are listed the other way round.
    MeshBuilder reversed = MeshBuilder::with_dots_of(sheet);
    const int last = static_cast<int>(sheet.polygon_count()) - 1;
    for (int id = last; id >= 0; --id) reversed.add_polygon(sheet.polygon(PolygonId(id)), {});
    const Drawn other(scene_of(reversed.finish()), camera);
    int doubled = 0;
    for (int i = 0; i < 96 * 96; ++i) {
      doubled +=
          drawn.polygon_at(i % 96, i / 96) != last - other.polygon_at(i % 96, i / 96) ? 1 : 0;
    }
    EXPECT_EQ(doubled, 0) << seed;
  }
}

TEST(Filler, FillsAPolygonOfVeryManyCorners) {
  MeshBuilder disc;
  for (int i = 0; i < 70'000; ++i)
    disc.corners.push_back(disc.add_dot({cos_sin(i * 360.0 / 70'000) * 40.0, 0}));
  disc.close_polygon({});
  const Scene scene = scene_of(disc.finish());
  EXPECT_NEAR(covered(draw(scene, flat_camera({100, 100}))), std::numbers::pi * 40 * 40, 20);
  // A ring of pixels that touch at least at their corners, and at most along their sides.
  const std::size_t ring =
      covered(draw(scene, flat_camera({100, 100}), {.mode = DrawMode::outline}));
  EXPECT_GE(ring, 4 * 40 * std::numbers::sqrt2);
  EXPECT_LE(ring, 8U * 41);
}

TEST(Filler, FillsPicturesOfAFewPixels) {
  for (const Size size : {Size{1, 1}, {3, 2}, {1, 70}, {9, 1}}) {
    const Drawn drawn(scene_of(square(100, 0, 2)), flat_camera(size),
                      {.overlay = Overlay{.edges = true}});
    EXPECT_EQ(count_of(drawn.frame.image, plain_color(2)), size.area());
  }
  EXPECT_TRUE(draw(scene_of(manual_cube()), flat_camera({0, 0})).pixels.empty());
}

}  // namespace
}  // namespace ved::test
