#include "io_support.hpp"
#include "ved/io/image_file.hpp"

// Textures in OBJ and PLY. The dots are all red, which a textured face must not show.

namespace ved::test {
namespace {

constexpr std::uint32_t top_left = 0x010203;
constexpr std::uint32_t top_right = 0x040506;
constexpr std::uint32_t bottom_left = 0x070809;
constexpr std::uint32_t bottom_right = 0x0a0b0c;
constexpr std::uint32_t second_texture = 0x112233;
constexpr std::uint32_t dot_red = 0xff0000;

constexpr std::string_view red_vertices =
    "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "property uchar red\nproperty uchar green\nproperty uchar blue\n";

Pixel texel(std::uint32_t hex) { return to_pixel(Rgb::from_hex(hex)); }

class TexturedFaces : public testing::Test {
 protected:
  void SetUp() override {
    folder.write(
        "skin #1.png",
        encode_png({{2, 2},
                    {texel(top_left), texel(top_right), texel(bottom_left), texel(bottom_right)}}));
    folder.write("second.png", encode_png({{1, 1}, {texel(second_texture)}}));
  }

  Loaded load(const std::string& name, const std::string& text) const {
    return load_scene(folder.write(name, text));
  }

  Sandbox folder;
};

TEST_F(TexturedFaces, InAnObjTheTextureWinsOverDotColors) {
  folder.write("a.mtl", "newmtl m\nmap_Kd second.png\n");
  const Loaded loaded = load("a.obj",
                             "mtllib a.mtl\nv 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nvt 0 0\n"
                             "usemtl m\nf 1 2 3\nf 1/1 2/1 3/1\nf 1 2 3\n");
  EXPECT_THAT(polygon_colors(loaded.scene), ElementsAre(dot_red, second_texture, dot_red));
}

std::string ply_with_face_places() {
  return fmt::format(
      "ply\nformat ascii 1.0\ncomment TextureFile skin #1.png\ncomment texturefile \"SECOND.png\"\n"
      "{}element face 6\nproperty list uchar float texcoord\n"
      "property list uchar int vertex_indices\nproperty int texnumber\nend_header\n"
      "0 0 0 255 0 0\n1 0 0 255 0 0\n1 1 0 255 0 0\n0 1 0 255 0 0\n"
      "6 0 0 1 0 1 1  3 0 1 2  0\n"
      "8 0 0 0.9 0 0.9 0.9 0 0.9  4 0 1 2 3  0\n"
      "0  3 0 1 2  0\n"
      "6 0 0 1 0 1 1  3 0 1 2  1\n"
      "6 0 0 1 0 1 1  3 0 1 2  -1\n"
      "6 0 0 1 0 1 1  3 0 1 2  2\n",
      red_vertices);
}

TEST_F(TexturedFaces, APlyFaceListsItsPlacesAndChoosesItsTexture) {
  for (const std::string_view line_end : {"\n", "\r\n"}) {
    const Loaded loaded = load("a.ply", replaced(ply_with_face_places(), "\n", line_end));
    EXPECT_THAT(polygon_colors(loaded.scene),
                testing::UnorderedElementsAre(bottom_left, bottom_right, top_right, bottom_left,
                                              bottom_right, top_left, top_right, dot_red,
                                              second_texture, dot_red, dot_red));
    EXPECT_THAT(loaded.notes, ElementsAre(HasSubstr("so 6 polygons became 11")));
    EXPECT_FALSE(loaded.complete);
  }
}

TEST_F(TexturedFaces, AMissingPlyTextureIsANoteAndLeavesTheDotColors) {
  std::filesystem::remove(folder / "skin #1.png");
  const Loaded loaded = load("a.ply", ply_with_face_places());
  EXPECT_THAT(loaded.notes, Contains(HasSubstr("'skin #1.png' is not used: it is missing")));
  EXPECT_EQ(polygon_colors(loaded.scene).at(0), dot_red);
}

TEST_F(TexturedFaces, APlyDotHasAPlaceUnderAnyOfItsNamesEvenAfterTheFaces) {
  for (const auto& [u, v] : {std::pair("s", "t"), {"u", "v"}, {"texture_u", "texture_v"}}) {
    const Loaded loaded = load(
        "a.ply",
        fmt::format("ply\nformat ascii 1.0\ncomment TextureFile skin #1.png\n"
                    "element face 2\nproperty list uchar int vertex_indices\n"
                    "{}property float {}\nproperty float {}\nend_header\n3 0 2 3\n3 1 2 3\n"
                    "0 0 0 255 0 0 0 0\n1 0 0 255 0 0 1 0\n1 1 0 255 0 0 1 1\n0 1 0 255 0 0 0 1\n",
                    red_vertices, u, v));
    EXPECT_THAT(polygon_colors(loaded.scene),
                testing::UnorderedElementsAre(bottom_left, top_left, top_right, bottom_right,
                                              top_left, top_right))
        << u;
  }
}

TEST_F(TexturedFaces, EmissionIsAColorWithOrWithoutATexture) {
  folder.write("a.mtl", "newmtl lamp\nKd 0.8\nKe 1 0 0\nnewmtl sign\nKd 0\nmap_Ke second.png\n");
  const Loaded loaded =
      load("a.obj", "mtllib a.mtl\n" + std::string(obj_triangle_dots) +
                        "vt 0 0\nusemtl lamp\nf 1 2 3\nusemtl sign\nf 1/1 3/1 2/1\n");
  EXPECT_THAT(polygon_colors(loaded.scene), ElementsAre(0xff0000, second_texture));
  // Half the light is 188 in sRGB.
  EXPECT_THAT(polygon_colors(load_scene(data_path("faults/emissive.gltf")).scene),
              ElementsAre(0xffbc00));
}

TEST_F(TexturedFaces, AClearLayerDoesNotHideWhatIsUnderIt) {
  for (const TextureReading reading : {TextureReading::trace, TextureReading::mean}) {
    const Scene scene =
        load_scene(data_path("faults/clear-layer.gltf"), nullptr, {}, reading).scene;
    EXPECT_TRUE(summarize(scene).closed);
    for (const std::uint32_t hex : polygon_colors(scene)) {
      const Rgb color = Rgb::from_hex(hex);
      EXPECT_GT(color.r, 2 * std::max(color.g, color.b));
    }
  }
}

}  // namespace
}  // namespace ved::test
