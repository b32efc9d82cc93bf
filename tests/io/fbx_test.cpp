#include <functional>

#include "fbx_support.hpp"
#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"

namespace ved::test {
namespace {

TEST(Fbx, AFileWithZUpIsTurnedOnce) {
  // Its axes make (x, y, z) into (x, z, -y).
  const Scene scene = load_scene(data_path("z-up.fbx")).scene;
  EXPECT_THAT(scene.objects.at(0).mesh.dots.to_vector(),
              ElementsAre(Vec3(1, 0, 0), Vec3(0, 0, -2), Vec3(0, 3, 0)));
  EXPECT_LT(set_distance(posed_dots(scene, "hoist", 0.5), {{1, 2, 0}, {0, 2, -2}, {0, 5, 0}}),
            1e-6);
}

Vec3 first_dot_under(std::initializer_list<FbxText::Property> properties) {
  FbxText file;
  file.triangle(file.model(FbxText::scene, properties));
  return rest_dots(file.load().scene).at(0);
}

TEST(Fbx, EachPartOfATransformCounts) {
  // The dot starts at (1, 0, 0).
  EXPECT_EQ(first_dot_under({{"Lcl Rotation", "90,0,90"}}), Vec3(0, 1, 0));
  EXPECT_EQ(first_dot_under(
                {{"Lcl Rotation", "90,0,90"}, {"RotationActive", "1"}, {"RotationOrder", "5"}}),
            Vec3(0, 0, 1));
  EXPECT_EQ(first_dot_under(
                {{"Lcl Rotation", "0,0,90"}, {"RotationActive", "1"}, {"PreRotation", "90,0,0"}}),
            Vec3(0, 0, 1));
  EXPECT_EQ(first_dot_under(
                {{"Lcl Rotation", "90,0,0"}, {"RotationActive", "1"}, {"PostRotation", "0,0,90"}}),
            Vec3(0, 0, -1));
  EXPECT_EQ(first_dot_under({{"PreRotation", "0,0,90"}}), Vec3(1, 0, 0));
  EXPECT_EQ(first_dot_under(
                {{"Lcl Scaling", "2,2,2"}, {"ScalingPivot", "3,0,0"}, {"ScalingOffset", "0,0,4"}}),
            Vec3(-1, 0, 4));
  EXPECT_EQ(
      first_dot_under(
          {{"Lcl Rotation", "0,0,90"}, {"RotationPivot", "3,0,0"}, {"RotationOffset", "7,0,0"}}),
      Vec3(10, -2, 0));
}

TEST(Fbx, ChildrenDoNotInheritTheGeometricTransform) {
  FbxText file;
  const int parent = file.model(FbxText::scene, {{"GeometricScaling", "2,2,2"},
                                                 {"GeometricRotation", "0,0,90"},
                                                 {"GeometricTranslation", "5,0,0"}});
  file.triangle(parent);
  file.triangle(file.model(parent));
  const std::vector<Vec3> dots = rest_dots(file.load().scene);
  EXPECT_EQ(dots.at(0), Vec3(5, 2, 0));
  EXPECT_EQ(dots.at(3), Vec3(1, 0, 0));
}

TEST(Fbx, AMirroredModelStillFacesOutward) {
  FbxText file;
  file.triangle(file.model(FbxText::scene, {{"Lcl Scaling", "-1,1,1"}}));
  const Scene scene = file.load().scene;
  EXPECT_LT(glm::distance(unit_normal(Outline(scene.objects.at(0).mesh, PolygonId(0))),
                          glm::normalize(Vec3(-1, 1, 1))),
            1e-9);
}

TEST(Fbx, ALineBecomesItsSegments) {
  FbxText file;
  file.add_to(
      file.model(FbxText::scene), "Geometry", "Line",
      FbxText::array("Points", "0,0,0,1,0,0,1,1,0") + FbxText::array("PointsIndex", "0,1,-3"));
  EXPECT_EQ(summarize(file.load().scene).lines, 2);
}

TEST(Fbx, ColorsComeFromTexturesVerticesOrMaterials) {
  const auto layer = [](std::string_view kind, std::string_view mapping,
                        const std::string& arrays) {
    return fmt::format("LayerElement{}: 0 {{\nMappingInformationType: \"{}\"\n{}}}\n", kind,
                       mapping, arrays);
  };
  const auto slot = [&](std::string_view number) {
    return layer("Material", "ByPolygon", FbxText::array("Materials", number));
  };
  FbxText file;
  const int textured = file.add("Material", "", "");
  const int plain =
      file.add("Material", "", "",
               FbxText::properties({{"DiffuseColor", "0.4,0.8,0"}, {"DiffuseFactor", "0.5"}}));
  const int texture = file.add("Texture", "", "");
  file.connect(texture, textured, "DiffuseColor");
  // A TGA picture with a red pixel and a blue one.
  const std::string picture = packed<std::uint8_t>(
      {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, 0, 0, 255, 255, 0, 0});
  file.add_to(texture, "Video", "Clip",
              fmt::format("Content: ,\n\"{}\"\n", io::encode_base64(picture)));
  for (const std::string& layers :
       {slot("1"),
        slot("1") +
            layer("Color", "ByVertice", FbxText::array("Colors", "1,0,0,1,0,1,0,1,0,0,1,1")),
        slot("0") +
            layer("UV", "ByPolygonVertex",
                  FbxText::array("UV", "0,0,0.75,0.5") + FbxText::array("UVIndex", "1,1,1")),
        slot("7")}) {
    const int model = file.model(FbxText::scene);
    file.triangle(model, layers);
    for (const int material : {textured, plain}) file.connect(material, model);
  }
  EXPECT_THAT(polygon_colors(file.load().scene),
              ElementsAre(0x336600, 0x555555, 0x0000ff, 0xcccccc));
}

/// A binary file with one triangle, whose corners are deflated.
class BinaryFbx {
 public:
  explicit BinaryFbx(std::uint32_t version) : is_wide_(version >= 7500) {
    bytes = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + packed({version});
    const std::string places = packed<double>({1, 0, 0, 0, 1, 0, 0, 0, 1});
    // One stored block, and its Adler-32 sum.
    const std::string deflated = "\x78\x01\x01" + packed<std::uint16_t>({12, 0xfff3}) +
                                 packed({0, 1, -3}) + "\x0a\x02\x03\xfc";
    element("Objects", {}, [&] {
      element("Geometry", {number(1), text(""), text("Mesh")}, [&] {
        element("Vertices", {'d' + packed({9, 0, 72}) + places});
        element("PolygonVertexIndex", {'i' + packed({3, 1, 23}) + deflated});
      });
      element("Model", {number(2), text({"sail\0\1Model", 11}), text("Mesh")});
    });
    element("Connections", {}, [&] {
      element("C", {text("OO"), number(2), number(0)});
      element("C", {text("OO"), number(1), number(2)});
    });
    close_list();
  }

