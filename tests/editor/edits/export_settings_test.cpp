#include "editor/edits/scripted.hpp"
#include "ved/io/formats.hpp"
#include "ved/target/document_settings.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(KeptSettings, AreOnlyThoseThatDifferFromTheTargets) {
  Scripted user("add.cube;target name=amiga;export.set byte-order=big winding=CW shades=16");
  const SettingTexts both{{"shades", "16"}, {"winding", "cw"}};
  EXPECT_EQ(user.scene().export_settings, both);
  const ExportSettings settings = document_target(user.scene(), {}).value().settings;
  EXPECT_EQ(settings.winding, Winding::clockwise);
  EXPECT_EQ(settings.byte_order, ByteOrder::big);
  user.run("target name=gba");
  EXPECT_EQ(user.scene().export_settings, (SettingTexts{{"winding", "cw"}}));
  user.run("export.set winding=default");
  EXPECT_THAT(user.scene().export_settings, IsEmpty());
  user.run("undo;undo");
  EXPECT_EQ(user.scene().export_settings, both);
  EXPECT_THAT(user.refusal("export.set scale=2 word-bits=12"), HasSubstr("word-bits must be"));
  user.run("export.set reset=yes scale=2");
  EXPECT_EQ(user.scene().export_settings, (SettingTexts{{"scale", "2"}}));
}

TEST(KeptSettings, AreSaved) {
  const Sandbox box;
  Scripted user("add.cube");
  EXPECT_THAT(encode_scene(user.scene(), "a.ved").bytes, testing::Not(HasSubstr("\"export\"")));
  user.run("export.set scale=0.5 name=ship");
  const std::string bytes = encode_scene(user.scene(), "a.ved").bytes;
  EXPECT_THAT(bytes, HasSubstr("\"version\": 3"));
  EXPECT_TRUE(load_scene(box.write("a.ved", bytes)).scene == user.scene());
  const Path twice = box.write(
      "b.ved", R"({"format":"ved","version":2,"objects":[],"export":{"name":"a","name":"b"}})");
  EXPECT_THAT(error_of([&] { load_scene(twice); }), HasSubstr("given twice"));
}

TEST(KeptSettings, NameNoTemplateOutsideTheDocumentsFolder) {
  needs_unix("links");
  const Sandbox box;
  const Path folder = box / "models";
  std::filesystem::create_directory(folder);
  const Path outside = box.write("private.mustache", "private");
  std::filesystem::create_symlink(outside, folder / "link.mustache");
  const auto layout = [&](const std::string& name) {
    const Scene scene{.export_settings = {{"template", name}}};
    return document_target(scene, folder).value().settings.template_name;
  };
  EXPECT_EQ(layout("json"), "json");
  EXPECT_EQ(layout("own.h.mustache"), (folder / "own.h.mustache").string());
  for (const std::string& name : std::vector<std::string>{outside.string(), "../private.mustache",
                                                          "link.mustache", "notes.txt", "Makefile"})
    EXPECT_THAT(error_of([&] { layout(name); }), HasSubstr("folder")) << name;
}

}  // namespace
}  // namespace ved::test
