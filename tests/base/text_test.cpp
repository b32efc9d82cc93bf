#include "ved/base/text.hpp"

#include <gtest/gtest.h>

namespace ved {

TEST(Text, ReadsNumbersAsPeopleTypeThem) {
  EXPECT_EQ(parse_number(" +1.5e2 "), 150);
  EXPECT_EQ(parse_number(".5"), 0.5);
  EXPECT_EQ(parse_vector("1, -2,3"), Vec3(1, -2, 3));
  for (const char* bad : {"", "nan", "inf", "1e999", "1,5", "+-1", "12x"})
    EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Text, WritesNumbersThatReadBack) {
  EXPECT_EQ(to_text(-0.0), "0");
  EXPECT_EQ(parse_number(to_text(1.0 / 3)), 1.0 / 3);
  EXPECT_EQ(counted(1, "dot"), "1 dot");
  EXPECT_EQ(counted(1234567, "dot"), "1,234,567 dots");
}

}  // namespace ved
