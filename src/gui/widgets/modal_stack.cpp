#include "gui/widgets/modal_stack.hpp"

#include "gui/widgets/widgets.hpp"

namespace ved::gui {

int open_popups() { return ImGui::GetCurrentContext()->OpenPopupStack.Size; }

void close_popups(int levels) {
  if (open_popups() > levels) ImGui::ClosePopupToLevel(levels, true);
}

void ModalStack::draw(Ui& ui, const ImRect& views) {
  if (empty()) return;
  Modal& modal = *modals_.back();
  const Modal::Look look = modal.look();
  const std::string name = fmt::format("{} {}", look.title, look.width);
  const bool new_on_top = std::exchange(on_show_, &modal) != &modal;
  if (new_on_top) {
    close_popups();
    ImGui::ClearActiveID();
    ui.key.reset();
  }
  if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (look.beside_model) {
    ImGui::SetNextWindowPos({views.Max.x - px(10), views.Min.y + px(10)}, ImGuiCond_Always, {1, 0});
  } else {
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  }
  const float width = std::min(px(look.width), screen.x - px(16));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - px(8)});
  // At once, since the window draws no frames for a fade.
  ImGui::GetCurrentContext()->DimBgRatio = look.beside_model ? 0 : 1;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
  const bool begun = ImGui::BeginPopupModal(
      name.c_str(), nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
  if (!begun) return;

  if (!look.title.empty()) {
    text(look.title, ui.theme.title);
    ImGui::Spacing();
  }
  modal.appearing = new_on_top;
  const bool goes_on = modal.draw(ui);
  ImGui::EndPopup();
  if (goes_on) return;
  close_popups();
  ImGui::ClearActiveID();
  modals_.pop_back();
  on_show_ = nullptr;
}

}  // namespace ved::gui
