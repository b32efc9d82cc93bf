// Every command that is not about animation runs on random animated documents, and the poses after
// it are compared with those before. No tool's own idea of what it kept is trusted: what is kept is
// known by its place at rest.
#include <cstdlib>
#include <random>
#include <set>

#include "editor/edits/scripted.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/skin.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/transform.hpp"

namespace ved::test {
namespace {

/// The documents are about 1,000 across, and motion that becomes shape keys is within 0.2% of that.
constexpr double pose_tolerance = 5;

/// All objects as one mesh, at rest and in some poses.
struct Flipbook {
  explicit Flipbook(const Scene& scene) : rest(merged_mesh(scene)) {
    for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
      for (const double share : {0.0, 0.131, 0.37, 0.5, 0.619, 0.883})
        poses.push_back(merged_mesh(posed_scene(scene, {clip, share * scene.clips[clip].seconds})));
    }
  }

  using Place = std::array<std::int64_t, 3>;
  Place place_of(DotId dot) const {
    const Vec3 steps = glm::round(rest.dots[dot] * 1e5 + 0.123);
    return {static_cast<std::int64_t>(steps.x), static_cast<std::int64_t>(steps.y),
            static_cast<std::int64_t>(steps.z)};
  }

  /// Each polygon's dots, and each corner alone, under their places at rest. Where objects touch,
  /// their colors tell them apart.
  std::multimap<std::vector<Place>, ops::Dots> elements() const {
    std::multimap<std::vector<Place>, ops::Dots> all;
    std::set<std::pair<DotId, ColorIndex>> corners;
    for (const PolygonId id : rest.polygon_ids()) {
      ops::Dots dots(rest.polygon(id).begin(), rest.polygon(id).end());
      std::ranges::sort(dots, {}, [&](DotId dot) { return place_of(dot); });
      std::vector<Place> places{{rest.styles[id].color}};
      for (const DotId dot : dots) places.push_back(place_of(dot));
      for (const DotId dot : dots) corners.emplace(dot, rest.styles[id].color);
      all.emplace(std::move(places), std::move(dots));
    }
    for (const auto& [dot, color] : corners)
      all.emplace(std::vector<Place>{{color}, place_of(dot)}, ops::Dots{dot});
    return all;
  }

