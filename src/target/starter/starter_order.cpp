#include "target/starter/starter_order.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "target/export/stored_scene.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/bsp_pieces.hpp"

namespace ved {
namespace {

ExportSettings convex_in_whole_units() {
  ExportSettings settings;
  settings.scale = 1;
  settings.shapes = Shapes::convex;
  return settings;
}

/// The shares of a polygon's corners in a point that lies in it, or on it if it is a line.
std::vector<std::pair<DotId, double>> corner_shares(const Outline& outline, const Vec3& point) {
  if (outline.size() < 3) {
    const double share = glm::distance(point, outline[0]) / glm::distance(outline[1], outline[0]);
    return {{outline.corners[0], 1 - share}, {outline.corners[1], share}};
  }
  std::vector<std::pair<DotId, double>> best{{outline.corners[0], 1}};
  double least_miss = std::numeric_limits<double>::infinity();
  for (const std::vector<DotId>& corners : ops::triangle_pieces(outline)) {
    const Outline triangle(outline.dots, corners);
    const double area = glm::length(area_vector(triangle));
    Vec3 areas;
    for (int i = 0; i < 3; ++i) {
      areas[i] =
          glm::length(glm::cross(triangle[(i + 1) % 3] - point, triangle[(i + 2) % 3] - point)) / 2;
    }
    const double sum = areas.x + areas.y + areas.z;
    if (area == 0 || sum / area >= least_miss) continue;
    least_miss = sum / area;
    best = {{corners[0], areas.x / sum}, {corners[1], areas.y / sum}, {corners[2], areas.z / sum}};
  }
  return best;
}

/// A dot that moves as its place in a polygon does.
StarterDot dot_within(const StarterModel& model, const Outline& outline,
                      std::span<const DotId> numbers, const Vec3& point) {
  StarterDot mixed{.rest = point};
  for (const auto& [corner, share] : corner_shares(outline, point)) {
    const StarterDot& dot = model.dots[numbers[corner]];
    mixed.object = dot.object;
    for (const BoneShare& weight : dot.weights)
      mixed.weights.push_back({weight.bone, weight.share * share});
    if (dot.shaped.empty()) continue;
    mixed.shaped.resize(dot.shaped.size(), point);
    for (std::size_t i = 0; i < dot.shaped.size(); ++i)
      mixed.shaped[i] += (dot.shaped[i] - dot.rest) * share;
  }
  mixed.weights = main_weights(mixed.weights);
  return mixed;
}

/// Most nodes of a BSP tree have nothing on one side. Their faces that look to that side can only
/// be seen over the rest, and the others only under it. So they need no test, and join a plain run.
class TreeFlattener {
 public:
  TreeFlattener(const StoredModel& tree, StarterModel& model) : tree_(tree), model_(model) {}

  /// Returns its first node.
  int add_branch(ops::BspNodeId id) {
    const int first = static_cast<int>(model_.nodes.size());
    std::vector<PolygonId> before, after;
    for (; id.valid() && !needs_test(tree_.nodes[id]);) {
      const ops::BspNode& node = tree_.nodes[id];
      std::vector<PolygonId> last;
      for (const PolygonId polygon : polygons_in(node)) {
        const Vec3 area = area_vector(tree_.exact_outline(polygon));
        const bool looks_ahead = glm::dot(area, node.plane.normal) > 0;
        (looks_ahead == node.front.valid() ? before : last).push_back(polygon);
      }
      after.insert(after.begin(), last.begin(), last.end());
      id = node.front.valid() ? node.front : node.back;
    }
    if (!id.valid()) {
      before.insert(before.end(), after.begin(), after.end());
      return add_run(before);
    }
    if (!before.empty()) {
      add_run(before);
      model_.nodes[first].next = first + 1;
    }
    const ops::BspNode& node = tree_.nodes[id];
    const int tested = add_run(polygons_in(node));
    const int front = add_branch(node.front);
    const int back = add_branch(node.back);
    const int next = after.empty() ? -1 : add_run(after);
    StarterNode& added = model_.nodes[tested];
    added.plane = {node.plane.normal, glm::dot(node.plane.normal, node.plane.point)};
    std::tie(added.front, added.back, added.next) = std::tuple(front, back, next);
    return first;
  }

  int add_run(std::span<const PolygonId> polygons) {
    model_.nodes.push_back(
        {.first_polygon = static_cast<int>(model_.polygons.size() + order.size()),
         .polygon_count = static_cast<int>(polygons.size())});
    order.insert(order.end(), polygons.begin(), polygons.end());
    return static_cast<int>(model_.nodes.size() - 1);
  }

  std::vector<PolygonId> order;

 private:
  static std::vector<PolygonId> polygons_in(const ops::BspNode& node) {
    std::vector<PolygonId> polygons;
    polygons.reserve(node.polygon_count);
    for (std::size_t i = 0; i < node.polygon_count; ++i)
      polygons.emplace_back(node.first_polygon + i);
    return polygons;
  }

