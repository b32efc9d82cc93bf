#include "io/formats/gltf/json_value.hpp"

#include <simdjson.h>

#include <cmath>
#include <variant>

#include "io/streams/encoding.hpp"

namespace ved::io {

/// The library reaches an array's item only by walking there, so we keep a tree of our own.
struct JsonValue::Node {
  using Items = std::vector<Node>;
  using Members = std::vector<std::pair<std::string, Node>>;

  explicit Node(simdjson::dom::element element) {
    if (element.is_bool()) value = static_cast<bool>(element);
    if (element.is_number()) value = static_cast<double>(element);
    if (element.is_string()) value = std::string(element.get_string().value());
    if (simdjson::dom::array array; element.get(array) == simdjson::SUCCESS) {
      Items& items = value.emplace<Items>();
      for (const simdjson::dom::element item : array) items.emplace_back(item);
    }
    if (simdjson::dom::object object; element.get(object) == simdjson::SUCCESS) {
      Members& members = value.emplace<Members>();
      for (const auto [key, member] : object) {
        if (!member.is_null()) members.emplace_back(key, Node(member));
      }
    }
  }

  std::variant<std::monostate, bool, double, std::string, Items, Members> value;
};

JsonValue JsonValue::parse(std::string_view text) {
  simdjson::dom::parser parser;
  simdjson::dom::element top;
  if (const auto error = parser.parse(as_utf8(text)).get(top))
    fail("the JSON is damaged: {}", simdjson::error_message(error));
  JsonValue root;
  root.node_ = std::make_shared<Node>(top);
  return root;
}

template <class Kind>
const Kind& JsonValue::as(std::string_view expected) const {
  if (!node_ || !std::holds_alternative<Kind>(node_->value)) refuse(expected);
  return std::get<Kind>(node_->value);
}

JsonValue JsonValue::operator[](std::string_view key) const {
  JsonValue member;
  member.path_ = path_ + (path_.empty() ? "" : ".") + std::string(key);
  if (!node_) return member;
  for (const auto& [name, node] : as<Node::Members>("an object")) {
    if (name == key) member.node_ = {node_, &node};
  }
  return member;
}

std::size_t JsonValue::size() const { return node_ ? as<Node::Items>("an array").size() : 0; }

JsonValue JsonValue::item(std::size_t index) const {
  JsonValue found;
  found.path_ = fmt::format("{}[{}]", path_, index);
  if (index >= size()) fail("{} is missing", found.path_);
  found.node_ = {node_, &as<Node::Items>("an array")[index]};
  return found;
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> all;
  for (std::size_t i = 0; i < size(); ++i) all.push_back(item(i));
  return all;
}

double JsonValue::number(std::optional<double> fallback) const {
  return !node_ && fallback ? *fallback : as<double>("a number");
}

std::size_t JsonValue::count(std::optional<std::size_t> fallback) const {
  const double value = number(fallback);
  if (!(value >= 0 && value <= UINT32_MAX) || value != std::floor(value))
    refuse("a whole number from 0");
  return static_cast<std::size_t>(value);
}

bool JsonValue::flag() const { return node_ && as<bool>("true or false"); }

bool JsonValue::is_text() const {
  return node_ && std::holds_alternative<std::string>(node_->value);
}

std::string_view JsonValue::text(std::optional<std::string_view> fallback) const {
  return !node_ && fallback ? *fallback : std::string_view(as<std::string>("text"));
}

void JsonValue::refuse(std::string_view expected) const {
  if (!node_) fail("{} is missing", path_);
  fail("{} must be {}", path_.empty() ? "the JSON" : path_, expected);
}

}  // namespace ved::io
