#include "ved/base/parameter.hpp"

#include <algorithm>

#include "ved/base/error.hpp"

namespace ved {
namespace {

std::string range_text(const Parameter& parameter) {
  return fmt::format("from {:g} to {:g}", parameter.min, parameter.max);
}

std::string expectation(const Parameter& parameter) {
  switch (parameter.type) {
    case ParameterType::flag:
      return "yes or no";
    case ParameterType::integer:
    case ParameterType::color:
      return fmt::format("a whole number from {:.0f} to {:.0f}",
                         std::max(parameter.min, -2147483648.0),
                         std::min(parameter.max, 2147483647.0));
    case ParameterType::number:
    case ParameterType::length:
      return "a number " + range_text(parameter);
    case ParameterType::vector:
      return "three numbers X,Y,Z " + range_text(parameter);
    case ParameterType::factors:
    case ParameterType::sizes:
      return "one number or three X,Y,Z " + range_text(parameter);
    case ParameterType::choice:
      return list_of(parameter.choices);
    case ParameterType::rgb:
      return "a color RRGGBB";
    case ParameterType::ids:
      return "a list of numbers such as 0,1,5..9";
    case ParameterType::edges:
      return "a list of dot pairs such as 0-1,1-2";
    case ParameterType::points:
      return "a list of points such as 0,0,0/10,0,0";
    default:
      return "text";
  }
}

[[noreturn]] void refuse(const Parameter& parameter, std::string_view text) {
  const bool has_word = !parameter.choices.empty() && parameter.type != ParameterType::choice;
  fail("{} must be {}{}, not '{}'", parameter.name,
       has_word ? list_of(parameter.choices) + ", or " : "", expectation(parameter),
       text.substr(0, 60));
}

/// As many as a document can have of anything.
constexpr std::size_t max_listed = 20'000'000;

std::optional<std::uint32_t> parse_id(std::string_view text) {
  const auto number = parse_integer(text);
  if (!number || *number < 0 || *number >= static_cast<std::int64_t>(max_listed))
    return std::nullopt;
  return static_cast<std::uint32_t>(*number);
}

std::optional<Value> parse_ids(std::string_view text) {
  Numbers ids;
  if (text.empty()) return ids;
  for (const std::string_view part : split(text, ',')) {
    const std::size_t gap = part.find("..");
    const auto first = parse_id(part.substr(0, gap));
    const auto last = gap == std::string_view::npos ? first : parse_id(part.substr(gap + 2));
    if (!first || !last || *last < *first) return std::nullopt;
    if (ids.size() + (*last - *first) >= max_listed)
      fail("a list holds at most {}", counted(max_listed, "number"));
    for (std::uint32_t id = *first; id <= *last; ++id) ids.push_back(id);
  }
  return ids;
}

std::optional<Value> parse_edges(std::string_view text) {
  std::vector<Edge> edges;
  if (text.empty()) return edges;
  for (const std::string_view part : split(text, ',')) {
    const auto ends = split(part, '-');
    const auto a = parse_id(ends.front());
    const auto b = parse_id(ends.back());
    if (ends.size() != 2 || !a || !b) return std::nullopt;
    edges.push_back(Edge::between(DotId(*a), DotId(*b)));
  }
  return edges;
}

std::optional<Value> parse_points(std::string_view text) {
  Points points;
  for (const std::string_view part : split(text, '/')) {
    const auto point = parse_vector(part);
    if (!point) return std::nullopt;
    points.push_back(*point);
  }
  return points;
}

std::optional<Value> parse_flag(const std::string& word) {
  if (word == "yes" || word == "true" || word == "on" || word == "1") return true;
  if (word == "no" || word == "false" || word == "off" || word == "0") return false;
  return std::nullopt;
}

std::optional<Value> parse_as(ParameterType type, std::string_view text) {
  switch (type) {
    case ParameterType::flag:
      return parse_flag(lower_case(text));
    case ParameterType::integer:
    case ParameterType::color: {
      const auto number = parse_integer(text);
      if (!number || !std::in_range<int>(*number)) return std::nullopt;
      return static_cast<int>(*number);
    }
    case ParameterType::number:
    case ParameterType::length:
      return parse_number(text);
    case ParameterType::factors:
    case ParameterType::sizes:
      if (const auto number = parse_number(text)) return Vec3(*number);
      return parse_vector(text);
    case ParameterType::vector:
      return parse_vector(text);
    case ParameterType::choice:
      return lower_case(text);
    case ParameterType::rgb:
      return parse_rgb(text);
    case ParameterType::ids:
      return parse_ids(text);
    case ParameterType::edges:
      return parse_edges(text);
    case ParameterType::points:
      return parse_points(text);
    default:
      return std::string(text);
  }
}

bool suits(const Parameter& parameter, const Value& value) {
  const auto in_range = [&](double number) {
    return number >= parameter.min && number <= parameter.max;
  };
  if (const auto* whole = std::get_if<int>(&value)) return in_range(*whole);
  if (const auto* number = std::get_if<double>(&value)) return in_range(*number);
  const auto all_in_range = [&](const Vec3& vector) {
    return in_range(vector.x) && in_range(vector.y) && in_range(vector.z);
  };
  if (const auto* vector = std::get_if<Vec3>(&value)) return all_in_range(*vector);
  if (const auto* points = std::get_if<Points>(&value))
    return std::ranges::all_of(*points, all_in_range);
  return parameter.type != ParameterType::choice ||
         std::count(parameter.choices.begin(), parameter.choices.end(),
                    std::get<std::string>(value)) > 0;
}

struct ValueWriter {
  std::string operator()(bool flag) const { return flag ? "yes" : "no"; }
  std::string operator()(int number) const { return std::to_string(number); }
  std::string operator()(double number) const { return to_text(number); }
  std::string operator()(const Vec3& vector) const { return to_text(vector); }
  std::string operator()(Rgb color) const { return to_text(color); }

