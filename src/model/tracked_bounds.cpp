#include "ved/model/tracked_bounds.hpp"

#include "ved/model/placed.hpp"

namespace ved {

Bounds TrackedBounds::of(const Scene& scene) {
  std::vector<Seen> last = std::exchange(objects_, {});
  for (const ObjectId old : predecessors(scene_, scene))
    objects_.push_back(old.valid() ? std::move(last[old]) : Seen());
  // Only the keys, as a whole copy would keep the arrays from being edited in place.
  scene_.objects.resize(scene.objects.size());
  for (const ObjectId id : scene.object_ids()) scene_.objects[id].key = scene.objects[id].key;
  Bounds box;
  for (const ObjectId id : scene.object_ids()) {
    const Object& object = scene.objects[id];
    const SharedArray<Vec3>& dots = object.mesh.dots;
    if (object.placement) {
      Placed& placed = objects_[id].placed;
      if (!dots.same_as(placed.dots) || placed.by != object.placement ||
          placed.mirror != object.mirror)
        placed = {dots, object.placement, object.mirror, seen_bounds(object, dots.span(), true)};
      box.add(placed.all);
      continue;
    }
    Seen& seen = objects_[id];
    seen.placed = {};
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
