// Lua's own search for a pattern cannot be interrupted, and a careless pattern keeps it busy for
// years. This one looks for a cancel as it goes. A pattern is read into steps, and the search
// backtracks over how often each step repeats. standard.lua builds the string functions on it.

#include <algorithm>
#include <array>
#include <bitset>
#include <map>

#include "lua/libraries.hpp"

namespace ved::lua {
namespace {

using ByteSet = std::bitset<256>;

struct PatternStep {
  enum class Kind { bytes, open, close, position, same_as_capture, balanced, frontier, end };

  Kind kind = Kind::bytes;
  ByteSet bytes;
  char repetition = 0;  ///< One of *+-? or none.
  std::size_t capture = 0;
  char opener = 0;
  char closer = 0;
};

ByteSet byte_range(unsigned char first, unsigned char last) {
  return first > last ? ByteSet() : ~ByteSet() >> (255 - (last - first)) << first;
}

/// What `%x` stands for, in ASCII whatever the locale.
ByteSet escaped_bytes(char letter) {
  // Each class is a list of ranges.
  constexpr std::string_view classes = "acdglpsuwx";
  using namespace std::string_view_literals;
  constexpr std::array ranges{"AZaz"sv,     "\0\37\177\177"sv, "09"sv, "!~"sv,     "az"sv,
                              "!/:@[`{~"sv, "\t\r  "sv,        "AZ"sv, "09AZaz"sv, "09AFaf"sv};
  const bool is_capital = letter >= 'A' && letter <= 'Z';
  const std::size_t known = classes.find(static_cast<char>(is_capital ? letter + 32 : letter));
  if (known == classes.npos) return byte_range(letter, letter);
  ByteSet bytes;
  for (std::size_t i = 0; i < ranges[known].size(); i += 2)
    bytes |= byte_range(ranges[known][i], ranges[known][i + 1]);
  return is_capital ? ~bytes : bytes;
}

class Pattern {
 public:
  explicit Pattern(std::string_view text) : rest_(text) {
    constexpr std::size_t most_steps = 10'000;
    for (; !rest_.empty(); steps.push_back(read_step())) {
      if (steps.size() == most_steps) fail("pattern too complex");
    }
    if (!open_.empty()) fail("unfinished capture");
  }

  std::vector<PatternStep> steps;
  std::vector<bool> captures;  ///< For each, whether it is a position.

 private:
  char take(std::string_view otherwise) {
    if (rest_.empty()) fail("malformed pattern ({})", otherwise);
    const char letter = rest_.front();
    rest_.remove_prefix(1);
    return letter;
  }

  bool skip(std::string_view letters) {
    if (!rest_.starts_with(letters)) return false;
    rest_.remove_prefix(letters.size());
    return true;
  }

  ByteSet read_set() {
    constexpr std::string_view unclosed = "missing ']'";
    const bool is_inverted = skip("^");
    ByteSet bytes;
    do {
      const char first = take(unclosed);
      const bool is_range = first != '%' && !rest_.starts_with("-]") && skip("-");
      bytes |= first == '%' ? escaped_bytes(take(unclosed))
                            : byte_range(first, is_range ? take(unclosed) : first);
    } while (!skip("]"));
    return is_inverted ? ~bytes : bytes;
  }

  PatternStep read_capture() {
    constexpr std::size_t most_captures = 32;
    if (captures.size() == most_captures) fail("too many captures");
    const std::size_t number = captures.size();
    captures.push_back(skip(")"));
    if (captures.back()) return {.kind = PatternStep::Kind::position, .capture = number};
    open_.push_back(number);
    return {.kind = PatternStep::Kind::open, .capture = number};
  }

  PatternStep read_step() {
    using Kind = PatternStep::Kind;
    if (skip("(")) return read_capture();
    if (skip(")")) {
      if (open_.empty()) fail("invalid pattern capture");
      const std::size_t number = open_.back();
      open_.pop_back();
      return {.kind = Kind::close, .capture = number};
    }
    if (rest_ == "$" && skip("$")) return {.kind = Kind::end};
    if (skip("%b")) {
      constexpr std::string_view missing = "missing arguments to '%b'";
      return {.kind = Kind::balanced, .opener = take(missing), .closer = take(missing)};
    }
    if (skip("%f")) {
      if (!skip("[")) fail("missing '[' after '%f' in pattern");
      return {Kind::frontier, read_set()};
    }
    const char first = take("");
    const char escaped = first == '%' ? take("ends with '%'") : '\0';
    if (escaped >= '0' && escaped <= '9') {
      const auto number = static_cast<std::size_t>(escaped - '1');
      if (number >= captures.size() || std::ranges::count(open_, number) > 0)
        fail("invalid capture index %{} in pattern", escaped);
      return {.kind = Kind::same_as_capture, .capture = number};
    }
    PatternStep step{.bytes = first == '%'   ? escaped_bytes(escaped)
                              : first == '[' ? read_set()
                              : first == '.' ? ~ByteSet()
                                             : byte_range(first, first)};
    if (rest_.substr(0, 1).find_first_of("*+-?") == 0) step.repetition = take("");
    return step;
  }

  std::string_view rest_;
  std::vector<std::size_t> open_;
};

class PatternSearch {
 public:
  PatternSearch(const Pattern& pattern, std::string_view text, const Progress* progress)
      : pattern_(pattern), text_(text), progress_(progress) {}

