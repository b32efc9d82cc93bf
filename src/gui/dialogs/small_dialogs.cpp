#include <algorithm>

#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/parameter_form.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

class ProgressDialog : public Modal {
 public:
  Look look() const override { return {.width = 380}; }

  bool draw(Ui& ui) override {
    Job& job = ui.bench.job;
    wrapped(ui.bench.job.label() + "…", ui.colors().text);
    ImGui::ProgressBar(static_cast<float>(job.fraction()), {-1, px(8)}, "");
    if (answer_buttons(ui, {"Cancel"}) && !ui.pressed("Enter")) job.cancel();
    return job.working();
  }
};

class QuestionDialog : public Modal {
 public:
  explicit QuestionDialog(Question question) : question_(std::move(question)) {}
  Look look() const override { return {question_.title, 480}; }

  bool draw(Ui& ui) override {
    wrapped(question_.text, ui.colors().text);
    for (const std::string& point : question_.points) {
      ImGui::Bullet();
      wrapped(sentence(point), ui.colors().warning);
    }
    std::vector<std::string> labels(question_.answers.size());
    std::transform(question_.answers.begin(), question_.answers.end(), labels.begin(),
                   std::mem_fn(&Answer::label));
    const auto chosen = answer_buttons(ui, labels);
    if (chosen && question_.answers[*chosen].then)
      ui.bench.prompts.attempt(question_.answers[*chosen].then);
    return !chosen;
  }

 private:
  Question question_;
};

bool is_typed(const Parameter& parameter) {
  return parameter.type != ParameterType::choice && parameter.type != ParameterType::flag &&
         !parameter.optional;
}

class FormDialog : public Modal {
 public:
  explicit FormDialog(Invocation invocation) : invocation_(std::move(invocation)) {}
  Look look() const override { return {invocation_.command->label, 340, true}; }

  bool draw(Ui& ui) override {
    if (*applied_) return false;
    Workbench& bench = ui.bench;
    wrapped(invocation_.command->help, ui.colors().faint);
    const Command& command = *invocation_.command;
    const Parameter* asked =
        is_typed(command.parameters.at(0)) ? command.parameters.data() : nullptr;
    if (appearing && asked != nullptr) focus_next_field();
    const Fields fields = parameter_fields(ui, invocation_);

    if (fields.to_browse != nullptr)
      invocation_.args.values[fields.to_browse->name] = std::string();
    if (fields.changed || (appearing && command.traits.doomed != nullptr))
      bench.preview.show({invocation_});
    if (!bench.prompts.doomed.dots.empty())
      wrapped("What is marked in red will be dropped.", ui.colors().warning);
    const auto chosen =
        answer_buttons(ui, {"Apply", "Cancel"}, asked != nullptr && fields.in_use == asked);
    if (chosen == 0) {
      bench.remember_form(invocation_);
      bench.run(invocation_, [applied = applied_] { *applied = true; });
      bench.job.poll_if_new();
      return !*applied_;
    }
    if (chosen) bench.prompts.message = {};
    if (chosen) bench.tools.end_gesture();
    return !chosen;
  }

 private:
  Invocation invocation_;
  std::shared_ptr<bool> applied_ = std::make_shared<bool>(false);
};

class AboutDialog : public Modal {
 public:
  Look look() const override { return {"ved " VED_VERSION, 460}; }

  bool draw(Ui& ui) override {
    wrapped("An editor for flat-shaded polygon objects, under the MIT license.", ui.colors().text);
    wrapped(
        "It is an independent implementation that grows from VED 1.1 (1995), by Terry Sznober of "
        "Bodies In Motion, and from the 3D tutorials of Tim Talma and Talon.",
        ui.colors().faint);
    wrapped(
        "Fonts: Inter (SIL Open Font License 1.1), DejaVu Sans Mono (Bitstream Vera license) and "
        "Material Icons (Apache License 2.0).",
        ui.colors().faint);
    return !answer_buttons(ui, {"Close"});
  }
};

}  // namespace

std::optional<std::size_t> answer_buttons(Ui& ui, const std::vector<std::string>& labels,
                                          bool field_answers) {
  const auto width_of = [](const std::string& label) {
    return std::max(ImGui::CalcTextSize(label.c_str()).x + px(24), px(88));
  };
  float total = -ImGui::GetStyle().ItemSpacing.x;
  for (const std::string& label : labels)
    total += width_of(label) + ImGui::GetStyle().ItemSpacing.x;
  ImGui::Dummy({0, px(2)});
  align_right(total);
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (button(ui, labels[i], i == 0 && labels.size() > 1 ? ButtonLook::lit : ButtonLook::normal,
               width_of(labels[i])))
      chosen = i;
  }
  if (ui.key_in_field && !field_answers) return chosen;
  if (ui.pressed("Enter")) chosen = 0;
  if (ui.pressed("Escape")) chosen = labels.size() - 1;
  return chosen;
}

float fitting_height(float wanted, float others) {
  return std::clamp(ImGui::GetIO().DisplaySize.y - px(others), px(60), px(wanted));
}

std::unique_ptr<Modal> make_progress_dialog() { return std::make_unique<ProgressDialog>(); }
std::unique_ptr<Modal> make_question_dialog(Question question) {
  return std::make_unique<QuestionDialog>(std::move(question));
}
std::unique_ptr<Modal> make_form_dialog(Invocation invocation) {
  return std::make_unique<FormDialog>(std::move(invocation));
}
std::unique_ptr<Modal> make_about_dialog() { return std::make_unique<AboutDialog>(); }

}  // namespace ved::gui
