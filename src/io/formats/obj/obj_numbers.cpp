#include "io/formats/obj/obj_numbers.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/color/colors.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/parts.hpp"

namespace ved::io {
namespace {

constexpr std::string_view palette_comment = "# ved palette";
constexpr std::string_view color_comment = "# ved color";

/// Some loaders read lines into a small buffer.
constexpr std::size_t items_to_a_line = 8;

/// In the order in which the colors first appear.
ops::Polygons grouped_by_color(const Mesh& mesh, const Palette& palette) {
  std::unordered_map<std::uint32_t, std::size_t> group_of_color;
  std::vector<std::uint16_t> groups(mesh.polygon_count());
  for (const PolygonId id : mesh.polygon_ids()) {
    const ColorIndex color = mesh.styles[id].color;
    groups[id] = id > 0 && color == mesh.styles[id - 1].color
                     ? groups[id - 1]
                     : group_of_color.try_emplace(palette[color].color.hex(), group_of_color.size())
                           .first->second;
  }
  const Buckets<PolygonId> members(group_of_color.size(), [&](const auto& put) {
    for (const PolygonId id : mesh.polygon_ids()) put(groups[id], id);
  });
  ops::Polygons order;
  for (std::size_t group = 0; group < group_of_color.size(); ++group)
    order.insert(order.end(), members[group].begin(), members[group].end());
  return order;
}

}  // namespace

FaceOrder order_by_color(const Scene& scene) {
  FaceOrder order;
  for (const Object& object : scene.objects)
    order.push_back(grouped_by_color(object.mesh, scene.palette));
  return order;
}

void write_obj_numbers(const Scene& scene, const FaceOrder& order, ByteBuffer& out) {
  for (std::size_t i = 0; i < scene.palette.size(); ++i) {
    const auto [color, shadow, glows] = scene.palette.ramps[i];
    if (i % items_to_a_line == 0) out.text('\n', palette_comment);
    out.text(' ', to_text(color));
    if (shadow != Rgb()) out.text('/', to_text(shadow));
  }
  std::size_t before = 0;
  for (const ObjectId object : scene.object_ids()) {
    const ops::Polygons& ids = order[object];
    const auto color_at = [&](std::size_t i) {
      return scene.objects[object].mesh.styles[ids[i]].color;
    };
    for (std::size_t first = 0, last = 0, items = 0; first < ids.size(); first = ++last) {
      while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1 &&
             color_at(last + 1) == color_at(first))
        ++last;
      if (first > 0 && color_at(first) != color_at(first - 1)) items = 0;
      if (items++ % items_to_a_line == 0)
        out.text('\n', color_comment, ' ', color_at(first), " polygons");
      out.text(' ', before + ids[first]);
      if (last > first) out.text("..", before + ids[last]);
    }
    before += ids.size();
  }
}

ObjNumbers::ObjNumbers(std::string_view text) {
  for (text = trim(text); text.starts_with("# ved "); ++lines_) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text = trim(text.substr(line.size()));
    if (!read_line(line) || ramps_.size() > max_colors) {
      ramps_.clear();
      return;
    }
  }
}

bool ObjNumbers::read_line(std::string_view line) {
  if (line.starts_with(palette_comment)) {
    for (TextScanner in(line.substr(palette_comment.size())); in.more();) {
      const auto ends = split(in.word(), '/');
      const auto color = parse_rgb(ends[0]);
      const auto shadow = ends.size() > 1 ? parse_rgb(ends[1]) : Rgb();
      if (!color || !shadow) return false;
      ramps_.push_back({*color, *shadow});
    }
    return true;
  }
  if (!line.starts_with(color_comment)) return false;
  TextScanner in(line.substr(color_comment.size()));
  const auto color = parse_integer(in.word());
  if (!color || !std::in_range<ColorIndex>(*color) || in.word() != "polygons") return false;
  while (in.more()) {
    const auto ends = split(in.word(), '.');
    const std::int64_t first = parse_integer(ends.front()).value_or(-1);
    const std::int64_t last = parse_integer(ends.back()).value_or(-1);
    if (first < 0 || last < first || std::cmp_greater_equal(last, max_polygons)) return false;
    runs_.push_back({static_cast<ColorIndex>(*color), static_cast<std::uint32_t>(first),
                     static_cast<std::uint32_t>(last)});
  }
  return true;
}

std::size_t ObjNumbers::line_count(std::size_t polygons) const {
  std::vector<Run> runs = runs_;
  std::ranges::sort(runs, {}, &Run::first);
  std::size_t next = 0;
  for (const Run& run : runs) {
    if (run.first != std::exchange(next, run.last + 1)) return 0;
  }
  return next == polygons && !ramps_.empty() ? lines_ : 0;
}

void ObjNumbers::restore(Mesh& mesh, Palette& palette, bool materials, Notes& notes) const {
  const Palette as_read = std::exchange(palette, Palette{ramps_});
  std::vector<Style>& styles = mesh.styles.edit();
  ops::Polygons order(styles.size());
  ops::Polygons edited;
  std::vector<Ramp> edited_colors;
  PolygonId place(0);
  for (const auto& [color, first, last] : runs_) {
    for (std::uint32_t number = first; number <= last; ++number, ++place.value) {
      order[number] = place;
      const Ramp& read = as_read[std::exchange(styles[place].color, color)];
      if (!materials || read.color == palette[color].color) continue;
      edited.push_back(place);
      edited_colors.push_back(read);
    }
  }
  if (!edited.empty()) {
    for (Style& style : styles) style.color = static_cast<ColorIndex>(palette.wrap(style.color));
    const std::vector<ColorIndex> places = add_to_palette(palette, edited_colors, notes);
    for (std::size_t i = 0; i < edited.size(); ++i) styles[edited[i]].color = places[i];
  }
  if (!std::ranges::is_sorted(order)) mesh = ops::reordered(mesh, order);
}

}  // namespace ved::io
