#pragma once

#include <string>
#include <string_view>

namespace ved::io {

/// A RapidJSON input stream for parsing "in situ" without changing the text. Numbers are then
/// handed over where they stand, which is faster than having each copied, and strings are
/// unescaped to the side. Ask this stream for both: the pointers that RapidJSON gives are of no
/// use.
class JsonStream {
 public:
  using Ch = char;

  explicit JsonStream(std::string_view text)
      : begin_(text.data()), at_(begin_), end_(begin_ + text.size()) {}

  char Peek() const { return at_ == end_ ? '\0' : *at_; }
  char Take() { return at_ == end_ ? '\0' : *at_++; }
  std::size_t Tell() const { return at_ - begin_; }

  char* PutBegin() {
    string_.clear();
    return const_cast<char*>(at_);
  }
  void Put(char letter) { string_.push_back(letter); }
  std::size_t PutEnd(char* /*begin*/) const { return string_.size(); }

  /// Without the zero that ends it.
  std::string_view last_string() const { return {string_.data(), string_.size() - 1}; }

  /// The number whose last digit was just taken.
  std::string_view last_number(std::size_t length) const { return {at_ - length, length}; }

  /// For reading past the parser, between two values.
  std::string_view rest() const { return {at_, end_}; }
  void skip(std::size_t count) { at_ += count; }

  double fraction_read() const { return 1.0 * (at_ - begin_) / (end_ - begin_); }

 private:
  const char* begin_;
  const char* at_;
  const char* end_;
  std::string string_;
};

}  // namespace ved::io
