#include "on_a_cube.hpp"
#include "ved/model/measure.hpp"

namespace ved {

class PullTools : public test::OnACube {
 protected:
  void SetUp() override {
    OnACube::SetUp();
    look_at_three_sides();
    desk.run({"select.facing direction=0,1,0"});
    desk.move(desk.at({0, 200, 0}));
  }

  void select_the_front_top_edge() { desk.run({"select.edges ids=4-7"}); }
  double selected_width() { return bench.stage.selection_bounds().size().x; }
};

TEST_F(PullTools, ExtrudeFollowsThePointerAndIsOneStep) {
  desk.keys({"T"});
  desk.move(desk.at({0, 303, 0}));
  EXPECT_EQ(bounds(shown_mesh()).max.y, 300);
  EXPECT_EQ(bounds(desk.mesh()).max.y, 200);
  desk.move(desk.at({0, 398, 0}));
  desk.click({0, 398, 0});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 400.0 * 400 * 600);
  EXPECT_EQ(bench.editor().history().size(), 1U);
}

TEST_F(PullTools, EachTakesATypedAmount) {
  desk.keys({"T", "5", "0", "Enter"});
  EXPECT_EQ(bounds(desk.mesh()).max.y, 250);
  desk.keys({"I", "3", "0", "Enter"});
  EXPECT_EQ(selected_width(), 340);
  desk.keys({"Ctrl+Z", "Ctrl+Z"});
  select_the_front_top_edge();
  desk.keys({"B", "4", "0", "Enter"});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 400.0 * (400 * 400 - 40 * 40 / 2.0));
  desk.keys({"Ctrl+Z", "Ctrl+R", "3", "Enter"});
  EXPECT_EQ(desk.mesh().polygon_count(), 4 * 4 + 2U);
  desk.keys({"Ctrl+Z", "Ctrl+R", "Page Down", "Page Down", ".", "5", "Enter"});
  EXPECT_EQ(std::abs(desk.mesh().dots[8].x), 100);
}

TEST_F(PullTools, EachIsCanceledWithoutATrace) {
  for (const char* key : {"T", "I", "B", "Ctrl+R"}) {
    desk.keys({key});
    desk.move(desk.at({60, 260, 0}));
    EXPECT_GT(shown_mesh().polygon_count(), 6U) << key;
    desk.keys({"Escape"});
    EXPECT_EQ(shown_mesh().polygon_count(), 6U) << key;
    EXPECT_FALSE(bench.work().selection.empty());
    desk.move(desk.at({0, 200, 0}));
  }
  EXPECT_EQ(bench.editor().history().size(), 0U);
}

TEST_F(PullTools, ItOpensWithItsLastValue) {
  desk.keys({"T", "7", "Enter", "T", "Enter"});
  EXPECT_EQ(bounds(desk.mesh()).max.y, 214);
}

TEST_F(PullTools, InsetStopsAtItsLimit) {
  desk.keys({"I"});
  desk.move({.pixel = {-3000, 0}});
  desk.keys({"Enter"});
  EXPECT_GT(selected_width(), 0);
  EXPECT_LE(selected_width(), 20);
}

TEST_F(PullTools, ATypedAmountPastTheLimitIsNamedAndCanBeTypedAgain) {
  desk.keys({"I", "5", "0", "0", "Enter"});
  EXPECT_NE(bench.prompts.message.text.find("less than 200"), std::string::npos);
  desk.keys({"Backspace", "Enter"});
  EXPECT_EQ(selected_width(), 300);
}

TEST_F(PullTools, OnASmallCubeItOpensWithAValueThatWorks) {
  desk.run({"add.cube size=30", "select.facing direction=0,1,0"});
  for (const char* key : {"I", "B"}) {
    const std::size_t before = bench.work().scene.counts().polygons;
    desk.keys({key, "Enter"});
    EXPECT_GT(bench.work().scene.counts().polygons, before) << key;
    desk.keys({"Ctrl+Z"});
  }
}

TEST_F(PullTools, WhereNoAmountWorksItsFormOpens) {
  desk.keys({"Ctrl+A", "I"});
  EXPECT_EQ(bench.prompts.form.value().command->id, "inset");
  EXPECT_TRUE(bench.prompts.message.is_error);
}

TEST_F(PullTools, EExtrudesFacesAndErasesDots) {
  desk.keys({"E", "1", "0", "Enter"});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 400.0 * 400 * 410);
  desk.keys({"Escape", "E"});
  EXPECT_EQ(desk.mesh().dot_count(), 11U);
}

TEST_F(PullTools, TheArrowExtrudes) {
  desk.keys({"Alt+T"});
  bench.stage.sketch(ViewId::main);
  desk.finish_job();
  desk.drag(desk.at({0, 260, 0}), desk.at({0, 360, 0}));
  EXPECT_EQ(bounds(desk.mesh()).max.y, 300);
}

TEST_F(PullTools, TheirToolsDragWhatIsUnderThePointer) {
  desk.keys({"Escape", "Alt+T"});
  desk.drag(desk.at({200, 0, 0}), desk.at({300, 0, 0}));
  EXPECT_EQ(bounds(desk.mesh()).max.x, 300);
  desk.keys({"Ctrl+Z", "Escape", "Alt+I"});
  desk.drag(desk.at({0, 0, 200}), desk.at({100, 0, 200}));
  EXPECT_EQ(desk.mesh().polygon_count(), 10U);
  desk.keys({"Ctrl+Z", "Escape", "Alt+B"});
  desk.drag(desk.at({0, 200, 200}), desk.at({0, 100, 200}));
  EXPECT_EQ(desk.mesh().polygon_count(), 7U);
  desk.keys({"Ctrl+Z", "Escape", "Alt+J"});
  desk.drag(desk.at({0, 200, 200}), desk.at({100, 200, 200}));
  EXPECT_EQ(desk.mesh().dots[8].x, 100);
}

TEST_F(PullTools, AnExtrusionSnapsToTheLevelOfADot) {
  desk.run({"dot.add at=500,333,0", "select.facing direction=0,1,0"});
  bench.settings.options.snap_dots = true;
  desk.keys({"T"});
  desk.move(desk.at({500, 333, 0}));
  desk.keys({"Enter"});
  EXPECT_DOUBLE_EQ(volume(desk.mesh()), 400.0 * 400 * 533);
}

}  // namespace ved
