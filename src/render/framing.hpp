#pragma once

#include <vector>

#include "ved/model/evaluation.hpp"

namespace ved::render {

/// The share of the picture that a framed model takes up.
inline constexpr double framed_share = 0.9;

/// How far a framing camera stands, in radii of the model. The classic camera sees VED's objects
/// from about as far.
inline constexpr double framing_distance = 3.5;

/// Calls `visit` with each dot that a picture can show.
template <class Visit>
void for_shown_dots(const Scene& scene, const Visit& visit) {
  for (const Scene evaluated = evaluated_scene(scene, {});
       const Object& object : evaluated.objects) {
    if (object.hidden && object.copies.empty()) continue;
    const Mesh& mesh = object.mesh;
    std::vector<char> hidden(mesh.dot_count());
    for (const bool hide : {true, false}) {
      for (const PolygonId id : mesh.polygon_ids()) {
        if (mesh.styles[id].hidden() != hide) continue;
        for (const DotId dot : mesh.polygon(id)) hidden[dot] = static_cast<char>(hide);
      }
    }
    for (const DotId dot : mesh.dot_ids()) {
      if (hidden[dot] != 0) continue;
      for (const OccurrenceId occurrence : occurrences_of(object)) {
        if (!is_hidden(object, occurrence))
          visit(evaluated_point(object, mesh.dots[dot], occurrence));
      }
    }
  }
}

}  // namespace ved::render
