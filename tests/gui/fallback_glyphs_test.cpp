#include "gui/backend/fallback_glyphs.hpp"

#include <gtest/gtest.h>

#include "gui/widgets/theme.hpp"
#include "paper.hpp"
#include "ved/base/unicode.hpp"

// The shapes that are expected are those in Unicode's code charts.

namespace ved::gui {
namespace {

class Lettering : public testing::Test {
 protected:
  Lettering() {
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {1000, 1000};
    work_without_back_end();
  }

  /// White on black, in the usual font or another of the theme's.
  Image picture_of(const std::string& text, ImFont* Theme::*font = nullptr) {
    for (int frame = 0; frame < 3; ++frame) {
      theme_.use(choice_);
      ImGui::NewFrame();
      ImDrawList& list = *ImGui::GetForegroundDrawList();
      list.AddRectFilled({0, 0}, {1000, 1000}, IM_COL32_BLACK);
      if (font != nullptr) push_font(theme_.*font);
      list.AddText({10, 10}, IM_COL32_WHITE, text.data(), text.data() + text.size());
      if (font != nullptr) ImGui::PopFont();
      ImGui::Render();
    }
    EXPECT_FALSE(frame_lacks_glyphs());
    paper_.take_frame(painter_);
    return paper_.image;
  }

  PixelBox ink_of(const std::string& text, ImFont* Theme::*font = nullptr) {
    const Image picture = picture_of(text, font);
    PixelBox ink;
    for (int y = 0; y < picture.size.height; ++y) {
      for (int x = 0; x < picture.size.width; ++x)
        if (paper_.red(x, y) > 60) ink.add({x, y, x + 1, y + 1});
    }
    return ink;
  }

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(),
                                                                  ImGui::DestroyContext};
  Painter painter_;
  Theme theme_;
  ThemeChoice choice_{.scale = 2};
  Paper paper_{{120, 70}};
};

TEST_F(Lettering, ChineseAndJapaneseComeFromTheSystemInEveryFont) {
  for (ImFont* Theme::*font :
       std::array<ImFont * Theme::*, 4>{nullptr, &Theme::bold, &Theme::title, &Theme::mono}) {
    for (const char* level_stroke : {"一", "ー"}) {
      const PixelBox ink = ink_of(level_stroke, font);
      EXPECT_GT(ink.width(), 15);
      EXPECT_LT(ink.height(), 6);
    }
    const PixelBox upright_stroke = ink_of("丨", font);
    const PixelBox capital = ink_of("H", font);
    EXPECT_LT(upright_stroke.width(), 6);
    EXPECT_NEAR(upright_stroke.top, capital.top, 5);
    EXPECT_NEAR(upright_stroke.bottom, capital.bottom, 5);
  }
}

TEST_F(Lettering, RomanianAndVietnameseLettersMatchTheirPlainOnes) {
  const PixelBox s = ink_of("s");
  const PixelBox with_comma_below = ink_of("ș");
  EXPECT_NEAR(with_comma_below.top, s.top, 1);
  EXPECT_NEAR(with_comma_below.width(), s.width(), 1);
  EXPECT_GT(with_comma_below.bottom, s.bottom + 3);

  const PixelBox with_circumflex = ink_of("ê");
  const PixelBox with_dot_below_too = ink_of("ệ");
  EXPECT_NEAR(with_dot_below_too.top, with_circumflex.top, 1);
  EXPECT_GT(with_dot_below_too.bottom, with_circumflex.bottom + 3);
}

TEST_F(Lettering, LettersFollowTheInterfacesSize) {
  const int large = ink_of("一").width();
  choice_.scale = 1;
  EXPECT_NEAR(ink_of("一").width(), large / 2.0, 1.5);
}

TEST_F(Lettering, WhatNoFontHasIsAQuestionMark) {
  const PixelBox mark = ink_of("?");
  // Unicode keeps U+FDD0 free for ever.
  for (const std::string& text : {std::string("\uFDD0"), std::string("\x02")}) {
    const PixelBox ink = ink_of(text);
    EXPECT_NEAR(ink.width(), mark.width(), 1);
    EXPECT_NEAR(ink.height(), mark.height(), 1);
  }
}

TEST_F(Lettering, LettersStillShowAfterThousandsOfOthers) {
  choice_.scale = 1;
  const Image first = picture_of("箱");
  for (char32_t letter = U'一'; letter < U'一' + 7500;) {
    std::string page;
    for (int i = 1; i <= 2500; ++i) {
      append_utf8(page, letter++);
      if (i % 50 == 0) page += '\n';
    }
    picture_of(page);
  }
  EXPECT_TRUE(picture_of("箱").pixels == first.pixels);
}

}  // namespace
}  // namespace ved::gui
