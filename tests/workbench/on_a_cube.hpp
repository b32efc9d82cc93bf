#pragma once

#include <gtest/gtest.h>

#include "support/desk.hpp"
#include "support/shapes.hpp"
#include "ved/editor/script.hpp"

namespace ved::test {

/// The manual's cube, 400 wide, seen from the front.
class OnACube : public testing::Test {
 protected:
  void SetUp() override {
    desk.bench.replace_document({Editor(scene_of(manual_cube()))});
    bench.views.viewpoint(ViewId::main).look_from(Side::front);
  }

  /// Whatever the mouse did, its command lines must make the same document.
  void TearDown() override {
    Editor replay(scene_of(manual_cube()));
    run_script(replay, script_of(bench.editor().log()));
    EXPECT_TRUE(replay.scene() == bench.work().scene);
  }

  void look_at_three_sides() { bench.views.viewpoint(ViewId::main).angles = showcase_angles; }
  const Mesh& shown_mesh() const { return bench.shown().scene.objects.at(0).mesh; }

  Desk desk;
  Workbench& bench = desk.bench;
};

}  // namespace ved::test
