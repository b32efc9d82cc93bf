#pragma once

#include "ved/base/error.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

/// What an exchange format can hold. None has live mirrors, light, reference images or a target.
struct Holds {
  bool objects = true;
  bool polygons = true;  ///< Of more than three corners.
  bool lines = true;     ///< And points.
  bool loose_dots = true;
  bool colors = true;
  bool palette = false;    ///< With its numbers, shades and unused colors.
  bool doubles = true;     ///< Or else 32-bit floats.
  bool animation = false;  ///< Clips, parents, pivots and shapes.
  bool instances = false;
};

/// Whether it has any clip, parent, pivot, axes or shape.
bool uses_animation(const Scene& scene);

/// The nearest position that 32-bit floats hold.
Vec3 as_floats(const Vec3& position);

/// A quarter turn about x, which takes the other axis's place as the upward one.
void turn_up_axis(Scene& scene, Up to);

/// Scales about the origin.
void scale_scene(Scene& scene, double factor);

/// Applies live mirrors, and leaves exactly one object unless the format holds several. Adds to
/// `losses` all that the format will not keep, the palette aside.
void reduce(Scene& scene, const Holds& holds, Notes& losses);

/// For formats that store only each polygon's color.
void note_palette_loss(const Scene& scene, Notes& losses);

void note_mirror_loss(const Scene& scene, Notes& losses);

}  // namespace ved::io
