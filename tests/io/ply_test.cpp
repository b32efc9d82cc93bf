#include "io_support.hpp"

namespace ved::test {
namespace {

std::string ply_start(std::string_view encoding, std::string_view type) {
  return fmt::format(
      "ply\nformat {0} 1.0\nelement vertex 3\nproperty {1} x\nproperty {1} y\n"
      "property {1} z\n",
      encoding, type);
}

std::string text_ply(std::string_view more_header, std::string_view more_rows) {
  return fmt::format("{}{}end_header\n0 0 0\n1 0 0\n0 1 0\n{}", ply_start("ascii", "float"),
                     more_header, more_rows);
}

constexpr std::string_view one_face = "element face 1\nproperty list uchar int vertex_indices\n";

template <class Number>
void expect_type_is_read(std::string_view type) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const auto first = static_cast<Number>(std::is_signed_v<Number> ? -10 : 10);
    const std::string bytes =
        ply_start(order == std::endian::big ? "binary_big_endian" : "binary_little_endian", type) +
        fmt::format(
            "element face 1\nproperty list {0} {0} vertex_index\nproperty {0} quality\n"
            "end_header\n",
            type) +
        packed<Number>({first, 0, 0, 1, 0, 0, 0, 100, 0, 3, 2, 1, 0, 26}, order);
    EXPECT_EQ(parse_mesh(bytes, "a.ply"),
              mesh_of({{first, 0, 0}, {1, 0, 0}, {0, 100, 0}}, {{2, 1, 0}}))
        << type;
  }
}

TEST(Ply, EveryTypeIsReadInBothByteOrders) {
  expect_type_is_read<std::int8_t>("char");
  expect_type_is_read<std::uint8_t>("uint8");
  expect_type_is_read<std::int16_t>("int16");
  expect_type_is_read<std::uint16_t>("ushort");
  expect_type_is_read<std::int32_t>("INT");
  expect_type_is_read<std::uint32_t>("uint");
  expect_type_is_read<std::int64_t>("int64");
  expect_type_is_read<float>("float32");
  expect_type_is_read<double>("double");
}

TEST(Ply, DataThatLooksLikeALineEndIsData) {
  const std::string start = ply_start("binary_little_endian", "uchar");
  const std::string data = packed<std::uint8_t>({'\n', '\r', 0, 0, 0, 0, 0, 0, 0x1A});
  for (const std::string& header : {start + "end_header\n", start + "end_header \r\n",
                                    replaced(start, "\n", "\r") + "end_header\r"}) {
    EXPECT_EQ(parse_mesh(header + data, "a.ply"),
              mesh_of({{10, 13, 0}, {0, 0, 0}, {0, 0, 26}}, {}));
  }
}

TEST(Ply, ElementsAndPropertiesMayComeInAnyOrder) {
  const Loaded loaded = parse_scene(
      "PLY\r\nformat ascii 1.0\r\nelement camera 1\r\nproperty list uchar float x\r\n"
      "element face 1\r\nproperty list uchar float texcoord\r\nproperty list int int "
      "vertex_indices\r\n"
      "element vertex 2\r\nproperty float z\r\nproperty float nx\r\nproperty float y\r\n"
      "property float x\r\nend_header\r\n2 7 7\r\n1 0.5 2 1 0\r\n1 nan 2 3\r\n\r\n4 0 5 6",
      "a.ply");
  EXPECT_EQ(loaded.scene.objects.at(0).mesh, mesh_of({{3, 2, 1}, {6, 5, 4}}, {{1, 0}}));
  EXPECT_FALSE(loaded.complete);
}

TEST(Ply, ColorsOfAnyTypeBecomePolygonColors) {
  for (const auto& [type, values] : {std::pair{"uchar", "255 51 0"},
                                     {"float", "1 0.2 0"},
                                     {"ushort", "65535 13107 0"},
                                     {"int", "255 51 0"}}) {
    const std::string channels =
        fmt::format("property {0} red\nproperty {0} green\nproperty {0} blue\n", type);
    const std::string on_face =
        text_ply(std::string(one_face) + channels, fmt::format("3 0 1 2 {}\n", values));
    const std::string on_dots =
        fmt::format("{0}{1}{2}end_header\n0 0 0 {3}\n1 0 0 {3}\n0 1 0 {3}\n3 0 1 2\n",
                    ply_start("ascii", "float"), channels, one_face, values);
    EXPECT_THAT(polygon_colors(parse_scene(on_face, "a.ply").scene), ElementsAre(0xff3300));
    EXPECT_THAT(polygon_colors(parse_scene(on_dots, "a.ply").scene), ElementsAre(0xff3300));
  }
}

TEST(Ply, StripsAlternateTheirWinding) {
  const Mesh mesh =
      parse_mesh(text_ply("element tristrips 1\nproperty list int int vertex_indices\n",
                          "8 0 1 2 0 -1 2 1 0\n"),
                 "a.ply");
  EXPECT_EQ(mesh, mesh_of(mesh.dots.to_vector(), {{0, 1, 2}, {2, 1, 0}, {2, 1, 0}}));
}

TEST(Ply, DamageIsNamed) {
  const auto error_for = [](std::string_view rows) {
    return parse_error(text_ply(one_face, rows), "a.ply");
  };
  EXPECT_THAT(error_for("3 0 1 3\n"),
              HasSubstr("line 13: polygon 0 uses dot 3, but the file has 3"));
  EXPECT_THAT(error_for("3 0 1 0.5\n"), HasSubstr("line 13: polygon 0 uses dot 0.5"));
  EXPECT_THAT(error_for("3 0 1 2 2\n"), HasSubstr("line 13: the line has more values"));
  EXPECT_THAT(error_for("3 0 1 2\n3 0 1 2\n"), HasSubstr("line 14: the file goes on"));
  EXPECT_THAT(error_for("1e30 0\n"), HasSubstr("line 13: a list of"));
  EXPECT_THAT(error_for(""), HasSubstr("the file ends before face 0 of 1"));
  EXPECT_THAT(parse_error(replaced(text_ply("", ""), "vertex 3", "vertex 9999999999"), "a.ply"),
              HasSubstr("promises 9,999,999,999"));
  EXPECT_THAT(parse_error(replaced(text_ply("", ""), "float z", "float w"), "a.ply"),
              HasSubstr("lacks the property 'z'"));
}

TEST(Ply, LongPolygonsLinesAndExactCoordinatesComeBack) {
  std::vector<Vec3> dots;
  std::vector<int> ring;
  for (int i = 0; i < 300; ++i) {
    dots.emplace_back(cos_sin(i * 1.2), 0);
    ring.push_back(i);
  }
  const Mesh mesh = mesh_of(dots, {ring, {5}, {7, 3}}, 4);
  for (const bool text : {false, true}) {
    const RoundTrip trip(scene_of(mesh), "a.ply", {.dialect = {.text = text}});
    EXPECT_EQ(trip.mesh(), mesh);
    EXPECT_THAT(trip.losses, IsEmpty());
    EXPECT_TRUE(trip.loaded.complete);
  }
  // Floats would hold z, but not x.
  const Mesh tenth = mesh_of({{0.1, 0, 1}}, {});
  EXPECT_EQ(RoundTrip(scene_of(tenth), "a.ply").mesh(), tenth);
}

}  // namespace
}  // namespace ved::test
