#include "io/scene_checks.hpp"

#include <set>

#include "io/streams/encoding.hpp"
#include "ved/base/error_context.hpp"
#include "ved/base/text.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/instances.hpp"

namespace ved::io {
namespace {

void require_share(double value, std::string_view name) {
  if (value >= 0 && value <= 1) return;
  fail("{} must be from 0 to 1, not {}", name, value);
}

}  // namespace

void require_object_count(std::size_t count) {
  if (count <= max_objects) return;
  fail("{} would pass the limit of {}", counted(count, "object"), with_commas(max_objects));
}

void require_color_count(std::size_t count) {
  if (count == 0) fail("the palette has no colors");
  if (count <= max_colors) return;
  fail("{} would pass the limit of {}", counted(count, "color"), with_commas(max_colors));
}

void require_valid(const Light& light) {
  if (!within_limits(light.direction) || light.direction == Vec3(0)) {
    fail("the light's direction cannot be {}", to_text(light.direction));
  }
  require_share(light.ambient, "the light's ambient");
  require_share(light.maximum, "the light's maximum");
}

void require_valid(const Object& object) {
  naming_place([&] { return "object " + excerpt(object.name); },
               [&] {
                 validate(object.mesh);
                 if (object.mirror && !within_limits(Vec3(object.mirror->at))) {
                   fail("the mirror cannot be at {}", object.mirror->at);
                 }
               });
}

void require_valid(const std::vector<ReferenceImage>& references) {
  std::set<Side> sides;
  for (const ReferenceImage& image : references) {
    if (!sides.insert(image.side).second) {
      fail("the {} view has two reference images", name_of(side_names, image.side));
    }
    if (!within_limits(Vec3(image.center, image.height)) || image.height <= 0) {
      fail("a reference image needs a height above 0, and a place within {:g} of zero",
           max_coordinate);
    }
    require_share(image.opacity, "a reference image's opacity");
  }
}

void require_valid(const Scene& scene) {
  require_object_count(scene.objects.size());
  require_color_count(scene.palette.size());
  require_within_limits(scene.counts());
  require_valid(scene.light);
  validate(scene.look);
  require_valid(scene.references);
  for (const Object& object : scene.objects) require_valid(object);
  validate_animation(scene);
  validate_instances(scene);
}

}  // namespace ved::io
