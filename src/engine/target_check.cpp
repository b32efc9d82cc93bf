#include "ved/engine/target_check.hpp"

#include <algorithm>
#include <tuple>

#include "engine/export/tables.hpp"
#include "ved/model/plain.hpp"
#include "ved/model/text.hpp"

namespace ved {
namespace {

/// Rounding warps nearly every slanted quad a little. From here on it shows.
constexpr double visible_warp = 0.02;

/// Cosine of the angle by which a normal may be off before its shade is visibly wrong: 8 degrees.
constexpr double same_direction = 0.99;

/// The flaws of one object, under the numbers of its whole mesh.
class RoundingCheck {
 public:
  RoundingCheck(const Object& object, const Target& target, const ExportSettings& settings)
      : target_(target),
        plain_(object),
        exact_(plain_.mesh),
        stored_(store_model(exact_, settings)) {}

  void add_findings(ObjectId object, std::vector<TargetFinding>& findings) const {
    const auto add = [&](TargetFlaw flaw, ops::Finding finding) {
      if (!finding.message.empty()) findings.push_back({flaw, object, std::move(finding)});
    };
    const NumberRange range = coordinate_range(target_.settings);
    add(TargetFlaw::overflow,
        dots_finding(overflowing_dots(), fmt::format("outside {} to {}", range.min, range.max)));
    add(TargetFlaw::collapsed_dots, dots_finding(collapsed_dots(), "collapsed by rounding"));
    for (const auto& [flaw, what] :
         {std::pair{TargetFlaw::flattened, "left without area by rounding"},
          {TargetFlaw::flipped, "flipped by rounding"},
          {TargetFlaw::turned_concave, "turned concave by rounding"},
          {TargetFlaw::turned_warped, "warped by rounding"}}) {
      const auto has_flaw = [this, wanted = flaw](PolygonId id) { return damage_to(id) == wanted; };
      add(flaw, polygons_finding(ids_where<PolygonId>(exact_.polygon_count(), has_flaw), what));
    }
    add(TargetFlaw::wrong_first_corners,
        polygons_finding(sources_where(starts_wrongly),
                         "whose first three corners give the wrong normal"));
    if (target_.convex) {
      const auto is_concave = [](const Outline& outline) { return !is_convex(outline); };
      add(TargetFlaw::not_convex, polygons_finding(sources_where(is_concave),
                                                   "that the target cannot fill, being concave"));
    }
    if (const auto most = target_.budgets.corners) {
      const auto has_too_many = [&](const Outline& outline) { return outline.size() > *most; };
      add(TargetFlaw::over_budget,
          polygons_finding(sources_where(has_too_many),
                           fmt::format("over the budget of {} corners", *most)));
    }
  }

 private:
  static bool starts_wrongly(const Outline& outline) {
    const Vec3 normal = unit_normal(outline);
    if (outline.size() < 4 || normal == Vec3(0)) return false;
    const Vec3 first = unit_or_zero(glm::cross(outline[1] - outline[0], outline[2] - outline[0]));
    // A polygon that was modeled warped has no one right normal, only a right side.
    return glm::dot(first, normal) <= (warp(outline) > visible_warp ? 0 : same_direction);
  }

  ops::Dots overflowing_dots() const {
    const NumberRange range = coordinate_range(target_.settings);
    return ids_where<DotId>(exact_.dot_count(), [&](DotId dot) {
      const Vec3 place = target_.settings.axes * stored_.mesh.dots[dot];
      return !range.holds(place.x) || !range.holds(place.y) || !range.holds(place.z);
    });
  }

  /// Dots that were apart, and now share a place.
  ops::Dots collapsed_dots() const {
    const auto place = [&](DotId dot) {
      const Vec3& at = stored_.mesh.dots[dot];
      return std::tie(at.x, at.y, at.z);
    };
    ops::Dots dots = ids_where<DotId>(exact_.dot_count(), [](DotId) { return true; });
    std::sort(dots.begin(), dots.end(), [&](DotId a, DotId b) { return place(a) < place(b); });
    ops::Dots collapsed;
    for (auto first = dots.begin(), end = first; first != dots.end(); first = end) {
      end = std::find_if(first, dots.end(), [&](DotId dot) { return place(dot) != place(*first); });
      const auto was_apart = [&](DotId dot) {
        return glm::distance(exact_.dots[dot], exact_.dots[*first]) * stored_.steps_per_unit > 1e-6;
      };
      if (std::any_of(first, end, was_apart)) collapsed.insert(collapsed.end(), first, end);
    }
    return collapsed;
  }

  /// The worst that rounding does to a polygon.
  std::optional<TargetFlaw> damage_to(PolygonId id) const {
    const Outline before(exact_, id);
    const Outline after(stored_.mesh.dots.span(), before.corners);
    if (area_vector(before) == Vec3(0)) return std::nullopt;
    if (area_vector(after) == Vec3(0)) return TargetFlaw::flattened;
    if (glm::dot(area_vector(before), area_vector(after)) <= 0) return TargetFlaw::flipped;
    if (target_.settings.shapes == Shapes::triangles) return std::nullopt;
    if (is_convex(before) && !is_convex(after)) return TargetFlaw::turned_concave;
    if (warp(after) > warp(before) + visible_warp) return TargetFlaw::turned_warped;
    return std::nullopt;
  }

