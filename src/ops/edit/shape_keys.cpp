#include "ved/ops/shape_keys.hpp"

#include "ops/geometry.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/measure.hpp"

namespace ved::ops {
namespace {

/// Three dots, which need not differ: a line and a loose dot are flat triangles.
using Anchor = std::array<DotId, 3>;

std::vector<Anchor> anchors_of(const Mesh& mesh, Progress* progress) {
  std::vector<Anchor> anchors;
  Triangulator triangulator;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    const std::span<const DotId> dots = mesh.polygon(id);
    if (!mesh.is_face(id)) {
      anchors.push_back({dots.front(), dots.back(), dots.back()});
      continue;
    }
    for (const auto& [a, b, c] : triangulator.split({mesh, id}))
      anchors.push_back({dots[a], dots[b], dots[c]});
  }
  const Marks used = used_dots(mesh);
  for (const DotId dot : mesh.dot_ids()) {
    if (!used[dot]) anchors.push_back({dot, dot, dot});
  }
  return anchors;
}

Mat3 values_at(const SharedArray<Vec3>& values, const Anchor& anchor) {
  return {values[anchor[0]], values[anchor[1]], values[anchor[2]]};
}

/// How much of each corner makes the triangle's point that is nearest to `point`.
Vec3 nearest_shares(const Mat3& corners, const Vec3& point) {
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  Vec3 inside(0);
  Vec3 on_rim(1, 0, 0);
  for (int i = 0; i < 3; ++i) {
    const int next = (i + 1) % 3;
    const Vec3 side = corners[next] - corners[i];
    inside[(i + 2) % 3] = glm::dot(normal, glm::cross(side, point - corners[i]));
    if (glm::dot(side, side) == 0) continue;
    Vec3 shares(0);
    shares[next] = glm::clamp(glm::dot(point - corners[i], side) / glm::dot(side, side), 0.0, 1.0);
    shares[i] = 1 - shares[next];
    if (glm::distance(corners * shares, point) < glm::distance(corners * on_rim, point))
      on_rim = shares;
  }
  const bool is_inside = inside.x > 0 && inside.y > 0 && inside.z > 0;
  return is_inside ? inside / (inside.x + inside.y + inside.z) : on_rim;
}

/// Square axes that turn with a triangle. Nothing if it has no area.
std::optional<Mat3> axes_of(const Mat3& corners) {
  const Vec3 along = unit_or_zero(corners[1] - corners[0]);
  const Vec3 normal = glm::cross(along, unit_or_zero(corners[2] - corners[0]));
  if (glm::length(normal) < 1e-6) return std::nullopt;
  return Mat3(along, glm::cross(glm::normalize(normal), along), glm::normalize(normal));
}

double distance_to(const Mesh& source, const Anchor& anchor, const Vec3& point) {
  const Mat3 corners = values_at(source.dots, anchor);
  return glm::distance(corners * nearest_shares(corners, point), point);
}

/// Gives each dot what the nearest point of its anchor carries. In a shape, what lies off that
/// surface also turns with it, so that it stays rigid on a piece that is.
template <class AnchorOf>
void follow_anchors(Mesh& mesh, const Dots& dots, const Mesh& source, Progress* progress,
                    const AnchorOf& anchor_of) {
  LayerRecipe recipe;
  std::vector<std::pair<Anchor, Vec3>> arms;
  arms.reserve(dots.size());
  for (const DotId dot : watched(dots, progress, 0.3, 0.7)) {
    const Anchor anchor = anchor_of(dot);
    const Mat3 corners = values_at(source.dots, anchor);
    const Vec3 shares = nearest_shares(corners, mesh.dots[dot]);
    recipe.mix(dot, 0, {anchor, shares});
    arms.emplace_back(anchor, mesh.dots[dot] - corners * shares);
  }
  mesh.layers.follow(recipe, {&source.layers, 1}, mesh.dot_count());
  for (std::size_t number = 0; number < source.shapes().size(); ++number) {
    const SharedArray<Vec3>& given = source.shapes()[number];
    const std::span<Vec3> shape = mesh.edit_shapes()[number].edit_only(dots);
    for (auto dot = dots.begin(); const auto& [anchor, arm] : watched(arms, progress)) {
      Vec3& offset = shape[*dot++];
      const Mat3 offsets = values_at(given, anchor);
      if (offsets[0] == offsets[1] && offsets[0] == offsets[2]) continue;
      const Mat3 corners = values_at(source.dots, anchor);
      const auto axes = axes_of(corners);
      const auto turned = axes_of(corners + offsets);
      if (axes && turned) offset += *turned * (arm * *axes) - arm;
    }
  }
}

/// The number of the item for which `distance` is least, among those that `tree` holds.
template <class Distance>
std::uint32_t nearest_item(const BoxTree& tree, const Vec3& point, const Distance& distance) {
  double least = std::numeric_limits<double>::infinity();
  std::uint32_t nearest = 0;
  const auto search = [&](double reach) {
    reach += 1e-9 * (reach + glm::length(point));
    tree.near({point - reach, point + reach}, [&](std::uint32_t item) {
      const double gap = distance(item);
      if (gap < least || (gap == least && item < nearest)) {
        least = gap;
        nearest = item;
      }
    });
  };
  // The item in the nearest box tells how far to look for a better one.
  search(tree.distance_from(point, least));
  if (least > 0) search(least);
  return nearest;
}

}  // namespace