  /// A line is seen from both sides.
  bool needs_test(const ops::BspNode& node) const {
    const auto is_face = [&](PolygonId id) { return tree_.mesh.is_face(id); };
    return (node.front.valid() && node.back.valid()) ||
           ((node.front.valid() || node.back.valid()) &&
            !std::ranges::all_of(polygons_in(node), is_face));
  }

  const StoredModel& tree_;
  StarterModel& model_;
};

}  // namespace

Mesh mesh_of_polygons(const StarterModel& model, std::span<const StarterPolygon> polygons,
                      std::vector<DotId>& numbers) {
  MeshBuilder built;
  std::map<DotId, DotId> own;
  for (const StarterPolygon& polygon : polygons) {
    for (const DotId dot : polygon.corners) {
      const auto [known, is_new] = own.try_emplace(dot, own.size());
      if (is_new) {
        built.add_dot(model.dots[dot].rest);
        numbers.push_back(dot);
      }
      built.corners.push_back(known->second);
    }
    built.close_polygon({});
  }
  return built.finish();
}

void add_ordered_part(StarterModel& model, const std::vector<StarterPolygon>& polygons, Trees trees,
                      Progress* progress) {
  std::vector<DotId> numbers;
  Scene alone;
  alone.objects = {Object()};
  const Mesh mesh = alone.objects[0].mesh = mesh_of_polygons(model, polygons, numbers);
  ExportSettings settings = convex_in_whole_units();
  StoredModel stored = store_scene(alone, settings, Ordering::judge, progress);
  const bool has_order = stored.verdict && stored.verdict != Verdict::needs_bsp;
  model.is_convex = model.parts.empty() && stored.verdict == Verdict::convex;
  if (!has_order && trees == Trees::allowed) {
    settings.add(TableKind::bsp);
    stored = store_model(mesh, settings, progress);
  }

  TreeFlattener flattener(stored, model);
  const IdRange<PolygonId> all = stored.mesh.polygon_ids();
  std::vector<PolygonId> listed;
  for (const PolygonId id : all) listed.push_back(id);
  model.parts.push_back({.root = stored.nodes.empty() ? flattener.add_run(listed)
                                                      : flattener.add_branch(ops::BspNodeId(0)),
                         .is_sorted = !has_order && trees == Trees::avoided,
                         .first_polygon = model.polygons.size(),
                         .polygon_count = listed.size()});
  numbers.resize(stored.mesh.dot_count());
  for (const PolygonId id : flattener.order) {
    StarterPolygon piece{.color = polygons[stored.sources[id]].color};
    for (const DotId dot : stored.mesh.polygon(id)) {
      if (!numbers[dot].valid()) {
        model.dots.push_back(
            dot_within(model, {mesh, stored.sources[id]}, numbers, stored.exact_dots[dot]));
        numbers[dot] = DotId(model.dots.size() - 1);
      }
      piece.corners.push_back(numbers[dot]);
    }
    model.polygons.push_back(std::move(piece));
  }
}

void mend_t_junctions(StarterModel& model, std::size_t first_cut, Progress* progress) {
  constexpr double reach = 0.05;
  std::vector<Bounds> places;
  places.reserve(model.dots.size());
  for (const StarterDot& dot : model.dots) places.push_back({dot.rest - reach, dot.rest + reach});
  const BoxTree tree(places, progress);
  const auto move_as_one = [](const StarterDot& one, const StarterDot& other) {
    return one.is_rigid() && other.is_rigid() && one.weights[0].bone == other.weights[0].bone;
  };
  for (StarterPolygon& polygon : watched(model.polygons, progress)) {
    if (polygon.corners.size() < 3) continue;
    std::vector<DotId> mended;
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
      const StarterDot& from = model.dots[polygon.corners[i]];
      const StarterDot& to = model.dots[polygon.corners[(i + 1) % polygon.corners.size()]];
      const double length = glm::distance(from.rest, to.rest);
      const Vec3 way = unit_or_zero(to.rest - from.rest);
      std::vector<std::pair<double, DotId>> between;
      tree.near({glm::min(from.rest, to.rest), glm::max(from.rest, to.rest)}, [&](std::uint32_t n) {
        const StarterDot& dot = model.dots[n];
        const double along = glm::dot(dot.rest - from.rest, way);
        if (along > reach && along < length - reach && dot.object == from.object &&
            glm::distance(dot.rest, from.rest + way * along) < reach &&
            (n >= first_cut || (move_as_one(dot, from) && move_as_one(dot, to))))
          between.emplace_back(along, DotId(n));
      });
      std::ranges::sort(between);
      mended.push_back(polygon.corners[i]);
      for (const auto& [along, dot] : between) mended.push_back(dot);
    }
    polygon.corners = std::move(mended);
  }
}

}  // namespace ved
