#include <cstdlib>
#include <random>

#include "editor/edits/scripted.hpp"
#include "ved/editor/refusal.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/ops/select.hpp"
#include "ved/model/instances.hpp"

namespace ved::test {
namespace {

/// Makes up commands from the table alone, so a new command is tested as soon as it is added.
class CommandDice {
 public:
  explicit CommandDice(unsigned seed) : random_(seed) {
    for (const Command& command : script_commands()) {
      const auto uses_file = [](const Parameter& parameter) {
        return parameter.type == ParameterType::path && parameter.required();
      };
      if (command.in_window ||
          std::any_of(command.parameters.begin(), command.parameters.end(), uses_file))
        continue;
      const bool is_tool =
          command.menu.starts_with("Modify") || command.id == "mirror" || command.id == "knife";
      pool_.insert(pool_.end(), is_tool ? 4 : 1, &command);
    }
  }

  Invocation roll(const Workspace& work) {
    constexpr std::array selectors{"select.dots", "select.edges", "select.polygons",
                                   "select.polygons", "select.all"};
    if (work.scene.counts().dots == 0)
      return Invocation(one_of(std::array{"add.cube", "add.cone", "add.plane", "add.diamond"}));
    return with_arguments(below(3) == 0 ? find_command(one_of(selectors)) : *one_of(pool_), work);
  }

  Invocation with_arguments(const Command& command, const Workspace& work) {
    Invocation invocation(command.id);
    for (const Parameter& parameter : command.parameters) {
      if (parameter.required() || (parameter.type != ParameterType::path && below(3) == 0))
        invocation.args.values[parameter.name] = value_for(parameter, work);
    }
    return invocation;
  }

  const std::vector<const Command*>& pool() const { return pool_; }

 private:
  std::size_t below(std::size_t count) { return random_() % std::max<std::size_t>(count, 1); }

  template <class List>
  typename List::value_type one_of(const List& list) {
    return list[below(list.size())];
  }

  double number() {
    return below(30) == 0
               ? one_of(std::array{1e12, 1e-9, -1e12})
               : one_of(std::array{0.0, 0.0, 1.0, -1.0, 0.3, 2.0, 7.5, 45.0, -90.0, 200.0});
  }

  Value value_for(const Parameter& parameter, const Workspace& work) {
    const Mesh mesh = work.active.valid() ? work.scene.objects[work.active].mesh : Mesh();
    switch (parameter.type) {
      case ParameterType::flag:
        return below(2) == 0;
      case ParameterType::integer:
      case ParameterType::color:
        return static_cast<int>(std::max(parameter.min, 0.0) + below(2));
      case ParameterType::number:
      case ParameterType::length:
        return number();
      case ParameterType::points: {
        Points points(1 + below(5));
        for (Vec3& point : points)
          point = mesh.dots.empty() || below(3) == 0 ? Vec3(number(), number(), number())
                                                     : mesh.dots[below(mesh.dot_count())];
        return points;
      }
      case ParameterType::vector:
      case ParameterType::factors:
      case ParameterType::sizes:
        return Vec3{number(), number(), number()};
      case ParameterType::choice:
        return std::string(one_of(parameter.choices));
      case ParameterType::rgb:
        return Rgb::from_hex(random_());
      case ParameterType::ids: {
        Numbers ids(1 + below(4));
        for (std::uint32_t& id : ids)
          id = below(std::min(mesh.dot_count(), mesh.polygon_count() + 1));
        return ids;
      }
      case ParameterType::edges: {
        ops::Edges edges = all_edges(mesh);
        std::shuffle(edges.begin(), edges.end(), random_);
        edges.resize(std::min(edges.size(), 1 + below(4)));
        return edges;
      }
      case ParameterType::text:
        if (parameter.name == "keys")
          return fmt::format("{}@{}", below(3), one_of(std::array{0.0, 0.25, 0.5}));
        [[fallthrough]];
      default:
        return std::string("A \"name\" # ü");
    }
  }

