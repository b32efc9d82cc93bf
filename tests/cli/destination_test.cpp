#include "io/io_support.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

class Destination : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::copy(data_path("faults"), folder.root());
    save_scene(scene_of(manual_cube()), folder / "cube.ved");
  }

  /// Why the run was refused. It must have left the file alone, and go through with --force.
  std::string refusal(const std::string& file, std::vector<std::string> arguments) const {
    const std::string before = folder.read(file);
    const RunResult run = folder.ved(arguments);
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(folder.read(file), before);
    arguments.emplace_back("--force");
    EXPECT_EQ(folder.ved(arguments).status, 0);
    EXPECT_NE(folder.read(file), before);
    folder.write(file, before);
    return run.err;
  }

  Sandbox folder;
};

TEST_F(Destination, AFileThatWasNotReadWholeIsNotWrittenOver) {
  EXPECT_THAT(refusal("crate.obj", {"edit", "crate.obj", "-o", "./crate.obj", "-c", "weld"}),
              HasSubstr("texture coordinates"));
  EXPECT_THAT(refusal("polyline.obj", {"convert", "polyline.obj", "polyline.obj"}),
              HasSubstr("polylines"));
  folder.write("shared.obj", "v 0 0 0\nv 1 0 0\no b\np 2\no a\np 1\n");
  EXPECT_THAT(refusal("shared.obj", {"convert", "shared.obj", "shared.obj"}),
              HasSubstr("numbers of the dots"));
}

TEST_F(Destination, AnEmptyResultReplacesOnlyAnEmptyModel) {
  EXPECT_THAT(refusal("cube.ved", {"edit", "-o", "cube.ved", "-c", "target name=amiga"}),
              HasSubstr("no IN"));
  for (int run = 0; run < 2; ++run) EXPECT_EQ(folder.ved({"edit", "-o", "new.ved"}).status, 0);
}

TEST_F(Destination, NoSubcommandOverwritesWhatItRead) {
  for (const std::string subcommand : {"thumbnail", "render", "bench"}) {
    EXPECT_THAT(refusal("wood.png", {subcommand, "crate.obj", "-o", "wood.png"}),
                HasSubstr("own input"));
  }
  EXPECT_THAT(refusal("crate.mtl", {"export", "crate.obj", "-o", "crate.mtl", "--template", "c"}),
              HasSubstr("own input"));
  EXPECT_THAT(refusal("plain.off", {"thumbnail", "cube.ved", "-o", "plain.off"}),
              HasSubstr("not a .off file"));
  EXPECT_THAT(refusal("crate.obj", {"edit", "-o", "crate.obj", "-c", "import file=crate.obj"}),
              HasSubstr("own input"));
}

TEST_F(Destination, ALinkDoesNotHideTheInput) {
  needs_unix("links");
  std::filesystem::create_symlink("cube.ved", folder / "link.png");
  for (const std::string subcommand : {"thumbnail", "render", "bench"}) {
    EXPECT_THAT(refusal("cube.ved", {subcommand, "cube.ved", "-o", "link.png"}),
                HasSubstr("own input"));
  }
}

TEST_F(Destination, AFileEditedInPlaceKeepsItsForm) {
  folder.write("bare.ply",
               "ply\nformat ascii 1.0\ncomment Written by ved\nelement vertex 1\nproperty float "
               "x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int "
               "vertex_indices\nend_header\n1 2 3\n1 0\n");
  folder.write("bare.obj", "# Written by ved\no a\nv 1 2 3\ns off\np 1\n");
  std::filesystem::copy(data_path("release-0.2.stl"), folder.root());
  for (const std::string name : {"plain.off", "bare.ply", "bare.obj", "release-0.2.stl"}) {
    const std::string before = folder.read(name);
    EXPECT_EQ(folder.ved({"edit", name, "-o", name}).err, "");
    EXPECT_EQ(folder.read(name), before) << name;
  }
  folder.ved({"edit", "header.stl", "-o", "header.stl", "-c", "scale by=2"});
  EXPECT_THAT(folder.read("header.stl"), testing::StartsWith("Bracket rev C, UNITS=mm"));
  EXPECT_THAT(folder.ved({"convert", "header.stl", "a.ply"}).err, HasSubstr("title is not kept"));
}

TEST_F(Destination, ADashIsStandardOutputAndInput) {
  const RunResult piped = folder.run(
      {"sh", "-c", R"(echo add.cube size=2 | "$0" edit --script - -o -)", program_path().string()});
  EXPECT_EQ(volume(parse_mesh(piped.out, "a.ved")), 8);
  const std::string obj = folder.ved({"convert", "cube.ved", "-", "--format", "obj"}).out;
  EXPECT_EQ(parse_scene(obj, "a.obj").scene, scene_of(manual_cube()));
  EXPECT_EQ(decode_image(folder.ved({"render", "cube.ved", "-o", "-", "--size", "8x4"}).out).size,
            (Size{8, 4}));
  EXPECT_THAT(folder.ved({"export", "cube.ved", "-o", "-", "--template", "c"}).out,
              HasSubstr("cube_dots"));
  EXPECT_FALSE(std::filesystem::exists(folder / "-"));
}

TEST_F(Destination, StlIsZUpUnlessToldOtherwise) {
  save_scene(scene_of(mesh_of({{1, 2, 3}, {0, 0, 0}, {1, 0, 0}}, {{0, 1, 2}})), folder / "a.ved");
  folder.ved({"convert", "a.ved", "z.stl", "--text"});
  EXPECT_THAT(folder.read("z.stl"), HasSubstr("vertex 1 -3 2\n"));
  EXPECT_EQ(load_scene(folder / "z.stl").scene.objects[0].mesh.dots[0], Vec3(1, 2, 3));
  folder.ved({"convert", "a.ved", "y.stl", "--text", "--up", "y"});
  EXPECT_THAT(folder.read("y.stl"), HasSubstr("vertex 1 2 3\n"));
  folder.ved({"convert", "y.stl", "turned.stl", "--text", "--up", "y", "--output-up", "z"});
  EXPECT_EQ(folder.read("turned.stl"), folder.read("z.stl"));
}

}  // namespace
}  // namespace ved::test
