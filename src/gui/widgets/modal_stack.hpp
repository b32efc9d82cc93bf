#pragma once

#include <memory>
#include <vector>

#include "gui/dialogs/dialogs.hpp"

namespace ved::gui {

/// The open dialogs. Only the newest is on show; the others come back when it is finished.
class ModalStack {
 public:
  void push(std::unique_ptr<Modal> modal) { modals_.push_back(std::move(modal)); }
  bool empty() const { return modals_.empty(); }
  const Modal* top() const { return empty() ? nullptr : modals_.back().get(); }

  /// `views` is where the model is on show.
  bool shows_form() const { return !empty() && modals_.back()->look().beside_model; }
  void draw(Ui& ui, const ImRect& views);

 private:
  std::vector<std::unique_ptr<Modal>> modals_;
  const Modal* on_show_ = nullptr;
};

/// Closes menus, lists and dialogs above the first `levels`.
void close_popups(int levels = 0);
int open_popups();

}  // namespace ved::gui
