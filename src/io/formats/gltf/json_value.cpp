#include "io/formats/gltf/json_value.hpp"

#include <cmath>
#include <variant>

#include "io/streams/json_cursor.hpp"

namespace ved::io {

struct JsonValue::Node {
  using Items = std::vector<Node>;
  using Members = std::vector<std::pair<std::string, Node>>;

  Node(JsonCursor& json, int depth) {
    constexpr int max_depth = 256;
    if (depth == max_depth) fail("nesting would pass the limit of {}", max_depth);
    const char first = json.peek();
    if (first == '[') {
      Items& items = value.emplace<Items>();
      json.each_item({}, [&] { items.emplace_back(json, depth + 1); });
    } else if (first == '{') {
      Members& members = value.emplace<Members>();
      json.each_key({}, [&](std::string_view key) {
        if (json.peek() == 'n') return json.pass_over();  // A null member counts as missing.
        std::string name(key);
        members.emplace_back(std::move(name), Node(json, depth + 1));
      });
    } else if (first == '"') {
      value = std::string(json.text({}));
    } else if (first == 't' || first == 'f') {
      value = json.flag({});
    } else if (first == 'n') {
      json.pass_over();
    } else {
      value = json.number({});
    }
  }

  std::variant<std::monostate, bool, double, std::string, Items, Members> value;
};

JsonValue JsonValue::parse(std::string_view text) try {
  JsonCursor json(text);
  JsonValue root;
  root.node_ = std::make_shared<Node>(json, 0);
  if (!json.at_end()) fail("more text follows its end");
  return root;
} catch (const Error& error) {
  fail("the JSON is damaged: {}", error.what());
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
