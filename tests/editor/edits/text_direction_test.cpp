#include "editor/edits/scripted.hpp"
#include "ved/io/drawings.hpp"

namespace ved::test {
namespace {

/// The widths of a line's glyphs, from the left. They tell one glyph from another.
std::vector<double> glyph_widths(const std::string& text) {
  const std::string font = contents_of("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
  std::vector<Bounds> boxes;
  for (const ops::Figure& glyph : typeset(text, font, {}).figures)
    boxes.push_back(ops::contour_bounds(glyph.contours));
  std::ranges::sort(boxes, {}, [](const Bounds& box) { return box.center().x; });
  std::vector<double> widths;
  widths.reserve(boxes.size());
  for (const Bounds& box : boxes) widths.push_back(std::round(box.size().x));
  return widths;
}

/// Each is set by itself.
std::vector<double> widths_in_a_row(std::initializer_list<std::string> words) {
  std::vector<double> widths;
  for (const std::string& word : words)
    std::ranges::copy(glyph_widths(word), std::back_inserter(widths));
  return widths;
}

const std::string alef = "\u05d0";
const std::string vav = "\u05d5";
const std::string salam = "\u0633\u0644\u0627\u0645";

TEST(TextDirection, DigitsRunFromTheLeftWithinARightToLeftLine) {
  EXPECT_EQ(glyph_widths(alef + vav + " 147"), widths_in_a_row({"1", "4", "7", vav, alef}));
  EXPECT_EQ(glyph_widths(salam + " \u0661\u0667"), widths_in_a_row({"\u0661", "\u0667", salam}));
}

TEST(TextDirection, EachWordRunsItsOwnWay) {
  EXPECT_EQ(glyph_widths(alef + " Wi " + vav), widths_in_a_row({vav, "W", "i", alef}));
  EXPECT_EQ(glyph_widths("W " + alef + vav + " i"), widths_in_a_row({"W", vav, alef, "i"}));
}

TEST(TextDirection, ArabicJoinsAfterAnyOtherScript) {
  EXPECT_EQ(glyph_widths("W " + salam), widths_in_a_row({"W", salam}));
  EXPECT_EQ(glyph_widths(alef + " " + salam), widths_in_a_row({salam, alef}));
}

}  // namespace
}  // namespace ved::test
