#pragma once

#include <fmt/ranges.h>

#include "animation_support.hpp"
#include "io/streams/encoding.hpp"

namespace ved::test {

inline constexpr float half_root = 0.70710678F;

/// A glTF file with one mesh and one clip, "go". The mesh starts as a triangle.
class AnimatedGltf {
 public:
  /// Returns the accessor's number.
  std::size_t rows(std::size_t width, std::initializer_list<float> numbers) {
    accessors_.push_back(fmt::format(
        R"({{"bufferView":0,"byteOffset":{},"componentType":5126,"count":{},"type":"{}"}})",
        bytes_.size(), numbers.size() / width,
        width == 1    ? "SCALAR"
        : width == 16 ? "MAT4"
                      : fmt::format("VEC{}", width)));
    bytes_ += packed(numbers);
    return accessors_.size() - 1;
  }

  void key(int node, std::string_view path, std::string_view interpolation,
           std::initializer_list<float> times, std::initializer_list<float> values) {
    channels_.push_back(fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})",
                                    samplers_.size(), node, path));
    const std::size_t input = rows(1, times);
    const std::size_t output = rows(path == "weights" ? 1 : path == "rotation" ? 4 : 3, values);
    samplers_.push_back(fmt::format(R"({{"input":{},"output":{},"interpolation":"{}"}})", input,
                                    output, interpolation));
  }

  void turn_a_quarter_about_z(int node) {
    key(node, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, half_root, half_root});
  }

  /// Two triangles that share the edge from (1, 0, 0) to (0, 1, 0), and a skin of nodes 1 and 2.
  void skin(std::initializer_list<float> weights) {
    const std::size_t places = rows(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    const std::size_t joints =
        rows(4, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    skins = R"([{"joints":[1,2]}])";
    primitive = fmt::format(R"("attributes":{{"POSITION":{},"JOINTS_0":{},"WEIGHTS_0":{}}})",
                            places, joints, rows(4, weights));
  }

  Loaded load(std::string_view nodes) const {
    return parse_scene(
        fmt::format(R"({{"asset":{{"version":"2.0"}},"nodes":{},"skins":{},
          "meshes":[{{"primitives":[{{{}}}]}}],"accessors":[{}],
          "animations":[{{"name":"go","channels":[{}],"samplers":[{}]}}],
          "bufferViews":[{{"buffer":0,"byteLength":{}}}],"buffers":[{{"uri":"data:;base64,{}"}}]}})",
                    nodes, skins, primitive, fmt::join(accessors_, ","), fmt::join(channels_, ","),
                    fmt::join(samplers_, ","), bytes_.size(), io::encode_base64(bytes_)),
        "a.gltf");
  }

 private:
  std::string bytes_;
  std::vector<std::string> accessors_;
  std::vector<std::string> channels_;
  std::vector<std::string> samplers_;

 public:
  std::string skins = "[]";
  std::string primitive =
      fmt::format(R"("attributes":{{"POSITION":{}}})", rows(3, {0, 0, 0, 1, 0, 0, 0, 1, 0}));
};

}  // namespace ved::test