  std::mt19937 random_;
  std::vector<const Command*> pool_;
};

void require_sound(const Workspace& work) {
  ASSERT_EQ(work.active.valid(), !work.scene.objects.empty());
  ASSERT_TRUE(!work.active.valid() || work.active < work.scene.objects.size());
  for (const Object& object : work.scene.objects) ASSERT_NO_THROW(validate(object.mesh));
  for (const auto& [id, picked] : work.selection.parts) {
    ASSERT_LT(id, work.scene.objects.size());
    const Mesh& mesh = work.scene.objects[id].mesh;
    for (const DotId dot : picked.dots) ASSERT_LT(dot, mesh.dot_count());
    for (const PolygonId polygon : picked.polygons) ASSERT_LT(polygon, mesh.polygon_count());
    ASSERT_EQ(ops::existing_edges(mesh, picked.edges.to_vector()), picked.edges.to_vector());
  }
}

/// Runs a command, which either works or changes nothing.
void try_command(Editor& editor, const Invocation& invocation) {
  const Workspace before = editor.work();
  try {
    editor.run(invocation);
  } catch (const Refusal&) {
    ASSERT_TRUE(editor.scene() == before.scene);
  } catch (const Error&) {
    ASSERT_TRUE(editor.work() == before);
  } catch (const BrokenInvariant& fault) {
    FAIL() << fault.what();
  }
  require_sound(editor.work());
}

std::string script_of(const Editor& editor) {
  std::string text;
  for (const Invocation& invocation : editor.log()) text += command_line(invocation) + '\n';
  return text;
}

void check_session(unsigned seed, const Sandbox& folder) {
  const auto saved = [&](const Scene& scene) {
    save_scene(scene, folder / "model.ved");
    return folder.read("model.ved");
  };
  Scene start = scene_of(seed % 2 == 0 ? manual_cube() : l_prism());
  if (seed % 4 == 0) {
    start = Scripted("paint.line points=-150,10,200/200,90,-50 cell=80 index=9", start).scene();
    start.objects[0].key = {};
  }
  Editor editor(start);
  CommandDice dice(seed);
  for (int step = 0; step < 60 && editor.scene().counts().corners < 3000; ++step) {
    const Invocation invocation = dice.roll(editor.work());
    ASSERT_NO_FATAL_FAILURE(try_command(editor, invocation))
        << script_of(editor) << "# last tried: " << command_line(invocation);
  }
  const std::string script = script_of(editor);
  SCOPED_TRACE(script);
  const std::string bytes = saved(editor.scene());
  ASSERT_TRUE(parse_scene(bytes, "model.ved").scene == editor.scene());

  Editor replay(start);
  run_script(replay, script);
  ASSERT_TRUE(replay.work() == editor.work());

  while (editor.history().done() > 0) editor.undo();
  ASSERT_EQ(saved(editor.scene()), saved(start));
}

TEST(RandomCommands, KeepTheDocumentSoundUndoableAndReplayable) {
  const char* wanted = std::getenv("VED_RANDOM_SESSIONS");
  const Sandbox folder;
  for (int seed = 0; seed < parse_integer(wanted != nullptr ? wanted : "").value_or(100); ++seed) {
    ASSERT_NO_FATAL_FAILURE(check_session(seed, folder)) << "seed " << seed;
  }
}

TEST(RandomCommands, ABrokenResultIsAFaultAndNoRefusal) {
  const Command spoiler{.id = "spoil",
                        .edit = [](Edit& edit) { edit.work.scene.objects[0].mesh.dots = {}; }};
  const Editor editor(scene_of(manual_cube()));
  Invocation invocation("select.all");
  invocation.command = &spoiler;
  EXPECT_THROW(evaluate(editor.work(), invocation), BrokenInvariant);
}

TEST(RandomCommands, KeepAShapeKeyAsLongAsTheDots) {
  for (int seed = 0; seed < 40; ++seed) {
    Scene scene = scene_of(manual_cube());
    scene.objects[0].mesh.edit_shapes() = {scene.objects[0].mesh.dots};
    Editor editor(scene);
    CommandDice dice(seed);
    for (int step = 0; step < 25; ++step)
      ASSERT_NO_FATAL_FAILURE(try_command(editor, dice.roll(editor.work()))) << script_of(editor);
    while (editor.history().done() > 0) editor.undo();
    ASSERT_TRUE(editor.scene() == scene) << seed;
  }
}

void require_valid_poses(const Workspace& work) {
  const Scene& scene = work.scene;
  ASSERT_EQ(error_of([&] { validate_animation(scene); }), "no error");
  if (!work.moment.at_rest()) {
    ASSERT_LT(work.moment.clip, scene.clips.size());
    ASSERT_TRUE(work.moment.time >= 0 && work.moment.time <= scene.clips[work.moment.clip].seconds);
  }
  for (const ClipId clip : IdRange<ClipId>(scene.clips.size())) {
    for (const double share : {0.3, 0.5}) {
      for (const Object& object :
           posed_scene(scene, {clip, share * scene.clips[clip].seconds}).objects)
        ASSERT_EQ(error_of([&] { validate(object.mesh); }), "no error");
    }
  }
}

void check_animated_session(unsigned seed) {
  Editor editor;
  run_script(
      editor,
      "add.cube\nmirror live=yes\ncursor at=150,100,0\nadd.cube size=300\nobject.parent to=0\n"
      "cursor at=-150,100,0\nadd.diamond\nobject.parent to=1\nclip.add\nclip.time at=0.5\n"
      "select.objects ids=1\nrotate by=0,0,40\nselect.dots ids=0,1\nmove by=0,50,0\n"
      "clip.time at=0.25\nselect.dots ids=0 object=0\nmove by=0,0,30");
  const std::size_t first_step = editor.history().done();
  std::map<Revision, Scene> seen{{editor.history().revision(), editor.scene()}};
  CommandDice dice(seed);
  constexpr std::array nudges{"clip.use name=Clip", "clip.time at=0.5", "select.objects ids=0,1",
                              "select.objects ids=1,2", "select.objects ids=1"};
  std::vector<const Command*> on_objects;
  for (const Command* command : dice.pool()) {
    if (command->id == "draw-order.apply") continue;  // It takes longer than all others together.
    if (command->menu.starts_with("Animate") || command->id.starts_with("pose.") ||
        command->menu == "Object" || command->menu == "Edit" ||
        command->traits.keying != Keying::none)
      on_objects.push_back(command);
  }
  std::mt19937 random(seed);
  for (int step = 0; step < 50 && editor.scene().counts().corners < 1000; ++step) {
    const unsigned kind = random() % 3;
    const Invocation invocation =
        kind == 0   ? parse_command(nudges[random() % nudges.size()]).value()
        : kind == 1 ? dice.with_arguments(*on_objects[random() % on_objects.size()], editor.work())
                    : dice.roll(editor.work());
    SCOPED_TRACE("last tried: " + command_line(invocation));
    ASSERT_NO_FATAL_FAILURE(try_command(editor, invocation)) << script_of(editor);
    ASSERT_NO_FATAL_FAILURE(require_valid_poses(editor.work())) << script_of(editor);
    if (editor.history().done() < first_step) return;
    ASSERT_TRUE(seen.try_emplace(editor.history().revision(), editor.scene()).first->second ==
                editor.scene());
  }
  while (editor.history().done() > first_step) {
    editor.undo();
    ASSERT_TRUE(editor.scene() == seen.at(editor.history().revision())) << script_of(editor);
    ASSERT_NO_FATAL_FAILURE(require_valid_poses(editor.work()));
  }
}

TEST(RandomCommands, KeepEveryPoseValidAndUndoExactly) {
  const char* wanted = std::getenv("VED_RANDOM_SESSIONS");
  for (int seed = 0; seed < parse_integer(wanted != nullptr ? wanted : "").value_or(30); ++seed) {
    ASSERT_NO_FATAL_FAILURE(check_animated_session(seed)) << "seed " << seed;
  }
}

/// Pictures and files see the same polygons, by different ways.
void require_one_expansion(const Scene& scene) {
  const Scene baked = baked_scene(scene);
  ASSERT_FALSE(has_instances(baked));
  ASSERT_EQ(baked_counts(scene).corners, baked.counts().corners);
  ASSERT_EQ(merged_mesh(scene).corners, merged_mesh(baked).corners);
}

void check_scene_session(unsigned seed) {
  Editor editor;
  run_script(editor,
             "add.cube size=100\nmirror live=yes\nadd.diamond at=0,200,0\nselect.objects ids=0,1\n"
             "group\narray count=3 by=900,0,0 instances=yes\nselect.objects ids=3,4\ngroup\ninstance\n"
             "rotate by=0,40,0\nadd.plane size=9000 at=0,-50,0\nclip.add\nclip.time at=0.5\n"
             "select.objects ids=1,4\nrotate by=0,0,40\nclip.use");
  const std::size_t first_step = editor.history().done();
  std::map<Revision, Scene> seen{{editor.history().revision(), editor.scene()}};
  CommandDice dice(seed);
  std::vector<const Command*> on_objects;
  for (const Command* command : dice.pool()) {
    if (command->id == "draw-order.apply") continue;
    if (command->menu.starts_with("Object") || command->menu == "Edit" ||
        command->id.starts_with("object.") || command->traits.scope == Scope::children)
      on_objects.push_back(command);
  }
  std::mt19937 random(seed);
  for (int step = 0; step < 60 && baked_counts(editor.scene()).corners < 3000; ++step) {
    Numbers ids(1 + random() % 2);
    for (std::uint32_t& id : ids) id = random() % (editor.scene().objects.size() + 1);
    const unsigned kind = step % 2 == 0 ? 0 : 1 + random() % 3;
    const Invocation invocation =
        kind == 0   ? Invocation("select.objects").with("ids", ids)
        : kind == 1 ? dice.roll(editor.work())
                    : dice.with_arguments(*on_objects[random() % on_objects.size()], editor.work());
    SCOPED_TRACE("last tried: " + command_line(invocation));
    ASSERT_NO_FATAL_FAILURE(try_command(editor, invocation)) << script_of(editor);
    ASSERT_NO_FATAL_FAILURE(require_one_expansion(editor.scene())) << script_of(editor);
    if (editor.history().done() < first_step) return;
    ASSERT_TRUE(seen.try_emplace(editor.history().revision(), editor.scene()).first->second ==
                editor.scene());
  }
  SCOPED_TRACE(script_of(editor));
  ASSERT_NO_FATAL_FAILURE(require_valid_poses(editor.work()));
  ASSERT_TRUE(parse_scene(encode_scene(editor.scene(), "a.ved").bytes, "a.ved").scene == editor.scene());
  while (editor.history().done() > first_step) {
    editor.undo();
    ASSERT_TRUE(editor.scene() == seen.at(editor.history().revision()));
  }
}

TEST(RandomCommands, KeepGroupsAndInstancesSoundAndUndoExactly) {
  const char* wanted = std::getenv("VED_RANDOM_SESSIONS");
  for (int seed = 0; seed < parse_integer(wanted != nullptr ? wanted : "").value_or(40); ++seed) {
    ASSERT_NO_FATAL_FAILURE(check_scene_session(seed)) << "seed " << seed;
  }
}

TEST(RandomCommands, EveryCommandCopesWithLittleOrNothingSelected) {
  CommandDice dice(0);
  for (const char* setup : {"", "object.add", "dot.add\nselect.all", "add.cube\nselect.none",
                            "add.cube\nselect.dots ids=0", "add.cube\nselect.edges ids=0-1", "add.cube\ninstance", "add.cube\ngroup",
 "add.cube\ninstance\nselect.none",
                            "add.cube\nscale by=0,0,1\nselect.polygons ids=0..4"}) {
    for (const Command* command : dice.pool()) {
      Editor editor;
      run_script(editor, setup);
      ASSERT_NO_FATAL_FAILURE(try_command(editor, dice.with_arguments(*command, editor.work())))
          << setup << '\n'
          << command->id;
    }
  }
}

}  // namespace
}  // namespace ved::test
