#include "target/export/fill_template.hpp"

#include <algorithm>

#include "target/export/arithmetic.hpp"
#include "target/export/mustache.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

std::string with_unix_line_ends(std::string_view text) {
  std::string clean;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") clean += text[i] == '\r' ? '\n' : text[i];
  }
  return clean;
}

/// The fewest decimals that round back to the fixed-point number. PICO-8 reads no exponent.
std::string real_text(const TemplateNumber& number) {
  const double exact = std::ldexp(number.value, -number.fraction_bits);
  for (int decimals = 0;; ++decimals) {
    std::string text = fmt::format("{:.{}f}", exact, decimals);
    const double back = std::ldexp(parse_number(text).value_or(exact), number.fraction_bits);
    if (decimals >= 4 ? std::llround(back) == number.value : back == number.value) return text;
  }
}

bool is_true(const TemplateValue& value) {
  if (const auto* flag = std::get_if<bool>(&value.content)) return *flag;
  if (const auto* number = std::get_if<TemplateNumber>(&value.content)) return number->value != 0;
  if (const auto* list = std::get_if<TemplateList>(&value.content)) return list->size > 0;
  return !std::get<std::string>(value.content).empty();
}

class TemplateFiller {
 public:
  TemplateFiller(std::string text, const FillOptions& options)
      : text_(std::move(text)), options_(options) {}

  std::string fill(const TemplateRecord& fields) {
    const TemplatePart root = parse_mustache(text_);
    scopes_.push_back({fields});
    write_children(root);
    if (line_is_only_tags()) out_.resize(line_start_);
    return std::move(out_);
  }

 private:
  struct Scope {
    TemplateRecord record;
    std::size_t index = 0;
    std::size_t count = 0;  ///< Of its list. Zero at the top.
  };

  std::optional<TemplateValue> find(std::string_view name) const {
    const Scope& inner = scopes_.back();
    if (inner.count > 0) {
      if (name == "index") return {{TemplateNumber{static_cast<std::int64_t>(inner.index)}}};
      if (name == "first") return {{inner.index == 0}};
      if (name == "last") return {{inner.index + 1 == inner.count}};
    }
    for (std::size_t depth = scopes_.size(); depth > 0; --depth) {
      if (auto value = scopes_[depth - 1].record(name)) return value;
    }
    return std::nullopt;
  }

  std::optional<TemplateValue> in_form(const TemplateValue& value, std::string_view form) const {
    if (const auto* number = std::get_if<TemplateNumber>(&value.content)) {
      const int bits = number->word_bits > 0 ? number->word_bits : options_.word_bits;
      // Only a negative number is cut to the word: a count may need more digits.
      const std::int64_t word = number->value + (number->value < 0 ? std::int64_t{1} << bits : 0);
      if (form == "hex") return {{fmt::format("{:0{}x}", word, bits / 4)}};
      if (form == "lo") return {{TemplateNumber{word & 0xff}}};
      if (form == "hi") return {{TemplateNumber{word >> 8 & 0xff}}};
      if (form == "abs")
        return {
            {TemplateNumber{std::abs(number->value), number->fraction_bits, number->width, bits}}};
      if (form == "sign") return {{TemplateNumber{number->value < 0 ? 1 : 0}}};
      if (form == "real") return {{real_text(*number)}};
      if (form == "padded")
        return {{fmt::format("{:{}}", number->value, std::max(number->width, 1))}};
    }
    if (const auto* text = std::get_if<std::string>(&value.content); text && form == "upper") {
      std::string upper = *text;
      for (char& letter : upper) letter += letter >= 'a' && letter <= 'z' ? 'A' - 'a' : 0;
      return {{upper}};
    }
    if (const auto* list = std::get_if<TemplateList>(&value.content); list && form == "size") {
      return {{TemplateNumber{static_cast<std::int64_t>(list->size)}}};
    }
    return std::nullopt;
  }

  TemplateValue in_forms(std::optional<TemplateValue> value, std::string_view name,
                         std::size_t period) const {
    while (value && period < name.size()) {
      const std::size_t next = name.find('.', period + 1);
      value = name[period] == '.' ? in_form(*value, name.substr(period + 1, next - period - 1))
                                  : std::nullopt;
      period = next;
    }
    if (!value) throw TagError(fmt::format("there is no field '{}' here", name));
    return std::move(*value);
  }

