#include "target/starter/starter_parts.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <limits>

#include "target/export/rigid_skins.hpp"
#include "target/export/stored_scene.hpp"
#include "target/starter/starter_joints.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/model/posing.hpp"

namespace ved {
namespace {

/// An object at rest, with at least one node.
StoredModel rigid_part_in_order(const Mesh& mesh, ExportSettings settings, Progress* progress) {
  Scene alone;
  alone.objects = {Object()};
  alone.objects[0].mesh = mesh;
  settings.clip.clear();
  settings.object.clear();
  settings.frames.reset();
  StoredModel part = store_scene(alone, settings, Ordering::judge, progress);
  if (!part.verdict || part.verdict == Verdict::needs_bsp) {
    settings.add(TableKind::bsp);
    return store_model(mesh, settings, progress);
  }
  // One fixed order is a tree of one node.
  part.nodes = {{.dot = DotId(0),
                 .first_polygon = PolygonId(0),
                 .polygon_count = static_cast<std::uint32_t>(part.mesh.polygon_count())}};
  return part;
}

std::string starter_normal_text(const Vec3& normal) {
  const Vec3 fixed = unit_or_zero(normal) * 16384.0;
  return fmt::format("{{{}, {}, {}}}", std::lround(fixed.x), std::lround(fixed.y),
                     std::lround(fixed.z));
}

/// An object in one pose.
struct PosedStarterPart {
  std::size_t root = 0;
  std::vector<Vec3> dots;
  std::vector<Vec3> normals;  ///< Of its largest faces.
};

struct StarterDivide {
  Vec3 normal{0};
  double distance = 0;
  double overlap = std::numeric_limits<double>::infinity();  ///< Negative for a gap.
  std::vector<std::size_t> back, front;
};

/// Finds, for one pose, a tree of planes that has a part at each leaf.
class StarterDivider {
 public:
  explicit StarterDivider(const std::vector<PosedStarterPart>& parts) : parts_(parts) {
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) add_direction(axis);
    for (const PosedStarterPart& part : parts) {
      for (const Vec3& normal : part.normals) add_direction(normal);
    }
  }

  std::string rows() {
    std::vector<std::size_t> all;
    for (std::size_t i = 0; i < parts_.size(); ++i) all.push_back(i);
    return rows_from(all, 0);
  }

 private:
  struct Direction {
    Vec3 normal;
    std::vector<double> low, high;  ///< How far each part reaches.
  };

  void add_direction(const Vec3& normal) {
    constexpr std::size_t most_directions = 128;
    const auto is_alike = [&](const Direction& known) {
      return std::abs(glm::dot(known.normal, normal)) > 0.9999;
    };
    if (normal == Vec3(0) || directions_.size() == most_directions ||
        std::ranges::any_of(directions_, is_alike))
      return;
    Direction direction{.normal = normal};
    for (const PosedStarterPart& part : parts_) {
      double low = glm::dot(part.dots[0], normal), high = low;
      for (const Vec3& dot : part.dots) {
        const double height = glm::dot(dot, normal);
        low = std::min(low, height);
        high = std::max(high, height);
      }
      direction.low.push_back(low);
      direction.high.push_back(high);
    }
    directions_.push_back(std::move(direction));
  }

  /// Parts may cross, or wrap around each other, and leave no gap. Then the least overlap does
  /// least harm.
  StarterDivide best_divide(std::vector<std::size_t> group) const {
    StarterDivide best;
    for (const Direction& way : directions_) {
      std::ranges::stable_sort(group, {}, [&](std::size_t i) { return way.low[i] + way.high[i]; });
      std::vector<double> lowest(group.size(), way.low[group.back()]);
      for (std::size_t i = group.size() - 1; i-- > 0;)
        lowest[i] = std::min(lowest[i + 1], way.low[group[i]]);
      double highest = way.high[group[0]];
      for (std::size_t i = 1; i < group.size(); ++i) {
        if (highest - lowest[i] < best.overlap) {
          best = {way.normal,
                  (highest + lowest[i]) / 2,
                  highest - lowest[i],
                  {group.begin(), group.begin() + i},
                  {group.begin() + i, group.end()}};
        }
        highest = std::max(highest, way.high[group[i]]);
      }
    }
    return best;
  }

