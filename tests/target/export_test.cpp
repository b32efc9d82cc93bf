#include "support/pattern.hpp"
#include "target/target_support.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/measure.hpp"
#include "ved/target/target.hpp"

namespace ved::test {
namespace {

using Changes = std::map<std::string, std::string>;

Scene one_triangle() {
  return scene_of(mesh_of({{0, 0, 0}, {100, 0, 0}, {0, 50.3, -20.5}}, {{0, 1, 2}}));
}

std::string dots_of(const Scene& scene, const Changes& changes = {}) {
  return filled(scene, "{{#dots}}{{x}} {{y}} {{z}};{{/dots}}", settings_of(changes));
}

std::string polygons_of(const Scene& scene, const Changes& changes = {}) {
  return filled(scene, "{{#polygons}}{{#corners}}{{dot}} {{/corners}};{{/polygons}}",
                settings_of(changes));
}

std::string export_error(const Scene& scene, const Changes& changes) {
  return error_of([&] { export_scene(scene, settings_of(changes), "a"); });
}

std::string template_error(const std::string& text) {
  return error_of([&] { filled(scene_of(manual_cube()), text); });
}

/// The exported faces, read back.
Mesh exported_mesh(const Mesh& mesh, const Changes& changes) {
  std::vector<Vec3> dots;
  std::vector<std::vector<int>> polygons;
  const auto numbers = numbers_in(
      filled(scene_of(mesh),
             "{{#polygons}}{{count}}{{#corners}} {{x}} {{y}} {{z}}{{/corners}} {{/polygons}}",
             settings_of(changes)));
  for (auto at = numbers.begin(); at != numbers.end();) {
    polygons.emplace_back(*at++);
    for (int& corner : polygons.back()) {
      corner = static_cast<int>(dots.size());
      dots.emplace_back(at[0], at[1], at[2]);
      at += 3;
    }
  }
  return mesh_of(dots, polygons);
}

TEST(ExportSettings, ScaleFixedPointAndAxes) {
  EXPECT_EQ(dots_of(one_triangle()), "0 0 0;100 0 0;0 50 -21;");
  EXPECT_EQ(dots_of(one_triangle(), {{"scale", "0.5"}, {"fraction-bits", "4"}}),
            "0 0 0;800 0 0;0 402 -164;");
  // The first dot of the manual's cube, in the axes of a .V10 file.
  EXPECT_THAT(dots_of(scene_of(manual_cube()), {{"axes", "-X, z, +y"}}),
              testing::StartsWith("200 -200 200;"));
  EXPECT_EQ(dots_of(one_triangle(), {{"axes", "y,z,x"}}), "0 0 0;0 0 100;50 -21 0;");
}

TEST(ExportSettings, WindingFirstIndexAndStride) {
  EXPECT_EQ(polygons_of(one_triangle(), {{"winding", "cw"}}), "2 1 0 ;");
  EXPECT_EQ(polygons_of(one_triangle(), {{"first-index", "1"}, {"index-stride", "6"}}), "1 7 13 ;");
  EXPECT_DOUBLE_EQ(volume(exported_mesh(manual_cube(), {{"winding", "cw"}})), -400.0 * 400 * 400);
  EXPECT_THAT(export_scene(one_triangle(), {.template_name = "lua"}, "a").bytes,
              HasSubstr("{1,2,3}"));
}

TEST(ExportSettings, EachReadsWhatItWritesAndRefusesNonsense) {
  for (const ExportSetting& setting : export_setting_table()) {
    ExportSettings settings;
    setting.set(settings, setting.get(settings));
    for (const char* bad : {"nan", "1e99", "-1", "x,x,y"}) {
      if (setting.type == ParameterType::text && setting.name != "axes") continue;
      EXPECT_THAT(error_of([&] { setting.set(settings, bad); }),
                  HasSubstr(std::string(setting.name) + " must be"));
    }
    EXPECT_EQ(settings, ExportSettings()) << setting.name;
    for (const std::string_view choice : setting.choices) {
      setting.set(settings, choice);
      EXPECT_EQ(setting.get(settings), choice);
    }
  }
}

TEST(Export, EnlargesOnlyAModelThatRoundingWouldRuin) {
  const Exported tiny = export_scene(scene_of(box(Vec3(-0.3), Vec3(0.3))), {}, "a");
  EXPECT_THAT(tiny.notes, ElementsAre(HasSubstr("scaled by 1024")));
  EXPECT_THAT(tiny.bytes, HasSubstr("{-307,  307, -307}"));
  EXPECT_THAT(dots_of(scene_of(box(Vec3(-1), Vec3(1)))), testing::StartsWith("-1 1 -1;"));
  EXPECT_THAT(export_scene(scene_of(box(Vec3(-0.3), Vec3(0.3))), {.scale = 1}, "a").notes,
              ElementsAre(HasSubstr("flattened or flipped 6 polygons")));
}

TEST(Export, AConcavePolygonKeepsItsAreaAndSide) {
  for (const auto& [shapes, count] : {std::pair{"any", 1U}, {"convex", 2U}, {"triangles", 4U}}) {
    const Mesh mesh = exported_mesh(concave_polygon(), {{"polygons", shapes}});
    EXPECT_EQ(mesh.polygon_count(), count);
    EXPECT_DOUBLE_EQ(area(mesh), 3);
    for (const PolygonId id : mesh.polygon_ids()) EXPECT_EQ(unit_normal({mesh, id}), Vec3(0, 0, 1));
  }
  EXPECT_EQ(filled(scene_of(concave_polygon()), "{{#polygons}}{{nx}} {{ny}} {{nz}}{{/polygons}}"),
            "0 0 16384");
}

TEST(Export, AWarpedQuadFoldsAsOnScreen) {
  EXPECT_EQ(polygons_of(scene_of(warped_quad()), {{"polygons", "triangles"}}), "0 1 2 ;0 2 3 ;");
}

TEST(Export, EdgesNameTheirFaces) {
  const Scene scene =
      scene_of(mesh_of({{0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0}}, {{0, 1, 2}, {0, 2, 3}}));
  EXPECT_EQ(filled(scene, "{{#edges}}{{dot_a}}-{{dot_b}} {{face_a}} {{face_b}};{{/edges}}"),
            "0-1 0 -1;0-2 0 1;0-3 1 -1;1-2 0 -1;2-3 1 -1;");
}

TEST(Export, ACubesDotNormalsAreItsDiagonalsHoweverItIsSplit) {
  // 16384 / sqrt(3) is 9459.3.
  for (const char* shapes : {"any", "triangles"}) {
    const auto numbers = numbers_in(
        filled(scene_of(manual_cube()), "{{#dots}}{{x}} {{nx}} {{y}} {{ny}} {{z}} {{nz}} {{/dots}}",
               settings_of({{"polygons", shapes}})));
    ASSERT_EQ(numbers.size(), 48U);
    for (std::size_t i = 0; i < numbers.size(); i += 2)
      EXPECT_EQ(numbers[i + 1], numbers[i] / 200 * 9459);
  }
}

TEST(Export, RampsLeadToPackedHardwareColors) {
  Scene scene = one_triangle();
  scene.palette = {{{}, {Rgb::from_hex(0xff8800), {}}}};
  const auto brightest = [&](const char* target) {
    const ExportSettings settings = load_target(target).settings;
    const auto ramp =
        numbers_in(filled(scene, "{{#ramps}}{{#shades}}{{color}} {{/shades}}{{/ramps}}", settings));
    return numbers_in(filled(scene, "{{#palette}}{{packed}} {{/palette}}", settings))
        .at(ramp.back());
  };
  EXPECT_EQ(brightest("amiga"), 0xf80);
  EXPECT_EQ(brightest("gba"), 17 << 5 | 31);
}

TEST(Export, AValueThatDoesNotFitIsNamed) {
  EXPECT_THAT(export_error(scene_of(manual_cube()), {{"word-bits", "8"}}),
              testing::StartsWith("dot 0: x is -200, which does not fit in -128 to 127"));
  EXPECT_THAT(export_error(one_triangle(), {{"scale", "327.68"}}), HasSubstr("dot 1: x is 32768"));
  EXPECT_EQ(export_error(one_triangle(), {{"scale", "327.67"}}), "no error");
  EXPECT_THAT(export_error(one_triangle(), {{"range", "99"}}), HasSubstr("-99 to 99"));
  EXPECT_THAT(export_error(one_triangle(), {{"scale", "1e12"}, {"fraction-bits", "30"}}),
              HasSubstr("dot 1: x"));
  EXPECT_THAT(export_error(one_triangle(), {{"word-bits", "8"}, {"index-stride", "128"}}),
              HasSubstr("polygon 0: dot is 256"));
  EXPECT_THAT(export_error(scene_of(manual_cube()), {{"normal-bits", "15"}, {"tables", "normals"}}),
              HasSubstr("normal 1: nz is 32768"));
}

TEST(Export, NamesCannotBreakOut) {
  const auto names = [](const std::string& name) {
    Scene scene = one_triangle();
    scene.objects[0].name = name;
    return filled(scene, "{{name}}|{{title}}", {.object = name});
  };
  EXPECT_EQ(names("My Ship"), "my_ship|My Ship");
  EXPECT_EQ(names("3d"), "model_3d|3d");
  EXPECT_EQ(names("end"), "model_end|end");
  EXPECT_EQ(names("a*/\"\\\n]]{{x}}"), "a_x|a_x");
  EXPECT_NE(first_match(names("船"), "^model_[0-9a-f]{8}\\|model$"), "");
  EXPECT_NE(names("船"), names("家"));
}

TEST(Export, TakesMirrorsAndOneObjectOnRequest) {
  Scene scene = crossed_boxes();
  scene.objects[1].mirror = Mirror{Axis::x, 500};
  EXPECT_EQ(filled(scene, "{{polygons.size}}"), "18");
  EXPECT_EQ(filled(scene, "{{polygons.size}}", {.object = "Tall"}), "12");
  EXPECT_THAT(export_error(scene, {{"object", "Wide"}}), HasSubstr("no object called 'Wide'"));
  EXPECT_EQ(export_error({}, {}), "there is nothing to export");
}

TEST(Template, LinesOfTagsAloneVanishHoweverTheFileIsSaved) {
  const std::string expected = "<a>\n 0\n 100\n 0\nend\n";
  EXPECT_EQ(
      filled(one_triangle(),
             "{{! note }}\n<a>\n  {{#dots}}\n {{x}}\n  {{/dots}}\n{{^dots}}\nno\n{{/dots}}\nend\n"),
      expected);
  EXPECT_EQ(
      filled(one_triangle(), "\xEF\xBB\xBF<a>\r\n{{#dots}}\r\n {{ x }}\r\n{{/dots}}\r\nend\r\n"),
      expected);
}

TEST(Template, NumbersHaveForms) {
  EXPECT_EQ(
      filled(one_triangle(),
             "{{#dots}}{{#last}}{{z}} {{z.hex}} {{z.lo}} {{z.hi}} {{z.real}}{{/last}}{{/dots}}",
             {.fraction_bits = 4}),
      "-328 feb8 184 254 -20.5");
}

TEST(Template, ErrorsGiveTheLineAndTheCause) {
  EXPECT_EQ(template_error("a\n{{#dots}}"), "template mine: line 2: unclosed section \"dots\"");
  EXPECT_THAT(template_error("\n\n{{x"), HasSubstr("line 3: unclosed tag"));
  EXPECT_THAT(template_error("{{/dots}}"), HasSubstr("unopened section"));
  EXPECT_THAT(template_error("{{#dots}}\n{{w}}{{/dots}}"),
              HasSubstr("line 2: there is no field 'w'"));
  EXPECT_THAT(template_error("\n"), HasSubstr("empty"));
  EXPECT_THAT(template_error("{{dots}}"), HasSubstr("'dots' is a list"));
  EXPECT_THAT(template_error("{{>name}}"), HasSubstr("cannot include"));
  EXPECT_THAT(template_error("{{bsp_nodes.size}}"), HasSubstr("needs bsp among the tables"));
  EXPECT_THAT(error_of([] { load_template("pascal"); }), HasSubstr("use c, nasm"));
}

TEST(Template, RunawayOnesAreStopped) {
  const auto nested = [](int depth) {
    std::string text(2000, 'x');
    for (int i = 0; i < depth; ++i) text.insert(0, "{{#dots}}").append("{{/dots}}");
    return text;
  };
  EXPECT_THAT(template_error(nested(30)), HasSubstr("repeats too often"));
  EXPECT_THAT(template_error(nested(3000)), HasSubstr("more than 1,000 sections"));
}

TEST(Template, ABinaryOnePacksItsNumbers) {
  const auto packed = [](const char* text) {
    return export_scene(one_triangle(), {}, "a", {"mine", ".bin", text}).bytes;
  };
  EXPECT_EQ(packed("8:{{dots.size}}, -2 ; 7\n32:258"), std::string("\x03\xfe\xff\x02\x01\0\0", 7));
  EXPECT_THAT(error_of([&] { packed("8:256"); }), HasSubstr("256 does not fit in 8 bits"));
  EXPECT_THAT(error_of([&] { packed("dc.w 1"); }), HasSubstr("'dc.w' is not a whole number"));
}

}  // namespace
}  // namespace ved::test
