#include <algorithm>

#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/parameter_form.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/export.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

/// A comma-separated list as check boxes.
bool choices_field(std::string& list, std::span<const std::string_view> choices) {
  const auto listed = split(list, ',');
  std::string edited;
  bool changed = false;
  ImGui::BeginGroup();
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine(px(126));
    bool on = std::find(listed.begin(), listed.end(), choices[i]) != listed.end();
    changed |= ImGui::Checkbox(std::string(choices[i]).c_str(), &on);
    if (on) edited += (edited.empty() ? "" : ",") + std::string(choices[i]);
  }
  ImGui::EndGroup();
  if (changed) list = edited;
  return changed;
}

/// Free text, with its suggestions in a list beside it.
bool suggested_field(const Ui& ui, std::string& value,
                     std::span<const std::string_view> suggestions) {
  ImGui::SetNextItemWidth(share(1) - (suggestions.empty() ? 0 : ImGui::GetFrameHeight() + px(2)));
  bool changed = ImGui::InputText("##value", &value, ImGuiInputTextFlags_AutoSelectAll);
  if (suggestions.empty()) return changed;
  ImGui::SameLine(0, px(2));
  if (icon_button(ui, icon::unfolded, "", ButtonLook::normal)) ImGui::OpenPopup("suggestions");
  if (!ImGui::BeginPopup("suggestions")) return changed;
  for (const std::string_view suggestion : suggestions) {
    if (!ImGui::MenuItem(std::string(suggestion).c_str())) continue;
    value = suggestion;
    changed = true;
  }
  ImGui::EndPopup();
  return changed;
}

class SourceDialog : public Modal {
 public:
  explicit SourceDialog(const Scene& scene) {
    Target target;
    try {
      target = named_target(scene);
    } catch (const Error&) {
      target = {};  // The export fails in the same way, and says why.
    }
    if (!target.name.empty()) title_ += " for " + target.label;
    for (const ExportSetting& setting : export_setting_table()) {
      const auto kept = scene.export_settings.find(setting.name);
      texts_.push_back(kept == scene.export_settings.end() ? setting.get(target.settings)
                                                           : kept->second);
    }
    *kept_ = texts_;
  }

  Look look() const override { return {title_, 1060}; }

  bool draw(Ui& ui) override {
    const float height = fitting_height(640, 190);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
    ImGui::BeginChild("settings", {px(360), height});
    ImGui::PopStyleColor();
    const bool changed = draw_settings(ui);
    ImGui::EndChild();
    if (changed || appearing) start_export(ui.bench);
    if (ui.poll(task_))
      lines_ = !task_.result ? Lines()
                             : split(task_.result->listing.empty() ? task_.result->bytes
                                                                   : task_.result->listing,
                                     '\n');

    ImGui::SameLine();
    draw_text(ui, height);
    const bool ready = !task_.busy() && task_.result;
    std::string remark = ready          ? counted(task_.result->bytes.size(), "byte")
                         : task_.busy() ? "Working…"
                                        : "";
    for (const std::string& note : ready ? task_.result->notes : Notes())
      remark += ". " + sentence(note);
    wrapped(remark, ui.colors().faint);

    const auto chosen = answer_buttons(ui, {"Save…", "Copy", "Close"});
    // A field that is being typed in would make an undo step of every letter.
    if (chosen || !ImGui::IsAnyItemActive()) keep_settings(ui.bench);
    // An answer that comes before the text is ready waits for it.
    if (chosen) answer_ = chosen;
    const auto answer = task_.busy() ? std::nullopt : std::exchange(answer_, std::nullopt);
    if (answer == 0 && ready) save_result(ui.bench);
    if (answer == 1 && ready) {
      const auto& made = *task_.result;
      ui.bench.prompts.attempt(
          [&] { ui.bench.clipboard.write(made.listing.empty() ? made.bytes : made.listing); });
    }
    return chosen != 2 && !*saved_;
  }

 private:
  using Texts = std::vector<std::string>;
  using Lines = std::vector<std::string_view>;

  bool draw_settings(const Ui& ui) {
    bool changed = false;
    for (std::size_t i = 0; i < texts_.size(); ++i) {
      const ExportSetting& setting = export_setting_table()[i];
      ImGui::PushID(static_cast<int>(i));
      row(ui, label_of(setting), setting.help);
      if (setting.type == ParameterType::choice) {
        auto chosen = parse_name<std::size_t>(setting.choices, texts_[i]).value_or(0);
        changed |= choice_field("##value", chosen, setting.choices);
        texts_[i] = setting.choices[chosen];
      } else {
        changed |= setting.type == ParameterType::choices
                       ? choices_field(texts_[i], setting.choices)
                       : suggested_field(ui, texts_[i], setting.choices);
      }
      ImGui::PopID();
    }
    return changed;
  }

  /// What takes the settings that were typed into the document.
  Invocation change() const {
    Invocation invocation("export.set");
    for (std::size_t i = 0; i < texts_.size(); ++i) {
      if (texts_[i] != (*kept_)[i])
        invocation.args.values[export_setting_table()[i].name] = texts_[i];
    }
    return invocation;
  }

  void keep_settings(Workbench& bench) {
    if (texts_ != *kept_ && offered_.changed(texts_))
      bench.run(change(), [kept = kept_, texts = texts_] { *kept = texts; });
  }

  void start_export(const Workbench& bench) {
    task_.start([work = bench.work(), typed = change(),
                 file = Path(bench.document.name)](Progress& progress) {
      const Scene scene = evaluate(work, typed).work.scene;
      const Target target = document_target(scene, work.folder).value_or(Target());
      return export_scene(scene, target.settings, file, &progress);
    });
  }

  void draw_text(const Ui& ui, float height) {
    begin_padded_child("text", {0, height}, ImGuiWindowFlags_HorizontalScrollbar);
    if (!task_.error.empty()) wrapped(sentence(task_.error), ui.colors().error);
    push_font(ui.theme.mono);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(1)});
    visible_rows(lines_.size(), ImGui::GetTextLineHeightWithSpacing(),
                 [&](std::size_t i) { text(lines_[i].substr(0, 400)); });
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::EndChild();
  }

  void save_result(Workbench& bench) const {
    const Exported& result = *task_.result;
    const auto write = [&bench, result, saved = saved_](const Path& path) {
      start_file_job(bench, "Saving " + path.filename().string(), "Could not save the file",
                     [result, saved, path](const Snapshot&, Progress&) {
                       write_file(path, result.bytes);
                       return [saved, notes = result.notes,
                               choice = SourceChoice{path, result.extension}](Workbench& window) {
                         *saved = true;
                         note_source_export(window, choice, notes);
                       };
                     });
    };
    choose_file(bench, {"Export source code",
                        FileRequest::Purpose::write,
                        {{result.extension, "As the template"}},
                        beside_document(bench, result.extension),
                        write,
                        true});
  }

  std::string title_ = "Export source code";
  Texts texts_;  ///< As typed, in the order of the table.
  std::shared_ptr<Texts> kept_ = std::make_shared<Texts>();  ///< As the document has them.
  Watch<Texts> offered_;  ///< So that wrong ones are refused only once.
  Task<Exported> task_;
  Lines lines_;
  std::optional<std::size_t> answer_;
  std::shared_ptr<bool> saved_ = std::make_shared<bool>(false);
};

}  // namespace

std::unique_ptr<Modal> make_source_dialog(const Scene& scene) {
  return std::make_unique<SourceDialog>(scene);
}

}  // namespace ved::gui
