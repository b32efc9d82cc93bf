#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

TEST(KeptSettingsProgram, TheCheckAndTheExportFollowThemUnderTheOptions) {
  const Sandbox box;
  std::filesystem::create_directory(box / "models");
  box.write("models/own.txt.mustache", "beside the document");
  ASSERT_EQ(box.ved({"edit", "-o", "models/cube.ved", "-c", "add.cube", "-c", "target name=gba",
                     "-c", "export.set range=100 template=own.txt.mustache"})
                .status,
            0);
  EXPECT_THAT(box.ved({"check", "models/cube.ved"}).out, HasSubstr("outside -100 to 100"));
  EXPECT_EQ(box.ved({"check", "models/cube.ved", "--range", "200"}).status, 0);
  ASSERT_EQ(box.ved({"edit", "models/cube.ved", "-o", "models/fit.ved", "-c", "fit-target"}).status,
            0);
  EXPECT_EQ(box.ved({"check", "models/fit.ved"}).status, 0);
  EXPECT_EQ(box.ved({"export", "models/fit.ved", "-o", "-"}).out, "beside the document");
  EXPECT_THAT(box.ved({"export", "models/fit.ved", "-o", "-", "--template", "c"}).out,
              HasSubstr("-100"));
}

TEST(KeptSettingsProgram, TheyFollowAClipThatIsRenamedOrErased) {
  const Sandbox box;
  for (const char* change : {"clip.set name=run", "clip.erase"}) {
    ASSERT_EQ(box.ved({"edit", "-o", "a.ved", "--force", "-c", "add.cube", "-c",
                       "clip.add name=walk", "-c", "export.set clip=walk frames=2", "-c", change})
                  .status,
              0);
    EXPECT_EQ(box.ved({"export", "a.ved", "-o", "a.json"}).status, 0) << change;
  }
}

TEST(KeptSettingsProgram, APictureForATargetFollowsThem) {
  const Sandbox box;
  box.ved({"edit", "-o", "a.ved", "-c", "add.sphere"});
  box.ved({"edit", "a.ved", "-o", "b.ved", "-c", "export.set shades=2"});
  box.write("two.target", "base = gba\nshades = 2");
  ASSERT_EQ(box.ved({"render", "a.ved", "-o", "a.png", "--target", "two.target"}).status, 0);
  ASSERT_EQ(box.ved({"render", "b.ved", "-o", "b.png", "--target", "gba"}).status, 0);
  EXPECT_EQ(box.read("a.png"), box.read("b.png"));
}

}  // namespace
}  // namespace ved::test
