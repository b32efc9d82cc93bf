#include <gtest/gtest.h>

#include <set>

#include "ved/workbench/commands.hpp"

namespace ved {

TEST(OtherNames, EachLeadsToOneCommand) {
  std::set<std::string_view> seen;
  for (const Command& command : all_commands()) {
    for (const std::string_view name : other_names(command))
      EXPECT_TRUE(seen.insert(name).second) << name;
  }
  EXPECT_TRUE(seen.contains("remove doubles"));
}

}  // namespace ved
