#include "target/export/mustache.hpp"

#include <algorithm>

#include "ved/base/error_context.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

class MustacheParser {
 public:
  using Kind = TemplatePart::Kind;

  TemplatePart parse(std::string_view text) {
    naming_place(
        [&] { return fmt::format("line {}", line_); },
        [&] {
          while (!text.empty())
            text.remove_prefix(text.starts_with(opening_) ? take_tag(text) : take_text(text));
          line_ = open_.back().line;
          if (open_.size() > 1) fail("unclosed section \"{}\"", open_.back().text);
        });
    return std::move(open_.back());
  }

 private:
  void add(Kind kind, std::string_view text) { open_.back().parts.push_back({kind, text, line_}); }

  std::size_t take_text(std::string_view rest) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const std::string_view text = line.substr(0, line.find(opening_));
    add(text.empty() ? Kind::line_end : Kind::text, text);
    if (text.empty()) ++line_;
    return std::max<std::size_t>(text.size(), 1);
  }

  std::size_t take_tag(std::string_view rest) {
    const bool is_triple = opening_ == "{{" && rest.starts_with("{{{");
    const std::string_view closing = is_triple ? "}}}" : closing_;
    const std::size_t start = opening_.size() + (is_triple ? 1 : 0);
    const std::size_t end = rest.find(closing, start);
    if (end == std::string_view::npos) fail("unclosed tag");
    read_tag(trim(rest.substr(start, end - start)));
    line_ += std::count(rest.begin(), rest.begin() + end, '\n');
    return end + closing.size();
  }

  void read_tag(std::string_view tag) {
    // Filling goes by recursion.
    constexpr std::size_t max_depth = 1000;
    const char sign = tag.empty() ? ' ' : tag[0];
    const std::string_view name = trim(tag.substr(tag.empty() ? 0 : 1));
    if (sign == '>') fail("a template cannot include another");
    if (sign == '#' || sign == '^') {
      if (open_.size() > max_depth) fail("more than {} sections are open", with_commas(max_depth));
      open_.push_back({sign == '#' ? Kind::section : Kind::inverted_section, name, line_});
    } else if (sign == '/') {
      if (open_.size() == 1) fail("unopened section \"{}\"", name);
      TemplatePart section = std::move(open_.back());
      if (section.text != name) line_ = section.line;
      if (section.text != name) fail("unclosed section \"{}\"", section.text);
      open_.pop_back();
      open_.back().parts.push_back(std::move(section));
    } else if (sign == '=' || sign == '!') {
      if (sign == '=') set_delimiters(name);
      add(Kind::comment, name);
    } else {
      add(Kind::value, sign == '&' ? name : tag);
    }
  }

  /// "<% %>="
  void set_delimiters(std::string_view pair) {
    const std::size_t gap = pair.find(' ');
    opening_ = pair.substr(0, gap);
    closing_ = gap == std::string_view::npos ? "" : trim(pair.substr(gap, pair.size() - gap - 1));
    if (!pair.ends_with('=') || closing_.empty()) fail("invalid set delimiter tag");
  }

  std::vector<TemplatePart> open_{1};
  std::string_view opening_ = "{{";
  std::string_view closing_ = "}}";
  std::size_t line_ = 1;
};

}  // namespace

TemplatePart parse_mustache(std::string_view text) { return MustacheParser().parse(text); }

}  // namespace ved
