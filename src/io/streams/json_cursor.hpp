#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "ved/base/error.hpp"

namespace ved::io {

/// Takes JSON values from the front of a text. A library would index the whole text or build a tree
/// first, which for a large .ved file takes longer, and at least as much memory as the file.
///
/// `what` names the value, for the error if it is of another kind.
class JsonCursor {
 public:
  explicit JsonCursor(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  const char* place() const { return at_; }

  bool at_end() {
    const char* next = at_;
    while (next != end_ && (*next == ' ' || *next == '\n' || *next == '\r' || *next == '\t'))
      ++next;
    at_ = next;
    return next == end_;
  }

  /// The first byte of the next value, which tells its kind.
  char peek() {
    if (at_end()) refuse();
    return *at_;
  }

  /// `visit()` must take the item.
  template <class Visit>
  void each_item(std::string_view what, const Visit& visit) {
    if (!take('[')) refuse(what, "an array");
    if (take(']')) return;
    do visit();
    while (take(','));
    if (!take(']')) refuse();
  }

  /// `visit(key)` must take the value, after which the key is no longer valid.
  template <class Visit>
  void each_key(std::string_view what, const Visit& visit) {
    if (!take('{')) refuse(what, "a JSON object");
    if (take('}')) return;
    do {
      const std::string_view key = text({});
      if (!take(':')) refuse();
      visit(key);
    } while (take(','));
    if (!take('}')) refuse();
  }

  /// Up to 15 digits and their power of ten are both exact, so one division rounds correctly
  /// (Clinger). That is nearly every number, and much quicker than the general method.
  double number(std::string_view what) {
    if (at_end()) refuse();
    const bool negative = *at_ == '-';
    const char* next = at_ + (negative ? 1 : 0);
    std::uint64_t digits = 0;
    const auto take_digits = [&] {
      const char* const first = next;
      for (; next != end_ && *next >= '0' && *next <= '9'; ++next)
        digits = digits * 10 + (*next - '0');
      return next - first;
    };
    const auto wholes = take_digits();
    const auto decimals = next != end_ && *next == '.' ? (++next, take_digits()) : 0;
    if (wholes == 0 || wholes + decimals > 15 || (next != end_ && (*next == 'e' || *next == 'E')))
      return any_number(what);
    at_ = next;
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    auto value = static_cast<double>(static_cast<std::int64_t>(digits));
    if (decimals > 0) value /= powers[decimals];
    return negative ? -value : value;
  }

  /// As UTF-8. Valid until the next string is taken.
  std::string_view text(std::string_view what);
  bool flag(std::string_view what);
  void pass_over(int depth = 1);

  /// Enters an object, and stops before the key's value. False if there is none.
  bool seek(std::string_view key);

 private:
  bool take(char mark) {
    if ((at_ == end_ || *at_ != mark) && (at_end() || *at_ != mark)) return false;
    ++at_;
    return true;
  }
  bool take(std::string_view word);
  double any_number(std::string_view what);
  [[noreturn]] void refuse(std::string_view what = {}, std::string_view kind = {}) const;

  const char* at_;
  const char* end_;
  std::string unescaped_;
};

}  // namespace ved::io
