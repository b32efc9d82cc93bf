#include "gui/ui.hpp"

namespace ved::gui {

void Ui::propose(Invocation invocation) {
  settle();
  bench.prompts.message = {};
  bench.prompts.attempt([&] { bench.preview(invocation); });
  proposal_ = std::move(invocation);
  proposer_ = ImGui::GetActiveID();
}

void Ui::withdraw() {
  proposal_.reset();
  bench.prompts.message = {};
  bench.editor().end_preview();
  ImGui::ClearActiveID();
}

void Ui::settle() {
  if (proposal_ && (proposer_ == 0 || ImGui::GetActiveID() != proposer_))
    bench.run(*std::exchange(proposal_, std::nullopt));
}

}  // namespace ved::gui
