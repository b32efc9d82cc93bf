#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/fbx/fbx_curve.hpp"

namespace ved::io {

// The properties that ved plays.
inline constexpr std::string_view fbx_move = "Lcl Translation";
inline constexpr std::string_view fbx_turn = "Lcl Rotation";
inline constexpr std::string_view fbx_scale = "Lcl Scaling";
inline constexpr std::string_view fbx_morph_percent = "DeformPercent";

/// One property over time. If it is a single number, that is x.
struct FbxTrack {
  std::array<FbxCurve, 3> curves;
  Vec3 fixed{0};              ///< For the axes whose curves have no keys.
  std::vector<double> times;  ///< At least one.

  Vec3 at(double time) const;

  /// The times of the keys around `time`, if those are on successive frames and none is a step.
  std::optional<std::pair<double, double>> frames_around(double time) const;
};

/// What FBX calls a take or an animation stack, and ved a clip.
struct FbxTake {
  std::string name;
  double seconds = 0;  ///< If 0, it lasts until its last key.
  std::map<std::pair<const FbxObject*, std::string_view>, FbxTrack> tracks;

  /// Null if the take leaves that property alone.
  const FbxTrack* track(const FbxObject& object, std::string_view property) const;
};

/// Those that have any curve. What they do that ved does not play gets a note.
std::vector<FbxTake> read_fbx_takes(const FbxObjects& objects, Notes& notes);

}  // namespace ved::io
