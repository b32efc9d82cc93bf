#include <algorithm>

#include "gui/panels/panels.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/draw_order.hpp"
#include "ved/target/starter.hpp"
#include "ved/target/target_check.hpp"

namespace ved::gui {
namespace {

void draw_meter(const Ui& ui, const BudgetMeter& meter) {
  const ImRect box = reserve({share(1), ImGui::GetFrameHeight()});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.Min, box.Max, ui.colors().well, px(4));
  if (meter.limit && meter.used > 0) {
    const float filled =
        std::min(static_cast<float>(meter.used) / std::max<std::size_t>(*meter.limit, 1), 1.0F);
    list.AddRectFilled(
        box.Min, {box.Min.x + std::max(box.GetWidth() * filled, px(4)), box.Max.y},
        ((meter.broken() ? ui.colors().error : ui.colors().accent) & 0xffffff) | 0x90000000, px(4));
  }
  const std::string figures =
      with_commas(meter.used) + (meter.limit ? " of " + with_commas(*meter.limit) : "");
  list.AddText({box.Min.x + px(8), box.Min.y + px(4)}, ui.colors().text,
               sentence(meter.label).c_str());
  list.AddText({box.Max.x - px(8) - ImGui::CalcTextSize(figures.c_str()).x, box.Min.y + px(4)},
               ui.colors().text, figures.c_str());
}

void select_wrong_polygons(Workbench& bench, const DrawOrder& analysis) {
  std::map<ObjectId, Numbers> by_object;
  for (const PolygonRef& polygon : analysis.wrong_polygons)
    by_object[polygon.object].push_back(polygon.element);
  for (const auto& [object, ids] : by_object) {
    const std::string how = object == by_object.begin()->first ? "replace" : "add";
    bench.run(Invocation("select.polygons")
                  .with("ids", ids)
                  .with("object", static_cast<int>(object))
                  .with("how", how));
  }
}

void show_worst_view(Workbench& bench, const DrawOrder& analysis) {
  const Camera& camera = analysis.worst_camera;
  bench.views.viewpoint(ViewId::main) = {
      .target = camera.target, .distance = camera.distance, .projection = camera.projection};
  bench.views.spin = {.angles = analysis.worst_degrees, .speed = bench.views.spin.speed};
  bench.views.mode = DrawMode::solid;
  bench.settings.options.painter = true;
  bench.prompts.tell(
      {"this is the worst view, in painter's order; Mode > Painter's order switches that off"});
}

std::string clip_in_use(const Workspace& work) {
  return work.moment.at_rest() ? "" : work.scene.clips[work.moment.clip].name;
}

class TargetPanel : public Panel {
 public:
  explicit TargetPanel(CurrentTarget& target) : target_(target) {}

  void draw(Ui& ui) override {
    Workbench& bench = ui.bench;
    const std::optional<Target> target = target_.of(bench);
    if (analyzed_.changed(bench.stage.scene_version())) {
      const Scene scene = bench.work().scene;
      if (target)
        meters_.start([scene, target](Progress& progress) {
          return budget_meters(scene, *target, &progress);
        });
      order_.start([scene](Progress& progress) { return analyze_draw_order(scene, &progress); });
    }
    const std::string clip = clip_in_use(bench.work());
    if (estimated_.changed({bench.stage.scene_version(), clip}) && target) {
      Target playing = *target;
      playing.settings.clip = clip;
      rate_.start([scene = bench.work().scene, playing](Progress& progress) {
        return starter_rate(scene, playing, &progress);
      });
    }
    ui.poll(rate_);
    ui.poll(meters_);
    ui.poll(order_);

    if (section(ui, "Machine")) draw_choice(ui, target);
    if (target && section(ui, "Budgets", "suggestions")) {
      if (!meters_.error.empty()) wrapped(sentence(meters_.error), ui.colors().error);
      for (const BudgetMeter& meter : meters_.result.value_or(std::vector<BudgetMeter>()))
        draw_meter(ui, meter);
      command_row(ui, {{"fit-target", "Fit the target"}});
    }
    if (const std::optional<StarterRate> rate = rate_.result.value_or(std::nullopt);
        target && rate && section(ui, "Speed", "of the starter"))
      draw_speed(ui, *rate);
    if (section(ui, "Draw order", order_.busy() ? "looking…" : "")) draw_order(ui);
    ImGui::Separator();
    command_row(ui, {{"show.check", "Check after rounding"}, {"file.export-source", "Export…"}});
    command_row(ui, {{"file.starter", "Write a starter…"}, {"file.film", "Write a film…"}});
  }

