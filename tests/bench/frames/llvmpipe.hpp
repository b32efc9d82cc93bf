#pragma once

#include <string>

#include "ved/model/mesh.hpp"
#include "ved/render/camera.hpp"

struct osmesa_context;

namespace ved::bench {

/// Mesa's software renderer at its best: indexed triangles in buffer objects, one flat color with
/// no lighting, culling and a depth test, on all cores.
class Llvmpipe {
 public:
  explicit Llvmpipe(Size size);
  Llvmpipe(const Llvmpipe&) = delete;
  Llvmpipe& operator=(const Llvmpipe&) = delete;
  ~Llvmpipe();

  std::string name() const;
  void load(const Mesh& mesh);

  /// Returns when the picture is whole.
  const Image& draw(const Camera& camera);

 private:
  osmesa_context* context_;
  Image image_;
  int index_count_ = 0;
};

}  // namespace ved::bench
