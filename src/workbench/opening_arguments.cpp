// The arguments with which the window starts a command.

#include <algorithm>

#include "ved/workbench/grid.hpp"
#include "ved/workbench/workbench.hpp"

namespace ved {
namespace {

/// Lengths, places and colors belong to one model.
bool suits_any_model(const Parameter& parameter) {
  return !parameter.optional && parameter.suggest == nullptr &&
         (parameter.type == ParameterType::flag || parameter.type == ParameterType::choice ||
          parameter.type == ParameterType::integer || parameter.type == ParameterType::number);
}

std::string setting_name(const Command& command, const Parameter& parameter) {
  return fmt::format("{} {}", command.id, parameter.name);
}

}  // namespace

Invocation Workbench::opening(const Command& command) const {
  Invocation invocation(command);
  if (remembered_.contains(&command)) invocation.args = remembered_.at(&command);
  double scale = views.grid_step / grid_step_for({});
  if (command.traits.stands) {
    constexpr double usual_shape_size = 400;
    const Footing footing = footings.current();
    scale *= share_that_fits(work().scene, footing, usual_shape_size * scale);
    invocation = standing_on(footing, std::move(invocation));
  }
  auto& values = invocation.args.values;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.suggest != nullptr) values[parameter.name] = parameter.suggest(work());
    if (const auto kept = settings.dialog_value(setting_name(command, parameter), parameter))
      values.try_emplace(parameter.name, *kept);
    const bool is_length = parameter.type == ParameterType::length;
    if ((!is_length && parameter.type != ParameterType::sizes) || !parameter.fallback) continue;
    const double fitted =
        std::clamp(snapped(*parse_number(*parameter.fallback) * scale, decade_of(scale) / 1000),
                   parameter.min, parameter.max);
    values.try_emplace(parameter.name, is_length ? Value(fitted) : Value(Vec3(fitted)));
  }
  return invocation;
}

void Workbench::remember(const Invocation& invocation) {
  Arguments& kept = remembered_[invocation.command] = invocation.args;
  // An option that was added for one selection would be a surprise on the next.
  for (const Parameter& parameter : invocation.command->parameters) {
    if (parameter.optional) kept.values.erase(parameter.name);
  }
}

void Workbench::remember_form(const Invocation& invocation) {
  const Command& command = *invocation.command;
  if (command.traits.has_own_control || command.traits.stands) return;
  remember(invocation);
  for (const Parameter& parameter : command.parameters) {
    if (suits_any_model(parameter) && invocation.args.has(parameter.name))
      settings.dialogs[setting_name(command, parameter)] =
          value_text(invocation.args.at(parameter.name));
  }
}

}  // namespace ved
