#include "ved/model/tracked_bounds.hpp"

namespace ved {

Bounds TrackedBounds::of(const Scene& scene) {
  objects_.resize(scene.objects.size());
  Bounds box;
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    const SharedArray<Vec3>& dots = object.mesh.dots;
    Seen& seen = objects_[id];
    if (!dots.same_as(seen.dots)) {
      seen.pages.resize(dots.page_count());
      seen.all = {};
      for (std::size_t page = 0; page < seen.pages.size(); ++page) {
        if (dots.size() != seen.dots.size() || !dots.same_page(seen.dots, page)) {
          seen.pages[page] = {};
          for (const Vec3& position : dots.page(page)) seen.pages[page].add(position);
        }
        seen.all.add(seen.pages[page]);
      }
      seen.dots = dots;
    }
    box.add(object.mirror ? object.mirror->with_image(seen.all) : seen.all);
  }
  return box;
}

}  // namespace ved
