#pragma once

#include "gui/ui.hpp"

namespace ved::gui {

/// Whether a form would have any field for the command.
bool has_fields(const Command& command);

/// A row for each parameter that is not a list of elements. True if one changed.
bool parameter_fields(const Ui& ui, Invocation& invocation);

/// A value to start from, for a parameter without a default.
Value starting_value(const Parameter& parameter);

}  // namespace ved::gui
