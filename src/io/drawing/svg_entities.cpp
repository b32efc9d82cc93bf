#include "io/drawing/svg_entities.hpp"

#include <map>
#include <optional>

#include "io/drawing/svg_scanner.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/io/drawings.hpp"

namespace ved::io::svg {
namespace {

constexpr unsigned fragment_options = pugi::parse_default | pugi::parse_fragment;

bool has_markup(std::string_view text) { return text.find('<') != std::string_view::npos; }

class Entities {
 public:
  explicit Entities(std::string_view doctype) {
    while (true) {
      take_until(doctype, "<\"'");
      if (doctype.empty()) return;
      if (doctype.starts_with("<!--")) {
        doctype.remove_prefix(std::min(doctype.find("-->"), doctype.size()));
      } else if (doctype.starts_with("<!ENTITY")) {
        declare(doctype = doctype.substr(8));
      } else if (!take_quoted(doctype)) {
        doctype.remove_prefix(1);
      }
    }
  }

  bool empty() const { return values_.empty(); }
  std::size_t external_count() const { return external_count_; }

  /// Nothing if it refers to none of them.
  std::optional<std::string> expanded(std::string_view text) {
    if (text.find('&') == std::string_view::npos) return std::nullopt;
    std::string result;
    expand(text, 0, result);
    return result == text ? std::nullopt : std::optional(result);
  }

 private:
  static std::optional<std::string_view> take_quoted(std::string_view& text) {
    if (!text.starts_with('"') && !text.starts_with('\'')) return std::nullopt;
    const std::string_view quoted = take_until(text, text.substr(0, 1), 1);
    text.remove_prefix(text.empty() ? 0 : 1);
    return quoted.substr(1);
  }

  /// Markup is parsed where it is put.
  static std::string unescaped(std::string_view value) {
    if (has_markup(value)) return std::string(value);
    pugi::xml_document text;
    text.load_buffer(value.data(), value.size(), fragment_options | pugi::parse_ws_pcdata,
                     pugi::encoding_utf8);
    return text.child_value();
  }

  void declare(std::string_view& text) {
    const std::string name(take_until(text = trim(text), white_space));
    const std::optional<std::string_view> value = take_quoted(text = trim(text));
    values_.emplace(name, value ? std::optional(unescaped(*value)) : std::nullopt);
  }

  void expand(std::string_view text, int depth, std::string& result) {
    if (depth > max_svg_nesting)
      fail("its entities nest more than {} deep, or one uses itself", max_svg_nesting);
    if (depth > 0 && (bytes_ += text.size()) > max_svg_file_bytes)
      fail("its entities expand to more than {}", counted(max_svg_file_bytes, "byte"));
    while (true) {
      result += take_until(text, "&");
      if (text.empty()) return;
      const std::string_view reference = take_until(text, "&;", 1);
      const auto entity = text.starts_with(';') ? values_.find(reference.substr(1)) : values_.end();
      if (entity == values_.end()) {
        result += reference;
        continue;
      }
      text.remove_prefix(1);
      if (const std::optional<std::string>& value = entity->second) {
        expand(*value, depth + 1, result);
      } else {
        ++external_count_;
      }
    }
  }

  std::map<std::string, std::optional<std::string>, std::less<>> values_;  ///< None if external.
  std::size_t bytes_ = 0;
  std::size_t external_count_ = 0;
};

/// Puts the markup before the node.
void insert_markup(const std::string& markup, pugi::xml_node node) {
  pugi::xml_document fragment;
  if (!fragment.load_buffer(markup.data(), markup.size(), fragment_options, pugi::encoding_utf8))
    fail("an entity holds bad XML");
  for (const pugi::xml_node child : fragment.children())
    node.parent().insert_copy_before(child, node);
}

}  // namespace

pugi::xml_node next_in_file(pugi::xml_node node) {
  if (!node.first_child().empty()) return node.first_child();
  while (!node.empty() && node.next_sibling().empty()) node = node.parent();
  return node.next_sibling();
}

std::size_t expand_entities(pugi::xml_document& xml) {
  Entities entities(
      xml.find_child([](pugi::xml_node node) { return node.type() == pugi::node_doctype; })
          .value());
  if (entities.empty()) return 0;
  for (pugi::xml_node node = xml.document_element(); !node.empty(); node = next_in_file(node)) {
    for (pugi::xml_attribute attribute : node.attributes()) {
      if (const auto value = entities.expanded(attribute.value()))
        attribute.set_value(value->c_str());
    }
    if (node.type() != pugi::node_pcdata) continue;
    const std::optional<std::string> text = entities.expanded(node.value());
    if (!text) continue;
    if (has_markup(*text)) insert_markup(*text, node);
    node.set_value(has_markup(*text) ? "" : text->c_str());
  }
  return entities.external_count();
}

}  // namespace ved::io::svg
