#include "target/starter/starter_roles.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved {
namespace {

/// The faces of a model at rest that something could stand on.
class Floors {
 public:
  Floors(const StarterModel& model, const Progress* progress) : dots_(model.posed_dots(0)) {
    std::vector<Bounds> boxes;
    for (const StarterPolygon& polygon : model.polygons) {
      Bounds own;
      for (const DotId dot : polygon.corners) own.add(dots_[dot]);
      box_.add(own);
      has_lines_ |= polygon.corners.size() < 3;
      const Vec3 area = area_vector({dots_, polygon.corners});
      const double rise = unit_or_zero(area).y;
      if (std::abs(rise) <= steepest_floor) walls_ += glm::length(area);
      if (rise <= steepest_floor) continue;
      (rise < gentlest_slope ? sloped_ : level_) += glm::length(area);
      floors_.push_back(&polygon);
      boxes.push_back(own);
    }
    tree_.emplace(boxes, progress);
  }

  bool are_flat() const { return box_.size().y < std::min(box_.size().x, box_.size().z) / 4; }

  bool any_is_under(const Vec3& point) const {
    return tree_->any_near({{point.x, box_.min.y, point.z}, point}, [&](std::uint32_t i) {
      const Outline outline(dots_, floors_[i]->corners);
      return glm::dot(point - outline[0], unit_normal(outline)) > 0 && spans(outline, point);
    });
  }

  /// Its polygons are to be sorted by their far ends. That goes wrong where a large one hides small
  /// ones, as a wall does, or a lake over its bed.
  bool make_a_terrain() const {
    const auto is_submerged = [&](const StarterPolygon* floor) {
      const Outline outline(dots_, floor->corners);
      const Vec3 middle = center(outline);
      const double area = glm::length(area_vector(outline));
      return tree_->any_near({middle, {middle.x, box_.max.y, middle.z}}, [&](std::uint32_t i) {
        const Outline other(dots_, floors_[i]->corners);
        return glm::length(area_vector(other)) > 4 * area && spans(other, middle) &&
               glm::dot(middle - other[0], unit_normal(other)) < -1;
      });
    };
    return !has_lines_ && sloped_ > level_ / 20 && walls_ < sloped_ + level_ &&
           std::ranges::none_of(floors_, is_submerged);
  }

 private:
  // The heights of unit normals.
  static constexpr double steepest_floor = 0.2;
  static constexpr double gentlest_slope = 0.998;

  static bool spans(const Outline& outline, const Vec3& point) {
    return encloses(outline, {0, 1, 0}, point);
  }

  std::vector<Vec3> dots_;
  std::vector<const StarterPolygon*> floors_;
  std::optional<BoxTree> tree_;
  Bounds box_;
  double level_ = 0;  ///< Areas, like the next two.
  double sloped_ = 0;
  double walls_ = 0;
  bool has_lines_ = false;
};

}  // namespace

void assign_roles(std::span<StarterModel> models, const StarterLayout& layout,
                  const Progress* progress) {
  const auto radius_of = [&](std::size_t model) { return models[model].clips[0].radius; };
  double largest = 0;
  for (std::size_t i = 0; i < models.size(); ++i) largest = std::max(largest, radius_of(i));
  for (std::size_t i = 0; i < models.size() && models.size() > 1; ++i) {
    const Floors floors(models[i], progress);
    const auto first = std::ranges::find(layout.placements, i, &StarterPlacement::model);
    const bool is_placed = first != layout.placements.end();
    const auto stands_on_it = [&](const StarterPlacement& other) {
      const StarterPlace& own = first->place;
      return 2 * radius_of(other.model) * other.place.size < radius_of(i) * own.size &&
             floors.any_is_under(glm::transpose(own.rotation) * (other.place.at - own.at) /
                                 own.size);
    };
    const bool carries = 2 * radius_of(i) >= largest ||
                         (is_placed && std::ranges::any_of(layout.placements, stands_on_it));
    if (carries || floors.are_flat()) models[i].role = StarterRole::ground;
    if (carries && is_placed && layout.is_scene && floors.make_a_terrain())
      models[i].role = StarterRole::hill;
  }
}

}  // namespace ved
