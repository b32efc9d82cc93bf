#pragma once

#include <array>

#include "gui/backend/texture.hpp"
#include "gui/ui.hpp"
#include "gui/views/target_view.hpp"

namespace ved::gui {

/// The middle of the window: one view or four, and the target's preview beside them.
class ViewArea {
 public:
  /// Passes the mouse to the workbench, then shows the pictures.
  void draw(Ui& ui, ImRect box, const std::optional<Target>& target);

  const Uploads& uploads() const { return uploads_; }

 private:
  struct Pane {
    Texture texture;
    Watch<std::uint64_t> picture;
  };

  struct Reference {
    SharedArray<char> file;
    Texture texture;
  };

  /// A drag that turns or slides a view.
  struct Navigation {
    ViewId view;
    ImGuiMouseButton button;
    bool moved = false;
  };

  /// True if the pointer belongs to this view.
  bool take_mouse(Ui& ui, ViewId view, const ImRect& box);
  void navigate(Ui& ui, const Pointer& pointer);
  void show(Ui& ui, ViewId view, const ImRect& box);
  void show_reference(Ui& ui, const Camera& camera, const ImRect& box);

  std::array<Pane, 4> panes_;
  std::array<Reference, side_names.size()> references_;
  std::optional<Navigation> navigation_;
  std::optional<ViewId> tool_drag_;
  bool wants_context_menu_ = false;

  TargetView target_view_;
  Uploads uploads_;
};

}  // namespace ved::gui
