// The layouts of real engines: the worked examples, and PICO-8's.

#include <set>

#include "target/export/lua_tokens.hpp"
#include "target/target_support.hpp"
#include "ved/target/target_check.hpp"

namespace ved::test {
namespace {

/// Faces 0 to 2 lie in the planes of the axes, and face 3 is the slanted one.
Scene corner_piece() {
  return scene_of(mesh_of({{0, 0, 0}, {-30, 0, 0}, {0, 30, 0}, {0, 0, -30}},
                          {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}));
}

std::vector<int> bytes_in(const Sandbox& box, const std::string& file) {
  std::vector<int> bytes;
  for (const char byte : box.read(file)) bytes.push_back(static_cast<unsigned char>(byte));
  return bytes;
}

TEST(Layouts, AmigaOffsetsLeadFromFacesThroughEdgesToDots) {
  const Sandbox box;
  Scene scene = scene_of(manual_cube());
  scene.palette.ramps.edit()[1].color = Rgb::from_hex(0xff8811);
  box.write("a.s", export_scene(scene,
                                {.template_name =
                                     source_path("docs/examples/amiga_edges.s.mustache").string()},
                                "cube")
                       .bytes);
  run_tool(box, {"m68k-linux-gnu-as", "--mri", "a.s", "-o", "a.o"});
  run_tool(box, {"m68k-linux-gnu-objcopy", "-O", "binary", "-j", ".text", "a.o", "out"});
  const std::vector<int> bytes = bytes_in(box, "out");
  const auto word = [&](int at) {
    return static_cast<std::int16_t>(bytes.at(at) * 256 + bytes.at(at + 1));
  };
  const auto dot = [&](int offset) {
    return Vec3(word(6 + offset), word(8 + offset), word(10 + offset));
  };
  EXPECT_THAT((std::vector<int>{word(0), word(2), word(4)}), ElementsAre(8, 12, 6));
  constexpr int edges = 6 + 8 * 6;
  constexpr int faces = edges + 12 * 4;
  EXPECT_EQ(word(faces), 0xf81);
  const Mesh& cube = scene.objects[0].mesh;
  for (int face = 0; face < 6; ++face) {
    EXPECT_EQ(word(faces + face * 12 + 2), 3);
    const auto corners = cube.polygon(PolygonId(face));
    for (int side = 0; side < 4; ++side) {
      const int edge = edges + word(faces + face * 12 + 4 + side * 2);
      EXPECT_THAT((std::vector{dot(word(edge)), dot(word(edge + 2))}),
                  testing::UnorderedElementsAre(cube.dots[corners[side]],
                                                cube.dots[corners[(side + 1) % 4]]));
    }
  }
}

TEST(Layouts, ABlueprintHasSignBitsAndFacesForDotsAndEdges) {
  const Sandbox box;
  box.write("a.inc", export_scene(corner_piece(),
                                  {.template_name =
                                       source_path("docs/examples/blueprint.inc.mustache").string(),
                                   .normal_bits = 7,
                                   .range = 255},
                                  "ship")
                         .bytes);
  run_tool(box, {"ca65", "a.inc", "-o", "a.o"});
  run_tool(box, {"ld65", "-t", "none", "a.o", "-o", "out"});
  const std::vector<std::vector<int>> rows{{24, 6, 16},
                                           {0, 0, 0, 0x1f, 0x10, 0x22},
                                           {30, 0, 0, 0x9f, 0x10, 0x33},
                                           {0, 30, 0, 0x1f, 0x20, 0x33},
                                           {0, 0, 30, 0x3f, 0x21, 0x33},
                                           {31, 0x10, 0, 4},
                                           {31, 0x20, 0, 8},
                                           {31, 0x21, 0, 12},
                                           {31, 0x30, 4, 8},
                                           {31, 0x31, 4, 12},
                                           {31, 0x32, 8, 12},
                                           {0x1f, 0, 0, 128},
                                           {0x5f, 0, 128, 0},
                                           {0x1f, 128, 0, 0},
                                           {0xbf, 74, 74, 74}};
  std::vector<int> expected;
  for (const std::vector<int>& row : rows) expected.insert(expected.end(), row.begin(), row.end());
  EXPECT_EQ(bytes_in(box, "out"), expected);
}

TEST(Layouts, EachTableHasItsOwnBaseStrideAndWordSize) {
  const ExportSettings settings = settings_of({{"table-bases", "edges:1,polygons:10"},
                                               {"table-strides", "edges:4,colors:16"},
                                               {"table-bits", "colors:8,normals:8"},
                                               {"template", "bin"},
                                               {"tables", "dots,colors,normals"}});
  EXPECT_EQ(filled(corner_piece(),
                   "{{#polygons}}{{#first}}{{face}} {{color}} {{nz.hex}}{{#corners}} "
                   "{{edge}}{{#reversed}}r{{/reversed}}{{/corners}}{{/first}}{{/polygons}}",
                   settings),
            "10 16 40 5 13r 1r");
  EXPECT_EQ(filled(corner_piece(),
                   "{{#dots}}{{#last}}{{#faces}}{{face}} {{/faces}}{{/last}}{{/dots}}", settings),
            "11 12 13 ");
  EXPECT_EQ(export_scene(corner_piece(), settings, "a").bytes.size(), 3 * 2 + 12 * 2 + 4 + 12U);
  EXPECT_THAT(error_of([] { settings_of({{"table-bits", "dots:9"}}); }), HasSubstr("8, 16 or 32"));
}

TEST(Layouts, SumsAndTheLight) {
  Scene scene = corner_piece();
  scene.light = {.direction = {0, 3, -4}, .ambient = 0.25};
  EXPECT_EQ(filled(scene, "{{light_x}} {{light_y}} {{light_z}} {{ambient}} {{max_corners}}",
                   {.normal_bits = 8}),
            "0 154 -205 64 3");
  EXPECT_EQ(filled(scene, "{{2 + 3 * (dots.size - 1)}} {{-7 / 2}} {{-7 % 2}} {{(0 - 2).hex}}"),
            "11 -4 1 fffe");
  for (const char* bad : {"{{1 / 0}}", "{{(1}}", "{{name * 2}}", "{{1 +}}", "{{(1)x}}",
                          "{{4000000000 * 4000000000}}"})
    EXPECT_THAT(error_of([&] { filled(scene, bad); }), HasSubstr("line 1: '")) << bad;
}

TEST(Pico8, StringsGiveTheSameTableAsPlainLua) {
  ExportSettings settings = load_target("pico8").settings;
  settings.tables.set();
  settings.clip = "still";
  settings.frames = 2;
  settings.animate = Animate::parts;
  const Scene one_dot = scene_of(mesh_of({{1, 2, 3}}, {}));
  for (auto [scene, has_placements] :
       {std::pair{crossed_boxes(), true}, {crossed_boxes(), false}, {one_dot, false}}) {
    scene.clips = {{"still"}};
    settings.tables.set(static_cast<std::size_t>(TableKind::placements), has_placements);
    const Sandbox box;
    settings.lua_data = LuaData::strings;
    box.write("a.lua", export_scene(scene, settings, "a").bytes);
    settings.lua_data = LuaData::tables;
    box.write("b.lua", export_scene(scene, settings, "b").bytes);
    box.write("main.lua", R"lua(
      function split(text, separator, convert)
        local list = {}
        separator = separator or ","
        for item in (text .. separator):gmatch("(.-)" .. separator) do
          list[#list + 1] = convert ~= false and tonumber(item) or item
        end
        return list
      end
      local function require_within(a, b)
        if type(a) ~= "table" then return assert(a == b) end
        for key, value in pairs(a) do require_within(value, b[key]) end
      end
      dofile("a.lua") dofile("b.lua")
      require_within(a_model, b_model) require_within(b_model, a_model)
      print(#(a_model.matrices or a_model.frame_placements)))lua");
    EXPECT_EQ(run_tool(box, {"lua5.4", "main.lua"}), "2\n");
  }
}

TEST(Pico8, TokensAreCountedByTheManualAndDoNotGrowWithTheModel) {
  EXPECT_EQ(count_lua_tokens("local a={1,-2.5,\"x,y\"} -- b c\nif a.b-1>=f(2) then end"), 6 + 10U);
  const Target target = load_target("pico8");
  const auto small = budget_meters(scene_of(torus(4, 3)), target);
  const auto large = budget_meters(scene_of(torus(12, 6)), target);
  ASSERT_EQ(large.size(), 7U);
  EXPECT_LE(large[4].used * large[4].used, 32767U);
  EXPECT_EQ(large[5].used, small[5].used);
  EXPECT_GT(large[6].used, small[6].used);
}

TEST(Pico8, DitheringNeverMixesRedWithGreen) {
  const std::set<int> reds{2, 4, 8, 14};
  const std::set<int> greens{3, 11};
  Palette palette = default_palette();
  for (int i = 0; i < 25; ++i)
    palette.ramps.edit().push_back({Rgb::from_hex(i / 5 * 60 << 16 | i % 5 * 60 << 8 | 40)});
  const ScreenPalette fitted = fit_palette(palette, std::vector<bool>(palette.size(), true),
                                           load_target("pico8").settings.screen);
  for (const Shade& shade : fitted.shades) {
    EXPECT_FALSE(reds.contains(shade.color) && greens.contains(shade.other));
    EXPECT_FALSE(greens.contains(shade.color) && reds.contains(shade.other));
  }
}

}  // namespace
}  // namespace ved::test
