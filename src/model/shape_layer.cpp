#include "ved/model/layer.hpp"
#include "ved/model/mesh.hpp"

namespace ved {
namespace shape_layer {

/// A channel is a shape key, and a value is how far that moves a dot.
struct Rules {
  using Value = Vec3;

  static Vec3 mix(std::size_t count, const auto& term) {
    Vec3 sum(0);
    for (std::size_t i = 0; i < count; ++i) {
      const auto [offset, share] = term(i);
      sum += offset * share;
    }
    return sum;
  }

  static double separation(const Vec3& one, const Vec3& other, const Vec3& gap) {
    return glm::length(gap + one - other);
  }

  static Vec3 mapped(const Vec3& offset, const VectorMap& map) { return map(offset); }
};

}  // namespace shape_layer

const ShapeKeys& Mesh::shapes() const { return layers.get<Layer<shape_layer::Rules>>().channels; }

ShapeKeys& Mesh::edit_shapes() { return layers.edit<Layer<shape_layer::Rules>>().channels; }

}  // namespace ved