  TemplateValue field(std::string_view name) const {
    const std::size_t period = name.find('.');
    return in_forms(find(name.substr(0, period)), name, period);
  }

  /// A sum takes forms after its parentheses: "(x + 1).hex".
  TemplateValue calculated(std::string_view text) const {
    const std::size_t forms = text.rfind(").");
    const std::size_t end = forms == std::string_view::npos ? text.size() : forms + 1;
    const std::int64_t result =
        evaluate_arithmetic(text.substr(0, end), [&](std::string_view name) -> std::int64_t {
          const TemplateValue value = field(name);
          if (const auto* flag = std::get_if<bool>(&value.content)) return *flag ? 1 : 0;
          if (const auto* number = std::get_if<TemplateNumber>(&value.content))
            return number->value;
          throw TagError(fmt::format("'{}' is not a number", name));
        });
    return in_forms({{TemplateNumber{result}}}, text, end);
  }

  TemplateValue value_of(const TemplatePart& tag) const {
    try {
      return is_arithmetic(tag.text) ? calculated(tag.text) : field(tag.text);
    } catch (const TagError& error) {
      fail("line {}: {}", tag.line, error.what());
    }
  }

  void write_value(const TemplatePart& tag) {
    const TemplateValue value = value_of(tag);
    if (const auto* flag = std::get_if<bool>(&value.content)) {
      out_ += *flag ? "true" : "false";
    } else if (const auto* number = std::get_if<TemplateNumber>(&value.content)) {
      out_ += std::to_string(number->value);
    } else if (const auto* text = std::get_if<std::string>(&value.content)) {
      out_ += *text;
    } else {
      fail("line {0}: '{1}' is a list; write {{{{#{1}}}}}...{{{{/{1}}}}}", tag.line, tag.text);
    }
  }

  void write_section(const TemplatePart& section) {
    const TemplateValue value = value_of(section);
    const auto* list = std::get_if<TemplateList>(&value.content);
    const bool inverted = section.kind == TemplatePart::Kind::inverted_section;
    if (list == nullptr || inverted) {
      if (is_true(value) != inverted) write_children(section);
      return;
    }
    for (std::size_t i = 0; i < list->size; ++i) {
      scopes_.push_back({list->item(i), i, list->size});
      write_children(section);
      scopes_.pop_back();
      spend(section);
    }
  }

  /// A line with nothing but sections and comments leaves no trace.
  bool line_is_only_tags() const {
    return line_has_tag_ && out_.find_first_not_of(" \t", line_start_) == std::string::npos;
  }

  void end_line() {
    if (line_is_only_tags()) {
      out_.resize(line_start_);
    } else {
      out_ += '\n';
    }
    line_start_ = out_.size();
    line_has_tag_ = false;
  }

  void spend(const TemplatePart& where) {
    steps_ += scopes_.size();
    if (steps_ + out_.size() > options_.max_work) {
      fail("line {}: it repeats too often for this model; is a table inside another's loop?",
           where.line);
    }
    stop_if_canceled(options_.progress);
  }

  void write_children(const TemplatePart& parent) {
    for (const TemplatePart& part : parent.parts) {
      spend(part);
      if (part.kind == TemplatePart::Kind::line_end) {
        end_line();
      } else if (part.kind == TemplatePart::Kind::text) {
        out_ += part.text;
      } else if (part.kind == TemplatePart::Kind::value) {
        write_value(part);
      } else {
        line_has_tag_ = true;
        if (part.kind != TemplatePart::Kind::comment) write_section(part);
      }
    }
    line_has_tag_ = line_has_tag_ || !parent.text.empty();
  }

  std::string text_;
  FillOptions options_;
  std::vector<Scope> scopes_;
  std::string out_;
  std::size_t line_start_ = 0;
  bool line_has_tag_ = false;
  std::size_t steps_ = 0;
};

}  // namespace

std::string fill_template(std::string_view text, const TemplateRecord& fields,
                          const FillOptions& options) {
  if (text.size() > max_template_bytes)
    fail("longer than {} bytes", with_commas(max_template_bytes));
  if (text.find('\0') != std::string_view::npos) fail("not UTF-8 text");
  if (trim(without_byte_order_mark(text)).empty()) fail("it is empty");

  return TemplateFiller(with_unix_line_ends(without_byte_order_mark(text)), options).fill(fields);
}

}  // namespace ved
