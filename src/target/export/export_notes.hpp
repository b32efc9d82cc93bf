#pragma once

#include "target/export/tables.hpp"

namespace ved {

/// What storing did to the exported `part` of a scene, and what its engine must know.
Notes export_notes(const Scene& part, WordTables& tables);

}  // namespace ved
