#include "ved/target/target_check.hpp"

#include <algorithm>

#include "target/check/rounding_check.hpp"
#include "target/export/budgets.hpp"
#include "target/export/exported_part.hpp"
#include "target/export/filling.hpp"
#include "target/export/stored_scene.hpp"
#include "ved/model/instances.hpp"

namespace ved {
namespace {

std::vector<BudgetMeter> meters_of(WordTables& tables, const Scene& scene, const Budgets& budgets,
                                   Progress* progress) {
  std::vector<BudgetMeter> meters = table_meters(tables, budgets);
  if (!budgets.tokens && !budgets.characters) return meters;
  const Template layout = load_template(tables.settings().template_name);
  const auto fits = [&](TableId id) { return tables[id].misfit.empty(); };
  if (layout.is_lua() && !layout.is_exporter && std::ranges::all_of(tables.chosen(), fits))
    add_lua_meters(meters, filled_template(layout, tables, scene, "model", progress), budgets);
  return meters;
}

}  // namespace

std::vector<BudgetMeter> budget_meters(const Scene& scene, const Target& target,
                                       Progress* progress) {
  const ExportSettings settings =
      decided_for(load_template(target.settings.template_name), target.settings);
  const StoredModel model = store_scene(scene, settings, Ordering::skip, progress);
  WordTables tables(model, scene.palette, settings, progress);
  return meters_of(tables, scene, target.budgets, progress);
}

std::vector<TargetFinding> check_for_target(const Scene& scene, const Target& target,
                                            Progress* progress) {
  const Scene part = exported_part(scene, target.settings);
  const ExportSettings settings =
      decided_for(load_template(target.settings.template_name), target.settings);
  const StoredModel model = store_scene(scene, settings, Ordering::skip, Phase(progress, 0, 0.3));

  // One scale serves all objects, and the cuts of a BSP tree are not the user's to mend.
  ExportSettings per_object = settings;
  per_object.scale = model.scale;
  per_object.tables.reset();
  if (settings.has(TableKind::bsp)) per_object.shapes = std::max(settings.shapes, Shapes::convex);
  // Parts are rounded once, at rest.
  const std::vector<Poses> poses = poses_by_object(
      part, settings.moves_dots() ? exported_moments(part, settings) : std::vector{Moment()});
  std::vector<TargetFinding> findings;
  // What instances show has no elements to point at, so it is checked only for its range, below.
  for (const ObjectId object : scene.object_ids()) {
    const double share = 0.5 / scene.objects.size();
    check_rounding(part, object, poses[object], target, per_object, findings,
                   Phase(progress, 0.3 + share * object, 0.3 + share * (object + 1)));
  }

  const auto add = [&](TargetFlaw flaw, ops::Severity severity, std::string message) {
    findings.push_back({flaw, {}, {.severity = severity, .message = std::move(message)}});
  };
  WordTables tables(model, scene.palette, settings, progress);
  std::vector<TableId> checked = tables.chosen();
  if (!has_instances(scene))
    std::erase_if(checked,
                  [](TableId id) { return id == TableId::dots || id == TableId::frame_dots; });
  if (settings.moves_parts()) checked.push_back(TableId::frame_dots);
  for (const TableId id : checked) {
    if (!tables[id].misfit.empty())
      add(TargetFlaw::overflow, ops::Severity::error, tables[id].misfit);
  }
  for (const BudgetMeter& meter : meters_of(tables, scene, target.budgets, progress)) {
    if (meter.broken() && meter.label != corners_label)
      add(TargetFlaw::over_budget, ops::Severity::error, describe_excess(meter));
  }
  if (const auto note = scale_note(model, settings))
    add(TargetFlaw::scaled, ops::Severity::remark, *note);
  return findings;
}

}  // namespace ved
