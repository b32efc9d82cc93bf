#include <algorithm>
#include <cmath>
#include <optional>

#include "io/formats/fbx/fbx_element.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"

// An element is `Name: value, value { children }`, and an array is `*COUNT { a: 1,2,3 }`.
// A semicolon starts a comment.

namespace ved::io {
namespace {

class TextFbxParser {
 public:
  explicit TextFbxParser(std::string_view text) : text_(text) {}

  FbxFile parse() {
    FbxFile file{.is_text = true};
    naming_place([&] { return fmt::format("line {}", line_number_at(text_, at_)); },
                 [&] {
                   read_children(file.root, 1);
                   if (!at_end()) fail("a brace closes nothing");
                 });
    file.version = file.root["FBXHeaderExtension"]["FBXVersion"].integer();
    return file;
  }

  std::vector<double> parse_numbers() {
    std::vector<double> numbers;
    if (!at_end() && word() != "a:") fail("an array must start with 'a:'");
    while (!at_end()) {
      // Exporters write words such as 1.#QNAN, which matter only if they are used.
      numbers.push_back(parse_number(word()).value_or(NAN));
    }
    return numbers;
  }

 private:
  static bool is_separator(char letter) {
    return static_cast<unsigned char>(letter) <= ' ' || letter == ',';
  }

  bool at_end() {
    while (at_ < text_.size() && (is_separator(text_[at_]) || text_[at_] == ';'))
      at_ = text_[at_] == ';' ? std::min(text_.find_first_of("\r\n", at_), text_.size()) : at_ + 1;
    return at_ == text_.size();
  }

  bool take(char mark) {
    if (at_end() || text_[at_] != mark) return false;
    ++at_;
    return true;
  }

  /// At least one letter. A name's colon belongs to it.
  std::string_view word() {
    const std::size_t start = at_++;
    const auto ends_word = [](char letter) {
      return is_separator(letter) || letter == '{' || letter == '}' || letter == ';';
    };
    while (at_ < text_.size() && text_[at_ - 1] != ':' && !ends_word(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  std::string_view take_until(char mark) {
    const std::size_t start = at_;
    const std::size_t end = text_.find(mark, start);
    if (end == std::string_view::npos) fail("the file ends too early");
    at_ = end + 1;
    return text_.substr(start, end - start);
  }

  void read_children(FbxElement& parent, int depth) {
    while (!at_end() && text_[at_] != '}') {
      const std::string_view name = word();
      if (!name.ends_with(':'))
        fail("expected the name of an FBX element, but found {}", excerpt(name));
      require_fbx_room(++items_, depth);
      FbxElement& element =
          parent.children.emplace_back(FbxElement{name.substr(0, name.size() - 1)});
      while (const std::optional<FbxValue> value = read_value()) {
        require_fbx_room(++items_, depth);
        element.values.push_back(*value);
      }
      if (!take('{')) continue;
      read_children(element, depth + 1);
      if (!take('}')) fail("the file ends too early");
    }
  }

  std::optional<FbxValue> read_value() {
    if (take('"')) return take_until('"');
    if (take('*')) {
      take_until('{');
      return FbxArray{.bytes = take_until('}')};
    }
    if (at_end() || text_[at_] == '{' || text_[at_] == '}') return std::nullopt;
    const std::string_view next = word();
    if (next.ends_with(':')) {
      at_ -= next.size();
      return std::nullopt;
    }
    if (const std::optional<std::int64_t> whole = parse_integer(next)) return *whole;
    if (const std::optional<double> real = parse_number(next)) return *real;
    return next;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t items_ = 0;
};

}  // namespace

FbxFile parse_text_fbx(std::string_view text) { return TextFbxParser(text).parse(); }

std::vector<double> unpack_text_array(std::string_view text) {
  return TextFbxParser(text).parse_numbers();
}

}  // namespace ved::io
