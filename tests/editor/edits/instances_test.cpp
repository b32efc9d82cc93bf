#include "ved/model/instances.hpp"

#include "editor/edits/forest.hpp"
#include "ved/io/formats.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {
namespace {

Vec3 center_of(const Scripted& user, int object) {
  Selection one;
  one.add_object(ObjectId(object));
  return selected_bounds(user.scene(), with_descendants(user.scene(), one)).center();
}

TEST(Groups, TakeTheirChildrenAlongUnlessToldNotTo) {
  Scripted user(small_tree + "move by=5,0,0;scale by=2 about=5,0,0;rotate by=0,0,90 about=0,0,0");
  EXPECT_TRUE(same_place(center_of(user, 0), {-4, 5, 0}));
  EXPECT_TRUE(same_place(center_of(user, 1), {-12, 5, 0}));
  EXPECT_EQ(user.selection().size(), 1U);
  user.run("move by=100,0,0 children=no");
  EXPECT_TRUE(same_place(center_of(user, 0), {-4, 5, 0}));
}

TEST(Groups, AreDuplicatedCopiedHiddenAndErasedWhole) {
  Scripted user(small_tree + "duplicate");
  EXPECT_EQ(user.scene().objects[4].rig.parent, ObjectId(5));
  EXPECT_EQ(user.selection().size(), 1U);
  user.run("copy;paste;hide");
  EXPECT_DOUBLE_EQ(volume(user.model()), 3 * small_tree_volume);
  EXPECT_EQ(hidden_parts(user.scene()), "2 hidden objects");
  user.run("select.objects ids=5;erase");
  EXPECT_EQ(user.scene().objects.size(), 6U);
  user.run("select.objects ids=2;erase children=no");
  EXPECT_DOUBLE_EQ(volume(user.model()), 2 * small_tree_volume);
}

TEST(Groups, MoveAsOneBodyWhenEachHasItsOwnPivot) {
  Scripted user(three_trees + "scale by=2 pivot=each");
  EXPECT_TRUE(same_place(center_of(user, 1), {0, 8, 0}));
  EXPECT_TRUE(same_place(center_of(user, 4), {20, 4, 0}));
  EXPECT_NEAR(volume(user.model()), 3 * 8 * small_tree_volume, 1e-6);
  user.run("drop each=yes");
  EXPECT_TRUE(same_place(center_of(user, 2), {0, 8, 0}));
  EXPECT_TRUE(same_place(center_of(user, 3), {10, 8, 0}));
}

TEST(Groups, AnImportOfSeveralObjectsIsOneAndToolsReachItsParts) {
  const Sandbox folder;
  save_scene(Scripted(cube_at("0,0,0") + cube_at("5,0,0")).scene(), folder / "car.obj");
  Editor editor;
  editor.run(Invocation("import").with("file", (folder / "car.obj").string()));
  run_script(editor, "move by=0,10,0\ntriangulate");
  EXPECT_EQ(editor.scene().objects.at(2).name, "car");
  EXPECT_EQ(bounds(editor.scene()).center(), Vec3(2.5, 10, 0));
  EXPECT_EQ(editor.scene().counts().polygons, 24U);
}

TEST(Instances, FollowAnEditOfAnyOneOfThem) {
  Scripted user(three_trees + "select.objects ids=1;scale by=0.5");
  EXPECT_DOUBLE_EQ(volume(user.model()), 3 * (16 + 8));
  user.run("select.objects ids=4;triangulate;color index=5");
  EXPECT_EQ(baked_counts(user.scene()).polygons, 3 * 24U);
  EXPECT_EQ(user.scene().objects[0].mesh.styles[0].color, 5);
  EXPECT_TRUE(user.selection().parts.contains(ObjectId(4)));
  EXPECT_EQ(summarize(user.scene()).faces, 3 * 24U);
}

TEST(Instances, StayWhereTheyAreWhenTheWholeSourceMoves) {
  Scripted user(three_trees + "select.objects ids=2;rotate by=10,20,30;scale by=3;move by=0,0,50");
  EXPECT_TRUE(same_place(center_of(user, 4), {20, 4, 0}));
  EXPECT_NEAR(volume(user.model()), (27 + 2) * small_tree_volume, 1e-6);
}

TEST(Instances, OutliveTheirSource) {
  for (const char* loss : {"select.objects ids=2;erase", "object.erase object=2"}) {
    Scripted user(three_trees + "select.objects ids=3;rotate by=0,30,0;" + loss);
    EXPECT_NEAR(volume(user.model()), 2 * small_tree_volume, 1e-6);
    EXPECT_TRUE(same_place(center_of(user, 1), {20, 4, 0}));
    EXPECT_EQ(instances_in(user.scene()).size(), 1U);
  }
}

TEST(Instances, LookTheSameAfterAnyJoin) {
  for (const char* ids : {"0,1", "2", "2,3", "3,4", "1,5", "0,5", "2,5"}) {
    Scripted user(three_trees + cube_at("0,0,30") + "select.objects ids=" + ids);
    const Mesh before = user.model();
    user.run("join");
    EXPECT_TRUE(same_dots(user.model(), before)) << ids;
    EXPECT_DOUBLE_EQ(volume(user.model()), volume(before)) << ids;
  }
}

TEST(Instances, CutLikeAnyObjectAndShowACutInTheirSource) {
  Scripted wall(
      "add.cube size=20,20,2;add.cube size=2,2,4;instance;move by=5,0,0;"
      "select.objects ids=1,2,0;subtract");
  EXPECT_DOUBLE_EQ(volume(wall.model()), 800 - 2 * 8);
  Scripted house(
      "add.cube size=4;instance;move by=9,0,0;add.cube size=2,2,6 at=0,0,0;"
      "select.objects ids=2,0;subtract");
  EXPECT_DOUBLE_EQ(volume(house.model()), 2 * (64 - 16));
}

TEST(Instances, KeepAPieceThatIsSeparatedFromTheirSource) {
  const Scripted user("add.cube;instance;move by=900,0,0;select.polygons ids=0 object=0;separate");
  EXPECT_EQ(baked_counts(user.scene()).polygons, 12U);
}

TEST(Instances, AreCopiedWithoutTheirSource) {
  Scripted user(three_trees + "select.objects ids=3,4;copy;select.all;erase;paste");
  EXPECT_EQ(bounds(user.scene()).center(), Vec3(15, 4, 0));
  EXPECT_DOUBLE_EQ(volume(user.model()), 2 * small_tree_volume);
  EXPECT_EQ(instances_in(user.scene()).size(), 1U);
}

TEST(Instances, StayOnShowWhenTheSourceIsHiddenButLoseAHiddenPart) {
  const auto shown_volume = [](const Scripted& user) {
    Scene baked = baked_scene(user.scene());
    baked.objects.erase_if([](const Object& object) { return object.hidden; });
    return volume(merged_mesh(baked));
  };
  EXPECT_DOUBLE_EQ(shown_volume(Scripted(three_trees + "object.hide object=2")),
                   2 * small_tree_volume);
  EXPECT_DOUBLE_EQ(shown_volume(Scripted(three_trees + "object.hide object=1")), 3 * 16);
  EXPECT_DOUBLE_EQ(shown_volume(Scripted(three_trees + "object.hide object=3")),
                   2 * small_tree_volume);
}

TEST(Instances, TakeAnotherSourceWhereTheyStand) {
  const Scripted user(three_trees + cube_at("100,100,100") +
                      "select.objects ids=3,4,5;instance.source");
  EXPECT_TRUE(same_place(center_of(user, 4), {20, 1, 0}));
  EXPECT_DOUBLE_EQ(volume(user.model()), small_tree_volume + 3 * 8);
}

TEST(Instances, RefuseCyclesAndWhatExpandsPastTheLimits) {
  Scripted user(three_trees);
  EXPECT_EQ(user.refusal("object.parent object=3 to=1"),
            "Tree 2 would be an instance of something that contains it");
  user.run("select.objects ids=3");
  EXPECT_EQ(user.refusal("scale by=1,0,1"),
            "Tree 2 is an instance, which cannot be pressed flat; make it unique first");
  Scripted nested("add.sphere segments=100 rings=100;array count=100 instances=yes;group");
  EXPECT_NE(nested.refusal("array count=100 instances=yes").find("would pass the limit"),
            std::string::npos);
  Scripted empty("object.add;select.objects ids=0;array count=400 by=1,0,0 instances=yes;group");
  EXPECT_EQ(empty.refusal("array count=400 by=0,1,0 instances=yes"),
            "the instances would expand to more than 100,000 objects");
}

TEST(Instances, PlayTheClipsOfTheirSourceInTheirOwnAxes) {
  Scripted user(small_tree +
                "instance;rotate by=0,90,0;move by=10,0,0;select.objects ids=2;group;"
                "clip.add;clip.time at=0.5;move by=0,100,0;select.objects ids=1;move by=3,0,0;"
                "select.objects ids=3;move by=0,0,-20");
  const Scene pose = posed_scene(user.scene(), {ClipId(0), 0.5});
  EXPECT_TRUE(same_place(bounds(pose.objects[1].mesh).center(), {3, 106, 0}));
  EXPECT_TRUE(same_place(bounds(pose.objects.back().mesh).center(), {10, 6, -23}));
}

/// Sources that are mirrored, morphed, skinned, keyed or made of instances. Each ends up selected.
const std::vector<std::string> lively_sources{
    "add.cube;mirror live=yes;clip.add;clip.time at=0.5;select.dots ids=0;move by=0,90,0;clip.use;"
    "select.objects ids=0",
    small_tree +
        "clip.add;clip.time at=0.5;select.objects ids=1;rotate by=20,30,0;"
        "select.objects ids=2;move by=1,2,3;clip.use",
    three_trees +
        "group;clip.add;clip.time at=0.5;select.objects ids=3;rotate by=0,0,30;clip.use;"
        "select.objects ids=5",
    "add.cube size=2,8,2;subdivide;joint.add at=0,-3,0;joint.add at=0,1,0;select.objects "
    "ids=0;skin;"
    "clip.add;clip.time at=0.5;select.objects ids=2;rotate by=0,0,40;clip.use;select.objects "
    "ids=0"};

TEST(Instances, MoveAsTheirSourceDoesWhetherUniqueOrSavedAndOpened) {
  const Sandbox folder;
  const Affine map{rotation_xyz({0, 30, 20}) * ops::scaling({-2, 2, 2}), {900, 0, 0}};
  for (const std::string& source : lively_sources) {
    SCOPED_TRACE(source);
    Scripted user(source);
    Mesh expected = model_at(user.scene(), 0.5);
    ASSERT_FALSE(same_dots(expected, user.model()));
    Mesh copy = expected;
    ops::transform(copy, ops::all_dots(copy), {map.linear, Vec3(0), map.offset});
    ops::append(expected, copy);
    user.run("instance;scale by=-2,2,2 about=0,0,0;rotate by=0,30,20 about=0,0,0;move by=900,0,0");
    EXPECT_TRUE(same_dots(model_at(user.scene(), 0.5), expected));
    EXPECT_NEAR(volume(model_at(user.scene(), 0.5)) / volume(expected), 1, 1e-9);
    EXPECT_TRUE(same_dots(model_at(baked_scene(user.scene()), 0.5), expected, 1e-5));

    save_scene(user.scene(), folder / "scene.ved");
    EXPECT_TRUE(load_scene(folder / "scene.ved").scene == user.scene());
    save_scene(user.scene(), folder / "scene.glb");
    const Scene read = load_scene(folder / "scene.glb").scene;
    EXPECT_TRUE(same_dots(model_at(read, 0.5), expected, 0.01));
    const bool has_skin = &source == &lively_sources.back();
    EXPECT_EQ(instances_in(read).size(), has_skin ? 0 : instances_in(user.scene()).size());

    user.run("unique");
    EXPECT_TRUE(same_dots(model_at(user.scene(), 0.5), expected, 1e-5));
  }
}

TEST(Instances, KeepAnUnevenStretchWhileTheirPartsTurn) {
  const Affine map{rotation_xyz({0, 30, 20}) * ops::scaling({-1, 3, 0.5}), {900, 0, 0}};
  for (const std::string& source : lively_sources) {
    SCOPED_TRACE(source);
    Scripted user(source);
    Mesh expected = model_at(user.scene(), 0.3);
    Mesh copy = expected;
    ops::transform(copy, ops::all_dots(copy), {map.linear, Vec3(0), map.offset});
    ops::append(expected, copy);
    user.run(
        "instance;scale by=-1,3,0.5 about=0,0,0;rotate by=0,30,20 about=0,0,0;move by=900,0,0");
    const Mesh at_rest = user.model();
    EXPECT_TRUE(same_dots(model_at(baked_scene(user.scene()), 0.3), expected, 1e-5));
    user.run("unique");
    EXPECT_TRUE(same_dots(model_at(user.scene(), 0.3), expected, 1e-5));
    EXPECT_TRUE(same_dots(user.model(), at_rest, 1e-5));
  }
}

TEST(Instances, MoveAsBeforeWhenAStretchedOneTakesOverFromTheirSource) {
  Scripted user(
      "add.cube size=20,40,60;clip.add;clip.time at=0.5;rotate by=0,0,70;clip.use;select.objects "
      "ids=0;"
      "instance;scale by=1,3,1;move by=300,0,0;select.objects ids=0;instance;move by=600,0,0");
  Mesh expected = model_at(user.scene(), 0.3);
  std::erase_if(expected.dots.edit(), [](const Vec3& dot) { return dot.x < 100; });
  user.run("select.objects ids=0;erase");
  EXPECT_TRUE(same_dots(model_at(user.scene(), 0.3), expected, 1e-5));
}

TEST(Instances, ThatAreUniqueNoLongerFollow) {
  const Scripted user(three_trees +
                      "select.objects ids=3;unique;select.objects ids=1;scale by=0.5");
  EXPECT_DOUBLE_EQ(volume(user.model()), small_tree_volume + 2 * (16 + 8));
}

TEST(Instances, ADrawingOnOneLandsOnTheSource) {
  const Scripted user(
      "add.cube;instance;rotate by=0,90,0;move by=1000,0,0;"
      "draw.rectangle at=1000,0,200 width=100 height=100");
  EXPECT_EQ(user.scene().objects.size(), 2U);
  EXPECT_GT(user.scene().objects[0].mesh.polygon_count(), 6U);
}

TEST(Kit, ImportsTheFirstOfAKindAndMakesInstancesOfIt) {
  const Sandbox folder;
  save_scene(Scripted(small_tree).scene(), folder / "tree.ved");
  Editor editor;
  const auto place = [&](const Vec3& at) {
    editor.run(Invocation("kit.place").with("file", (folder / "tree.ved").string()).with("at", at));
  };
  place({0, 10, 0});
  run_script(editor, "object.rename name=Oak\nmove by=-30,0,0");
  editor = Editor(parse_scene(encode_scene(editor.scene(), "a.ved").bytes, "a.ved").scene);
  place({30, 10, 0});
  EXPECT_EQ(editor.scene().objects.size(), 4U);
  EXPECT_EQ(bounds(editor.scene()).min, Vec3(-32, 10, -2));
  EXPECT_EQ(bounds(editor.scene()).max, Vec3(32, 18, 2));
  save_scene(Scripted("add.cube").scene(), folder / "tree.ved");
  place({0, 0, 0});
  EXPECT_EQ(instances_in(editor.scene()).size(), 1U);
}

TEST(Scatter, StandsInstancesOnTheGroundClearOfEverything) {
  const std::string ground =
      "add.cube size=120,2,120 at=0,-1,0;add.cube size=30,20,30 at=30,10,30;";
  const std::string script = small_tree + ground + "select.objects ids=2,3;scatter count=40 seed=";
  const Scripted user(script + "5");
  std::vector<Bounds> boxes = instance_bounds(user.scene());
  boxes.erase(boxes.begin(), boxes.begin() + 5);
  ASSERT_EQ(boxes.size(), 40U);
  for (const Bounds& box : boxes) {
    EXPECT_NEAR(box.min.y, 0, 1e-5);
    EXPECT_NEAR(box.max.y, 8, 2 + 1e-5);
    EXPECT_LT(std::max(std::abs(box.center().x), std::abs(box.center().z)), 60);
    EXPECT_EQ(
        std::ranges::count_if(boxes, [&](const Bounds& other) { return overlap(box, other); }), 1);
    EXPECT_FALSE(overlap(box, bounds(user.scene().objects[4].mesh)));
    EXPECT_FALSE(overlap(box, bounds(user.scene().objects[1].mesh)));
  }
  EXPECT_TRUE(Scripted(script + "5").scene() == user.scene());
  EXPECT_FALSE(Scripted(script + "6").scene() == user.scene());
}

TEST(Scatter, SinksAFootIntoASlopeAndKeepsOffACliff) {
  Scripted user(
      "add.cube size=2;add.cube size=200,2,200 at=0,-1,0;rotate by=0,0,30 about=0,0,0;"
      "select.objects ids=0,1");
  EXPECT_NE(user.refusal("scatter slope=20").find("there is no room on"), std::string::npos);
  user.run("scatter count=10 vary=0 turn=0");
  for (const Bounds& box : instance_bounds(user.scene())) {
    // Its foot reaches the root of 2 from its middle, however it is turned.
    if (box.empty()) continue;
    EXPECT_NEAR(box.min.y, (box.center().x - std::sqrt(2)) / std::sqrt(3), 1e-5);
  }
}

TEST(Scatter, SaysWhenTheGroundIsFull) {
  Scripted user("add.cube size=2 at=50,0,0;add.cube size=10 at=0,0,0;select.objects ids=0,1");
  const Notes notes = user.run("scatter count=100");
  ASSERT_EQ(notes.size(), 1U);
  EXPECT_NE(notes[0].find(fmt::format("only {} of 100", user.selection().size())),
            std::string::npos);
}

}  // namespace
}  // namespace ved::test
