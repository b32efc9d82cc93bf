#include "target/fit/mending.hpp"

#include <numbers>

#include "target/fit/scaling.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/tidy.hpp"

// One cure can cause another flaw, and renumbers the mesh. So each round checks anew, and cures
// one finding of each object. A flaw that keeps coming back gets a blunter cure.
#include "ved/geometry/polygon.hpp"

namespace ved::fit {
namespace {

constexpr int most_rounds = 40;
constexpr int gentle_tries = 2;

/// Splits faces into fewer pieces than triangles would be.
void split_faces(Mesh& mesh, const ops::Polygons& faces, Progress* progress) {
  if (!std::ranges::all_of(faces, [&](PolygonId id) { return is_convex({mesh, id}); })) {
    ops::split_concave(mesh, faces, progress);
    return;
  }
  ops::halve_faces(mesh, faces, progress);
}

bool is_thinner_than(const Outline& outline, double width) {
  double longest = 0;
  for (std::size_t i = 0; i < outline.size(); ++i)
    longest = std::max(longest, glm::distance(outline[i], outline[outline.next(i)]));
  return glm::length(area_vector(outline)) <= width * longest / 2;
}

void cure_geometry(Mesh& mesh, const ops::Finding& finding, bool gently, Progress* progress) {
  if (finding.kind == ops::FindingKind::self_crossing ||
      (!gently && finding.kind == ops::FindingKind::repeated_dot)) {
    ops::triangulate(mesh, finding.polygons, progress);
  } else if (gently || finding.kind == ops::FindingKind::duplicate_polygon) {
    ops::apply_fix(mesh, finding, progress);
  } else if (finding.kind == ops::FindingKind::flipped_neighbor) {
    // No flipping orients a Moebius strip.
    ops::make_two_sided(mesh, finding.polygons, progress);
  } else {
    ops::erase_polygons(mesh, finding.polygons, ops::Orphans::erase, progress);
  }
}

/// `step` is the distance between two stored numbers.
void cure_rounding(Mesh& mesh, const TargetFinding& found, double step, bool gently,
                   Progress* progress) {
  const ops::Polygons& faces = found.finding.polygons;
  if (found.flaw == TargetFlaw::collapsed_dots) {
    ops::weld(mesh, found.finding.dots, step * std::numbers::sqrt3, progress);
  } else if (found.flaw == TargetFlaw::flattened || found.flaw == TargetFlaw::flipped) {
    ops::Polygons thin = faces;
    std::erase_if(thin, [&](PolygonId id) { return !is_thinner_than({mesh, id}, 4 * step); });
    if (thin.empty()) return split_faces(mesh, faces, progress);
    // Closing a short side leaves no crack. Nor does erasing, once the dots are rounded.
    const std::size_t before = mesh.dot_count();
    if (gently) ops::weld(mesh, ops::dots_of(mesh, thin), 2 * step, progress);
    if (mesh.dot_count() == before) ops::erase_polygons(mesh, thin, ops::Orphans::erase, progress);
  } else if (found.flaw == TargetFlaw::wrong_first_corners) {
    const Mesh before = mesh;
    if (gently) ops::choose_first_corners(mesh, faces, progress);
    if (mesh == before) split_faces(mesh, faces, progress);
  } else if (gently || found.flaw == TargetFlaw::over_budget) {
    split_faces(mesh, faces, progress);
  } else {
    ops::triangulate(mesh, faces, progress);
  }
}

class Mender {
 public:
  explicit Mender(Draft draft) : draft_(std::move(draft)) {}

  Draft mended() && {
    mend_geometry();
    draft_ = with_best_scale(std::move(draft_));
    for (int round = 0; round < most_rounds && cure_one_rounding_flaw_each(); ++round)
      mend_geometry();
    for (const auto& [kind, count] : cured_) {
      draft_.done.push_back(fmt::format("mended {} ({})", counted(count, "flaw"), kind));
    }
    return std::move(draft_);
  }

 private:
  /// Counts a try at a kind of flaw, and tells whether it is still an early one.
  bool note_try(ObjectId object, std::string_view kind, const ops::Finding& finding) {
    const int tries = ++tries_[{object, kind}];
    if (tries == 1) cured_[kind] += finding.dots.size() + finding.polygons.size();
    return tries <= gentle_tries;
  }

  void mend_geometry() {
    for (const ObjectId id : draft_.scene.object_ids()) {
      Object& object = draft_.scene.objects[id];
      for (int round = 0; round < most_rounds; ++round) {
        const std::optional<ops::Finding> error = geometry_error(object, draft_.progress);
        if (!error) break;
        cure_geometry(object.mesh, *error,
                      note_try(id, name_of(ops::finding_kind_names, error->kind), *error),
                      draft_.progress);
      }
    }
  }

  bool cure_one_rounding_flaw_each() {
    const double step = std::ldexp(1 / scale_of(draft_), -draft_.target.settings.fraction_bits);
    ops::Marks changed(draft_.scene.objects.size());
    for (const TargetFinding& found : draft_.target_errors()) {
      if (!found.object.valid() || found.flaw == TargetFlaw::overflow || changed[found.object])
        continue;
      Mesh& mesh = draft_.scene.objects[found.object].mesh;
      const Mesh before = mesh;
      cure_rounding(mesh, found, step,
                    note_try(found.object, name_of(target_flaw_names, found.flaw), found.finding),
                    draft_.progress);
      changed[found.object] = static_cast<char>(mesh != before);
    }
    return std::ranges::count(changed, 1) > 0;
  }

  Draft draft_;
  std::map<std::pair<ObjectId, std::string_view>, int> tries_;
  std::map<std::string_view, std::size_t> cured_;
};

}  // namespace

Draft mended(Draft draft) { return Mender(std::move(draft)).mended(); }

}  // namespace ved::fit
