#pragma once

#include "gui/widgets/parameter_form.hpp"

namespace ved::gui {

/// A list of the installed fonts, for a parameter that takes a font's file.
void font_field(Ui& ui, const Parameter& parameter, Arguments& args, Fields& fields);

}  // namespace ved::gui