Dots mirror_images(const Mesh& mesh, const Mesh& other, const Mirror& mirror, Progress* progress) {
  Dots images(mesh.dot_count());
  if (other.dots.empty()) return images;
  std::vector<Bounds> places;
  for (const Vec3& dot : other.dots) places.push_back({dot, dot});
  const BoxTree tree(places, progress);
  const double reach = glm::length(bounds(other).size()) / 20;
  for (const DotId dot : watched(mesh.dot_ids(), progress, 0.3, 1)) {
    const Vec3 image = mirror.reflect(mesh.dots[dot]);
    const auto gap = [&](std::uint32_t item) { return glm::distance(other.dots[item], image); };
    if (const DotId found(nearest_item(tree, image, gap)); gap(found) <= reach) images[dot] = found;
  }
  return images;
}

void take_layers(Mesh& mesh, const Dots& dots, const Mesh& source, Progress* progress) {
  if (source.layers.empty()) return;
  if (source.dots.empty() || dots.empty())
    return mesh.layers.follow({}, {&source.layers, 1}, mesh.dot_count());
  const std::vector<Anchor> anchors = anchors_of(source, progress);
  std::vector<Bounds> boxes;
  boxes.reserve(anchors.size());
  for (const Anchor& anchor : watched(anchors, progress))
    boxes.push_back(bounds_of({source.dots.span(), anchor}));
  const BoxTree tree(boxes, progress);
  follow_anchors(mesh, dots, source, progress, [&](DotId dot) {
    const Vec3& point = mesh.dots[dot];
    return anchors[nearest_item(tree, point, [&](std::uint32_t item) {
      return distance_to(source, anchors[item], point);
    })];
  });
}

void take_merged_layers(Mesh& mesh, const Dots& dots, const Mesh& source, const Dots& merged_into,
                        Progress* progress) {
  const Marks wanted = marks_of(mesh.dot_count(), dots);
  std::vector<std::pair<double, Anchor>> nearest(mesh.dot_count(),
                                                 {std::numeric_limits<double>::infinity(), {}});
  for (const Anchor& anchor : watched(anchors_of(source, progress), progress)) {
    for (const DotId corner : anchor) {
      const DotId dot = merged_into[corner];
      if (!dot.valid() || !wanted[dot]) continue;
      const double distance = distance_to(source, anchor, mesh.dots[dot]);
      if (distance < nearest[dot].first) nearest[dot] = {distance, anchor};
    }
  }
  follow_anchors(mesh, dots, source, progress, [&](DotId dot) { return nearest[dot].second; });
}

}  // namespace ved::ops
