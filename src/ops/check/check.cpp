#include "ved/ops/check.hpp"

#include <algorithm>

#include "ops/check/piercing.hpp"
#include "ops/solid/shells.hpp"
#include "ops/tidy/coincident.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::ops {
namespace {

struct KindInfo {
  Severity severity;
  std::string_view one;
  std::string_view many;
  std::string_view fix;
};

constexpr std::array<KindInfo, finding_kind_names.size()> kind_infos{{
    {Severity::error, "self-crossing polygon", "", ""},
    {Severity::error, "zero-area polygon", "", "Remove"},
    {Severity::error, "polygon uses a dot twice", "polygons use a dot twice", "Drop the repeats"},
    {Severity::error, "duplicate polygon", "", "Remove"},
    {Severity::error, "polygon is flipped against its neighbors",
     "polygons are flipped against their neighbors", "Flip"},
    {Severity::remark, "polygon of a closed shell faces inward",
     "polygons of a closed shell face inward", "Flip"},
    {Severity::remark, "polygon passes through another", "polygons pass through others", ""},
    {Severity::remark, "warped polygon", "", "Triangulate"},
    {Severity::remark, "concave polygon", "", "Split"},
    {Severity::remark, "duplicate dot", "", "Weld"},
    {Severity::remark, "loose dot", "", "Remove"},
    {Severity::remark, "non-manifold edge", "", ""},
    {Severity::remark, "open edge", "", ""},
}};

/// One finding of every kind, in the order of the kinds.
struct Survey {
  std::array<Finding, finding_kind_names.size()> findings;

  Finding& operator[](FindingKind kind) { return findings[static_cast<std::size_t>(kind)]; }
};

void survey_polygon(const Mesh& mesh, PolygonId id, Survey& survey) {
  const auto note = [&](FindingKind kind) { survey[kind].polygons.push_back(id); };
  const Outline outline(mesh, id);
  if (uses_a_dot_twice(outline.corners)) note(FindingKind::repeated_dot);
  if (!mesh.is_face(id)) return;
  const bool flattened = !has_area(outline);
  const bool convex = !flattened && is_convex(outline);
  if (!convex && crosses_itself(outline)) {
    note(FindingKind::self_crossing);
  } else if (flattened) {
    note(FindingKind::zero_area);
  } else {
    if (warp(outline) > fold_tolerance) note(FindingKind::warped);
    if (!convex) note(FindingKind::concave);
  }
}

void survey_dots(const Mesh& mesh, Survey& survey, Progress* progress) {
  const Marks used = used_dots(mesh);
  survey[FindingKind::loose_dot].dots =
      ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return !used[dot]; });
  const Dots targets = merge_targets(mesh, all_dots(mesh), 0, progress);
  Marks doubled(mesh.dot_count());
  for (const DotId dot : mesh.dot_ids()) {
    if (targets[dot] != dot) doubled[dot] = doubled[targets[dot]] = 1;
  }
  survey[FindingKind::duplicate_dot].dots = marked<DotId>(doubled);
}

void survey_neighbors(const Mesh& mesh, Survey& survey, Progress* progress) {
  const EdgeTable edges(mesh, progress);
  const Doubles doubles(mesh, progress);
  const Marks duplicate = marks_of(mesh.polygon_count(), doubles.duplicates());
  for (const EdgeId edge : watched(edges.ids(), progress)) {
    const auto uses = edges.uses(edge);
    if (uses.size() == 1) survey[FindingKind::open_edge].edges.push_back(edges[edge]);
    const auto one_sided = std::count_if(uses.begin(), uses.end(), [&](const EdgeUse& use) {
      return !doubles.is_two_sided(use.polygon) && !duplicate[use.polygon];
    });
    if (one_sided > 2) survey[FindingKind::non_manifold_edge].edges.push_back(edges[edge]);
  }
  survey[FindingKind::duplicate_polygon].polygons = doubles.duplicates();
  Orientation wrong = orientation_of(
      mesh, doubles,
      ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) { return !duplicate[id]; }),
      Phase(progress, 0.45, 0.6));
  survey[FindingKind::flipped_neighbor].polygons = std::move(wrong.against_shell);
  survey[FindingKind::inside_out].polygons = std::move(wrong.inside_out);
}

Survey survey_of(const Mesh& mesh, Progress* progress) {
  Survey survey;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress, 0, 0.3)) {
    survey_polygon(mesh, id, survey);
  }
  report(progress, 0.3);
  survey_dots(mesh, survey, progress);
  report(progress, 0.4);
  survey_neighbors(mesh, survey, progress);
  survey[FindingKind::piercing].polygons = piercing_faces(mesh, progress);
  report(progress, 1);
  return survey;
}

std::string number_of(std::uint32_t id) { return std::to_string(id); }
std::string number_of(Edge edge) { return number_of(edge.a) + "-" + number_of(edge.b); }

template <class Element>
std::string first_numbers(const std::vector<Element>& elements) {
  constexpr std::size_t shown = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(elements.size(), shown); ++i) {
    text += (i == 0 ? "" : ", ") + number_of(elements[i]);
  }
  if (elements.size() > shown) text += " and " + with_commas(elements.size() - shown) + " more";
  return text;
}

std::vector<Finding> worded(Survey survey) {
  std::vector<Finding> findings;
  for (std::size_t kind = 0; kind < kind_infos.size(); ++kind) {
    Finding& finding = survey.findings[kind];
    const std::size_t count = finding.dots.size() + finding.edges.size() + finding.polygons.size();
    if (count == 0) continue;
    const KindInfo& info = kind_infos[kind];
    finding.kind = static_cast<FindingKind>(kind);
    finding.severity = info.severity;
    finding.fix = info.fix;
    finding.message = counted(count, info.one, info.many) + ": " + first_numbers(finding.dots) +
                      first_numbers(finding.edges) + first_numbers(finding.polygons);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

std::vector<Finding> check(const Mesh& mesh, Progress* progress) {
  return worded(survey_of(mesh, progress));
}

std::vector<Finding> check(const Object& object, Progress* progress) {
  if (halves_of(object) == 1) return check(object.mesh, progress);
  const Mesh& half = object.mesh;

  const BakedMesh whole(object);
  Survey survey = survey_of(whole.mesh, progress);
  for (Finding& finding : survey.findings) {
    std::erase_if(finding.dots, [&](DotId dot) { return dot >= half.dot_count(); });
    std::erase_if(finding.edges, [&](Edge edge) { return edge.b >= half.dot_count(); });
    std::erase_if(finding.polygons, [&](PolygonId id) { return id >= whole.first_image; });
    for (PolygonId& id : finding.polygons) id = whole.stored_polygons[id];
  }
  return worded(std::move(survey));
}

}  // namespace ved::ops
