#include "ved/io/palette_file.hpp"

#include "io_support.hpp"

namespace ved::test {
namespace {

std::string palette_error(std::string_view text, const Path& name) {
  return error_of([&] { parse_palette(text, name); });
}

TEST(PaletteFile, AllThreeFormatsAreReadAsProgramsWriteThem) {
  const Palette expected{{{Rgb{0, 10, 255}, {}}, {Rgb{171, 205, 239}, {}}}};
  for (const auto& [name, text] :
       {std::pair{"a.gpl",
                  "GIMP Palette\nName: Two\nColumns: 4\n#\n  0  10 255\tA: blue \\\n\n171 205 239"},
        {"a.GPL",
         "\xEF\xBB\xBFGIMP Palette\r\nChannels: RGBA\r\n0 10 255 255 x\r\n171 205 239 0\r\n"},
        {"a.pal", "JASC-PAL\r\n0100\r\n2\r\n0 10 255\r\n171 205 239 255\r\n\r\n"},
        {"a.hex", "000aff\nABCDEF"},
        {"a.hex", "# two colors\r\n #000AFF \r\n\r\n; pale\r\nabcdef ; sky\r\n"}}) {
    EXPECT_EQ(parse_palette(text, name), expected) << text;
  }
}

TEST(PaletteFile, DamageIsNamed) {
  EXPECT_THAT(palette_error("GIMP Palette\n0 0 256\n", "a.gpl"),
              HasSubstr("a.gpl: line 2: a channel"));
  EXPECT_THAT(palette_error("0 0 0\n", "a.gpl"), HasSubstr("must begin with 'GIMP Palette'"));
  EXPECT_THAT(palette_error("JASC-PAL\n0100\n2\n0 0 0\n", "a.pal"), HasSubstr("promises 2 colors"));
  EXPECT_THAT(palette_error("RIFF", "a.pal"), HasSubstr("RIFF"));
  EXPECT_THAT(palette_error("000000\n#12345\n", "a.hex"), HasSubstr("line 2"));
  EXPECT_THAT(palette_error("", "a.hex"), HasSubstr("no colors"));
  EXPECT_THAT(palette_error(repeated("000000\n", 32'768), "a.hex"), HasSubstr("limit of 32,767"));
  EXPECT_THAT(palette_error("", "a.ase"), HasSubstr(".gpl, .pal, .hex, .act, .txt or .png"));
}

TEST(PaletteFile, ColorsComeBackButShadowsAreALoss) {
  const Sandbox folder;
  Palette shaded = default_palette();
  shaded.ramps.edit()[3].shadow = {0, 0, 40};
  for (const char* name : {"a.gpl", "a.pal", "a.hex"}) {
    EXPECT_THAT(save_palette(default_palette(), folder / name), IsEmpty());
    EXPECT_THAT(save_palette(shaded, folder / name), ElementsAre(HasSubstr("shadow")));
    EXPECT_EQ(load_palette(folder / name), default_palette());
  }
}

TEST(PaletteFile, BuiltInPalettesHaveTheirMachinesColors) {
  for (const std::string_view name : built_in_palette_names()) {
    EXPECT_EQ(built_in_palette(name).size(), name == "gameboy" ? 4 : 16);
  }
  EXPECT_EQ(built_in_palette("VGA"), default_palette());
  EXPECT_EQ(built_in_palette("ega")[6].color.hex(), 0xaa5500);
  EXPECT_EQ(built_in_palette("pico8")[8].color.hex(), 0xff004d);
  EXPECT_THAT(error_of([] { built_in_palette("nes"); }), HasSubstr("gameboy or c64"));
}

}  // namespace
}  // namespace ved::test
