#include "editor/edits/svg_snippets.hpp"

namespace ved::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string square_with(const std::string& attributes) {
  return "<rect width='20' height='20' " + attributes + "/>";
}

std::string square_color(const std::string& attributes, const std::string& before = "") {
  return FlatPage(before + square_with(attributes)).color_at(9, 9);
}

TEST(SvgStyles, WhatIsNotUnderstoodLeavesTheEarlierStanding) {
  const std::string figma = "style='fill:#2563EB;fill:color(display-p3 0.1451 0.3882 0.9216)'";
  EXPECT_EQ(square_color(figma), "2563eb");
  EXPECT_THAT(FlatPage(square_with(figma)).notes, testing::IsEmpty());
  EXPECT_EQ(square_color("fill='red'", "<style>rect { fill: shiny !important }</style>"), "ff0000");
  EXPECT_EQ(square_color("opacity='0' style='opacity: much'"), "ffffff");
  EXPECT_EQ(square_color("transform='translate(50)' style='transform: warp(2)'"), "ffffff");
  EXPECT_NEAR(
      FlatPage("<path d='M0 50H100' stroke='red' stroke-width='4' style='stroke-width:-1'/>")
          .area_of("ff0000"),
      400, 1e-9);
  EXPECT_THAT(FlatPage(square_with("fill='shiny'")).notes, ElementsAre(HasSubstr("1 value")));
}

TEST(SvgStyles, KeywordsReachBackToTheParentOrTheStart) {
  const auto in_red = [](const std::string& value) {
    return FlatPage("<g fill='red'>" + square_with("fill='blue' style='fill:" + value + "'") +
                    "</g>")
        .color_at(9, 9);
  };
  EXPECT_EQ(in_red("inherit"), "ff0000");
  EXPECT_EQ(in_red("unset"), "ff0000");
  EXPECT_EQ(in_red("initial"), "000000");
  EXPECT_EQ(in_red("light-dark(rgb(218, 232, 252), rgb(29, 41, 59))"), "dae8fc");
}

TEST(SvgStyles, VariablesHaveTheirValueOrTheirFallback) {
  EXPECT_EQ(square_color("fill='var(--fill-0, #2563EB)'"), "2563eb");
  const std::string sheet = "<style>:root { --Main: var(--deep); --deep: lime; --b: 255 }</style>";
  EXPECT_EQ(square_color("fill='var(--Main, red)'", sheet), "00ff00");
  EXPECT_EQ(square_color("fill='var(--main, red)'", sheet), "ff0000");
  EXPECT_EQ(square_color("style='fill: VAR(--no, rgb(0, 0, var(--b)))'", sheet), "0000ff");
  EXPECT_EQ(square_color("style='fill: var(--deep); --deep: blue'", sheet), "0000ff");
  EXPECT_EQ(square_color("style='fill: var(--Main); --deep: blue'", sheet), "00ff00");
  EXPECT_EQ(square_color("style='--a: var(--a); fill: var(--a, red)'"), "ff0000");
  EXPECT_EQ(FlatPage("<defs>" + square_with("id='a' fill='var(--c)'") +
                     "</defs><use href='#a' style='--c: teal'/>")
                .color_at(9, 9),
            "008080");
  std::string doubling = "--0:;";
  for (int i = 1; i < 60; ++i) doubling += fmt::format("--{0}:var(--{1})var(--{1});", i, i - 1);
  EXPECT_THAT(refusal_of(square_with("style='" + doubling + "fill:var(--59)'")),
              HasSubstr("repeat too much"));
}

TEST(SvgStyles, TransformsTurnAboutTheirOrigin) {
  const auto bar = [](const std::string& style) {
    return FlatPage("<rect x='60' y='45' width='30' height='10' style='" + style + "'/>");
  };
  for (const char* origin : {"50px 50px", "center", "50%"})
    EXPECT_EQ(
        bar(fmt::format("transform: rotate(90deg); transform-origin: {}", origin)).color_at(50, 85),
        "000000");
  const std::string own = "transform-box: fill-box; transform: ";
  EXPECT_EQ(bar(own + "rotate(.25turn); transform-origin: center").color_at(75, 62), "000000");
  EXPECT_EQ(bar(own + "scale(2); transform-origin: bottom right").color_at(31, 36), "000000");
  EXPECT_EQ(bar(own + "scale(.5)").color_at(74, 49), "000000");
  EXPECT_EQ(bar(own + "translateY(-200%)").color_at(61, 26), "000000");
}

TEST(SvgStyles, TheLanguageIsEnglish) {
  const auto chosen = [](const std::string& languages) {
    return FlatPage("<switch>" + square_with("fill='blue' systemLanguage='" + languages + "'") +
                    square_with("fill='red'") + "</switch>")
        .color_at(9, 9);
  };
  EXPECT_EQ(chosen("de, EN-us"), "0000ff");
  EXPECT_EQ(chosen("enm"), "ff0000");
  EXPECT_EQ(chosen(""), "ff0000");
  EXPECT_EQ(square_color("systemLanguage='fr'"), "ffffff");
}

TEST(SvgEntities, TheyHoldValuesOrElements) {
  const std::string doctype = R"(<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
      <!-- <!ENTITY red "blue"> -->
      <!ENTITY st0 'font-family:"A";fill:&red;;'> <!ENTITY red "&#35;FF0000"> <!ENTITY red "lime">
      <!ENTITY square "<rect width='20' height='20' fill='&red;'/>">]>)";
  EXPECT_EQ(FlatPage(R"(<rect width="20" height="20" style="&st0;"/>)", doctype).color_at(9, 9),
            "ff0000");
  EXPECT_EQ(FlatPage("<style>rect { &st0; }</style>" + square_with(""), doctype).color_at(9, 9),
            "ff0000");
  const FlatPage covered("&square;<rect width='20' height='5'/>", doctype);
  EXPECT_NEAR(covered.area_of("ff0000"), 300, 1e-9);
}

TEST(SvgEntities, RefusesThoseThatMultiply) {
  const auto refusal = [](const std::string& entities) {
    return error_of([&] { parse_svg("<!DOCTYPE svg [" + entities + "]><svg>&e0;</svg>"); });
  };
  EXPECT_THAT(refusal("<!ENTITY e0 '&e0;'>"), HasSubstr("uses itself"));
  std::string doubling = "<!ENTITY e40 '" + std::string(1000, ' ') + "'>";
  for (int i = 0; i < 40; ++i) doubling += fmt::format("<!ENTITY e{0} '&e{1};&e{1};'>", i, i + 1);
  EXPECT_THAT(refusal(doubling), HasSubstr("expand to more than 16,777,216 bytes"));
}

}  // namespace
}  // namespace ved::test
