#include "ved/target/face_order.hpp"

#include <numeric>

#include "ved/model/evaluation.hpp"
#include "ved/ops/parts.hpp"
#include "ved/render/shot.hpp"

namespace ved {
namespace {

/// Over views from all round: the pixels that differ from a depth buffer's if nothing is sorted.
std::size_t pixels_drawn_wrongly(Scene scene, const FaceOrder& order) {
  for (const ObjectId id : scene.object_ids()) {
    Mesh& mesh = scene.objects[id].mesh;
    mesh = ops::reordered(mesh, order[id]);
    // An OBJ hides nothing.
    for (Style& style : mesh.styles.edit()) style.visibility = Visibility::shown;
  }
  const PreparedScene prepared(scene);
  std::size_t wrong = 0;
  for (const double tilt : {-55, -15, 15, 55}) {
    for (int turn = 0; turn < 360; turn += 45) {
      ShotOptions options{.size = {160, 160}, .rotate = {tilt, 0, 0}, .threads = 1};
      const Camera camera = turned(turntable_camera(scene, options), turn + tilt);
      const Image right = take_shot(prepared, camera, options);
      options.sort = SortMode::listed;
      const Image listed = take_shot(prepared, camera, options);
      wrong += std::inner_product(right.pixels.begin(), right.pixels.end(), listed.pixels.begin(),
                                  0, std::plus(), std::not_equal_to());
    }
  }
  return wrong;
}

}  // namespace

FaceOrder keeping_draw_order(const Scene& scene, FaceOrder by_color) {
  constexpr std::size_t most_polygons_with_a_draw_order = 10'000;
  constexpr std::size_t stray_pixels = 16;
  if (baked_counts(scene).polygons > most_polygons_with_a_draw_order) return by_color;
  FaceOrder listed;
  for (const Object& object : scene.objects) listed.push_back(ops::all_polygons(object.mesh));
  const bool spoils =
      by_color != listed && pixels_drawn_wrongly(scene, by_color) >
                                8 * pixels_drawn_wrongly(scene, listed) + stray_pixels;
  return spoils ? listed : by_color;
}

}  // namespace ved
