#include "io/formats/assimp/census.hpp"

#include <algorithm>
#include <charconv>

#include "io/codecs.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

/// The words after a line's first, up to a comment or a continuation.
std::size_t count_arguments(std::string_view line) {
  std::size_t count = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (line[i] == '#' || line[i] == '\\' || line[i] == '\r') break;
    count += line[i] > ' ' && line[i - 1] <= ' ' ? 1 : 0;
  }
  return count;
}

}  // namespace

Counts require_obj_within_limits(std::string_view text, Progress* progress) {
  const bool may_have_too_many_corners = text.size() / 2 > max_corners;
  Counts counts;
  for (std::size_t at = 0, lines = 0; at < text.size(); ++lines) {
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    at += line.size() + 1;
    if (lines % report_step == 0) {
      report(progress, 0);
      require_within_limits(counts);
    }
    if (line.size() < 3 || (line[1] != ' ' && line[1] != '\t')) continue;
    if (line[0] == 'v') ++counts.dots;
    if (line[0] == 'f') ++counts.polygons;
    if (line[0] == 'f' && may_have_too_many_corners) counts.corners += count_arguments(line);
    if (line[0] == 'p') counts.polygons += count_arguments(line);
    if (line[0] == 'l') counts.polygons += std::max<std::size_t>(count_arguments(line), 1) - 1;
  }
  require_within_limits(counts);
  return counts;
}

void require_rows_within_limits(std::string_view text, const Counts& rows) {
  if (text.size() / 2 <= max_corners) return;
  std::size_t corners = 0;
  std::size_t row = 0;
  for (std::size_t at = text.find('\n'); at != text.npos && row < rows.dots + rows.polygons;) {
    const std::size_t start = at + 1;
    at = text.find('\n', start);
    const std::string_view line = text.substr(start, at - start);
    const auto* first =
        std::find_if(line.begin(), line.end(), [](char byte) { return byte > ' '; });
    if (first == line.end() || *first == '#' || row++ < rows.dots) continue;
    std::size_t count = 0;
    std::from_chars(first, line.end(), count);
    corners += std::min(count, line.size() / 2);
  }
  require_within_limits({.corners = corners});
}

}  // namespace ved::io
