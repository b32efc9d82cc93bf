#include "io_support.hpp"

namespace ved::test {
namespace {

constexpr std::string_view text_facet =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1e0 0 0\nvertex -0 1 "
    "0\nendloop\nendfacet\n";

std::string text_solid(std::string_view name) {
  return fmt::format("solid {0}\n{1}{1}endsolid {0}\n", name, text_facet);
}

std::string binary_stl(std::string_view title, std::uint32_t count, std::uint16_t spare = 0) {
  return fmt::format("{:80}", title) + packed({count}) +
         packed<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + packed({spare});
}

TEST(Stl, TextIsReadHoweverItIsLaidOut) {
  const std::string plain = text_solid("two words");
  const Mesh expected = mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, 1, 2}, {0, 1, 2}});
  for (const std::string& text :
       {plain, "\xEF\xBB\xBF\r\n " + replaced(plain, "\n", "\r\n\t"),
        replaced(plain, "loop\n", "LOOP "), replaced(plain, "solid", "SOLID"),
        replaced(plain, "normal 0 0 1", "normal -1.#IND nan nan"),
        replaced(plain, "endsolid two words\n", "end solid")}) {
    EXPECT_EQ(parse_mesh(text, "a.stl"), expected) << text;
  }
}

TEST(Stl, SolidsBecomeObjects) {
  const Loaded loaded = parse_scene(text_solid("a") + text_solid(""), "file.stl");
  ASSERT_EQ(loaded.scene.objects.size(), 2);
  EXPECT_EQ(loaded.scene.objects[1].name, "file");
  EXPECT_TRUE(loaded.dialect.text);
  EXPECT_FALSE(loaded.complete);
}

TEST(Stl, BothCustomsForFacetColorsAreRead) {
  const auto colors_of = [](const std::string& bytes) {
    return polygon_colors(parse_scene(bytes, "a.stl").scene);
  };
  EXPECT_THAT(colors_of(binary_stl("", 1, 0x801f)), ElementsAre(0x0000ff));
  EXPECT_THAT(colors_of(binary_stl("COLOR=abcd", 1, 0x001f)), ElementsAre(0xff0000));
  EXPECT_THAT(colors_of(binary_stl("COLOR=abcd", 1, 0x8000)), ElementsAre(0x616263));
}

TEST(Stl, DamageIsNamed) {
  EXPECT_THAT(parse_error(binary_stl("solid", 4'000'000'000), "a.stl"),
              HasSubstr("byte 84: the file is cut short: its header promises 4,000,000,000"));
  EXPECT_THAT(parse_error(binary_stl("", 0), "a.stl"), HasSubstr("the file goes on"));
  EXPECT_THAT(parse_error(replaced(binary_stl("", 1), packed({1.0F}), packed({NAN})), "a.stl"),
              HasSubstr("byte 120: a dot is at nan"));
  EXPECT_THAT(parse_error("solid\n" + std::string(text_facet), "a.stl"),
              HasSubstr("line 8: expected 'facet' or 'endsolid', but the file ends"));
  EXPECT_THAT(parse_error(replaced(text_solid(""), "vertex 0 0 0\n", ""), "a.stl"),
              HasSubstr("line 6: expected 'vertex'"));
}

TEST(Stl, CornersAreJoinedIntoAClosedSolid) {
  for (const bool text : {false, true}) {
    const RoundTrip trip(scene_of(torus(30, 20)), "a.stl", {.dialect = {.text = text}});
    EXPECT_EQ(trip.mesh().dot_count(), 600);
    EXPECT_TRUE(is_closed(trip.mesh()));
    EXPECT_EQ(trip.loaded.dialect.text, text);
    EXPECT_TRUE(trip.loaded.complete);
  }
}

TEST(Stl, AWarpedQuadFoldsAboutItsFirstCorner) {
  const Mesh quad = warped_quad();
  EXPECT_EQ(RoundTrip(scene_of(quad), "a.stl").mesh(),
            mesh_of(quad.dots.to_vector(), {{0, 1, 2}, {0, 2, 3}}));
}

TEST(Stl, WhatItCannotHoldIsListed) {
  const Mesh mesh =
      mesh_of({{1e9, 1e9, 0}, {1e9 + 1, 1e9, 0}, {1e9, 1e9 + 1, 0}, {1e9, 1e9, 1}, {1e9, 1e9, 2}},
              {{0, 1, 2, 3}, {0, 1}, {1, 2}, {0}}, 2);
  EXPECT_THAT(losses_on_save(scene_of(mesh), "a.stl"),
              ElementsAre("1 polygon is split into triangles", "2 lines are left out",
                          "1 point is left out", "1 loose dot is left out",
                          HasSubstr("seven digits"), "colors are not kept"));
}

}  // namespace
}  // namespace ved::test
