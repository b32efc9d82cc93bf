#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "ved/base/progress.hpp"

namespace ved {

inline constexpr std::size_t max_template_bytes = 64 * 1024;

struct TemplateNumber {
  std::int64_t value = 0;
  int fraction_bits = 0;  ///< For the form `.real`.
  int width = 0;          ///< For the form `.padded`.
  int word_bits = 0;      ///< For the form `.hex`, if its table says.
};

struct TemplateValue;

/// Looks a field up by name. Values are made on demand, so a large model costs no memory here.
using TemplateRecord = std::function<std::optional<TemplateValue>(std::string_view name)>;

struct TemplateList {
  std::size_t size = 0;
  std::function<TemplateRecord(std::size_t index)> item;
};

struct TemplateValue {
  std::variant<bool, TemplateNumber, std::string, TemplateList> content;
};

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
