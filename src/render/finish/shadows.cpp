// The frame tells which polygon a pixel shows, and the pixel's ray meets that polygon's plane at an
// exact point. The point is lifted off it by a sliver of a pixel, which is the same at any scale of
// model, and is then asked whether it sees the light.
//
// Few pixels are asked one by one. A box of pixels sees a flat patch of the plane, which is mostly
// all lit or all in one triangle's shadow. Otherwise the box is halved, and each half is tested
// against only the triangles that left the whole in doubt.

#include "render/finish/shadows.hpp"

#include <algorithm>
#include <cstring>

#include "render/finish/drawn_face.hpp"
#include "render/pipeline/frame.hpp"
#include "ved/render/parallel.hpp"

namespace ved::render {
namespace {

using Suspects = ShadowCasters::Suspects;

/// In pixels. More than the renderer's rounding, and than the depths that it takes for equal.
constexpr double shadow_lift = 1.0 / 16;
constexpr int shadow_tile_side = 32;

/// What a receiver knows of a box of pixels before any caster is asked.
struct BoxSight {
  std::optional<ShadowCasters::Cover> cover;
  std::optional<ShadowCasters::Patch> patch;
};

std::array<Ray, 4> corner_rays(const Camera& camera, const PixelBox& box) {
  const Vec2 first(box.left + 0.5, box.top + 0.5);
  const Vec2 last(box.right - 0.5, box.bottom - 0.5);
  return {camera.ray_through(first), camera.ray_through({last.x, first.y}),
          camera.ray_through(last), camera.ray_through({first.x, last.y})};
}

template <class Receiver>
void cast_into_box(const ShadowCasters& casters, Receiver& receiver, const PixelBox& box,
                   Suspects suspects) {
  using Cover = ShadowCasters::Cover;
  constexpr std::size_t fewest_worth_halving = 12;
  const auto each_pixel = [&](const auto& is_dark) {
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) {
        if (receiver.shows_at(x, y) && is_dark(x, y)) receiver.darken(x, y);
      }
    }
  };
  if (box.size().area() < fewest_worth_halving)
    return each_pixel([&](int x, int y) { return receiver.is_dark(x, y, suspects); });

  const BoxSight sight = receiver.sight_of(box);
  const Cover cover =
      sight.patch ? casters.cover(*sight.patch, suspects) : sight.cover.value_or(Cover::some);
  if (cover == Cover::all) each_pixel([](int, int) { return true; });
  if (cover != Cover::some) return;
  PixelBox first = box;
  PixelBox second = box;
  if (box.width() >= box.height()) {
    first.right = second.left = box.left + box.width() / 2;
  } else {
    first.bottom = second.top = box.top + box.height() / 2;
  }
  cast_into_box(casters, receiver, first, suspects);
  cast_into_box(casters, receiver, second, suspects);
}

/// Calls `work(tile)` for the squares of a row of them.
template <class Work>
void for_shadow_tiles(Size size, int side, std::size_t row, const Work& work) {
  const int top = static_cast<int>(row) * side;
  for (int left = 0; left < size.width; left += side)
    work(PixelBox{left, top, left + side, top + side}.within(PixelBox::of(size)));
}

/// Each tag in a tile, with the box around its pixels.
struct TaggedBox {
  Tag tag = 0;
  glm::ivec2 first_pixel{0};
  PixelBox box;
};

void find_tagged_boxes(const VisibilityBuffer& visibility, const PixelBox& tile,
                       std::vector<TaggedBox>& boxes) {
  boxes.clear();
  const std::size_t row_bytes = tile.width() * sizeof(Tag);
  for (int y = tile.top, below = 0; y < tile.bottom; y = below) {
    const Tag* row = visibility.tags(y);
    below = y + 1;
    while (below < tile.bottom &&
           std::memcmp(row + tile.left, visibility.tags(below) + tile.left, row_bytes) == 0)
      ++below;
    for (int x = tile.left, end = 0; x < tile.right; x = end) {
      for (end = x + 1; end < tile.right && row[end] == row[x];) ++end;
      if (row[x] == 0) continue;
      auto known = std::find_if(boxes.rbegin(), boxes.rend(),
                                [&](const TaggedBox& box) { return box.tag == row[x]; });
      (known == boxes.rend() ? boxes.emplace_back(TaggedBox{row[x], {x, y}}) : *known)
          .box.add({x, y, end, below});
    }
  }
}

}  // namespace

