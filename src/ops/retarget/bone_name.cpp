#include "ops/retarget/bone_name.hpp"

#include <algorithm>

#include "ved/base/text.hpp"

namespace ved::ops::retarget {
namespace {

enum class Letter { none, capital, small, digit };

Letter letter_at(std::string_view text, std::size_t place) {
  const char letter = place < text.size() ? text[place] : ' ';
  if (letter >= 'A' && letter <= 'Z') return Letter::capital;
  if (letter >= 'a' && letter <= 'z') return Letter::small;
  return letter >= '0' && letter <= '9' ? Letter::digit : Letter::none;
}

bool continues_word(std::string_view text, std::size_t place) {
  const Letter before = letter_at(text, place - 1);
  const Letter here = letter_at(text, place);
  if (before != Letter::capital) return here == before;
  return here == Letter::small ||
         (here == Letter::capital && letter_at(text, place + 1) != Letter::small);
}

}  // namespace

BoneName::BoneName(std::string_view name) {
  name.remove_prefix(name.find_last_of(":|") + 1);
  for (std::size_t first = 0, end = 1; first < name.size(); first = end++) {
    if (letter_at(name, first) == Letter::none) continue;
    while (continues_word(name, end)) ++end;
    std::string word = lower_case(name.substr(first, end - first));
    for (const std::string_view side : {"left", "right"}) {
      if (!word.starts_with(side) || word == side) continue;
      words_.emplace_back(side);
      word.erase(0, side.size());
    }
    words_.push_back(std::move(word));
  }
}

bool BoneName::says(std::initializer_list<std::string_view> terms) const {
  const auto is_term = [&](std::string_view text) {
    return std::ranges::find(terms, text) != terms.end();
  };
  for (std::size_t i = 0; i < words_.size(); ++i) {
    if (is_term(words_[i]) || (i > 0 && is_term(words_[i - 1] + words_[i]))) return true;
  }
  return false;
}

int BoneName::side() const {
  return static_cast<int>(says({"left", "l"})) - static_cast<int>(says({"right", "r"}));
}

bool BoneName::is_control() const {
  return says({"ik", "pole", "target", "control", "ctrl", "mch", "org"});
}

bool BoneName::is_end() const { return says({"end", "tip", "top", "nub", "site"}); }

bool BoneName::is_accessory() const {
  return says({"ear", "eye", "horn", "antler", "antenna", "hair", "hat", "breast", "skirt", "coat",
               "cape", "cloak", "wheel"});
}

}  // namespace ved::ops::retarget
