#pragma once

#include "gui/dialogs/picture_choices.hpp"
#include "gui/ui.hpp"

namespace ved::gui {

/// The picture dialog's rows for how the model is drawn. Not every kind of picture `takes_finish`.
void draw_finish_settings(const Ui& ui, PictureChoices& choices, PictureChoices::Drawing& drawing,
                          bool takes_finish);

/// What those rows come to, for a document with this palette.
Finish chosen_finish(const PictureChoices& choices, const PictureChoices::Drawing& drawing,
                     const Palette& own);

}  // namespace ved::gui
