#include <algorithm>

#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/workbench/grid.hpp"

namespace ved::gui {
namespace {

bool edit_rgb(Rgb& color, const std::function<bool(float*)>& widget) {
  std::array<float, 3> parts{color.r / 255.0F, color.g / 255.0F, color.b / 255.0F};
  if (!widget(parts.data())) return false;
  const auto byte = [](float part) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0F, 1.0F) * 255));
  };
  color = {byte(parts[0]), byte(parts[1]), byte(parts[2])};
  return true;
}

/// A number that is cut off could lose its exponent, so it loses digits instead.
std::string text_within(double value, float width) {
  std::string shown = brief_text(value);
  for (int digits = 4; digits > 0 && ImGui::CalcTextSize(shown.c_str()).x > width; --digits)
    shown = fmt::format("{:.{}g}", value, digits);
  return shown;
}

}  // namespace

bool number_field(const char* id, double& value, double speed, double min, double max) {
  const ImGuiID own = ImGui::GetID(id);
  const bool was_typing = ImGui::TempInputIsActive(own);
  double edited = brief_text(value) == "0" ? 0 : value;
  // Typing starts from all the digits, which do not fit the field at other times.
  ImGui::PushStyleColor(ImGuiCol_Text, was_typing ? ImGui::GetColorU32(ImGuiCol_Text) : 0);
  const bool changed =
      ImGui::DragScalar(id, ImGuiDataType_Double, &edited, static_cast<float>(speed), nullptr,
                        nullptr, "%.15g", ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopStyleColor();
  if (!was_typing) {
    const std::string brief = text_within(value, ImGui::GetItemRectSize().x);
    ImGui::RenderTextClipped(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), brief.c_str(),
                             nullptr, nullptr, {0.5F, 0.5F});
  }
  // A dragged number stays round and in range. A typed one is taken as it is, to be refused aloud.
  if (changed)
    value = was_typing || ImGui::TempInputIsActive(own)
                ? edited
                : std::clamp(snapped(edited, speed), min, max);
  return changed;
}

bool integer_field(const char* id, int& value, int min, int max) {
  return ImGui::DragInt(id, &value, 0.15F, min, max, "%d", ImGuiSliderFlags_AlwaysClamp);
}

bool slider(const char* id, double& value, double min, double max, const char* format) {
  double edited = value;
  if (!ImGui::SliderScalar(id, ImGuiDataType_Double, &edited, &min, &max, format,
                           ImGuiSliderFlags_AlwaysClamp) ||
      std::isnan(edited))
    return false;
  value = edited;
  return true;
}

bool vector_field(const char* id, Vec3& value, double speed) {
  const float width = share(3);
  bool changed = false;
  ImGui::PushID(id);
  for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
    if (axis != Axis::x) ImGui::SameLine();
    ImGui::PushID(index_of(axis));
    ImGui::SetNextItemWidth(width);
    changed |= number_field("##part", value[index_of(axis)], speed);
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + px(5)},
                                              {corner.x + px(2), ImGui::GetItemRectMax().y - px(5)},
                                              to_pixel(axis_color(axis)));
    ImGui::PopID();
  }
  ImGui::PopID();
  return changed;
}

bool color_field(const char* id, Rgb& color) {
  return edit_rgb(color, [&](float* parts) {
    return ImGui::ColorEdit3(id, parts,
                             ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                                 ImGuiColorEditFlags_NoDragDrop);
  });
}

bool color_picker(const char* id, Rgb& color) {
  return edit_rgb(color, [&](float* parts) {
    return ImGui::ColorPicker3(id, parts,
                               ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex |
                                   ImGuiColorEditFlags_NoSidePreview |
                                   ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoDragDrop);
  });
}

bool begin_choices(const char* id, const std::string& shown) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 chevron(corner.x + ImGui::CalcItemWidth() - px(21),
                       corner.y + ImGui::GetStyle().FramePadding.y);
  const bool open = ImGui::BeginCombo(id, shown.c_str(),
                                      ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
  list.AddText(chevron, ImGui::GetColorU32(ImGuiCol_Text), icon::unfolded);
  return open;
}

bool choice_field(const char* id, std::size_t& chosen, std::span<const std::string_view> names) {
  const std::size_t before = chosen;
  if (begin_choices(id, std::string(chosen < names.size() ? names[chosen] : ""))) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool clicked = list_row(static_cast<int>(i), names[i], i == before);
      if (i == before) ImGui::SetItemDefaultFocus();
      if (!clicked) continue;
      chosen = i;
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
  }
  return chosen != before;
}

}  // namespace ved::gui
