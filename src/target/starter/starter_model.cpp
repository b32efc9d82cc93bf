#include "target/starter/starter_model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>
#include <numeric>
#include <utility>

#include "target/starter/starter_covers.hpp"
#include "target/starter/starter_divides.hpp"
#include "target/starter/starter_joints.hpp"
#include "target/starter/starter_order.hpp"
#include "ved/base/text.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/bsp_pieces.hpp"

// A model is divided into parts, each of which follows one bone. A part's draw order is worked out
// once, at rest, and stays right as long as the part does not bend much. Planes order the parts.

namespace ved {
namespace {

bool only_turns_and_moves(const std::vector<Affine>& bone) {
  return std::ranges::all_of(bone, [](const Affine& pose) {
    const Mat3 miss = glm::transpose(pose.linear) * pose.linear - Mat3(1);
    return glm::length(miss[0]) + glm::length(miss[1]) + glm::length(miss[2]) < 0.01 &&
           !mirrors(pose);
  });
}

/// The same motion of the point `center`, without any scale.
Affine without_scale(const Affine& pose, const Vec3& center) {
  const Vec3 z = unit_or_zero(glm::cross(pose.linear[0], pose.linear[1]));
  const Vec3 x = unit_or_zero(pose.linear[0]);
  const Mat3 turn = z == Vec3(0) ? Mat3(1) : Mat3(x, glm::cross(z, x), z);
  return {turn, pose(center) - turn * center};
}

class StarterModelBuilder {
 public:
  StarterModelBuilder(StarterModel sampled, Trees trees, Progress* progress)
      : model_(std::move(sampled)), trees_(trees), progress_(progress) {
    for (const std::vector<Affine>& bone : model_.bones)
      is_rigid_bone_.push_back(only_turns_and_moves(bone));
    constexpr std::size_t most_samples = 24;
    const std::size_t count = std::min(most_samples, model_.frame_count());
    for (std::size_t i = 0; i < count; ++i)
      samples_.push_back(model_.posed_dots(i * model_.frame_count() / count));
    for (const StarterDot& dot : model_.dots) rest_.push_back(dot.rest);
  }

  StarterModel build() {
    const std::size_t first_cut = model_.dots.size();
    for (const auto& [key, polygons] : take_polygons_by_part()) {
      const bool is_supple = changes_shape_much(polygons);
      add_ordered_part(model_, polygons, is_supple ? Trees::avoided : trees_, progress_);
      model_.parts.back().bone = key.second;
      model_.parts.back().is_sorted |= is_supple;
    }
    if (std::max(model_.dots.size(), model_.polygons.size()) > most_starter_elements)
      refuse_large_model(model_.dots.size(), model_.polygons.size());
    mend_t_junctions(model_, first_cut, progress_);
    rest_.clear();
    for (const StarterDot& dot : model_.dots) rest_.push_back(dot.rest);
    for (StarterPart& part : model_.parts) {
      set_planes(part);
      if (part.is_sorted) part.covers = order_for_sorting(polygons_of(part), samples_, progress_);
    }
    model_.is_convex &= std::ranges::all_of(
        model_.polygons, [](const StarterPolygon& one) { return one.plane.normal != Vec3(0); });
    if (model_.parts.size() > 1) {
      trim_joints();
      for (StarterClip& clip : model_.clips) clip.orders = part_orders(model_, clip, progress_);
    }
    for (StarterPart& part : model_.parts) give_rigid_bone(part);
    sort_dots();
    return std::move(model_);
  }

 private:
  std::span<StarterPolygon> polygons_of(const StarterPart& part) {
    return std::span(model_.polygons).subspan(part.first_polygon, part.polygon_count);
  }

  std::size_t heaviest_bone(const StarterPolygon& polygon) const {
    std::vector<BoneShare> all;
    for (const DotId dot : polygon.corners)
      all.insert(all.end(), model_.dots[dot].weights.begin(), model_.dots[dot].weights.end());
    return main_weights(all)[0].bone;
  }

  bool keeps_shape(const StarterPolygon& polygon, std::size_t bone) const {
    return is_rigid_bone_[bone] && std::ranges::all_of(polygon.corners, [&](DotId dot) {
             return model_.dots[dot].is_rigid() && model_.dots[dot].weights[0].bone == bone;
           });
  }

  /// Whether it stays flat and convex, as far as the screen can show.
  bool stays_whole(const StarterPolygon& polygon) const {
    constexpr double most_warp = 0.02;
    return std::ranges::all_of(samples_, [&](const std::vector<Vec3>& dots) {
      const Outline outline(dots, polygon.corners);
      return warp(outline) < most_warp && is_convex(outline);
    });
  }

  /// By object and bone. All that one bone carries alone is one part.
  std::map<std::pair<ObjectId, std::size_t>, std::vector<StarterPolygon>> take_polygons_by_part() {
    std::map<std::pair<ObjectId, std::size_t>, std::vector<StarterPolygon>> parts;
    for (const StarterPolygon& polygon : std::exchange(model_.polygons, {})) {
      const std::size_t bone = heaviest_bone(polygon);
      const ObjectId object = model_.dots[polygon.corners[0]].object;
      auto& part = parts[{model_.bones.size() > 1 ? object : ObjectId(), bone}];
      if (polygon.corners.size() <= 3 || keeps_shape(polygon, bone) || stays_whole(polygon)) {
        part.push_back(polygon);
        continue;
      }
      for (const std::vector<DotId>& triangle : ops::triangle_pieces({rest_, polygon.corners}))
        part.push_back({triangle, polygon.color});
    }
    return parts;
  }

