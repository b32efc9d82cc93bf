#include "ved/target/fit.hpp"
#include "editor/edits/animated.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/target_check.hpp"

namespace ved::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Fit : public testing::Test {
 protected:
  /// Fits to a target of these lines, after which the check must find no error.
  Notes fit(Scripted& user, const std::string& lines) {
    Notes notes = user.run(command(lines));
    const Scene& scene = user.scene();
    for (const TargetFinding& found : check_for_target(scene, document_target(scene, {}).value()))
      EXPECT_EQ(found.finding.severity, ops::Severity::remark) << found.finding.message;
    for (const Object& object : scene.objects) {
      for (const ops::Finding& finding : ops::check(object))
        EXPECT_EQ(finding.severity, ops::Severity::remark) << finding.message;
    }
    return notes;
  }

  std::string command(const std::string& lines) {
    return "fit-target name=" + value_text(box_.write("small.target", lines).string());
  }

  Sandbox box_;
};

TEST_F(Fit, LeavesAModelThatPassesAsItIs) {
  Scripted user("add.cube;triangulate;target name=gba");
  const Scene before = user.scene();
  EXPECT_THAT(user.run("fit-target"), ElementsAre(HasSubstr("fits already")));
  EXPECT_TRUE(user.scene() == before);
}

TEST_F(Fit, MergesBeforeItDecimatesInOneUndoStep) {
  Scripted user("add.cube;triangulate");
  const Scene before = user.scene();
  EXPECT_THAT(fit(user, "max-polygons = 10"), Contains(HasSubstr("merged 12 polygons into 6")));
  EXPECT_TRUE(is_solid(user.model(), cube_volume));
  user.run("undo");
  EXPECT_TRUE(user.scene() == before);
}

TEST_F(Fit, DropsWhatIsInsideUnlessAClipBringsItOut) {
  const std::string nested = "add.cube size=400;add.cube size=100;add.cube size=50;";
  Scripted still(nested);
  EXPECT_THAT(fit(still, "max-polygons = 12"),
              Contains(HasSubstr("dropped 12 faces that cannot be seen")));
  Scripted moving(nested + "clip.add;clip.time at=0.5;move by=600,0,0;clip.use");
  fit(moving, "max-polygons = 12");
  EXPECT_EQ(moving.scene().objects[1].mesh.polygon_count(), 0);
  EXPECT_TRUE(is_solid(moving.scene().objects[2].mesh, 50 * 50 * 50));
  EXPECT_TRUE(same_place(posed_center(moving, 2, 0.5), {600, 0, 0}));
}

TEST_F(Fit, KeepsWhatShowsThroughTheBacksOfARoomsWalls) {
  Scripted user("add.cube size=400;flip;add.cube size=100;triangulate");
  EXPECT_THAT(fit(user, "max-polygons = 12"), Not(Contains(HasSubstr("dropped"))));
  EXPECT_TRUE(is_solid(user.scene().objects[1].mesh, 100 * 100 * 100));
}

TEST_F(Fit, DecimatesLittleFurtherThanTheBytesNeed) {
  Scripted user("add.sphere radius=300 segments=24 rings=12");
  fit(user, "max-bytes = 2000");
  const auto meters = budget_meters(user.scene(), document_target(user.scene(), {}).value());
  EXPECT_GT(std::ranges::find(meters, "bytes", &BudgetMeter::label)->used, 1800);
  const double ball = 4 * std::numbers::pi / 3 * 300 * 300 * 300;
  EXPECT_NEAR(volume(user.model()), ball, 0.12 * ball);
}

TEST_F(Fit, CountsTheFramesOfTheDocumentsClipAndTheirReach) {
  Scripted user(
      "add.sphere radius=300;clip.add name=go;clip.time at=0.5;move by=3000,0,0;clip.use;"
      "export.set clip=go frames=4");
  fit(user, "max-bytes = 2000\nrange = 1000");
  // Each frame takes 6 bytes for a dot, and the furthest dot is at about 3300.
  EXPECT_LE(user.model().dot_count() * 6 * 4, 2000);
  EXPECT_EQ(user.scene().export_settings.at("scale"), "0.25");
  EXPECT_THAT(user.refusal("export.set clip=stay"), HasSubstr("no clip"));
}