class Shadows::FaceReceiver {
 public:
  FaceReceiver(const Shadows& shadows, Frame& frame)
      : shadows_(shadows),
        camera_(shadows.camera_),
        frame_(frame),
        visibility_(frame.buffers().visibility) {}

  /// False for a line or a point.
  bool become(const TaggedBox& shown) {
    const auto polygon = frame_.polygon_at(shown.first_pixel.x, shown.first_pixel.y);
    const Scene& scene = shadows_.scene_;
    if (!polygon || !scene.objects[polygon->object].mesh.is_face(polygon->element)) return false;
    if (std::exchange(tag_, shown.tag) == shown.tag) return true;
    const Mesh& mesh = scene.objects[polygon->object].mesh;
    face_.become({mesh, polygon->element});
    const double darkest = scene.light.ambient * scene.light.maximum;
    dark_ = to_pixel(scene.palette[mesh.styles[polygon->element].color].shade(darkest));
    return true;
  }

  bool shows_at(int x, int y) const { return visibility_.tags(y)[x] == tag_; }
  void darken(int x, int y) { frame_.image.at(x, y) = dark_; }

  bool is_dark(int x, int y, const Suspects& suspects) const {
    const Ray ray = camera_.ray_through({x + 0.5, y + 0.5});
    const Plane plane = face_.plane_under(ray);
    if (glm::dot(plane.normal, shadows_.toward_light_) <= 0) return true;
    const double approach = glm::dot(plane.normal, ray.direction);
    if (approach >= 0) return false;
    const Vec3 point = ray.origin - ray.direction * (plane.distance_to(ray.origin) / approach);
    // Toward the eye too, as in a crease the point may lie just behind the neighboring face.
    return shadows_.casters_.shade(point + (plane.normal - ray.direction) * lift_at(point),
                                   suspects);
  }

  BoxSight sight_of(const PixelBox& box) const {
    const std::array<Ray, 4> rays = corner_rays(camera_, box);
    const std::optional<Plane> plane = plane_under_all(rays);
    if (!plane) return {};
    if (glm::dot(plane->normal, shadows_.toward_light_) <= 0) return {ShadowCasters::Cover::all};
    ShadowCasters::Patch patch;
    double most_lift = 0;
    double most_turn = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const double approach = glm::dot(plane->normal, rays[i].direction);
      if (approach > -1e-6) return {};
      const Vec3 point =
          rays[i].origin - rays[i].direction * (plane->distance_to(rays[i].origin) / approach);
      if (!camera_.project(point)) return {};
      // Lifted along one ray for all, the patch stays flat. The margin covers the difference.
      patch.corners[i] = point + (plane->normal - rays[0].direction) * lift_at(point);
      most_lift = std::max(most_lift, lift_at(point));
      most_turn = std::max(most_turn, glm::distance(rays[i].direction, rays[0].direction));
    }
    patch.margin = most_lift * (2 * most_turn + 1e-3);
    return {.patch = patch};
  }

 private:
  double lift_at(const Vec3& point) const {
    return shadow_lift / camera_.pixels_per_unit(point) + face_.roughness();
  }

  /// Nothing unless all that lies between the rays is on one plane.
  std::optional<Plane> plane_under_all(const std::array<Ray, 4>& rays) const {
    if (face_.folds().empty()) return face_.plane();
    // Of more folds than two, one might lie over the middle of another.
    if (face_.folds().size() > 2) return std::nullopt;
    std::size_t fold = 0;
    for (const Ray& ray : rays) {
      const auto passage = face_.passage_of(ray);
      if (!passage || (&ray != rays.data() && passage->fold != fold)) return std::nullopt;
      if (passage->inside < 1e-6) return std::nullopt;
      fold = passage->fold;
    }
    return DrawnFace::plane_of(face_.folds()[fold]);
  }

  const Shadows& shadows_;
  const Camera& camera_;
  Frame& frame_;
  const VisibilityBuffer& visibility_;
  Tag tag_ = 0;
  DrawnFace face_;
  Pixel dark_ = 0;
};

