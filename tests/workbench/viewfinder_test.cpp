#include "on_a_cube.hpp"

namespace ved {

class InTheViewfinder : public test::OnACube {
 protected:
  void SetUp() override {
    OnACube::SetUp();
    desk.run({"camera.add at=0,0,1000 look-at=0,0,0 fov=90", "clip.add seconds=2 loop=no",
              "clip.time at=2"});
    outside = view();
    desk.keys({"9"});
  }

  Viewpoint& view() { return bench.views.viewpoint(ViewId::main); }

  void frame(bool is_dragged = false) {
    bench.viewfinder.update(is_dragged);
    desk.finish_job();
  }

  Vec3 eye_at(double time) const {
    return camera_view(bench.work().scene, ObjectId(1), {ClipId(0), time}).eye;
  }

  Viewpoint outside;
};

TEST_F(InTheViewfinder, LookingIsNoEditAndLeavingRestoresTheView) {
  const std::size_t logged = bench.editor().log().size();
  frame();
  const Camera camera = bench.views.camera(ViewId::main);
  EXPECT_NEAR(desk.at({0, 1000, 0}).pixel.y, 0, 1e-6);
  EXPECT_NEAR(camera.focal, camera.size.height / 2.0, 1e-6);
  desk.keys({"9"});
  EXPECT_EQ(view(), outside);
  EXPECT_EQ(bench.editor().log().size(), logged);
}

TEST_F(InTheViewfinder, FlyingSetsAKeyAsOneStepToUndo) {
  view().orbit({0, -90, 0});
  frame(true);
  EXPECT_EQ(eye_at(2), Vec3(0, 0, 1000));
  frame();
  frame();
  view().set_distance(500);
  frame();
  EXPECT_EQ(eye_at(2), Vec3(500, 0, 0));
  EXPECT_EQ(eye_at(0), Vec3(0, 0, 1000));
  desk.keys({"Ctrl+Z"});
  frame();
  EXPECT_EQ(eye_at(2), Vec3(0, 0, 1000));
  EXPECT_EQ(view().angles, Vec3(0));
}

TEST_F(InTheViewfinder, PlayingFollowsTheCutsAndIgnoresTheMouse) {
  desk.run(
      {"camera.add at=900,0,0 look-at=0,0,0", "clip.time at=1", "camera.cut", "clip.time at=0"});
  const Scene before = bench.work().scene;
  desk.keys({"F9"});
  view().orbit({10, 0, 0});
  frame();
  EXPECT_EQ(view().distance, 1000);
  bench.update(1.5);
  frame();
  EXPECT_EQ(view().distance, 900);
  EXPECT_EQ(bench.work().scene, before);
}

TEST_F(InTheViewfinder, AClickOnItsMarkSelectsACamera) {
  desk.keys({"9"});
  desk.run({"clip.use", "camera.set at=400,0,0 look-at=900,0,0", "select.none"});
  desk.click({400, 0, 0});
  EXPECT_TRUE(bench.work().selection.parts.contains(ObjectId(1)));
}

TEST_F(InTheViewfinder, ErasingTheLastCameraLeavesIt) {
  desk.run({"erase"});
  frame();
  EXPECT_FALSE(bench.viewfinder.camera());
}

}  // namespace ved
