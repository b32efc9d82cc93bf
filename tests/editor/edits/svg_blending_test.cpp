#include <random>

#include "editor/edits/svg_snippets.hpp"
#include "ved/geometry/color_space.hpp"

namespace ved::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string red_and_blue_bars =
    "<rect width='60' height='50' fill='red'/><rect x='40' width='60' height='50' fill='blue'/>";

TEST(SvgBlending, AGroupFadesAsOneAndItsFillsEachAlone) {
  EXPECT_EQ(FlatPage("<g opacity='.4'>" + red_and_blue_bars + "</g>").color_at(50, 9), "9999ff");
  const FlatPage apart("<g fill-opacity='.4'>" + red_and_blue_bars + "</g>");
  EXPECT_EQ(apart.color_at(9, 9), "ff9999");
  EXPECT_EQ(apart.color_at(50, 9), "995cc2");
  EXPECT_THAT(apart.notes, testing::IsEmpty());
}

TEST(SvgBlending, OverNothingAShapeLooksAsOnWhitePaper) {
  const Sandbox folder;
  const auto file = folder.write("a.svg", svg_of(R"(
      <rect width='99' height='99' fill='white' fill-opacity='0.01'/>
      <rect width='10' height='10' opacity='0.2'/>)"));
  const Scripted user("add.svg height=99 depth=10 file=" + file.string());
  EXPECT_TRUE(is_solid(user.model(), 99 * 99 * 10));
  EXPECT_EQ(user.model().polygon_count(), 6);
  EXPECT_EQ(user.scene().palette[user.model().styles[0].color].color, Rgb::from_hex(0xcccccc));
}

TEST(SvgBlending, RandomLayersGiveTheColorsOfTheFormula) {
  std::mt19937 random(1);
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  for (int round = 0; round < 20; ++round) {
    std::array<std::array<Vec3, 10>, 10> wanted{};
    for (auto& row : wanted) row.fill(Vec3(1));
    std::string body;
    for (int i = 0; i < 12; ++i) {
      const glm::ivec2 low{below(8), below(8)};
      const glm::ivec2 size{1 + below(10 - low.x), 1 + below(10 - low.y)};
      const Rgb color = Rgb::from_hex(0xff << 8 * below(3));
      const double opacity = std::min(1.0, 0.3 * (1 + below(5)));
      body +=
          fmt::format("<rect x='{}0' y='{}0' width='{}0' height='{}0' fill='#{}' opacity='{}'/>",
                      low.x, low.y, size.x, size.y, to_text(color), opacity);
      for (int cell = 0; cell < size.x * size.y; ++cell) {
        Vec3& under = wanted[low.y + cell / size.x][low.x + cell % size.x];
        under = glm::mix(under, to_channels(color), opacity);
      }
    }
    EXPECT_TRUE(is_solid(relief_of(body))) << body;
    const FlatPage page(body);
    for (int y = 0; y < 10; ++y) {
      for (int x = 0; x < 10; ++x) {
        const Rgb shown = parse_rgb(page.color_at(10 * x + 3.1, 10 * y + 5.7)).value_or(Rgb());
        EXPECT_LT(glm::distance(to_channels(shown), wanted[y][x]), 0.01) << body;
      }
    }
  }
}

TEST(SvgMasks, BlackInAMaskCutsAHole) {
  const Mesh frame = relief_of(
      "<mask id='m'><path d='M0 0h10v10H0z' fill='white'/><path d='M2 2h6v6H2z'/></mask>"
      "<rect width='10' height='10' mask='url(#m)'/>");
  EXPECT_TRUE(is_solid(frame, 64e3));
  EXPECT_EQ(frame.polygon_count(), 12);
}

TEST(SvgMasks, LightOrOpacityDecides) {
  const auto through = [](const std::string& style) {
    return FlatPage("<mask id='m' style='" + style + "'>" + red_and_blue_bars +
                    "</mask><rect width='100' height='100' mask='url(#m)'/>");
  };
  // Red has a luminance of 0.2125.
  EXPECT_EQ(through("").color_at(9, 9), "c9c9c9");
  EXPECT_EQ(through("mask-type: alpha").area_of("000000"), 5000);
}

TEST(SvgMasks, OneOfAPictureIsLeftOut) {
  const FlatPage page(
      "<mask id='m'><image href='a.png'/></mask><rect width='9' height='9' mask='url(#m)'/>");
  EXPECT_NEAR(page.area_of("000000"), 81, 1e-9);
  EXPECT_THAT(page.notes, ElementsAre(HasSubstr("1 image"), HasSubstr("1 mask")));
}

TEST(SvgMasks, RefusesThoseThatMultiply) {
  const auto masked_by = [](int id) {
    return fmt::format("<rect width='9' height='9' fill='#fff' mask='url(#{})'/>", id);
  };
  EXPECT_THAT(refusal_of("<mask id='0'>" + masked_by(0) + "</mask>" + masked_by(0)),
              HasSubstr("uses itself"));
  std::string doubling = "<mask id='0'/>";
  for (int i = 1; i < 30; ++i)
    doubling += fmt::format("<mask id='{}'>{}</mask>", i, repeated(masked_by(i - 1), 2));
  EXPECT_THAT(refusal_of(doubling + masked_by(29)), HasSubstr("100,000"));
}

}  // namespace
}  // namespace ved::test
