#include "gui/widgets/widgets.hpp"

#include <algorithm>

#include "gui/widgets/icons.hpp"

namespace ved::gui {
namespace {

bool styled_button(const Ui& ui, const std::string& label, ButtonLook look, const ImVec2& size) {
  const Colors& colors = ui.colors();
  const bool lit = look == ButtonLook::lit;
  ImGui::PushStyleColor(ImGuiCol_Button, lit                        ? colors.accent
                                         : look == ButtonLook::flat ? 0
                                                                    : colors.button);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit ? colors.accent : colors.hover);
  // Without side padding, a narrow button still centers its label.
  ImGui::PushStyleVar(
      ImGuiStyleVar_FramePadding,
      {size.x > 0 ? 0 : ImGui::GetStyle().FramePadding.x, ImGui::GetStyle().FramePadding.y});
  const bool clicked = ImGui::Button(label.c_str(), size);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  return clicked;
}

void with_tooltip(const std::function<void()>& draw) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(330));
  draw();
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

}  // namespace

Region::Region(const char* name, const ImRect& box, const Look& look) {
  ImGui::SetNextWindowPos(box.Min);
  ImGui::SetNextWindowSize({std::max(box.GetWidth(), 1.0F), std::max(box.GetHeight(), 1.0F)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, look.color);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, look.padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  const ImGuiWindow* window = ImGui::FindWindowByName(name);
  const bool all_shows = window != nullptr && window->ScrollMax.y == 0;
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab,
                        all_shows ? 0 : ImGui::GetColorU32(ImGuiCol_ScrollbarGrab));
  ImGui::Begin(
      name, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
          ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
          (look.keeps_scrollbar ? ImGuiWindowFlags_AlwaysVerticalScrollbar : 0) |
          (look.scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
  ImGui::PopStyleVar(3);
  ImGui::PopStyleColor(2);
}

void text(std::string_view words) {
  if (words.empty()) words = "";
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  text(words);
  ImGui::PopStyleColor();
}

void text(std::string_view words, ImFont* font) {
  push_font(font);
  text(words);
  ImGui::PopFont();
}

std::string broken_at_spaces(std::string_view words, float width) {
  std::string lines(words);
  std::size_t line_start = 0;
  std::size_t last_space = std::string::npos;
  for (std::size_t end = 0; end <= lines.size(); ++end) {
    if (end < lines.size() && lines[end] != ' ' && lines[end] != '\n') continue;
    if (last_space != std::string::npos &&
        ImGui::CalcTextSize(&lines[line_start], &lines[end]).x > width - 1) {
      lines[last_space] = '\n';
      line_start = last_space + 1;
    }
    last_space = lines[end] == ' ' ? end : std::string::npos;
    if (lines[end] == '\n') line_start = end + 1;
  }
  return lines;
}

void wrapped(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  text(broken_at_spaces(words, ImGui::GetContentRegionAvail().x), color);
  ImGui::PopTextWrapPos();
}

std::string sentence(std::string_view message) {
  const bool names_a_file =
      message.substr(0, message.find(' ')).find_first_of("./") != std::string_view::npos;
  return names_a_file ? std::string(message) : capitalized(message);
}

std::string fitted_path(std::string_view path, float width) {
  std::string shown(path);
  while (!path.empty() && ImGui::CalcTextSize(shown.c_str()).x > width) {
    const auto continues_a_letter = [](char byte) { return (byte & 0xc0) == 0x80; };
    path = {std::find_if_not(path.begin() + 1, path.end(), continues_a_letter), path.end()};
    shown = "…" + std::string(path);
  }
  return shown;
}

void tooltip(std::string_view words) {
  if (!words.empty()) with_tooltip([&] { text(words); });
}

void command_tooltip(const Ui& ui, const Command& command) {
  with_tooltip([&] {
    text(command.label, ui.theme.bold);
    if (const std::string key = ui.bench.settings.keymap.main_key(command); !key.empty()) {
      ImGui::SameLine(0, px(12));
      text(key, ui.colors().accent_text);
    }
    text(command.help, ui.colors().faint);
    if (const std::string reason = ui.bench.obstacle(command); !reason.empty())
      text(sentence(reason) + '.', ui.colors().warning);
  });
}

bool section(Ui& ui, const std::string& title, const std::string& remark) {
  std::set<std::string>& closed = ui.bench.settings.closed_sections;
  const bool open = !closed.contains(title);
  push_font(ui.theme.bold);
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  const std::string label =
      fmt::format("{} {}###{}", open ? icon::unfolded : icon::folded, title, title);
  if (button(ui, label, ButtonLook::flat, share(1)) && closed.erase(title) == 0)
    closed.insert(title);
  ImGui::PopStyleVar();
  ImGui::PopFont();
  const ImVec2 at(ImGui::GetItemRectMax().x - ImGui::CalcTextSize(remark.c_str()).x - px(4),
                  ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
  ImGui::GetWindowDrawList()->AddText(at, ui.colors().faint, remark.c_str());
  return open;
}

void row(const Ui& ui, std::string_view label, std::string_view help) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(label, ui.colors().faint);
  tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + px(92)));
  ImGui::SetNextItemWidth(share(1));
}

