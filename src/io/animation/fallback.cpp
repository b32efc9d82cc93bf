#include "io/animation/fallback.hpp"

#include <algorithm>
#include <utility>

#include "io/writing/reduction.hpp"
#include "ved/base/text.hpp"
#include "ved/model/skin.hpp"

namespace ved::io {

Loaded animated_or_still(const std::function<Loaded(Reading)>& read, Keyless keyless) {
  Loaded loaded;
  try {
    loaded = read(Reading::animated);
  } catch (const Canceled&) {
    throw;
  } catch (const Error& error) {
    loaded = read(Reading::still);
    loaded.notes.push_back(fmt::format("the animation is left out: {}", error.what()));
    return loaded;
  }
  const auto has_keys = [](const Object& object) { return !object.rig.motions.empty(); };
  if (keyless == Keyless::kept || !uses_animation(loaded.scene) ||
      std::ranges::any_of(std::as_const(loaded.scene.objects), has_keys))
    return loaded;
  const std::size_t idle = std::exchange(loaded.scene.clips, {}).size();
  if (joints_in(loaded.scene).empty()) loaded.scene = read(Reading::still).scene;
  if (idle > 0) {
    loaded.notes.push_back(fmt::format("{} no part of the model, and {} left out",
                                       counted(idle, "clip moves", "clips move"),
                                       idle == 1 ? "is" : "are"));
  }
  return loaded;
}

void drop_the_rest(Loaded& loaded) {
  const bool has_joints = !joints_in(loaded.scene).empty();
  loaded.drop(has_joints                   ? "all but its geometry, flat colors, skins and clips"
              : loaded.scene.clips.empty() ? "all but its geometry and flat colors"
                                           : "all but its geometry, flat colors and clips");
}

}  // namespace ved::io
