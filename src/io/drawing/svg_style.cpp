#include "io/drawing/svg_style.hpp"

#include <algorithm>

#include "io/drawing/svg_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/io/drawings.hpp"

namespace ved::io::svg {
namespace {

/// A step of the document's account is about the time to read one byte.
constexpr std::size_t steps_for_lookup = 16;

std::string without_comments(std::string_view css) {
  std::string kept;
  for (std::size_t start = 0; (start = css.find("/*")) != std::string_view::npos;) {
    kept += css.substr(0, start);
    const std::size_t end = css.find("*/", start + 2);
    css.remove_prefix(end == std::string_view::npos ? css.size() : end + 2);
  }
  return kept += css;
}

/// Takes a block with its braces, and returns what is inside.
std::string_view take_block(std::string_view& css) {
  std::size_t end = 1;
  for (int depth = 1; end < css.size(); ++end) {
    depth += static_cast<int>(css[end] == '{') - static_cast<int>(css[end] == '}');
    if (depth == 0) break;
  }
  return std::exchange(css, css.substr(std::min(end + 1, css.size()))).substr(1, end - 1);
}

}  // namespace

StyleSheet::StyleSheet(Document& document) : document_(document) {
  for (const pugi::xml_node element : document.style_elements()) {
    std::string css;
    for (const pugi::xml_node piece : element.children()) css += piece.value();
    add_rules(without_comments(css));
  }
}

void StyleSheet::add_rules(std::string_view css) {
  while (true) {
    const std::string_view selectors = trim(take_until(css, "{;"));
    if (css.empty()) return;
    if (css[0] == ';') {
      css.remove_prefix(1);
      if (selectors.starts_with("@import")) document_.omit(Omission::reference);
      continue;
    }
    blocks_.emplace_back(take_block(css));
    for (const std::string_view selector : split(selectors, ',')) {
      document_.spend(32 * steps_for_lookup);
      if (!add_rule(selector)) document_.omit(Omission::rule);
    }
  }
}

bool StyleSheet::add_rule(std::string_view selector) {
  if (selector.size() > 1000 || selector.find_first_of("@[+~\\|") != std::string_view::npos)
    return false;
  Rule rule{.block = blocks_.size() - 1};
  bool is_child = false;
  bool starts_compound = true;
  while (!selector.empty()) {
    const char sign = selector[0];
    if (sign == '>' || white_space.find(sign) != std::string_view::npos) {
      is_child = is_child || sign == '>';
      starts_compound = true;
      selector.remove_prefix(1);
      continue;
    }
    if (std::exchange(starts_compound, false))
      rule.selector.push_back({.is_child = std::exchange(is_child, false)});
    const std::string_view test = take_until(selector, ".#:> \t\r\n\f", 1);
    if (sign == ':' && test != ":root") return false;
    rule.selector.back().tests.emplace_back(test);
    if (sign != '*') ++rule.specificity[sign == '#' ? 0 : sign == '.' || sign == ':' ? 1 : 2];
  }
  if (rule.selector.empty()) return false;
  rules_.emplace(rule.selector.back().tests.back(), rule);
  return true;
}

/// The tests that an element passes, sorted.
std::vector<std::string> StyleSheet::traits_of(pugi::xml_node element) const {
  std::vector<std::string> traits{"*", std::string(document_.tag(element))};
  if (element == document_.root()) traits.emplace_back(":root");
  std::string_view classes;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    document_.spend(1);
    const std::string_view name = attribute.name();
    if (name == "id") traits.push_back(std::string("#") += attribute.value());
    if (name == "class") classes = attribute.value();
  }
  for (classes = trim(classes); !classes.empty(); classes = trim(classes))
    traits.push_back(std::string(".") += take_until(classes, white_space, 1));
  for (const std::string& trait : traits) document_.spend(steps_for_lookup + trait.size());
  std::ranges::sort(traits);
  return traits;
}

bool StyleSheet::matches(const Rule& rule, std::size_t compound, pugi::xml_node element) const {
  const std::vector<std::string> traits = traits_of(element);
  const auto passes = [&](const std::string& test) {
    return std::ranges::binary_search(traits, test);
  };
  document_.spend(rule.selector[compound].tests.size());
  if (!std::ranges::all_of(rule.selector[compound].tests, passes)) return false;
  if (compound == 0) return true;
  while (element != document_.root()) {
    element = element.parent();
    if (matches(rule, compound - 1, element)) return true;
    if (rule.selector[compound].is_child) break;
  }
  return false;
}

Properties StyleSheet::properties_of(pugi::xml_node element, const Properties& parent) const {
  std::vector<Declaration> declarations;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string name = attribute.name();
    const std::string_view value = attribute.value();
    document_.spend(steps_for_lookup + name.size() + value.size());
    declarations.push_back({name, value});
  }

  std::vector<std::pair<std::array<int, 3>, std::size_t>> ranks;
  for (const std::string& trait : traits_of(element)) {
    for (auto [at, end] = rules_.equal_range(trait); at != end; ++at) {
      const Rule& rule = at->second;
      if (matches(rule, rule.selector.size() - 1, element))
        ranks.emplace_back(rule.specificity, rule.block);
    }
  }
  std::ranges::sort(ranks);
  std::string css;
  for (const auto& [specificity, block] : ranks) {
    document_.spend(4 * blocks_[block].size());
    (css += blocks_[block]) += ';';
  }
  css += without_comments(element.attribute("style").value());

  for (const bool important : {false, true}) {
    for (std::string_view declaration : split(css, ';')) {
      const std::string_view name = trim(take_until(declaration, ":"));
      if (declaration.empty()) {
        if (important && !name.empty()) document_.omit(Omission::value);
        continue;
      }
      const std::string_view value = take_until(declaration, "!").substr(1);
      if (declaration.empty() == important) continue;
      document_.spend(steps_for_lookup);
      declarations.push_back(
          {name.starts_with("--") ? std::string(name) : lower_case(name), value});
    }
  }
  return {declarations, parent, document_};
}

const Properties& StyleSheet::properties_in_place(pugi::xml_node element, int depth) {
  if (const auto known = in_place_.find(element); known != in_place_.end()) return known->second;
  if (depth > max_svg_nesting) fail("its elements nest more than {} deep", max_svg_nesting);
  Properties& properties = in_place_[element];
  if (element.type() != pugi::node_element) return properties;
  const Properties* parent = nullptr;
  document_.quietly([&] { parent = &properties_in_place(element.parent(), depth + 1); });
  return properties = properties_of(element, *parent);
}

}  // namespace ved::io::svg
