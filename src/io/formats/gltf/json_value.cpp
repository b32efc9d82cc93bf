#include "io/formats/gltf/json_value.hpp"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <cmath>

#include "io/text_scanner.hpp"
#include "ved/model/text.hpp"

namespace ved::io {
namespace {

const rapidjson::Value& node_of(const std::shared_ptr<const void>& value) {
  return *static_cast<const rapidjson::Value*>(value.get());
}

}  // namespace

JsonValue JsonValue::parse(std::string_view text) {
  const auto document = std::make_shared<rapidjson::Document>();
  document->Parse<rapidjson::kParseIterativeFlag>(text.data(), text.size());
  if (document->HasParseError()) {
    fail("line {}: the JSON is damaged: {}", line_number_at(text, document->GetErrorOffset()),
         lower_case(split(rapidjson::GetParseError_En(document->GetParseError()), '.')[0]));
  }
  JsonValue root;
  root.value_ = {document, static_cast<const rapidjson::Value*>(document.get())};
  return root;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  JsonValue member;
  member.path_ = path_ + (path_.empty() ? "" : ".") + std::string(key);
  if (!value_) return member;
  if (!node_of(value_).IsObject()) refuse("an object");
  const auto found = node_of(value_).FindMember(rapidjson::Value(key.data(), key.size()));
  if (found != node_of(value_).MemberEnd() && !found->value.IsNull())
    member.value_ = {value_, &found->value};
  return member;
}

std::size_t JsonValue::size() const {
  if (value_ && !node_of(value_).IsArray()) refuse("an array");
  return value_ ? node_of(value_).Size() : 0;
}

JsonValue JsonValue::item(std::size_t index) const {
  JsonValue found;
  found.path_ = fmt::format("{}[{}]", path_, index);
  if (index >= size()) fail("{} is missing", found.path_);
  found.value_ = {value_, &node_of(value_)[static_cast<rapidjson::SizeType>(index)]};
  return found;
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> all;
  for (std::size_t i = 0; i < size(); ++i) all.push_back(item(i));
  return all;
}

double JsonValue::number(std::optional<double> fallback) const {
  if (!value_ && fallback) return *fallback;
  if (!value_ || !node_of(value_).IsNumber()) refuse("a number");
  return node_of(value_).GetDouble();
}

std::size_t JsonValue::count(std::optional<std::size_t> fallback) const {
  const double value = number(fallback);
  if (!(value >= 0 && value <= UINT32_MAX) || value != std::floor(value))
    refuse("a whole number from 0");
  return static_cast<std::size_t>(value);
}

bool JsonValue::flag() const {
  if (value_ && !node_of(value_).IsBool()) refuse("true or false");
  return value_ && node_of(value_).GetBool();
}

bool JsonValue::is_text() const { return value_ && node_of(value_).IsString(); }

std::string_view JsonValue::text(std::optional<std::string_view> fallback) const {
  if (!value_ && fallback) return *fallback;
  if (!is_text()) refuse("text");
  return {node_of(value_).GetString(), node_of(value_).GetStringLength()};
}

void JsonValue::refuse(std::string_view expected) const {
  if (!value_) fail("{} is missing", path_);
  fail("{} must be {}", path_.empty() ? "the JSON" : path_, expected);
}

}  // namespace ved::io
