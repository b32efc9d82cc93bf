#include <gtest/gtest.h>

#include "desktop.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/measure.hpp"

// The numbers that xdotool gets are X's key codes, and so name places on the keyboard. What each
// place types comes from xkeyboard-config.

namespace ved {
namespace {

/// The real window on a layout, with a cube that is named "ab".
class OnLayout : public test::Desktop {
 public:
  explicit OnLayout(const std::string& layout) {
    folder.ved({"edit", "-o", "cube.ved", "-c", "add.cube", "-c", "object.rename name=ab"});
    use_layout(layout);
    start_ved({"cube.ved"});
    if (!has_title("cube.ved - ved")) fail("the cube did not open");
  }

  /// Presses Ctrl with the key that is given, and returns the object once it is saved.
  Object saved(int s_key = 39) const {
    const std::optional<FileStamp> before = FileStamp::of(folder / "cube.ved");
    hands(fmt::format("key ctrl+{}", s_key));
    if (!test::eventually([&] { return FileStamp::of(folder / "cube.ved") != before; }))
      fail("nothing was saved");
    return load_scene(folder / "cube.ved").scene.objects.at(0);
  }
};

struct EditingKeys {
  const char* layout;
  int a, c, v, x, z, s;
};

}  // namespace

TEST(Layouts, FieldsSelectCopyCutPasteAndUndoByTheKeysLabels) {
  for (const EditingKeys& keys : {EditingKeys{"fr", 24, 54, 55, 53, 25, 39},
                                  {"us(dvorak)", 38, 31, 60, 56, 61, 47},
                                  {"de", 38, 54, 55, 53, 29, 39},
                                  {"il", 38, 54, 55, 53, 52, 39}}) {
    const OnLayout window(keys.layout);
    window.hands(fmt::format("key F2 End ctrl+{} ctrl+{} End ctrl+{}", keys.a, keys.c, keys.v));
    window.hands(fmt::format("key ctrl+{0} ctrl+{1} ctrl+{2} ctrl+{2} ctrl+{2} ctrl+{3} Return",
                             keys.a, keys.x, keys.v, keys.z));
    EXPECT_EQ(window.saved(keys.s).name, "abababab") << keys.layout;
  }
}

TEST(Layouts, OnDvorakTheUsPlaceOfZUndoesNothing) {
  const OnLayout window("us(dvorak)");
  window.hands("key F2 End 38 ctrl+52 Return");
  EXPECT_EQ(window.saved(47).name, "aba");
}

TEST(Layouts, OnHebrewWFlips) {
  const OnLayout window("il");
  window.hands("key 12 ctrl+38 25");
  EXPECT_LT(volume(window.saved().mesh), 0);
}

TEST(Layouts, OnGermanAltGrTypesSignsAndRunsNothing) {
  const OnLayout window("de");
  // Without AltGr, H would hide the cube.
  window.hands("key 13 ctrl+38 108+43 F2 108+20 108+24 108+26 Return");
  const Object cube = window.saved();
  EXPECT_EQ(cube.name, "\\@€");
  EXPECT_FALSE(cube.hidden);
}

TEST(Layouts, OnUsRightAltWithHReveals) {
  const OnLayout window("us");
  window.hands("key 4 ctrl+a h");
  ASSERT_TRUE(window.saved().hidden);
  window.hands("key 108+43");
  EXPECT_FALSE(window.saved().hidden);
}

TEST(Layouts, OnAzertyAnAmountIsTypedAsTheLayoutHasIt) {
  const OnLayout window("fr");
  const Vec3 before = window.saved().mesh.dots[DotId(0)];
  // All dots, G, X, and then "-12.5", whose digits and point need Shift.
  window.hands("key 10 ctrl+24 42 53 15 shift+10 shift+11 shift+59 shift+14 Return");
  EXPECT_EQ(window.saved().mesh.dots[DotId(0)], before + Vec3(-12.5, 0, 0));
}

TEST(Layouts, TextThatIsTypedBeforeItsFieldOpensIsKept) {
  for (const auto& [layout, keys, name] :
       {std::tuple("ru", "shift+27 26 59", "Куб"), {"de", "shift+25 34 21 26 108+24", "Wüé@"}}) {
    const OnLayout window(layout);
    window.saved();
    window.ved->send(SIGSTOP);
    window.hands(fmt::format("key F2 {} Return", keys));
    window.ved->send(SIGCONT);
    EXPECT_EQ(window.saved().name, name);
  }
}

}  // namespace ved
