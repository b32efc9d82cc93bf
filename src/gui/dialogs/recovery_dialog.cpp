#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/file_preview.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

std::string age_of(const Path& file) {
  const auto stamp = FileStamp::of(file);
  const auto now = std::filesystem::file_time_type::clock::now();
  const auto minutes =
      std::chrono::duration_cast<std::chrono::minutes>(now - (stamp ? stamp->time : now)).count();
  if (minutes < 1) return "just now";
  return (minutes < 120       ? counted(minutes, "minute")
          : minutes < 48 * 60 ? counted(minutes / 60, "hour")
                              : counted(minutes / (24 * 60), "day")) +
         " ago";
}

class RecoveryDialog : public Modal {
 public:
  explicit RecoveryDialog(std::vector<std::unique_ptr<RecoverySlot>> slots)
      : slots_(std::move(slots)) {}
  Look look() const override { return {"Recover unsaved work?", 620}; }

  bool draw(Ui& ui) override {
    wrapped(
        "ved ended before this work was saved. What you leave for later stays in the File menu.",
        ui.colors().faint);
    begin_padded_child("copies", {share(1) - px(230), px(242)});
    const auto stepped = stepped_row(ui, chosen_, slots_.size());
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const std::string name =
          slots_[i]->origin().value_or(Origin{"Untitled"}).path.filename().string();
      if (list_row(static_cast<int>(i), name + ", " + age_of(slots_[i]->copy()), i == chosen_) ||
          stepped == i) {
        chosen_ = i;
        confirming_ = false;
      }
    }
    ImGui::EndChild();
    ImGui::SameLine(0, px(10));
    preview_.draw(ui, slots_[chosen_]->copy(), px(220));

    const auto answer =
        answer_buttons(ui, {"Recover", confirming_ ? "Really discard" : "Discard", "Later"});
    if (answer == 0) recover(ui.bench, std::move(slots_[chosen_]));
    if (answer != 1) return !answer;
    confirming_ = !confirming_;
    if (confirming_) return true;
    ui.bench.prompts.attempt([&] { slots_[chosen_]->remove_copy(); });
    slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(std::exchange(chosen_, 0)));
    return !slots_.empty();
  }

 private:
  std::vector<std::unique_ptr<RecoverySlot>> slots_;
  std::size_t chosen_ = 0;
  bool confirming_ = false;
  FilePreview preview_;
};

}  // namespace

std::unique_ptr<Modal> make_recovery_dialog(std::vector<std::unique_ptr<RecoverySlot>> slots) {
  return std::make_unique<RecoveryDialog>(std::move(slots));
}

}  // namespace ved::gui
