#include "gui/panels/panels.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/target/target_check.hpp"

namespace ved::gui {
namespace {

struct ListedFinding {
  ObjectId object;
  ops::Finding finding;
  std::optional<TargetFlaw> target_flaw;
};

/// The command that mends a flaw in the selected polygons, or empty.
std::string_view remedy_for(TargetFlaw flaw) {
  if (flaw == TargetFlaw::wrong_first_corners) return "first-corners";
  const bool misshapen = flaw == TargetFlaw::not_convex || flaw == TargetFlaw::turned_concave ||
                         flaw == TargetFlaw::turned_warped;
  return misshapen ? "triangulate" : "";
}

struct CheckReport {
  std::uint64_t scene_version = 0;
  std::vector<ListedFinding> findings;
};

std::vector<ListedFinding> find_flaws(const Scene& scene, const std::optional<Target>& target,
                                      Progress& progress) {
  std::vector<ListedFinding> listed;
  for (const ObjectId id : scene.object_ids()) {
    for (ops::Finding& finding : ops::check(scene.objects[id], &progress))
      listed.push_back({id, std::move(finding)});
  }
  if (!target) return listed;
  for (TargetFinding& found : check_for_target(scene, *target, &progress))
    listed.push_back({found.object, std::move(found.finding), found.flaw});
  return listed;
}

void select_elements(Workbench& bench, ObjectId object, const Picked& elements) {
  Invocation select =
      !elements.dots.empty() ? Invocation("select.dots")
                                   .with("ids", Numbers(elements.dots.begin(), elements.dots.end()))
      : !elements.edges.empty()
          ? Invocation("select.edges").with("ids", elements.edges.to_vector())
          : Invocation("select.polygons")
                .with("ids", Numbers(elements.polygons.begin(), elements.polygons.end()));
  bench.run(std::move(select).with("object", static_cast<int>(object)));
}

class CheckPanel : public Panel {
 public:
  explicit CheckPanel(CurrentTarget& target) : target_(target) {}

  void draw(Ui& ui) override {
    Workbench& bench = ui.bench;
    const std::optional<Target>& target = target_.of(bench);
    if (checked_.changed(bench.stage.scene_version())) {
      task_.start([scene = bench.work().scene, target,
                   version = bench.stage.scene_version()](Progress& progress) {
        return CheckReport{version, find_flaws(scene, target, progress)};
      });
      task_.poll(deadline_in(std::chrono::milliseconds(5)));
      chosen_.reset();
    }
    ui.poll(task_);
    if (task_.busy()) text("Checking…", ui.colors().faint);
    if (!task_.error.empty()) wrapped(sentence(task_.error), ui.colors().error);
    if (!task_.result) return;

    // Old findings stay on show while new ones are on the way, but their numbers may be wrong.
    ImGui::BeginDisabled(task_.result->scene_version != bench.stage.scene_version());
    if (const auto next = stepped_row(ui, chosen_, std::exchange(rows_, 0)))
      chosen_ = stepped_to_ = next;
    if (section(ui, "Geometry")) draw_findings(ui, false);
    if (target && section(ui, "After rounding", target->label)) draw_findings(ui, true);
    stepped_to_.reset();
    ImGui::EndDisabled();
  }

 private:
  void draw_findings(Ui& ui, bool for_target) {
    constexpr int max_shown = 200;
    int count = 0;
    ImGui::PushID(static_cast<int>(for_target));
    for (const ListedFinding& listed : task_.result->findings) {
      if (listed.target_flaw.has_value() != for_target || ++count > max_shown) continue;
      ImGui::PushID(count);
      draw_finding(ui, listed);
      ImGui::PopID();
    }
    ImGui::PopID();
    if (count == 0) text(fmt::format("{} Nothing is wrong.", icon::passed), ui.colors().good);
    if (count > max_shown)
      text(fmt::format("And {} more. 'ved check' lists them all.", count - max_shown),
           ui.colors().faint);
  }

  void draw_finding(Ui& ui, const ListedFinding& listed) {
    const std::size_t number = rows_++;
    const bool is_current = task_.result->scene_version == ui.bench.stage.scene_version();
    Workbench& bench = ui.bench;
    const ops::Finding& finding = listed.finding;
    const Objects& objects = bench.work().scene.objects;
    const bool named = objects.size() > 1 && listed.object < objects.size();
    const std::string words =
        (named ? objects[listed.object].name + ": " : "") + sentence(finding.message);
    const bool is_error = finding.severity == ops::Severity::error;

    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float wrap = ImGui::GetContentRegionAvail().x - px(26);
    const bool selects = finding.dots.size() + finding.edges.size() + finding.polygons.size() > 0;
    const bool clicked = list_row(0, "", chosen_ == number,
                                  {0, ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap).y});
    if (stepped_to_ == number) ImGui::SetScrollHereY();
    if (clicked || (stepped_to_ == number && is_current)) {
      chosen_ = number;
      if (selects)
        select_elements(bench, listed.object, {finding.dots, finding.edges, finding.polygons});
    }
    if (selects) tooltip("Click to select");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(at, is_error ? ui.colors().error : ui.colors().faint,
                 is_error ? icon::error : icon::info);
    list.AddText(nullptr, 0, {at.x + px(26), at.y}, ImGui::GetColorU32(ImGuiCol_Text),
                 words.c_str(), nullptr, wrap);
    draw_fix(ui, listed);
  }

  static void draw_fix(Ui& ui, const ListedFinding& listed) {
    const ops::Finding& finding = listed.finding;
    const std::string_view remedy = listed.target_flaw ? remedy_for(*listed.target_flaw) : "";
    const std::string label = remedy.empty() ? sentence(finding.fix) : any_command(remedy).label;
    if (label.empty()) return;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(26));
    if (!button(ui, label)) return;
    if (remedy.empty()) {
      ui.bench.run(Invocation("fix")
                       .with("kind", std::string(name_of(ops::finding_kind_names, finding.kind)))
                       .with("object", static_cast<int>(listed.object)));
    } else {
      select_elements(ui.bench, listed.object, {.polygons = finding.polygons});
      ui.bench.run(Invocation(any_command(remedy)));
    }
  }

  CurrentTarget& target_;
  Watch<std::uint64_t> checked_;
  Task<CheckReport> task_;
  std::size_t rows_ = 0;  ///< Drawn so far, or in the last frame.
  std::optional<std::size_t> chosen_;
  std::optional<std::size_t> stepped_to_;
};

}  // namespace

std::unique_ptr<Panel> make_check_panel(CurrentTarget& target) {
  return std::make_unique<CheckPanel>(target);
}

}  // namespace ved::gui
