#pragma once

#include "target/export/stored_model.hpp"
#include "ved/base/progress.hpp"
#include "ved/target/target_check.hpp"

namespace ved {

/// Adds what storing one object with these `settings` does to it, in any of its poses.
void check_rounding(const Scene& scene, ObjectId object, const Poses& poses, const Target& target,
                    const ExportSettings& settings, std::vector<TargetFinding>& findings,
                    Progress* progress);

}  // namespace ved
