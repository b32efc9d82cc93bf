#include "ved/io/palette_file.hpp"

#include <algorithm>
#include <array>

#include "io/byte_buffer.hpp"
#include "io/encoding.hpp"
#include "io/scene_checks.hpp"
#include "io/text_scanner.hpp"
#include "ved/model/asset.hpp"

namespace ved {

std::span<const Asset> palette_assets();

namespace io {
namespace {

constexpr std::size_t max_palette_file_bytes = 16 << 20;

using Ramps = std::vector<Ramp>;

void add_palette_color(Ramps& ramps, Rgb color) {
  ramps.push_back({color, {}});
  require_color_count(ramps.size());
}

Rgb read_decimal_color(TextScanner& in) {
  const auto channel = [&] {
    const std::int64_t value = in.integer();
    if (value < 0 || value > 255) fail("a channel must be from 0 to 255, not {}", value);
    return static_cast<std::uint8_t>(value);
  };
  return {channel(), channel(), channel()};
}

void require_first_line(TextScanner& in, std::string_view header) {
  if (in.next_line() && is_keyword(in.word(), lower_case(split(header, ' ')[0]))) return;
  fail("the file must begin with '{}'", header);
}

Ramps read_gpl(std::string_view /*text*/, TextScanner& in) {
  require_first_line(in, "GIMP Palette");
  Ramps ramps;
  while (in.next_line()) {
    // "Name:", "Columns:" and Aseprite's "Channels:".
    const bool setting = ramps.empty() && TextScanner(in).word().find(':') != std::string::npos;
    if (!setting) add_palette_color(ramps, read_decimal_color(in));
    in.rest_of_line();
  }
  return ramps;
}

Ramps read_jasc(std::string_view text, TextScanner& in) {
  if (text.starts_with("RIFF")) fail("this is a RIFF palette, but ved reads JASC-PAL ones");
  require_first_line(in, "JASC-PAL");
  in.next_line();
  in.integer();  // The version, always 0100.
  in.next_line();
  const std::int64_t count = in.integer();
  Ramps ramps;
  while (in.next_line()) add_palette_color(ramps, read_decimal_color(in));
  if (std::cmp_not_equal(count, ramps.size())) {
    fail("the header promises {} colors, but the file has {}", count, ramps.size());
  }
  return ramps;
}

Ramps read_hex(std::string_view /*text*/, TextScanner& in) {
  Ramps ramps;
  // Line by line without `next_line`, to which "#ff0000" is a comment.
  while (in.bytes_left() > 0) {
    const std::string_view line = in.rest_of_line();
    const std::string_view first = line.substr(0, line.find_first_of(" \t;"));
    if (const auto color = parse_rgb(first)) {
      add_palette_color(ramps, *color);
    } else if (!first.empty() && first != "#") {
      fail("expected a color as six hexadecimal digits, but found {}", excerpt(line));
    }
    if (!in.skip('\r')) in.skip('\n');
  }
  return ramps;
}

void write_gpl(const Palette& palette, const Path& path, ByteBuffer& out) {
  out.text("GIMP Palette\nName: ", on_one_line(path.stem().string()), "\n#\n");
  for (const auto& [color, shadow] : palette.ramps) {
    out.text(fmt::format("{:3} {:3} {:3}\t{}\n", color.r, color.g, color.b, to_text(color)));
  }
}

void write_jasc(const Palette& palette, const Path& /*path*/, ByteBuffer& out) {
  out.text("JASC-PAL\r\n0100\r\n", palette.size(), "\r\n");
  for (const auto& [color, shadow] : palette.ramps) {
    out.text(color.r, ' ', color.g, ' ', color.b, "\r\n");
  }
}

void write_hex(const Palette& palette, const Path& /*path*/, ByteBuffer& out) {
  for (const Ramp& ramp : palette.ramps) out.text(to_text(ramp.color), '\n');
}

struct PaletteFormat {
  std::string_view extension;
  Ramps (*read)(std::string_view text, TextScanner&);
  void (*write)(const Palette&, const Path&, ByteBuffer&);
};

const PaletteFormat& palette_format_of(const Path& path) {
  static constexpr std::array<PaletteFormat, 3> table{{{".gpl", read_gpl, write_gpl},
                                                       {".pal", read_jasc, write_jasc},
                                                       {".hex", read_hex, write_hex}}};
  for (const PaletteFormat& format : table) {
    if (is_keyword(path.extension().string(), format.extension)) return format;
  }
  fail("{}: a palette's name must end in .gpl, .pal or .hex", path.string());
}

}  // namespace
}  // namespace io

Palette load_palette(const Path& path) {
  return parse_palette(read_file(path, io::max_palette_file_bytes), path);
}

Palette parse_palette(std::string_view bytes, const Path& name) {
  const io::PaletteFormat& format = io::palette_format_of(name);
  return io::naming_file(name, [&] {
    std::string storage;
    const std::string_view text = io::decode_text(bytes, storage);
    io::TextScanner in(text);
    Palette palette{in.naming_line([&] { return format.read(text, in); })};
    io::require_color_count(palette.size());
    return palette;
  });
}

Notes save_palette(const Palette& palette, const Path& path) {
  io::ByteBuffer out;
  io::palette_format_of(path).write(palette, path, out);
  write_file(path, out.bytes());
  const auto shades_to_black = [](const Ramp& ramp) { return ramp.shadow == Rgb(); };
  if (std::all_of(palette.ramps.begin(), palette.ramps.end(), shades_to_black)) return {};
  return {"the shadow colors are not kept: every color will shade to black"};
}

std::vector<std::string_view> built_in_palette_names() {
  return {"vga", "ega", "pico8", "gameboy", "c64"};
}

Palette built_in_palette(std::string_view name) {
  if (io::is_keyword(name, "vga")) return default_palette();
  for (const Asset& asset : palette_assets()) {
    if (io::is_keyword(name, asset.stem())) return parse_palette(asset.bytes, asset.name);
  }
  fail("there is no built-in palette {}; choose {}", io::excerpt(name),
       list_of(built_in_palette_names()));
}

}  // namespace ved
