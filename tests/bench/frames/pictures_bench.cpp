// Times whole pictures, file encoding included, against the same ones without their finish.

#include <fmt/format.h>

#include <ctime>

#include "support/sandbox.hpp"
#include "timing.hpp"
#include "ved/io/formats.hpp"
#include "ved/picture/picture.hpp"

namespace ved::bench {
namespace {

/// In processor time, on one thread, since threads that wait for work use that too.
double picture_seconds(const Scene& scene, PictureFormat format, PictureOptions options) {
  options.shot.threads = 1;
  const std::clock_t start = std::clock();
  encode_picture(scene, format, options);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void compare_finish(std::string_view name, std::string_view sample, PictureFormat format,
                    PictureOptions options, const Finish& finish) {
  const Scene scene = load_scene(test::source_path("assets/samples") / sample).scene;
  std::vector<double> plain;
  std::vector<double> finished;
  for (int round = 0; round < 3; ++round) {
    options.finish = {};
    plain.push_back(picture_seconds(scene, format, options));
    options.finish = finish;
    finished.push_back(picture_seconds(scene, format, options));
  }
  fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} |\n", name, median_of(plain), median_of(finished),
             median_of(finished) / median_of(plain));
}

}  // namespace
}  // namespace ved::bench

int main() {
  using namespace ved;
  fmt::print("| Picture | Without, s | With, s | Ratio |\n|---|---|---|---|\n");
  bench::compare_finish("Shadows in a turntable GIF of the Robot", "robot.ved", PictureFormat::gif,
                        {.shot = {.orbit = {-30, 20}, .antialias = 4}}, {.shadows = true});
  bench::compare_finish("The studio look on the Diorama at 1920x1080", "diorama.ved",
                        PictureFormat::png,
                        {.shot = {.size = bench::full_hd, .orbit = {-30, 25}, .antialias = 3}},
                        {.look = LookKind::studio});
}
