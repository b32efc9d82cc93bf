#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"
#include "ved/target/target.hpp"

namespace ved {

struct Fitted {
  Scene scene;  ///< With the same objects, rigs and clips.
  Notes done;   ///< Empty if the model passed as it was.
};

/// Changes a document until the check finds no error for its target and settings, by the mildest
/// steps that will do. `folder` is the document's. Throws an Error that says what still fails.
Fitted fit_to_target(const Scene& scene, const Path& folder, Progress* progress = nullptr);

/// The same for any target, which already has the document's settings.
Fitted fit_to_budgets(const Scene& scene, const Target& target, Progress* progress = nullptr);

/// With as many polygons as the target's starter can draw at that rate, whatever its budgets.
Fitted fit_to_rate(const Scene& scene, const Path& folder, double frames_per_second,
                   Progress* progress = nullptr);

}  // namespace ved