class Shadows::GroundReceiver {
 public:
  GroundReceiver(const Shadows& shadows, double ground, int side, std::uint16_t* counts)
      : shadows_(shadows), ground_(ground), side_(side), counts_(counts) {}

  static bool shows_at(int /*x*/, int /*y*/) { return true; }
  void darken(int x, int y) {
    ++counts_[y / side_ * (shadows_.camera_.size.width / side_) + x / side_];
  }

  bool is_dark(int x, int y, const Suspects& suspects) const {
    const Ray ray = shadows_.camera_.ray_through({x + 0.5, y + 0.5});
    return ray.direction.y <= -1e-9 && shadows_.casters_.shade(landing(ray), suspects);
  }

  BoxSight sight_of(const PixelBox& box) const {
    const std::array<Ray, 4> rays = corner_rays(shadows_.camera_, box);
    if (std::ranges::all_of(rays, [](const Ray& ray) { return ray.direction.y >= 0; }))
      return {ShadowCasters::Cover::none};
    ShadowCasters::Patch patch;
    for (std::size_t i = 0; i < rays.size(); ++i) {
      if (rays[i].direction.y > -1e-6) return {};
      patch.corners[i] = landing(rays[i]);
    }
    return {.patch = patch};
  }

 private:
  Vec3 landing(const Ray& ray) const {
    return ray.origin + ray.direction * ((ground_ - ray.origin.y) / ray.direction.y);
  }

  const Shadows& shadows_;
  double ground_;
  int side_;
  std::uint16_t* counts_;
};

Shadows::Shadows(const Scene& scene, const Camera& camera)
    : scene_(scene),
      camera_(camera),
      toward_light_(unit_or_zero(scene.light.direction) * camera.rotation),
      casters_(scene, toward_light_, camera.target) {}

void Shadows::cast_on_model(Frame& frame) const {
  const std::size_t rows = (camera_.size.height + shadow_tile_side - 1) / shadow_tile_side;
  for_tasks(rows, [&](std::size_t row, std::size_t /*worker*/) {
    FaceReceiver receiver(*this, frame);
    std::vector<TaggedBox> boxes;
    for_shadow_tiles(camera_.size, shadow_tile_side, row, [&](const PixelBox& tile) {
      find_tagged_boxes(frame.buffers().visibility, tile, boxes);
      for (const TaggedBox& shown : boxes) {
        if (receiver.become(shown)) cast_into_box(casters_, receiver, shown.box, {});
      }
    });
  });
}

std::vector<std::uint16_t> Shadows::on_ground(double ground, int side) const {
  std::vector<std::uint16_t> counts(camera_.size.area() / side / side);
  const Ray middle = camera_.ray_through(Vec2(camera_.size.width, camera_.size.height) / 2.0);
  const bool is_perspective = camera_.projection == Projection::perspective;
  if (toward_light_.y <= 0 ||
      (is_perspective ? middle.origin.y <= ground : middle.direction.y > -1e-9))
    return counts;
  // Whole squares, so that no two threads count in one.
  const int tile_side = shadow_tile_side * side;
  const std::size_t rows = (camera_.size.height + tile_side - 1) / tile_side;
  for_tasks(rows, [&](std::size_t row, std::size_t /*worker*/) {
    GroundReceiver receiver(*this, ground, side, counts.data());
    for_shadow_tiles(camera_.size, tile_side, row,
                     [&](const PixelBox& tile) { cast_into_box(casters_, receiver, tile, {}); });
  });
  return counts;
}

}  // namespace ved::render
