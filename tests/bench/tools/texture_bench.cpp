// Times the opening of a textured OBJ, whose picture of 2048 by 2048 has detail at every size.
// Exits 1 if ten times the polygons take over twelve times as long.

#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/base/error.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"

namespace ved {
namespace {

/// Blots of all sizes, with grain.
Image busy_picture() {
  constexpr int side = 2048;
  std::mt19937 random(1);
  Image image{{side, side}, std::vector<Pixel>(Size{side, side}.area(), 0xff808080)};
  for (int blot = 0; blot < 8000; ++blot) {
    const int radius = 3 + 3000 / (blot + 10);
    const glm::ivec2 middle{random() % side, random() % side};
    const Pixel color = to_pixel(Rgb::from_hex(random()));
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        if (x * x + y * y <= radius * radius)
          image.at((middle.x + x + side) % side, (middle.y + y + side) % side) = color;
      }
    }
  }
  for (Pixel& pixel : image.pixels) pixel ^= random() & 0x0f0f0f;
  return image;
}

std::string textured_torus(int segments, int rings) {
  const Mesh mesh = test::torus(segments, rings);
  std::string text = "mtllib a.mtl\nusemtl a\n";
  for (const Vec3& dot : mesh.dots) {
    text += fmt::format("v {} {} {}\nvt {} {}\n", dot.x, dot.y, dot.z, dot.x / 800 + 0.5,
                        (dot.y + dot.z) / 800 + 0.5);
  }
  for (const PolygonId id : mesh.polygon_ids()) {
    text += 'f';
    for (const DotId dot : mesh.polygon(id)) text += fmt::format(" {0}/{0}", dot + 1);
    text += '\n';
  }
  return text;
}

/// Prints a row, and returns the processor time, which is the best of three runs.
double time_opening(const test::Sandbox& folder, int segments, int rings) {
  const Path file = folder.write("a.obj", textured_torus(segments, rings));
  std::size_t polygons = 0;
  const auto best_ms = [&](TextureReading reading) {
    double best = INFINITY;
    for (int run = 0; run < 3; ++run) {
      const std::clock_t start = std::clock();
      polygons = load_scene(file, nullptr, {}, reading).scene.counts().polygons;
      best = std::min(best, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
  };
  const double mean = best_ms(TextureReading::mean);
  const double trace = best_ms(TextureReading::trace);
  fmt::print("{:>10}{:>10}{:>12.0f}{:>12.0f}\n", segments * rings, polygons, trace, mean);
  return trace;
}

}  // namespace
}  // namespace ved

int main() try {
  const ved::test::Sandbox folder;
  folder.write("a.mtl", "newmtl a\nmap_Kd a.png\n");
  folder.write("a.png", ved::encode_png(ved::busy_picture()));
  fmt::print("{:>10}{:>10}{:>12}{:>12}\n", "polygons", "traced", "trace (ms)", "mean (ms)");
  const double small = ved::time_opening(folder, 100, 50);
  const double ratio = ved::time_opening(folder, 250, 200) / small;
  fmt::print("Ten times the polygons take {:.1f} times as long.\n", ratio);
  return ratio <= 12 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
