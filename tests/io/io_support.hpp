#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bit>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/measure.hpp"

namespace ved::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr std::string_view obj_triangle_dots = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

inline Path data_path(const std::string& name) { return source_path("tests/io/data/" + name); }

inline std::string parse_error(std::string_view bytes, const Path& name) {
  return error_of([&] { parse_scene(bytes, name); });
}

inline Mesh parse_mesh(std::string_view bytes, const Path& name) {
  return parse_scene(bytes, name).scene.objects.at(0).mesh;
}

/// Each polygon's color as 0xRRGGBB, through all objects.
inline std::vector<std::uint32_t> polygon_colors(const Scene& scene) {
  std::vector<std::uint32_t> colors;
  for (const Object& object : scene.objects) {
    for (const Style& style : object.mesh.styles) {
      colors.push_back(scene.palette[style.color].color.hex());
    }
  }
  return colors;
}

/// The numbers as a binary file holds them.
template <class Number>
std::string packed(std::initializer_list<Number> numbers, std::endian order = std::endian::little) {
  std::string bytes;
  for (const Number number : numbers) {
    auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(number);
    if (order != std::endian::native) std::reverse(raw.begin(), raw.end());
    bytes.append(raw.begin(), raw.end());
  }
  return bytes;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

/// A scene after a trip through a file.
struct RoundTrip {
  Notes losses;
  Loaded loaded;
  std::string bytes;

  RoundTrip(const Scene& scene, const std::string& name, const SaveOptions& options = {}) {
    const Sandbox folder;
    losses = save_scene(scene, folder / name, options);
    loaded = load_scene(folder / name);
    bytes = folder.read(name);
  }

  const Mesh& mesh() const { return loaded.scene.objects.at(0).mesh; }
};

/// A name and options for each way that ved writes a model.
struct WayToSave {
  std::string name;
  SaveOptions options;
};

inline std::vector<WayToSave> ways_to_save() {
  std::vector<WayToSave> ways{{"text.stl", {.dialect = {.text = true}}},
                              {"text.ply", {.dialect = {.text = true}}},
                              {"linear.obj", {.dialect = {.linear_colors = true}}}};
  for (const FormatInfo& format : model_formats()) {
    if (format.writable) ways.push_back({"model" + std::string(format.extension), {}});
  }
  return ways;
}

}  // namespace ved::test
