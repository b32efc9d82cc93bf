#include "editor/edits/parameters.hpp"

#include "ved/base/error.hpp"
#include "ved/geometry/math.hpp"
#include "ved/model/limits.hpp"

namespace ved::edits {

Parameter required(ParameterType type, const char* name, const char* help, Range range) {
  return {.name = name, .type = type, .help = help, .min = range.min, .max = range.max};
}

Parameter optional(ParameterType type, const char* name, const char* help, Range range) {
  Parameter parameter = required(type, name, help, range);
  parameter.optional = true;
  return parameter;
}

Parameter defaulted(ParameterType type, const char* name, const char* fallback, const char* help,
                    Range range) {
  Parameter parameter = required(type, name, help, range);
  parameter.fallback = fallback;
  return parameter;
}

Parameter length(const char* name, const char* fallback, const char* help, Range range) {
  return defaulted(ParameterType::length, name, fallback, help, range);
}

Parameter whole(const char* name, const char* fallback, const char* help, Range range) {
  return defaulted(ParameterType::integer, name, fallback, help, range);
}

Parameter flag(const char* name, const char* fallback, const char* help) {
  return defaulted(ParameterType::flag, name, fallback, help);
}

Parameter choice(const char* name, const char* fallback, const char* help,
                 std::span<const std::string_view> choices) {
  Parameter parameter = choice(name, help, choices);
  parameter.fallback = fallback;
  return parameter;
}

Parameter choice(const char* name, const char* help, std::span<const std::string_view> choices) {
  Parameter parameter = required(ParameterType::choice, name, help);
  parameter.choices.assign(choices.begin(), choices.end());
  return parameter;
}

Parameter object_parameter() {
  return optional(ParameterType::integer, "object",
                  "The object's number, if not the active one. It becomes active.",
                  {0, max_objects - 1});
}

Vec3 direction_of(const Arguments& args, std::string_view name) {
  const Vec3 direction = unit_or_zero(args.vector(name));
  if (direction == Vec3(0)) fail("{} must not be 0,0,0", name);
  return direction;
}

}  // namespace ved::edits
