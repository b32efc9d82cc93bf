#include "io_support.hpp"

// Colors as other programs write them.

namespace ved::test {
namespace {

/// What Blender writes for 3366cc. Taken as sRGB, it is 08229a.
constexpr std::string_view linear_blue = "0.033105 0.132868 0.603827";

/// The color of a triangle that uses the material "m".
std::uint32_t obj_color(const std::vector<std::string>& libraries,
                        std::string_view dots = obj_triangle_dots) {
  const Sandbox folder;
  std::string obj;
  for (std::size_t i = 0; i < libraries.size(); ++i) {
    folder.write(fmt::format("{}.mtl", i), libraries[i]);
    obj += fmt::format("mtllib {}.mtl\n", i);
  }
  obj += fmt::format("{}usemtl m\nf 1 2 3\n", dots);
  return polygon_colors(load_scene(folder.write("a.obj", obj)).scene).at(0);
}

std::uint32_t collada_color(std::string_view program) {
  const std::string text = fmt::format(R"(<?xml version="1.0"?>
    <COLLADA version="1.4.1">
    <asset><contributor><authoring_tool>{}</authoring_tool></contributor></asset>
    <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
      <diffuse><color>{} 1</color></diffuse>
    </lambert></technique></profile_COMMON></effect></library_effects>
    <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
    <library_geometries><geometry id="g"><mesh>
      <source id="p"><float_array id="f" count="9">0 0 0 1 0 0 0 1 0</float_array>
        <technique_common><accessor source="#f" count="3" stride="3">
          <param name="X"/><param name="Y"/><param name="Z"/>
        </accessor></technique_common></source>
      <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
      <triangles material="m" count="1">
        <input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
    </mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g">
      <bind_material><technique_common>
        <instance_material symbol="m" target="#m"/>
      </technique_common></bind_material>
    </instance_geometry></node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                                       program, linear_blue);
  return polygon_colors(parse_scene(text, "a.dae").scene).at(0);
}

TEST(ColorsInTheWild, WhiteDotsLeaveAMaterialOfBytesItsColor) {
  EXPECT_EQ(
      obj_color({"newmtl m\nKd 200 100 50\n"}, "v 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\n"),
      0xc86432);
}

TEST(ColorsInTheWild, OnlyBlendersLibrariesAreLinear) {
  const auto color_after = [](std::string_view start) {
    return obj_color({fmt::format("{}newmtl m\nKd {}\n", start, linear_blue)});
  };
  EXPECT_EQ(color_after("# Blender 3.4.1 MTL File: 'None'\n"), 0x3366cc);
  EXPECT_EQ(color_after("\xEF\xBB\xBF\r\n#\tBLENDER MTL File: 'a.blend'\r\n"), 0x3366cc);
  EXPECT_EQ(color_after(""), 0x08229a);
  EXPECT_EQ(color_after("# Made in Blockbench, for Blender users\n"), 0x08229a);
  EXPECT_EQ(color_after("# Blender settings are in the notes\n"), 0x08229a);
}

TEST(ColorsInTheWild, BlendersLightPastOneIsNotTakenForBytes) {
  EXPECT_EQ(obj_color({"# Blender MTL File: ''\nnewmtl m\nKd 5 1 0\n"}), 0xffff00);
}

TEST(ColorsInTheWild, OnlyBlendersColladaIsLinear) {
  EXPECT_EQ(collada_color("Blender 3.4.1"), 0x3366cc);
  EXPECT_EQ(collada_color("SketchUp 21"), 0x08229a);
}

TEST(ColorsInTheWild, ANamesLastDefinitionInTheFirstLibraryCounts) {
  EXPECT_EQ(obj_color({"newmtl m\nKd 1 0 0\nnewmtl m\nKd 0 1 0\n", "newmtl m\nKd 0 0 1\n"}),
            0x00ff00);
}

}  // namespace
}  // namespace ved::test