  /// Where a match of the steps from this one on ends, if there is one at this place.
  std::optional<std::size_t> match(std::size_t step, std::size_t at, int depth = 0) {
    constexpr int most_depth = 200;
    if (depth > most_depth) fail("pattern too complex");
    stop_if_canceled(progress_);
    for (; step < pattern_.steps.size(); ++step) {
      if (pattern_.steps[step].repetition != 0) return match_repeated(step, at, depth + 1);
      if (!passes(pattern_.steps[step], at)) return std::nullopt;
    }
    return at;
  }

  void push_capture(lua_State* state, std::size_t number) const {
    if (pattern_.captures[number]) return lua_pushinteger(state, spans_[number].first + 1);
    push_text(state, captured(number));
  }

 private:
  std::string_view captured(std::size_t number) const {
    return text_.substr(spans_[number].first, spans_[number].second - spans_[number].first);
  }

  unsigned char byte_at(std::size_t at) const { return at < text_.size() ? text_[at] : 0; }

  bool takes(const PatternStep& step, std::size_t at) const {
    return at < text_.size() && step.bytes[byte_at(at)];
  }

  std::optional<std::size_t> match_repeated(std::size_t number, std::size_t at, int depth) {
    const PatternStep& step = pattern_.steps[number];
    if (step.repetition == '-') {
      for (;; ++at) {
        if (const auto end = match(number + 1, at, depth); end || !takes(step, at)) return end;
      }
    }
    std::size_t count = 0;
    while (takes(step, at + count) && (step.repetition != '?' || count == 0)) ++count;
    for (; count > 0; --count) {
      if (const auto end = match(number + 1, at + count, depth)) return end;
    }
    return step.repetition == '+' ? std::nullopt : match(number + 1, at, depth);
  }

  bool passes_balanced(const PatternStep& step, std::size_t& at) const {
    if (at == text_.size() || text_[at++] != step.opener) return false;
    std::size_t unclosed = 1;
    for (; unclosed > 0 && at < text_.size(); ++at) {
      if (text_[at] == step.closer) {
        --unclosed;
      } else if (text_[at] == step.opener) {
        ++unclosed;
      }
    }
    return unclosed == 0;
  }

  /// Moves past a step that has no choice to make.
  bool passes(const PatternStep& step, std::size_t& at) {
    using Kind = PatternStep::Kind;
    switch (step.kind) {
      case Kind::bytes:
        return takes(step, at++);
      case Kind::open:
      case Kind::position:
        spans_[step.capture] = {at, at};
        return true;
      case Kind::close:
        spans_[step.capture].second = at;
        return true;
      case Kind::same_as_capture: {
        const std::string_view same = captured(step.capture);
        return !pattern_.captures[step.capture] &&
               text_.substr(std::exchange(at, at + same.size())).starts_with(same);
      }
      case Kind::balanced:
        return passes_balanced(step, at);
      case Kind::frontier:
        return !step.bytes[byte_at(at - 1)] && step.bytes[byte_at(at)];
      default:
        return at == text_.size();
    }
  }

  const Pattern& pattern_;
  std::string_view text_;
  const Progress* progress_;
  std::array<std::pair<std::size_t, std::size_t>, 32> spans_{};
};

using PatternCache = std::map<std::string, Pattern, std::less<>>;

/// search(text, pattern, start, plain) is string.find, for a start from 1 on.
int search_text(lua_State* state, PatternCache& cache, const Progress* progress) {
  const std::string_view text = text_at(state, 1);
  std::string_view wanted = text_at(state, 2);
  const auto start = static_cast<std::size_t>(luaL_checkinteger(state, 3) - 1);
  const auto push_span = [&](std::size_t first, std::size_t end) {
    lua_pushinteger(state, first + 1);
    lua_pushinteger(state, end);
    return 2;
  };
  if (lua_toboolean(state, 4) != 0 || wanted.find_first_of("^$*+?.([%-") == wanted.npos) {
    for (std::size_t at = start; at + wanted.size() <= text.size(); ++at) {
      if (text.substr(at).starts_with(wanted)) return push_span(at, at + wanted.size());
      stop_if_canceled(progress);
    }
  } else {
    const bool is_anchored = wanted.starts_with('^');
    wanted.remove_prefix(is_anchored ? 1 : 0);
    constexpr std::size_t most_cached = 64;
    if (cache.size() > most_cached) cache.clear();
    auto known = cache.find(wanted);
    if (known == cache.end()) known = cache.emplace(wanted, Pattern(wanted)).first;
    const Pattern& pattern = known->second;
    PatternSearch search(pattern, text, progress);
    for (std::size_t at = start; at <= text.size() && (at == start || !is_anchored); ++at) {
      const std::optional<std::size_t> end = search.match(0, at);
      if (!end) continue;
      const auto captures = static_cast<int>(pattern.captures.size());
      luaL_checkstack(state, 2 + captures, "too many captures");
      push_span(at, *end);
      for (int capture = 0; capture < captures; ++capture) search.push_capture(state, capture);
      return 2 + captures;
    }
  }
  lua_pushnil(state);
  return 1;
}

}  // namespace

void add_pattern_functions(Interpreter& lua) {
  lua.set_field("search", [&lua, cache = PatternCache()](lua_State* call) mutable {
    return search_text(call, cache, lua.progress());
  });
}

}  // namespace ved::lua
