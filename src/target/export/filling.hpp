#pragma once

#include "target/export/tables.hpp"

namespace ved {

/// The settings with what they leave to the template: the first index, and listing objects.
ExportSettings decided_for(const Template& layout, ExportSettings settings);

/// The template's text for the scene's tables. Throws a Misfit, or an Error with the line.
std::string filled_template(const Template& layout, WordTables& tables, const Scene& scene,
                            const Path& file, Progress* progress);

}  // namespace ved
