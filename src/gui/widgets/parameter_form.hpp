#pragma once

#include "gui/ui.hpp"

namespace ved::gui {

std::string label_of(const Parameter& parameter);

/// Whether a form would have any field for the command.
bool has_fields(const Command& command);

struct Fields {
  bool changed = false;
  const Parameter* in_use = nullptr;     ///< Whose field is being edited, or has just been left.
  const Parameter* to_browse = nullptr;  ///< A file that the user wants to choose.
};

/// A row for each parameter.
Fields parameter_fields(Ui& ui, Invocation& invocation);

/// A value to start from, for a parameter without a default.
Value starting_value(const Parameter& parameter);

}  // namespace ved::gui
