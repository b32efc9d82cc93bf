#include "io/io_support.hpp"

namespace ved::test {
namespace {

TEST(Info, PrintsTheFiguresOfACube) {
  const Sandbox folder;
  save_scene(scene_of(manual_cube()), folder / "cube.v10");
  const RunResult json = folder.ved({"info", "cube.v10", "--json"});
  EXPECT_EQ(json.status, 0);
  EXPECT_EQ(replaced(replaced(json.out, " ", ""), "\n", ""),
            R"({"objects":1,"dots":8,"polygons":6,"lines":0,"points":0,"colors":6,)"
            R"("bounds":{"min":[-200,-200,-200],"max":[200,200,200]},)"
            R"("area":960000,"volume":64000000,"closed":true,"clips":[],"joints":[]})");
  EXPECT_THAT(folder.ved({"info", "cube.v10"}).out, HasSubstr("volume    64000000\n"));
}

TEST(Convert, SaysWhatWasLost) {
  const Sandbox folder;
  folder.write("in.obj", "v 0 0 0\nv 0.5 0 0\nv 0 0.5 0\nvn 0 0 1\nf 1//1 2//1 3//1\n");
  const RunResult run = folder.ved({"convert", "in.obj", "OUT.V10"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(
      run.err,
      AllOf(HasSubstr("in.obj: ved does not read all of this file, so the output lacks normals"),
            HasSubstr("OUT.V10: the model is scaled by 800")));
  EXPECT_EQ(folder.ved({"convert", "in.obj", "out.stl", "--text", "--scale", "3"}).status, 0);
  EXPECT_THAT(folder.read("out.stl"), HasSubstr("vertex 1.5 0 0\n"));
}

TEST(Convert, AFailureLeavesTheOutputAsItWas) {
  const Sandbox folder;
  folder.write("bad.obj", "v 1 2\n");
  folder.write("out.ved", "old");
  const RunResult run = folder.ved({"convert", "bad.obj", "out.ved"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("bad.obj: line 1:"));
  EXPECT_EQ(folder.ved({"convert", "bad.obj", "out.ved", "--scale", "0"}).status, 2);
  EXPECT_EQ(folder.ved({"convert", "bad.obj"}).status, 2);
  EXPECT_EQ(folder.read("out.ved"), "old");
}

/// Runs `ved info` with 2 GB of memory on a file that is `start` and then a hole.
std::string capped_error(const std::string& name, const std::string& start, std::size_t size = 0) {
  const Sandbox folder;
  std::filesystem::resize_file(folder.write(name, start), std::max(size, start.size()));
#ifdef __SANITIZE_ADDRESS__
  const std::string cap = "unlimited";  // ASan reserves terabytes of addresses.
#else
  const std::string cap = "2000000";
#endif
  const RunResult run = folder.run({"sh", "-c", "ulimit -v " + cap + R"( && exec "$0" info "$1")",
                                    program_path().string(), name});
  EXPECT_EQ(run.status, 1) << name;
  return run.err;
}

TEST(Limits, InputPastThemIsRefusedUnderAMemoryCap) {
  EXPECT_THAT(capped_error("a.ved", "", max_model_file_bytes + 1),
              HasSubstr("a.ved: it has 4,294,967,297 bytes, but the limit is"));
  EXPECT_THAT(
      capped_error("a.stl", std::string(80, ' ') + packed({20'000'001}), 84 + 50 * 20'000'001),
      HasSubstr("a.stl: 20,000,001 polygons would pass the limit"));
  EXPECT_THAT(capped_error("a.ply",
                           "ply\nformat binary_big_endian 1.0\nelement vertex 90000000\n"
                           "property float x\nproperty float y\nproperty float z\nend_header\n",
                           1'100'000'000),
              HasSubstr("a.ply: 90,000,000 dots would pass the limit"));
  EXPECT_THAT(capped_error("a.off", "OFF\n0 20000001 0\n", 200'000'000),
              HasSubstr("a.off: 20,000,001 polygons would pass the limit"));
  EXPECT_THAT(capped_error("a.obj", "v 0 0 0\np" + repeated(repeated(" 1", 1000), 20'001)),
              HasSubstr("a.obj: 20,001,000 polygons would pass the limit"));
}

}  // namespace
}  // namespace ved::test
