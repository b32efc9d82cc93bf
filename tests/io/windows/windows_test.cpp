#include <cmath>
#include <fstream>

#include "io_support.hpp"
#include "ved/platform/system.hpp"

namespace ved::test {
namespace {

std::ptrdiff_t entries_in(const Path& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

TEST(Windows, NamesAreUnicodeFromTheArgumentsToTheDisk) {
  const Sandbox folder;
  EXPECT_EQ(folder.ved({"edit", "-c", "add.cube", "-o", "куб 立方🎲.obj"}).status, 0);
  EXPECT_TRUE(std::filesystem::exists(folder.root() / L"куб 立方🎲.obj"));
  EXPECT_EQ(folder.ved({"convert", "куб 立方🎲.obj", "a.ved"}).err, "");
  EXPECT_THAT(folder.ved({"info", "нет.ved"}).err, HasSubstr("нет.ved: cannot read it"));
}

TEST(Windows, ALeadingSlashIsNoOption) {
  EXPECT_THAT(Sandbox().ved({"info", "/no/such.ved"}).err, HasSubstr("such.ved: cannot read it"));
}

TEST(Windows, StandardOutputIsBinary) {
  const Sandbox folder;
  const std::string model = source_path("assets/samples/gem.ved").string();
  EXPECT_TRUE(folder.ved({"render", model, "-o", "-"}).out.starts_with("\x89PNG\r\n\x1a\n"));
}

TEST(Windows, TheLauncherPassesOnOutputAndStatus) {
  const Sandbox folder;
  const std::string launcher = program_path().replace_extension(".com").string();
  EXPECT_THAT(folder.run({launcher, "--version"}).out, testing::StartsWith("ved "));
  const RunResult wrong = folder.run({launcher, "ж и"});
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr("'ж и' is neither"));
}

TEST(Windows, TheOldFileIsWholeUntilTheCommit) {
  const Sandbox folder;
  const Path path = folder.write("a.ved", "old");
  for (const bool commits : {false, true}) {
    {
      AtomicFile file(path);
      file.write("new");
      file.flush();
      EXPECT_EQ(contents_of(path), "old");
      if (commits) file.commit();
    }
    EXPECT_EQ(contents_of(path), commits ? "new" : "old");
    EXPECT_EQ(entries_in(folder.root()), 1);
  }
}

TEST(Windows, AFileThatIsInUseOrReadOnlyIsLeftAlone) {
  const Sandbox folder;
  const Path path = folder.write("a.ved", "old");
  const auto save = [&] { write_file(path, "new"); };
  {
    const std::ifstream reader(path);
    EXPECT_THAT(error_of(save), HasSubstr("a.ved: cannot write it"));
  }
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  EXPECT_THAT(error_of(save), HasSubstr("read-only"));
  std::filesystem::permissions(path, std::filesystem::perms::all);
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_EQ(entries_in(folder.root()), 1);
}

TEST(Windows, OnlyFilesAreReadAndWritten) {
  const Sandbox folder;
  EXPECT_THAT(error_of([&] { write_file(folder.root(), ""); }), HasSubstr("it is a folder"));
  EXPECT_THAT(error_of([&] { write_file(folder / "no/a", ""); }), HasSubstr("no such file"));
  EXPECT_THAT(error_of([&] { write_file("NUL", ""); }), HasSubstr("it is a device"));
  EXPECT_THAT(error_of([&] { read_file("NUL", 1); }), HasSubstr("it is a device"));
  EXPECT_THAT(error_of([&] { read_file(folder.root(), 1); }), HasSubstr("it is a folder"));
}

TEST(Windows, ALockKeepsOutOtherLocksButNotReaders) {
  const Sandbox folder;
  auto lock = FileLock::claim(folder / "lock");
  ASSERT_TRUE(lock);
  EXPECT_FALSE(FileLock::claim(folder / "lock"));
  EXPECT_EQ(contents_of(folder.write("lock", "text")), "text");
  lock.reset();
  EXPECT_TRUE(FileLock::claim(folder / "lock"));
}

TEST(Windows, AStampHasTheTimeOfWriting) {
  const Sandbox folder;
  const Path path = folder.write("a", "text");
  const FileStamp stamp = FileStamp::of(path).value();
  EXPECT_EQ(stamp.size, 4U);
  EXPECT_LT(std::chrono::abs(stamp.time - std::filesystem::last_write_time(path)),
            std::chrono::seconds(2));
}

TEST(Windows, OnlyTheUserCanNameAServer) {
  EXPECT_EQ(normal_path(R"(\\server\share\a\..\b)").string(), R"(\\server\share\b)");
  EXPECT_EQ(path_named_in_a_file("//server/share/wood.png"), "wood.png");
  EXPECT_EQ(path_named_in_a_file("maps/wood.png"), "maps/wood.png");
}

TEST(Windows, JustBelowAHalfRoundsDown) {
  const double almost = std::nextafter(std::stod("0.5"), 0.0);
  EXPECT_EQ(std::round(almost), 0);
  EXPECT_EQ(std::llround(-almost), 0);
  EXPECT_EQ(std::lround(std::stod("-2.5")), -3);
}

TEST(Windows, TheDrivesIncludeThisOne) {
  EXPECT_THAT(drives(), Contains(std::filesystem::current_path().root_path()));
}

}  // namespace
}  // namespace ved::test
