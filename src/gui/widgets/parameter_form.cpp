#include "gui/widgets/parameter_form.hpp"

#include <algorithm>

#include "gui/panels/panels.hpp"
#include "gui/widgets/font_field.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

bool is_shown(const Parameter& parameter) {
  return parameter.type != ParameterType::ids && parameter.type != ParameterType::edges &&
         parameter.type != ParameterType::points && parameter.name != "object";
}

bool is_direction(const Parameter& parameter) {
  return parameter.name == "normal" || parameter.name == "direction" || parameter.name == "axis" ||
         parameter.name == "facing";
}

bool is_font(const Parameter& parameter) {
  return std::ranges::count(parameter.choices, ".ttf") > 0;
}

/// A swatch that opens the palette. Without a value, the command chooses the color.
bool palette_field(const Ui& ui, const Parameter& parameter, Arguments& args) {
  const int index = args.has(parameter.name) ? args.integer(parameter.name) : -1;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::CalcItemWidth();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::SetNextWindowSize({px(280), 0});
  std::optional<int> chosen;
  if (begin_choices("##value", index < 0 ? "Choose" : std::to_string(index))) {
    chosen = swatch_grid(ui, index, false);
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
  }
  if (index >= 0) {
    const Rgb color = ui.bench.shown().scene.palette[static_cast<ColorIndex>(index)].color;
    list.AddRectFilled({corner.x + px(46), corner.y + px(4)},
                       {corner.x + width - px(28), corner.y + ImGui::GetFrameHeight() - px(4)},
                       to_pixel(color), px(3));
  }
  if (chosen) args.values[parameter.name] = *chosen;
  return chosen.has_value();
}

bool factors_field(Vec3& factors) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID per_axis_key = ImGui::GetID("per axis");
  bool per_axis = storage.GetBool(per_axis_key) || factors != Vec3(factors.x);
  bool changed =
      per_axis ? vector_field("##value", factors, 0.01) : number_field("##value", factors.x, 0.01);
  ImGui::SetCursorPosX(ImGui::GetCursorStartPos().x + px(92));
  changed |= ImGui::Checkbox("Each axis apart", &per_axis);
  storage.SetBool(per_axis_key, per_axis);
  if (!per_axis) factors = Vec3(factors.x);
  return changed;
}

/// A backslash and n stands for a new line, as in a script.
bool lines_field(std::string& lines) {
  std::string typed;
  for (const char letter : lines) typed += letter == '\n' ? "\\n" : std::string(1, letter);
  if (!ImGui::InputText("##value", &typed, ImGuiInputTextFlags_AutoSelectAll)) return false;
  for (std::size_t at = 0; (at = typed.find("\\n", at)) != std::string::npos;)
    typed.replace(at, 2, "\n");
  lines = typed;
  return true;
}

/// The clips of the file that is named, or else those that the parameter suggests.
bool suggestion_field(const Ui& ui, const Parameter& parameter, Arguments& args) {
  std::vector<std::string_view> names = parameter.choices;
  if (args.has("file")) {
    const auto known = ui.bench.clips_by_file.find(args.text("file"));
    if (known == ui.bench.clips_by_file.end())
      return lines_field(std::get<std::string>(args.values[parameter.name]));
    names.assign(known->second.begin(), known->second.end());
  }
  std::size_t chosen = std::ranges::find(names, args.text(parameter.name)) - names.begin();
  if (!choice_field("##value", chosen, names)) return false;
  args.values[parameter.name] = std::string(names[chosen]);
  return true;
}

/// A script's number that has a range.
bool has_slider(const Command& command, const Parameter& parameter) {
  return command.traits.is_script && parameter.min > -1e9 && parameter.max < 1e9 &&
         (parameter.type == ParameterType::integer || parameter.type == ParameterType::number);
}

bool slider_field(const Parameter& parameter, Value& value) {
  if (auto* whole = std::get_if<int>(&value)) {
    return ImGui::SliderInt("##value", whole, static_cast<int>(std::ceil(parameter.min)),
                            static_cast<int>(std::floor(parameter.max)), "%d",
                            ImGuiSliderFlags_AlwaysClamp);
  }
  const double range = parameter.max - parameter.min;
  const char* const format = range > 200   ? "%.0f"
                             : range > 20  ? "%.1f"
                             : range > 0.5 ? "%.2f"
                                           : "%.3g";
  if (!slider("##value", std::get<double>(value), parameter.min, parameter.max, format))
    return false;
  // Rounding to the format can lead past an end.
  value = std::clamp(std::get<double>(value), parameter.min, parameter.max);
  return true;
}

