#include "io_support.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

std::string after_dots(std::string_view rest) {
  return std::string(obj_triangle_dots).append(rest);
}

Mesh unit_triangle() { return mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}); }

TEST(ObjReader, EverySpellingOfATriangleIsTheSame) {
  const std::string plain = after_dots("f 1 2 3\n");
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plain) utf16 += {letter, '\0'};
  for (const std::string& text : {
           replaced(plain, "\n", "\r\n"),
           replaced(plain, "\n", "\r"),
           replaced(plain, " ", "\t"),
           replaced(plain, "\n", "  \n\n \t"),
           replaced(plain, "\n", "# note \\\n"),
           replaced(replaced(plain, "v", "V"), "f", "F"),
           plain + "\x1A",
           utf16,
           after_dots("f 1 2 3"),
           after_dots("f -3 -2 -1\n"),
           after_dots("f 1 2 3 1\n"),
           after_dots("f 1 2\\\r\n3\n"),
           after_dots("vn 0 0 \\\n1\nf 1/1 2//1 3/1/1\n"),
           after_dots("f 1/ 2// 3/1/\n"),
           "f 1 2 3\n" + after_dots(""),
           std::string("v +0 -0.0 0e0 1\nv 1. .0 1e-400\nv 0 0.1E+1 0\nf 1 2 +3\n"),
       }) {
    EXPECT_EQ(parse_mesh(text, "a.obj"), unit_triangle()) << text;
  }
}

TEST(ObjReader, LinesPointsAndLooseDotsAreKept) {
  EXPECT_EQ(parse_mesh(after_dots("v 9 9 9\nl 1 2 3\np 3 1\n"), "a.obj"),
            mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {9, 9, 9}}, {{0, 1}, {1, 2}, {2}, {0}}));
}

TEST(ObjReader, DamageIsNamedWithItsLine) {
  const auto error_for = [](std::string_view rest) {
    return parse_error(after_dots(rest), "a.obj");
  };
  EXPECT_EQ(error_for("f 1 2 4\n#\n"),
            "a.obj: line 4: the polygon uses dot 4, but the file has 3 dots");
  EXPECT_THAT(error_for("f 1 2 4294967297\n"), HasSubstr("line 4: the polygon uses dot 42"));
  EXPECT_THAT(error_for("f 0 1 2\n"), HasSubstr("line 4: the polygon uses dot 0"));
  EXPECT_THAT(error_for("f -4 1 2\n"), HasSubstr("line 4: the polygon uses dot -4"));
  EXPECT_THAT(error_for("f 1 2 3x\n"),
              HasSubstr("line 4: expected a dot's number, but found '3x'"));
  EXPECT_THAT(error_for("f 1 2"), HasSubstr("line 4: the file ends inside a face"));
  EXPECT_THAT(error_for("v 1 2\nv 1 2 3\n"), HasSubstr("line 4: expected a number"));
  EXPECT_THAT(error_for("v nan 0 0\n"), HasSubstr("line 4: a dot is at nan"));
  EXPECT_THAT(error_for("v 1e999 0 0\n"), HasSubstr("line 4:"));
  EXPECT_THAT(error_for("v 1,5 0 0\n"), HasSubstr("use a decimal point"));
  EXPECT_THAT(error_for("<html>\n"), HasSubstr("line 4: '<html>' is not an OBJ statement"));
  EXPECT_THAT(parse_error("just some words\n", "a.obj"), HasSubstr("no dots"));
  EXPECT_THAT(parse_error({"\177ELF\0\0", 6}, "a.obj"), HasSubstr("binary"));
}

TEST(ObjReader, ObjectsKeepTheirNamesAndTheOrderOfTheirDots) {
  const Scene scene = parse_scene("o left wing\n" + after_dots("v 5 5 5\nf 3 1 2\no Tür #2\n") +
                                      after_dots("f 5 6 7\n"),
                                  "a.obj")
                          .scene;
  ASSERT_EQ(scene.objects.size(), 2);
  EXPECT_EQ(scene.objects[0].name, "left wing");
  EXPECT_EQ(scene.objects[0].mesh,
            mesh_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {5, 5, 5}}, {{2, 0, 1}}));
  EXPECT_EQ(scene.objects[1], (Object{"Tür #2", unit_triangle()}));
}

