#include "cli/check_subcommand.hpp"
#include "cli/export_inputs.hpp"
#include "cli/model_files.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/target_options.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/draw_order.hpp"
#include "ved/target/export.hpp"
#include "ved/target/starter.hpp"
#include "ved/target/target_check.hpp"

namespace ved::cli {
namespace {

using CheckJson = nlohmann::ordered_json;

struct ReportedFinding {
  std::string_view kind;
  ObjectId object;
  ops::Finding finding;

  bool is_error() const { return finding.severity == ops::Severity::error; }
};

struct CheckReport {
  std::vector<ReportedFinding> findings;
  std::vector<BudgetMeter> meters;
  std::optional<StarterRate> rate;
  std::optional<DrawOrder> draw_order;

  std::size_t errors() const {
    return std::count_if(findings.begin(), findings.end(), std::mem_fn(&ReportedFinding::is_error));
  }
};

CheckReport check_scene(const Scene& scene, const std::optional<Target>& target,
                        Progress& progress) {
  CheckReport report;
  for (const ObjectId object : scene.object_ids()) {
    for (const ops::Finding& finding : ops::check(scene.objects[object], &progress)) {
      report.findings.push_back({name_of(ops::finding_kind_names, finding.kind), object, finding});
    }
  }
  if (target) {
    for (const auto& [flaw, object, finding] : check_for_target(scene, *target, &progress)) {
      report.findings.push_back({name_of(target_flaw_names, flaw), object, finding});
    }
    report.meters = budget_meters(scene, *target, &progress);
    report.rate = starter_rate(scene, *target, &progress);
  }
  std::stable_partition(report.findings.begin(), report.findings.end(),
                        std::mem_fn(&ReportedFinding::is_error));
  return report;
}

template <class Ids>
CheckJson json_numbers(const Ids& ids) {
  return std::vector<std::uint32_t>(ids.begin(), ids.end());
}

CheckJson json_finding(const ReportedFinding& reported) {
  const auto& [kind, object, finding] = reported;
  CheckJson edges = CheckJson::array();
  for (const Edge edge : finding.edges) edges.push_back({edge.a.value, edge.b.value});
  return {{"kind", kind},
          {"severity", name_of(ops::severity_names, finding.severity)},
          {"message", finding.message},
          {"object", object.valid() ? CheckJson(object.value) : CheckJson()},
          {"dots", json_numbers(finding.dots)},
          {"edges", edges},
          {"polygons", json_numbers(finding.polygons)}};
}

CheckJson json_draw_order(const DrawOrder& analysis) {
  CheckJson wrong = CheckJson::array();
  for (const auto& [object, polygon] : analysis.wrong_polygons) {
    wrong.push_back({{"object", object.value}, {"polygon", polygon.value}});
  }
  const Vec3& worst = analysis.worst_degrees;
  return {{"verdict", name_of(verdict_names, analysis.verdict)},
          {"proved", analysis.proved},
          {"order", json_numbers(analysis.order)},
          {"bsp_nodes", analysis.bsp_nodes},
          {"bsp_splits", analysis.bsp_splits},
          {"views", analysis.views},
          {"wrong_views", analysis.wrong_views},
          {"wrong_polygons", wrong},
          {"worst_view",
           analysis.wrong_views > 0 ? CheckJson{worst.x, worst.y, worst.z} : CheckJson()}};
}

void print_check_json(const CheckReport& report) {
  CheckJson json{{"errors", report.errors()}, {"findings", CheckJson::array()}};
  for (const ReportedFinding& finding : report.findings)
    json["findings"].push_back(json_finding(finding));
  for (const auto& [label, used, limit] : report.meters) {
    json["budgets"].push_back(
        {{"name", label}, {"used", used}, {"limit", limit ? CheckJson(*limit) : CheckJson()}});
  }
  if (const auto& rate = report.rate) {
    json["starter"] = {{"frames_per_second", std::round(rate->frames_per_second * 10) / 10},
                       {"polygons", rate->polygons}};
  }
  if (report.draw_order) json["draw_order"] = json_draw_order(*report.draw_order);
  fmt::print("{}\n", json.dump(2));
}

void print_draw_order(const DrawOrder& analysis, const Scene& scene) {
  constexpr std::size_t shown = 12;
  fmt::print("draw order: {}\n", describe_verdict(analysis));
  if (analysis.verdict != Verdict::convex)
    fmt::print("draw order: {}\n", describe_painter(analysis));
  if (analysis.wrong_views == 0) return;
  std::string list;
  ObjectId named;
  for (std::size_t i = 0; i < std::min(shown, analysis.wrong_polygons.size()); ++i) {
    const auto [object, polygon] = analysis.wrong_polygons[i];
    if (i > 0) list += ", ";
    if (scene.objects.size() > 1 && object != named) list += scene.objects[object].name + ": ";
    named = object;
    list += std::to_string(polygon);
  }
  fmt::print("draw order: sorted wrongly: {}{}\n", list,
             analysis.wrong_polygons.size() > shown ? " and more" : "");
  fmt::print("draw order: the worst view is --rotate {}\n", to_text(analysis.worst_degrees));
}

void print_check_text(const CheckReport& report, const Scene& scene) {
  for (const auto& [kind, object, finding] : report.findings) {
    const bool named = object.valid() && scene.objects.size() > 1;
    fmt::print("{}: {}{}\n", name_of(ops::severity_names, finding.severity),
               named ? scene.objects[object].name + ": " : "", finding.message);
  }
  for (const auto& [label, used, limit] : report.meters) {
    fmt::print("budget: {}{} {}\n", with_commas(used), limit ? " of " + with_commas(*limit) : "",
               label);
  }
  if (report.rate) fmt::print("starter: {}\n", describe_rate(*report.rate));
  if (report.draw_order) print_draw_order(*report.draw_order, scene);
  fmt::print("{}, {}\n", counted(report.errors(), "error"),
             counted(report.findings.size() - report.errors(), "remark"));
}

/// As for an export: `--target` or else the document's, under the settings that were given.
std::optional<Target> target_to_check(const Given& given, const Scene& scene, Notes& notes) {
  std::optional<Target> target = given_target(given);
  try {
    if (!target && !given.has("--template") && !scene.target.empty()) target = named_target(scene);
  } catch (const Error& missing) {
    notes.emplace_back(missing.what());
  }
  target = with_kept_settings(given, scene, target);
  for (const ExportSetting& setting : export_setting_table()) {
    if (setting.name == "clip" && given.has("--time")) continue;
    if (!target && given.has(fmt::format("--{}", setting.name))) target.emplace();
  }
  if (target) apply_setting_options(given, target->settings);
  return target;
}

ExitStatus run_check(const Given& given) {
  const std::string file = given.text("FILE").value_or("");
  const Loaded loaded = read_export_inputs(given);
  Notes notes;
  const std::optional<Target> target = target_to_check(given, loaded.scene, notes);
  CheckReport report;
  with_progress("Checking", [&](Progress& progress) {
    report = check_scene(loaded.scene, target, progress);
    if (!target && !given.has("--draw-order")) return;
    try {
      report.draw_order = target ? analyze_exported_order(loaded.scene, target->settings, &progress)
                                 : analyze_draw_order(loaded.scene, &progress);
    } catch (const Error& too_large) {
      notes.push_back(fmt::format("there is no verdict on the draw order: {}", too_large.what()));
    }
  });
  print_notes(file, notes);
  if (given.has("--json")) {
    print_check_json(report);
  } else {
    print_check_text(report, loaded.scene);
  }
  return report.errors() > 0 ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace

Subcommand check_subcommand() {
  std::vector<Option> options{
      {"FILE", "", "The model", Occurs::required},
      more_files_option(),
      {"--json", "", "Print JSON, with every element's number"},
      {"--draw-order", "", "Also find out what sorting the model needs"},
      target_option("Also check rounding, budgets and draw order for a machine"),
      textures_option(),
      up_option()};
  add_setting_options(options);
  return {"check", "List a model's flaws; exit with 1 if any is an error",
          with_time_option(options), run_check};
}

}  // namespace ved::cli
