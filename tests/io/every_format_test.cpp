#include <sys/stat.h>

#include <clocale>
#include <locale>

#include "io_support.hpp"
#include "ved/base/text.hpp"
#include "ved/platform/system.hpp"

namespace ved::test {
namespace {

TEST(EveryFormat, TheImportSamplesGiveTheirFigures) {
  const std::string table = contents_of(data_path("import/expected.tsv"));
  const auto rows = split(trim(table), '\n');
  ASSERT_EQ(rows.size(), 11);
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const std::string name(split(row, '\t')[0]);
    const Summary summary = summarize(load_scene(data_path("import/" + name)).scene);
    EXPECT_EQ(fmt::format("{}\t{}\t{}\t{}\t{}", name, summary.dots, summary.faces, summary.area,
                          summary.colors),
              row);
  }
}

TEST(EveryFormat, AConcavePolygonKeepsItsAreaAndSide) {
  Mesh lifted = concave_polygon();
  for (Vec3& dot : lifted.dots.edit()) dot.z = 1;
  for (const auto& [name, options] : ways_to_save()) {
    const RoundTrip trip(scene_of(lifted), name, options);
    EXPECT_DOUBLE_EQ(area(trip.mesh()), 3) << name;
    EXPECT_DOUBLE_EQ(volume(trip.mesh()), 1) << name;  // The cone from the origin, if it faces +z.
  }
}

TEST(EveryFormat, AModelOfManyBlocksStaysClosed) {
  const Scene scene = scene_of(torus(170, 100));
  for (const auto& [name, options] : ways_to_save()) {
    const Mesh mesh = RoundTrip(scene, name, options).mesh();
    EXPECT_EQ(mesh.dot_count(), 17'000) << name;
    EXPECT_TRUE(is_closed(mesh)) << name;
  }
}

TEST(EveryFormat, AnEmptySceneOpensAgain) {
  for (const auto& [name, options] : ways_to_save()) {
    EXPECT_EQ(RoundTrip({}, name, options).loaded.scene.counts().dots, 0) << name;
  }
}

TEST(EveryFormat, AFileCutShortIsNeverAPartialModel) {
  for (const auto& way : ways_to_save()) {
    // An OBJ has no counts, so one that ends between two lines is a sound file.
    if (way.name.ends_with(".obj")) continue;
    const std::string whole = RoundTrip(scene_of(manual_cube()), way.name, way.options).bytes;
    const std::size_t step = way.name.ends_with(".glb") ? 199 : 1;
    constexpr std::size_t last_lines_end = 20;
    for (std::size_t size = 0; size + last_lines_end < whole.size(); size += step) {
      ASSERT_THAT(parse_error(whole.substr(0, size), way.name), HasSubstr(way.name)) << size;
    }
  }
}

TEST(EveryFormat, ACanceledSaveOrLoadStops) {
  Progress progress;
  progress.cancel();
  const Sandbox folder;
  for (const auto& way : ways_to_save()) {
    const Path path = folder / way.name;
    save_scene(scene_of(manual_cube()), path, way.options);
    const std::string before = contents_of(path);
    EXPECT_THROW(save_scene(scene_of(warped_quad()), path, way.options, &progress), Canceled);
    EXPECT_EQ(contents_of(path), before);
    EXPECT_THROW(load_scene(path, &progress), Canceled);
  }
}

#ifndef _WIN32
TEST(EveryFormat, OnlyRegularFilesAreRead) {
  const Sandbox folder;
  std::filesystem::create_directory(folder / "folder.obj");
  ASSERT_EQ(mkfifo((folder / "pipe.obj").c_str(), 0600), 0);
  std::filesystem::create_symlink("/dev/zero", folder / "device.obj");
  for (const std::string kind : {"folder", "pipe", "device"}) {
    EXPECT_THAT(error_of([&] { load_scene(folder / (kind + ".obj")); }),
                HasSubstr("it is a " + kind));
  }
  EXPECT_THAT(error_of([&] { load_scene(folder / "gone.obj"); }),
              HasSubstr("gone.obj: cannot read it: no such file"));
  EXPECT_THAT(error_of([&] { load_scene("a.blend"); }), HasSubstr(".ved, .v10, .obj"));
  EXPECT_THAT(error_of([&] { save_scene({}, folder / "a.fbx"); }), HasSubstr(".off or .glb"));
}
#endif

/// Makes the C and C++ locales use decimal commas. It compiles its own, as few are installed.
class CommaLocale {
 public:
  CommaLocale() {
    folder_.write(
        "source",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3;3\nEND LC_NUMERIC\n");
    std::string charmap = "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n";
    for (int code = 0; code < 128; ++code) charmap += fmt::format("<U{0:04X}> /x{0:02x}\n", code);
    folder_.write("charmap", charmap + "END CHARMAP\n");
    folder_.run({"localedef", "-c", "-i", "./source", "-f", "./charmap", "./comma"});
    set_environment("LOCPATH", folder_.root().string());
    std::locale::global(std::locale(std::locale::classic(), new Punctuation));
    std::setlocale(LC_NUMERIC, "comma");
    set_environment("LOCPATH", "");
  }
  ~CommaLocale() { std::locale::global(std::locale::classic()); }

 private:
  struct Punctuation : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };

  Sandbox folder_;
};

TEST(EveryFormat, DecimalCommasInTheLocaleChangeNothing) {
  const Scene scene = scene_of(box(Vec3(-0.25), Vec3(1234.5)));
  std::vector<RoundTrip> plain;
  for (const auto& [name, options] : ways_to_save()) plain.emplace_back(scene, name, options);

  const CommaLocale commas;
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  auto expected = plain.begin();
  for (const auto& [name, options] : ways_to_save()) {
    const RoundTrip trip(scene, name, options);
    EXPECT_EQ(trip.bytes, expected->bytes) << name;
    EXPECT_EQ(trip.loaded.scene, expected->loaded.scene) << name;
    ++expected;
  }
}

}  // namespace
}  // namespace ved::test
