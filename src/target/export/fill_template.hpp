#pragma once

#include <string>
#include <string_view>

#include "ved/base/progress.hpp"
#include "ved/target/template_fields.hpp"

namespace ved {

inline constexpr std::size_t max_template_bytes = 64 * 1024;

struct FillOptions {
  int word_bits = 16;        ///< For the form `.hex`.
  std::size_t max_work = 0;  ///< In bytes written plus tags read. It stops runaway loops.
  Progress* progress = nullptr;
};

/// Mustache without HTML escapes. Unlike usual Mustache, an unknown name is an error: a typing
/// mistake must not leave a hole in a table. Errors start with the line.
std::string fill_template(std::string_view text, const TemplateRecord& fields,
                          const FillOptions& options);

}  // namespace ved
