#include "gui/backend/painter.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "gui/backend/texture.hpp"
#include "headless.hpp"
#include "paper.hpp"

namespace ved::gui {
namespace {

class Painting : public testing::Test {
 protected:
  void paint(const std::function<void(ImDrawList&)>& draw) {
    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.Flags = ImDrawListFlags_None;
    draw(list);
    ImGui::Render();
    paper_.take_frame(window_.painter);
  }

  test::Headless window_;
  Paper paper_{{300, 100}};
};

constexpr Pixel gray(std::uint8_t level, std::uint8_t alpha = 255) {
  return to_pixel({level, level, level}, alpha);
}

TEST_F(Painting, TrianglesThatMeetBlendEachPixelOnce) {
  std::mt19937 random(1);
  const std::array<ImVec2, 4> corners{{{10.5, 10.5}, {290.5, 10.5}, {290.5, 90.5}, {10.5, 90.5}}};
  for (int round = 0; round < 20; ++round) {
    const ImVec2 hub(11 + random() % 1100 / 4.0F, 11 + random() % 300 / 4.0F);
    paint([&](ImDrawList& list) {
      list.AddRectFilled({0, 0}, {300, 100}, gray(100));
      for (int i = 0; i < 4; ++i)
        list.AddTriangleFilled(hub, corners[i], corners[(i + 1) % 4], gray(200, 51));
    });
    for (int y = 0; y < 100; ++y) {
      for (int x = 0; x < 300; ++x)
        ASSERT_EQ(paper_.red(x, y), x >= 10 && x < 290 && y >= 10 && y < 90 ? 120 : 100);
    }
  }
}

TEST_F(Painting, ColorsRunEvenlyBetweenCornersWithinTheClipBox) {
  paint([](ImDrawList& list) {
    list.PushClipRect({0, 0}, {200, 100});
    list.AddRectFilledMultiColor({0.5, 0}, {255.5, 50}, gray(0), gray(255), gray(255), gray(0));
    list.AddRectFilledMultiColor({0, 50.5}, {300, 100.5}, gray(0), gray(0), gray(250), gray(250));
    list.PopClipRect();
  });
  for (int x = 0; x < 300; ++x) ASSERT_EQ(paper_.red(x, 20), x < 200 ? x : 0);
  for (int y = 50; y < 100; ++y) ASSERT_EQ(paper_.red(150, y), (y - 50) * 5);
}

TEST_F(Painting, PicturesAreSharpOrSmoothAndOutliveTheirTextures) {
  const Image picture{{2, 1}, {gray(40), gray(240)}};
  paint([&](ImDrawList& list) {
    Texture sharp;
    Texture smooth;
    sharp.upload(picture, Filter::sharp);
    smooth.upload(picture, Filter::smooth);
    list.AddImage(sharp.id(), {127, 0}, {129, 1});
    list.AddImage(sharp.id(), {0, 10}, {200, 20});
    list.AddImage(smooth.id(), {0.5, 30}, {200.5, 40});
  });
  EXPECT_EQ(std::pair(paper_.red(127, 0), paper_.red(128, 0)), std::pair(40, 240));
  for (int x = 0; x < 200; ++x) {
    ASSERT_EQ(paper_.red(x, 15), x < 100 ? 40 : 240);
    ASSERT_NEAR(paper_.red(x, 35), std::clamp(40 + 2 * (x - 50), 40, 240), 1);
  }
}

TEST_F(Painting, CornersMayLieAnywhere) {
  paint([](ImDrawList& list) {
    list.AddTriangleFilled({-1e12F, -5}, {1e12F, -5}, {0, 1e12F}, gray(70));
    list.AddTriangleFilled({0, 0}, {NAN, 50}, {90, 90}, gray(255));
    list.AddTriangleFilled({0, 0}, {50, INFINITY}, {90, 90}, gray(255));
    list.AddTriangleFilled({0.5, 0.5}, {40.5, 40.5}, {90.5, 90.5}, gray(255));
  });
  EXPECT_TRUE(
      std::ranges::all_of(paper_.image.pixels, [](Pixel pixel) { return rgb_of(pixel).r == 70; }));
}

TEST(TargetView, CatchesUpWithAViewThatHasStoppedTurning) {
  const auto right_half = [](std::chrono::milliseconds timeout) {
    test::Headless window({1000, 600});
    Workbench& bench = window.desk.bench;
    window.desk.run({"add.torus", "target name=vga"});
    bench.timeouts.for_preview = timeout;
    bench.settings.options.target_preview = true;
    for (int turn = 0; turn < 5; ++turn) {
      bench.views.viewpoint(ViewId::main).orbit({10, 10, 0});
      window.frames(1);
    }
    while (window.interface.wants_frame()) window.frames(1);
    Paper paper({1000, 600});
    paper.take_frame(window.painter);
    const ImRect box = window.interface.views_box();
    const Pixel* row = &paper.image.at(0, static_cast<int>(box.GetCenter().y));
    return std::vector(row + static_cast<int>(box.GetCenter().x),
                       row + static_cast<int>(box.Max.x));
  };
  const std::vector<Pixel> awaited = right_half(std::chrono::hours(1));
  EXPECT_GT(std::set(awaited.begin(), awaited.end()).size(), 3U);
  EXPECT_EQ(right_half({}), awaited);
}

TEST(Painter, PaintingOnlyWhatChangedGivesTheWholePicture) {
  test::Headless window({800, 600});
  window.desk.bench.run(Invocation("add.torus"));
  Paper kept({800, 600});
  Paper fresh({800, 600});
  std::mt19937 random(1);
  const std::array keys{"Left", "Ctrl+Z", "Ctrl+A", "3", "Space", "Escape", "Escape", "Up"};
  for (int round = 0; round < 24; ++round) {
    const ImVec2 place(80 + random() % 400, 120 + random() % 400);
    round % 3 == 0 ? window.click(place) : window.move(place);
    if (round % 3 == 1) window.press(keys[round / 3]);
    kept.take_frame(window.painter);
    window.painter.forget_last_frame();
    ASSERT_EQ(fresh.take_frame(window.painter), fresh.image.pixels.size());
    ASSERT_TRUE(kept.image == fresh.image) << round;
  }
  window.frames(40);
  kept.take_frame(window.painter);
  window.frames(1);
  EXPECT_EQ(kept.take_frame(window.painter), 0U);
}

}  // namespace
}  // namespace ved::gui
