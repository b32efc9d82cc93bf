#include "gui/backend/texture.hpp"
#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/render/shot.hpp"

namespace ved::gui {
namespace {

/// A picture of a scene, drawn in the background, that dragging turns.
class TurnablePicture {
 public:
  void show(const Scene& scene) {
    subject_ = std::make_shared<Subject>(Subject{scene, {}});
    polygons_ = baked_counts(scene).polygons;
    drawn_ = {};
  }

  std::size_t polygons() const { return polygons_; }

  /// The camera frames `framed`, so that two pictures can be compared.
  void draw(Ui& ui, const char* title, const ImVec2& size, const Scene& framed, Vec2& orbit) {
    constexpr double degrees_per_unit = 0.5;
    ImGui::InvisibleButton(title, size);
    const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    if (ImGui::IsItemActive()) {
      const ImVec2 drag = ImGui::GetIO().MouseDelta;
      orbit += Vec2(-drag.x, drag.y) * (degrees_per_unit / px(1));
      orbit.y = std::clamp(orbit.y, -90.0, 90.0);
    }
    if (ui.poll(task_) && task_.result) texture_.upload(*task_.result);
    if (!task_.busy() && drawn_.changed(orbit)) {
      const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
      const ShotOptions options{
          .size = {static_cast<int>(size.x * scale), static_cast<int>(size.y * scale)},
          .orbit = orbit,
          .background = {},
          .antialias = 2};
      task_.start([subject = subject_, framed, options](Progress& /*progress*/) {
        if (!subject->prepared) subject->prepared.emplace(subject->scene);
        return take_shot(*subject->prepared, shot_camera(framed, options), options);
      });
      ui.wants_frame = true;
    }
    draw_backdrop(ui, box);
    if (!texture_.empty()) texture_.draw_within(box);
    draw_caption(box, fmt::format("{}: {}", title, counted(polygons_, "polygon")));
  }

 private:
  /// Only the task touches it.
  struct Subject {
    Scene scene;
    std::optional<PreparedScene> prepared;
  };

  std::shared_ptr<Subject> subject_;
  std::size_t polygons_ = 0;
  Watch<Vec2> drawn_;
  Task<Image> task_;
  Texture texture_;
};

/// While the slider moves, drafts are previewed. Once it rests, the best result follows.
class DecimateDialog : public Modal {
 public:
  explicit DecimateDialog(const Workspace& work)
      : original_(work.scene),
        polygons_(
            std::get<int>(find_parameter(find_command("decimate"), "polygons").suggest(work))),
        most_(2 * polygons_) {
    before_.show(original_);
  }

  Look look() const override { return {"Decimate", 860}; }

  bool draw(Ui& ui) override {
    if (*applied_) return false;
    Workbench& bench = ui.bench;
    if (shown_version_.changed(bench.preview.version())) after_.show(bench.shown().scene);
    const ImVec2 size(share(2), fitting_height(400, 230));
    before_.draw(ui, "Original", size, original_, orbit_);
    ImGui::SameLine();
    after_.draw(ui, "Result", size, original_, orbit_);

    if (draw_fields(ui) || appearing) {
      bench.preview.show({invocation("draft")});
      is_draft_ = true;
    } else if (is_draft_ && !bench.preview.busy() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      bench.preview.show({invocation("best")});
      is_draft_ = false;
    }
    ui.wants_frame = ui.wants_frame || is_draft_ || bench.preview.busy();
    draw_status(ui);

    const auto chosen = answer_buttons(ui, {"Apply", "Cancel"});
    if (chosen == 0) {
      bench.run(invocation("best"), [applied = applied_] { *applied = true; });
      bench.job.poll_if_new();
      return !*applied_;
    }
    if (chosen) {
      bench.prompts.message = {};
      bench.preview.end();
    }
    return !chosen;
  }

 private:
  Invocation invocation(const char* effort) const {
    return Invocation("decimate")
        .with("polygons", polygons_)
        .with("convex", convex_)
        .with("effort", std::string(effort));
  }

  bool draw_fields(const Ui& ui) {
    constexpr int faces_of_a_tetrahedron = 4;
    row(ui, "Polygons", "The most to leave.");
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(230));
    bool changed =
        ImGui::SliderInt("##slider", &polygons_, std::min(faces_of_a_tetrahedron, most_), most_, "",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(90));
    changed = integer_field("##polygons", polygons_, 1, most_) || changed;
    ImGui::SameLine();
    return ImGui::Checkbox("Convex only", &convex_) || changed;
  }

  void draw_status(Ui& ui) const {
    const Workbench& bench = ui.bench;
    const Message& message = bench.prompts.message;
    const std::string words =
        is_draft_ ? "This is a draft."
        : bench.preview.busy()
            ? fmt::format("This is a draft. Refining it… {:.0f}%", 100 * bench.preview.fraction())
            : sentence(message.text);
    // It has a height of its own, so that the slider stays under the pointer.
    ImGui::BeginChild("status", {0, 2 * ImGui::GetTextLineHeightWithSpacing()}, false,
                      ImGuiWindowFlags_NoBackground);
    wrapped(words, bench.preview.refused() ? ui.colors().error : ui.colors().faint);
    ImGui::EndChild();
  }

  Scene original_;
  int polygons_;
  int most_;
  bool convex_ = false;
  bool is_draft_ = true;
  Vec2 orbit_{30, 15};
  Watch<std::uint64_t> shown_version_;
  TurnablePicture before_;
  TurnablePicture after_;
  std::shared_ptr<bool> applied_ = std::make_shared<bool>(false);
};

}  // namespace

std::unique_ptr<Modal> make_decimate_dialog(const Workspace& work) {
  return std::make_unique<DecimateDialog>(work);
}

}  // namespace ved::gui
