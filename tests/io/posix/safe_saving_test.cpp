#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <random>
#include <thread>

#include "io_support.hpp"
#include "ved/io/palette_file.hpp"

namespace ved::test {
namespace {

namespace fs = std::filesystem;

enum class Version { old_one, new_one };

/// One of ved's writers, which can save either of two different documents.
struct Saver {
  std::string name;
  std::function<void(const Path&, Version)> save;
};

Scene scene_version(Version version) {
  Scene scene = scene_of(version == Version::old_one ? torus(20, 10) : torus(30, 20));
  scene.objects[0].mesh.styles.edit()[0].color = version == Version::old_one ? 2 : 3;
  return scene;
}

std::vector<Saver> all_savers() {
  std::vector<Saver> savers;
  const std::array scenes{scene_version(Version::old_one), scene_version(Version::new_one)};
  for (const WayToSave& way : ways_to_save()) {
    savers.push_back({way.name, [=](const Path& path, Version version) {
                        save_scene(scenes[static_cast<int>(version)], path, way.options);
                      }});
  }
  for (const char* name : {"colors.gpl", "colors.pal", "colors.hex"}) {
    savers.push_back({name, [](const Path& path, Version version) {
                        save_palette(built_in_palette(version == Version::old_one ? "ega" : "c64"),
                                     path);
                      }});
  }
  return savers;
}

std::map<Path, std::string> files_in(const Sandbox& folder) {
  std::map<Path, std::string> files;
  for (const auto& entry : fs::directory_iterator(folder.root())) files[entry] = contents_of(entry);
  return files;
}

/// Root may write anywhere, so it becomes nobody.
void give_up_root() {
  constexpr uid_t nobody = 65534;
  if (geteuid() == 0 && setuid(nobody) != 0) std::abort();
}

/// Saves over an old file in a child process that `obstruct` has set up to fail.
void expect_failure_leaves_all(const std::function<void(const Path&)>& obstruct,
                               const std::string& cause) {
  for (const Saver& saver : all_savers()) {
    const Sandbox folder;
    const Path path = folder / saver.name;
    saver.save(path, Version::old_one);
    const auto before = files_in(folder);
    const pid_t child = fork();
    if (child == 0) {
      obstruct(path);
      const std::string error = error_of([&] { saver.save(path, Version::new_one); });
      _exit(error.starts_with(folder.root().string()) && error.ends_with(cause) ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    fs::permissions(folder.root(), fs::perms::owner_all);
    EXPECT_EQ(status, 0) << saver.name;
    EXPECT_TRUE(files_in(folder) == before) << saver.name;
  }
}

TEST(SafeSaving, RunningOutOfRoomLeavesTheOldFiles) {
  // Room for half of the file, which is enough for an OBJ's library.
  expect_failure_leaves_all(
      [](const Path& path) {
        const rlimit limit{fs::file_size(path) / 2, fs::file_size(path) / 2};
        setrlimit(RLIMIT_FSIZE, &limit);
      },
      "cannot write it: file too large");
}

TEST(SafeSaving, AReadOnlyFolderLeavesTheOldFiles) {
  expect_failure_leaves_all(
      [](const Path& path) {
        fs::permissions(path, fs::perms(0666));
        fs::permissions(path.parent_path(), fs::perms(0555));
        give_up_root();
      },
      "cannot write it: permission denied");
}

TEST(SafeSaving, AReadOnlyFileIsNotReplaced) {
  expect_failure_leaves_all(
      [](const Path& path) {
        fs::permissions(path, fs::perms(0444));
        fs::permissions(path.parent_path(), fs::perms::all);
        give_up_root();
      },
      "the file is read-only");
}

TEST(SafeSaving, PermissionsAreKeptAndLinksFollowed) {
  for (const Saver& saver : all_savers()) {
    const Sandbox folder;
    const Path real = folder.write("real/" + saver.name, "old");
    fs::permissions(real, fs::perms(0660));
    fs::create_symlink("real/" + saver.name, folder / "step");
    fs::create_symlink("step", folder / saver.name);
    saver.save(folder / saver.name, Version::new_one);
    EXPECT_TRUE(fs::is_symlink(folder / saver.name)) << saver.name;
    EXPECT_NE(contents_of(real), "old") << saver.name;
    EXPECT_EQ(fs::status(real).permissions(), fs::perms(0660)) << saver.name;
    if (!format_of(real)) continue;
    EXPECT_THAT(load_scene(folder / saver.name).notes, IsEmpty()) << saver.name;
  }
}

TEST(SafeSaving, OddTargetsAreHandled) {
  const Sandbox folder;
  fs::create_symlink("not yet", folder / "dangling");
  write_file(folder / "dangling", "made");
  EXPECT_EQ(folder.read("not yet"), "made");
  write_file(folder / std::string(255, 'n'), "long");
  EXPECT_EQ(folder.read(std::string(255, 'n')), "long");

  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(error_of([&] { write_file(folder / "loop", ""); }), HasSubstr("loop"));
  EXPECT_THAT(error_of([&] { write_file(folder.root(), ""); }), HasSubstr("it is a folder"));
  EXPECT_THAT(error_of([&] { write_file(folder / "no/a", ""); }), HasSubstr("no such file"));
}

/// Starts a process that saves the two versions in turn without pause, and kills it.
void kill_while_saving(const Saver& saver, const Path& path, std::chrono::microseconds delay) {
  const pid_t child = fork();
  if (child == 0) {
    raise(SIGSTOP);
    while (true) {
      saver.save(path, Version::new_one);
      saver.save(path, Version::old_one);
    }
  }
  int status = 0;
  waitpid(child, &status, WUNTRACED);
  kill(child, SIGCONT);
  std::this_thread::sleep_for(delay);
  kill(child, SIGKILL);
  waitpid(child, &status, 0);
  ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

TEST(SafeSaving, TwoHundredKillsAlwaysLeaveTheOldOrTheNewFile) {
  std::mt19937 random(7);
  const std::vector<Saver> savers = all_savers();
  int new_ones = 0;
  for (int round = 0; round < 200; ++round) {
    const Saver& saver = savers[round % savers.size()];
    const Sandbox reference;
    const auto start = std::chrono::steady_clock::now();
    saver.save(reference / saver.name, Version::new_one);
    const auto one_save = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::steady_clock::now() - start);

    const Sandbox folder;
    const Path path = folder / saver.name;
    saver.save(path, Version::old_one);
    const std::string old_bytes = contents_of(path);
    kill_while_saving(saver, path, one_save * (random() % 400) / 100);

    const bool is_new = contents_of(path) == reference.read(saver.name);
    ASSERT_TRUE(is_new || contents_of(path) == old_bytes) << saver.name;
    new_ones += is_new ? 1 : 0;
    if (path.extension() != ".obj") continue;
    EXPECT_EQ(load_scene(path).scene, scene_version(is_new ? Version::new_one : Version::old_one));
  }
  EXPECT_GT(new_ones, 0) << "the kills all came before any save had ended";
}

}  // namespace
}  // namespace ved::test