  /// The polygons with a part that passes `test` as it is exported.
  template <class Test>
  ops::Polygons sources_where(const Test& test) const {
    ops::Polygons polygons;
    for (const PolygonId id : stored_.mesh.polygon_ids()) {
      if (test(Outline(stored_.mesh, id))) polygons.push_back(stored_.sources[id]);
    }
    return polygons;
  }

  /// Renumbers the elements as the object's own, and returns "2 dots WHAT: 4, 7".
  template <class Ids>
  static std::string listed(Ids& ids, const Ids& own, std::string_view noun,
                            std::string_view what) {
    constexpr std::size_t shown = 8;
    if (ids.empty()) return {};
    for (auto& id : ids) id = own[id];
    ids = ops::sorted(std::move(ids));
    std::string text = fmt::format("{} {}:", counted(ids.size(), noun), what);
    for (std::size_t i = 0; i < std::min(ids.size(), shown); ++i) {
      text += fmt::format("{} {}", i > 0 ? "," : "", ids[i].value);
    }
    return ids.size() > shown ? fmt::format("{} and {} more", text, with_commas(ids.size() - shown))
                              : text;
  }

  ops::Finding dots_finding(ops::Dots dots, std::string_view what) const {
    ops::Finding finding{.severity = ops::Severity::error, .dots = std::move(dots)};
    finding.message = listed(finding.dots, plain_.stored_dots, "dot", what);
    return finding;
  }

  ops::Finding polygons_finding(ops::Polygons polygons, std::string_view what) const {
    ops::Finding finding{.severity = ops::Severity::error, .polygons = std::move(polygons)};
    finding.message = listed(finding.polygons, plain_.stored_polygons, "polygon", what);
    return finding;
  }

  const Target& target_;
  PlainMesh plain_;
  const Mesh& exact_;
  StoredModel stored_;
};

constexpr std::string_view corners_label = "corners per polygon";

std::vector<BudgetMeter> meters_of(WordTables& tables, const Budgets& budgets) {
  const Mesh& mesh = tables.model().mesh;
  std::size_t corners = 0;
  for (const PolygonId id : mesh.polygon_ids())
    corners = std::max(corners, mesh.polygon(id).size());
  std::size_t words = 0;
  for (const TableId id : tables.chosen()) words += tables[id].words.size();
  return {{"dots", mesh.dot_count(), budgets.dots},
          {"polygons", mesh.polygon_count(), budgets.polygons},
          {corners_label, corners, budgets.corners},
          {"bytes", words * tables.settings().word_bits / 8, budgets.bytes}};
}

}  // namespace

std::vector<BudgetMeter> budget_meters(const Scene& scene, const Target& target,
                                       Progress* progress) {
  const Mesh merged = merged_mesh(exported_part(scene, target.settings));
  const StoredModel model = store_model(merged, target.settings, progress);
  WordTables tables(model, scene.palette, target.settings);
  return meters_of(tables, target.budgets);
}

std::vector<TargetFinding> check_for_target(const Scene& scene, const Target& target,
                                            Progress* progress) {
  const Scene part = exported_part(scene, target.settings);
  ExportSettings settings = target.settings;
  settings.first_index = chosen_first_index(settings, load_template(settings.template_name));
  const StoredModel model = store_model(merged_mesh(part), settings, progress);

  // One scale serves all objects, and the cuts of a BSP tree are not the user's to mend.
  ExportSettings per_object = settings;
  per_object.scale = model.scale;
  per_object.tables.reset();
  if (settings.has(TableKind::bsp)) per_object.shapes = std::max(settings.shapes, Shapes::convex);
  std::vector<TargetFinding> findings;
  for (const ObjectId object : part.object_ids()) {
    report(progress, 1.0 * object / part.objects.size());
    RoundingCheck(part.objects[object], target, per_object).add_findings(object, findings);
  }

  const auto add = [&](TargetFlaw flaw, ops::Severity severity, std::string message) {
    findings.push_back({flaw, {}, {.severity = severity, .message = std::move(message)}});
  };
  WordTables tables(model, scene.palette, settings);
  for (const TableId id : tables.chosen()) {
    if (id == TableId::dots || tables[id].misfit.empty()) continue;
    add(TargetFlaw::overflow, ops::Severity::error, tables[id].misfit);
  }
  for (const BudgetMeter& meter : meters_of(tables, target.budgets)) {
    if (!meter.broken() || meter.label == corners_label) continue;
    add(TargetFlaw::over_budget, ops::Severity::error,
        fmt::format("{} {}, over the budget of {}", with_commas(meter.used), meter.label,
                    with_commas(meter.limit.value_or(0))));
  }
  if (const auto note = scale_note(model, settings))
    add(TargetFlaw::scaled, ops::Severity::remark, *note);
  return findings;
}

}  // namespace ved
