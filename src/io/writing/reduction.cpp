#include "io/writing/reduction.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "io/animation/rotations.hpp"
#include "io/color/colors.hpp"
#include "io/formats/gltf/glb_instances.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/shades.hpp"
#include "ved/model/skin.hpp"
#include "ved/model/staging.hpp"
#include "ved/ops/elements.hpp"

namespace ved::io {
namespace {

template <class Test>
std::size_t count_objects(const Scene& scene, const Test& test) {
  return std::count_if(scene.objects.begin(), scene.objects.end(), test);
}

template <class Test>
std::size_t count_by_corners(const Scene& scene, const Test& test) {
  std::size_t count = 0;
  for (const Object& object : scene.objects) {
    for (const PolygonId id : object.mesh.polygon_ids()) {
      if (test(object.mesh.polygon(id).size())) ++count;
    }
  }
  return count;
}

std::size_t count_loose_dots(const Scene& scene) {
  std::size_t count = 0;
  for (const Object& object : scene.objects) {
    const ops::Marks used = ops::used_dots(object.mesh);
    count += std::count(used.begin(), used.end(), 0);
  }
  return count;
}

/// A float is good for seven digits, which shows only in a small model far from the origin.
bool floats_would_show(const Scene& scene) {
  const double tolerance = glm::length(bounds(scene).size()) * 1e-6;
  return count_objects(scene, [&](const Object& object) {
           return std::any_of(
               object.mesh.dots.begin(), object.mesh.dots.end(),
               [&](const Vec3& dot) { return glm::distance(dot, as_floats(dot)) > tolerance; });
         }) > 0;
}

/// Adds "3 NOUNs are FATE", unless there are none.
void note_count(Notes& losses, std::size_t count, std::string_view noun, std::string_view fate) {
  if (count == 0) return;
  losses.push_back(fmt::format("{} {} {}", counted(count, noun), count == 1 ? "is" : "are", fate));
}

void note_document_losses(const Scene& scene, Notes& losses) {
  note_count(losses, count_objects(scene, [](const Object& object) { return object.hidden; }),
             "hidden object", "written as visible");
  std::size_t hidden = 0;
  for (const Object& object : scene.objects)
    hidden += std::ranges::count_if(object.mesh.styles, &Style::hidden);
  note_count(losses, hidden, "hidden polygon", "written as visible");
  note_count(losses, scene.references.size(), "reference image", "left out");
  Light light = scene.light;
  light.full_front = studio_light.full_front;
  if (scene.light != Light() && light != studio_light) losses.emplace_back("the light is not kept");
  if (scene.look != StudioLook()) losses.emplace_back("the studio look is not kept");
  if (std::ranges::any_of(scene.palette.ramps, &Ramp::glows))
    losses.emplace_back("colors no longer glow");
  if (scene.background) losses.emplace_back("the background color is not kept");
  if (!scene.target.empty()) losses.emplace_back("the target is not kept");
  if (!scene.export_settings.empty()) losses.emplace_back("the export settings are not kept");
}

void leave_out_animation(Scene& scene, Notes& losses) {
  note_count(losses, scene.clips.size(), "animation clip", "left out");
  scene.clips.clear();
  note_count(losses, joints_in(scene).size(), "joint", "left out");
  note_count(losses, cameras_in(scene).size(), "camera", "left out");
  scene.objects.erase_if([](const Object& object) {
    return (object.rig.is_joint || object.rig.lens) && object.mesh.dots.empty();
  });
  std::size_t shapes = 0;
  bool has_joints = false;
  for (Object& object : scene.objects) {
    shapes += std::exchange(object.mesh.edit_shapes(), {}).size();
    set_skin(object.mesh, {});
    object.rig.motions.clear();
    has_joints |= std::exchange(object.rig, {}) != Rig();
  }
  note_count(losses, shapes, "shape key", "left out");
  if (has_joints) losses.emplace_back("parents and pivots are not kept");
}

/// What a format with clips of moving nodes still cannot hold.
void note_staging_losses(const Scene& scene, Notes& losses) {
  const auto has_scene_keys = [](const Clip& clip) { return !clip.keys.empty(); };
  if (std::ranges::any_of(scene.clips, has_scene_keys))
    losses.emplace_back("keys for colors, the light, the background and fades are left out");
  const auto has_keys = [](const Object& object, auto track) {
    return std::ranges::any_of(object.rig.motions,
                               [&](const auto& entry) { return !(entry.second.*track).empty(); });
  };
  if (count_objects(scene, [&](const Object& one) { return has_keys(one, &Motion::zoom); }) > 0)
    losses.emplace_back("cameras keep their field of view at rest, and do not zoom");
  if (count_objects(scene, [&](const Object& one) { return has_keys(one, &Motion::visible); }) >
      0) {
    losses.emplace_back(
        "keys that hide an object shrink it to nothing instead, which leaves a skin in sight "
        "unless its joints are its children");
  }
  if (count_objects(scene, [&](const Object& one) { return has_keys(one, &Motion::cut); }) > 1) {
    losses.emplace_back(
        "the cuts become one more camera, Cuts, which has the first camera's field of view");
  }
}

/// Applies a linear map to every place and offset that an object has.
template <class Map>
void map_vectors(Object& object, const Map& map) {
  for (Vec3& dot : object.mesh.dots.edit()) dot = map(dot);
  if (!object.mesh.layers.empty()) object.mesh.layers.map_vectors(ops::all_dots(object.mesh), map);
  if (object.rig.pivot) object.rig.pivot = map(*object.rig.pivot);
  for (auto& [clip, motion] : object.rig.motions) {
    for (Key<Vec3>& key : motion.move.edit()) key.value = map(key.value);
  }
}

void note_geometry_losses(const Scene& scene, const Holds& holds, Notes& losses) {
  if (!holds.polygons) {
    note_count(losses, count_by_corners(scene, [](std::size_t corners) { return corners > 3; }),
               "polygon", "split into triangles");
    const Counts counts = scene.counts();
    if (counts.corners > max_polygons + 2 * counts.polygons) {
      losses.emplace_back("the file will have too many triangles for ved to open it again");
    }
  }
  if (!holds.lines) {
    note_count(losses, count_by_corners(scene, [](std::size_t corners) { return corners == 2; }),
               "line", "left out");
    note_count(losses, count_by_corners(scene, [](std::size_t corners) { return corners == 1; }),
               "point", "left out");
  }
  if (!holds.loose_dots) note_count(losses, count_loose_dots(scene), "loose dot", "left out");
  if (!holds.doubles && floats_would_show(scene)) {
    losses.emplace_back("coordinates are rounded to about seven digits");
  }
  if (!holds.colors && !is_all_plain(scene)) losses.emplace_back("colors are not kept");
}

bool color_numbers_come_back(const Scene& scene) {
  std::vector<ColorIndex> numbers;
  std::vector<Ramp> colors;
  std::vector<char> met(scene.palette.size());
  for (const Object& object : scene.objects) {
    for (const Style& style : object.mesh.styles) {
      if (std::cmp_not_equal(scene.palette.wrap(style.color), style.color)) return false;
      if (std::exchange(met[style.color], 1)) continue;
      numbers.push_back(style.color);
      colors.push_back({scene.palette[style.color].color, {}});
    }
  }
  Palette read = default_palette();
  Notes ignored;
  return add_to_palette(read, colors, ignored) == numbers;
}

}  // namespace

Vec3 as_floats(const Vec3& position) {
  // GCC 12's vectorizer drops a narrowing that is widened again, unless it is stored between.
  const auto narrow = [](double value) -> double {
    const volatile auto stored = static_cast<float>(value);
    return stored;
  };
  return {narrow(position.x), narrow(position.y), narrow(position.z)};
}

bool uses_animation(const Scene& scene) {
  return !scene.clips.empty() || std::ranges::any_of(scene.objects, [](const Object& object) {
    return object.rig != Rig() || !object.mesh.shapes().empty() || object.instance;
  });
}

void turn_up_axis(Scene& scene, Up to) {
  const Mat3 quarter = rotation_xyz({to == Up::z ? 90 : -90, 0, 0});
  for (Object& object : scene.objects) {
    // Subtracting from zero makes no negative zero.
    map_vectors(object, [&](const Vec3& at) {
      return to == Up::z ? Vec3(at.x, 0 - at.z, at.y) : Vec3(at.x, at.z, 0 - at.y);
    });
    if (auto& instance = object.instance)
      instance->transform = Affine{quarter} * instance->transform * Affine{glm::transpose(quarter)};
    Rig& rig = object.rig;
    if (rig != Rig()) rig.axes = angles_of(quarter * rotation_xyz(rig.axes));
  }
}

void scale_scene(Scene& scene, double factor) {
  if (!(factor > 0) || !std::isfinite(factor)) fail("the scale must be above 0, not {}", factor);
  for (Object& object : scene.objects) {
    map_vectors(object, [&](const Vec3& at) { return at * factor; });
    if (object.mirror) object.mirror->at *= factor;
    if (object.instance) object.instance->transform.offset *= factor;
    if (object.rig.lens) object.rig.lens->distance *= factor;
  }
  for (ReferenceImage& image : scene.references) {
    image.center *= factor;
    image.height *= factor;
  }
}

void reduce(Scene& scene, const Holds& holds, Notes& losses) {
  const std::size_t instances = instances_in(scene).size();
  scene = holds.instances ? with_instances_fit_for_gltf(std::move(scene))
                          : without_instances(std::move(scene));
  note_count(losses, instances - instances_in(scene).size(), "instance", "written out in full");
  note_document_losses(scene, losses);
  if (!holds.animation) leave_out_animation(scene, losses);
  note_staging_losses(scene, losses);
  note_count(losses, std::ranges::count(scene.clips, false, &Clip::loops), "clip",
             "no longer marked to play once");
  if (holds.objects) {
    scene = with_baked_meshes(std::move(scene));
    for (Object& object : scene.objects) object.hidden = false;
  } else {
    const std::size_t filled =
        count_objects(scene, [](const Object& object) { return !object.mesh.dots.empty(); });
    if (filled > 1) note_count(losses, filled, "object", "joined into one");
    const std::string name = scene.objects.size() == 1 ? scene.objects[0].name : "model";
    scene.objects = {{name, merged_mesh(scene)}};
  }
  note_geometry_losses(scene, holds, losses);
}

void note_mirror_loss(const Scene& scene, Notes& losses) {
  note_count(losses, count_objects(scene, [](const Object& object) { return object.mirror; }),
             "live mirror", "applied for good");
}

void note_palette_loss(const Scene& scene, Notes& losses) {
  // Reading the file gives the default palette and then the colors in use.
  const Palette classic = default_palette();
  const std::vector<ColorIndex> used = colors_in_use(scene);
  for (ColorIndex index = 0; std::cmp_less(index, scene.palette.size()); ++index) {
    const Ramp& ramp = scene.palette[index];
    const bool comes_back =
        std::binary_search(used.begin(), used.end(), index) || classic.find(ramp.color).has_value();
    if ((ramp.shadow == Rgb() || is_tinted(ramp)) && comes_back) continue;
    losses.emplace_back("the palette's shades and unused colors are not kept");
    break;
  }
  if (!color_numbers_come_back(scene))
    losses.emplace_back("the colors are kept, but not their numbers in the palette");
}

}  // namespace ved::io
