#include <gmock/gmock.h>

#include <algorithm>

#include "support/sandbox.hpp"
#include "ved/platform/system_fonts.hpp"

namespace ved {

TEST(Fontconfig, AFontIsNamedByItsFamilyAndStyle) {
  const std::vector<InstalledFont> fonts = installed_fonts();
  const auto bold = std::ranges::find(fonts, "DejaVu Sans Bold", &InstalledFont::name);
  ASSERT_NE(bold, fonts.end());
  EXPECT_EQ(bold->path.filename(), "DejaVuSans-Bold.ttf");
}

TEST(Fontconfig, TheFallbackFontsAreThoseThatFcMatchGives) {
  std::string listed;
  for (const FontFace& face : fallback_fonts())
    listed += fmt::format("{} {}\n", face.path.string(), face.index);
  const test::RunResult matched = test::Sandbox().run(
      {"fc-match", "--sort", "--format", "%{file} %{index}\n", "sans\\-serif:outline=true"});
  EXPECT_THAT(listed, testing::HasSubstr("DejaVuSans.ttf 0\n"));
  EXPECT_EQ(listed, matched.out);
}

}  // namespace ved