float share(int count) {
  return std::max(std::floor((ImGui::GetContentRegionAvail().x -
                              ImGui::GetStyle().ItemSpacing.x * (count - 1)) /
                             count),
                  1.0F);
}

void align_right(float width) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

bool button(const Ui& ui, const std::string& label, ButtonLook look, float width) {
  return styled_button(ui, label, look, {width, 0});
}

bool icon_button(const Ui& ui, const char* icon, std::string_view help, ButtonLook look) {
  const bool clicked = button(ui, icon, look, ImGui::GetFrameHeight());
  tooltip(help);
  return clicked;
}

void command_button(Ui& ui, std::string_view id, const std::string& label, ButtonLook look,
                    ImVec2 size) {
  const Command& command = any_command(id);
  const bool on = command.checked && command.checked(ui.bench);
  ImGui::BeginDisabled(!ui.bench.obstacle(command).empty());
  const bool clicked =
      styled_button(ui, label + "##" + command.id, on ? ButtonLook::lit : look, size);
  ImGui::EndDisabled();
  command_tooltip(ui, command);
  if (clicked) ui.bench.start(command);
}

void command_row(Ui& ui, const std::vector<std::pair<std::string_view, std::string>>& buttons) {
  const float width = share(static_cast<int>(buttons.size()));
  for (const auto& [id, label] : buttons) {
    if (id != buttons.front().first) ImGui::SameLine();
    command_button(ui, id, label, ButtonLook::normal, {width, 0});
  }
}

void command_checkbox(Ui& ui, std::string_view id) {
  const Command& command = any_command(id);
  bool on = command.checked(ui.bench);
  if (ImGui::Checkbox(command.label.c_str(), &on)) ui.bench.start(command);
  command_tooltip(ui, command);
}

bool list_row(int number, std::string_view words, bool selected, const ImVec2& size) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  // A tall row must not be pushed down to the text line of a button beside it.
  if (size.y > 0) ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = 0;
  ImGui::PushID(number);
  const bool clicked =
      ImGui::Selectable("##row", selected, ImGuiSelectableFlags_DontClosePopups, size);
  ImGui::PopID();
  if (words.empty()) return clicked;
  const ImVec4 clip(corner.x, ImGui::GetItemRectMin().y, ImGui::GetItemRectMax().x,
                    ImGui::GetItemRectMax().y);
  const ImVec2 at(corner.x + px(2),
                  corner.y + std::floor(std::max(size.y - ImGui::GetFontSize(), 0.0F) / 2));
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, ImGui::GetColorU32(ImGuiCol_Text),
                                      words.data(), words.data() + words.size(), 0, &clip);
  return clicked;
}

ImRect reserve(const ImVec2& size) {
  ImGui::Dummy(size);
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

void draw_caption(const ImRect& box, const std::string& words) {
  // On a plate, since the studio look's background may be as pale as the ink.
  const ImVec2 at(box.Min.x + px(10), box.Min.y + px(7));
  const ImVec2 size = ImGui::CalcTextSize(words.c_str());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({at.x - px(6), at.y - px(3)}, {at.x + size.x + px(6), at.y + size.y + px(3)},
                     to_pixel(Rgb::from_hex(0x1c1e26), 200), px(4));
  list.AddText(at, caption_ink, words.c_str());
}

void draw_backdrop(const Ui& ui, const ImRect& box) {
  const Colors& colors = ui.colors();
  ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
      box.Min, box.Max, colors.view_top, colors.view_top, colors.view_bottom, colors.view_bottom);
}

std::optional<std::size_t> stepped_row(Ui& ui, std::optional<std::size_t> current,
                                       std::size_t count) {
  const bool in_dialog = ImGui::GetTopMostPopupModal() == ImGui::GetCurrentWindow()->RootWindow;
  if (!in_dialog && !ImGui::IsWindowHovered()) return std::nullopt;
  ui.list_pointed_at = true;
  if (count == 0 || !ui.key || (ui.key->name != "Up" && ui.key->name != "Down"))
    return std::nullopt;
  if (!current) return 0;
  return ui.key->name == "Down" ? std::min(*current + 1, count - 1)
                                : *current - std::min<std::size_t>(*current, 1);
}

void scroll_to_row(std::size_t number, float row_height) {
  const float top = number * row_height;
  ImGui::SetScrollY(std::min(
      top, std::max(ImGui::GetScrollY(), top + row_height + px(12) - ImGui::GetWindowHeight())));
}

void visible_rows(std::size_t count, float row_height,
                  const std::function<void(std::size_t)>& draw_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count), row_height);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      draw_row(i);
      ImGui::PopID();
    }
  }
}

}  // namespace ved::gui
