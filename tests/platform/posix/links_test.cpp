#include "ved/platform/links.hpp"

#include <gtest/gtest.h>

#include "support/sandbox.hpp"

namespace ved {

TEST(Links, OneThatLeadsOutOfAFolderIsNoticedAnywhereOnTheWay) {
  const test::Sandbox box;
  const Path folder = box / "models";
  box.write("models/own/a.txt", "");
  std::filesystem::create_symlink(box.write("private/a.txt", ""), folder / "file.txt");
  std::filesystem::create_directory_symlink("../private", folder / "out");
  std::filesystem::create_directory_symlink("own", folder / "in");
  EXPECT_TRUE(stays_in_folder(folder, "own/a.txt"));
  EXPECT_TRUE(stays_in_folder(folder, "in/a.txt"));
  EXPECT_TRUE(stays_in_folder(folder, "missing.txt"));
  EXPECT_FALSE(stays_in_folder(folder, "file.txt"));
  EXPECT_FALSE(stays_in_folder(folder, "out/a.txt"));
  EXPECT_FALSE(stays_in_folder(folder, "../private/a.txt"));
}

}  // namespace ved
