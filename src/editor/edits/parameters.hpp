#pragma once

#include <span>

#include "ved/base/parameter.hpp"

/// Short ways to write the parameters of a table row. `fallback` is the default, as typed.
namespace ved::edits {

struct Range {
  double min = -max_coordinate;
  double max = max_coordinate;
};

/// The range of a size that must not be zero.
inline constexpr Range positive{1e-9, max_coordinate};

Parameter required(ParameterType type, const char* name, const char* help, Range range = {});
Parameter optional(ParameterType type, const char* name, const char* help, Range range = {});
Parameter defaulted(ParameterType type, const char* name, const char* fallback, const char* help,
                    Range range = {});

Parameter length(const char* name, const char* fallback, const char* help, Range range = positive);
Parameter whole(const char* name, const char* fallback, const char* help, Range range);
Parameter flag(const char* name, const char* fallback, const char* help);
Parameter choice(const char* name, const char* fallback, const char* help,
                 std::span<const std::string_view> choices);

/// A choice that must be given.
Parameter choice(const char* name, const char* help, std::span<const std::string_view> choices);

/// `object=N`, which `named_object` reads.
Parameter object_parameter();

/// A vector argument at length 1. Throws an Error if it is zero.
Vec3 direction_of(const Arguments& args, std::string_view name);

}  // namespace ved::edits
