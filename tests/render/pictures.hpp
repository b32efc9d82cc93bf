#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/shapes.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/render/renderer.hpp"

namespace ved::test {

inline constexpr Pixel black = to_pixel({});
inline constexpr ObjectId first_object{0};

/// An orthographic front view in which a unit is `zoom` pixels, and the origin is in the middle.
inline Camera flat_camera(Size size, double zoom = 1) {
  return {
      .size = size, .distance = 1024, .focal = 1024 * zoom, .projection = Projection::orthographic};
}

inline Pixel plain_color(ColorIndex index) { return to_pixel(default_palette()[index].color); }

inline std::size_t count_of(const Image& image, Pixel pixel) {
  return std::count(image.pixels.begin(), image.pixels.end(), pixel);
}
inline std::size_t covered(const Image& image) {
  return image.size.area() - count_of(image, black);
}

/// A square that faces +z.
inline Mesh square(double half, double z, ColorIndex color) {
  return mesh_of({{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}},
                 {{0, 1, 2, 3}}, color);
}

inline Mesh joined(const std::vector<Mesh>& meshes) {
  MeshBuilder builder;
  for (const Mesh& mesh : meshes) builder.append(mesh);
  return builder.finish();
}

/// A scene, and a frame of it that can be picked from.
struct Drawn {
  Drawn(const Scene& scene, const Camera& camera, RenderOptions options = {}) : prepared(scene) {
    options.keep_polygons = true;
    draw(prepared, camera, options, frame);
  }

  Pixel pixel_at(const Vec3& point) const {
    const glm::ivec2 at(*frame.camera.project(point));
    return frame.image.at(at.x, at.y);
  }
  /// -1 for none.
  int polygon_at(int x, int y) const {
    const auto polygon = frame.polygon_at(x, y);
    return polygon ? static_cast<int>(polygon->element) : -1;
  }

  PreparedScene prepared;
  Frame frame;
};

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  double between(double low, double high) {
    return low + (high - low) * (engine_() / 4294967296.0);
  }
  int below(int end) { return static_cast<int>(engine_() % end); }
  Vec3 vector(double reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Mat3 rotation() { return rotation_xyz(vector(180)); }

 private:
  std::mt19937 engine_;
};

}  // namespace ved::test
