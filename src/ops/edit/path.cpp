#include "ved/ops/path.hpp"

#include "ops/chains.hpp"
#include "ved/base/error.hpp"

namespace ved::ops {

Path path_along(const Mesh& mesh, const Edges& edges) {
  Edges real = edges;
  std::erase_if(real, [](const Edge& edge) { return edge.a == edge.b; });
  std::vector<Chain> chains = chains_of(mesh.dot_count(), real);
  if (chains.empty()) fail("there is no path: draw lines, or select edges");
  if (chains.size() > 1)
    fail("the lines make {} paths; select the edges of one of them", chains.size());
  return {std::move(chains[0].dots), chains[0].closed};
}

}  // namespace ved::ops
