// Each built-in template goes through the program that its users would give it to.

#include <nlohmann/json.hpp>

#include "target/target_support.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/render/renderer.hpp"
#include "ved/target/target.hpp"

namespace ved::test {
namespace {

using Numbers = std::vector<long>;

Numbers words_of(const std::string& bytes, int bits, ByteOrder order) {
  Numbers words;
  const std::size_t size = bits / 8;
  for (std::size_t at = 0; at + size <= bytes.size(); at += size) {
    long word = 0;
    for (std::size_t i = 0; i < size; ++i) {
      word = word * 256 +
             static_cast<unsigned char>(bytes[at + (order == ByteOrder::big ? i : size - 1 - i)]);
    }
    words.push_back(word >= 1L << (bits - 1) ? word - (1L << bits) : word);
  }
  return words;
}

void append_flattened(const nlohmann::json& json, Numbers& numbers) {
  if (json.is_number()) return numbers.push_back(json);
  for (const nlohmann::json& item : json) append_flattened(item, numbers);
}

/// The dots, polygons, colors and normals that the template's tool makes of the export.
Numbers through_tool(Scene scene, ExportSettings settings, const std::string& layout) {
  settings.template_name = layout;
  settings.first_index = 0;
  settings.object = scene.objects[0].name = "it's */ \"a\"\n;test";
  const Exported exported = export_scene(scene, settings, "model.ved");
  const Sandbox box;
  const std::string file = "model" + exported.extension;
  box.write(file, exported.bytes);
  const std::string name = "it_s_a_test";
  const int bits = settings.word_bits;

  if (layout == "c") {
    box.write("main.c", fmt::format(R"(#include <stdio.h>
      #include "model.h"
      #define DUMP(table, type) for (i = 0; i < sizeof table / sizeof(type); i++) \
        printf("%ld ", (long)((const type *)table)[i]);
      int main(void) {{
        unsigned i;
        DUMP({0}_dots, {0}_number) DUMP({0}_polygons, {0}_index)
        DUMP({0}_colors, {0}_index) DUMP({0}_normals, {0}_number)
        return 0;
      }})",
                                    name));
    run_tool(box, {"gcc", "-std=c89", "-pedantic", "-Wall", "-Wextra", "main.c", "-o", "main"});
    return numbers_in(run_tool(box, {"./main"}));
  }
  if (layout == "lua") {
    box.write("main.lua", fmt::format(R"(dofile("model.lua")
      local model = {}_model
      for _, dot in ipairs(model.dots) do print(table.unpack(dot)) end
      for _, polygon in ipairs(model.polygons) do print(#polygon, table.unpack(polygon)) end
      print(table.unpack(model.colors))
      for _, normal in ipairs(model.normals) do
        for _, part in ipairs(normal) do print(math.floor(part * 2 ^ {} + 0.5)) end
      end)",
                                      name, bits - 2));
    return numbers_in(run_tool(box, {"lua5.4", "main.lua"}));
  }
  if (layout == "json") {
    const auto json = nlohmann::json::parse(exported.bytes);
    Numbers numbers;
    append_flattened(json["dots"], numbers);
    for (const auto& polygon : json["polygons"])
      append_flattened(nlohmann::json::array({polygon.size(), polygon}), numbers);
    append_flattened(nlohmann::json::array({json["colors"], json["normals"]}), numbers);
    return numbers;
  }
  if (layout == "nasm") {
    run_tool(box, {"nasm", "-f", "bin", "-w+all", file, "-o", "out"});
  } else if (layout == "ca65") {
    run_tool(box, {"ca65", file, "-o", "model.o"});
    run_tool(box, {"ld65", "-t", "none", "model.o", "-o", "out"});
  } else {
    run_tool(box, {"m68k-linux-gnu-as", "--mri", file, "-o", "model.o"});
    run_tool(box, {"m68k-linux-gnu-objcopy", "-O", "binary", "-j", ".text", "model.o", "out"});
  }
  return words_of(box.read("out"), bits, layout == "m68k" ? ByteOrder::big : ByteOrder::little);
}

class RealTool : public testing::TestWithParam<std::string> {};

TEST_P(RealTool, GivesTheModelsNumbersAtEveryWordSize) {
  const Vec3 turn(20, 30, 40);
  const Mesh cube = rotated(manual_cube(), turn);
  const std::vector<Vec3> sides{{-1, 0, 0}, {0, 0, 1}, {1, 0, 0},
                                {0, 0, -1}, {0, 1, 0}, {0, -1, 0}};
  for (const auto& [bits, scale] : {std::pair{8, 0.25}, {16, 90.0}, {32, 6e6}}) {
    Numbers expected;
    const auto add = [&](const Vec3& v) {
      expected.insert(expected.end(), {std::lround(v.x), std::lround(v.y), std::lround(v.z)});
    };
    for (const Vec3& dot : cube.dots) add(dot * scale);
    for (const PolygonId id : cube.polygon_ids()) {
      expected.push_back(4);
      expected.insert(expected.end(), cube.polygon(id).begin(), cube.polygon(id).end());
    }
    expected.insert(expected.end(), {1, 2, 3, 4, 5, 6});
    for (const Vec3& side : sides) add(rotation_xyz(turn) * side * std::ldexp(1.0, bits - 2));

    ExportSettings settings{.scale = scale, .word_bits = bits};
    settings.add(TableKind::normals);
    EXPECT_EQ(through_tool(scene_of(cube), settings, GetParam()), expected) << bits;
  }
}

TEST_P(RealTool, AcceptsEveryTableAndEmptyOnes) {
  ExportSettings settings = load_target("playdate").settings;
  settings.tables.set();
  settings.screen.fixed.clear();
  settings.screen.channel_bits = 5;
  settings.color_format = ColorFormat::bgr;
  for (const Scene& scene :
       {scene_of(merged_mesh(crossed_boxes())), scene_of(mesh_of({{1, 2, 3}}, {}))}) {
    const Numbers numbers = through_tool(scene, settings, GetParam());
    // With placements, an object's dots lie around its center.
    const Mesh& mesh = scene.objects[0].mesh;
    const Vec3 first = mesh.dots[0] - glm::round(bounds(mesh).center());
    ASSERT_GE(numbers.size(), 3U);
    EXPECT_EQ(Vec3(numbers[0], numbers[1], numbers[2]), first);
  }
}

INSTANTIATE_TEST_SUITE_P(Export, RealTool,
                         testing::Values("c", "nasm", "m68k", "ca65", "lua", "json"),
                         [](const auto& test) { return test.param; });

TEST(BinaryExport, CountsEachTableInEitherByteOrder) {
  const Scene scene = scene_of(mesh_of({{1, -2, 300}, {0, 0, 0}, {5, 0, 0}}, {{0, 1, 2}}, 7));
  for (const ByteOrder order : {ByteOrder::little, ByteOrder::big}) {
    const std::string bytes =
        export_scene(scene, {.template_name = "bin", .byte_order = order}, "a").bytes;
    EXPECT_THAT(words_of(bytes, 16, order),
                ElementsAre(3, 1, -2, 300, 0, 0, 0, 5, 0, 0, 1, 3, 0, 1, 2, 1, 7));
  }
}

TEST(Examples, CustomTemplateAssembles) {
  const Sandbox box;
  const ExportSettings settings{
      .template_name = source_path("docs/examples/blitter.s.mustache").string(), .index_stride = 6};
  const Exported exported = export_scene(
      scene_of(mesh_of({{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}, {{0, 1, 2}})), settings, "sail.ved");
  EXPECT_EQ(exported.extension, ".s");
  box.write("sail.s", exported.bytes);
  run_tool(box, {"m68k-linux-gnu-as", "--mri", "sail.s", "-o", "sail.o"});
  run_tool(box, {"m68k-linux-gnu-objcopy", "-O", "binary", "-j", ".text", "sail.o", "out"});
  EXPECT_THAT(words_of(box.read("out"), 16, ByteOrder::big),
              ElementsAre(3, 1, 0, 0, 0, 9, 0, 0, 0, 9, 0, 1, 0, 0, 16384, 3, 0, 6, 6, 12, 12, 0));
}

Image image_of_ppm(const std::string& text) {
  const Numbers numbers = numbers_in(text.substr(2));
  Image image{{static_cast<int>(numbers.at(0)), static_cast<int>(numbers.at(1))}};
  for (std::size_t i = 3; i + 2 < numbers.size(); i += 3) {
    image.pixels.push_back(
        to_pixel(Rgb::from_hex(numbers[i] << 16 | numbers[i + 1] << 8 | numbers[i + 2])));
  }
  return image;
}

TEST(Examples, IntegerProgramDrawsWhatVedDraws) {
  constexpr int half_a_shade = 10;
  for (const Scene& scene : {crossed_boxes(), checkered_torus(12, 6)}) {
    const Sandbox box;
    box.write("object.h",
              export_scene(scene, settings_of({{"tables", "all"}}), "object.ved").bytes);
    run_tool(box, {"gcc", "-std=c89", "-pedantic", "-Wall", "-Wextra", "-I.",
                   source_path("docs/examples/draw_bsp.c").string(), "-o", "draw"});
    for (const Vec3& turn : {Vec3(0), Vec3(30, 45, 0), Vec3(-70, 200, 0), Vec3(115, -80, 0)}) {
      const Image drawn = image_of_ppm(run_tool(box, {"./draw", to_text(turn.x), to_text(turn.y)}));
      const Image expected = draw(scene, classic_camera({320, 240}, rotation_xyz(turn)));
      // Where a cut meets an uncut edge, rounding can open a pinhole.
      EXPECT_LE(differences_off_edges(expected, drawn, half_a_shade), 8) << to_text(turn);
    }
  }
}

}  // namespace
}  // namespace ved::test
