#include "ved/target/starter.hpp"

#include "target/target_support.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/film.hpp"
#include "ved/target/fit.hpp"

// What the machines make of these is tested in emulators, in tests/starters.

namespace ved::test {
namespace {

TEST(StarterTargets, MayHaveOtherNumbersOfColors) {
  const auto amiga_with = [](int colors) {
    return parse_target(fmt::format("base = amiga\ncolors = {}\n", colors), "own.target");
  };
  for (const int colors : {8, 16, 32}) EXPECT_TRUE(has_starter(amiga_with(colors))) << colors;
  EXPECT_FALSE(has_starter(amiga_with(64)));
}

TEST(StarterRate, CountsTheCutsOfATree) {
  const Scene boxes = crossed_boxes();
  EXPECT_GT(starter_rate(boxes, load_target("amiga")).value().polygons, boxes.counts().polygons);
  EXPECT_FALSE(starter_rate(boxes, load_target("playdate")));
  EXPECT_FALSE(starter_rate(Scene(), load_target("amiga")));
}

TEST(StarterRate, IsRefusedAboveThatOfTheDisplay) {
  Scene scene = crossed_boxes();
  choose_target(scene, load_target("amiga"));
  EXPECT_THROW(fit_to_rate(scene, {}, 60), Error);
}

TEST(FilmStream, HasTheHeaderAndFramesThatTheManualGives) {
  const Film film = make_film(crossed_boxes(), load_target("amiga"));
  const auto word = [&](std::size_t at) {
    return static_cast<std::uint8_t>(film.bytes.at(2 * at)) * 256U +
           static_cast<std::uint8_t>(film.bytes.at(2 * at + 1));
  };
  EXPECT_EQ(film.bytes.substr(0, 2), "VF");
  EXPECT_THAT((std::array{word(1), word(2), word(3), word(5)}), ElementsAre(1, 320, 256, 4));
  EXPECT_EQ(word(6), 8 * word(7));
  std::size_t at = 11;
  for (unsigned frame = 0; frame < word(6); ++frame) {
    at += 1 + word(at);
    EXPECT_EQ(word(at - 1), 0xff80U);
  }
  EXPECT_EQ(2 * at, film.bytes.size());
}

TEST(BinaryExport, NamesTheTableThatHasTooManyRows) {
  Scene scene = checkered_torus(60, 50);
  scene.clips = {{.name = "wait"}};
  const ExportSettings settings =
      settings_of({{"template", "bin"}, {"clip", "wait"}, {"frames", "24"}});
  EXPECT_THAT([&] { export_scene(scene, settings, "torus"); },
              testing::ThrowsMessage<Error>(HasSubstr("frame_dots has 72,000; export fewer")));
}

}  // namespace
}  // namespace ved::test