  std::string operator()(const std::string& text) const {
    const auto plain = [](unsigned char c) {
      return c > ' ' && std::string_view("\"\\#=,").find(c) == std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) return text;
    std::string quoted = "\"";
    for (const char letter : text) {
      if (letter == '"' || letter == '\\' || letter == '\n' || letter == '\r') quoted += '\\';
      quoted += letter == '\n' ? 'n' : letter == '\r' ? 'r' : letter;
    }
    return quoted + '"';
  }

  std::string operator()(const Numbers& ids) const {
    std::string list;
    for (std::size_t first = 0; first < ids.size();) {
      std::size_t last = first;
      while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1) ++last;
      if (last - first < 4) last = first;
      list += (first > 0 ? "," : "") + std::to_string(ids[first]);
      if (last > first) list += ".." + std::to_string(ids[last]);
      first = last + 1;
    }
    return list.empty() ? "\"\"" : list;
  }

  std::string operator()(const Points& points) const {
    std::string list;
    for (const Vec3& point : points) list += (list.empty() ? "" : "/") + to_text(point);
    return list;
  }

  std::string operator()(const std::vector<Edge>& edges) const {
    std::string list;
    for (const Edge edge : edges)
      list += fmt::format("{}{}-{}", list.empty() ? "" : ",", edge.a.value, edge.b.value);
    return list.empty() ? "\"\"" : list;
  }
};

}  // namespace

Value parse_value(const Parameter& parameter, std::string_view text) {
  std::optional<Value> value = parse_as(parameter.type, text);
  if (!value || !suits(parameter, *value)) refuse(parameter, text);
  return std::move(*value);
}

void check_value(const Parameter& parameter, const Value& value) {
  if (!suits(parameter, value)) refuse(parameter, value_text(value));
}

std::string value_text(const Value& value) { return std::visit(ValueWriter(), value); }

bool Arguments::has(std::string_view name) const { return values.contains(name); }
const Value& Arguments::at(std::string_view name) const { return values.at(std::string(name)); }

}  // namespace ved
