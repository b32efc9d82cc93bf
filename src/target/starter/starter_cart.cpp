#include "target/starter/starter_cart.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>
#include <map>
#include <numeric>

#include "target/starter/starter_assets.hpp"
#include "target/starter/starter_keys.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/quantize.hpp"

namespace ved {
namespace {

constexpr double cart_one = 512;

using CartRows = std::vector<std::string>;

std::string cart_string(const CartRows& rows) {
  return fmt::format("\"{}\"", fmt::join(rows, ";"));
}

std::string cart_plane(const StarterPlane& plane) {
  return starter_numbers(plane.normal, cart_one) + "," + starter_numbers({plane.distance});
}

CartRows cart_dots(const StarterModel& model) {
  CartRows rows;
  for (const StarterDot& dot : model.dots) {
    std::string row = starter_numbers(dot.rest);
    for (const auto& [bone, share] : dot.weights) {
      row += fmt::format(",{}", bone + 1);
      if (dot.weights.size() > 1) row += "," + starter_numbers({share}, cart_one);
    }
    rows.push_back(row);
  }
  return rows;
}

CartRows cart_polygons(const StarterModel& model) {
  CartRows rows;
  for (const StarterPolygon& polygon : model.polygons) {
    std::string row = fmt::format("{},{}", cart_plane(polygon.plane), polygon.color + 1);
    for (const DotId dot : polygon.corners) row += fmt::format(",{}", dot + 1);
    rows.push_back(row);
  }
  return rows;
}

std::string cart_bones(const StarterModel& model, const StarterClip& clip,
                       const SparseClip& sparse) {
  std::string tracks;
  for (std::size_t bone = 0; bone < model.bones.size(); ++bone) {
    CartRows keys;
    for (const std::size_t frame :
         sparse.bones.empty() ? std::vector<std::size_t>{0} : sparse.bones[bone]) {
      const Affine& pose = model.bones[bone][clip.first_frame + frame];
      const Mat3 rows = glm::transpose(pose.linear);
      keys.push_back(fmt::format("{},{},{},{},{}", frame, starter_numbers(rows[0], cart_one),
                                 starter_numbers(rows[1], cart_one),
                                 starter_numbers(rows[2], cart_one), starter_numbers(pose.offset)));
    }
    tracks += fmt::format("  {},\n", cart_string(keys));
  }
  return tracks;
}

CartRows cart_shape(const StarterModel& model, const StarterClip& clip, const SparseClip& sparse) {
  CartRows keys;
  for (const std::size_t frame : sparse.shape) {
    std::string& key = keys.emplace_back(std::to_string(frame));
    for (const StarterDot& dot : model.dots) {
      if (!dot.shaped.empty()) key += "," + starter_numbers(dot.shaped[clip.first_frame + frame]);
    }
  }
  return keys;
}

CartRows cart_orders(const SparseClip& sparse) {
  const auto link = [](int number) { return number < 0 ? number : number + 1; };
  CartRows orders;
  for (const PartOrder& order : sparse.orders) {
    std::string& row = orders.emplace_back(std::to_string(order.first_frame));
    for (const auto& [plane, front, back] : order.divides)
      row += fmt::format(",{},{},{}", cart_plane(plane), link(front), link(back));
  }
  return orders;
}

std::string cart_model(const StarterProgram& program) {
  const StarterModel& model = program.models[0];
  const StarterClip& clip = model.clips[model.clips.size() > 1 ? 1 : 0];
  const SparseClip sparse = sparse_clip(model, clip, program.looseness);
  CartRows nodes, parts, ramps;
  for (const auto& [plane, first, count, front, back, next] : model.nodes) {
    nodes.push_back(fmt::format("{},{},{},{},{},{}", cart_plane(plane), first + 1, first + count,
                                front + 1, back + 1, next + 1));
  }
  for (const StarterPart& part : model.parts) {
    parts.push_back(fmt::format("{},{},{:d}", part.bone + 1, part.root + 1, part.is_sorted));
    for (const auto& [under, over] : part.covers)
      parts.back() += fmt::format(",{},{}", under, over);
  }
  for (std::size_t i = 0; i < program.ramp_count(); ++i) {
    std::vector<int> numbers;
    for (const Shade& shade : program.palette.ramp(i))
      numbers.insert(numbers.end(), {shade.color + 16 * shade.other, shade.mix});
    ramps.push_back(fmt::format("{}", fmt::join(numbers, ",")));
  }
  const auto [darkest, brightest] = brightness_range(program.light);
  return fmt::format(
      R"(-- {}, which replaces this file. The model is {}.
-- Each string costs one token. Indices start at 1, and normals have length 512.
model={{
 radius={},
 seconds={},frames={},
 light={{{}}},darkest={},brightest={}, -- of 16384
 shades={},background={},
 -- x,y,z, then a bone, or bones with shares
 dots={},
 -- plane, ramp, corners
 polygons={},
 -- plane, first and last polygon, front, back, next
 nodes={},
 -- bone, node, whether it is sorted, then pairs: under, over
 parts={},
 -- keys: frame, matrix, move
 bones={{
{} }},
 -- keys: frame, the last dots
 shape={},
 -- first frame, then divides: plane, front, back
 orders={},
 -- for each shade: two colors, and the second's sixteenths
 ramps={}
}}
)",
      starter_data_mark, program.title, program.layout.radius,
      to_text(std::round(std::max(clip.seconds, 0.01) * 1000) / 1000), clip.frames,
      starter_numbers(unit_or_zero(program.light.direction), 16384), darkest, brightest,
      program.palette.shade_count, nearest_color(program.palette.colors, program.background),
      cart_string(cart_dots(model)), cart_string(cart_polygons(model)), cart_string(nodes),
      cart_string(parts), cart_bones(model, clip, sparse),
      cart_string(cart_shape(model, clip, sparse)), cart_string(cart_orders(sparse)),
      cart_string(ramps));
}

}  // namespace

