#pragma once

#include "target/export/stored_model.hpp"

namespace ved {

/// Finding a draw order takes long, and changes no count.
enum class Ordering { skip, judge };

/// The objects and frames that the settings export.
StoredModel store_scene(const Scene& scene, const ExportSettings& settings, Ordering ordering,
                        Progress* progress = nullptr);

}  // namespace ved