 private:
  void draw_choice(Ui& ui, const std::optional<Target>& target) {
    Workbench& bench = ui.bench;
    ImGui::SetNextItemWidth(share(1));
    if (begin_choices("##target", target ? target->label : "None")) {
      if (ImGui::IsWindowAppearing()) bench.prompts.attempt([&] { names_ = target_names(); });
      const std::string chosen = target && !target->name.empty() ? target->name : "none";
      for (std::size_t i = 0; i <= names_.size(); ++i) {
        const std::string name = i == 0 ? "none" : names_[i - 1];
        if (!list_row(static_cast<int>(i), name, name == chosen)) continue;
        ImGui::CloseCurrentPopup();
        bench.run(Invocation("target").with("name", name),
                  [&bench, i] { bench.settings.options.target_preview = i > 0; });
      }
      ImGui::EndCombo();
    }
    if (!target_.error().empty()) wrapped(sentence(target_.error()), ui.colors().error);
    if (!target)
      return wrapped("Choose the machine that the object is for, to see it as that would draw it.",
                     ui.colors().faint);
    const ScreenColors& screen = target->settings.screen;
    const std::size_t colors = screen.fixed.empty() ? screen.count : screen.fixed.size();
    wrapped(fmt::format("{} × {}, {}{}{}", target->size.width, target->size.height,
                        counted(colors, "color"), screen.dither ? ", dithered" : "",
                        target->convex ? ", convex polygons" : ""),
            ui.colors().faint);
    command_checkbox(ui, "view.target");
  }

  static void draw_speed(Ui& ui, const StarterRate& rate) {
    wrapped(sentence(describe_rate(rate)), ui.colors().text);
    const float width = share(3);
    for (const int pictures : {4, 2, 1}) {
      const double wanted = rate.best / pictures;
      if (pictures < 4) ImGui::SameLine();
      if (button(ui, fmt::format("Fit to {}", wanted), ButtonLook::normal, width))
        ui.bench.run(Invocation("fit-target").with("fps", wanted));
      tooltip("Reduces the model until the starter draws this many frames a second");
    }
  }

  void draw_order(Ui& ui) {
    if (!order_.error.empty()) wrapped(sentence(order_.error), ui.colors().warning);
    if (!order_.result) return;
    const DrawOrder& analysis = *order_.result;
    ImGui::BeginDisabled(order_.busy());
    wrapped(sentence(describe_verdict(analysis)), ui.colors().text);
    if (analysis.verdict == Verdict::fixed_order && !analysis.in_order)
      command_row(ui, {{"draw-order.apply", "Apply that order"}});
    wrapped(sentence(describe_painter(analysis)),
            analysis.wrong_views > 0 ? ui.colors().warning : ui.colors().good);
    if (analysis.wrong_views > 0) {
      const float width = share(2);
      if (button(ui, "Highlight them", ButtonLook::normal, width))
        select_wrong_polygons(ui.bench, analysis);
      tooltip("Selects the polygons that sort wrongly");
      ImGui::SameLine();
      if (button(ui, "Go to the worst view", ButtonLook::normal, width))
        show_worst_view(ui.bench, analysis);
    }
    ImGui::EndDisabled();
    command_checkbox(ui, "mode.painter");
  }

  CurrentTarget& target_;
  std::vector<std::string> names_;
  Watch<std::uint64_t> analyzed_;
  Task<std::vector<BudgetMeter>> meters_;
  Watch<std::pair<std::uint64_t, std::string>> estimated_;
  Task<std::optional<StarterRate>> rate_;
  Task<DrawOrder> order_;
};

}  // namespace

const std::optional<Target>& CurrentTarget::of(Workbench& bench) {
  const Workspace& work = bench.work();
  if (!source_.changed({work.scene.target, work.scene.export_settings, work.folder}))
    return target_;
  target_.reset();
  error_.clear();
  try {
    target_ = document_target(work.scene, work.folder);
  } catch (const std::exception& error) {
    error_ = describe(error);
  }
  return target_;
}

std::unique_ptr<Panel> make_target_panel(CurrentTarget& target) {
  return std::make_unique<TargetPanel>(target);
}

}  // namespace ved::gui
