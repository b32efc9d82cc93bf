#include "ved/platform/system_fonts.hpp"

#include <gmock/gmock.h>

#include "ved/base/text.hpp"

namespace ved {

TEST(InstalledFonts, AreSortedWithoutRepeats) {
  const std::vector<InstalledFont> fonts = installed_fonts();
  ASSERT_GT(fonts.size(), 1U);
  for (std::size_t i = 1; i < fonts.size(); ++i)
    EXPECT_LT(lower_case(fonts[i - 1].name), lower_case(fonts[i].name));
}

TEST(InstalledFonts, AreAllTrueTypeOrOpenType) {
  // The tags that the OpenType specification allows at the start of a file.
  const std::vector<std::string> tags{{0, 1, 0, 0}, "OTTO", "true", "ttcf"};
  for (const InstalledFont& font : installed_fonts())
    EXPECT_THAT(tags, testing::Contains(read_file(font.path, 1 << 30).substr(0, 4))) << font.path;
}

}  // namespace ved
