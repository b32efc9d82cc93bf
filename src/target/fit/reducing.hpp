#pragma once

#include "target/fit/draft.hpp"
#include "ved/ops/decimate.hpp"

/// The steps that make a model smaller, from the mildest. Each notes what it did, if anything.
namespace ved::fit {

/// Joins dots that share a place in every shape, and drops those that no polygon uses.
Draft welded(Draft draft);

Draft without_unseen_faces(Draft draft);

/// Joins faces of one color and plane, unless a shape key moves them.
Draft with_faces_merged(Draft draft);

/// Leaves at most so many colors, and merges the faces that then look alike.
Draft with_colors(Draft draft, std::size_t count);

/// Of the exported objects, as `decimated` counts them.
std::size_t face_count(const Draft& draft);

/// It leaves no note, as it is tried with many counts. Throws an Error if that is too few.
Draft decimated(Draft draft, std::size_t faces, ops::Effort effort, Progress* progress);

}  // namespace ved::fit
