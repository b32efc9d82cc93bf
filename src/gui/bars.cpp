#include "gui/bars.hpp"

#include "gui/menus.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

void caption(const Ui& ui, std::string_view words) {
  ImGui::AlignTextToFramePadding();
  text(words, ui.colors().faint);
  ImGui::SameLine();
}

bool needs_two_rows(float width) { return width < px(1100); }

void group_gap() { ImGui::SameLine(0, px(16)); }

void button_group(Ui& ui, std::string_view prefix, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    if (name != names.front()) ImGui::SameLine(0, px(2));
    command_button(ui, fmt::format("{}.{}", prefix, name), sentence(name));
  }
}

void drop_down(Ui& ui, const char* id, const std::string& label, std::string_view help,
               const std::function<void()>& rows) {
  if (button(ui, fmt::format("{}{}###{}", label, icon::unfolded, id))) ImGui::OpenPopup(id);
  tooltip(help);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(2)});
  if (!ImGui::BeginPopup(id)) return;
  rows();
  ImGui::EndPopup();
}

void command_choices(Ui& ui, std::string_view prefix, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    const Command& command = any_command(fmt::format("{}.{}", prefix, name));
    if (ImGui::MenuItem(command.label.c_str(), ui.bench.settings.keymap.main_key(command).c_str(),
                        command.checked(ui.bench)))
      ui.bench.start(command);
  }
}

void draw_mode_list(Ui& ui) {
  drop_down(ui, "mode", fmt::format("Draw as {} ", name_of(draw_mode_names, ui.bench.views.mode)),
            "How the model is drawn", [&] { command_choices(ui, "mode", draw_mode_names); });
}

void view_buttons(Ui& ui) {
  const ImVec2 square(px(28), 0);
  drop_down(ui, "side", "View ", "Look from one of the six sides",
            [&] { command_choices(ui, "view", side_names); });
  ImGui::SameLine(0, px(2));
  command_button(ui, "view.orthographic", "Ortho");
  ImGui::SameLine(0, px(2));
  command_button(ui, "view.four", icon::four_views, ButtonLook::normal, square);
  ImGui::SameLine(0, px(2));
  command_button(ui, "view.frame", icon::frame, ButtonLook::normal, square);
}

void spin_buttons(Ui& ui) {
  caption(ui, "Spin");
  for (int axis = 0; axis < 3; ++axis) {
    const bool spinning = ui.bench.views.spin.direction[axis] != 0;
    const Command& command =
        any_command(fmt::format("spin.{}{}", spinning ? "stop-" : "", axis_names[axis]));
    if (button(ui, sentence(axis_names[axis]), spinning ? ButtonLook::lit : ButtonLook::normal,
               px(26)))
      ui.bench.start(command);
    command_tooltip(ui, command);
    ImGui::SameLine(0, px(2));
  }
  command_button(ui, "spin.reset", icon::reset, ButtonLook::normal, {px(28), 0});
}

/// A hint is "Key: action|Key: action". Parts that do not fit are left out.
void draw_hint(const Ui& ui, std::string_view hint, float right_end) {
  for (const std::string_view part : split(hint, '|')) {
    if (ImGui::GetCursorPosX() + ImGui::CalcTextSize(part.data(), part.data() + part.size()).x >
        right_end)
      break;
    const std::size_t colon = part.find(": ");
    text(part.substr(0, colon),
         colon == std::string_view::npos ? ui.colors().accent_text : ui.colors().text);
    if (colon != std::string_view::npos) {
      ImGui::SameLine(0, px(5));
      text(part.substr(colon + 2), ui.colors().faint);
    }
    ImGui::SameLine(0, px(16));
  }
}

}  // namespace

float toolbar_height(float width) { return px(needs_two_rows(width) ? 65 : 35); }

void draw_toolbar(Ui& ui, const ImRect& box) {
  const Region region("toolbar", box, {ui.colors().bar, {px(10), px(5)}});
  caption(ui, "Select");
  button_group(ui, "pick", select_mode_names);
  ImGui::SameLine(0, px(2));
  command_button(ui, "option.select-through", icon::through, ButtonLook::normal, {px(28), 0});
  ImGui::SameLine(0, px(2));
  command_button(ui, "option.soft", icon::soft, ButtonLook::normal, {px(28), 0});
  group_gap();
  draw_mode_list(ui);
  if (!needs_two_rows(box.GetWidth())) group_gap();
  view_buttons(ui);
  group_gap();
  drop_down(ui, "snap", "Snap ", "What the mouse snaps to",
            [&] { draw_menu_rows(ui, "Options/Snap"); });
  ImGui::SameLine(0, px(2));
  drop_down(ui, "pivot", "Pivot ", "What the mouse rotates and scales about, and along which axes",
            [&] { draw_menu_rows(ui, "Options/Pivot"); });
  group_gap();
  spin_buttons(ui);
  group_gap();
  align_right(px(28));
  command_button(ui, "help.search", icon::search, ButtonLook::flat, {px(28), 0});
}

