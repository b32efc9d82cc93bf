#pragma once

#include <fmt/ranges.h>

#include "animation_support.hpp"

namespace ved::test {

/// An FBX file as text, with one take, "go", of 2 seconds. Objects are known by their numbers.
class FbxText {
 public:
  static constexpr int scene = 0;
  static constexpr std::int64_t second = 46'186'158'000;

  struct Property {
    std::string_view name;
    std::string_view values;
  };

  FbxText()
      : take(add("AnimationStack", "go", "", properties({{"LocalStop", "92372316000"}}))),
        layer(add("AnimationLayer", "base", "")) {
    connect(layer, take);
  }

  static std::string array(std::string_view name, std::string_view numbers) {
    return fmt::format("{}: *{} {{ a: {} }}\n", name, std::ranges::count(numbers, ',') + 1,
                       numbers);
  }

  static std::string properties(std::initializer_list<Property> all) {
    std::string text = "Properties70: {\n";
    for (const auto& [name, values] : all)
      text += fmt::format("P: \"{}\", \"\", \"\", \"\", {}\n", name, values);
    return text + "}\n";
  }

  int add(std::string_view kind, std::string_view name, std::string_view type,
          std::string_view body = {}) {
    objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}}}\n", kind, ++count_, name,
                            type, body);
    return count_;
  }

  void connect(int from, int to, std::string_view property = {}) {
    connections_ += property.empty() ? fmt::format("C: \"OO\",{},{}\n", from, to)
                                     : fmt::format("C: \"OP\",{},{},\"{}\"\n", from, to, property);
  }

  int add_to(int owner, std::string_view kind, std::string_view type, std::string_view body = {}) {
    connect(add(kind, "", type, body), owner);
    return count_;
  }

  int model(int parent, std::initializer_list<Property> all = {}, std::string_view type = "Null",
            std::string_view name = "part") {
    connect(add("Model", name, type, properties(all)), parent);
    return count_;
  }

  /// Its corners are at 1 along x, y and z.
  int triangle(int model, const std::string& layers = {}) {
    return add_to(
        model, "Geometry", "Mesh",
        array("Vertices", "1,0,0,0,1,0,0,0,1") + array("PolygonVertexIndex", "0,1,-3") + layers);
  }

  /// The keys are a second apart, and share their flags and data.
  void key(int object, std::string_view property, std::string_view channel,
           std::initializer_list<double> values, int flags = 4, std::string_view data = "0,0,0,0",
           const std::string& more = {}) {
    std::vector<std::int64_t> times;
    while (times.size() < values.size()) times.push_back(std::ssize(times) * second);
    const int node = add_to(layer, "AnimationCurveNode", "");
    connect(node, object, property);
    const std::string body = array("KeyTime", fmt::to_string(fmt::join(times, ","))) +
                             array("KeyValueFloat", fmt::to_string(fmt::join(values, ","))) +
                             array("KeyAttrFlags", std::to_string(flags)) +
                             array("KeyAttrDataFloat", data) +
                             array("KeyAttrRefCount", std::to_string(values.size())) + more;
    connect(add("AnimationCurve", "", "", body), node, fmt::format("d|{}", channel));
  }

  std::string text() const {
    return "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n" + objects_ +
           "}\nConnections: {\n" + connections_ + "}\n";
  }

  Loaded load() const { return parse_scene(text(), "a.fbx"); }

 private:
  int count_ = 0;
  std::string objects_;
  std::string connections_;

 public:
  int take;
  int layer;  ///< The one that gets the keys.
};

}  // namespace ved::test