  std::string rows_from(const std::vector<std::size_t>& group, std::size_t row) const {
    if (group.size() == 1)
      return fmt::format("    {{{{0, 0, 0}}, 0, -1, -1, {}}},\n", parts_[group[0]].root);
    const StarterDivide divide = best_divide(group);
    const std::size_t back_row = row + 2 * divide.front.size();
    return fmt::format("    {{{}, {}, {}, {}, -1}},\n", starter_normal_text(divide.normal),
                       std::lround(divide.distance), row + 1, back_row) +
           rows_from(divide.front, row + 1) + rows_from(divide.back, back_row);
  }

  const std::vector<PosedStarterPart>& parts_;
  std::vector<Direction> directions_;
};

/// Joins the parts' meshes and trees, and carries them through the poses.
class StarterPartJoiner {
 public:
  explicit StarterPartJoiner(std::size_t frames) : poses_(frames) {}

  void add(const StoredModel& part, const std::vector<Affine>& placements) {
    for (std::size_t i = 0; i < poses_.size(); ++i) add_posed(part, placements[i], poses_[i]);
    const std::size_t root = node_count_;
    for (const ops::BspNode& node : part.nodes) {
      const auto link = [&](ops::BspNodeId id) { return id.valid() ? int(root + id) : -1; };
      int front = link(node.front), back = link(node.back);
      int normal = int(polygon_count_ + node.first_polygon);
      const double agreement =
          node.polygon_count == 0
              ? 0
              : glm::dot(unit_normal(part.exact_outline(node.first_polygon)), node.plane.normal);
      if (std::abs(agreement) < 0.99999 && front != back) {
        normal = ~plane_count_++;
        for (std::size_t i = 0; i < poses_.size(); ++i) {
          const Vec3 turned = carried(node.plane.normal, placements[i].linear);
          poses_[i].planes += fmt::format(" {},", starter_normal_text(turned));
        }
      } else if (agreement < 0) {
        std::swap(front, back);
      }
      nodes_ += fmt::format("  {{{}, {}, {}, {}, {}, {}}},\n", normal, dot_count_ + node.dot,
                            polygon_count_ + node.first_polygon, node.polygon_count, front, back);
    }
    merged_.append(part.mesh);
    node_count_ += part.nodes.size();
    dot_count_ += part.mesh.dot_count();
    polygon_count_ += part.mesh.polygon_count();
  }

  StarterParts finish(double scale, Progress* progress) {
    StoredModel model{.scale = scale, .steps_per_unit = scale, .mesh = merged_.finish()};
    std::string planes, divides;
    for (JoinedPose& pose : poses_) {
      report(progress, 1.0 * model.frames.size() / poses_.size());
      const std::vector<std::vector<Vec3>> trimmed = dots_with_trimmed_joints(pose.meshes);
      // Normals come from the exact dots, so trimming changes no shade.
      StoredFrame frame{.exact_dots = pose.dots};
      for (std::size_t i = 0; i < trimmed.size(); ++i) {
        pose.parts[i].dots = trimmed[i];
        for (const Vec3& dot : trimmed[i]) frame.dots.edit().push_back(glm::round(dot));
      }
      model.frames.push_back(std::move(frame));
      planes += fmt::format("  {{{} {{0, 0, 0}}}},\n", pose.planes);
      divides += fmt::format("  {{\n{}  }},\n", StarterDivider(pose.parts).rows());
    }
    model.mesh.dots = model.frames[0].dots;
    model.exact_dots = model.frames[0].exact_dots;
    for (const PolygonId id : model.mesh.polygon_ids()) model.sources.push_back(id);
    const std::size_t rows = 2 * poses_[0].parts.size() - 1;
    const std::size_t corners = model.mesh.counts().corners;
    return {
        .model = std::move(model),
        .tables = fmt::format(
            "\nstatic const PosedNode model_nodes[] = {{\n{}}};\n\n"
            "/* Normals of the nodes that hold no face. A spare one keeps a row from being empty. "
            "*/\nstatic const Vector model_planes[MODEL_FRAMES][{}] = {{\n{}}};\n\n"
            "static const Divide model_divides[MODEL_FRAMES][{}] = {{\n{}}};\n",
            nodes_, plane_count_ + 1, planes, rows, divides),
        .shared_bytes = 6 * dot_count_ + 6 * polygon_count_ + 2 * corners + 12 * node_count_,
        .frame_bytes = 6 * (dot_count_ + polygon_count_ + plane_count_ + 1) + 14 * rows};
  }

