#include "ved/lua/exporter.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "running.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

Scene scene_made_by(std::string_view script) {
  Editor editor;
  run_script(editor, script);
  return editor.scene();
}

std::string exported_by(const lua::Source& source, const Scene& scene,
                        ExportSettings settings = {}) {
  const lua::Exporter exporter{source};
  exporter.apply_own_settings(settings);
  return exporter.run(scene, settings, "ship.ved").bytes;
}

TEST(LuaExporter, SeesWhatATemplateSees) {
  const Scene scene = scene_made_by(
      "add.cube\nadd.cone at=0,600,0\nclip.add name=hop\nkey.set move=0,0,0\nclip.time at=0.5\n"
      "key.set move=0,90,0");
  ExportSettings settings;
  settings.clip = "hop";
  const Template mustache{
      "same", ".txt",
      "{{name}} {{clip}}{{#frames}}{{#dots}} {{y}}{{/dots}}{{/frames}}{{#objects}} "
      "{{name}}{{/objects}}"
      "{{#polygons}} {{index}}{{last}}{{#corners}},{{next}}{{/corners}}{{/polygons}}"};
  EXPECT_EQ(exported_by({"same.lua", R"(local model, write = ved.model(), ved.write
    write(model.name, " ", model.clip)
    for _, frame in ipairs(model.frames) do for _, dot in ipairs(frame.dots) do write(" ", dot.y) end end
    for _, object in ipairs(model.objects) do write(" ", object.name) end
    for i = 1, #model.polygons do
      local polygon = model.polygons[i]
      write(" ", polygon.index, tostring(polygon.last))
      for _, corner in pairs(polygon.corners) do write(",", corner.next) end
    end)"},
                        scene, settings),
            export_scene(scene, settings, "ship.ved", mustache).bytes);
}

TEST(LuaExporter, WritesBytesAndNamesTheLineOfAnError) {
  const Scene dot = scene_made_by("dot.add at=1,-2,0");
  EXPECT_EQ(
      exported_by({"a.bin.lua",
                   "local d = ved.model{scale = 2}.dots[1] return ('>i2i2i2'):pack(d.x, d.y, d.z)"},
                  dot),
      std::string("\0\2\xff\xfc\0\0", 6));
  for (const auto& [line, cause] :
       {std::pair{"ved.write(ved.model().dots[1].w)", "a.lua:2: there is no field 'w' here"},
        {"ved.model{size = 1}", "a.lua:2: there is no export setting 'size'"},
        {"ved.model() ved.add.cube()", "a.lua:2: there is no ved.add in an exporter"},
        {"ved.model()", "a.lua wrote nothing"}}) {
    const lua::Source source{"a.lua", std::string("\n") + line};
    EXPECT_THAT(error_of([&] { exported_by(source, dot); }), HasSubstr(cause));
  }
}

TEST(LuaExporter, RunsOnlyIfTheCommandLineNamesIt) {
  const Sandbox folder;
  folder.write("own.lua",
               "print 'ran' ved.write(#ved.model{scale = 1}.dots, ved.parameter('unit', ''), "
               "ved.model().scale)");
  const std::string target = folder.write("own.target", "template = own.lua\n").string();
  folder.ved({"edit", "-c", "add.cube", "-c", "target name=" + value_text(target), "-o", "a.ved"});
  EXPECT_EQ(folder
                .ved({"export", "a.ved", "--template", "own.lua", "--set", "unit=x", "--scale", "3",
                      "-o", "-"})
                .out,
            "8x3");
  EXPECT_EQ(folder.ved({"export", "a.ved", "--target", "own.target", "-o", "-"}).out, "81");

  const RunResult by_document = folder.ved({"export", "a.ved", "-o", "a.txt"});
  EXPECT_THAT(by_document.err, HasSubstr("a document cannot name a Lua exporter"));
  EXPECT_EQ(by_document.out, "");
  EXPECT_THAT(folder.ved({"check", "a.ved"}).out, testing::Not(HasSubstr("ran\n")));
  EXPECT_EQ(
      folder.ved({"edit", "a.ved", "-c", "export.set template=other.lua", "-o", "b.ved"}).status,
      1);
}

/// Reads the text of a Star Fox shape, and walks its tree by the rules of that layout.
class StarFoxShape {
 public:
  struct Face {
    std::vector<Vec3> corners;
    int test = -1;
    Vec3 normal{0};
  };

  explicit StarFoxShape(const Scene& scene) {
    const auto all = lua::examples();
    text_ = exported_by(*std::ranges::find(all, "star-fox.asm.lua", &lua::Source::name), scene);
    for (const std::string_view line : split(text_, '\n')) {
      auto fields = split(line, '\t');
      fields.resize(3);
      labels_[fields[0]] = lines_.size();
      lines_.push_back({fields[1], split(fields[2], ',')});
      const Line& read = lines_.back();
      if (read.word == "pb" || read.word == "pw") points_.push_back(read.vector(0));
      if (read.word == "Viz") tests_.push_back({read.number(0), read.number(1), read.number(2)});
      if (read.word == "Vizis") promised_tests_ = read.number(0);
      if (read.word == "BSPInit") root_ = lines_.size();
    }
    EXPECT_EQ(promised_tests_, tests_.size());
  }

