#include <numbers>
#include <random>

#include "editor/edits/svg_snippets.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

/// Of a black stroke that is 10 wide.
FlatPage stroked(const std::string& shapes) {
  return FlatPage("<g fill='none' stroke='black' stroke-width='10'>" + shapes + "</g>");
}

double stroked_area(const std::string& shapes) { return stroked(shapes).area_of("000000"); }

TEST(SvgStrokes, ASquareBecomesAFrame) {
  const Mesh frame =
      relief_of("<path fill='none' stroke='#c33' stroke-width='10' d='M10 10H100V100H10Z'/>");
  EXPECT_TRUE(is_solid(frame, (100 * 100 - 80 * 80) * 10));
  EXPECT_EQ(frame.polygon_count(), 12);
}

TEST(SvgStrokes, JoinsAndCapsHaveTheirAreas) {
  const auto corner = [](const std::string& style) {
    return stroked_area("<path d='M20 20H80V80' style='" + style + "'/>");
  };
  constexpr double disc = 25 * std::numbers::pi;
  EXPECT_NEAR(corner(""), 1200, 1e-6);
  EXPECT_NEAR(corner("stroke-linejoin: bevel"), 1187.5, 1e-6);
  EXPECT_NEAR(corner("stroke-linejoin: round"), 1175 + disc / 4, 0.1);
  EXPECT_NEAR(corner("stroke-miterlimit: 1.42"), 1200, 1e-6);
  EXPECT_NEAR(corner("stroke-miterlimit: 1.41"), 1187.5, 1e-6);
  EXPECT_NEAR(corner("stroke-linecap: square"), 1300, 1e-6);
  EXPECT_NEAR(corner("stroke-linecap: round"), 1200 + disc, 0.4);
}

TEST(SvgStrokes, APointHasOnlyItsCaps) {
  EXPECT_EQ(stroked_area("<path d='M20 20z M50 50h0'/>"), 0);
  EXPECT_NEAR(stroked_area("<path d='M20 20z M50 50h0 M80 80' stroke-linecap='square'/>"), 200,
              1e-6);
  EXPECT_NEAR(stroked_area("<line x1='9' x2='9' y1='9' y2='9' stroke-linecap='round'/>"),
              25 * std::numbers::pi, 0.4);
}

TEST(SvgStrokes, DashesFollowTheirPattern) {
  const auto dashed = [](const std::string& style) {
    return stroked("<path d='M0 50H100' " + style + "/>");
  };
  EXPECT_NEAR(dashed("stroke-dasharray='30 10'").area_of("000000"), 800, 1e-6);
  EXPECT_NEAR(dashed("stroke-dasharray='30%'").area_of("000000"), 600, 1e-6);
  EXPECT_NEAR(dashed("stroke-dasharray='0 0'").area_of("000000"), 1000, 1e-6);
  EXPECT_NEAR(dashed("stroke-dasharray='1 3' pathLength='5'").area_of("000000"), 400, 1e-6);
  EXPECT_EQ(dashed("stroke-dasharray='30 10' stroke-dashoffset='25'").color_at(9, 50), "ffffff");
  EXPECT_EQ(dashed("stroke-dasharray='30 10' stroke-dashoffset='-25'").color_at(9, 50), "000000");
  // A third of a ring.
  EXPECT_NEAR(
      stroked_area("<circle cx='50' cy='50' r='30' pathLength='3' stroke-dasharray='1 2'/>"),
      200 * std::numbers::pi, 0.5);
}

TEST(SvgStrokes, ADashRunsOnAroundTheStartOfAClosedShape) {
  const FlatPage page = stroked(
      "<rect x='20' y='20' width='60' height='60' stroke-dasharray='40 200' "
      "stroke-dashoffset='20'/>");
  EXPECT_EQ(page.color_at(16, 16), "000000");
  EXPECT_NEAR(page.area_of("000000"), 400, 1e-6);
}

TEST(SvgStrokes, ThePenIsTransformedUnlessTheFileSaysNo) {
  const std::string line = "<path d='M20 0V20' transform='scale(3 2)'";
  EXPECT_NEAR(stroked_area(line + "/>"), 30 * 40, 1e-6);
  EXPECT_NEAR(stroked_area(line + " vector-effect='non-scaling-stroke'/>"), 10 * 40, 1e-6);
}

TEST(SvgStrokes, AThinStrokeStaysOnTheEdgeOfItsFill) {
  for (const int detail : {1, 2, 6}) {
    const Mesh disc = relief_of(
        "<path d='M0 0C90-40 99 60 50 70S-30 40 0 0z' fill='red' stroke='blue' stroke-width='.2'/>",
        0, detail);
    EXPECT_TRUE(is_solid(disc));
    EXPECT_EQ(euler_number(disc), 2) << "a gap has opened";
  }
}

TEST(SvgStrokes, ACircleHasAsFewSidesAsAFilledOne) {
  EXPECT_EQ(relief_of("<circle r='10' fill='none' stroke='red'/>").dot_count(), 4 * 24);
  // Its stroke covers its middle.
  for (const char* width : {"2", "3", "9"}) {
    const Mesh dot =
        relief_of(fmt::format("<circle r='1' fill='none' stroke='red' stroke-width='{}'/>", width));
    EXPECT_EQ(euler_number(dot), 2) << width;
  }
}

/// With round joins and caps, a stroke is all that lies within half of its width of the path.
TEST(SvgStrokes, RandomCurvesCoverWhatIsNearThem) {
  std::mt19937 random(1);
  const auto place = [&] { return Vec2{random() % 800, random() % 800} / 10.0 + 10.03; };
  for (int round = 0; round < 40; ++round) {
    Vec2 start = place();
    std::string data = fmt::format("M{} {}", start.x, start.y);
    std::vector<Vec2> samples;
    for (int i = 0; i < 3; ++i) {
      const std::array to{place(), place(), place()};
      data +=
          fmt::format("C{} {} {} {} {} {}", to[0].x, to[0].y, to[1].x, to[1].y, to[2].x, to[2].y);
      for (int step = 0; step <= 200; ++step) {
        const double t = step / 200.0;
        const double s = 1 - t;
        samples.push_back(s * s * s * start + 3 * s * t * (s * to[0] + t * to[1]) +
                          t * t * t * to[2]);
      }
      start = to[2];
    }
    const double radius = 1 + round / 2.0;
    const std::string path = fmt::format(
        "<path d='{}' fill='none' stroke='#000' stroke-width='{}' stroke-linecap='round' "
        "stroke-linejoin='round'/>",
        data, 2 * radius);
    EXPECT_TRUE(is_solid(relief_of(path))) << path;
    const FlatPage page(path);
    for (int i = 0; i < 100; ++i) {
      const Vec2 point = place();
      double distance = 1e9;
      for (const Vec2& sample : samples)
        distance = std::min(distance, glm::distance(sample, point));
      if (std::abs(distance - radius) < 0.3) continue;
      EXPECT_EQ(page.color_at(point.x, point.y), distance < radius ? "000000" : "ffffff") << path;
    }
  }
}

TEST(SvgStrokes, RefusesEndlessDashes) {
  EXPECT_THAT(refusal_of("<path d='M0 0L900 900' stroke='red' stroke-dasharray='1e-9'/>"),
              HasSubstr("more than 25,000 dashes"));
  EXPECT_THAT(refusal_of("<path d='M0 0L9 9' stroke='red' stroke-width='1e300'/>"),
              HasSubstr("wide"));
}

}  // namespace
}  // namespace ved::test
