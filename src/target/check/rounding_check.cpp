#include "target/check/rounding_check.hpp"

#include <algorithm>
#include <tuple>

#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"

namespace ved {
namespace {

/// Rounding warps nearly every slanted quad a little. From here on it shows.
constexpr double visible_warp = 0.02;

/// Cosine of the angle by which a normal may be off before its shade is visibly wrong: 8 degrees.
constexpr double same_direction = 0.99;

/// The flaws of one object, under the numbers of its whole mesh.
class RoundingCheck {
 public:
  RoundingCheck(const Object& object, const Poses& poses, const Target& target,
                const ExportSettings& settings, Progress* progress)
      : target_(target),
        progress_(progress),
        plain_(object),
        exact_(plain_.mesh),
        stored_(store_poses(exact_, poses, settings, progress)) {}

  void add_findings(ObjectId object, std::vector<TargetFinding>& findings) const {
    // `find` gives one frame's dots or polygons with the flaw.
    const auto add = [&](TargetFlaw flaw, std::string_view what, const auto& find) {
      decltype(find(stored_.frames[0])) all;
      std::optional<std::size_t> first;
      for (std::size_t frame = 0; frame < stored_.frames.size(); ++frame) {
        const auto found = find(stored_.frames[frame]);
        all.insert(all.end(), found.begin(), found.end());
        if (!first && !found.empty()) first = frame;
      }
      if (!first) return;
      findings.push_back({flaw, object, finding_of(std::move(all), what)});
      if (stored_.frames.size() > 1)
        findings.back().finding.message += fmt::format(" (first in frame {})", *first);
    };
    const auto add_pieces = [&](TargetFlaw flaw, std::string_view what, const auto& test) {
      add(flaw, what, [&](const StoredFrame& frame) { return sources_where(frame, test); });
    };
    const NumberRange range = coordinate_range(target_.settings);
    add(TargetFlaw::overflow, fmt::format("outside {} to {}", range.min, range.max),
        [&](const StoredFrame& frame) { return overflowing_dots(frame); });
    add(TargetFlaw::collapsed_dots, "collapsed by rounding",
        [&](const StoredFrame& frame) { return collapsed_dots(frame); });
    for (const auto& [flaw, what] :
         {std::pair{TargetFlaw::flattened, "left without area by rounding"},
          {TargetFlaw::flipped, "flipped by rounding"},
          {TargetFlaw::turned_concave, "turned concave by rounding"},
          {TargetFlaw::turned_warped, "warped by rounding"}}) {
      add(flaw, what, [this, wanted = flaw](const StoredFrame& frame) {
        return ids_where<PolygonId>(exact_.polygon_count(),
                                    [&](PolygonId id) { return damage_to(frame, id) == wanted; });
      });
    }
    add_pieces(TargetFlaw::wrong_first_corners, "whose first three corners give the wrong normal",
               starts_wrongly);
    if (target_.convex) {
      add_pieces(TargetFlaw::not_convex, "that the target cannot fill, being concave",
                 [](const Outline& outline) { return !is_convex(outline); });
    }
    if (const auto most = target_.budgets.corners) {
      add_pieces(TargetFlaw::over_budget, fmt::format("over the budget of {} corners", *most),
                 [&](const Outline& outline) { return outline.size() > *most; });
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

  ops::Dots overflowing_dots(const StoredFrame& frame) const {
    const NumberRange range = coordinate_range(target_.settings);
    return ids_where<DotId>(exact_.dot_count(), [&](DotId dot) {
      const Vec3 place = target_.settings.axes * frame.dots[dot];
      return !range.holds(place.x) || !range.holds(place.y) || !range.holds(place.z);
    });
  }

  /// Dots that were apart, and now share a place.
  ops::Dots collapsed_dots(const StoredFrame& frame) const {
    const auto place = [&](DotId dot) {
      const Vec3& at = frame.dots[dot];
      return std::tie(at.x, at.y, at.z);
    };
    ops::Dots dots = ids_where<DotId>(exact_.dot_count(), [](DotId) { return true; });
    std::sort(dots.begin(), dots.end(),
              checking([&](DotId a, DotId b) { return place(a) < place(b); }, progress_));
    ops::Dots collapsed;
    for (auto first = dots.begin(), end = first; first != dots.end(); first = end) {
      end = std::find_if(first, dots.end(), [&](DotId dot) { return place(dot) != place(*first); });
      const auto was_apart = [&](DotId dot) {
        return glm::distance(frame.exact_dots[dot], frame.exact_dots[*first]) *
                   stored_.steps_per_unit >
               1e-6;
      };
      if (std::any_of(first, end, was_apart)) collapsed.insert(collapsed.end(), first, end);
    }
    return collapsed;
  }

  /// The worst that rounding does to a polygon.
  std::optional<TargetFlaw> damage_to(const StoredFrame& frame, PolygonId id) const {
    stop_if_canceled(progress_);
    const Outline before(frame.exact_dots.span(), exact_.polygon(id));
    const Outline after(frame.dots.span(), before.corners);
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
  ops::Polygons sources_where(const StoredFrame& frame, const Test& test) const {
    ops::Polygons polygons;
    for (const PolygonId id : watched(stored_.mesh.polygon_ids(), progress_)) {
      if (test(Outline(frame.dots.span(), stored_.mesh.polygon(id))))
        polygons.push_back(stored_.sources[id]);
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

  ops::Finding finding_of(ops::Dots dots, std::string_view what) const {
    ops::Finding finding{.severity = ops::Severity::error, .dots = std::move(dots)};
    finding.message = listed(finding.dots, plain_.stored_dots, "dot", what);
    return finding;
  }

  ops::Finding finding_of(ops::Polygons polygons, std::string_view what) const {
    ops::Finding finding{.severity = ops::Severity::error, .polygons = std::move(polygons)};
    finding.message = listed(finding.polygons, plain_.stored_polygons, "polygon", what);
    return finding;
  }

  const Target& target_;
  const Progress* progress_;
  BakedMesh plain_;
  const Mesh& exact_;
  StoredModel stored_;
};

}  // namespace

void check_rounding(const Scene& scene, ObjectId object, const Poses& poses, const Target& target,
                    const ExportSettings& settings, std::vector<TargetFinding>& findings,
                    Progress* progress) {
  RoundingCheck(scene.objects[object], poses, target, settings, progress)
      .add_findings(object, findings);
}

}  // namespace ved
