#include "target/export/names.hpp"

#include "ved/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace ved {
namespace {

constexpr std::size_t max_name_length = 48;

constexpr std::string_view reserved_words =
    " and auto bool break case char class const continue default delete do double else elseif end"
    " enum extern false float for function goto if in inline int local long new nil not or"
    " register repeat restrict return short signed sizeof static struct switch template then this"
    " true typedef union unsigned until void volatile while ";

bool is_ascii_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Keeps letters, digits and `extras`. Each run of anything else between them becomes one `_`.
std::string keeping_only(std::string_view text, std::string_view extras) {
  std::string kept;
  bool skipped = false;
  for (const char letter : text) {
    const bool keep = is_ascii_digit(letter) || (letter >= 'a' && letter <= 'z') ||
                      (letter >= 'A' && letter <= 'Z') || extras.find(letter) != extras.npos;
    if (keep && skipped && !kept.empty()) kept += '_';
    if (keep) kept += letter;
    skipped = !keep;
  }
  return kept.substr(0, max_name_length);
}

}  // namespace

std::string to_identifier(std::string_view name) {
  const std::string word = keeping_only(name, "_");
  if (word.empty() && std::ranges::any_of(name, [](char byte) { return (byte & 0x80) != 0; })) {
    // Two names in another script must not share their symbols. This is the FNV-1a hash.
    std::uint32_t hash = 2166136261;
    for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619;
    return fmt::format("model_{:08x}", hash);
  }
  if (word.empty()) return "model";
  const bool is_reserved = reserved_words.find(' ' + word + ' ') != std::string_view::npos;
  return is_ascii_digit(word[0]) || is_reserved ? "model_" + word : word;
}

std::string to_harmless_text(std::string_view text) {
  const std::string harmless(trim(keeping_only(text, "_ .")));
  return harmless.empty() ? "model" : harmless;
}

}  // namespace ved