  /// Whether shape keys turn so many faces so far that no order of the rest shape would hold.
  bool changes_shape_much(const std::vector<StarterPolygon>& polygons) const {
    constexpr double cosine_of_15_degrees = 0.966;
    constexpr double most_turned_share = 0.2;
    std::vector<Vec3> shaped(rest_.size());
    for (std::size_t sample = 0; sample < samples_.size(); ++sample) {
      double area = 0, turned_area = 0;
      for (const StarterPolygon& polygon : polygons) {
        for (const DotId dot : polygon.corners)
          shaped[dot] = model_.dots[dot].shaped_in(sample * model_.frame_count() / samples_.size());
        const Vec3 before = area_vector({rest_, polygon.corners});
        const Vec3 after = area_vector({shaped, polygon.corners});
        area += glm::length(after);
        if (glm::dot(unit_or_zero(before), unit_or_zero(after)) < cosine_of_15_degrees)
          turned_area += glm::length(after);
      }
      if (turned_area > most_turned_share * area) return true;
    }
    return false;
  }

  void set_planes(const StarterPart& part) {
    for (StarterPolygon& polygon : polygons_of(part)) {
      if (polygon.corners.size() < 3 || !keeps_shape(polygon, part.bone)) continue;
      const Plane plane = ops::plane_of({rest_, polygon.corners});
      if (plane.normal != Vec3(0))
        polygon.plane = {plane.normal, glm::dot(plane.normal, plane.point)};
    }
  }

  /// Of the parts that are solids of their own. Those of a skin share their borders.
  void trim_joints() {
    std::vector<Mesh> meshes;
    std::vector<std::vector<DotId>> numbers;
    std::vector<int> users(model_.dots.size());
    for (const StarterPart& part : model_.parts) {
      std::vector<DotId> own;
      const Mesh mesh = mesh_of_polygons(model_, polygons_of(part), own);
      for (const DotId dot : own) ++users[dot];
      if (!std::ranges::all_of(own, [&](DotId dot) { return model_.dots[dot].is_rigid(); }))
        continue;
      meshes.push_back(mesh);
      numbers.push_back(std::move(own));
    }
    const StarterModel untrimmed = model_;
    for (std::size_t frame = 0; frame < model_.frame_count(); ++frame) {
      stop_if_canceled(progress_);
      const std::vector<Vec3> posed = untrimmed.posed_dots(frame);
      for (std::size_t i = 0; i < meshes.size(); ++i)
        std::ranges::transform(numbers[i], meshes[i].dots.edit().begin(),
                               [&](DotId dot) { return posed[dot]; });
      const std::vector<std::vector<Vec3>> trimmed = dots_with_trimmed_joints(meshes);
      for (std::size_t i = 0; i < meshes.size(); ++i) {
        for (std::size_t own = 0; own < numbers[i].size(); ++own) {
          const DotId dot = numbers[i][own];
          if (users[dot] == 1 && trimmed[i][own] != posed[dot])
            shape_to_reach(model_.dots[dot], frame, trimmed[i][own]);
        }
      }
    }
  }

  void shape_to_reach(StarterDot& dot, std::size_t frame, const Vec3& place) const {
    constexpr double least_volume = 1e-6;
    const Affine& pose = model_.bones[dot.weights[0].bone][frame];
    if (std::abs(glm::determinant(pose.linear)) < least_volume) return;
    dot.shaped.resize(model_.frame_count(), dot.rest);
    dot.shaped[frame] = glm::inverse(pose.linear) * (place - pose.offset);
  }

  /// The renderer takes the eye into a part's axes by turning back, which cannot undo a scale.
  void give_rigid_bone(StarterPart& part) {
    if (is_rigid_bone_[part.bone]) return;
    Bounds box;
    for (const StarterPolygon& polygon : polygons_of(part)) box.add(rest_[polygon.corners[0]]);
    std::vector<Affine> bone = model_.bones[part.bone];
    for (Affine& pose : bone) pose = without_scale(pose, box.center());
    part.bone = model_.bones.size();
    model_.bones.push_back(std::move(bone));
  }

  /// Also drops those that no polygon uses.
  void sort_dots() {
    std::vector<DotId> numbers(model_.dots.size()), order;
    for (const StarterPolygon& polygon : model_.polygons) {
      for (const DotId dot : polygon.corners) {
        if (!std::exchange(numbers[dot], dot).valid()) order.push_back(dot);
      }
    }
    std::ranges::stable_sort(order, {}, [&](DotId id) {
      const StarterDot& dot = model_.dots[id];
      return std::tuple(!dot.shaped.empty(), !dot.is_rigid(), dot.weights[0].bone);
    });
    std::vector<StarterDot> sorted;
    for (const DotId dot : order) {
      numbers[dot] = DotId(sorted.size());
      sorted.push_back(std::move(model_.dots[dot]));
    }
    model_.dots = std::move(sorted);
    for (StarterPolygon& polygon : model_.polygons) {
      for (DotId& dot : polygon.corners) dot = numbers[dot];
    }
  }

  StarterModel model_;
  Trees trees_;
  Progress* progress_;
  std::vector<bool> is_rigid_bone_;
  std::vector<Vec3> rest_;
  std::vector<std::vector<Vec3>> samples_;  ///< The dots in a few frames.
};

}  // namespace

void refuse_large_model(std::size_t dots, std::size_t polygons) {
  throw TooLargeForStarter(fmt::format(
      "{} and {} are more than this starter has room for; reduce them with 'fit-target'",
      counted(dots, "dot"), counted(polygons, "polygon")));
}

StarterModel starter_model(const ModelSource& source, Trees trees, Progress* progress) {
  return StarterModelBuilder(sampled_model(source, progress), trees, progress).build();
}

}  // namespace ved
