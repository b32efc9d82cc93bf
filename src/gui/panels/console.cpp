#include "gui/panels/panels.hpp"
#include "gui/widgets/modal_stack.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/editor/script.hpp"

namespace ved::gui {
namespace {

/// A box selection can list a million numbers, which are not worth formatting to be cut off.
std::string shown_line(const Invocation& invocation) {
  constexpr std::size_t most = 200;
  Invocation brief(*invocation.command);
  bool cut = false;
  for (const auto& [name, value] : invocation.args.values) {
    const auto* ids = std::get_if<Numbers>(&value);
    const auto* edges = std::get_if<std::vector<Edge>>(&value);
    cut =
        cut || (ids != nullptr && ids->size() > most) || (edges != nullptr && edges->size() > most);
    if (ids != nullptr && ids->size() > most) {
      brief.args.values[name] = Numbers(ids->begin(), ids->begin() + most);
    } else if (edges != nullptr && edges->size() > most) {
      brief.args.values[name] = std::vector(edges->begin(), edges->begin() + most);
    } else if (const auto* words = std::get_if<std::string>(&value);
               words != nullptr && words->size() > most) {
      brief.args.values[name] = words->substr(0, most);
      cut = true;
    } else {
      brief.args.values[name] = value;
    }
  }
  return command_line(brief) + (cut ? "  # and more" : "");
}

class Console : public Panel {
 public:
  void focus() override { refocus_ = true; }

  void draw(Ui& ui) override {
    const std::vector<Invocation>& log = ui.bench.editor().log();
    push_font(ui.theme.mono);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
    begin_padded_child("log", {0, -ImGui::GetFrameHeightWithSpacing() - px(2)});
    if (log.empty())
      text("# Each edit appears here as its command line. Try: add.cube size=400",
           ui.colors().faint);
    visible_rows(log.size(), ImGui::GetTextLineHeightWithSpacing(), [&](std::size_t i) {
      if (!list_row(0, shown_line(log[i]), false)) return;
      line_ = command_line(log[i]);
      refocus_ = true;
    });
    if (followed_.changed(log.size())) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
    ImGui::PopStyleVar();

    ImGui::SetNextItemWidth(share(1) - px(96));
    if (!ui.bench.job.busy() && open_popups() == 0 && std::exchange(refocus_, false))
      focus_next_field();
    const auto on_key = [](ImGuiInputTextCallbackData* field) {
      static_cast<Console*>(field->UserData)->help_typing(*field);
      return 0;
    };
    const bool entered = ImGui::InputTextWithHint(
        "##line", "Type a command, or Lua. Tab completes, Up recalls, Esc leaves.", &line_,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCompletion |
            ImGuiInputTextFlags_CallbackHistory,
        on_key, this);
    ImGui::PopFont();
    if (entered) run_line(ui.bench);
    ImGui::SameLine();
    if (button(ui, "Copy all", ButtonLook::normal, share(1)))
      ui.bench.prompts.attempt([&] { ui.bench.clipboard.write(ui.bench.document.script()); });
    tooltip("Copies the lines as a script for ved edit");
  }

 private:
  void run_line(Workbench& bench) {
    refocus_ = true;
    typed_.push_back(line_);
    recalled_ = typed_.size();
    bench.prompts.attempt([&] {
      auto invocation = lua::as_lua_line(line_, bench.scripts.commands());
      if (!invocation) invocation = parse_command(line_, bench.scripts.commands());
      if (!invocation) return line_.clear();
      bench.run(std::move(*invocation), [this] { line_.clear(); });
    });
  }

  void help_typing(ImGuiInputTextCallbackData& field) {
    std::string line(field.Buf, field.BufTextLen);
    if (field.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
      line = completion_of(line);
    } else {
      recalled_ = field.EventKey == ImGuiKey_UpArrow
                      ? recalled_ - std::min<std::size_t>(recalled_, 1)
                      : std::min(recalled_ + 1, typed_.size());
      line = recalled_ < typed_.size() ? typed_[recalled_] : "";
    }
    field.DeleteChars(0, field.BufTextLen);
    field.InsertChars(0, line.c_str());
  }

  std::string line_;
  std::vector<std::string> typed_;
  std::size_t recalled_ = 0;
  bool refocus_ = false;
  Watch<std::size_t> followed_;
};

}  // namespace

std::unique_ptr<Panel> make_console() { return std::make_unique<Console>(); }

}  // namespace ved::gui
