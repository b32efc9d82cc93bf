#include "ved/model/tracked_bounds.hpp"

#include "ved/model/evaluation.hpp"

namespace ved {

void TrackedBounds::measure(const Object& object, const Object& old, Measured& measured) {
  constexpr std::size_t page_size = 256;
  const SharedArray<Vec3>& dots = object.mesh.dots;
  if (dots.same_as(old.mesh.dots) && object.placement == old.placement && occur_alike(object, old))
    return;
  if (object.placement) {
    measured = {.all = evaluated_bounds(object, dots.span(), true)};
    return;
  }
  Runs stale = dots.changes_since(measured.pages.empty() ? SharedArray<Vec3>() : old.mesh.dots);
  if (!dots.empty() && dots.size() < old.mesh.dot_count())
    stale.push_back({dots.size() - 1, dots.size()});
  measured.pages.resize((dots.size() + page_size - 1) / page_size);
  std::size_t page = 0;
  for (const Run& run : stale) {
    for (page = std::max(page, run.first / page_size); page * page_size < run.end; ++page) {
      Bounds box;
      for (const Vec3& dot :
           dots.span({page * page_size, std::min((page + 1) * page_size, dots.size())}))
        box.add(dot);
      measured.pages[page] = box;
    }
  }
  measured.all = {};
  for (const Bounds& box : measured.pages) measured.all.add(box);
  if (!dots.empty())
    measured.all = evaluated_bounds(object, std::array{measured.all.min, measured.all.max}, true);
}

Bounds TrackedBounds::of(const Scene& scene) {
  const std::vector<ObjectChange> changes = changed_objects(objects_, scene.objects);
  if (changes.empty() && objects_.size() == scene.objects.size()) return all_;
  // Empty meanwhile, so that running out of memory leaves them valid.
  const Objects before = std::exchange(objects_, {});
  std::vector<Measured> measured = std::exchange(measured_, {});
  all_ = {};
  std::vector<Measured> changed;
  const Object none;
  for (const auto [id, source] : changes) {
    changed.push_back(source.valid() ? std::move(measured[source]) : Measured());
    measure(scene.objects[id], source.valid() ? before[source] : none, changed.back());
  }
  measured.resize(scene.objects.size());
  for (std::size_t i = 0; i < changes.size(); ++i) measured[changes[i].id] = std::move(changed[i]);
  objects_ = scene.objects;
  measured_ = std::move(measured);
  for (const Measured& object : measured_) all_.add(object.all);
  for (const Bounds& shown : instance_bounds(scene)) all_.add(shown);
  return all_;
}

}  // namespace ved
