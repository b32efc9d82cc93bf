#include <fmt/ranges.h>

#include <numbers>
#include <random>

#include "editor/edits/svg_snippets.hpp"

namespace ved::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(SvgImport, TheCommandKeepsColorsAndSaysWhatItLeftOut) {
  const Sandbox folder;
  const auto file = folder.write("flag.svg", svg_of(R"(
      <rect width='20' height='5' fill='#123456' marker-end='url(#a)'/> <text>Hi</text>
      <rect y='5' width='20' height='5' fill='currentColor'/> <image href='photo.png'/>)"));
  Scripted user("color index=4");
  EXPECT_THAT(
      user.run("add.svg height=100 depth=10 file=" + file.string()),
      ElementsAre(HasSubstr("1 text"), HasSubstr("1 image"), HasSubstr("markers of 1 shape")));
  const Mesh flag = user.model();
  EXPECT_EQ(user.scene().objects[0].name, "flag");
  EXPECT_TRUE(is_solid(flag, 200 * 100 * 10));
  EXPECT_EQ(flag.polygon_count(), 2 * 5) << "no wall stands between the colors";
  for (const PolygonId id : flag.polygon_ids()) {
    const Rgb wanted =
        center(Outline(flag, id)).y > 0 ? Rgb::from_hex(0x123456) : default_palette()[4].color;
    EXPECT_EQ(user.scene().palette[flag.styles[id].color].color, wanted);
  }
}

TEST(SvgImport, FillRulesDecideOnHoles) {
  const std::string squares = " d='M0 0h10v10h-10z M2 2h6v6h-6z'/>";
  EXPECT_TRUE(is_solid(relief_of("<path" + squares), 1e5));
  const Mesh frame = relief_of("<path fill-rule='evenodd'" + squares);
  EXPECT_TRUE(is_solid(frame, 64e3));
  EXPECT_EQ(frame.polygon_count(), 12);
}

TEST(SvgImport, OneColorUnitesAcrossAHairline) {
  const Mesh bar = relief_of("<path d='M0 0h5v10H0z'/><path d='M5.0001 0H9v10H5z'/>");
  EXPECT_EQ(bar.polygon_count(), 6);
}

TEST(SvgImport, LaterShapesCoverEarlierOnes) {
  const Mesh mesh = relief_of(
      "<rect width='10' height='10' fill='red'/>"
      "<rect x='6' y='2' width='10' height='5' fill='blue'/>");
  EXPECT_TRUE(is_solid(mesh, 130e3));
  std::array<double, 2> fronts{};
  for (const PolygonId id : mesh.polygon_ids())
    fronts.at(mesh.styles[id].color) += std::max(area_vector({mesh, id}).z, 0.0);
  EXPECT_THAT(fronts, ElementsAre(8000, 5000));
}

TEST(SvgImport, ShapesThatTouchAtCornersStayManifold) {
  for (const double bevel : {0, 1}) {
    EXPECT_TRUE(is_solid(relief_of("<path d='M0 0h5v10h5V5H0z'/>", bevel)));
    EXPECT_TRUE(is_solid(relief_of("<path d='M0 0h9v9H0z M0 4l4 2V2z M4 6l3 2V4z'/>", bevel)));
  }
}

TEST(SvgImport, ColorsStayTogetherWhereTheirDotsAreWelded) {
  // Specks along a border, whose corners lie closer than a gap may be wide.
  std::mt19937 random(1);
  const auto near = [&](double place) { return place + (random() % 100) / 1000.0 - 0.05; };
  for (int round = 0; round < 30; ++round) {
    std::string body =
        "<path d='M0 0h100v100H0z' fill='red'/><path d='M0 0h100v100z' fill='blue'/>";
    for (int i = 0; i < 12; ++i) {
      const std::array corners{near(50), near(50), near(50), near(50), near(50), near(50)};
      body += fmt::format("<polygon points='{}' fill='#00{}'/>", fmt::join(corners, " "), i % 4);
    }
    const Mesh plate = relief_of(body);
    EXPECT_TRUE(is_solid(plate, 1e5)) << body;
    EXPECT_EQ(euler_number(plate), 2) << body;
  }
}

TEST(SvgImport, DetailCountsTheSidesOfACircle) {
  for (const int detail : {1, 3, 16}) {
    const double area = 2 * detail * 2500 * std::sin(std::numbers::pi / 2 / detail);
    const Mesh disc = relief_of("<circle r='7'/>", 0, detail);
    EXPECT_EQ(disc.polygon_count(), 4 * detail + 2);
    EXPECT_NEAR(volume(disc) / (10 * area), 1, 1e-3);
  }
}

TEST(SvgImport, ABevelCutsAFrustumFromEachSide) {
  const std::string square = "<rect width='10' height='10'/>";
  EXPECT_TRUE(is_solid(relief_of(square, 3), 4e4 + 2 * (1e4 + 100 * 94 + 94 * 94)));
  // The sides of corners that are rounder than the bevel is wide run out on the way.
  const Mesh rounded = relief_of("<rect width='10' height='10' rx='0.2'/>", 4, 32);
  EXPECT_TRUE(is_solid(rounded));
  EXPECT_EQ(findings_of(rounded), "");
  EXPECT_THAT(rounded.dots.to_vector(), testing::Contains(Vec3(46, 46, 5)));
  const std::string narrow_bar = "<path d='M0 0h30v47h40V0h30v100H70V53H30v47H0z'/>";
  EXPECT_TRUE(is_solid(relief_of(narrow_bar, 4)));
  EXPECT_THAT(relief_of(narrow_bar, 4).dots.to_vector(), testing::Contains(Vec3(46, 46, 5)));
}

TEST(SvgImport, NothingOutsideTheFileIsRead) {
  const Sandbox folder;
  const std::string other = folder.write("other.svg", svg_of("<circle id='a' r='50'/>")).string();
  const SvgDrawing svg = parse_svg(fmt::format(
      "<!DOCTYPE svg [<!ENTITY more SYSTEM '{0}'>]><svg><style>@import '{0}';</style>&more;"
      "<use href='{0}#a'/><rect width='1' height='1'/></svg>",
      other));
  EXPECT_EQ(svg.drawing.figures.size(), 1);
  EXPECT_THAT(svg.notes, ElementsAre(HasSubstr("3 references to other files")));
}

TEST(SvgImport, APathIsDrawnUpToItsFault) {
  const std::string path = "<path d='M0 0h10v10L5 oops'/>";
  EXPECT_TRUE(is_solid(relief_of(path), 5e4));
  EXPECT_THAT(parse_svg(svg_of(path)).notes, ElementsAre(HasSubstr("cut 1 path short")));
}

TEST(SvgImport, SaysWhyNot) {
  EXPECT_THAT(error_of([] { parse_svg("<html/>"); }), HasSubstr("not an SVG file"));
  EXPECT_THAT(refusal_of("\n\n<g></a>"), HasSubstr("line 3"));
  EXPECT_THAT(refusal_of("<circle r='5' fill='none'/><text>Hi</text>"),
              HasSubstr("no filled or stroked shapes; left out 1 text"));
  EXPECT_THAT(refusal_of("<path d='M0 0L5 5'/>"), HasSubstr("nothing is filled"));
  EXPECT_THAT(refusal_of("<circle r='1e300'/>"), HasSubstr("from the origin"));
}

TEST(SvgImport, RefusesWhatPassesALimit) {
  EXPECT_THAT(refusal_of(repeated("<g>", 100) + repeated("</g>", 100)), HasSubstr("100 deep"));
  EXPECT_THAT(refusal_of("<g id='a'><use href='#a'/></g>"), HasSubstr("uses itself"));
  std::string doubling = "<g id='0'/>";
  for (int i = 1; i < 30; ++i)
    doubling += fmt::format("<g id='{0}'><use href='#{1}'/><use href='#{1}'/></g>", i, i - 1);
  EXPECT_THAT(refusal_of(doubling), HasSubstr("100,000 elements"));
  EXPECT_THAT(refusal_of("<path d='M0 0" + repeated("h1", 100'001) + "'/>"),
              HasSubstr("100,000 lines and curves"));
  EXPECT_THAT(refusal_of("<path d='M0 0" + repeated("l1 9999l1-9999", 15'000) + "v-5H0'/>"),
              HasSubstr("too dense"));
  std::string star = "<polygon points='";
  for (int i = 0; i < 501; ++i) {
    const Vec2 tip = cos_sin(360.0 * 250 * i / 501);
    star += fmt::format("{},{} ", tip.x, tip.y);
  }
  EXPECT_THAT(refusal_of(star + "'/>"), HasSubstr("cross more than 100,000 times"));
}

}  // namespace
}  // namespace ved::test
