#include "gui/ui.hpp"

namespace ved::gui {

void Ui::propose(Invocation invocation, Basis basis) {
  settle();
  bench.prompts.message = {};
  draft_ = invocation;
  draft_version_ = bench.editor().version();
  proposal_ = {std::move(invocation), basis};
  bench.preview.show(*proposal_);
  proposer_ = ImGui::GetActiveID();
}

const Invocation* Ui::draft(const Command& command) const {
  const bool is_current = proposing() || draft_version_ == bench.editor().version();
  return draft_ && draft_->command == &command && is_current ? &*draft_ : nullptr;
}

void Ui::withdraw() {
  draft_.reset();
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