void draw_tool_strip(Ui& ui, const ImRect& box) {
  using Entry = std::pair<std::string_view, const char*>;
  const std::array<std::vector<Entry>, 6> groups{{
      {{"tool.select", icon::select},
       {"tool.move", icon::move},
       {"tool.rotate", icon::rotate},
       {"tool.scale", icon::scale}},
      {{"tool.extrude", icon::extrude},
       {"tool.inset", icon::inset},
       {"tool.bevel", icon::bevel},
       {"tool.loop-cut", icon::loop_cut}},
      {{"tool.dot", icon::dot},
       {"tool.polygon", icon::polygon},
       {"tool.pen", icon::pen},
       {"tool.cursor", icon::cursor},
       {"tool.rectangle", icon::rectangle},
       {"tool.circle", icon::circle},
       {"tool.cut", icon::cut},
       {"tool.knife", icon::knife}},
      {{"tool.paint", icon::paint},
       {"tool.eyedropper", icon::eyedropper},
       {"tool.pixels", icon::pixels},
       {"tool.fill", icon::fill},
       {"tool.scatter", icon::scatter}},
      {{"undo", icon::undo},
       {"redo", icon::redo},
       {"view.console", icon::console},
       {"view.timeline", icon::timeline}},
      {{"tool.pose", icon::pose},
       {"tool.pivot", icon::pivot},
       {"tool.joints", icon::joints},
       {"tool.weights", icon::weights}},
  }};
  const Region region("tools", box, {ui.colors().panel, {px(5), px(6)}});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(4)});
  for (const std::vector<Entry>& group : groups) {
    if (&group != groups.data()) ImGui::Separator();
    for (std::size_t i = 0; i < group.size(); ++i) {
      if (i % 2 == 1) ImGui::SameLine();
      command_button(ui, group[i].first, group[i].second, ButtonLook::flat, {px(30), px(30)});
    }
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0, 0});
}

void draw_status_line(Ui& ui, const ImRect& box) {
  const Region region("status", box, {ui.colors().bar, {px(10), px(5)}});
  const Workbench& bench = ui.bench;
  if (const std::string failure = bench.recovery.failure(); !failure.empty()) {
    return text("No recovery copy could be kept, so save often. " + failure, ui.colors().error);
  }
  if (bench.prompts.greeting)
    return draw_hint(ui, "Ctrl+N: new|Ctrl+O: open|F1: keys and mouse|Esc: go to the editor",
                     box.GetWidth());

  const Counts counts = ui.bench.stage.counts();
  const std::string figures =
      fmt::format("{}, {}     Cursor {}", counted(counts.dots, "dot"),
                  counted(counts.polygons, "polygon"), brief_text(bench.work().cursor));
  const std::string time = fmt::format("{:.1f} ms", bench.views.last_draw_seconds() * 1000);
  const float figures_start = box.GetWidth() - px(76) - ImGui::CalcTextSize(figures.c_str()).x;
  draw_hint(ui,
            bench.preview.is_slow() ? fmt::format("Working out the preview… {:.0f}%|Esc: cancel",
                                                  100 * bench.preview.fraction())
                                    : bench.tools.hint(),
            figures_start - px(12));
  ImGui::SetCursorPosX(figures_start);
  text(figures, ui.colors().faint);
  ImGui::SameLine();
  align_right(ImGui::CalcTextSize(time.c_str()).x);
  text(time, ui.colors().faint);
  tooltip("How long the last picture took to draw");
}

void draw_message(Ui& ui, const ImRect& box) {
  const Message& message = ui.bench.prompts.message;
  if (message.text.empty()) return;
  const float wrap = std::max(box.GetWidth() - px(200), px(200));
  const std::string words =
      broken_at_spaces(fmt::format("{} {}", message.is_error ? icon::error : icon::info,
                                   sentence(message.text.substr(0, 600))),
                       wrap);
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap);
  const ImVec2 at(std::floor(box.GetCenter().x - size.x / 2), box.Max.y - size.y - px(18));
  ImRect pill(at, {at.x + size.x, at.y + size.y});
  pill.Expand({px(12), px(7)});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(pill.Min, pill.Max, ui.colors().panel, px(6));
  list.AddRect(pill.Min, pill.Max, message.is_error ? ui.colors().error : ui.colors().border,
               px(6));
  list.AddText(nullptr, 0, at, message.is_error ? ui.colors().error : ui.colors().text,
               words.c_str(), nullptr, wrap);
}

}  // namespace ved::gui
