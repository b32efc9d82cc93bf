#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "ved/base/error.hpp"

namespace ved {

/// What a tag says is wrong, whatever the model.
class TagError : public Error {
 public:
  using Error::Error;
};

/// Whether a tag holds a sum or a product, and not just a field.
bool is_arithmetic(std::string_view tag);

/// Whole numbers and fields, with + - * / % and parentheses. Division rounds down.
std::int64_t evaluate_arithmetic(std::string_view text,
                                 const std::function<std::int64_t(std::string_view)>& field);

}  // namespace ved