TEST_F(Fit, DropsUnusedColorsBeforeFaces) {
  Scripted user("add.cube");
  fit(user, "max-bytes = 400\ntables = dots, polygons, colors, ramps");
  EXPECT_TRUE(is_solid(user.model(), cube_volume));
}

TEST_F(Fit, ScalesTheExportAndNotTheModel) {
  Scripted user("add.cube size=400");
  fit(user, "word-bits = 8");
  // 200 is over 127, and 100 is not.
  EXPECT_EQ(user.scene().export_settings, (SettingTexts{{"scale", "0.5"}}));
  EXPECT_TRUE(is_solid(user.model(), cube_volume));
}

TEST_F(Fit, SplitsFacesWithTooManyCornersInFewPieces) {
  Scripted user("add.cylinder segments=24 radius=1000");
  fit(user, "max-corners = 16");
  EXPECT_EQ(user.model().polygon_count(), 24 + 2 * 2);
  EXPECT_TRUE(is_solid(user.model()));
}

TEST_F(Fit, GivesUpOnlyTheDotsThatAreTooMany) {
  Scripted user("add.cylinder segments=40 radius=1000 height=2000");
  fit(user, "max-dots = 60");
  EXPECT_EQ(user.model().dot_count(), 60);
  EXPECT_TRUE(is_solid(user.model()));
}

TEST_F(Fit, MakesLetteringFlatRatherThanBreakItUp) {
  Scripted user("add.text text=EFE");
  const Mesh before = user.model();
  const double front = volume(before) / bounds(before).size().z;
  EXPECT_THAT(fit(user, fmt::format("max-dots = {}", before.dot_count() / 2)),
              Contains(HasSubstr("flat, to keep its outline")));
  EXPECT_EQ(bounds(user.model()).size().z, 0);
  EXPECT_NEAR(area(user.model()) / front, 2, 1e-6);
}

TEST_F(Fit, FlatLetteringKeepsTheColorOfEachSide) {
  for (const double painted_side : {1, -1}) {
    Scripted user(
        fmt::format("add.text text=EFE;select.mode to=polygons;"
                    "select.facing direction=0,0,{} angle=10;color rgb=ff0000;select.none",
                    painted_side));
    EXPECT_THAT(fit(user, fmt::format("max-dots = {}", user.model().dot_count() / 2)),
                Contains(HasSubstr("flat, to keep its outline")));
    const Mesh mesh = user.model();
    for (const PolygonId id : mesh.polygon_ids()) {
      EXPECT_EQ(user.scene().palette[mesh.styles[id].color].color == Rgb::from_hex(0xff0000),
                unit_normal({mesh, id}).z * painted_side > 0);
    }
  }
}

TEST_F(Fit, AFlatSheetKeepsTheDotsThatItsShapeMoves) {
  Scripted user(
      "add.plane size=400 segments=8;clip.add;clip.time at=0.5;select.dots ids=40;"
      "move by=0,200,0;clip.use");
  fit(user, "max-polygons = 30");
  EXPECT_NEAR(bounds(posed(user, 0, 0.5)).size().y, 200, 20);
  EXPECT_NEAR(bounds(user.model()).size().y, 0, 20);
}

TEST_F(Fit, FailsWithTheCauseAndChangesNothing) {
  Scripted user("add.cube");
  EXPECT_THAT(user.refusal("fit-target"), HasSubstr("no target"));
  EXPECT_THAT(user.refusal(command("max-dots = 2")), HasSubstr("dots, over the budget of 2"));
}

TEST_F(Fit, StopsWhenCanceled) {
  const Scripted user("add.sphere segments=24 rings=12;target name=amiga");
  Progress progress;
  progress.cancel();
  EXPECT_THROW(fit_to_target(user.scene(), {}, &progress), Canceled);
}

}  // namespace
}  // namespace ved::test
