#include "target/fit/draft.hpp"

#include <algorithm>

#include "ved/ops/parts.hpp"
#include "ved/target/export.hpp"

namespace ved::fit {
namespace {

ColorIndex last_color(const Scene& scene) {
  std::size_t last = 0;
  for (const Object& object : scene.objects) {
    for (const Style& style : object.mesh.styles)
      last = std::max<std::size_t>(last, scene.palette.wrap(style.color));
  }
  return static_cast<ColorIndex>(last);
}

/// What is left of the export however far it is decimated: mostly the tables of its colors.
Scene with_one_polygon(const Draft& draft) {
  Scene least = draft.scene;
  bool has_one = false;
  for (const ObjectId id : draft.exported()) {
    Mesh& mesh = least.objects[id].mesh;
    const bool keeps_one = !has_one && mesh.polygon_count() > 0;
    Mesh rest = keeps_one ? ops::extract(mesh, {}, {PolygonId(0)}) : Mesh();
    // The table of ramps runs up to the last color in use.
    if (keeps_one) ops::set_color(rest, {PolygonId(0)}, last_color(draft.scene));
    rest.layers.follow({}, {&mesh.layers, 1}, rest.dot_count());
    mesh = std::move(rest);
    has_one = has_one || keeps_one;
  }
  return least;
}

}  // namespace

std::vector<ObjectId> Draft::exported() const {
  const Scene part = exported_part(scene, target.settings);
  return ids_where<ObjectId>(scene.objects.size(),
                             [&](ObjectId id) { return part.objects[id].mesh.dot_count() > 0; });
}

double Draft::load() const {
  constexpr double least_room = 0.01;
  stop_if_canceled(progress);
  const std::vector<BudgetMeter> overheads =
      budget_meters(with_one_polygon(*this), target, progress);
  // Splitting and scaling mend these two, and a smaller model does not.
  Target sizes = target;
  sizes.budgets.corners.reset();
  sizes.budgets.coordinate.reset();
  double fullest = 0;
  for (const BudgetMeter& meter : budget_meters(scene, sizes, progress)) {
    if (!meter.limit) continue;
    const auto limit = static_cast<double>(*meter.limit);
    const auto overhead = std::ranges::find(overheads, meter.label, &BudgetMeter::label);
    const double room =
        std::max(limit - (overhead == overheads.end() ? 0 : overhead->used), least_room * limit);
    fullest = std::max(fullest, 1 + (meter.used - limit) / room);
  }
  return fullest;
}

std::vector<TargetFinding> Draft::target_errors() const {
  stop_if_canceled(progress);
  std::vector<TargetFinding> errors = check_for_target(scene, target, progress);
  std::erase_if(errors, [](const TargetFinding& found) {
    return found.finding.severity != ops::Severity::error;
  });
  return errors;
}

std::string Draft::first_error() const {
  if (const auto errors = target_errors(); !errors.empty()) return errors[0].finding.message;
  for (const Object& object : scene.objects) {
    if (const auto error = geometry_error(object, progress)) return error->message;
  }
  return {};
}

std::optional<ops::Finding> geometry_error(const Object& object, Progress* progress) {
  std::vector<ops::Finding> findings = ops::check(object, progress);
  if (findings.empty() || findings[0].severity != ops::Severity::error) return std::nullopt;
  return std::move(findings[0]);
}

}  // namespace ved::fit