  Mesh rest;
  std::vector<Mesh> poses;
};

bool move_alike(const Flipbook& one, const ops::Dots& dots, const Flipbook& other,
                const ops::Dots& others) {
  for (std::size_t pose = 0; pose < one.poses.size(); ++pose) {
    for (std::size_t i = 0; i < dots.size(); ++i) {
      if (glm::distance(one.poses[pose].dots[dots[i]], other.poses[pose].dots[others[i]]) >
          pose_tolerance)
        return false;
    }
  }
  return true;
}

/// A polygon or dot that lies where one did moves as that one did. If `still_may_ride`, one that
/// stood still may move instead.
testing::AssertionResult keeps_poses(const Flipbook& before, const Flipbook& after,
                                     bool still_may_ride) {
  Flipbook still = before;
  std::ranges::fill(still.poses, still.rest);
  const auto old = before.elements();
  const auto now = after.elements();
  std::map<std::vector<Flipbook::Place>, std::size_t> strangers;
  for (const auto& element : now) {
    const auto [first, last] = old.equal_range(element.first);
    const auto explains = [&](const auto& known) {
      return move_alike(before, known.second, after, element.second) ||
             (still_may_ride && move_alike(before, known.second, still, known.second));
    };
    if (first == last || std::any_of(first, last, explains)) continue;
    // A new dot may happen to lie on an old one of another piece.
    if (old.count(element.first) + ++strangers[element.first] > now.count(element.first)) {
      return testing::AssertionFailure()
             << "other poses for " << element.second.size() << " dots at "
             << to_text(after.rest.dots[element.second[0]]);
    }
  }
  return testing::AssertionSuccess();
}

double distance_to_triangle(const Vec3& point, const std::array<Vec3, 3>& corners) {
  const Vec3 normal = unit_or_zero(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  bool is_over = normal != Vec3(0);
  double nearest = std::numeric_limits<double>::infinity();
  for (int i = 0; i < 3; ++i) {
    const Vec3 side = corners[(i + 1) % 3] - corners[i];
    const Vec3 arm = point - corners[i];
    is_over = is_over && glm::dot(glm::cross(side, arm), normal) >= 0;
    const double share = glm::dot(arm, side) / std::max(glm::dot(side, side), 1e-30);
    nearest = std::min(nearest, glm::distance(arm, side * std::clamp(share, 0.0, 1.0)));
  }
  return is_over ? std::abs(glm::dot(point - corners[0], normal)) : nearest;
}

/// In every pose, each old corner lies on the new surface: nothing that bulged has gone flat.
testing::AssertionResult keeps_surface(const Flipbook& before, const Flipbook& after) {
  Triangulator triangulator;
  for (std::size_t pose = 0; pose < before.poses.size(); ++pose) {
    const Mesh& mesh = after.poses[pose];
    std::vector<std::array<Vec3, 3>> triangles;
    for (const PolygonId id : mesh.polygon_ids()) {
      const Outline outline(mesh, id);
      for (const auto& [a, b, c] : triangulator.split(outline))
        triangles.push_back({outline[a], outline[b], outline[c]});
    }
    const Mesh& old = before.poses[pose];
    for (const DotId dot : ops::dots_of(old, ops::faces_among(old, ops::all_polygons(old)))) {
      const auto holds_dot = [&](const auto& corners) {
        return distance_to_triangle(old.dots[dot], corners) <= pose_tolerance;
      };
      if (std::ranges::none_of(triangles, holds_dot))
        return testing::AssertionFailure() << "the surface left " << to_text(before.rest.dots[dot]);
    }
  }
  return testing::AssertionSuccess();
}

/// Documents, and selections in them.
class AnimationDice {
 public:
  explicit AnimationDice(unsigned seed) : random_(seed) {}

  /// Shapes on a grid, where they touch or overlap, with parents, keys and shape keys.
  std::string document() {
    std::string script = "clip.add name=a;clip.add name=b seconds=2 loop=no;clip.use;";
    const int count = 4 + below(2);
    for (int id = 0; id < count; ++id) {
      script += fmt::format("color.use index={};", id + 1);
      script += fmt::format("cursor at={},{},{};{};", 300 + 200 * (id % 2), 200 * (id / 2),
                            70 * below(2), one_of(shapes));
      if (id > 0 && below(2) == 0) script += fmt::format("object.parent to={};", below(id));
      if (below(2) == 0) script += fmt::format("object.pivot at={};", vector(300));
      if (below(6) == 0) script += "mirror live=yes;";
    }
    for (int key = 0; key < 9; ++key) script += keying(below(count));
    script += "clip.use;";
    if (below(2) == 0)
      script += fmt::format("select.objects ids={0},{1};join;", count - 2, count - 1);
    return script + "select.none";
  }

  /// Replaces a word in angle brackets with a selection of that kind.
  std::string filled(std::string_view command, const Scene& scene) {
    if (command == "<any>")
      command = one_of(std::array{"<object>", "<objects>", "<face>", "<edge>", "select.none"});
    if (!command.starts_with('<')) return std::string(command);
    if (command == "<all>")
      return fmt::format("select.mode to={};select.all", one_of(select_mode_names));
    const int count = static_cast<int>(scene.objects.size() - joints_in(scene).size());
    const int id = below(count);
    if (command == "<object>") return fmt::format("select.objects ids={}", id);
    if (command == "<objects>")
      return fmt::format("select.objects ids={},{}", (id + 1 + below(count - 1)) % count, id);
    const Mesh& mesh = scene.objects[id].mesh;
    if (mesh.polygon_count() == 0) return "select.none";
    const PolygonId face(below(static_cast<int>(mesh.polygon_count())));
    if (command == "<face>") return fmt::format("select.polygons ids={} object={}", face.value, id);
    return fmt::format("select.edges ids={}-{} object={}", mesh.polygon(face)[0].value,
                       mesh.polygon(face)[1].value, id);
  }

 private:
  static constexpr std::array shapes{
      "add.cube size=200", "add.cube size=200", "add.cube size=200;subdivide",
      "add.cylinder radius=130 height=200 segments=6", "add.cube size=260;triangulate"};

  int below(int count) { return static_cast<int>(random_() % std::max(count, 1)); }

  template <class List>
  typename List::value_type one_of(const List& list) {
    return list[below(static_cast<int>(list.size()))];
  }

  std::string vector(int reach) {
    const std::array numbers{below(2 * reach) - reach, below(2 * reach) - reach,
                             below(2 * reach) - reach};
    return fmt::format("{},{},{}", numbers[0], numbers[1], numbers[2]);
  }

  std::string keying(int id) {
    std::string script = fmt::format("clip.use name={};", one_of(std::array{"a", "b"}));
    script += fmt::format("clip.time at={};select.objects ids={};", 0.25 * (1 + below(4)), id);
    switch (below(7)) {
      case 0:
      case 1:
        script += "key.set move=" + vector(200);
        break;
      case 2:
      case 3:
        script += "key.set turn=" + vector(200);
        break;
      case 4:
        script += one_of(std::array{"key.set scale=1.3", "key.set scale=1.2,0.8,1"});
        break;
      default:
        script += fmt::format("select.dots ids={};", below(8));
        script += "move soft=150 by=" + vector(100);
    }
    return script + fmt::format(";key.ease to={};", one_of(easing_names));
  }

  std::mt19937 random_;
};

/// How to give a command something to do, if a selection and its defaults are not enough.
const std::map<std::string_view, std::string_view> recipes{
    {"undo", "<face>;erase;undo"},
    {"redo", "<face>;erase;undo;redo"},
    {"repeat", "<face>;extrude;repeat"},
    {"paste", "<objects>;copy children=no;erase children=no;paste"},
    {"copy", "<face>;copy;paste"},
    {"erase", "<object>;erase children=no"},
    {"object.erase", "<object>;object.erase children=no"},
    {"add.text", "add.text text=T"},
    {"dot.add", "dot.add at=1,2,3"},
    {"dot.set", "dot.set id=0 at=1,2,3"},
    {"polygon.add", "polygon.add dots=0,3,5"},
    {"cursor", "cursor at=1,2,3"},
    {"draw.polygon", "draw.polygon points=1,1,900/90,1,900/1,90,900"},
    {"draw.lines", "draw.lines points=1,1,900/90,1,900"},
    {"draw.rectangle", "select.objects ids=0;draw.rectangle at=270,-30,100 width=50 height=50"},
    {"draw.circle", "select.objects ids=0;draw.circle at=300,0,100 radius=40"},
    {"knife", "knife object=0 points=310,-90,500/320,90,500 look=0,0,-1"},
    {"decal",
     "cursor at=300,0,600;add.plane size=90 axis=z;object.rename name=Decal;select.objects "
     "ids=LAST,0;decal"},
    {"bridge",
     "select.polygons ids=0 object=0;duplicate;move by=-333,-11,-7;flip;select.polygons "
     "ids=0,FACE;bridge"},
    {"fill-holes", "<face>;erase;select.none;fill-holes"},
    {"lathe", "<face>;lathe angle=70 segments=3"},
    {"connect", "select.dots ids=0,3,5,6 object=0;connect"},
    {"weld", "select.mode to=objects;select.all;join;<all>;weld"},
    {"orient", "<face>;flip;select.none;orient"},
    {"first-corners", "<edge>;subdivide;select.none;first-corners"},
    {"fix", "<face>;flip;fix kind=flipped-neighbor"},
    {"move", "<face>;move by=13,17,19"},
    {"rotate", "<face>;rotate by=13,17,19"},
    {"scale", "<face>;scale by=0.83"},
    {"flatten", "<edge>;move by=13,17,19;select.grow;flatten"},
    {"align", "<edge>;move by=13,17,19;rotate by=13,17,19;align to=center"},
    {"center", "<edge>;center"},
    {"round", "<edge>;round step=7"},
    {"drop", "select.objects ids=LAST;move by=3,7,11;drop"},
    {"bend", "<face>;bend"},
    {"twist", "<face>;twist"},
    {"taper", "<face>;taper"},
    {"array", "<any>;array by=1111,0,7"},
    {"object.rename", "object.rename name=Other"},
    {"group", "<objects>;group"},
    {"ungroup", "<object>;group;ungroup"},
    {"instance", "<object>;instance"},
    {"instance.source", "add.diamond at=0,0,999;instance;move by=1111,7,0;instance.source to=1"},
    {"unique", "<object>;instance;unique"},
    {"scatter", "add.plane size=9000 at=0,-900,0;select.objects ids=0,LAST;scatter count=2"},
    {"separate", "<face>;separate"},
    {"reveal", "<face>;hide;reveal"},
    {"join", "<objects>;join"},
    {"union", "<objects>;union"},
    {"subtract", "<objects>;subtract"},
    {"intersect", "<objects>;intersect"},
    {"mirror", "<object>;mirror axis=z at=-777"},
    {"mirror.twin", "<object>;mirror.twin at=-777"},
    {"mirror.apply", "<object>;mirror axis=z at=-777 live=yes;mirror.apply"},
    {"mirror.off", "<object>;mirror axis=z at=-777 live=yes;mirror.off"},
    {"color", "<any>;color rgb=123456"},
    {"color.use", "color.use index=3"},
    {"paint", "paint ids=0 index=3"},
    {"paint.pixels", "paint.pixels points=310,10,100/390,30,100 index=3"},
    {"paint.line", "paint.line points=310,10,100/390,70,100 index=3"},
    {"paint.fill", "paint.pixels points=310,10,100 index=3;paint.fill at=250,10,100 index=3"},
    {"palette.set", "palette.set index=1 rgb=123456"},
    {"palette.add", "palette.add rgb=123456"},
    {"palette.reduce", "palette.reduce colors=2"},
    {"palette.use", "palette.use name=pico8"},
    {"light", "light ambient=0.5"},
    {"background", "background rgb=123456"},
    {"camera.set", "camera.add;camera.set at=1,2,3"},
    {"look", "look mood=dusk"},
    {"importance.paint", "importance.paint ids=0"},
    {"draw-order.apply",
     "<object>;select.invert;erase children=no;<face>;inset;extrude distance=-30;draw-order.apply"},
    {"target", "target name=gba"},
    {"export.set", "export.set scale=2"},
    {"fit-target", "select.none;subdivide;fit-target name=amiga"},
};

/// These leave the whole surface where it was.
const std::set<std::string_view> lossless{"join",
                                          "paint.pixels",
                                          "paint.line",
                                          "separate",
                                          "weld",
                                          "merge-polygons",
                                          "triangulate",
                                          "first-corners",
                                          "orient",
                                          "flip",
                                          "cut",
                                          "knife",
                                          "decal",
                                          "connect",
                                          "loop-cut",
                                          "subdivide",
                                          "paste",
                                          "mirror.apply",
                                          "hide",
                                          "color",
                                          "two-sided",
                                          "draw.circle",
                                          "draw.rectangle",
                                          "draw-order.apply",
                                          "duplicate"};

bool is_tried(const Command& command) {
  const auto is_file = [](const Parameter& one) {
    return one.type == ParameterType::path && one.required();
  };
  return !command.in_window && command.menu != "Animate" && !command.id.starts_with("select.") &&
         !command.menu.starts_with("Animate/") && !command.id.starts_with("pose.") &&
         command.id != "skin.paint" && !command.id.starts_with("reference.") &&
         std::ranges::none_of(command.parameters, is_file);
}

/// What comes back must move as it did before it went. A cutter is not kept, though its dots may
/// be.
Scene what_to_keep(std::string_view command, const Workspace& before, const Scene& start) {
  if (command == "paste" || command == "undo") return start;
  Scene scene = before.scene;
  if (command != "subtract" && command != "intersect" && command != "decal") return scene;
  for (const auto& [id, picked] : before.selection.parts) {
    Mesh& mesh = scene.objects[id].mesh;
    if (id != before.active) ops::erase_dots(mesh, ops::all_dots(mesh));
  }
  return scene;
}

/// The same objects, of which two also follow a chain of new joints, more so the higher a dot is.
Scene with_skins(Scene scene, unsigned seed) {
  const ObjectId first(scene.objects.size());
  for (const double height : {0, 200}) {
    Rig rig{.parent = height == 0 ? ObjectId() : first,
            .pivot = Vec3(400, height, 0),
            .is_joint = true};
    rig.motions[ClipId(0)].turn = {{0, Vec3(0)}, {0.5, {40, height / 4, 25}}};
    scene.objects.push_back({.name = fmt::format("Joint {}", height), .rig = std::move(rig)});
  }
  for (const unsigned id : {seed / 2 % first, (seed / 2 + 1) % first}) {
    Mesh& mesh = scene.objects[id].mesh;
    std::vector<SkinWeights> weights;
    weights.reserve(mesh.dot_count());
    for (const Vec3& dot : mesh.dots)
      weights.push_back(SkinWeights::of(std::array{JointShare{first, 600 - dot.y},
                                                   JointShare{ObjectId(first + 1), 200 + dot.y}}));
    set_skin(mesh, std::move(weights));
  }
  return scene;
}

std::size_t last_part(const Scene& scene) {
  std::size_t last = scene.objects.size() - 1;
  while (scene.objects[last].rig.is_joint) --last;
  return last;
}

/// Runs a recipe and checks each step. Returns whether the command `id` changed anything.
bool follow(std::string_view id, std::string_view recipe, unsigned seed) {
  AnimationDice dice(seed);
  std::string script = dice.document();
  const bool has_skins = seed % 2 == 1;
  Scripted user =
      has_skins ? Scripted("", with_skins(Scripted(script).scene(), seed)) : Scripted(script);
  if (has_skins) script += fmt::format(";# skins of seed {}", seed);
  const Scene start = user.scene();
  bool has_worked = false;
  for (const std::string_view step : split(recipe, ';')) {
    std::string line = dice.filled(step, user.scene());
    for (const auto& [word, number] :
         {std::pair("LAST", last_part(user.scene())),
          {"FACE", user.scene().objects[0].mesh.polygon_count() - 1}}) {
      if (const auto at = line.find(word); at != std::string::npos)
        line.replace(at, 4, std::to_string(number));
    }
    script += ';' + line;
    const Workspace before = user.work();
    if (error_of([&] { user.run(line); }) != "no error") break;
    const std::string name = line.substr(0, line.find(' '));
    has_worked = has_worked || (name == id && user.work() != before);
    if (user.scene() == before.scene) continue;
    Flipbook old(what_to_keep(name, before, start));
    Flipbook now(user.scene());
    if (name.starts_with("palette.")) {
      // The same color may now have another number.
      for (Mesh* mesh : {&old.rest, &now.rest}) ops::set_color(*mesh, ops::all_polygons(*mesh), 0);
    }
    EXPECT_EQ(user.scene().clips, before.scene.clips) << script;
    EXPECT_TRUE(keeps_poses(old, now, name == "union")) << script;
    if (lossless.contains(name)) {
      EXPECT_TRUE(keeps_surface(old, now)) << script;
    }
  }
  return has_worked;
}

unsigned documents_to_try() {
  const char* wanted = std::getenv("VED_RANDOM_SESSIONS");
  return parse_integer(wanted != nullptr ? wanted : "").value_or(3);
}

TEST(PoseSurvival, EveryCommandKeepsThePosesOfWhatItKeeps) {
  constexpr unsigned most_tries = 40;
  std::vector<std::string_view> idle;
  for (const Command& command : script_commands()) {
    if (!is_tried(command)) continue;
    const auto recipe = recipes.find(command.id);
    const std::string steps =
        recipe != recipes.end() ? std::string(recipe->second) : "<any>;" + std::string(command.id);
    // A command's documents do not depend on which others there are.
    unsigned first_seed = 0;
    for (const char letter : command.id) first_seed = first_seed * 31 + letter;
    const unsigned wanted =
        documents_to_try() * (command.menu == "Object" || command.menu == "Edit" ? 3 : 1);
    unsigned successes = 0;
    const auto failures = [] {
      return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
    };
    const int known = failures();
    for (unsigned tries = 0;
         successes < wanted && tries < most_tries + wanted && failures() == known; ++tries)
      successes += follow(command.id, steps, first_seed + tries) ? 1 : 0;
    if (successes == 0) idle.push_back(command.id);
  }
  EXPECT_THAT(idle, testing::IsEmpty()) << "these never worked, so give them a recipe";
}

TEST(PoseSurvival, TransformingEverythingInAnyModeTransformsEveryPose) {
  const std::array<std::pair<std::string_view, ops::Transform>, 3> changes{{
      {"move by=0,300,-70", {.offset = {0, 300, -70}}},
      {"rotate by=40,0,0 pivot=origin", {rotation_xyz({40, 0, 0})}},
      {"scale by=2.5 about=0,10,20", {Mat3(2.5), {0, 10, 20}}},
  }};
  for (unsigned seed = 0; seed < 10 * documents_to_try(); ++seed) {
    AnimationDice dice(seed);
    // The first object is left empty, as an imported group is.
    const std::string script =
        dice.document() +
        (seed % 2 == 0 ? ";select.objects ids=0;select.mode to=dots;erase;" : ";");
    Scripted user(script);
    const Flipbook before(user.scene());
    const auto& [command, change] = changes[seed % changes.size()];
    const std::string steps = dice.filled("<all>", user.scene()) + ';' + std::string(command);
    user.run(steps);
    const Flipbook after(user.scene());
    for (std::size_t pose = 0; pose < before.poses.size(); ++pose) {
      for (const DotId dot : before.rest.dot_ids())
        ASSERT_LT(glm::distance(after.poses[pose].dots[dot], change(before.poses[pose].dots[dot])),
                  1e-4)
            << script << steps;
    }
  }
}

}  // namespace
}  // namespace ved::test