bool value_field(const Parameter& parameter, Value& value, double length_speed) {
  switch (parameter.type) {
    case ParameterType::flag:
      return ImGui::Checkbox("##value", &std::get<bool>(value));
    case ParameterType::integer:
      return integer_field("##value", std::get<int>(value),
                           static_cast<int>(std::max(parameter.min, -1e9)),
                           static_cast<int>(std::min(parameter.max, 1e9)));
    case ParameterType::number:
      return number_field("##value", std::get<double>(value),
                          parameter.max - parameter.min <= 10 ? 0.01 : 1, parameter.min,
                          parameter.max);
    case ParameterType::length:
      return number_field("##value", std::get<double>(value), length_speed, parameter.min,
                          parameter.max);
    case ParameterType::vector:
      return vector_field("##value", std::get<Vec3>(value),
                          is_direction(parameter) ? 0.01 : length_speed);
    case ParameterType::sizes:
      return vector_field("##value", std::get<Vec3>(value), length_speed);
    case ParameterType::factors:
      return factors_field(std::get<Vec3>(value));
    case ParameterType::rgb:
      return color_field("##value", std::get<Rgb>(value));
    case ParameterType::choice: {
      auto chosen =
          parse_name<std::size_t>(parameter.choices, std::get<std::string>(value)).value_or(0);
      const bool changed = choice_field("##value", chosen, parameter.choices);
      value = std::string(parameter.choices[chosen]);
      return changed;
    }
    case ParameterType::text:
      return lines_field(std::get<std::string>(value));
    default:
      return ImGui::InputText("##value", &std::get<std::string>(value));
  }
}

}  // namespace

std::string label_of(const Parameter& parameter) {
  std::string label = sentence(parameter.name);
  std::ranges::replace(label, '-', ' ');
  std::ranges::replace(label, '_', ' ');
  return label;
}

bool has_fields(const Command& command) {
  return std::any_of(command.parameters.begin(), command.parameters.end(), is_shown);
}

Value starting_value(const Parameter& parameter) {
  if (parameter.fallback) return parse_value(parameter, *parameter.fallback);
  switch (parameter.type) {
    case ParameterType::flag:
      return false;
    case ParameterType::integer:
    case ParameterType::color:
      return static_cast<int>(std::clamp(0.0, parameter.min, parameter.max));
    case ParameterType::number:
    case ParameterType::length:
      return std::clamp(0.0, parameter.min, parameter.max);
    case ParameterType::vector:
      return is_direction(parameter) ? Vec3(0, 1, 0) : Vec3(0);
    case ParameterType::factors:
    case ParameterType::sizes:
      return Vec3(1);
    case ParameterType::choice:
      return std::string(parameter.choices.front());
    case ParameterType::rgb:
      return Rgb::from_hex(0xffffff);
    case ParameterType::ids:
      return Numbers();
    case ParameterType::edges:
      return std::vector<Edge>();
    case ParameterType::points:
      return Points();
    default:
      return std::string();
  }
}

Fields parameter_fields(Ui& ui, Invocation& invocation) {
  Fields fields;
  auto& values = invocation.args.values;
  std::vector<const Parameter*> unset;
  const auto color_count =
      std::ranges::count(invocation.command->parameters, ParameterType::color, &Parameter::type);
  ImGui::PushID(invocation.command->id.c_str());
  for (const Parameter& parameter : invocation.command->parameters) {
    // For a single color, the palette is the field.
    if (!invocation.command->traits.is_script &&
        (!is_shown(parameter) || (parameter.type == ParameterType::color && color_count == 1)))
      continue;
    const bool is_list = parameter.type == ParameterType::color || is_font(parameter);
    if (parameter.optional && !is_list && !values.contains(parameter.name)) {
      unset.push_back(&parameter);
      continue;
    }
    ImGui::PushID(parameter.name.c_str());
    ImGui::BeginGroup();
    row(ui, label_of(parameter), parameter.help);
    if (parameter.type == ParameterType::color) {
      fields.changed |= palette_field(ui, parameter, invocation.args);
    } else if (parameter.type == ParameterType::text && !parameter.choices.empty() &&
               parameter.fallback) {
      values.try_emplace(parameter.name, starting_value(parameter));
      fields.changed |= suggestion_field(ui, parameter, invocation.args);
    } else if (has_slider(*invocation.command, parameter)) {
      fields.changed |= slider_field(
          parameter, values.try_emplace(parameter.name, starting_value(parameter)).first->second);
    } else if (is_font(parameter)) {
      font_field(ui, parameter, invocation.args, fields);
    } else {
      fields.changed |= value_field(
          parameter, values.try_emplace(parameter.name, starting_value(parameter)).first->second,
          ui.bench.views.grid_step / 10);
    }
    ImGui::EndGroup();
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) fields.in_use = &parameter;
    ImGui::PopID();
  }
  for (const Parameter* parameter : unset) {
    const float width = ImGui::CalcTextSize(parameter->name.c_str()).x + px(40);
    const bool fits = ImGui::GetItemRectMax().x + width < ImGui::GetCursorScreenPos().x + share(1);
    if (parameter != unset.front() && fits) ImGui::SameLine();
    if (button(ui, icon::add + label_of(*parameter), ButtonLook::flat)) {
      if (parameter->type == ParameterType::path && !parameter->choices.empty()) {
        fields.to_browse = parameter;
      } else {
        values[parameter->name] = starting_value(*parameter);
        fields.changed = true;
      }
    }
    tooltip(parameter->help);
  }
  ImGui::PopID();
  return fields;
}

}  // namespace ved::gui
