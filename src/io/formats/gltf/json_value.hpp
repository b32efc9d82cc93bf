#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ved/base/error.hpp"

namespace ved::io {

/// A place in a JSON document, which may be missing. Asking it for what it does not hold throws an
/// Error that names it, as in "accessors[2].count".
class JsonValue {
 public:
  static JsonValue parse(std::string_view text);

  explicit operator bool() const { return node_ != nullptr; }
  const std::string& path() const { return path_; }

  /// Missing if this one is, or has no such member.
  JsonValue operator[](std::string_view key) const;
  JsonValue extension(std::string_view name) const { return (*this)["extensions"][name]; }

  /// A missing array has no items.
  std::size_t size() const;
  JsonValue item(std::size_t index) const;
  std::vector<JsonValue> items() const;

  double number(std::optional<double> fallback = {}) const;
  /// A whole number from 0, of at most 32 bits.
  std::size_t count(std::optional<std::size_t> fallback = {}) const;
  bool flag() const;
  bool is_text() const;
  std::string_view text(std::optional<std::string_view> fallback = {}) const;

  /// An array of numbers as a glm vector.
  template <class Vector>
  Vector numbers(Vector fallback) const {
    for (int i = 0; i < Vector::length() && node_ != nullptr; ++i) fallback[i] = item(i).number();
    return fallback;
  }

  [[noreturn]] void refuse(std::string_view expected) const;

 private:
  struct Node;

  template <class Kind>
  const Kind& as(std::string_view expected) const;

  std::shared_ptr<const Node> node_;  ///< It keeps the whole document alive.
  std::string path_;
};

}  // namespace ved::io
