#include <gtest/gtest.h>

#include "ved/editor/editor.hpp"
#include "ved/editor/script.hpp"
#include "ved/model/measure.hpp"

namespace ved {
namespace {

/// The lowest point of each object after the script.
std::vector<double> bottoms_after(std::string_view script) {
  Editor editor;
  run_script(editor, script);
  std::vector<double> bottoms;
  for (const Object& object : editor.scene().objects) bottoms.push_back(bounds(object.mesh).min.y);
  return bottoms;
}

}  // namespace

TEST(Drop, LandsOnWhatIsBelowOrOnTheFloor) {
  EXPECT_EQ(bottoms_after("add.cube\ncursor at=190,900,0\nadd.cube size=100\ndrop")[1], 200);
  EXPECT_EQ(bottoms_after("add.cube\ncursor at=250,900,0\nadd.cube size=100\ndrop")[1], 0);
}

TEST(Drop, RestsOnAPeakAndAcrossARidge) {
  EXPECT_NEAR(bottoms_after("add.pyramid\ncursor at=10,900,20\nadd.cube\ndrop")[1], 200, 1e-9);
  EXPECT_NEAR(
      bottoms_after("add.cube\nrotate by=0,0,45\ncursor at=0,900,0\nadd.cube size=50\ndrop")[1],
      200 * std::sqrt(2), 1e-9);
}

TEST(Drop, TouchesASlopeOrSinksIntoIt) {
  const std::string scene =
      "add.plane size=2000\nrotate by=0,0,45\ncursor at=0,900,0\nadd.cube size=100\n";
  EXPECT_NEAR(bottoms_after(scene + "drop")[1], 50, 1e-6);
  EXPECT_NEAR(bottoms_after(scene + "drop sink=yes")[1], -50, 1e-6);
}

TEST(Drop, WhatIsBuriedRisesButACeilingIsNoGround) {
  EXPECT_EQ(bottoms_after("add.cube\nadd.cube size=50\ndrop")[1], 200);
  EXPECT_EQ(
      bottoms_after("cursor at=0,900,0\nadd.cube\ncursor at=0,300,0\nadd.cube size=50\ndrop")[1],
      0);
}

TEST(Drop, ObjectsThatTouchFallAsOneAndOthersPileUp) {
  const std::string tree = "cursor at=0,500,0\nadd.cube size=100\ncursor at=0,700,0\nadd.cube\n";
  EXPECT_EQ(bottoms_after(tree + "cursor at=0,2000,0\nadd.cube\nselect.objects ids=0..2\ndrop"),
            (std::vector<double>{0, 50, 450}));
}

}  // namespace ved
