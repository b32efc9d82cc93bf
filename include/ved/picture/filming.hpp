#pragma once

#include <vector>

#include "ved/base/progress.hpp"
#include "ved/picture/picture_options.hpp"

/// Pictures through the scene's own cameras, and numbered frames for video tools.
namespace ved {

/// `options.shot` for one moment of a stored scene: with that moment's background, and framed as
/// the camera `options.through` sees it. If the options hold a pose still, its moment counts.
/// Throws an Error if there is no such camera.
ShotOptions staged_shot(const Scene& scene, const PictureOptions& options, Moment moment = {});

/// Whether it is the name of a PNG with a place for a number, as `frame%04d.png` is.
bool is_frame_pattern(const Path& path);
Path frame_path(const Path& pattern, int number);

/// Writes a file for each frame, numbered from 1, and returns their names. It makes their folder.
std::vector<Path> save_numbered_frames(const Scene& scene, const Path& pattern,
                                       PictureOptions options, Progress* progress = nullptr);

}  // namespace ved
