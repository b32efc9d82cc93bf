#include "gui/panels/panels.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

class HistoryPanel : public Panel {
 public:
  void draw(Ui& ui) override {
    command_row(ui, {{"undo", "Undo"}, {"redo", "Redo"}, {"repeat", "Repeat"}});
    const History& history = ui.bench.editor().history();
    begin_padded_child("steps", {0, 0});
    std::optional<std::size_t> wanted = stepped_row(ui, history.done(), history.size() + 1);
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    if (followed_.changed(history.done())) scroll_to_row(history.done(), row_height);
    visible_rows(history.size() + 1, row_height, [&](std::size_t done) {
      ImGui::PushStyleColor(ImGuiCol_Text,
                            done > history.done() ? ui.colors().faint : ui.colors().text);
      if (list_row(0, done == 0 ? "Start" : history.label(done - 1), done == history.done()))
        wanted = done;
      ImGui::PopStyleColor();
    });
    ImGui::EndChild();
    const std::size_t from = history.done();
    const std::size_t to = wanted.value_or(from);
    for (std::size_t step = std::min(from, to); step < std::max(from, to); ++step)
      ui.bench.run(Invocation(to < from ? "undo" : "redo"));
  }

 private:
  Watch<std::size_t> followed_;
};

}  // namespace

std::unique_ptr<Panel> make_history_panel() { return std::make_unique<HistoryPanel>(); }

}  // namespace ved::gui
