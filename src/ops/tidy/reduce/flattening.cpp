#include "ops/tidy/reduce/flattening.hpp"

#include <numeric>

#include "ops/tidy/reduce/soundness.hpp"

// A facet is flat if the heights of its corners along its normal are an affine function of their
// places in its plane. What is left of the heights without that function is to become zero. Each
// corner gets a Lagrange multiplier, which pushes its vertex along the normal, and conjugate
// gradients find the multipliers.

namespace ved::ops::reduction {
namespace {

using Column = std::vector<double>;

double product_of(const Column& one, const Column& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

class Flattener {
 public:
  Flattener(Polyhedron& shape, std::span<const double> mobilities)
      : shape_(shape), mobilities_(mobilities), moves_(shape.vertices.size()) {}

  void add(const Facet& facet) {
    if (facet.warped || (facet.corners.size() == 3 && !facet.straddles)) return;
    double mobility = 0;
    for (const VertexId corner : facet.corners) mobility += mobilities_[corner];
    shape_.points_of(facet, points_);
    const Vec3 normal = normal_of(shape_, facet, points_);
    if (mobility == 0 || normal == Vec3(0)) return;
    const auto count = static_cast<double>(points_.size());
    const Block block{corners_.size(), corners_.size() + points_.size(), normal, mobility / count};
    const Vec3 middle = std::accumulate(points_.begin(), points_.end(), Vec3(0)) / count;
    // The plane of a facet that straddles the seam cannot tilt across it.
    const Vec3 across = facet.straddles ? unit_vector(shape_.fold.axis) : axes_facing(normal)[0];
    const Vec3 up = glm::cross(normal, across);
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const Vec3 arm = points_[i] - middle;
      corners_.push_back(facet.corners[i]);
      bases_.emplace_back(1, glm::dot(arm, up), facet.straddles ? 0 : glm::dot(arm, across));
      heights_.push_back(glm::dot(arm, normal));
    }
    orthonormalize(block);
    remove_affine_part(block, heights_);
    blocks_.push_back(block);
  }

  void solve(int iterations) {
    Column multipliers(corners_.size());
    Column residual = heights_;
    Column direction(corners_.size());
    Column scaled(corners_.size());
    Column response(corners_.size());
    double previous = 0;
    double first = 0;
    for (int iteration = 0; iteration < iterations; ++iteration) {
      for (const Block& block : blocks_) {
        for (std::size_t i = block.begin; i < block.end; ++i)
          scaled[i] = residual[i] / block.mobility;
      }
      const double size = product_of(residual, scaled);
      if (iteration == 0) first = size;
      if (size <= 1e-12 * first) break;
      for (std::size_t i = 0; i < direction.size(); ++i)
        direction[i] = scaled[i] + (iteration == 0 ? 0 : size / previous * direction[i]);
      previous = size;
      respond(direction, response);
      const double step = size / product_of(direction, response);
      for (std::size_t i = 0; i < direction.size(); ++i) {
        multipliers[i] += step * direction[i];
        residual[i] -= step * response[i];
      }
    }
    push(multipliers);
    for (const VertexId id : corners_) shape_.vertices[id].at -= std::exchange(moves_[id], Vec3(0));
  }

 private:
  /// The corners of one facet.
  struct Block {
    std::size_t begin = 0;
    std::size_t end = 0;
    Vec3 normal{0};
    double mobility = 0;
  };

  void orthonormalize(const Block& block) {
    const std::span own(bases_.data() + block.begin, bases_.data() + block.end);
    const auto product = [&](int one, int other) {
      double sum = 0;
      for (const Vec3& base : own) sum += base[one] * base[other];
      return sum;
    };
    for (int column = 0; column < 3; ++column) {
      for (int earlier = 0; earlier < column; ++earlier) {
        const double shared = product(earlier, column);
        for (Vec3& base : own) base[column] -= shared * base[earlier];
      }
      const double length = std::sqrt(product(column, column));
      for (Vec3& base : own) base[column] = length > 0 ? base[column] / length : 0;
    }
  }

  void remove_affine_part(const Block& block, Column& values) const {
    Vec3 shares(0);
    for (std::size_t i = block.begin; i < block.end; ++i) shares += bases_[i] * values[i];
    for (std::size_t i = block.begin; i < block.end; ++i) values[i] -= glm::dot(bases_[i], shares);
  }

  void push(const Column& multipliers) {
    for (const VertexId id : corners_) moves_[id] = Vec3(0);
    for (const Block& block : blocks_) {
      for (std::size_t i = block.begin; i < block.end; ++i) {
        const Vertex& vertex = shape_.vertices[corners_[i]];
        Vec3& move = moves_[corners_[i]];
        move += block.normal * (multipliers[i] * mobilities_[corners_[i]]);
        if (vertex.on_seam) move[index_of(shape_.bodies[vertex.body].seam->axis)] = 0;
      }
    }
  }

  /// How the heights answer to these multipliers. Damping keeps demands that nearly contradict each
  /// other from throwing vertices far.
  void respond(const Column& multipliers, Column& heights) {
    constexpr double damping = 1e-4;
    push(multipliers);
    for (const Block& block : blocks_) {
      for (std::size_t i = block.begin; i < block.end; ++i) {
        heights[i] =
            glm::dot(moves_[corners_[i]], block.normal) + damping * block.mobility * multipliers[i];
      }
      remove_affine_part(block, heights);
    }
  }

  Polyhedron& shape_;
  std::span<const double> mobilities_;
  std::vector<Block> blocks_;
  Ring corners_;
  std::vector<Vec3> bases_;  ///< By corner: its values in three orthonormal affine functions.
  Column heights_;
  std::vector<Vec3> moves_;  ///< By vertex.
  std::vector<Vec3> points_;
};

}  // namespace

void flatten(Polyhedron& shape, std::span<const FacetId> facets, std::span<const double> mobilities,
             int iterations) {
  Flattener flattener(shape, mobilities);
  for (const FacetId id : facets) flattener.add(shape.facets[id]);
  flattener.solve(iterations);
}

}  // namespace ved::ops::reduction
