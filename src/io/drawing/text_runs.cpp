#include "io/drawing/text_runs.hpp"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <new>

namespace ved::io {
namespace {

/// Digits, signs and accents have none of their own.
hb_script_t script_of(std::uint32_t letter, hb_script_t otherwise) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter);
  const bool is_shared =
      script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
  return is_shared ? otherwise : script;
}

}  // namespace

std::vector<TextRun> runs_from_left(std::span<const std::uint32_t> letters) {
  const auto count = static_cast<FriBidiStrIndex>(letters.size());
  std::vector<FriBidiLevel> levels(count);
  std::vector<FriBidiStrIndex> places(count);
  FriBidiParType direction = FRIBIDI_PAR_ON;
  if (fribidi_log2vis(letters.data(), count, &direction, nullptr, places.data(), nullptr,
                      levels.data()) == 0)
    throw std::bad_alloc();

  std::vector<TextRun> runs;
  hb_script_t script = HB_SCRIPT_INVALID;
  for (unsigned i = 0; i < letters.size(); ++i) {
    if (i == 0 || levels[i] != levels[i - 1] ||
        (script != HB_SCRIPT_INVALID && script_of(letters[i], script) != script)) {
      runs.push_back({.first = i, .is_right_to_left = levels[i] % 2 == 1});
      script = HB_SCRIPT_INVALID;
    }
    script = script_of(letters[i], script);
    ++runs.back().count;
  }
  std::ranges::sort(runs, {}, [&](const TextRun& run) { return places[run.first]; });
  return runs;
}

}  // namespace ved::io