  /// From far to near.
  std::vector<Face> drawn_from(const Vec3& eye) const {
    std::vector<Face> drawn;
    walk(root_, eye, drawn);
    return drawn;
  }

 private:
  struct Line {
    std::string_view word;
    std::vector<std::string_view> values;

    int number(std::size_t i) const { return std::stoi(std::string(values.at(i))); }
    Vec3 vector(std::size_t i) const { return {number(i), number(i + 1), number(i + 2)}; }
  };

  bool passes(int test, const Vec3& eye) const {
    if (test < 0) return true;
    const auto at = [&](int corner) { return points_.at(tests_.at(test)[corner]); };
    return glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), eye - at(0)) > 0;
  }

  void draw(std::string_view label, const Vec3& eye, std::vector<Face>& drawn) const {
    for (std::size_t i = labels_.at(label) + 1; lines_.at(i).word != "FendQ"; ++i) {
      const Line& line = lines_[i];
      Face face{.test = line.number(1), .normal = line.vector(2) * Vec3(-1, -1, 1) / 127.0};
      for (std::size_t v = 5; v < line.values.size(); ++v)
        face.corners.push_back(points_.at(line.number(v)));
      EXPECT_EQ(line.word, fmt::format("Face{}", face.corners.size()));
      if (passes(face.test, eye)) drawn.push_back(face);
    }
  }

  void walk(std::size_t at, const Vec3& eye, std::vector<Face>& drawn) const {
    const Line& line = lines_.at(at);
    if (line.word == "BSPEND") return;
    if (line.word == "BSPE") return draw(line.values[0], eye, drawn);
    const bool is_seen = passes(line.number(0), eye);
    if (is_seen) walk(at + 1, eye, drawn);
    if (is_seen) draw(line.values[1], eye, drawn);
    if (line.word == "BSP") walk(labels_.at(line.values.at(2)), eye, drawn);
    if (!is_seen) walk(at + 1, eye, drawn);
  }

  std::string text_;
  std::vector<Line> lines_;
  std::map<std::string_view, std::size_t> labels_;
  std::vector<Vec3> points_;
  std::vector<std::array<int, 3>> tests_;
  std::size_t promised_tests_ = 0;
  std::size_t root_ = 0;
};

TEST(StarFoxExporter, DrawsSeparateCubesFromFarToNear) {
  // In a row along x. Two faces share a plane, and look opposite ways.
  const StarFoxShape shape(scene_made_by(
      "add.cube size=40 at=-100,20,0\nadd.cube size=40 at=0,-20,10\nadd.cube size=40 at=100,20,0"));
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 eye((corner & 1) != 0 ? 900 : -900, (corner & 2) != 0 ? 70 : -70,
                   (corner & 4) != 0 ? 60 : -60);
    double seen_area = 0;
    const std::vector<StarFoxShape::Face> drawn = shape.drawn_from(eye);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      const std::vector<Vec3>& corners = drawn[i].corners;
      Vec3 area(0);
      for (std::size_t c = 2; c < corners.size(); ++c)
        area += glm::cross(corners[c - 1] - corners[0], corners[c] - corners[0]) / 2.0;
      seen_area += glm::length(area);
      EXPECT_EQ(glm::normalize(area), drawn[i].normal);
      EXPECT_GT(glm::dot(area, eye - corners[0]), 0);
      // The outer cubes lie one behind the other, and so do their faces that look along x.
      for (std::size_t later = i + 1; later < drawn.size(); ++later) {
        const Vec3& other = drawn[later].corners[0];
        const bool are_outer = std::abs(corners[0].x) > 50 && std::abs(other.x) > 50;
        if (!are_outer || area.x == 0 || drawn[later].normal.x == 0) continue;
        EXPECT_GE((other.x - corners[0].x) * eye.x, 0);
      }
    }
    EXPECT_EQ(seen_area, 3 * 3 * 40 * 40);
  }
}

TEST(StarFoxExporter, HasYDownAndZAheadAndLinesWithoutATest) {
  const auto drawn =
      StarFoxShape(scene_made_by("dot.add at=1,2,3\ndot.add at=400,0,0\npolygon.add dots=0,1"))
          .drawn_from(Vec3(9));
  ASSERT_EQ(drawn.size(), 1U);
  EXPECT_EQ(drawn[0].test, -1);
  EXPECT_THAT(drawn[0].corners, testing::UnorderedElementsAre(Vec3(1, -2, -3), Vec3(400, 0, 0)));
}

}  // namespace
}  // namespace ved::test
