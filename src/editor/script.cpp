#include "ved/editor/script.hpp"

#include <algorithm>

#include "ved/editor/editor.hpp"

namespace ved {
namespace {

/// Takes the words of one command line from the front.
class LineScanner {
 public:
  explicit LineScanner(std::string_view line) : rest_(trim(line)) {}

  bool at_end() {
    rest_ = trim(rest_);
    return rest_.empty() || rest_.front() == '#';
  }

  /// At the end: the comment's first word.
  std::string_view comment_start() const { return rest_.substr(0, rest_.find_first_of(" \t")); }

  std::string_view name() { return take(rest_.find_first_of(" \t=")); }

  /// The name of a `name=value`, in lower case.
  std::string parameter_name() {
    std::string word = lower_case(name());
    if (!equals_sign()) fail("expected name=value, not '{}'", word.substr(0, 60));
    return word;
  }

  bool equals_sign() {
    if (at_end() || rest_.front() != '=') return false;
    rest_ = trim(rest_.substr(1));
    return true;
  }

  std::string value() {
    if (rest_.starts_with('"')) return quoted();
    // A leading # is a color's, not a comment's. A list may have spaces after its commas.
    std::string text(take(rest_.find_first_of(" \t")));
    while (text.ends_with(',') && !at_end()) text += take(rest_.find_first_of(" \t"));
    return text;
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string quoted() {
    std::string text;
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      if (rest_[i] == '"') {
        take(i + 1);
        return text;
      }
      if (rest_[i] == '\\' && i + 1 < rest_.size()) {
        ++i;
        text += rest_[i] == 'n' ? '\n' : rest_[i] == 'r' ? '\r' : rest_[i];
      } else {
        text += rest_[i];
      }
    }
    fail("a quotation mark is not closed");
  }

  std::string_view rest_;
};

/// "color #3366cc" would otherwise quietly paint the color in use.
void refuse_color_as_comment(const Command& command, std::string_view word) {
  const auto rgb = std::ranges::find(command.parameters, ParameterType::rgb, &Parameter::type);
  const bool takes_color = rgb != command.parameters.end();
  const bool has_color_length =
      word.size() == 7 || (takes_color && (word.size() == 4 || word.size() == 9));
  if (!has_color_length || word.find_first_not_of("0123456789abcdefABCDEF", 1) != word.npos) return;
  fail(
      "'{}' looks like a color, but would start a comment; {}", word,
      takes_color ? fmt::format("write {}=RRGGBB", rgb->name) : "for one, put a blank after the #");
}

std::size_t listed_numbers(const Invocation& invocation) {
  std::size_t count = 0;
  for (const auto& [name, value] : invocation.args.values) {
    if (const auto* ids = std::get_if<Numbers>(&value)) count += ids->size();
  }
  return count;
}

template <class Work>
void on_line(std::size_t number, const Work& work) {
  try {
    work();
  } catch (const Canceled&) {
    throw;
  } catch (const Error& error) {
    fail("line {}: {}", number, error.what());
  }
}

}  // namespace

std::optional<Invocation> parse_command(std::string_view line, const CommandList& known) {
  LineScanner scanner(line);
  if (scanner.at_end()) return std::nullopt;
  Invocation invocation(find_command(scanner.name(), known));
  while (!scanner.at_end()) {
    const std::string name = scanner.parameter_name();
    const Parameter& parameter = find_parameter(*invocation.command, name);
    if (invocation.args.has(name)) fail("{} is given twice", name);
    invocation.args.values[name] = parse_value(parameter, scanner.value());
  }
  refuse_color_as_comment(*invocation.command, scanner.comment_start());
  return completed(std::move(invocation));
}

TypedValues parse_typed_values(std::string_view line) {
  TypedValues values;
  for (LineScanner scanner(line); !scanner.at_end();) {
    const std::string name = scanner.parameter_name();
    values[name] = scanner.value();
  }
  return values;
}

std::string command_line(const Invocation& invocation) {
  if (const auto& written_as = invocation.command->written_as)
    return command_line(written_as(invocation.args));
  std::string line = invocation.command->id;
  for (const Parameter& parameter : invocation.command->parameters) {
    if (!invocation.args.has(parameter.name)) continue;
    const Value& value = invocation.args.values.at(parameter.name);
    const auto* factors =
        parameter.type == ParameterType::factors || parameter.type == ParameterType::sizes
            ? &std::get<Vec3>(value)
            : nullptr;
    const bool uniform = factors != nullptr && *factors == Vec3(factors->x);
    line += ' ' + parameter.name + '=' + (uniform ? to_text(factors->x) : value_text(value));
  }
  return line;
}

std::string script_of(const std::vector<Invocation>& invocations) {
  std::string script;
  for (const Invocation& invocation : invocations) script += command_line(invocation) + '\n';
  return script;
}

std::string completion_of(std::string_view line) {
  const std::size_t word_start = line.rfind(' ') + 1;
  std::vector<std::string> words;
  for (const Command& command : script_commands()) {
    if (word_start == 0) words.push_back(command.id + ' ');
    if (word_start == 0 || command.id != line.substr(0, line.find(' '))) continue;
    for (const Parameter& parameter : command.parameters) {
      if (line.find(' ' + parameter.name + '=') == std::string_view::npos)
        words.push_back(parameter.name + '=');
    }
  }
  std::erase_if(
      words, [&](const std::string& word) { return !word.starts_with(line.substr(word_start)); });
  if (words.empty()) return std::string(line);
  std::string agreed = words.front();
  // After a space, the first parameter not yet given is the best guess.
  if (word_start > 0 && word_start == line.size()) words.clear();
  for (const std::string& word : words) {
    agreed.erase(std::mismatch(agreed.begin(), agreed.end(), word.begin(), word.end()).first,
                 agreed.end());
  }
  return std::string(line.substr(0, word_start)) + agreed;
}

std::vector<ScriptLine> parse_script(std::string_view text, const CommandList& known) {
  // Ranges make a few bytes stand for many numbers.
  constexpr std::size_t max_listed_numbers = 100'000'000;
  constexpr std::size_t max_commands = 1'000'000;
  if (text.find('\0') != std::string_view::npos)
    fail("not UTF-8 text: it holds zero bytes, as UTF-16 does");
  text = without_byte_order_mark(text);

  std::vector<ScriptLine> lines;
  std::size_t listed = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    on_line(number, [&] {
      auto invocation = parse_command(line, known);
      if (!invocation) return;
      listed += listed_numbers(*invocation);
      if (listed > max_listed_numbers)
        fail("a script lists at most {}", counted(max_listed_numbers, "number"));
      if (lines.size() == max_commands)
        fail("a script holds at most {}", counted(max_commands, "command"));
      lines.push_back({number, std::move(*invocation)});
    });
  }
  return lines;
}

Notes run_script(Editor& editor, std::string_view text, Progress* progress,
                 const CommandList& known) {
  std::vector<ScriptLine> lines = parse_script(text, known);
  Notes notes;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Phase share(progress, static_cast<double>(i) / lines.size(), (i + 1.0) / lines.size());
    report(share, 0);
    on_line(lines[i].number, [&] {
      for (const std::string& note : editor.run(std::move(lines[i].invocation), share)) {
        notes.push_back(fmt::format("line {}: {}", lines[i].number, note));
      }
    });
  }
  return notes;
}

}  // namespace ved
