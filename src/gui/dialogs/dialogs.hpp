#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gui/dialogs/picture_choices.hpp"
#include "gui/ui.hpp"
#include "ved/target/target.hpp"

namespace ved::gui {

/// A dialog that takes all input while it is on top.
class Modal {
 public:
  struct Look {
    std::string title;
    float width = 440;
    bool beside_model = false;  ///< In a corner and without dimming, for a live preview.
  };

  virtual ~Modal() = default;
  virtual Look look() const = 0;

  /// False once it is finished.
  virtual bool draw(Ui& ui) = 0;

  /// True for the first frame after it came on top, when a field should take the focus.
  bool appearing = false;
};

/// Draws the row of buttons that ends a dialog. Enter chooses the first, and Esc the last,
/// unless they end a field. `field_answers` is for the field that the dialog is there to fill.
std::optional<std::size_t> answer_buttons(Ui& ui, const std::vector<std::string>& labels,
                                          bool field_answers = false);

/// `wanted` unscaled units, or less if the dialog, with `others` more, would not fit the window.
float fitting_height(float wanted, float others);

std::unique_ptr<Modal> make_progress_dialog();
std::unique_ptr<Modal> make_question_dialog(Question question);
std::unique_ptr<Modal> make_form_dialog(Invocation invocation);
std::unique_ptr<Modal> make_about_dialog();
std::unique_ptr<Modal> make_file_dialog(FileRequest request);
std::unique_ptr<Modal> make_command_palette();
std::unique_ptr<Modal> make_key_reference();
std::unique_ptr<Modal> make_settings_dialog();
std::unique_ptr<Modal> make_picture_dialog(const Workbench& bench,
                                           const std::optional<Target>& target,
                                           PictureChoices& choices);
std::unique_ptr<Modal> make_decimate_dialog(const Workspace& work);
std::unique_ptr<Modal> make_source_dialog(const Scene& scene);
std::unique_ptr<Modal> make_recovery_dialog(std::vector<std::unique_ptr<RecoverySlot>> slots);

/// The commands whose label, id, help or name in other editors holds every word of `search`, best
/// first.
std::vector<const Command*> matching_commands(std::string_view search,
                                              const CommandList& among = all_commands());

}  // namespace ved::gui
