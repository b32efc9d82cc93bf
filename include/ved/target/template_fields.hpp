#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

/// What a template or an exporter sees of a model.
namespace ved {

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

}  // namespace ved
