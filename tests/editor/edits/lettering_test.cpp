#include <cctype>

#include "editor/edits/scripted.hpp"
#include "support/pattern.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/io/drawings.hpp"
#include "ved/ops/parts.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Mesh text_mesh(const std::string& arguments) { return Scripted("add.text " + arguments).model(); }

double text_width(const std::string& text) {
  return bounds(text_mesh(fmt::format("text=\"{}\"", text))).size().x;
}

TEST(Lettering, EveryPrintableLetterOfThreeFontsIsASolid) {
  const std::filesystem::path fonts = "/usr/share/fonts";
  const char* italic = exists(fonts / "truetype/liberation2")  // In Debian 12.
                           ? "truetype/liberation2/LiberationSans-Italic.ttf"
                           : "truetype/liberation/LiberationSans-Italic.ttf";
  for (const char* name :
       {"opentype/inter/Inter-Bold.otf", "truetype/dejavu/DejaVuSerif.ttf", italic}) {
    const std::string font = contents_of(fonts / name);
    for (char letter = '!'; letter <= '~'; ++letter) {
      const ops::Drawing drawing = typeset(std::string(1, letter), font, {});
      for (const ops::Relief& how : {ops::Relief{.detail = 1}, {.detail = 8}, {.bevel = 4}}) {
        const Mesh mesh = ops::make_relief(drawing, how);
        EXPECT_TRUE(is_solid(mesh)) << name << ' ' << letter;
        EXPECT_EQ(first_match(findings_of(mesh), "warped|piercing"), "") << name << ' ' << letter;
      }
    }
  }
}

TEST(Lettering, EveryLetterAndDigitTakesARoundedRimAndAWideBevel) {
  for (char letter = '0'; letter <= 'z'; ++letter) {
    if (std::isalnum(letter) == 0) continue;
    const Mesh plain = text_mesh(fmt::format("text={}", letter));
    const Mesh rounded =
        Scripted("select.facing direction=0,0,1; bevel segments=3", scene_of(plain)).model();
    for (const Mesh& mesh : {rounded, text_mesh(fmt::format("text={} bevel=20", letter))}) {
      EXPECT_TRUE(is_solid(mesh)) << letter;
      EXPECT_EQ(first_match(findings_of(mesh), "piercing"), "") << letter;
    }
    // Three segments leave three triangles of 30 degrees of a square of 20, all along the rim.
    const double rim = (area(plain) - 2 * volume(plain) / 100) / 100;
    EXPECT_NEAR((volume(plain) - volume(rounded)) / (rim * 20 * 20 / 4), 1, 0.1) << letter;
  }
}

TEST(Lettering, ANoteTellsWhereTheBevelIsNarrower) {
  Scripted user;
  EXPECT_THAT(user.run("add.text text=H bevel=15"), testing::IsEmpty());
  EXPECT_THAT(user.run("add.text text=m bevel=15"), testing::ElementsAre(HasSubstr("narrowed")));
}

TEST(Lettering, StandsAtTheCursorInTheCurrentColor) {
  const Scripted user("cursor at=10,20,30; color index=4; add.text text=HE height=200 depth=50");
  const Bounds box = bounds(user.model());
  EXPECT_EQ(box.center(), Vec3(10, 20, 30));
  EXPECT_EQ(box.size().y, 200);
  EXPECT_EQ(box.size().z, 50);
  EXPECT_EQ(user.model().styles[0].color, 4);
  // H and E each have twelve corners.
  EXPECT_EQ(user.model().polygon_count(), 2 * (12 + 2));
}

TEST(Lettering, NoDepthGivesFacesTowardTheViewer) {
  const Mesh flat = text_mesh("text=BAD depth=0");
  for (const PolygonId id : flat.polygon_ids()) EXPECT_EQ(unit_normal({flat, id}), Vec3(0, 0, 1));
  const Mesh solid = text_mesh("text=BAD depth=70");
  EXPECT_TRUE(is_solid(solid, 70 * area(flat)));
  // Three pieces, with four holes among them.
  EXPECT_EQ(euler_number(solid), 2 * (3 - 4));
}

TEST(Lettering, DetailRunsFromAFewDotsToSmooth) {
  EXPECT_EQ(text_mesh("text=o depth=0 detail=1").dot_count(), 8);
  EXPECT_LE(text_mesh("text=O depth=0").dot_count(), 24);
  EXPECT_GT(text_mesh("text=O depth=0 detail=32").dot_count(), 150);
}

TEST(Lettering, KerningTucksAPairTogether) {
  // Taking both letters H from between them gives their width without kerning.
  const double apart = 2 * text_width("AHV") - text_width("AHHV");
  EXPECT_LT(text_width("AV"), apart - 10);
}

TEST(Lettering, OverlappingLettersUnite) {
  const Mesh joined = text_mesh("text=HH spacing=-120");
  EXPECT_TRUE(is_solid(joined));
  EXPECT_EQ(ops::loose_pieces(joined).size(), 1);
}

TEST(Lettering, LinesStackAndLineUp) {
  const Mesh lines = text_mesh(R"(text="HHH\nH" align=left)");
  EXPECT_EQ(text_mesh(R"(text="HHH\r\nH" align=left)"), lines);
  const Bounds box = bounds(lines);
  EXPECT_GT(box.size().y, 800);
  EXPECT_THAT(lines.dots.to_vector(), testing::Contains(box.min));
  const Mesh right = text_mesh(R"(text="HHH\nH" align=right)");
  EXPECT_THAT(right.dots.to_vector(), testing::Contains(Vec3(box.max.x, box.min.y, box.min.z)));
}

TEST(Lettering, AnAccentMayBeTypedApart) {
  EXPECT_EQ(text_mesh("text=e\u0301"), text_mesh("text=\u00e9"));
  EXPECT_EQ(ops::loose_pieces(text_mesh("text=\u00e9")).size(), 2);
}

TEST(Lettering, SaysWhyNot) {
  Scripted user;
  EXPECT_THAT(user.refusal("add.text text=a\u4e2db"), HasSubstr("no '\u4e2d' (U+4E2D)"));
  EXPECT_THAT(user.refusal("add.text text=\" \""), HasSubstr("no visible letters"));
  EXPECT_THAT(user.refusal("add.text text=" + std::string(10'001, 'a')), HasSubstr("10,000 bytes"));
  EXPECT_THAT(user.refusal("add.text bevel=50"), HasSubstr("half of the depth"));
  EXPECT_THAT(error_of([] { typeset("caf\xe9", embedded_font(), {}); }), HasSubstr("not UTF-8"));
  const Sandbox folder;
  EXPECT_THAT(user.refusal("add.text font=" + folder.write("a.ttf", "words").string()),
              HasSubstr("a.ttf: the font is damaged"));
}

}  // namespace
}  // namespace ved::test
