#include "pictures.hpp"
#include "ved/geometry/color_space.hpp"

namespace ved::test {
namespace {

constexpr Pixel purple = to_pixel(highlight_color);

/// Shows the cube's front (1), right (2) and top (4). Dot 1 is the one behind.
Camera corner_view() {
  return classic_camera({320, 240}, rotation_xyz({25, 0, 0}) * rotation_xyz({0, -35, 0}));
}

Drawn cube_with(const Overlay& overlay, DrawMode mode = DrawMode::solid) {
  return {scene_of(manual_cube()), corner_view(), {.mode = mode, .overlay = overlay}};
}

template <class Element>
Overlay selecting(std::vector<Element> elements) {
  Overlay overlay;
  overlay.selection.set(first_object, std::move(elements));
  return overlay;
}

TEST(Overlay, DimsBackFacesAndLetsThemBePicked) {
  Camera camera = flat_camera({32, 32});
  camera.rotation = view_rotation(Side::back);
  const Scene scene = scene_of(square(10, 0, 9));
  const Drawn dimmed(scene, camera, {.overlay = Overlay{}});
  EXPECT_EQ(dimmed.polygon_at(16, 16), 0);
  EXPECT_NEAR(rgb_of(dimmed.pixel_at(Vec3(0))).g, 80, 50);
  EXPECT_EQ(Drawn(scene, camera, {.overlay = Overlay{.dim_back_faces = false}}).polygon_at(16, 16),
            -1);
}

TEST(Overlay, ShowsTheFrontOfFacesStoredTwice) {
  // The warped pair folds along different diagonals.
  for (const double lift : {0, 90}) {
    const Scene scene =
        scene_of(mesh_of({{-200, -200, 0}, {200, -200, 0}, {200, 200, lift}, {-200, 200, 0}},
                         {{0, 1, 2, 3}, {3, 2, 1, 0}}));
    Dice dice(7);
    for (int view = 0; view < 20; ++view) {
      const Camera camera = classic_camera({80, 60}, dice.rotation());
      EXPECT_EQ(draw(scene, camera, {.overlay = Overlay{}}), draw(scene, camera)) << view;
    }
  }
}

TEST(Overlay, ShowsTheInsideOfAnOpenModelButNotOfAClosedOne) {
  Scene scene = scene_of(torus(120, 60));
  const Camera camera = classic_camera({320, 240}, rotation_xyz({50, 0, 0}));
  const Image closed = draw(scene, camera);
  EXPECT_EQ(draw(scene, camera, {.overlay = Overlay{}}), closed);
  std::vector<DotId>& corners = scene.objects[0].mesh.corners.edit();
  std::reverse(corners.begin(), corners.end());
  EXPECT_EQ(covered(draw(scene, camera, {.overlay = Overlay{}})), covered(closed));
}

TEST(Overlay, DrawsVisibleEdgesUnbrokenAndHiddenOnesNotAtAll) {
  const Drawn plain = cube_with({});
  const Drawn edged = cube_with({.edges = true});
  for (int y = -190; y < 190; y += 3) {
    EXPECT_NE(edged.pixel_at({200, y, 200}), plain.pixel_at({200, y, 200}));
    if (y < 100) {
      EXPECT_EQ(edged.pixel_at({-200, y / 2 - 60, -200}), plain.pixel_at({-200, y / 2 - 60, -200}));
    }
  }
}

TEST(Overlay, DrawsDotsOnRequestAndLooseOnesAlways) {
  const Drawn plain = cube_with({});
  const Drawn dotted = cube_with({.dots = true});
  EXPECT_NE(dotted.pixel_at(Vec3(200)), plain.pixel_at(Vec3(200)));
  EXPECT_EQ(dotted.pixel_at(Vec3(-200)), plain.pixel_at(Vec3(-200)));
  EXPECT_NE(cube_with({.dots = true, .covered_dots = true}).pixel_at(Vec3(-200)),
            plain.pixel_at(Vec3(-200)));

  const Scene loose = scene_of(mesh_of({Vec3(0)}, {}));
  EXPECT_GT(covered(draw(loose, corner_view(), {.overlay = Overlay{}})), 9U);
  EXPECT_EQ(covered(draw(loose, corner_view())), 0U);
}

TEST(Overlay, HighlightsTheSelectionInEveryMode) {
  for (const DrawMode mode : {DrawMode::dots, DrawMode::wire, DrawMode::outline, DrawMode::solid}) {
    const Drawn plain = cube_with({}, mode);
    EXPECT_EQ(count_of(plain.frame.image, purple), 0U);
    const Drawn dots = cube_with(selecting(std::vector{DotId(7), DotId(1)}), mode);
    EXPECT_EQ(dots.pixel_at(Vec3(200)), purple);
    EXPECT_NE(dots.pixel_at(Vec3(-200)), plain.pixel_at(Vec3(-200)));

    const Drawn edge = cube_with(selecting(std::vector{Edge{DotId(6), DotId(7)}}), mode);
    for (int y = -190; y < 190; y += 3) EXPECT_EQ(edge.pixel_at({200, y, 200}), purple);
    EXPECT_NE(edge.pixel_at({0, 200, 200}), purple);

    const Drawn face = cube_with(selecting(std::vector{PolygonId(1)}), mode);
    EXPECT_EQ(face.pixel_at({0, 200, 200}), purple);
    int marked = 0;
    for (int x = -100; x < 100; x += 2) {
      for (int y = -100; y < 100; y += 2)
        marked += face.pixel_at({x, y, 200}) != plain.pixel_at({x, y, 200}) ? 1 : 0;
    }
    EXPECT_GT(marked, 500);
    // A solid face keeps most of its own color.
    EXPECT_EQ(marked < 2000, mode == DrawMode::solid);
    EXPECT_EQ(face.pixel_at({200, 0, 0}), plain.pixel_at({200, 0, 0}));

    Overlay object;
    object.selection.add_object(first_object);
    EXPECT_LT(
        color_distance(rgb_of(cube_with(object, mode).pixel_at({200, 0, -200})), highlight_color),
        20'000);
  }
}

TEST(Overlay, KeepsOneSelectedDotOfAFineModelLarge) {
  const Scene scene = scene_of(torus(200, 100));
  const Image image =
      draw(scene, classic_camera({320, 240}), {.overlay = selecting(std::vector{DotId(25)})});
  EXPECT_GE(count_of(image, purple), 20U);
}

TEST(Overlay, HighlightsASelectedPoint) {
  const Scene scene = scene_of(mesh_of({Vec3(0)}, {{0}}));
  EXPECT_GE(count_of(draw(scene, corner_view(), {.overlay = selecting(std::vector{PolygonId(0)})}),
                     purple),
            20U);
}

TEST(Overlay, HidesGuidesBehindFaces) {
  const Pixel green = to_pixel({0, 255, 0});
  const Overlay overlay{.guides = {{{-1e9, 0.5, -5}, {1e9, 0.5, -5}, green},
                                   {{0.5, -99, 5}, {0.5, 99, 5}, to_pixel({0, 255, 0}, 51)}}};
  const Drawn drawn(scene_of(square(10, 0, 2)), flat_camera({64, 64}), {.overlay = overlay});
  EXPECT_EQ(drawn.pixel_at({-25, 0.5, 0}), green);
  EXPECT_EQ(drawn.pixel_at({-5, 0.5, 0}), plain_color(2));
  EXPECT_EQ(drawn.pixel_at({0.5, 20, 0}), to_pixel({0, 51, 0}));
  EXPECT_NE(drawn.pixel_at({0.5, 5, 0}), plain_color(2));
  const Drawn clear({}, flat_camera({64, 64}), {.background = 0, .overlay = overlay});
  EXPECT_EQ(clear.pixel_at({0.5, 20, 0}), to_pixel({0, 255, 0}, 51));
}

TEST(Overlay, IgnoresASelectionOfThingsThatAreGone) {
  for (Overlay overlay : {selecting(std::vector{DotId(99)}), selecting(std::vector{PolygonId(99)}),
                          selecting(std::vector{Edge{DotId(50), DotId(99)}})}) {
    overlay.selection.parts[ObjectId(5)] = overlay.selection.parts[first_object];
    EXPECT_EQ(cube_with(overlay).frame.image, cube_with({}).frame.image);
  }
}

}  // namespace
}  // namespace ved::test
