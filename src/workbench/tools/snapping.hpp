#pragma once

#include <optional>

#include "workbench/tools/aiming.hpp"

namespace ved {

// From the pointer to a place in the scene.

/// A place, and what put it there.
struct Spot {
  enum class On { plane, face, edge, middle, dot };

  Vec3 point{0};
  Vec3 normal{0};  ///< Of the face under the pointer, or else of those around, or of the plane.
  On on = On::plane;
  ObjectId object;  ///< Valid on the model.
  DotId dot;        ///< Valid on a dot.
  OccurrenceId occurrence = first_occurrence;
};

/// What draws the pointer to it. Ctrl leaves only faces.
struct SnapModes {
  bool dots = true;
  bool edges = true;  ///< With their middles.
  bool faces = true;
  Reach reach = Reach::visible;
};

/// The step that the mouse moves things by: the grid's, or about a pixel's worth without snapping.
double mouse_step(const Workbench& bench, const Pointer& pointer);

std::optional<Spot> spot_on_model(const Workbench& bench, const Scene& scene, const Picker& picker,
                                  const Pointer& pointer, const SnapModes& modes);

/// On the grid as far as the plane allows.
std::optional<Spot> spot_on_plane(const Workbench& bench, const Pointer& pointer,
                                  const Plane& plane);

/// Where a drawing tool's click lands: on the model, or else on `plane`, by default the grid's.
std::optional<Spot> spot_under(Workbench& bench, const Pointer& pointer,
                               const SnapModes& modes = {}, const std::optional<Plane>& plane = {});

void sketch_spot(const Spot& spot, Sketch& marks);

/// How far the pointer went along a line in the scene. Along one that points at the eye, up on the
/// screen stands for toward the eye.
double travel_along(const Camera& camera, const Ray& line, const Vec2& from, const Vec2& to);

/// The model as it was before a gesture, without the selection, so that nothing snaps to itself.
class SnapScene {
 public:
  /// Dots and edges count by the snapping options. Nothing while a large model is still being
  /// prepared.
  std::optional<Spot> spot_under(Workbench& bench, const Pointer& pointer, bool on_faces);

  bool busy() const { return scene_.busy(); }
  bool poll() { return scene_.poll(); }  ///< True when it has just become ready, or failed.
  const std::string& error() const { return scene_.error; }

 private:
  bool begun_ = false;
  Task<PreparedScene> scene_;
  Frame frame_;
};

}  // namespace ved
