#pragma once

#include "ved/model/scene.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// For each dot of `mesh`, the dot of `other` that lies at its mirror image, or within a twentieth
/// of `other`'s size from there. Where there is none, the id is not valid.
Dots mirror_images(const Mesh& mesh, const Mesh& other, const Mirror& mirror,
                   Progress* progress = nullptr);

/// Gives some dots what the nearest point of the source's surface carries, so that they move as
/// that point does. The mesh gains the layers that it lacks.
void take_layers(Mesh& mesh, const Dots& dots, const Mesh& source, Progress* progress = nullptr);

/// The same for dots that each stand for several of the source's, as `merged_into` tells for those.
/// A dot looks only at the surface around them, and so never takes after a piece that it touches.
void take_merged_layers(Mesh& mesh, const Dots& dots, const Mesh& source, const Dots& merged_into,
                        Progress* progress = nullptr);

}  // namespace ved::ops
