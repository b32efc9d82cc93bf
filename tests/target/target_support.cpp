#include "target/target_support.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace ved::test {

Scene crossed_boxes() {
  Scene scene{.objects = {{"Long", box({-300, -80, -100}, {300, 80, 100})},
                          {"Tall", box({-60, -260, -170}, {140, 300, 50})}}};
  for (Style& style : scene.objects[1].mesh.styles.edit()) style.color += 6;
  return scene;
}

Scene checkered_torus(int segments, int rings) {
  Mesh mesh = torus(segments, rings);
  int count = 0;
  for (Style& style : mesh.styles.edit()) style.color = static_cast<ColorIndex>(1 + count++ % 11);
  return scene_of(mesh);
}

Vec3 random_point(std::mt19937& random, unsigned limit) {
  return {random() % limit, random() % limit, random() % limit};
}

Mesh rotated(Mesh mesh, const Vec3& degrees, double scale) {
  for (Vec3& dot : mesh.dots.edit()) dot = rotation_xyz(degrees) * dot * scale;
  return mesh;
}

ExportSettings settings_of(const std::map<std::string, std::string>& changes) {
  ExportSettings settings;
  std::size_t found = 0;
  for (const ExportSetting& setting : export_setting_table()) {
    const auto change = changes.find(std::string(setting.name));
    if (change == changes.end()) continue;
    setting.set(settings, change->second);
    ++found;
  }
  EXPECT_EQ(found, changes.size());
  return settings;
}

std::string filled(const Scene& scene, const std::string& text, const ExportSettings& settings) {
  return export_scene(scene, settings, "model.ved", Template{"mine", ".txt", text}).bytes;
}

std::string run_tool(const Sandbox& sandbox, const std::vector<std::string>& words) {
  const RunResult result = sandbox.run(words);
  EXPECT_EQ(result.status, 0) << words[0];
  EXPECT_EQ(result.err, "") << words[0];
  return result.out;
}

std::vector<long> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<long>(stream), {}};
}

int differences_off_edges(const Image& expected, const Image& actual, int tolerance) {
  if (expected.size != actual.size) return std::numeric_limits<int>::max();
  int count = 0;
  for (int y = 1; y + 1 < expected.size.height; ++y) {
    for (int x = 1; x + 1 < expected.size.width; ++x) {
      const Pixel wanted = expected.at(x, y);
      const Pixel got = actual.at(x, y);
      bool differs = false;
      for (int shift = 0; shift < 32 && wanted != got; shift += 8) {
        differs =
            differs || std::abs(int(wanted >> shift & 255) - int(got >> shift & 255)) > tolerance;
      }
      for (int around = 0; around < 9 && differs; ++around) {
        differs = expected.at(x + around % 3 - 1, y + around / 3 - 1) == wanted;
      }
      count += static_cast<int>(differs);
    }
  }
  return count;
}

}  // namespace ved::test
