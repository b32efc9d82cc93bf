#include "gui/ui.hpp"

namespace ved::gui {

void Ui::propose(Invocation invocation, Basis basis) {
  settle();
  bench.prompts.message = {};
  proposal_ = {std::move(invocation), basis};
  bench.preview.show(*proposal_);
  proposer_ = ImGui::GetActiveID();
}

void Ui::withdraw() {
  proposal_.reset();
  bench.prompts.message = {};
  bench.preview.end();
  ImGui::ClearActiveID();
}

void Ui::settle() {
  if (proposal_ && (proposer_ == 0 || ImGui::GetActiveID() != proposer_))
    bench.run(*std::exchange(proposal_, std::nullopt));
}

}  // namespace ved::gui
