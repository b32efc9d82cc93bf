#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::test {
namespace {

using testing::HasSubstr;

TEST(ExportAgain, OpensTheDialogFirstAndThenWritesWithTheDocumentsSettings) {
  Desk desk;
  desk.run({"add.cube size=400", "export.set scale=3"});
  desk.keys({"Ctrl+Shift+E"});
  EXPECT_EQ(std::exchange(desk.bench.prompts.dialog_request, {}), Dialog::source_export);

  note_source_export(desk.bench, {desk.folder / "cube.h", ".h"}, {});
  desk.keys({"Ctrl+Shift+E"});
  EXPECT_THAT(desk.folder.read("cube.h"), HasSubstr("-600"));
  EXPECT_THAT(desk.bench.prompts.message.text, HasSubstr("cube.h"));

  desk.run({"export.set template=lua scale=2"});
  desk.keys({"Ctrl+Shift+E"});
  EXPECT_THAT(desk.folder.read("cube.h"), HasSubstr("-600"));
  EXPECT_EQ(desk.bench.prompts.dialog_request, Dialog::source_export);
}

}  // namespace
}  // namespace ved::test