 private:
  struct JoinedPose {
    SharedArray<Vec3> dots;
    std::vector<Mesh> meshes;  ///< In steps.
    std::vector<PosedStarterPart> parts;
    std::string planes;
  };

  /// By cofactors, which keep a normal upright under an uneven scale, and need no inverse.
  static Vec3 carried(const Vec3& normal, const Mat3& by) {
    return unit_or_zero(normal.x * glm::cross(by[1], by[2]) + normal.y * glm::cross(by[2], by[0]) +
                        normal.z * glm::cross(by[0], by[1]));
  }

  void add_posed(const StoredModel& part, const Affine& placement, JoinedPose& pose) const {
    PosedStarterPart posed{.root = node_count_};
    Mesh& mesh = pose.meshes.emplace_back(part.mesh);
    mesh.dots = part.exact_dots;
    for (Vec3& dot : mesh.dots.edit()) {
      pose.dots.edit().push_back(placement(dot));
      dot = placement(dot) * part.steps_per_unit;
    }
    std::vector<Vec3> areas;
    for (const PolygonId id : part.mesh.polygon_ids())
      areas.push_back(area_vector(part.exact_outline(id)));
    std::ranges::stable_sort(areas, {}, [](const Vec3& area) { return -glm::dot(area, area); });
    constexpr std::size_t most_faces = 24;
    areas.resize(std::min(areas.size(), most_faces));
    for (const Vec3& area : areas) posed.normals.push_back(carried(area, placement.linear));
    pose.parts.push_back(std::move(posed));
  }

  std::vector<JoinedPose> poses_;
  MeshBuilder merged_;
  std::string nodes_;
  std::size_t dot_count_ = 0;
  std::size_t polygon_count_ = 0;
  std::size_t node_count_ = 0;
  int plane_count_ = 0;
};

}  // namespace

std::optional<StarterParts> starter_parts(const Scene& whole, const ExportSettings& settings,
                                          Progress* progress) {
  const RigidSkins rigid(whole);
  if (rigid.bends || rigid.loses_shapes) return std::nullopt;
  const Scene& scene = rigid.scene;
  const std::vector<Moment> moments = exported_moments(scene, settings);
  std::vector<std::vector<Affine>> placements(scene.objects.size());
  for (const Moment& moment : moments) {
    const std::vector<Affine> placed = placements_at(scene, moment);
    for (const ObjectId id : scene.object_ids()) {
      const Mesh& mesh = scene.objects[id].mesh;
      if (mesh.polygon_count() == 0) continue;
      const SharedArray<Vec3> shaped = shaped_dots(mesh, pose_of(scene, id, moment).shape);
      if (!std::ranges::equal(shaped.span(), mesh.dots.span()) ||
          glm::determinant(placed[id].linear) < 0)
        return std::nullopt;
      placements[id].push_back(placed[id]);
    }
  }
  StarterPartJoiner joiner(moments.size());
  for (const ObjectId id : scene.object_ids()) {
    if (placements[id].empty()) continue;
    joiner.add(rigid_part_in_order(baked_mesh(scene.objects[id]), settings, progress),
               placements[id]);
  }
  return joiner.finish(settings.scale.value_or(1), progress);
}

}  // namespace ved
