#pragma once

#include <array>

#include "io/drawing/svg_properties.hpp"

namespace ved::io::svg {

/// The rules of a file's style elements. Selectors can have tags, classes, ids, descendants,
/// children and :root.
class StyleSheet {
 public:
  explicit StyleSheet(Document& document);

  /// From its attributes, then the rules in their rank, then its `style`.
  Properties properties_of(pugi::xml_node element, const Properties& parent) const;

  /// For an element that inherits from where it stands in the file, whoever refers to it.
  const Properties& properties_in_place(pugi::xml_node element, int depth = 0);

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
  std::map<pugi::xml_node, Properties> in_place_;
};

}  // namespace ved::io::svg
