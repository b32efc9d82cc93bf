#include "ved/lua/source.hpp"

#include <algorithm>

#include "lua/assets.hpp"
#include "lua/code.hpp"
#include "ved/target/export.hpp"

namespace ved::lua {

std::string Source::label() const {
  std::string words = Path(name).filename().string();
  words.erase(std::min(words.find('.', 1), words.size()));
  std::ranges::replace(words, '-', ' ');
  std::ranges::replace(words, '_', ' ');
  return capitalized(words);
}

std::string Source::summary() const {
  constexpr std::size_t most_bytes = 600;
  std::string words;
  for (std::string_view line : split(without_byte_order_mark(text).substr(0, most_bytes), '\n')) {
    if (!line.starts_with("--") || line.starts_with("--[")) break;
    line = trim(line.substr(std::min(line.find_first_not_of('-'), line.size())));
    if (line.empty()) break;
    words.append(words.empty() ? "" : " ").append(line);
  }
  return words.empty() ? fmt::format("Runs {}.", name) : words;
}

bool Source::is_exporter() const { return code_mentions(text, "ved.model"); }

Source read_source(const Path& file) {
  return {file.string(), read_file(file, max_lua_bytes), file};
}

std::vector<Source> examples() {
  std::vector<Source> sources;
  for (const Asset& asset : lua_example_assets())
    sources.push_back({std::string(asset.name), std::string(asset.bytes)});
  return sources;
}

}  // namespace ved::lua
