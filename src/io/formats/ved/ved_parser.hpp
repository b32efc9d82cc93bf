#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "io/codecs.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/json_cursor.hpp"
#include "ved/base/text.hpp"

namespace ved::io {

/// The keys of one kind of JSON object. The required ones come first, and the newest last.
template <std::size_t Count>
struct Keys {
  std::string_view what;
  std::size_t required;
  std::array<std::string_view, Count> names;
  std::size_t in_version_1 = Count;
  std::size_t in_version_2 = Count;

  std::uint32_t first_version_of(std::size_t key) const {
    return key < in_version_1 ? 1 : key < in_version_2 ? 2 : 3;
  }
};

/// Takes the kinds of value that a .ved file is made of.
class VedParser {
 protected:
  explicit VedParser(std::string_view text) : json_(text) {}

  /// Calls `visit(key)` to take the values of the known keys.
  template <std::size_t Count, class Visit>
  void each_member(const Keys<Count>& keys, const Visit& visit) {
    unsigned seen = 0;
    json_.each_key(keys.what, [&](std::string_view key) {
      const std::size_t known = std::ranges::find(keys.names, key) - keys.names.begin();
      if (known == Count || keys.first_version_of(known) > version_) {
        if (loaded_.complete) {
          loaded_.notes.push_back(
              "ignored the unknown key " + excerpt(key) +
              (known < Count ? fmt::format(", which needs version {}", keys.first_version_of(known))
                             : ""));
        }
        loaded_.drop("unknown keys");
        return json_.pass_over();
      }
      if ((std::exchange(seen, seen | 1U << known) >> known & 1) != 0)
        fail("\"{}\" is given twice", key);
      visit(keys.names[known]);
    });
    const std::size_t missing = std::countr_one(seen);
    if (missing < keys.required) fail("{} needs \"{}\"", keys.what, keys.names[missing]);
  }

  template <class Integer>
  Integer whole(std::string_view what) {
    using Limits = std::numeric_limits<Integer>;
    const double real = json_.number(what);
    if (!(real >= Limits::min() && real <= Limits::max()) || static_cast<Integer>(real) != real) {
      fail("{} must be a whole number from {} to {}, not {}", what, Limits::min(), Limits::max(),
           real);
    }
    return static_cast<Integer>(real);
  }

  template <class Vector>
  Vector numbers(std::string_view what) {
    Vector vector(0);
    int count = 0;
    json_.each_item(what, [&] {
      vector[std::min(count++, Vector::length() - 1)] = json_.number("a coordinate");
    });
    if (count != Vector::length()) fail("{} must have {} numbers", what, Vector::length());
    return vector;
  }

  static std::string quoted(std::string_view key) { return fmt::format("\"{}\"", key); }
  std::string_view text(std::string_view key) { return json_.text(quoted(key)); }

  template <class Enum>
  static Enum choice(std::span<const std::string_view> names, std::string_view name) {
    const auto chosen = parse_name<Enum>(names, name);
    if (!chosen) fail("expected {}, but found {}", list_of(names), excerpt(name));
    return *chosen;
  }

  JsonCursor json_;
  Loaded loaded_;
  std::uint32_t version_ = ved_version;
};

}  // namespace ved::io
