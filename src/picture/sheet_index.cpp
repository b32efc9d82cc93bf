#include "picture/sheet_index.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "ved/platform/files.hpp"

namespace ved {
namespace {

using Json = nlohmann::ordered_json;

Json cell_box(glm::ivec2 place, Size size) {
  return {{"x", place.x * size.width},
          {"y", place.y * size.height},
          {"w", size.width},
          {"h", size.height}};
}

/// Adds what animation importers read: a tag for each strip, and the anchor.
void add_tags_and_anchor(Json& index, const Storyboard& board, const Vec2& anchor, Size size) {
  Json& meta = index["meta"];
  meta["format"] = "RGBA8888";
  const Json whole_pixels{{"x", std::llround(anchor.x)}, {"y", std::llround(anchor.y)}};
  meta["anchor"] = whole_pixels;
  for (const Storyboard::Strip& strip : board.strips) {
    Json tag{{"name", strip.name},
             {"from", strip.first},
             {"to", strip.first + strip.count - 1},
             {"direction", "forward"},
             {"color", "#000000ff"}};
    if (!strip.loops) tag["repeat"] = "1";
    meta["frameTags"].push_back(std::move(tag));
    for (int i = 0; i < strip.count; ++i) {
      const int number = strip.first + i;
      // The starts are rounded, so that the durations add up to the clip's.
      const auto start_of = [&](int frame) {
        return std::llround(board.cells[number].seconds * 1000 * frame);
      };
      Json& frame = index["frames"][number];
      // Loaders look a tag's frames up by their numbers.
      frame["filename"] = std::to_string(number);
      frame["duration"] = std::max(1LL, start_of(i + 1) - start_of(i));
      frame["pivot"] = {{"x", anchor.x / size.width}, {"y", anchor.y / size.height}};
    }
  }
  meta["layers"] = Json::array();
  const Json key{{"frame", 0}, {"bounds", cell_box({0, 0}, size)}, {"pivot", whole_pixels}};
  meta["slices"].push_back(
      {{"name", "anchor"}, {"color", "#0000ffff"}, {"keys", Json::array({key})}});
}

}  // namespace

std::string sheet_index(const Path& sheet, const PictureFrames& frames,
                        const PictureOptions& options) {
  const Storyboard& board = frames.board();
  const Size size = options.shot.size;
  Json index;
  for (int i = 0; i < frames.count(); ++i) {
    index["frames"].push_back(
        {{"filename", fmt::format("{} {}", sheet.stem().string(), i)},
         {"angle", board.cells[i].degrees},
         {"frame", cell_box(board.cells[i].place, size)},
         {"rotated", false},
         {"trimmed", false},
         {"spriteSourceSize", cell_box({0, 0}, size)},
         {"sourceSize", {{"w", size.width}, {"h", size.height}}},
         {"duration", std::max(1LL, std::llround(options.seconds * 1000 / frames.count()))}});
  }
  index["meta"] = {{"app", "ved"},
                   {"image", sheet.filename().string()},
                   {"size", {{"w", board.grid.x * size.width}, {"h", board.grid.y * size.height}}},
                   {"columns", board.grid.x},
                   {"rows", board.grid.y},
                   {"scale", "1"}};
  if (options.finish.normals)
    index["meta"]["normalMap"] = normal_map_path(sheet).filename().string();
  if (!board.strips.empty()) add_tags_and_anchor(index, board, frames.anchor(), size);
  return index.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void require_replaceable_index(const Path& path) {
  if (!std::filesystem::exists(path)) return;
  constexpr std::size_t max_index_bytes = 16 << 20;
  const auto old = nlohmann::json::parse(read_file(path, max_index_bytes), nullptr, false);
  const nlohmann::json::json_pointer maker("/meta/app");
  if (!old.contains(maker) || old.at(maker) != "ved") {
    fail(
        "{}: the sheet's index would replace this file, which ved did not write; choose another "
        "name",
        path.string());
  }
}

}  // namespace ved