// PICO-8 writes a character as its place in a list of the most recent ones, or copies a run that
// it has seen. This takes the longest run wherever that is cheaper, and does not look ahead.
std::size_t compressed_cart_size(std::string_view code) {
  constexpr std::size_t header_bytes = 8, shortest_run = 3, furthest = 32768, most_tries = 64;
  constexpr std::size_t bits_of_recent_character = 6;
  std::array<unsigned char, 256> recent{};
  std::iota(recent.begin(), recent.end(), 0);
  std::map<std::string_view, std::vector<std::size_t>> seen;
  std::size_t bits = 0;
  for (std::size_t at = 0; at < code.size();) {
    std::size_t length = 0, distance = 0;
    const std::vector<std::size_t>& starts = seen[code.substr(at, shortest_run)];
    for (std::size_t i = 0; i < std::min(starts.size(), most_tries); ++i) {
      const std::size_t start = starts[starts.size() - 1 - i];
      const std::string_view rest = code.substr(at);
      const std::size_t run = std::ranges::mismatch(rest, code.substr(start)).in1 - rest.begin();
      if (at - start <= furthest && run > length)
        std::tie(length, distance) = std::pair(run, at - start);
    }
    const std::size_t distance_bits = distance <= 32 ? 7 : distance <= 1024 ? 12 : 16;
    const std::size_t run_bits =
        1 + distance_bits + 3 * ((std::max(length, shortest_run) - shortest_run) / 7 + 1);
    if (run_bits < length * bits_of_recent_character) {
      bits += run_bits;
    } else {
      const std::size_t place =
          std::ranges::find(recent, static_cast<unsigned char>(code[at])) - recent.begin();
      bits += 4 + 2 * std::bit_width(place / 16 + 1);
      std::rotate(recent.begin(), recent.begin() + place, recent.begin() + place + 1);
      length = 1;
    }
    for (; length > 0; --length, ++at) seen[code.substr(at, shortest_run)].push_back(at);
  }
  const std::size_t bytes = header_bytes + (bits + 7) / 8;
  return bytes + bytes / 25;  // PICO-8 chooses its runs in a way of its own.
}

StarterData cart_data(const StarterProgram& program) {
  constexpr std::size_t most_characters = 65'535;
  const std::string model = cart_model(program);
  const std::string code = model + std::string(pico8_starter_assets()[0].bytes);
  return {{{"model.lua", model}},
          code.size() > most_characters ? code.size() : compressed_cart_size(code)};
}

}  // namespace ved
