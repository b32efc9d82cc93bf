// Draws the same scenes with ved and with llvmpipe, and prints the times and their ratio.
// Usage: frames_bench [BUNNY.obj]

#include "llvmpipe.hpp"
#include "support/shapes.hpp"
#include "timing.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::bench {
namespace {

/// Times mean nothing unless both drew the same shape.
void require_same_shape(const Image& ours, const Image& theirs) {
  std::size_t covered = 0;
  std::size_t different = 0;
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
    const bool filled = rgb_of(ours.pixels[i]) != Rgb{};
    covered += filled ? 1 : 0;
    different += filled != (rgb_of(theirs.pixels[i]) != Rgb{}) ? 1 : 0;
  }
  if (different * 1000 >= covered)
    fail("the pictures differ in {} of {} pixels", different, covered);
}

void compare(Llvmpipe& peer, std::string_view name, const Mesh& mesh) {
  const PreparedScene scene(test::scene_of(mesh));
  peer.load(mesh);
  Frame frame;
  const Camera askew = turned(classic_camera(full_hd), 40);
  draw(scene, askew, {}, frame);
  require_same_shape(frame.image, peer.draw(askew));

  // Turn about, so that a busy moment of the machine does not fall on one of them alone.
  constexpr int frames = 24;
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int round = 0; round < 3; ++round) {
    ours.push_back(median_over_turn(frames, [&](const Camera& camera) {
      return time_ms([&] { draw(scene, camera, {}, frame); });
    }));
    theirs.push_back(median_over_turn(
        frames, [&](const Camera& camera) { return time_ms([&] { peer.draw(camera); }); }));
  }
  fmt::print("| {:<22} | {:8.2f} | {:12.2f} | {:5.1f}x |\n", name, median_of(ours),
             median_of(theirs), median_of(theirs) / median_of(ours));
}

void compare_all(const Path& bunny_file) {
  Llvmpipe peer(full_hd);
  fmt::print("Solid frames at 1920x1080, median over one turn, against {}\n\n", peer.name());
  fmt::print("| Scene                  | ved (ms) | llvmpipe (ms)|  Ratio |\n|---|---|---|---|\n");
  compare(peer, "Torus, 1,000 quads", test::torus(40, 25));
  if (std::filesystem::exists(bunny_file)) {
    Mesh bunny = merged_mesh(load_scene(bunny_file).scene);
    for (Vec3& dot : bunny.dots.edit()) dot *= 330;
    compare(peer, "Stanford bunny", bunny);
  } else {
    fmt::print(stderr, "No bunny at {}: install glmark2-data\n", bunny_file.string());
  }
  compare(peer, "Torus, 100,000 quads", test::torus(400, 250));
  compare(peer, "Torus, 1,000,000 quads", test::torus(1000, 1000));
}

}  // namespace
}  // namespace ved::bench

int main(int argc, char** argv) {
  try {
    ved::bench::compare_all(argc > 1 ? argv[1] : "/usr/share/glmark2/models/bunny.obj");
  } catch (const std::exception& error) {
    fmt::print(stderr, "frames_bench: {}\n", error.what());
    return 1;
  }
}
