// A kind of layer that only this file knows of must come through every tool, and through undo.
#include "ved/model/layer.hpp"

#include "editor/edits/scripted.hpp"

namespace ved::test {
namespace {

/// Two things at once: a team, which dots never mix, and a place, which they do.
struct TagRules {
  struct Value {
    int team = 0;
    Vec3 home{0};

    bool operator==(const Value&) const = default;
  };

  static Value mix(std::size_t count, const auto& term) {
    Value mixed{term(0).first.team};
    for (std::size_t i = 0; i < count; ++i) mixed.home += term(i).first.home * term(i).second;
    return mixed;
  }

  static double separation(const Value& one, const Value& other, const Vec3& gap) {
    return one.team == other.team ? glm::length(gap) : std::numeric_limits<double>::infinity();
  }

  static Value mapped(const Value& value, const VectorMap& map) {
    return {value.team, map(value.home)};
  }
};
using TagLayer = Layer<TagRules>;

Mesh tagged(Mesh mesh, int team) {
  std::vector<TagRules::Value> tags;
  for (const Vec3& dot : mesh.dots) tags.push_back({team, dot});
  mesh.layers.edit<TagLayer>().channels = {std::move(tags)};
  return mesh;
}

std::vector<TagRules::Value> tags_of(const Mesh& mesh) {
  const auto& channels = mesh.layers.get<TagLayer>().channels;
  return channels.empty() ? std::vector<TagRules::Value>() : channels[0].to_vector();
}

constexpr std::string_view with_cutter =
    "cursor at=200,200,200;add.cube size=100;select.objects ids=1,0;";

TEST(DotLayers, ANewKindIsCarriedThroughEveryToolAndUndo) {
  const std::map<std::string_view, std::string> preparations{
      {"paste", "select.polygons ids=1;copy;"},
      {"bridge", "select.polygons ids=4;duplicate;move by=0,300,0;flip;select.polygons ids=4,6;"},
      {"fill-holes", "select.polygons ids=1;erase;select.none;"},
      {"connect", "select.dots ids=0,2;"},
      {"dissolve", "triangulate;select.polygons ids=1,7;"},
      {"weld", "select.polygons ids=1;copy;erase;paste;select.none;"},
      {"orient", "select.polygons ids=1;flip;select.none;"},
      {"first-corners", "select.edges ids=0-1;subdivide;select.none;"},
      {"merge-polygons", "triangulate;"},
      {"decimate", "subdivide smooth=yes;"},
      {"flatten", "select.polygons ids=1;select.grow;"},
      {"round", "scale by=1.001;"},
      {"join", std::string(with_cutter)},
      {"union", std::string(with_cutter)},
      {"subtract", std::string(with_cutter)},
      {"intersect", std::string(with_cutter)},
      {"decal", "cursor at=0,0,400;add.plane size=90 axis=z;select.objects ids=1,0;"},
      {"mirror.apply", "mirror live=yes;"},
      {"mirror.off", "mirror live=yes;"},
      {"ungroup", "select.objects ids=0;group;"},
      {"reveal", "select.polygons ids=1;hide;"},
  };
  const std::map<std::string_view, std::string_view> arguments{
      {"move", " by=1,2,3"},
      {"rotate", " by=1,2,3"},
      {"scale", " by=2"},
      {"object.rename", " name=A"},
      {"knife", " points=-200,0,200/200,100,200"},
      {"lathe", " angle=40 center=-900,0,0"}};
  const Scene start = scene_of(tagged(manual_cube(), 7));
  for (const Command& command : script_commands()) {
    const bool is_tool = command.menu.starts_with("Modify") || command.menu == "Object" ||
                         command.id == "knife" || command.id == "paste" ||
                         command.id == "duplicate" || command.id == "erase" ||
                         command.id == "decimate";
    // These two have nothing to carry.
    if (!is_tool || command.in_window || command.id == "object.add" || command.id == "object.erase")
      continue;
    bool has_worked = false;
    for (const char* selection :
         {"select.polygons ids=1;", "select.edges ids=0-1;", "select.objects ids=0;"}) {
      Scripted user(preparations.contains(command.id) ? preparations.at(command.id) : selection,
                    start);
      const Scene before = user.scene();
      const std::string line = fmt::format(
          "{}{}", command.id, arguments.contains(command.id) ? arguments.at(command.id) : "");
      if (error_of([&] { user.run(line); }) != "no error" || user.scene() == before) continue;
      has_worked = true;
      const Scene after = user.scene();
      const Mesh model = user.model();
      ASSERT_EQ(tags_of(model).size(), model.dot_count()) << line;
      // `join` welds nothing, so the other object's dots come from nowhere.
      const std::size_t strangers = command.id == "join" ? 8 : 0;
      EXPECT_EQ(std::ranges::count(tags_of(model), 7, &TagRules::Value::team) + strangers,
                model.dot_count())
          << line;
      user.run("undo");
      EXPECT_TRUE(user.scene() == before) << line;
      user.run("redo");
      EXPECT_TRUE(user.scene() == after) << line;
    }
    EXPECT_TRUE(has_worked) << command.id;
  }
}

TEST(DotLayers, ItsOwnRulesMixAndMapItsValues) {
  for (const std::string& commands : std::vector<std::string>{
           "subdivide", "cut normal=1,2,3", "select.edges ids=0-1;loop-cut", "scale by=2,1,-3",
           "mirror live=yes", "knife points=-200,0,200/50,100,200",
           "select.polygons ids=1;separate"}) {
    const Mesh model = Scripted(commands, scene_of(tagged(manual_cube(), 7))).model();
    const auto tags = tags_of(model);
    for (const DotId dot : model.dot_ids())
      EXPECT_LT(glm::distance(tags.at(dot).home, model.dots[dot]), 1e-9) << commands;
  }
}

TEST(DotLayers, ItsOwnRulesSayWhichDotsMayMerge) {
  for (const int team : {7, 8}) {
    Scene scene = scene_of(tagged(manual_cube(), 7));
    scene.objects.push_back({"Other", tagged(manual_cube(), team)});
    EXPECT_EQ(Scripted("select.objects ids=0,1;join;weld", scene).model().dot_count(),
              team == 7 ? 8 : 16);
  }
}

}  // namespace
}  // namespace ved::test
