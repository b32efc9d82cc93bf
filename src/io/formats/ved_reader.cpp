#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "io/codecs.hpp"
#include "io/encoding.hpp"
#include "io/formats/census.hpp"
#include "io/formats/json_stream.hpp"
#include "io/formats/ved_builder.hpp"
#include "io/text_scanner.hpp"

namespace ved::io {
namespace {

constexpr std::uint64_t bit_of(Field field) { return std::uint64_t{1} << static_cast<int>(field); }

/// For each object or array, the fields right inside it.
struct Children {
  Field first;
  std::uint64_t required;
};

constexpr auto children_of = [] {
  std::array<Children, field_rules.size() + 1> table{};
  for (Children& children : table) children.first = Field::unknown;
  for (const FieldRule& rule : field_rules) {
    if (rule.parent == Field::unknown) continue;
    Children& children = table[static_cast<int>(rule.parent)];
    children.first = std::min(children.first, rule.field);
    if (rule.required) children.required |= bit_of(rule.field);
  }
  return table;
}();

std::string describe(Field field) {
  const FieldRule& rule = rule_of(field);
  const bool keyed = field != Field::document && rule_of(rule.parent).kind == JsonKind::object;
  return keyed ? fmt::format("\"{}\"", rule.name) : std::string(rule.name);
}

/// Takes RapidJSON's events, holds them to the schema, and passes them to a VedBuilder. A tree of
/// the whole file would take several times the memory of the scene.
class VedEvents : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, VedEvents> {
 public:
  VedEvents(JsonStream& stream, Progress* progress, Loaded& loaded)
      : stream_(stream), progress_(progress), loaded_(loaded) {}

  bool StartObject() { return open(JsonKind::object); }
  bool StartArray() { return open(JsonKind::array); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

  bool Key(const char* /*text*/, rapidjson::SizeType /*length*/, bool /*copy*/) {
    const std::string_view key = stream_.last_string();
    Level& level = levels_[depth_];
    level.next = Field::unknown;
    if (level.field == Field::unknown) return true;
    for (const FieldRule& rule : field_rules) {
      if (rule.parent != level.field || rule.name != key) continue;
      if ((level.seen & bit_of(rule.field)) != 0) fail("\"{}\" is given twice", key);
      level.seen |= bit_of(rule.field);
      level.next = rule.field;
      return true;
    }
    if (loaded_.complete) loaded_.notes.push_back("ignored the unknown key " + excerpt(key));
    loaded_.drop("unknown keys");
    return true;
  }

  bool RawNumber(const char* /*text*/, rapidjson::SizeType length, bool /*copy*/) {
    const Field field = take(JsonKind::number);
    builder_.number(field, stream_.last_number(length), levels_[depth_].count - 1);
    return true;
  }
  bool String(const char* /*text*/, rapidjson::SizeType /*length*/, bool /*copy*/) {
    builder_.string(take(JsonKind::string), stream_.last_string());
    return true;
  }
  bool Bool(bool value) {
    builder_.boolean(take(JsonKind::boolean), value);
    return true;
  }
  bool Null() {
    take(JsonKind::null);
    return true;
  }

  Scene finish() { return builder_.finish(); }

 private:
  /// An object or array that is open.
  struct Level {
    Field field = Field::unknown;
    Field next = Field::document;
    std::size_t length = 0;  ///< If fixed.
    std::size_t count = 0;
    std::uint64_t seen = 0;
  };

  /// The field that the next value fills, which must be of this kind.
  Field take(JsonKind kind) {
    Level& level = levels_[depth_];
    ++level.count;
    if (level.next == Field::unknown) return Field::unknown;
    if (rule_of(level.next).kind != kind) refuse_kind(level.next);
    if (level.length > 0 && level.count > level.length) refuse_length(level);
    return level.next;
  }

  bool open(JsonKind kind) {
    const Field field = take(kind);
    if (depth_ == max_json_depth) fail("nesting would pass the limit of {}", max_json_depth);
    levels_[++depth_] = {.field = field,
                         .next = children_of[static_cast<int>(field)].first,
                         .length = field == Field::unknown ? 0 : rule_of(field).length};
    builder_.open(field);
    while (const std::size_t taken = builder_.take_plain_rows(field, stream_.rest())) {
      stream_.skip(taken);
      report(progress_, stream_.fraction_read());
    }
    if (++opened_ % report_step == 0) report(progress_, stream_.fraction_read());
    return true;
  }

  bool close() {
    const Level& level = levels_[depth_--];
    if (level.count < level.length) refuse_length(level);
    if (const auto missing = children_of[static_cast<int>(level.field)].required & ~level.seen) {
      fail("{} needs \"{}\"", describe(level.field), field_rules[std::countr_zero(missing)].name);
    }
    builder_.close(level.field);
    return true;
  }

  [[noreturn]] static void refuse_kind(Field field) {
    constexpr std::array kinds{"a JSON object", "an array", "a string", "a number",
                               "true or false"};
    fail("{} must be {}", describe(field), kinds[static_cast<int>(rule_of(field).kind)]);
  }
  [[noreturn]] static void refuse_length(const Level& level) {
    fail("{} must have {} numbers", describe(level.field), level.length);
  }

  JsonStream& stream_;
  Progress* progress_;
  Loaded& loaded_;
  VedBuilder builder_;
  std::array<Level, max_json_depth + 1> levels_;
  std::size_t depth_ = 0;
  std::size_t opened_ = 0;
};

std::string syntax_cause(rapidjson::ParseErrorCode code) {
  std::string cause = lower_case(rapidjson::GetParseError_En(code));
  if (cause.ends_with('.')) cause.pop_back();
  return "it is not valid JSON: " + cause;
}

Loaded parse_ved(std::string_view text, Progress* progress) {
  require_ved_within_limits(text, progress);
  JsonStream stream(text);
  Loaded loaded;
  VedEvents events(stream, progress, loaded);
  const auto line = [&] { return fmt::format("line {}", line_number_at(text, stream.Tell())); };
  naming_place(line, [&] {
    // RapidJSON's own conversion of numbers is not exact.
    constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseInsituFlag;
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, events);
    const bool at_end = stream.Tell() == text.size();
    if (result.IsError() && at_end) fail("the file ends too early");
    if (result.IsError()) throw Error(syntax_cause(result.Code()));
    if (!at_end) fail("something follows the document");
  });
  loaded.scene = events.finish();
  return loaded;
}

/// A tool that sorts keys puts the version last, after what only a newer ved can read.
void refuse_newer_version_at_end(std::string_view text) {
  constexpr std::size_t tail_bytes = 100;
  const std::string_view tail = text.substr(text.size() - std::min(text.size(), tail_bytes));
  const std::size_t key = tail.rfind("\"version\"");
  if (key == std::string_view::npos) return;
  const std::size_t start = tail.find(':', key) + 1;
  const std::string_view number = trim(tail.substr(start, tail.find_first_of(",}", start) - start));
  if (parse_integer(number) > ved_version) require_known_version(number);
}

}  // namespace

Loaded read_ved(const Source& source) {
  std::string storage;
  const std::string_view text = decode_text(source.bytes, storage);
  if (trim(text).empty()) fail("the file is empty");
  refuse_newer_version_at_end(text);
  return parse_ved(text, source.progress);
}

}  // namespace ved::io
