#pragma once

#include <array>

#include "io/drawing/svg_document.hpp"

namespace ved::io::svg {

/// The attributes of an element, and the properties that styles give it.
class Properties {
 public:
  /// Empty if it is not given, or is to be inherited.
  std::string_view operator[](std::string_view name) const;

  /// In any letter case.
  bool is(std::string_view name, std::string_view keyword) const;

  /// True if it is given as anything but "none".
  bool has(std::string_view name) const { return !(*this)[name].empty() && !is(name, "none"); }

  /// What `href` says, in any namespace.
  std::string_view link() const;

  void set(const std::string& name, std::string_view value);

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

/// The rules of a file's style elements. Selectors can have tags, classes, ids, descendants and
/// children.
class StyleSheet {
 public:
  explicit StyleSheet(Document& document);

  /// From its attributes, then the rules in their rank, then its `style`.
  Properties properties_of(pugi::xml_node element) const;

 private:
  /// What one element must be: "rect", ".red" and "#logo", say.
  struct Compound {
    std::vector<std::string> tests;
    bool is_child = false;  ///< Of the one before, and not just a descendant.
  };
  struct Rule {
    std::vector<Compound> selector;
    std::array<int, 3> specificity{};
    std::size_t block = 0;
  };

  void add_rules(std::string_view css);
  bool add_rule(std::string_view selector);
  std::vector<std::string> traits_of(pugi::xml_node element) const;
  bool matches(const Rule& rule, std::size_t compound, pugi::xml_node element) const;

  Document& document_;
  std::vector<std::string> blocks_;
  std::multimap<std::string, Rule> rules_;  ///< By their last test.
};

}  // namespace ved::io::svg