TEST(ObjReader, GroupsAreObjectsOnlyIfTheyShareNoDots) {
  const auto objects_of = [](const std::string& text) {
    return parse_scene(text, "a.obj").scene.objects;
  };
  EXPECT_THAT(objects_of(after_dots("g a\nf 1 2 3\n") + after_dots("g b\nf 4 5 6\n")),
              ElementsAre(Object{"a", unit_triangle()}, Object{"b", unit_triangle()}));
  EXPECT_EQ(objects_of(after_dots("g a\nf 1 2 3\ng b\nf 3 2 1\n")).size(), 1);
  EXPECT_EQ(objects_of(after_dots("o a\nf 1 2 3\no b\nf 3 2 1\n")).size(), 2);
}

TEST(ObjReader, DotColorsBecomePolygonColors) {
  for (const std::string full : {"1", "255"}) {
    const std::string text =
        replaced("v 0 0 0 F 0 0\nv 1 0 0 F 0 0\nv 0 1 0 F F 0\nf 1 2 3\n", "F", full);
    EXPECT_THAT(polygon_colors(parse_scene(text, "a.obj").scene), ElementsAre(0xff5500));
  }
}

TEST(ObjReader, LibrariesAreFoundHoweverTheyAreNamed) {
  const Sandbox folder;
  folder.write("my ship.mtl", "\xEF\xBB\xBFNEWMTL dark red #1\r\n\tkd 0.2 0 0 # dull\r\n");
  folder.write("Grün.MTL", "newmtl gr\xFCn\nKd 0.4");
  const std::string faces = after_dots("usemtl dark red #1\nf 1 2 3\nusemtl grün \nf 3 2 1\n");
  for (const std::string& text : {"mtllib my ship.mtl Grün.MTL\n" + faces,
                                  "mtllib \"my ship.mtl\" C:\\old\\grün.mtl # two\n" + faces,
                                  faces + "mtllib ./Grün.MTL\nmtllib my ship.mtl\n"}) {
    const Loaded loaded = load_scene(folder.write("a.obj", text));
    EXPECT_THAT(polygon_colors(loaded.scene), ElementsAre(0x330000, 0x666666)) << text;
    EXPECT_THAT(loaded.notes, IsEmpty());
  }
}

TEST(ObjReader, AMissingLibraryIsANoteAndADamagedOneAnError) {
  const Sandbox folder;
  const Path obj = folder.write("a.obj", after_dots("mtllib b.mtl\nusemtl x\nf 1 2 3\n"));
  EXPECT_THAT(load_scene(obj).notes, ElementsAre(HasSubstr("'b.mtl' is missing")));
  folder.write("b.mtl", "newmtl x\nKd 1 red 0\n");
  EXPECT_THAT(error_of([&] { load_scene(obj); }), HasSubstr("b.mtl: line 2: expected a number"));
}

TEST(ObjReader, ATexturedFaceIsCutWhereItsTextureChanges) {
  const Sandbox folder;
  folder.write("maps/skin one.png",
               encode_png({{1, 2}, {to_pixel({1, 2, 3}), to_pixel({4, 5, 6})}}));
  folder.write("a.mtl", "newmtl m\nKd 0.5\nmap_Kd -clamp off -s 1 1 1 maps\\skin one.png\n");
  const Path obj = folder.write("a.obj", after_dots("vt 0 0\nvt 0 0.9\nmtllib a.mtl\nusemtl m\n"
                                                    "f 1/1 2/2 3/2\nf 1/2 2/1 3/-2\nf 1 2 3\n"));
  EXPECT_THAT(polygon_colors(load_scene(obj).scene),
              testing::UnorderedElementsAre(0x010203, 0x040506, 0x010203, 0x040506, 0x808080));
}

TEST(ObjReader, AFileThatHeldMoreIsNotComplete) {
  EXPECT_TRUE(parse_scene(after_dots("o a\ns off\nf 1 2 3\n"), "a.obj").complete);
  for (const char* more : {"vn 0 0 1", "vt 0 0", "g side", "s 1", "# License", "curv 0 1 1 2",
                           "mtllib gone.mtl", "usemtl lost", "v 0 0 0 1 0 0", "magic 5"}) {
    EXPECT_FALSE(parse_scene(after_dots(more) + "\nf 1 2 3\n", "a.obj").complete) << more;
  }
  EXPECT_FALSE(load_scene(data_path("import/spaces-in-names.obj")).complete);
}

TEST(ObjReader, TooManyObjectsAreRefused) {
  EXPECT_THAT(parse_error(repeated("o\n", max_objects + 1), "a.obj"),
              HasSubstr("limit of 100,000"));
}

}  // namespace
}  // namespace ved::test
