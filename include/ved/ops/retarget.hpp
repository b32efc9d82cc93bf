#pragma once

#include <array>
#include <map>
#include <string_view>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

/// Clips for a figure with two or four legs, made of joints or of rigid parts with pivots. If a
/// scene has several figures, `preferred` is a joint, a part or a skin of the one that is meant.
/// Both functions throw an Error if they find no figure.
namespace ved::ops {

struct FigureClip {
  Clip clip;
  std::map<ObjectId, Motion> motions;  ///< None is empty.
};

/// A clip of `source`, moved onto the figure in `scene`.
FigureClip borrowed_clip(const Scene& scene, ObjectId preferred, const Scene& source, ClipId clip,
                         Progress* progress = nullptr);

enum class BuiltInClip { idle, walk, run, jump };
inline constexpr std::array<std::string_view, 4> built_in_clip_names{"idle", "walk", "run", "jump"};

FigureClip built_in_clip(const Scene& scene, ObjectId preferred, BuiltInClip which,
                         Progress* progress = nullptr);

}  // namespace ved::ops
