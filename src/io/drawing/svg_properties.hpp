#pragma once

#include <memory>
#include <optional>
#include <span>

#include "io/drawing/svg_document.hpp"

namespace ved::io::svg {

struct Declaration {
  std::string name;
  std::string_view value;
};

/// The attributes of an element, and the properties that styles and its parent give it.
class Properties {
 public:
  /// Those of the root's parent.
  Properties() = default;

  /// Of the declarations of one property, the last that is understood counts.
  Properties(std::span<const Declaration> declarations, const Properties& parent,
             Document& document);

  /// A property that is not given has its initial value. An attribute is then empty.
  std::string_view operator[](std::string_view name) const;

  /// In any letter case.
  bool is(std::string_view name, std::string_view keyword) const;

  /// True if it is anything but "none".
  bool has(std::string_view name) const { return !(*this)[name].empty() && !is(name, "none"); }

  /// An opacity, from 0 to 1.
  double share(std::string_view name) const;

  /// What `href` says, in any namespace.
  std::string_view link() const;

 private:
  using Values = std::map<std::string, std::string, std::less<>>;

  /// The custom properties that one element declares.
  struct Variables {
    Values values;
    std::shared_ptr<const Variables> outer;
  };

  /// With each var() replaced. Nothing if one has neither a value nor a fallback.
  static std::optional<std::string> substituted(std::string_view text, const Variables* variables,
                                                int depth, Document& document);

  Values values_;
  std::shared_ptr<const Variables> variables_;
};

/// The "#id" of "url(#id)". Empty if the value is no URL.
std::string_view url_of(std::string_view value);

/// Pairs of a dash and a gap, or none for a solid line. A percentage is one of `whole`.
std::optional<std::vector<double>> parse_dashes(std::string_view text, double whole);

}  // namespace ved::io::svg