  std::string bytes;

 private:
  static std::string number(std::int64_t value) { return 'L' + packed({value}); }
  static std::string text(const std::string& value) {
    return 'S' + packed({static_cast<std::uint32_t>(value.size())}) + value;
  }
  std::string size(std::uint64_t value) const {
    return packed({value}).substr(0, is_wide_ ? 8 : 4);
  }
  void close_list() { bytes += size(0) + size(0) + size(0) + '\0'; }

  void element(const std::string& name, const std::vector<std::string>& values,
               const std::function<void()>& add_children = {}) {
    const std::size_t start = bytes.size();
    std::string all;
    for (const std::string& value : values) all += value;
    bytes += size(0) + size(values.size()) + size(all.size()) + static_cast<char>(name.size()) +
             name + all;
    if (add_children) {
      add_children();
      close_list();
    }
    bytes.replace(start, size(0).size(), size(bytes.size()));
  }

  bool is_wide_;
};

TEST(Fbx, BinaryFilesAreReadWithOffsetsOfEitherSize) {
  for (const std::uint32_t version : {7400, 7500}) {
    const Scene scene = parse_scene(BinaryFbx(version).bytes, "a.fbx").scene;
    EXPECT_EQ(scene.objects.at(0).name, "sail");
    EXPECT_THAT(rest_dots(scene), ElementsAre(Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)));
  }
}

TEST(Fbx, AFileThatIsCutShortIsRefused) {
  FbxText file;
  file.triangle(file.model(FbxText::scene));
  for (const std::string& bytes : {BinaryFbx(7400).bytes, std::string(trim(file.text()))}) {
    for (std::size_t size = 0; size < bytes.size(); ++size)
      EXPECT_THAT(parse_error(bytes.substr(0, size), "a.fbx"), HasSubstr("a.fbx")) << size;
  }
}

TEST(Fbx, DamageIsRefusedWithItsCause) {
  FbxText file;
  const int model = file.model(FbxText::scene, {{"Lcl Scaling", "1,1,1"}});
  file.triangle(model);
  const auto error_with = [&](std::string_view from, std::string_view to) {
    return parse_error(replaced(file.text(), from, to), "a.fbx");
  };
  EXPECT_THAT(error_with("0,1,-3", "0,3,-3"), HasSubstr("uses vertex 3, but its mesh has 3"));
  EXPECT_THAT(error_with("a: 1,0,0", "a: 1.#QNAN,0,0"), HasSubstr("a dot is at"));
  EXPECT_THAT(error_with("1,1,1", "1e99,1,1"), HasSubstr("'Lcl Scaling' that is not finite"));
  EXPECT_THAT(error_with("7400", "6100"), HasSubstr("it is FBX 6.1"));
  EXPECT_THAT(error_with("Objects:", "}"), HasSubstr("line 4: a brace closes nothing"));
  EXPECT_THAT(parse_error("solid cube", "a.fbx"), HasSubstr("found 'solid'"));
  EXPECT_THAT(parse_error(repeated("a: {", 100'000), "a.fbx"), HasSubstr("nesting"));

  const std::string binary = BinaryFbx(7400).bytes;
  EXPECT_THAT(parse_error(replaced(binary, packed({3, 1, 23}), packed({1 << 30, 1, 23})), "a.fbx"),
              HasSubstr("an array is too short"));
  EXPECT_THAT(parse_error(replaced(binary, "\x78\x01\x01", "zip"), "a.fbx"),
              HasSubstr("cannot be unpacked"));

  int deepest = model;
  for (int i = 0; i < 1000; ++i) deepest = file.model(deepest);
  EXPECT_THAT(parse_error(file.text(), "a.fbx"),
              HasSubstr("nested deeper than the limit of 1,000"));
}

TEST(Fbx, ModelsThatFormALoopAreReadOnce) {
  FbxText file;
  const int top = file.model(FbxText::scene);
  file.connect(top, file.model(top));
  file.triangle(top);
  EXPECT_EQ(file.load().scene.counts().polygons, 1);
}

}  // namespace
}  // namespace ved::test
